"""Compiling a pattern in Tregex's notation into the matcher's steps. As in Tregex, two of its nodes may be one."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import cast

from ...model.labels import matches_label
from ...support.errors import UsageError, suggest
from ..expressions import Expression
from ..graph import Graph
from ..links import Reach
from ..matching import MAX_NODES, Bound, Search, Step, binding, none_of
from ..profiles import NO_PROFILE, Profiler, WordTest
from ..syntax import FormTests
from ..vocabulary import Vocabulary
from .graph import PhraseGraph
from .notation import Group, Label, Relation, TreeNode
from .relations import relation_spelled, repeated

FIRST_NODE = "match"  # its name, unless the pattern gives it one
_Part = Callable[[Step | None], Step | None]  # a piece of a pattern, which makes its step from the steps after it


class TreePattern(Search):
    """Each node outside a negation has a slot. That of a node in an alternative that was not taken holds 0."""

    def __init__(self, top: TreeNode, profiler: Profiler) -> None:
        nodes = list(_nodes_in(top))
        if len(nodes) > MAX_NODES:
            raise UsageError(f"a pattern needs from 1 to {MAX_NODES} nodes")
        self._profiler = profiler
        self._referred_to = {name for node in nodes for name in (node.same_node, node.same_label) if name}
        self.slots: list[str | None] = []  # their names
        self._visible: dict[str, list[int]] = {}  # the slots of each name, of which a match fills one at most
        test = self._test(top)
        rest = self._said_of(top)(None)
        self.slots[0] = top.name or FIRST_NODE
        super().__init__(test, rest, self._needs(top))

    def _needs(self, node: TreeNode) -> int:
        """What must hold of some node."""
        needs = self._test(node).wanted
        conditions = list(node.conditions)
        for condition in conditions:
            if isinstance(condition, Relation):
                needs |= self._needs(condition.target)
            elif condition.kind == "all":
                conditions += condition.parts
        return needs

    def _test(self, node: TreeNode) -> WordTest:
        test = self._profiler.compile(node.tests or FormTests())
        if not node.labels:
            return test
        predicates = [_predicate(label) for label in node.labels]
        meaning = tuple(map(repr, node.labels))
        bit = self._profiler.compile_label(meaning, lambda label: any(fits(label) for fits in predicates))
        return WordTest(test.concerned | bit, test.wanted | (NO_PROFILE if node.is_negated else bit))

    def _said_of(self, node: TreeNode) -> _Part:
        """The node has just been bound, in a new slot."""
        slot = len(self.slots)
        parts: list[_Part] = []
        if node.same_node:
            parts.append(partial(_same, _itself, True, slot, self._slots_of(node.same_node)))
        if node.same_label:
            parts.append(partial(_same, _label_of, not node.is_negated, slot, self._slots_of(node.same_label)))
        self.slots.append(node.name)
        if node.name in self._visible or (slot and node.name == FIRST_NODE):
            raise UsageError(f"two nodes are named '{node.name}'; write ={node.name} alone to mean the same node")
        if node.name:
            self._visible[node.name] = [slot]
        return _in_turn([*parts, *(self._condition(condition, slot) for condition in node.conditions)])

    def _slots_of(self, name: str) -> list[int]:
        if name not in self._visible:
            advice = suggest(name, self._visible) if self._visible else f"name one first, as in NP={name}"
            raise UsageError(f"no earlier node outside a negation is named '{name}'; {advice}")
        return self._visible[name]

    def _condition(self, condition: Relation | Group, origin: int) -> _Part:
        if isinstance(condition, Relation):
            part = self._relation(condition, origin)
        elif condition.kind == "all":
            return _in_turn([self._condition(inner, origin) for inner in condition.parts])
        elif condition.kind == "not":
            return self._negation(condition.parts[0], origin)
        else:
            part = self._alternatives(condition, origin)
        if any(node.name in self._referred_to for node in _nodes_under(condition)):
            return part
        return partial(_once, part(None))

    def _relation(self, relation: Relation, origin: int) -> _Part:
        reach = relation_spelled(relation.spelling)
        assert reach
        if relation.through:
            reach = repeated(reach, self._test(relation.through))
        test = self._test(relation.target)
        inner = self._said_of(relation.target)
        return lambda rest: binding(origin, cast(Reach, reach), test, inner(rest), may_repeat=True)

    def _negation(self, condition: Relation | Group, origin: int) -> _Part:
        size = len(self.slots)
        visible = dict(self._visible)
        forbidden = self._condition(condition, origin)(None)
        assert forbidden
        del self.slots[size:]
        self._visible = visible
        return partial(_once, none_of([forbidden]))

    def _alternatives(self, group: Group, origin: int) -> _Part:
        """They may use the same names."""
        start = len(self.slots)
        before = self._visible
        after = dict(before)
        choices = []
        for condition in group.parts:
            self._visible = dict(before)
            skipped = len(self.slots) - start
            choices.append((skipped, self._condition(condition, origin), len(self.slots)))
            for name in self._visible.keys() - before.keys():
                after[name] = [*after.get(name, []), *self._visible[name]]
        self._visible = after
        end = len(self.slots)
        parts = [_in_turn([partial(_skip, skipped), part, partial(_skip, end - own)]) for skipped, part, own in choices]
        if group.kind == "optional":
            parts.append(partial(_skip, end - start))
        return lambda rest: _any_of([part(rest) for part in parts])


def _nodes_in(node: TreeNode) -> Iterator[TreeNode]:
    yield node
    for condition in node.conditions:
        yield from _nodes_under(condition)


def _nodes_under(condition: Relation | Group) -> Iterator[TreeNode]:
    if isinstance(condition, Relation):
        yield from _nodes_in(condition.target)
    else:
        for part in condition.parts:
            yield from _nodes_under(part)


def _predicate(label: Label) -> Callable[[str], bool]:
    vocabulary = Vocabulary(ignore_case=label.ignores_case)
    if label.kind == "expression":
        return Expression(label.text, vocabulary, is_spelling=True, anywhere=True).matches
    wanted = vocabulary.fold(label.text)
    if label.kind == "category":
        return lambda found: matches_label(vocabulary.fold(found), wanted)
    return lambda found: vocabulary.fold(found) == wanted


# Steps. None is the step that has nothing left to test.


def _in_turn(parts: list[_Part]) -> _Part:
    def joined(rest: Step | None) -> Step | None:
        for part in reversed(parts):
            rest = part(rest)
        return rest

    return joined


def _once(first: Step | None, rest: Step | None) -> Step | None:
    """The rest does not depend on how the first step matches, so if it fails, no other way is tried."""
    if first is None or rest is None:
        return first or rest

    def step(graph: Graph, bound: Bound) -> bool:
        size = len(bound)
        if first(graph, bound) and rest(graph, bound):
            return True
        del bound[size:]
        return False

    return step


def _any_of(choices: list[Step | None]) -> Step:
    return lambda graph, bound: any(choice is None or choice(graph, bound) for choice in choices)


def _skip(count: int, rest: Step | None) -> Step | None:
    def fill(graph: Graph, bound: Bound) -> bool:
        bound += [0] * count
        return True

    return _once(fill if count else None, rest)


def _itself(graph: Graph, node: int) -> object:
    return node


def _label_of(graph: Graph, node: int) -> object:
    return cast(PhraseGraph, graph).nodes[node].label


def _same(value: Callable[[Graph, int], object], wanted: bool, slot: int, others: list[int], rest: Step | None) -> Step:
    def step(graph: Graph, bound: Bound) -> bool:
        own = value(graph, bound[slot])
        is_same = any(bound[other] and value(graph, bound[other]) == own for other in others)
        return is_same == wanted and (rest is None or rest(graph, bound))

    return step
