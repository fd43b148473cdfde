"""Hanging a punctuation mark where the UD guidelines want it."""

from ...treebanks.patterns.matching import Bound
from ...treebanks.support.yamlfile import place_of
from .draft import Draft


class Punctuator:
    """The action `punctuate`. The words that have the mark's relation count as punctuation too."""

    def __init__(self, slot: int, pairs: list[str]) -> None:
        self._slot = slot
        self._closing: dict[str, str] = {}
        for pair in pairs:
            marks = pair.split() if " " in pair else list(pair)
            if len(marks) != 2:
                place_of(pair).fail(f"'{pair}' is no pair of marks; write it as \"()\", or with a space, as \"`` ''\"")
            self._closing[marks[0]] = marks[1]
        self._paired = {*self._closing, *self._closing.values()}

    def __call__(self, draft: Draft, bound: Bound) -> None:
        mark = bound[self._slot]
        if not draft.heads[mark] or any(map(draft.is_word, draft.dependents[mark])):
            return
        sentence = _Sentence(draft, draft.relations[mark])
        partner = self._partner(draft, sentence, mark) if draft.given[mark].form in self._paired else 0
        head = sentence.head_between(mark, partner) if partner else 0
        head = head or sentence.head_beside(mark)
        if head and head != draft.heads[mark]:
            draft.attach(mark, head)

    def _partner(self, draft: Draft, sentence: "_Sentence", mark: int) -> int:
        opened: list[int] = []
        for place in filter(sentence.is_mark, range(1, len(draft.heads))):
            form = draft.given[place].form
            opening = next((other for other in reversed(opened) if self._closing[draft.given[other].form] == form), 0)
            if opening:
                if mark in (opening, place):
                    return opening + place - mark
                del opened[opened.index(opening) :]
            elif form in self._closing:
                opened.append(place)
        return 0


class _Sentence:
    def __init__(self, draft: Draft, relation: str) -> None:
        self._draft = draft
        self._relation = relation

    def is_mark(self, place: int) -> bool:
        return self._draft.relations[place] == self._relation and self._draft.is_word(place)

    def _is_content(self, place: int) -> bool:
        return self._draft.relations[place] != self._relation and self._draft.is_word(place)

    def head_between(self, mark: int, partner: int) -> int:
        """That of the phrase which the pair encloses; of several phrases, the one nearest to the mark."""
        low, high = sorted([mark, partner])
        heads = self._draft.heads
        tops = [place for place in range(low + 1, high) if self._is_content(place) and not low < heads[place] < high]
        if not tops:
            return 0
        return tops[0] if mark == low else tops[-1]

    def head_beside(self, mark: int) -> int:
        """The mark goes with the dependent unit that it sets off: the lower of the units on its two sides."""
        left, right = self._unit(mark, -1), self._unit(mark, 1)
        if not (left and right):
            word = left or right  # at the sentence's edge, the unit is the sentence
            return [word, *self._draft.ancestors(word)][-1]
        return right if left in self._draft.ancestors(right) else left

    def _unit(self, mark: int, step: int) -> int:
        """The highest word on one side that the mark can reach without crossing an arc."""
        heads = self._draft.heads
        places = range(mark + step, len(heads) if step > 0 else 0, step)
        word = next(filter(self._is_content, places), 0)
        while word and heads[word] and (heads[word] - mark) * step > 0 and not self._is_cut_off(mark, heads[word]):
            word = heads[word]
        return word

    def _is_cut_off(self, mark: int, head: int) -> bool:
        """Whether a word between them is not under the head."""
        draft = self._draft
        low, high = sorted([mark, head])
        tops = (place for place in range(low + 1, high) if not low < draft.heads[place] < high)
        return any(self._is_content(place) and head not in draft.ancestors(place) for place in tops)
