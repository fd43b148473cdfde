"""What a pack's lexicons say of a word."""

from collections import defaultdict
from functools import cache

from ...treebanks.model.sentences import Word, comparable
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import DataError
from ..packs.lexicon import Entry, Lexicon
from ..provenance import Origin
from .annotation import LEMMA, Annotation, Values, as_written, problem_with


class Lookup:
    """One lexicon. Of the rows that fit a word, the most exact count, and only on the values where they agree."""

    def __init__(self, lexicon: Lexicon, vocabulary: Vocabulary) -> None:
        self.origin = Origin("tags", lexicon.path.name, str(lexicon.path), 1)
        self._vocabulary = vocabulary
        self._tags = cache(lambda tag: vocabulary.labels([tag], "tags"))
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        checked: set[tuple[Field, str]] = set()
        for entry in lexicon.entries:
            self._check(entry, checked)
            self._entries[vocabulary.fold(entry.form)].append(entry)

    def _check(self, entry: Entry, checked: set[tuple[Field, str]]) -> None:
        try:
            if entry.tag:
                self._tags(entry.tag)
            if entry.upos:
                self._vocabulary.universal_tags([entry.upos])
        except DataError as error:
            entry.place.fail(error.problem)
        for pair in entry.values.items() - checked:
            if problem := problem_with(*pair):
                entry.place.fail(problem)
            checked.add(pair)

    def of(self, given: Word, tagged: Word) -> Annotation | None:
        """`tagged` is the word with what the rules give it."""
        entries = [e for e in self._entries.get(self._vocabulary.fold(given.form), ()) if self._fits(e, given, tagged)]
        if not entries:
            return None
        spelling = comparable(given.form)
        ranks = [(bool(entry.tag) + bool(entry.upos), comparable(entry.form) == spelling) for entry in entries]
        highest = max(ranks)
        first, *others = [entry.values for entry, rank in zip(entries, ranks) if rank == highest]
        agreed: Values = {
            field: as_written(field, value)
            for field, value in first.items()
            if all(other.get(field) == value for other in others)
        }
        return Annotation(agreed) if agreed else None

    def lemmas_of(self, form: str) -> list[str | None]:
        return [entry.values.get(LEMMA) for entry in self._entries.get(self._vocabulary.fold(form), ())]

    def _fits(self, entry: Entry, given: Word, tagged: Word) -> bool:
        if entry.upos and entry.upos != tagged.upos:
            return False
        return not entry.tag or self._vocabulary.matches(given.tag, self._tags(entry.tag))
