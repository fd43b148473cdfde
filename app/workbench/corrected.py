"""A source together with its corrections, and what has become of each of those."""

from typing import NamedTuple

from ...converters.corrections.entries import Correction, UnfitError
from ...treebanks import DataError, Sentence
from .adjudication import Adjudication
from .labels import Labels
from .messages import Standing
from .sources import Source
from .store import Store

_OTHER_WORDS = "Its words have changed since you marked it done"


class CorrectedSentence(NamedTuple):
    """`entry` has the numbers that the words have now, unless it is not applied."""

    number: int
    before: Sentence
    after: Sentence
    entry: Correction | None
    is_applied: bool


class CorrectedSource:
    """`unapplied` and `doubts` have a reason for each sentence concerned, by its number."""

    def __init__(self, source: Source, store: Store) -> None:
        self.source = source
        self.store = store
        self.unapplied: dict[int, str] = {}
        self.doubts: dict[int, str] = {}
        groups = source.groups if isinstance(source, Adjudication) else []
        versions = [version for group in groups for version in group.values()]
        self.labels = Labels(versions or (item for item in source.items if isinstance(item, Sentence)))

    def __getitem__(self, number: int) -> CorrectedSentence:
        before = self.source.sentence(number)
        entry = self.store.entries.get(number)
        self.unapplied.pop(number, None)
        self.doubts.pop(number, None)
        if not entry:
            return CorrectedSentence(number, before, before, None, True)
        try:
            fitted = entry.renumbered_for(before)
            after = self.source.corrected(before, fitted)
        except UnfitError as error:
            self.unapplied[number] = str(error)
            return CorrectedSentence(number, before, before, entry, False)
        has_other_words = entry.status == "done" and len(entry.words) != len(before.words)
        if doubt := _OTHER_WORDS if has_other_words else self.source.doubt(number, fitted):
            self.doubts[number] = doubt
        return CorrectedSentence(number, before, after, fitted, True)

    def review(self) -> None:
        """Find the corrections that are not applied. Outside adjudication, one with the right words is."""
        self.unapplied.clear()
        self.doubts.clear()
        self.labels.add(self.store.entries.values())
        for number, entry in self.store.entries.items():
            if isinstance(self.source, Adjudication) or entry.words != self.source.likely_forms(number):
                try:
                    self[number]
                except DataError as error:
                    self.unapplied[number] = error.problem

    def standing(self, number: int) -> Standing:
        if number in self.unapplied:
            return "unapplied"
        if number in self.doubts:
            return "review"
        entry = self.store.entries.get(number)
        return (entry and entry.status) or ""
