"""A source together with its corrections, and what has become of each of those.

The user may split and join sentences, so there are two countings. `number` is a sentence's place in the result. `first`
is a place in the source: that of the first sentence of a run, which has the entry for all of it.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import accumulate
from typing import NamedTuple

from msgspec.structs import replace

from ....converters.checks import Report
from ....converters.corrections.cuts import UnfitError
from ....converters.corrections.entries import Correction
from ....converters.corrections.runs import Part
from ....treebanks import DataError, Sentence
from ....treebanks.model.sentences import comment_values
from ..messages import Name, Standing
from .adjudication import Adjudication
from .labels import Labels
from .sources import Source

_OTHER_WORDS = "Its words have changed since you marked it done"


class Slot(NamedTuple):
    first: int
    part: int


class CorrectedSentence(NamedTuple):
    """`parts` are all the sentences of its run. Where corrections are not applied, those are as in the source."""

    number: int
    slot: Slot
    parts: list[Part]
    is_applied: bool

    @property
    def own(self) -> Part:
        return self.parts[self.slot.part]

    @property
    def before(self) -> Sentence:
        return self.own.before

    @property
    def after(self) -> Sentence:
        return self.own.after

    @property
    def entry(self) -> Correction:
        return self.own.entry


class CorrectedSource:
    """`unapplied` has a reason for each entry concerned, and `doubts` for each sentence."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.entries: Mapping[int, Correction] = {}
        self.unapplied: dict[int, str] = {}
        self.doubts: dict[Slot, str] = {}
        groups = source.groups if isinstance(source, Adjudication) else []
        versions = [version for group in groups for version in group.values()]
        self.labels = Labels(versions or (item for item in source.items if isinstance(item, Sentence)))
        self._lay_out()

    def review(self, entries: Mapping[int, Correction]) -> None:
        """Find the corrections that are not applied. Outside adjudication, a plain one with the right words is."""
        self.entries = entries
        self.unapplied.clear()
        self.doubts.clear()
        self.labels.add(entries.values())
        is_adjudication = isinstance(self.source, Adjudication)
        for first, entry in entries.items():
            if is_adjudication or entry.cuts or entry.graph or entry.words != self.source.likely_forms(first):
                self._try(first)
        self._lay_out()

    def take_in(self, firsts: Iterable[int], has_new_sentences: bool) -> None:
        """After these entries have changed."""
        for first in firsts:
            entry = self.entries.get(first)
            self.labels.add(filter(None, [entry]))
            if first in self.unapplied or self.doubts or (entry and entry.cuts):
                self._try(first)
        if has_new_sentences:
            self._lay_out()

    def _try(self, first: int) -> None:
        try:
            self.run(first)
        except DataError as error:
            if first in self.entries:
                self.unapplied[first] = error.problem

    def _lay_out(self) -> None:
        """The sentences of a run whose corrections are not applied stand as they do in the source."""
        counts = [1] * len(self.source.items)
        self.leaders: dict[int, int] = {}  # for each sentence that is joined to others, the first of them
        for first, entry in self.entries.items():
            if entry.cuts:
                later = range(first + 1, first + 1 + len(entry.joined))
                self.leaders |= dict.fromkeys(later, first)
                if first not in self.unapplied:
                    counts[first : later.stop] = [1 + len(entry.rest), *[0] * len(later)]
        self._starts = [0, *accumulate(counts)]
        self.slots = [Slot(first, part) for first, count in enumerate(counts) for part in range(count)]

    # From the source to the result

    def run(self, first: int) -> list[Part]:
        """The sentences that come of this one, and of those that are joined to it."""
        sentence = self.source.sentence(first)
        entry = self.entries.get(first)
        self.unapplied.pop(first, None)
        for part in range(self._starts[first + 1] - self._starts[first]):
            self.doubts.pop(Slot(first, part), None)
        if entry:
            later = map(self.source.sentence, range(first + 1, first + 1 + len(entry.joined)))
            try:
                return self._noting_doubts(first, self.source.reviser().parts(entry, [sentence, *later]))
            except UnfitError as error:
                self.unapplied[first] = str(error)
        return [Part(sentence, sentence, Correction.blank(sentence))]

    def _noting_doubts(self, first: int, parts: list[Part]) -> list[Part]:
        for place, (stored, part) in enumerate(zip(self.entries[first].parts(), parts)):
            has_other_words = stored.status == "done" and len(stored.words) != len(part.before.words)
            doubt = _OTHER_WORDS if has_other_words else self.source.doubt(first, part.entry)
            if doubt and not stored.left_out:
                self.doubts[Slot(first, place)] = doubt
        return parts

    def __len__(self) -> int:
        return len(self.slots)

    def __getitem__(self, number: int) -> CorrectedSentence:
        first, place = self.slots[number]
        was_applied = first not in self.unapplied
        parts = self.run(first)
        if was_applied != (first not in self.unapplied) and first in self.entries and self.entries[first].cuts:
            self._lay_out()
        slot = Slot(first, min(place, len(parts) - 1))
        is_applied = self.leaders.get(first, first) not in self.unapplied
        return CorrectedSentence(self._starts[first] + slot.part, slot, parts, is_applied)

    def each(self) -> Iterator[CorrectedSentence]:
        """Without those that are left out, or on which the rules fail."""
        number = 0
        while number < len(self):
            with suppress(DataError):
                if not (sentence := self[number]).entry.left_out:
                    yield sentence
            number += 1

    def parts_of(self, first: int) -> list[Part]:
        """What is written in the place of one of the source's sentences."""
        is_taken = first in self.leaders and self.leaders[first] not in self.unapplied
        return [] if is_taken else self.run(first)

    # Names

    def _stored(self, slot: Slot) -> Correction | None:
        entry = self.entries.get(slot.first)
        return entry.rest[slot.part - 1] if entry and slot.part else entry

    def name(self, number: int) -> Name:
        slot = self.slots[number]
        name = self.source.names[slot.first]
        stored = self._stored(slot)
        return replace(name, part=str(stored.id)) if slot.part and stored else name

    def id(self, number: int) -> str:
        """As the user knows it."""
        name = self.name(number)
        stored = self._stored(self.slots[number])
        given = comment_values(stored.comments.get("sent_id", [])) if stored and stored.comments else {}
        return given.get("sent_id") or name.part or name.id

    def ids(self) -> list[str]:
        return list(map(self.id, range(len(self))))

    def number_of(self, name: Name) -> int | None:
        """None if it is gone, or is now part of another."""
        first = self.source.number_of(name)
        if first is None:
            return None
        numbers = range(self._starts[first], self._starts[first + 1])
        return next((number for number in numbers if self.name(number).part == name.part), None)

    def number_near(self, first: int) -> int:
        """That of a source's sentence, or of the one that has taken it in."""
        return min(self._starts[first], self._starts[first + 1] - 1)

    # How far a sentence is

    def stored(self, number: int) -> Correction | None:
        """Its entry as the file has it."""
        return self._stored(self.slots[number])

    def forms(self, number: int) -> list[str]:
        """As far as can be told quickly."""
        first = self.slots[number].first
        stored = self.stored(number)
        is_recut = stored and self.entries[first].cuts and first not in self.unapplied
        return list(map(str, stored.words)) if stored and is_recut else self.source.items[first].forms

    def standing(self, number: int) -> Standing:
        slot = self.slots[number]
        if self.leaders.get(slot.first, slot.first) in self.unapplied:
            return "unapplied"
        stored = self._stored(slot)
        if stored and stored.left_out:
            return "left-out"
        if slot in self.doubts:
            return "review"
        return (stored and stored.status) or ""

    def _applied(self) -> Iterator[Correction]:
        """The entry of each sentence that has one."""
        for first, entry in self.entries.items():
            if first not in self.unapplied:
                yield entry
                yield from entry.rest

    def count_done(self) -> int:
        marked = sum(entry.status == "done" and not entry.left_out for entry in self._applied())
        return marked - sum(stored.status == "done" for slot in self.doubts if (stored := self._stored(slot)))

    def count_left_out(self) -> int:
        return sum(entry.left_out for entry in self._applied())

    def problem_of(self, first: int, sentence: Sentence, entry: Correction) -> str:
        """What keeps it from being done."""
        return self.labels.problem_of(sentence) or self.source.problem(first, entry)

    def reports(self, sentence: CorrectedSentence) -> list[Report]:
        return self.source.reports(sentence.slot.first, sentence.own)
