"""The words of a node that a pattern has found."""

from collections.abc import Iterable

# For each stretch of its words: the first, counted from 0, and the one after the last. Only a discontinuous phrase has
# more than one stretch, and an empty element has a stretch without words.
Extent = tuple[int, ...]


def stretches_of(extent: Extent) -> list[tuple[int, int]]:
    return list(zip(extent[::2], extent[1::2]))


def words_of(extent: Extent) -> list[int]:
    """Their numbers, from 1."""
    return [word + 1 for start, end in stretches_of(extent) for word in range(start, end)]


def extent_over(words: Iterable[int]) -> Extent:
    """Of words counted from 0."""
    edges: list[int] = []
    for word in sorted(set(words)):
        if edges and edges[-1] == word:
            edges[-1] += 1
        else:
            edges += [word, word + 1]
    return tuple(edges)
