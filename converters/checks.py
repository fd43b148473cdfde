"""A project's own checks: rules that only report."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Tree
from ..treebanks.patterns.matching import MAX_EFFORT, Pattern, TooCostlyError
from ..treebanks.patterns.profiles import Profiler
from ..treebanks.support.errors import DataError
from .packs.loading import Pack
from .packs.syntax.checks import Check
from .provenance import Origin
from .rewriting.draft import Draft

if TYPE_CHECKING:
    from ..treebanks.patterns.searching import Matcher

_WITHOUT_CONVERSION = "a phrase tree; let this pack extend the one that converts the trees"


class Report(NamedTuple):
    """A word, by its number from 1, at which a check has matched."""

    word: int
    name: str
    why: str
    origin: Origin


def origin_of(check: Check) -> Origin:
    return Origin.at("checks", check.name, check.place)


def _report(check: Check, word: int) -> Report:
    return Report(word, str(check.name), " ".join(check.why.split()), origin_of(check))


class Checks:
    """Checks see a sentence as the pack leaves it. A pack with nothing else sees a phrase tree as `search` does."""

    def __init__(self, pack: Pack, profiler: Profiler) -> None:
        self._pack = pack
        self._stand_alone = pack.size == len(pack.checks)
        for check in pack.checks:
            if not (check.name.strip() and check.why.strip()):
                check.place.fail("a check needs a `name`, and a `why` that says what is wrong where it matches")
        self._patterns = [Pattern(check.match, check.unless, profiler, check.place) for check in pack.checks]

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def of(self, item: Tree | Sentence, draft: Draft) -> list[Report]:
        """By word, and then in the order of the checks. `draft` is the item after the post rules."""
        if isinstance(item, Tree) and self._stand_alone:
            reports = self._in_phrases(item)
        else:
            reports = self._in_draft(item, draft)
        return sorted(dict.fromkeys(reports), key=lambda report: report.word)

    def of_corrected(
        self, sentence: Sentence, converted: Sentence | None = None, reports: Iterable[Report] = ()
    ) -> list[Report]:
        """In a sentence that has been edited since the pack made it, as `converted` with these reports.

        It has no phrases, so what a check on those has reported stays, for the words that are as they were.
        """
        found = []
        for check, matcher in zip(self._pack.checks, self._matchers):
            if not matcher.needs_phrases:
                found += [_report(check, max(extents[0][-1], 1)) for extents in matcher.matches(sentence)]
        on_phrases = {check.name for check, matcher in zip(self._pack.checks, self._matchers) if matcher.needs_phrases}
        for report in reports:
            as_it_is = sentence.words[report.word - 1 : report.word]
            if converted and report.name in on_phrases and as_it_is == converted.words[report.word - 1 : report.word]:
                found.append(report)
        return sorted(dict.fromkeys(found), key=lambda report: report.word)

    def _in_draft(self, item: Tree | Sentence, draft: Draft) -> Iterator[Report]:
        """An empty element or empty node is reported at the word before it."""
        for check, pattern in zip(self._pack.checks, self._patterns):
            try:
                found = pattern.matches(draft)
            except TooCostlyError:
                problem = f"passes the limit of {MAX_EFFORT:,} steps on one sentence; link its nodes more tightly"
                raise DataError(item.file, item.line, f"{origin_of(check).described()} {problem}") from None
            words = draft.word_places() if found else []
            for bound in found:
                yield _report(check, max(bisect(words, draft.word_beside(bound[0])), 1))

    @cached_property
    def _matchers(self) -> list["Matcher"]:
        from ..treebanks.patterns.queries import Query
        from ..treebanks.patterns.searching import Matcher

        queries = [Query(match=check.match, unless=check.unless, place=check.place) for check in self._pack.checks]
        return [Matcher(query, self._pack.vocabulary(), _WITHOUT_CONVERSION) for query in queries]

    def _in_phrases(self, tree: Tree) -> Iterator[Report]:
        """A phrase is reported at its first word."""
        for check, matcher in zip(self._pack.checks, self._matchers):
            for extents in matcher.matches(tree):
                start, end = extents[0][:2]
                yield _report(check, max(min(start + 1, end), 1))
