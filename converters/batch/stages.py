"""Converting several items together: all go through one stage before any enters the next.

That gives what `Chain.convert` gives for each, in an eighth less time, since one stage's code and tables fit in the
processor's caches.
"""

from collections.abc import Callable, Sequence

from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError
from ..engine import Chain, Converter, Item
from ..rewriting.draft import Draft
from ..rewriting.post import RuleError


class _Job:
    __slots__ = ("draft", "error", "item", "latest")
    draft: Draft

    def __init__(self, item: Item) -> None:
        self.item = item
        self.latest = item  # the result of the last pack so far
        self.error: DataError | None = None


def _start(converter: Converter, job: _Job) -> None:
    job.draft = converter.first_draft(job.latest, converter.trace)


def _rewrite(converter: Converter, job: _Job) -> None:
    try:
        converter.post.apply(job.draft)
    except RuleError as error:
        raise DataError(job.item.file, job.item.line, str(error)) from None


def _finish(converter: Converter, job: _Job) -> None:
    job.latest = converter.finish(job.draft, job.latest, source=job.item)


def _run(stage: Callable[[Converter, _Job], None], converter: Converter, jobs: list[_Job], is_first_pack: bool) -> None:
    """A later pack's error is placed at the item, since the sentence that it met is in no file."""
    for job in jobs:
        if job.error is None:
            try:
                stage(converter, job)
            except DataError as error:
                job.error = error if is_first_pack else DataError(job.item.file, job.item.line, error.problem)


def converted_together(chain: Chain, items: Sequence[Item]) -> list[Sentence | DataError]:
    jobs = list(map(_Job, items))
    for converter in chain.converters:
        for stage in (_start, _rewrite, _finish):
            _run(stage, converter, jobs, converter is chain.converters[0])
    outcomes: list[Sentence | DataError] = []
    for job in jobs:
        if job.error is None:
            assert isinstance(job.latest, Sentence)
            chain.summary.count(job.item, job.latest)
            outcomes.append(job.latest)
        else:
            outcomes.append(job.error)
    return outcomes
