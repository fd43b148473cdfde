"""A dependency tree as patterns see it."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from .facts import EMPTY


class Graph(Struct):
    """Parallel lists by position. Place 0 stands above the root; empty elements have places among the words."""

    facts: list[int]
    heads: list[int]
    dependents: list[list[int]]
    # For each word, the head words of the children of the phrase that its largest phrase stands in.
    sisters: list[list[int]]
    indices: dict[int, set[str]] = {}
    effort: int = 0

    def ancestors(self, word: int) -> Iterator[int]:
        while word := self.heads[word]:
            yield word

    def descendants(self, word: int) -> list[int]:
        found = list(self.dependents[word])
        for below in found:
            found += self.dependents[below]
        return sorted(found)

    def earlier(self, word: int) -> Sequence[int]:
        return range(1, word)

    def later(self, word: int) -> Sequence[int]:
        return range(word + 1, len(self.facts))

    def just_earlier(self, word: int) -> Sequence[int]:
        """The word before, and any empty elements between."""
        start = word - 1
        while self.facts[start] & EMPTY:
            start -= 1
        return range(start or 1, word)

    def just_later(self, word: int) -> Sequence[int]:
        end, size = word + 1, len(self.facts)
        while end < size and self.facts[end] & EMPTY:
            end += 1
        return range(word + 1, min(end + 1, size))

    def sister(self, word: int, step: int) -> int:
        """The head word of the child before (-1) or after (1), passing over empty ones; 0 at the phrase's edge."""
        for sister in self.sisters[word][::step]:
            if (sister - word) * step > 0 and not self.facts[sister] & EMPTY:
                return sister
        return 0

    def coindexed(self, word: int) -> list[int]:
        own = self.indices.get(word, ())
        return sorted(other for other, theirs in self.indices.items() if not theirs.isdisjoint(own))
