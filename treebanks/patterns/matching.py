"""Compiling a pattern into a chain of steps, each of which binds one node or tests those that are bound."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from ..support.yamlfile import Place
from .graph import Graph
from .links import LINKS, Condition, Reach, conditions_of
from .profiles import NO_PROFILE, Profiler, WordTest
from .syntax import Node

MAX_NODES = 30
MAX_EFFORT = 50_000_000  # a step is about the time that it takes to test one word
_CALL_EFFORT = 8

Nodes = dict[str, Node]
Bound = list[int]  # the places of the nodes so far
_Step = Callable[[Graph, Bound], bool]  # whether the rest of the pattern matches; if so, it has added its nodes
AnyGraph = TypeVar("AnyGraph", bound=Graph)


class TooCostlyError(Exception):
    """Matching took more than MAX_EFFORT steps on one sentence."""


class Pattern:
    """Nodes are bound in the order written, each to the first word that lets the rest match, and no two to one word."""

    def __init__(
        self, nodes: Nodes, unless: list[Nodes], profiler: Profiler, place: Place, before_tags: bool = False
    ) -> None:
        if not all(0 < len(group) <= MAX_NODES for group in [nodes, *unless]):
            place.fail(f"a pattern needs from 1 to {MAX_NODES} named nodes, as in `noun: {{tag: ...}}`")
        self.names = list(nodes)
        self._compile: Callable[[Node], WordTest] = lambda node: profiler.compile(node, before_tags=before_tags)
        tests = {name: self._compile(node) for name, node in nodes.items()}
        self.first_test = tests[self.names[0]]
        self._backwards = nodes[self.names[0]].pick == "last"
        self.needs = _needed(tests.values())  # what must hold of some word
        last = _unless([self._exception(group) for group in unless]) if unless else None
        self._rest = _chain(nodes, tests, self.names[:1], last, is_exception=False)

    def _exception(self, nodes: Nodes) -> _Step:
        tests = {name: self._compile(node) for name, node in nodes.items()}
        return _chain(nodes, tests, self.names, None, is_exception=True) or (lambda graph, bound: True)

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
        for place in anchors:
            if has_acted and profiles[place] & concerned != wanted:
                continue
            bound = [place]
            if rest is None or rest(graph, bound):
                act(graph, bound)
                has_acted = True

    def matches(self, graph: Graph) -> list[Bound]:
        found: list[Bound] = []
        if graph.present & self.needs == self.needs:
            self.run(graph, lambda _, bound: found.append(bound))
        return found


def _needed(tests: Iterable[WordTest]) -> int:
    needs = NO_PROFILE
    for test in tests:
        needs |= test.wanted
    return needs


def _unless(exceptions: list[_Step]) -> _Step:
    def step(graph: Graph, bound: Bound) -> bool:
        size = len(bound)
        for exception in exceptions:
            if exception(graph, bound):
                del bound[size:]
                return False
        return True

    return step


def _chain(
    nodes: Nodes, tests: dict[str, WordTest], known: list[str], last: _Step | None, is_exception: bool
) -> _Step | None:
    """Steps that bind the nodes not yet `known`. An exception may also say more of those that are."""
    names = [*known, *(name for name in nodes if name not in known)]
    conditions = [condition for name, node in nodes.items() for condition in conditions_of(name, node, names)]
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
    return min(usable, key=lambda condition: list(LINKS).index(condition.key), default=None)


def _reach(name: str, condition: Condition) -> Reach | None:
    return condition.link.targets if condition.target == name else condition.link.sources


def _testing(slot: int, test: WordTest, rest: _Step | None) -> _Step:
    concerned, wanted = test

    def step(graph: Graph, bound: Bound) -> bool:
        return graph.profiles[bound[slot]] & concerned == wanted and (rest is None or rest(graph, bound))

    return step


def _checking(condition: Condition, names: list[str], rest: _Step | None) -> _Step:
    source, target = names.index(condition.source), names.index(condition.target)
    holds, wanted, is_quick = condition.link.holds, condition.wanted, condition.link.is_quick

    def step(graph: Graph, bound: Bound) -> bool:
        graph.effort += _CALL_EFFORT if is_quick else _CALL_EFFORT + len(graph.heads) // _CALL_EFFORT
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        return holds(graph, bound[source], bound[target]) == wanted and (rest is None or rest(graph, bound))

    return step


def _binding(
    name: str, test: WordTest, way: Condition | None, names: list[str], backwards: bool, rest: _Step | None
) -> _Step:
    concerned, wanted = test
    origin = names.index(way.source if way.target == name else way.target) if way else 0
    if way and way.key == "head" and way.target == name:
        return _binding_head(origin, test, rest)
    reach = (way and _reach(name, way)) or _anywhere

    def step(graph: Graph, bound: Bound) -> bool:
        candidates = reach(graph, bound[origin])
        graph.effort += _CALL_EFFORT + len(candidates)
        if graph.effort > MAX_EFFORT:
            raise TooCostlyError
        profiles = graph.profiles
        for place in reversed(candidates) if backwards else candidates:
            if profiles[place] & concerned == wanted and place not in bound:
                bound.append(place)
                if rest is None or rest(graph, bound):
                    return True
                bound.pop()
        return False

    return step


def _binding_head(origin: int, test: WordTest, rest: _Step | None) -> _Step:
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
    return range(1, len(graph.heads))
