"""The conditions between two nodes: links, and comparisons of their fields."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ..model.labels import matches_label
from ..support.errors import suggest
from ..support.memo import memoized
from ..support.yamlfile import place_of
from .fields import Field
from .graph import Graph
from .syntax import Conditions, Node
from .vocabulary import Vocabulary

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
    "head": Link(lambda g, a, b: g.heads[a] == b, lambda g, a: (g.heads[a],), Graph.just_under, True),
    "coindexed": _among(Graph.coindexed, Graph.coindexed),
    "parallel-to": _among(Graph.parallels),
    "sister": _among(Graph.sisters_of),
    "under": Link(lambda g, a, b: b in g.ancestors(a), lambda g, a: sorted(g.ancestors(a)), Graph.descendants),
    "before": Link(lambda g, a, b: g.precedes(a, b), lambda g, a: g.later(a), lambda g, b: g.earlier(b), True),
    "after": Link(lambda g, a, b: g.precedes(b, a), lambda g, a: g.earlier(a), lambda g, b: g.later(b), True),
}
COMPARISONS = ("same", "differs")
ENHANCED = "enhanced"
ANY_LABEL = "any"
_EFFORT_OF_AN_ARC = 8  # of looking it up, in the matcher's steps
BY_NARROWNESS = [*LINKS]
BY_NARROWNESS.insert(BY_NARROWNESS.index("head") + 1, ENHANCED)
_OF_EMPTY_NODES = {
    "before": Link(lambda g, a, b: g.enhanced().position(a) < g.enhanced().position(b), is_quick=True),
    "after": Link(lambda g, a, b: g.enhanced().position(a) > g.enhanced().position(b), is_quick=True),
}


def label_test(patterns: Sequence[str], vocabulary: Vocabulary) -> Callable[[str], bool]:
    """Whether an enhanced label fits: `obl` also matches obl:in and obl:agent. A declared relation may take markers."""
    if ANY_LABEL in patterns:
        return bool
    wanted = [vocabulary.enhanced_label(member) for pattern in patterns for member in vocabulary.members(pattern)]
    return memoized(lambda label: any(matches_label(label, pattern, ":") for pattern in wanted))


def _enhanced_link(fits: Callable[[str], bool]) -> Link:
    def heads(graph: Graph, word: int) -> list[int]:
        arcs = graph.enhanced().arcs[word]
        graph.effort += len(arcs)
        return sorted([head for head, label in arcs if fits(label)])

    def dependents(graph: Graph, word: int) -> list[int]:
        enhanced = graph.enhanced()
        candidates = enhanced.possible_dependents(word)
        graph.effort += len(candidates) * _EFFORT_OF_AN_ARC
        return [other for other in candidates for _, label in enhanced.arcs_from(word, other) if fits(label)]

    def holds(graph: Graph, word: int, head: int) -> bool:
        return any(fits(label) for _, label in graph.enhanced().arcs_from(head, word))

    return Link(holds, heads, dependents, is_quick=True)


class Condition(NamedTuple):
    """That a link from one node to another holds, or that it does not."""

    key: str
    link: Link
    source: str
    target: str
    wanted: bool


def conditions_of(name: str, node: Node, nodes: Mapping[str, Node], vocabulary: Vocabulary) -> list[Condition]:
    """`nodes` are all that it may name."""
    names = list(nodes)
    found = [Condition(key, link, name, other, True) for key, link, other in _links(node, names, vocabulary)]
    if node.not_:
        found += [Condition(key, link, name, other, False) for key, link, other in _links(node.not_, names, vocabulary)]
    for condition in found:
        if condition.target not in names or (condition.target == name and condition.key not in COMPARISONS):
            advice = suggest(condition.target, set(names) - {name})
            problem = f"`{condition.key}` must name another node, and '{condition.target}' is none; {advice}"
            place_of(condition.target).fail(problem)
    return [_for_empty_nodes(condition, nodes) for condition in found]


def _for_empty_nodes(condition: Condition, nodes: Mapping[str, Node]) -> Condition:
    """An empty node stands in the enhanced graph and in the order of the words, but not in the basic tree."""
    if condition.key not in LINKS or not (nodes[condition.source].empty_node or nodes[condition.target].empty_node):
        return condition
    if condition.key not in _OF_EMPTY_NODES:
        problem = f"`{condition.key}` does not link empty nodes; use `enhanced`, `before` or `after`"
        place_of(condition.target).fail(problem)
    return condition._replace(link=_OF_EMPTY_NODES[condition.key])


def _links(conditions: Conditions, names: Sequence[str], vocabulary: Vocabulary) -> Iterator[tuple[str, Link, str]]:
    for key, values in conditions.given():
        if key in LINKS:
            yield from ((key, LINKS[key], other) for other in values)
        elif key == ENHANCED:
            yield from ((key, _enhanced_link(label_test(labels, vocabulary)), head) for head, labels in values.items())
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
