"""Compiling a pattern into a chain of steps, each of which binds one node or tests those that are bound."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from ..support.yamlfile import Place
from .graph import Graph
from .links import BY_NARROWNESS, Condition, Reach, conditions_of
from .profiles import NO_PROFILE, Profiler, WordTest
from .syntax import Node

MAX_NODES = 30
MAX_EFFORT = 50_000_000  # a step is about the time that it takes to test one word
_CALL_EFFORT = 8

Nodes = dict[str, Node]
Bound = list[int]  # the places of the nodes so far
Step = Callable[[Graph, Bound], bool]  # whether the rest of the pattern matches; if so, it has added its nodes
AnyGraph = TypeVar("AnyGraph", bound=Graph)


class TooCostlyError(Exception):
    """Matching took more than MAX_EFFORT steps on one sentence."""


class Search:
    """A compiled pattern: the test of its first node, the steps after that, and what must hold of some word."""

    def __init__(self, first_test: WordTest, rest: Step | None, needs: int, backwards: bool = False) -> None:
        self.first_test = first_test
        self.needs = needs
        self._rest = rest
        self._backwards = backwards
        self._needs_dependent = False  # whether some node hangs on the first

    def run(self, graph: AnyGraph, act: Callable[[AnyGraph, Bound], None], among: Iterable[int] | None = None) -> None:
        """For each word that fits the first node in turn, act on the places of all the nodes, if they are there.

        `among` has, in order, at least all the places that fit the first node.
        """
        concerned, wanted = self.first_test
        profiles, rest = graph.profiles, self._rest
        anchors = []
        for place in range(len(profiles)) if among is None else among:
            if profiles[place] & concerned == wanted:
                anchors.append(place)
        if self._backwards:
            anchors.reverse()
        has_acted = False
        dependents = graph.dependents if self._needs_dependent else None
        for place in anchors:
            if (dependents and not dependents[place]) or (has_acted and profiles[place] & concerned != wanted):
                continue
            bound = [place]
            if rest is None or rest(graph, bound):
                act(graph, bound)
                has_acted = True
                dependents = graph.dependents if self._needs_dependent else None

    def starts(self, graph: Graph, among: Iterable[int] | None = None) -> list[int]:
        """The places to try for the first node, in its order."""
        places = list(range(len(graph.profiles)) if among is None else among)
        return places[::-1] if self._backwards else places

    def matches(self, graph: Graph) -> list[Bound]:
        found: list[Bound] = []
        if graph.present & self.needs == self.needs:
            self.run(graph, lambda _, bound: found.append(bound))
        return found


class Pattern(Search):
    """Nodes are bound in the order written, each to the first word that lets the rest match, and no two to one word."""

    def __init__(
        self, nodes: Nodes, unless: list[Nodes], profiler: Profiler, place: Place, before_tags: bool = False
    ) -> None:
        if not all(0 < len(group) <= MAX_NODES for group in [nodes, *unless]):
            place.fail(f"a pattern needs from 1 to {MAX_NODES} named nodes, as in `noun: {{tag: ...}}`")
        self.names = list(nodes)
        self._nodes = nodes
        self._profiler = profiler
        self._before_tags = before_tags
        self._tests = self._compiled(nodes)
        self._last = none_of([self._exception(group) for group in unless]) if unless else None
        first = self.names[0]
        rest = self._steps(self._last)
        super().__init__(self._tests[first], rest, _needed(self._tests.values()), nodes[first].pick == "last")
        self._needs_dependent = any(first in (node.head or ()) for node in nodes.values())

    def _compiled(self, nodes: Nodes) -> dict[str, WordTest]:
        for node in nodes.values():
            if node.empty and node.empty_node:
                node.place.fail(
                    "`empty` is for the traces of a tree, and `empty-node` for the enhanced graph; keep one"
                )
        return {name: self._profiler.compile(node, before_tags=self._before_tags) for name, node in nodes.items()}

    def _conditions(self, nodes: Nodes) -> list[Condition]:
        vocabulary = self._profiler.vocabulary
        named = nodes | self._nodes
        return [found for name, node in nodes.items() for found in conditions_of(name, node, named, vocabulary)]

    def _steps(self, last: Step | None) -> Step | None:
        return _chain(self._nodes, self._tests, self._conditions(self._nodes), self.names[:1], last, is_exception=False)

    def _exception(self, nodes: Nodes) -> Step:
        steps = _chain(nodes, self._compiled(nodes), self._conditions(nodes), self.names, None, is_exception=True)
        return steps or (lambda graph, bound: True)

    def on_every_match(self, note: Callable[[Any, Bound], None]) -> Step:
        """A step from the first node that goes through all the ways to complete the pattern, and then fails."""
        passes = self._last

        def last(graph: Graph, bound: Bound) -> bool:
            if passes is None or passes(graph, bound):
                note(graph, bound[:])
            return False

        return self._steps(last) or last


def _needed(tests: Iterable[WordTest]) -> int:
    needs = NO_PROFILE
    for test in tests:
        needs |= test.wanted
    return needs


def none_of(exceptions: list[Step]) -> Step:
    def step(graph: Graph, bound: Bound) -> bool:
        size = len(bound)
        for exception in exceptions:
            if exception(graph, bound):
                del bound[size:]
                return False
        return True

    return step


def _chain(
    nodes: Nodes,
    tests: dict[str, WordTest],
    conditions: list[Condition],
    known: list[str],
    last: Step | None,
    is_exception: bool,
) -> Step | None:
    """Steps that bind the nodes not yet `known`. An exception may also say more of those that are."""
    names = [*known, *(name for name in nodes if name not in known)]
    step = last
    for slot, name in reversed(list(enumerate(names))):
        due = [
            condition
            for condition in conditions
            if max(names.index(condition.source), names.index(condition.target)) == slot
        ]
        way = None if name in known else _narrowest(name, due)
        for condition in reversed(due):
            if condition is not way:
                step = _checking(condition, names, step)
        if name not in known:
            step = _binding(name, tests[name], way, names, nodes[name].pick == "last", step)
        elif is_exception and name in tests and any(test := tests[name].for_words_and_empties()):
            step = _testing(slot, test, step)
    return step


def _narrowest(name: str, conditions: list[Condition]) -> Condition | None:
    """The link by which to find the node's candidates."""
    usable = [condition for condition in conditions if condition.wanted and _reach(name, condition)]
    return min(usable, key=lambda condition: BY_NARROWNESS.index(condition.key), default=None)


def _reach(name: str, condition: Condition) -> Reach | None:
    return condition.link.targets if condition.target == name else condition.link.sources


def _testing(slot: int, test: WordTest, rest: Step | None) -> Step:
    concerned, wanted = test

    def step(graph: Graph, bound: Bound) -> bool:
        return graph.profiles[bound[slot]] & concerned == wanted and (rest is None or rest(graph, bound))

    return step


def _checking(condition: Condition, names: list[str], rest: Step | None) -> Step:
    source, target = names.index(condition.source), names.index(condition.target)
    holds, wanted, is_quick = condition.link.holds, condition.wanted, condition.link.is_quick

    def step(graph: Graph, bound: Bound) -> bool:
        graph.effort += _CALL_EFFORT if is_quick else _CALL_EFFORT + len(graph.heads) // _CALL_EFFORT
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        return holds(graph, bound[source], bound[target]) == wanted and (rest is None or rest(graph, bound))

    return step


def _binding(
    name: str, test: WordTest, way: Condition | None, names: list[str], backwards: bool, rest: Step | None
) -> Step:
    origin = names.index(way.source if way.target == name else way.target) if way else 0
    if way and way.key == "head" and way.target == name:
        return _binding_head(origin, test, rest)
    return binding(origin, (way and _reach(name, way)) or _anywhere, test, rest, backwards=backwards)


def binding(
    origin: int, reach: Reach, test: WordTest, rest: Step | None, backwards: bool = False, may_repeat: bool = False
) -> Step:
    """Binds a node among those in reach of the one in the slot `origin`."""
    concerned, wanted = test

    def step(graph: Graph, bound: Bound) -> bool:
        candidates = reach(graph, bound[origin])
        graph.effort += _CALL_EFFORT + len(candidates)
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        profiles = graph.profiles
        for place in reversed(candidates) if backwards else candidates:
            if profiles[place] & concerned == wanted and (place not in bound or may_repeat):
                bound.append(place)
                if rest is None or rest(graph, bound):
                    return True
                bound.pop()
        return False

    return step


def _binding_head(origin: int, test: WordTest, rest: Step | None) -> Step:
    """The commonest step has one candidate, and needs no loop."""
    concerned, wanted = test

    def step(graph: Graph, bound: Bound) -> bool:
        place = graph.heads[bound[origin]]
        if graph.profiles[place] & concerned == wanted and place not in bound:
            bound.append(place)
            if rest is None or rest(graph, bound):
                return True
            bound.pop()
        return False

    return step


def _anywhere(graph: Graph, _: int) -> range:
    return range(1, len(graph.profiles))
