"""Pairing files in any order. Partners have the same words, and ids tell apart sentences whose words are equal."""

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from ..files.reading import Numbering
from ..model.checks import require_tree
from ..model.sentences import UNSET, Sentence, Word
from ..model.trees import Tree
from ..support.arguments import each
from ..support.errors import DataError
from .sameness import Item, Spelling, first_difference, spelling

Offered = TypeVar("Offered", bound=Item)
_Numbers = OrderedDict[int, None]  # an ordered set, whose first member is found at once however many have left
_NEAR_MISS = 0.5  # a sentence that has this share of another's words is taken to be meant for it


class _Waiting:
    """The numbers of the sentences that have no partner yet, in order, by their words and by their ids."""

    def __init__(self) -> None:
        self._by_words: defaultdict[Spelling, _Numbers] = defaultdict(OrderedDict)
        self._by_id: defaultdict[tuple[str, Spelling], list[int]] = defaultdict(list)

    def add(self, number: int, words: Spelling, ids: Iterable[str | None]) -> None:
        self._by_words[words][number] = None
        for sentence_id in ids:
            if sentence_id:
                self._by_id[sentence_id, words].append(number)

    def with_words(self, words: Spelling) -> Iterable[int]:
        return self._by_words.get(words, ())

    def with_id(self, sentence_id: str, words: Spelling) -> int | None:
        numbers = self._by_id.get((sentence_id, words), ())
        return next((number for number in numbers if number in self._by_words[words]), None)

    def remove(self, number: int, words: Spelling) -> None:
        del self._by_words[words][number]


class Partners(Generic[Offered]):
    """Hands out each of the `offered` once, so the files need not have the same order or the same number.

    `seekers` are all who will ask: none gets a sentence that has the id of another seeker with the same words.
    Those who found nothing are in `unpaired`, whose errors call the offered file by its `role`.
    """

    def __init__(self, offered: Iterable[Offered], seekers: Sequence[Item], role: str = "gold") -> None:
        self.sentences = list(offered)
        self.unpaired: list[DataError] = []
        self._role = role
        self._expected = 0  # the sentence that would come next if the files were in step
        self._seekers = _by_id(seekers)
        self._seeker_ids = {id(seeker): name for name, seeker in self._seekers.items()}
        ids = [sentence.id for sentence in self.sentences]
        uses = Counter(ids)
        self._ids = [name if uses[name] == 1 else None for name in ids]  # an id that repeats tells nothing
        self._waiting = _Waiting()
        for number, sentence in enumerate(self.sentences):
            self._waiting.add(number, spelling(sentence.forms), [self._ids[number]])

    def take(self, seeker: Item, forms: Sequence[str] | None = None) -> Offered | None:
        """The seeker's partner. `forms` stand for its words, where a conversion has changed them."""
        number = self.take_number(seeker, forms)
        return None if number is None else self.sentences[number]

    def take_number(self, seeker: Item, forms: Sequence[str] | None = None) -> int | None:
        """The same, as a place in `sentences`."""
        if forms is None:
            forms = seeker.forms
        words = spelling(forms)
        number = self._choose(seeker, words)
        if number is None:
            self.unpaired.append(DataError(seeker.file, seeker.line, self._why_unpaired(seeker, forms)))
            return None
        self._waiting.remove(number, words)
        self._expected = number + 1
        return number

    def require_pairs(self, count: int) -> None:
        if count:
            return
        first = self.unpaired[0] if self.unpaired else DataError("", 0, "there are no trees")
        raise DataError(first.file, first.line, f"no tree pairs with a {self._role} sentence: {first.problem}")

    def _choose(self, seeker: Item, words: Spelling) -> int | None:
        number = self._waiting.with_id(self._seeker_ids.get(id(seeker), ""), words)
        if number is not None:
            return number
        for number in self._waiting.with_words(words):
            owner = self._seekers.get(self._ids[number] or "")
            if owner is None or owner.forms != seeker.forms:
                return number
        return None

    def _why_unpaired(self, seeker: Item, forms: Sequence[str]) -> str:
        noun = "tree" if isinstance(seeker, Tree) else "sentence"
        if self._waiting.with_words(spelling(forms)):
            return f"the {self._role} sentence with these words has the id of another {noun}"
        problem = f"no {self._role} sentence has this {noun}'s words"
        if self._expected < len(self.sentences):
            near = self.sentences[self._expected]
            difference = first_difference(forms, near.forms)
            if difference and len(set(forms) & set(near.forms)) >= _NEAR_MISS * len(set(forms)):
                problem += f"; the one at {near.file}:{near.line} has '{difference[1]}' for '{difference[0]}'"
                self._expected += 1
        return problem


def _by_id(items: Iterable[Item]) -> dict[str, Item]:
    """The first item with each id. A tree without one has the id that a conversion would give it."""
    numbering = Numbering()
    found: dict[str, Item] = {}
    for item in items:
        default_id = numbering.next(item.file)
        found.setdefault(item.id or default_id, item)
    return found


class GoldIndex(Partners[Sentence]):
    """Partners that conversions are judged by, so each must be a whole tree."""

    def __init__(self, sentences: Iterable[Sentence], seekers: Sequence[Item]) -> None:
        super().__init__(map(require_tree, each(sentences, Sentence, "gold")), seekers)
        self._has_features = any(word.feats != UNSET for sentence in self.sentences for word in sentence.words)

    def can_judge(self, gold: Word, field: str) -> bool:
        """Whether a gold word has a field, such as "upos" or "feats:Case".

        In a file with features, a word without one is meant to lack it.
        """
        if field.partition(":")[0] == "feats":
            return self._has_features
        return field in ("upos", "xpos", "lemma") and getattr(gold, field) != UNSET


def group_by_words(files: Mapping[str, Iterable[Offered]]) -> list[dict[str, Offered]]:
    """For each sentence, its versions by the name of their file. A group of one found no partner.

    Versions have the same id and words. A file that shares no id with those before it goes by words alone.
    """
    groups: list[dict[str, Offered]] = []
    known: list[tuple[Spelling, set[str | None]]] = []  # each group's words and ids
    for name, items in files.items():
        waiting = _Waiting()
        for number, (words, ids) in enumerate(known):
            waiting.add(number, words, ids)
        identified = [(item.id, item) for item in items]
        earlier_ids = {sentence_id for _, ids in known for sentence_id in ids if sentence_id}
        shares_ids = any(sentence_id in earlier_ids for sentence_id, _ in identified)
        for sentence_id, item in identified:
            words = spelling(item.forms)
            if shares_ids and sentence_id:
                found = waiting.with_id(sentence_id, words)
            else:
                found = next(iter(waiting.with_words(words)), None)
            if found is None:
                groups.append({name: item})
                known.append((words, {sentence_id}))
            else:
                waiting.remove(found, words)
                groups[found][name] = item
                known[found][1].add(sentence_id)
    return groups
