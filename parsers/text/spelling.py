"""Folding the ways in which people spell a word into the one that a model sees. The tables come from the recipe."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, product

from ...treebanks.model.sentences import comparable

_MOST_READINGS = 32  # of one word


class Spelling:
    """`known` are the words that the model has learnt, commonest first. They decide what an unknown one may be."""

    def __init__(
        self,
        folding: Mapping[str, str],
        inner_folding: Mapping[str, str],
        lookalikes: Mapping[str, Sequence[str]],
        endings: Mapping[str, str],
        known: Sequence[str] = (),
    ) -> None:
        self._folding = {ord(letter): folded for letter, folded in folding.items()}
        self._inner_folding = {ord(letter): folded for letter, folded in inner_folding.items()}
        # What is dropped inside a word is also dropped at its end, and stays only as a word by itself.
        self._dropped = "".join(letter for letter, folded in inner_folding.items() if not folded)
        self._lookalikes = lookalikes
        self._ranks = {word: rank for rank, word in enumerate(known)} if lookalikes or endings else {}
        self._endings = endings
        self._is_plain = not (folding or inner_folding or lookalikes or endings)
        self.fold = lru_cache(maxsize=1 << 16)(self._fold)

    def fold_all(self, words: list[str]) -> list[str]:
        return words if self._is_plain else list(map(self.fold, words))

    def _fold(self, word: str) -> str:
        if self._is_plain:
            return word
        folded = word.translate(self._folding) or word
        folded = folded.rstrip(self._dropped) or folded
        reading = self._reading(folded)
        if reading not in self._ranks:
            for ending in filter(folded.endswith, self._endings):
                other = self._reading(folded.removesuffix(ending) + self._endings[ending] or folded)
                if other in self._ranks:
                    return other
        return reading

    def _reading(self, word: str) -> str:
        folded = comparable(word[:-1].translate(self._inner_folding) + word[-1])
        if folded in self._ranks or self._lookalikes.keys().isdisjoint(folded):
            return folded
        choices = [self._lookalikes.get(letter, letter) for letter in folded]
        readings = map("".join, islice(product(*choices), _MOST_READINGS))
        return min(readings, key=lambda reading: self._ranks.get(reading, len(self._ranks)))
