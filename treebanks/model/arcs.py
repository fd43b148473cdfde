"""A sentence's arcs as lists by place, where place 0 stands above the root. Attachment is written here alone."""

from bisect import insort
from collections.abc import Sequence
from operator import itemgetter


class ArcTree:
    """No change makes a cycle. A word without a head yet stands under 0, and is in `headless`."""

    __slots__ = ("_dependents", "headless", "heads", "relations")

    def __init__(self, heads: list[int], relations: list[str], headless: frozenset[int] = frozenset()) -> None:
        self.heads = heads
        self.relations = relations
        self.headless = headless
        self._dependents: list[list[int]] | None = None

    @property
    def dependents(self) -> list[list[int]]:
        """Each word's, in order. Many trees are never asked."""
        if self._dependents is None:
            self._dependents = dependents_of(self.heads)
        return self._dependents

    def just_under(self, word: int) -> list[int]:
        return (self._dependents or self.dependents)[word]

    def is_root(self, word: int) -> bool:
        return not self.heads[word] and word not in self.headless

    def ancestors(self, word: int) -> list[int]:
        """From its head upwards. A cycle that came with the sentence ends the climb."""
        heads = self.heads
        found = []
        for _ in heads:
            word = heads[word]
            if not word:
                break
            found.append(word)
        return found

    def descendants(self, word: int) -> list[int]:
        dependents = self.dependents
        found = list(dependents[word])
        for below in found:
            if below != word:  # as on a cycle that came with the sentence
                found += dependents[below]
        return sorted(found)

    def relabel(self, word: int, relation: str) -> None:
        """The root keeps its relation."""
        if not self.is_root(word):
            self._set_relation(word, relation)

    def attach(self, word: int, head: int) -> None:
        """If the new head hangs under the word, the two first trade places."""
        if word in self.ancestors(head):
            self._trade_places(word, head)
        self._set_head(word, head)

    def _trade_places(self, upper: int, lower: int) -> None:
        """The lower word gets the upper one's head, and they swap their relations."""
        self.relations[upper], self.relations[lower] = self.relations[lower], self.relations[upper]
        was_headless = upper in self.headless
        self._set_head(lower, self.heads[upper])
        if was_headless:
            self.headless |= {lower}

    def _set_relation(self, word: int, relation: str) -> None:
        self.relations[word] = relation

    def _set_head(self, word: int, head: int) -> None:
        if self._dependents is not None:
            self._dependents[self.heads[word]].remove(word)
            insort(self._dependents[head], word)
        self.heads[word] = head
        if self.headless:
            self.headless -= {word}


def dependents_of(heads: list[int]) -> list[list[int]]:
    """Each word's dependents in order."""
    dependents: list[list[int]] = [[] for _ in heads]
    for word in range(1, len(heads)):
        dependents[heads[word]].append(word)
    return dependents


def top_down(heads: list[int]) -> list[int]:
    """The words that hang under a root, each after its head. Words in or under a cycle are missing."""
    dependents = dependents_of(heads)
    order = dependents[0]
    for word in order:
        order += dependents[word]
    return order


def has_cycle(heads: Sequence[int]) -> bool:
    """Each round doubles the steps that every word has climbed, so in a tree all soon stand at 0."""
    for _ in range(len(heads).bit_length()):
        if not any(heads):
            return False
        heads = itemgetter(*heads)(heads)
    return any(heads)


def depths_of(heads: list[int]) -> list[int]:
    """Each word's number of arcs from place 0."""
    depths = [0] * len(heads)
    for word in top_down(heads):
        depths[word] = depths[heads[word]] + 1
    return depths


def nonprojective(heads: list[int]) -> list[int]:
    """The words whose arc spans a word that its head does not dominate."""
    # Sets of words are integers here, with a bit for each word, so that a whole span is tested at once.
    dominated = [1 << word for word in range(len(heads))]
    for word in reversed(top_down(heads)):
        dominated[heads[word]] |= dominated[word]
    crossing = []
    for word, head in enumerate(heads):
        spanned = abs((1 << word) - (1 << head))
        if head and spanned & ~dominated[head]:
            crossing.append(word)
    return crossing


def lifted(heads: list[int]) -> list[int]:
    """A tree's heads with no crossing arc: the shortest such arc moves up to its head's head, until none is left."""
    heads = list(heads)
    while crossing := nonprojective(heads):
        word = min(crossing, key=lambda i: abs(i - heads[i]))
        heads[word] = heads[heads[word]]
    return heads
