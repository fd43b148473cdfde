"""Dependency trees as one label for each word: a code for the head, then {} and the relation."""

import re
from bisect import bisect_left, bisect_right

from ....treebanks.model.arcs import dependents_of, lifted, top_down
from .arcs import DEFAULT_RELATION, Arcs, repaired
from .binary import Node, from_sides, to_sides
from .labels import Repairs, escape, unescape

_ROOT_TAG = "ROOT"
_OFFSET = re.compile("[-+]?[0-9]{1,9}")
_STEPS_AND_TAG = re.compile("([-+]?[0-9]{1,9})@(.*)")


class DependencyScheme:
    def encode(self, arcs: Arcs, tags: list[str]) -> list[str]:
        codes = self._encode(arcs.heads, tags)
        return [f"{code}{{}}{escape(relation, '{')}" for code, relation in zip(codes, arcs.relations)]

    def decode(self, labels: list[str], tags: list[str], repairs: Repairs, root_relation: str = "root") -> Arcs:
        """One tree, whatever the labels."""
        parts = [label.rpartition("{}") if "{}" in label else (label, "", "") for label in labels]
        relations = [unescape(relation) for _, _, relation in parts]
        repairs["no relation"] += relations.count("")
        heads = self._decode([code for code, _, _ in parts], tags, repairs)
        return repaired(heads, [relation or DEFAULT_RELATION for relation in relations], repairs, root_relation)

    def _encode(self, heads: list[int], tags: list[str]) -> list[str]:
        raise NotImplementedError

    def _decode(self, codes: list[str], tags: list[str], repairs: Repairs) -> list[int | None]:
        raise NotImplementedError


class RelativeOffset(DependencyScheme):
    """+2: the head is two words on. The root has 0."""

    def _encode(self, heads: list[int], tags: list[str]) -> list[str]:
        return [f"{head - i:+}" if head else "0" for i, head in enumerate(heads, 1)]

    def _decode(self, codes: list[str], tags: list[str], repairs: Repairs) -> list[int | None]:
        return [self._head(word, code) for word, code in enumerate(codes, 1)]

    @staticmethod
    def _head(word: int, code: str) -> int | None:
        if not _OFFSET.fullmatch(code):
            return None
        offset = int(code)
        if offset == 0:
            return 0
        return word + offset or None  # just before the first word is no way to name the root


def _positions(tags: list[str]) -> dict[str, list[int]]:
    positions: dict[str, list[int]] = {}
    for i, tag in enumerate([_ROOT_TAG, *tags]):
        positions.setdefault(tag, []).append(i)
    return positions


class RelativePos(DependencyScheme):
    """The Urdu paper's. +2@TAG: the head is the second word on with that tag. The root has -1@ROOT."""

    def _encode(self, heads: list[int], tags: list[str]) -> list[str]:
        positions = _positions(tags)
        codes = []
        for word, head in enumerate(heads, 1):
            tag = tags[head - 1] if head else _ROOT_TAG
            places = positions[tag]
            if head > word:
                steps = bisect_right(places, head) - bisect_right(places, word)
            else:
                steps = bisect_left(places, head) - bisect_left(places, word)
            codes.append(f"{steps:+}@{tag}")
        return codes

    def _decode(self, codes: list[str], tags: list[str], repairs: Repairs) -> list[int | None]:
        positions = _positions(tags)
        return [self._head(word, code, positions, repairs) for word, code in enumerate(codes, 1)]

    @staticmethod
    def _head(word: int, code: str, positions: dict[str, list[int]], repairs: Repairs) -> int | None:
        match = _STEPS_AND_TAG.fullmatch(code)
        if not match:
            return None
        steps = int(match[1])
        if steps == 0:
            return None
        places = positions.get(match[2], [])
        nearest_first = places[bisect_right(places, word) :] if steps > 0 else places[: bisect_left(places, word)][::-1]
        repairs["too few words with the head's tag"] += 0 < len(nearest_first) < abs(steps)
        if not nearest_first:
            return None
        return nearest_first[min(abs(steps), len(nearest_first)) - 1]


class Bracket(DependencyScheme):
    r"""After Strzyz et al. (2019). < and >: the head is on or back. \ and /: one dependent back or on.

    It cannot hold two arcs that cross and point the same way.
    """

    def _encode(self, heads: list[int], tags: list[str]) -> list[str]:
        dependents = dependents_of([0, *heads])
        codes = []
        for word, head in enumerate(heads, 1):
            back = bisect_left(dependents[word], word)
            arrow = ""
            if head:
                arrow = "<" if head > word else ">"
            codes.append("\\" * back + arrow + "/" * (len(dependents[word]) - back))
        return codes

    def _decode(self, codes: list[str], tags: list[str], repairs: Repairs) -> list[int | None]:
        heads: list[int | None] = [None if "<" in code or ">" in code else 0 for code in codes]
        seeking_head: list[int] = []
        seeking_dependent: list[int] = []
        for i, code in enumerate(codes, 1):
            for _ in range(code.count("\\")):
                if seeking_head:
                    heads[seeking_head.pop() - 1] = i
                else:
                    repairs["an unmatched bracket"] += 1
            if "<" in code:
                seeking_head.append(i)
            elif ">" in code and seeking_dependent:
                heads[i - 1] = seeking_dependent.pop()
            seeking_dependent += [i] * code.count("/")
        repairs["an unmatched bracket"] += len(seeking_dependent)
        return heads


class Hexa(DependencyScheme):
    """After Amini et al. (2023). lR>: the sides in a binary tree, and whether the head of the node after this word
    is in its left (<) or right (>) child. It cannot hold crossing arcs, and lifts them until none is left.
    """

    def _encode(self, heads: list[int], tags: list[str]) -> list[str]:
        first_root = heads.index(0) + 1
        tree = lifted([0, *heads[:first_root], *(head or first_root for head in heads[first_root:])])
        dependents = dependents_of(tree)
        spans = [(word - 1, word) for word in range(len(tree))]  # of what each word has gathered so far
        nodes: list[Node] = []
        arrows = [""] * len(heads)
        for head in reversed(top_down(tree)):
            back = bisect_left(dependents[head], head)
            for word in dependents[head][:back][::-1] + dependents[head][back:]:
                (start, split), (_, end) = sorted([spans[head], spans[word]])
                nodes.append((start, split, end))
                spans[head] = (start, end)
                arrows[split - 1] = ">" if word < head else "<"
        return [side + arrow for side, arrow in zip(to_sides(nodes, len(heads)), arrows)]

    def _decode(self, codes: list[str], tags: list[str], repairs: Repairs) -> list[int | None]:
        heads: list[int | None] = [0] * len(codes)
        head_of_span = {(i, i + 1): i + 1 for i in range(len(codes))}
        nodes = from_sides([code.rstrip("<>") for code in codes], repairs)
        for start, split, end in sorted(nodes, key=lambda node: node[2] - node[0]):
            left = head_of_span[start, split]
            right = head_of_span[split, end]
            repairs["no head side"] += not codes[split - 1].endswith(("<", ">"))
            head, dependent = (left, right) if codes[split - 1].endswith("<") else (right, left)
            heads[dependent - 1] = head
            head_of_span[start, end] = head
        return heads
