"""The conditions between two nodes: links, and comparisons of their fields."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ..support.errors import suggest
from ..support.yamlfile import place_of
from .fields import Field
from .graph import Graph
from .syntax import Conditions, Node

Reach = Callable[[Graph, int], Sequence[int]]
Relation = Callable[[Graph, int, int], bool]


class Link(NamedTuple):
    """For `a: {link: b}`: whether it holds, the places that b can have given a, and those that a can have given b."""

    holds: Relation
    targets: Reach | None = None
    sources: Reach | None = None
    is_quick: bool = False  # whether `holds` takes the same time in a sentence of any length


def _among(targets: Reach, sources: Reach | None = None) -> Link:
    return Link(lambda graph, a, b: b in targets(graph, a), targets, sources)


# The links that leave the fewest candidates come first.
LINKS = {
    "just-before": _among(lambda g, a: g.just_later(a), lambda g, b: g.just_earlier(b))._replace(is_quick=True),
    "just-after": _among(lambda g, a: g.just_earlier(a), lambda g, b: g.just_later(b))._replace(is_quick=True),
    "next-sister": _among(lambda g, a: (g.sister(a, 1),)),
    "previous-sister": _among(lambda g, a: (g.sister(a, -1),)),
    "head": Link(lambda g, a, b: g.heads[a] == b, lambda g, a: (g.heads[a],), lambda g, b: g.dependents[b], True),
    "coindexed": _among(Graph.coindexed, Graph.coindexed),
    "sister": _among(Graph.sisters_of),
    "under": Link(lambda g, a, b: b in g.ancestors(a), lambda g, a: sorted(g.ancestors(a)), Graph.descendants),
    "before": Link(lambda g, a, b: g.precedes(a, b), lambda g, a: g.later(a), lambda g, b: g.earlier(b), True),
    "after": Link(lambda g, a, b: g.precedes(b, a), lambda g, a: g.earlier(a), lambda g, b: g.later(b), True),
}
COMPARISONS = ("same", "differs")


class Condition(NamedTuple):
    """That a link from one node to another holds, or that it does not."""

    key: str
    link: Link
    source: str
    target: str
    wanted: bool


def conditions_of(name: str, node: Node, names: Sequence[str]) -> list[Condition]:
    found = [Condition(key, link, name, other, True) for key, link, other in _links(node, names)]
    if node.not_:
        found += [Condition(key, link, name, other, False) for key, link, other in _links(node.not_, names)]
    for condition in found:
        if condition.target not in names or (condition.target == name and condition.key in LINKS):
            advice = suggest(condition.target, set(names) - {name})
            problem = f"`{condition.key}` must name another node, and '{condition.target}' is none; {advice}"
            place_of(condition.target).fail(problem)
    return found


def _links(conditions: Conditions, names: Sequence[str]) -> Iterator[tuple[str, Link, str]]:
    for key, values in conditions.given():
        if key in LINKS:
            yield from ((key, LINKS[key], other) for other in values)
        elif key in COMPARISONS:
            for name, other in values.items():
                ours = theirs = Field.named(name, place_of(name))
                node, _, their_name = other.partition(".")
                if other not in names and node in names:
                    other, theirs = node, Field.named(their_name, place_of(other))
                yield key, Link(partial(_compare, ours, theirs, key == "same")), other


def _compare(ours: Field, theirs: Field, same: bool, graph: Graph, word: int, other: int) -> bool:
    """Both must have a value. Features are the same if they share one, and spellings as word tests see them."""
    first, second = graph.value(word, ours), graph.value(other, theirs)
    if first is None or second is None:
        return False
    if "feature" in (ours.kind, theirs.kind):
        return set(first.split(",")).isdisjoint(second.split(",")) != same
    if {ours.kind, theirs.kind} & {"form", "lemma"}:
        first, second = map(graph.profiler.vocabulary.fold, (first, second))
    return (first == second) == same
