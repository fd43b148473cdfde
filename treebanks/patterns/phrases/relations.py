"""The relations of Tregex and tgrep. For `A rel B`, each gives the nodes that B can be, given A."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from ..profiles import WordTest
from .graph import PhraseGraph

Reach = Callable[[PhraseGraph, int], Sequence[int]]
_NUMBERED = re.compile(r"([<>])(-?[1-9][0-9]{0,5})")


def _children(graph: PhraseGraph, node: int) -> Sequence[int]:
    return graph.dependents[node]


def _mother(graph: PhraseGraph, node: int) -> Sequence[int]:
    """Above the top node stands place 0, which passes no test."""
    return (graph.heads[node],)


def _nth_child(number: int, graph: PhraseGraph, node: int) -> Sequence[int]:
    """The first is 1, and the last -1."""
    children = graph.dependents[node]
    if abs(number) > len(children):
        return ()
    return (children[number - 1 if number > 0 else number],)


def _only_child(graph: PhraseGraph, node: int) -> Sequence[int]:
    children = graph.dependents[node]
    return children if len(children) == 1 else ()


def _child_with_last_word(graph: PhraseGraph, node: int) -> Sequence[int]:
    """In a discontinuous phrase, that need not be the last child."""
    children = graph.dependents[node]
    if graph.is_continuous or not children:
        return children[-1:]
    return (max(children, key=graph.edges.ends.__getitem__),)


def _upwards(downwards: Reach) -> Reach:
    """From a child to its mother, if the other relation leads from that mother to this child."""

    def reach(graph: PhraseGraph, node: int) -> Sequence[int]:
        mother = graph.heads[node]
        return (mother,) if mother and node in downwards(graph, mother) else ()

    return reach


def repeated(step: Reach, through: WordTest | None = None) -> Reach:
    """One step or more, of a relation that never leads back. `through` tests the nodes on the way."""

    def reach(graph: PhraseGraph, node: int) -> Sequence[int]:
        found = list(step(graph, node))
        seen = set(found)
        for other in found:
            if other and (through is None or graph.passes(other, through)):
                further = [new for new in step(graph, other) if new not in seen]
                seen.update(further)
                found += further
        return found

    return reach


def _descendants(graph: PhraseGraph, node: int) -> Sequence[int]:
    """They follow it without a break."""
    children = graph.dependents
    last = node
    while children[last]:
        last = children[last][-1]
    return range(node + 1, last + 1)


def _sisters(graph: PhraseGraph, node: int) -> Sequence[int]:
    return [other for other in graph.sisters_of(node) if other != node]


def _earlier_sisters(graph: PhraseGraph, node: int) -> Sequence[int]:
    """The nearest first."""
    return [other for other in reversed(graph.sisters_of(node)) if other < node]


def _later_sisters(graph: PhraseGraph, node: int) -> Sequence[int]:
    return [other for other in graph.sisters_of(node) if other > node]


def _neighbour(step: int, graph: PhraseGraph, node: int) -> Sequence[int]:
    sisters = graph.sisters_of(node)
    at = bisect_left(sisters, node) + step
    return (sisters[at],) if 0 <= at < len(sisters) else ()


_first_child = partial(_nth_child, 1)
_last_child = partial(_nth_child, -1)
_BY_SPELLINGS: dict[str, Reach] = {
    "<": _children,
    ">": _mother,
    "<,": _first_child,
    ">,": _upwards(_first_child),
    "<- <' <`": _last_child,
    ">- >' >`": _upwards(_last_child),
    "<:": _only_child,
    ">:": _upwards(_only_child),
    "<<": _descendants,
    ">>": PhraseGraph.ancestors,
    "<<, <<1": repeated(_first_child),
    ">>, >>1": repeated(_upwards(_first_child)),
    "<<- <<' <<`": repeated(_child_with_last_word),
    ">>- >>' >>`": repeated(_upwards(_child_with_last_word)),
    "<<:": repeated(_only_child),
    ">>:": repeated(_upwards(_only_child)),
    ".": PhraseGraph.just_later,
    ",": PhraseGraph.just_earlier,
    "..": PhraseGraph.later,
    ",,": PhraseGraph.earlier,
    "$ %": _sisters,
    "$. %. $+": partial(_neighbour, 1),
    "$, %, $-": partial(_neighbour, -1),
    "$.. %.. $++": _later_sisters,
    "$,, %,, $--": _earlier_sisters,
    "==": lambda graph, node: (node,),
    "<=": lambda graph, node: (node, *graph.dependents[node]),
    ":": lambda graph, node: range(1, len(graph.heads)),
}
RELATIONS = {spelling: reach for spellings, reach in _BY_SPELLINGS.items() for spelling in spellings.split()}


def relation_spelled(spelling: str) -> Reach | None:
    if numbered := _NUMBERED.fullmatch(spelling):
        child = partial(_nth_child, int(numbered[2]))
        return child if numbered[1] == "<" else _upwards(child)
    return RELATIONS.get(spelling)
