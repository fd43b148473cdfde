"""Phrase trees as two labels for each word: the phrases over that word alone, and the gap after it."""

import re
from collections.abc import Collection
from functools import lru_cache

from ....treebanks.model.labels import split_label
from .binary import from_sides, to_sides
from .chains import NO_PHRASE, NO_UNARY, UNLABELLED, Chains, split_chain
from .labels import Repairs

_NUMBERED = re.compile(r"(-?[0-9]{1,9})_(.+)")
_ABOVE_ALL = -(10**18)  # a depth that no label can have, at which every phrase closes


class PhraseScheme:
    def encode(self, chains: Chains, count: int) -> tuple[list[str], list[str]]:
        wide = {span: chain for span, chain in chains.items() if span[1] - span[0] > 1}
        if count > 1:
            wide.setdefault((0, count), UNLABELLED)  # the outer bracket, where no phrase covers the sentence
        return [chains.get((i, i + 1), NO_UNARY) for i in range(count)], self._encode(wide, count)

    def decode(self, unary: list[str], labels: list[str], repairs: Repairs) -> Chains:
        """Spans that do not cross, whatever the labels."""
        chains = self._decode(labels, repairs)
        if chains.get((0, len(labels))) == UNLABELLED:
            del chains[0, len(labels)]
        return chains | {(i, i + 1): chain for i, chain in enumerate(unary) if chain not in (NO_UNARY, "_", "")}

    def _encode(self, chains: Chains, count: int) -> list[str]:
        raise NotImplementedError

    def _decode(self, labels: list[str], repairs: Repairs) -> Chains:
        raise NotImplementedError


def _lowest_over_gaps(chains: Chains, count: int) -> list[tuple[int, int, int]]:
    """For each gap between words: the depth, start and end of the lowest phrase over it."""
    waiting = sorted(chains, key=lambda span: (-span[0], span[1]))
    stack: list[tuple[int, int]] = []
    lowest = []
    for gap in range(1, count):
        while stack and stack[-1][1] <= gap:
            stack.pop()
        while waiting and waiting[-1][0] < gap:
            stack.append(waiting.pop())
        lowest.append((len(stack), *stack[-1]))
    return lowest


class Absolute(PhraseScheme):
    """3_NP: the lowest phrase over this word and the next is an NP at depth 3."""

    def _encode(self, chains: Chains, count: int) -> list[str]:
        gaps = _lowest_over_gaps(chains, count)
        names = [chains[start, end] for _, start, end in gaps]
        numbers = self._write_depths([depth for depth, _, _ in gaps], names)
        return [name if number is None else f"{number}_{name}" for number, name in zip(numbers, names)] + [NO_PHRASE]

    def _write_depths(self, depths: list[int], names: list[str]) -> list[int | None]:
        return list(depths)

    def _read_depths(self, numbers: list[int | None], names: list[str], repairs: Repairs) -> list[int]:
        depths = [1]
        for number in numbers:
            repairs["no depth"] += number is None
            depths.append(depths[-1] if number is None else number)
        return depths[1:]

    def _decode(self, labels: list[str], repairs: Repairs) -> Chains:
        repairs["a label after the last word"] += labels[-1] != NO_PHRASE
        matches = [_NUMBERED.fullmatch(label) for label in labels[:-1]]
        names = [match[2] if match else label for match, label in zip(matches, labels)]
        depths = self._read_depths([int(match[1]) if match else None for match in matches], names, repairs)
        chains: Chains = {}
        stack: list[tuple[int, int, str]] = []  # the open phrases: depth, start, label
        for gap, (depth, name) in enumerate([*zip(depths, names), (_ABOVE_ALL, NO_PHRASE)], 1):
            start = gap - 1
            while stack and stack[-1][0] > depth:
                closed_depth, start, chain = stack.pop()
                open_depth = stack[-1][0] if stack else 0
                repairs["a skipped depth"] += closed_depth - 1 != max(depth, open_depth)
                if chain not in (NO_PHRASE, "_", ""):
                    chains[start, gap] = chain
            if not stack or stack[-1][0] < depth:
                stack.append((depth, start, name))
            else:
                repairs["two labels for one phrase"] += name != stack[-1][2]
        return chains


class Relative(Absolute):
    """-1_NP: as `absolute`, but the depth is given as its change from the word before."""

    def _write_depths(self, depths: list[int], names: list[str]) -> list[int | None]:
        return [depth - before for before, depth in zip([0, *depths], depths)]

    def _read_depths(self, numbers: list[int | None], names: list[str], repairs: Repairs) -> list[int]:
        depths = [0]
        for number in numbers:
            repairs["no depth"] += number is None
            repairs["a depth under 1"] += depths[-1] + (number or 0) < 1
            depths.append(max(1, depths[-1] + (number or 0)))
        return depths[1:]


class Cle(Absolute):
    """The Urdu paper's: as `absolute`, but some categories drop their depth, which is guessed from a neighbour's."""

    def __init__(self, from_next: Collection[str], from_previous: Collection[str]) -> None:
        self._from_next = from_next
        self._from_previous = from_previous

    @staticmethod
    @lru_cache(maxsize=1 << 12)
    def _category(chain: str) -> str | None:
        labels = split_chain(chain)
        return split_label(labels[0]).category if len(labels) == 1 and not _NUMBERED.fullmatch(chain) else None

    def _write_depths(self, depths: list[int], names: list[str]) -> list[int | None]:
        dropping = {*self._from_next, *self._from_previous}
        return [None if self._category(name) in dropping else depth for depth, name in zip(depths, names)]

    def _read_depths(self, numbers: list[int | None], names: list[str], repairs: Repairs) -> list[int]:
        depths = list(numbers)
        categories = [self._category(name) for name in names]
        for gap in reversed(range(len(names))):
            if depths[gap] is None and categories[gap] in self._from_next:
                depths[gap] = self._guess_depth(gap, gap + 1, depths, names)
        for gap in range(len(names)):
            if depths[gap] is None and categories[gap] in self._from_previous:
                depths[gap] = self._guess_depth(gap, gap - 1, depths, names)
        return super()._read_depths(depths, names, repairs)

    @staticmethod
    def _guess_depth(gap: int, neighbour: int, depths: list[int | None], names: list[str]) -> int:
        """The neighbour's phrase if it has the same label, else one just under it."""
        depth = depths[neighbour] if 0 <= neighbour < len(names) else None
        if depth is None:  # at the sentence's edge: the top phrase itself, or one just under it
            return 1 if set(names) == {names[gap]} else 2
        return depth if names[neighbour] == names[gap] else depth + 1


class Tetra(PhraseScheme):
    """lR_NP: the sides in the right-branching binary tree, then the phrase that splits after this word, if any."""

    def _encode(self, chains: Chains, count: int) -> list[str]:
        starts: dict[tuple[int, int], int] = {}  # where the rest of each phrase begins
        nodes = []
        names = []
        for gap, (_, start, end) in enumerate(_lowest_over_gaps(chains, count), 1):
            names.append("" if (start, end) in starts else f"_{chains[start, end]}")
            nodes.append((starts.get((start, end), start), gap, end))
            starts[start, end] = gap
        return [side + name for side, name in zip(to_sides(nodes, count), [*names, ""])]

    def _decode(self, labels: list[str], repairs: Repairs) -> Chains:
        parts = [label.partition("_") for label in labels]
        nodes = from_sides([side for side, _, _ in parts], repairs)
        return {(start, end): name for (start, _, end), (_, _, name) in zip(nodes, parts) if name}
