"""Several packs in turn."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..treebanks.model.sentences import Sentence
from ..treebanks.support.errors import DataError, UsageError, several
from ..treebanks.support.streams import PathLike
from .checks import Report
from .engine import Converter, Item, located, uncounted
from .packs.loading import Pack
from .provenance import Summary
from .rewriting.draft import Draft
from .rewriting.post import RuleError


class Chain:
    """Several packs, each of which works on the result of the one before."""

    def __init__(self, packs: Pack | PathLike | Iterable[Pack | PathLike], trace: bool = False) -> None:
        self.converters = [
            Converter(pack, trace) for pack in several(packs, Pack | str | os.PathLike, "a pack, or several")
        ]
        if not self.converters:
            raise UsageError("name at least one pack")
        for converter in self.converters[1:]:
            converter.require_rules_for_dependencies("make it the first of the packs")
        self.restart()

    def restart(self) -> Summary:
        """Count from nothing, in one summary for all the packs."""
        self.summary = Summary()
        for converter in self.converters:
            converter.summary = self.summary
        return self.summary

    def convert(self, item: Item, default_id: str = "sentence-1") -> Sentence:
        (outcome,) = self.convert_together([item], default_id)
        if isinstance(outcome, DataError):
            raise outcome
        return outcome

    def convert_together(self, items: Sequence[Item], default_id: str = "sentence-1") -> list[Sentence | DataError]:
        """All go through one stage before any enters the next. That saves an eighth, by the processor's caches."""
        jobs = [_Job(item, default_id) for item in items]
        for converter in self.converters:
            for stage in _Job.start, _Job.rewrite, _Job.finish:
                for job in jobs:
                    job.run(stage, converter)
        return [job.outcome(self.summary) for job in jobs]

    def regraphed(self, corrected: Sentence, before: Sentence) -> Sentence:
        for converter in self.converters:
            corrected = converter.regraphed(corrected, before)
        return corrected

    def check(self, item: Item) -> Iterator[Report]:
        """What each pack's checks find in that pack's result."""
        last = max((number for number, converter in enumerate(self.converters) if converter.checks), default=-1)
        given = item
        for number, converter in enumerate(self.converters[: last + 1]):
            try:
                with uncounted(converter):
                    draft = converter.draft(given)
                    reports = converter.checks.of(given, draft)
                    if number < last:
                        given = converter.finish(draft, given, source=item)
            except DataError as error:
                raise (error if given is item else located(error.problem, item)) from None
            yield from reports


class _Job:
    """An item on its way through a chain."""

    __slots__ = ("default_id", "draft", "error", "item", "latest")
    draft: Draft

    def __init__(self, item: Item, default_id: str) -> None:
        self.item = item
        self.default_id = default_id
        self.latest = item  # the result of the last pack so far
        self.error: DataError | None = None

    def run(self, stage: "Callable[[_Job, Converter], None]", converter: Converter) -> None:
        """A later pack's error is placed at the item, since the sentence that it met is in no file."""
        if self.error is None:
            try:
                stage(self, converter)
            except RuleError as error:
                self.error = located(error, self.item)
            except DataError as error:
                self.error = error if self.latest is self.item else located(error.problem, self.item)

    def start(self, converter: Converter) -> None:
        self.draft = converter.first_draft(self.latest, converter.trace)

    def rewrite(self, converter: Converter) -> None:
        converter.post.apply(self.draft)

    def finish(self, converter: Converter) -> None:
        self.latest = converter.finish(self.draft, self.latest, self.default_id, source=self.item)

    def outcome(self, summary: Summary) -> Sentence | DataError:
        if self.error is not None:
            return self.error
        assert isinstance(self.latest, Sentence)
        summary.count(self.item, self.latest)
        return self.latest
