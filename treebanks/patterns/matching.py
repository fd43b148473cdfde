"""Compiling a pattern into a chain of steps, each of which binds one node."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..support.errors import suggest
from ..support.yamlfile import Place, place_of
from .facts import Facts
from .graph import Graph
from .syntax import Node

MAX_NODES = 30
MAX_EFFORT = 50_000_000  # a step is about the time that it takes to test one word
_CALL_EFFORT = 8

Step = Callable[[Graph, list[int]], bool]
Reach = Callable[[Graph, int], Sequence[int]]


class TooCostlyError(Exception):
    """Matching took more than MAX_EFFORT steps on one sentence."""


class Link(NamedTuple):
    """`a: {link: b}` holds if b is among `targets(a)`. `sources(b)` has every such a, where that is quick to say."""

    targets: Reach
    sources: Reach | None


# The links that leave the fewest candidates come first.
LINKS = {
    "just-before": Link(lambda g, w: g.just_later(w), lambda g, w: g.just_earlier(w)),
    "just-after": Link(lambda g, w: g.just_earlier(w), lambda g, w: g.just_later(w)),
    "next-sister": Link(lambda g, w: (g.sister(w, 1),), None),
    "previous-sister": Link(lambda g, w: (g.sister(w, -1),), None),
    "head": Link(lambda g, w: (g.heads[w],), lambda g, w: g.dependents[w]),
    "coindexed": Link(Graph.coindexed, Graph.coindexed),
    "sister": Link(lambda g, w: g.sisters[w], None),
    "under": Link(lambda g, w: sorted(g.ancestors(w)), Graph.descendants),
    "before": Link(lambda g, w: g.later(w), lambda g, w: g.earlier(w)),
    "after": Link(lambda g, w: g.earlier(w), lambda g, w: g.later(w)),
}


class _Check(NamedTuple):
    link: str
    source: str
    target: str
    holds: bool


class Pattern:
    """Nodes are bound in the order written, each to the first word that lets the rest match, and no two to one word."""

    def __init__(self, nodes: dict[str, Node], unless: list[dict[str, Node]], facts: Facts, place: Place) -> None:
        if not 0 < len(nodes) <= MAX_NODES or not all(0 < len(exception) <= MAX_NODES for exception in unless):
            place.fail(f"a pattern needs from 1 to {MAX_NODES} named nodes, as in `noun: {{tag: ...}}`")
        self.names = list(nodes)
        tests = [facts.compile(node) for node in nodes.values()]
        self.mask, self.wanted = tests[0]
        self.needs = 0  # what must be true of some word in the sentence
        for _, wanted in tests:
            self.needs |= wanted
        parts = (part for own in [nodes, *unless] for node in own.values() for part in (node, node.not_) if part)
        self.links = {key for part in parts for key, _ in part.given() if key in LINKS}
        self.backwards = nodes[self.names[0]].pick == "last"
        exceptions = [_chain(exception, self.names, facts, None) for exception in unless]
        last = (lambda graph, bound: _none_match(exceptions, graph, bound)) if exceptions else None
        self.complete = _chain(nodes, self.names[:1], facts, last, anchored=True) or (lambda graph, bound: True)

    def anchors(self, graph: Graph) -> list[int]:
        """The words that pass the first node's tests. Give `complete` a list of one, and it adds the other nodes."""
        mask, wanted = self.mask, self.wanted
        found = [word for word, facts in enumerate(graph.facts) if facts & mask == wanted]
        return found[::-1] if self.backwards else found

    def matches(self, graph: Graph) -> list[list[int]]:
        """For each word that the first node matches, the words of all the nodes."""
        return [bound for word in self.anchors(graph) if self.complete(graph, bound := [word])]


def _none_match(exceptions: list[Step | None], graph: Graph, bound: list[int]) -> bool:
    for exception in exceptions:  # noqa: SIM110 (a generator is slower)
        if exception is None or exception(graph, bound[:]):
            return False
    return True


def _chain(
    nodes: dict[str, Node], known: list[str], facts: Facts, last: Step | None, anchored: bool = False
) -> Step | None:
    """Steps that bind the nodes not yet `known`, and test again those that are."""
    names = [*known, *(name for name in nodes if name not in known)]
    checks = [check for name, node in nodes.items() for check in _checks(name, node, names)]
    step = last
    for slot, name in reversed(list(enumerate(names))):
        due = [c for c in checks if max(names.index(c.source), names.index(c.target)) == slot]
        if slot >= len(known):
            step = _binding(name, nodes[name], due, names, facts, step)
        elif due or (name in nodes and not anchored):
            tests = facts.compile(nodes[name]) if name in nodes else (0, 0)
            step = _testing(slot, tests, _compile_checks(due, names), step)
    return step


def _checks(name: str, node: Node, names: list[str]) -> list[_Check]:
    checks = [
        _Check(key, name, other, holds)
        for conditions, holds in [(node, True), (node.not_, False)]
        for key, others in (conditions.given() if conditions else ())
        if key in LINKS
        for other in others
    ]
    for check in checks:
        if check.target not in names or check.target == name:
            advice = suggest(check.target, set(names) - {name})
            place_of(check.target).fail(
                f"`{check.link}` must name another node, and '{check.target}' is none; {advice}"
            )
    return checks


_Compiled = list[tuple[Reach, int, int, bool]]


def _compile_checks(checks: list[_Check], names: list[str]) -> _Compiled:
    return [(LINKS[c.link].targets, names.index(c.source), names.index(c.target), c.holds) for c in checks]


def _hold(checks: _Compiled, graph: Graph, bound: list[int]) -> bool:
    for targets, source, target, holds in checks:
        words = targets(graph, bound[source])
        graph.effort += _CALL_EFFORT if type(words) is range else _CALL_EFFORT + len(words)
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        if (bound[target] in words) != holds:
            return False
    return True


def _testing(slot: int, tests: tuple[int, int], checks: _Compiled, rest: Step | None) -> Step:
    mask, wanted = (bits & ~3 for bits in tests)  # whether it is a word or empty is already settled

    def step(graph: Graph, bound: list[int]) -> bool:
        passes = graph.facts[bound[slot]] & mask == wanted and _hold(checks, graph, bound)
        return passes and (rest is None or rest(graph, bound))

    return step


def _binding(name: str, node: Node, due: list[_Check], names: list[str], facts: Facts, rest: Step | None) -> Step:
    reach: Reach = lambda graph, _: range(1, len(graph.facts))  # noqa: E731
    origin = 0
    for check in sorted(due, key=lambda check: list(LINKS).index(check.link)):
        link = LINKS[check.link]
        if check.holds and (way := link.targets if check.target == name else link.sources):
            reach, origin = way, names.index(check.source if check.target == name else check.target)
            due = [other for other in due if other is not check]
            break
    checks = _compile_checks(due, names)
    mask, wanted = facts.compile(node)
    backwards = node.pick == "last"

    def step(graph: Graph, bound: list[int]) -> bool:
        candidates = reach(graph, bound[origin])
        graph.effort += _CALL_EFFORT + len(candidates)
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        known = graph.facts
        for word in candidates[::-1] if backwards else candidates:
            if known[word] & mask == wanted and word not in bound:
                bound.append(word)
                if (not checks or _hold(checks, graph, bound)) and (rest is None or rest(graph, bound)):
                    return True
                bound.pop()
        return False

    return step
