"""Folding the ways in which people spell a word into the one that a model sees. The tables come from the recipe."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, pairwise, product

from ...treebanks.model.sentences import comparable

_MOST_READINGS = 32  # of one word
_HOSTS_SHARE = 0.05  # a tag that has fewer of the words before an ending has them by accident


class Spelling:
    """`known` are the words that the model has learnt, commonest first. They decide what an unknown one may be.

    If there are `hosts`, an ending is taken off only to give one of them.
    """

    def __init__(
        self,
        folding: Mapping[str, str],
        inner_folding: Mapping[str, str],
        lookalikes: Mapping[str, Sequence[str]],
        endings: Mapping[str, str],
        nfkc: bool = False,
        known: Sequence[str] = (),
        hosts: Collection[str] = (),
    ) -> None:
        self._folding = {ord(letter): folded for letter, folded in folding.items()}
        self._inner_folding = {ord(letter): folded for letter, folded in inner_folding.items()}
        # What is dropped inside a word is also dropped at its end, and stays only as a word by itself.
        self._dropped = "".join(letter for letter, folded in inner_folding.items() if not folded)
        self._lookalikes = lookalikes
        self._ranks = {word: rank for rank, word in enumerate(known)} if lookalikes or endings else {}
        self._endings = dict(sorted(endings.items(), key=lambda item: -len(item[0])))
        self._hosts = self._ranks.keys() & (hosts or self._ranks)
        self._nfkc = nfkc
        self._is_plain = not (folding or inner_folding or lookalikes or endings or nfkc)
        self.fold = lru_cache(maxsize=1 << 16)(self._fold)

    def fold_all(self, words: list[str]) -> list[str]:
        return words if self._is_plain else list(map(self.fold, words))

    def _fold(self, word: str) -> str:
        if self._is_plain:
            return word
        folded = word.translate(self._folding) or word
        if self._nfkc and not unicodedata.is_normalized("NFKC", folded):
            folded = unicodedata.normalize("NFKC", folded).strip().translate(self._folding) or folded
        folded = folded.rstrip(self._dropped) or folded
        reading = self._reading(folded)
        if self._endings and reading not in self._ranks:
            return next(filter(self._hosts.__contains__, self._without_endings(folded)), reading)
        return reading

    def _without_endings(self, word: str) -> Iterator[str]:
        """An ending that takes its own place keeps the shorter ones from the word."""
        for ending in filter(word.endswith, self._endings):
            if self._endings[ending] == ending:
                break
            yield self._reading(word.removesuffix(ending) + self._endings[ending] or word)

    def hosts_in(self, sentences: list[list[tuple[str, str]]]) -> list[str]:
        """The words that stand before the endings, where those are written apart, and all others of their kinds.

        The sentences have each word as folded, with its tag.
        """
        if not self._endings:
            return []
        pairs = Counter(chain.from_iterable(map(pairwise, sentences)))
        before: Counter[str] = Counter()
        seen = set()
        for ((word, tag), (following, _)), count in pairs.items():
            if word in self._without_endings(word + following):
                before[tag] += count
                seen.add(word)
        tags = {tag for tag, count in before.items() if count >= _HOSTS_SHARE * before.total()}
        usual: dict[str, str] = {}
        for (word, tag), _ in Counter(chain(*sentences)).most_common():
            usual.setdefault(word, tag)
        return [word for word, tag in usual.items() if tag in tags or word in seen]

    def _reading(self, word: str) -> str:
        folded = comparable(word[:-1].translate(self._inner_folding) + word[-1] if self._inner_folding else word)
        if folded in self._ranks or not self._lookalikes or self._lookalikes.keys().isdisjoint(folded):
            return folded
        choices = [self._lookalikes.get(letter, letter) for letter in folded]
        readings = map("".join, islice(product(*choices), _MOST_READINGS))
        return min(readings, key=lambda reading: self._ranks.get(reading, len(self._ranks)))
