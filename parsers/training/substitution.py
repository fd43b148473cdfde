"""New training sentences from old ones: a subtree gives way to one of the same kind from another sentence."""

import random
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import NamedTuple, TypeVar

from ...converters.linearizers import Arcs, Chains
from ..data.examples import Example

_Value = TypeVar("_Value")
_WORDS_FOR_EACH_SWAP = 8
_LONGEST = 12  # words of a subtree that is swapped


class _Subtree(NamedTuple):
    """Its words are those from `start` to before `end`, counted from 0 as `top` is."""

    example: Example
    start: int
    end: int
    top: int
    kind: Hashable


class Substituter:
    def __init__(self, examples: list[Example]) -> None:
        self._examples = examples
        self._subtrees = [list(_subtrees(example)) for example in examples]
        self._of_kind: dict[Hashable, list[_Subtree]] = defaultdict(list)
        for subtrees in self._subtrees:
            for subtree in subtrees:
                self._of_kind[subtree.kind].append(subtree)

    def varied(self, share: float, chance: random.Random) -> list[Example]:
        """The examples in their order, with this share of them changed."""
        return [
            self._changed(example, subtrees, chance) if subtrees and chance.random() < share else example
            for example, subtrees in zip(self._examples, self._subtrees)
        ]

    def _changed(self, example: Example, subtrees: list[_Subtree], chance: random.Random) -> Example:
        chosen = chance.choices(subtrees, k=1 + len(example) // _WORDS_FOR_EACH_SWAP)
        untouched = len(example)
        for old in sorted(chosen, key=lambda subtree: -subtree.end):  # from the end, so that positions hold
            if old.end <= untouched:
                example = _swapped(example, old, chance.choice(self._of_kind[old.kind]))
                untouched = old.start
        return example


def _subtrees(example: Example) -> Iterator[_Subtree]:
    """Those that have no gap, and cross no phrase."""
    if not example.arcs:
        return
    heads = example.arcs.heads
    below = [[word] for word in range(len(heads))]
    for word, head in enumerate(heads):
        while head:
            below[head - 1].append(word)
            head = heads[head - 1]
    for top, words in enumerate(below):
        start = min(words)
        end = max(words) + 1
        if heads[top] and end - start == len(words) <= _LONGEST:
            crossed = any(i < start < j < end or start < i < end < j for i, j in example.chains or ())
            if not crossed:
                yield _Subtree(example, start, end, top, _kind(example, example.arcs, start, end, top))


def _kind(example: Example, arcs: Arcs, start: int, end: int, top: int) -> Hashable:
    """What the rest of the sentence sees of a subtree: its relation, its side, its phrase, and its top word's tags.

    A last word that is not the top one stays as it is, since postpositions and commas show what the subtree does.
    """
    tags = tuple((column, values[top]) for column, values in example.tags.items())
    phrase = None if example.chains is None else example.chains.get((start, end), "")
    last = example.forms[end - 1] if top != end - 1 else None
    capital = example.forms[start][0].isupper()
    return arcs.relations[top], arcs.heads[top] > top, phrase, tags, last, capital


def _swapped(example: Example, old: _Subtree, new: _Subtree) -> Example:
    growth = (new.end - new.start) - (old.end - old.start)
    shift = old.start - new.start
    donor = new.example
    assert example.arcs and donor.arcs

    def spliced(ours: list[_Value], theirs: list[_Value]) -> list[_Value]:
        return ours[: old.start] + theirs[new.start : new.end] + ours[old.end :]

    heads = [head + growth if head > old.end else head for head in example.arcs.heads]
    inner = [head + shift for head in donor.arcs.heads[new.start : new.end]]
    inner[new.top - new.start] = heads[old.top]
    heads[old.start : old.end] = inner
    return Example(
        forms=spliced(example.forms, donor.forms),
        tags={column: spliced(values, donor.column(column)) for column, values in example.tags.items()},
        arcs=Arcs(heads, spliced(example.arcs.relations, donor.arcs.relations)),
        origins=spliced(example.origins, donor.origins),
        chains=None if example.chains is None else _swapped_chains(example.chains, old, new, growth),
    )


def _swapped_chains(chains: Chains, old: _Subtree, new: _Subtree, growth: int) -> Chains:
    result = {}
    for (i, j), label in chains.items():
        if j <= old.start:
            result[i, j] = label
        elif i >= old.end:
            result[i + growth, j + growth] = label
        elif i < old.start or j > old.end:
            result[i, j + growth] = label
    shift = old.start - new.start
    for (i, j), label in (new.example.chains or {}).items():
        if new.start <= i and j <= new.end:
            result[i + shift, j + shift] = label
    return result
