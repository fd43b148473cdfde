"""The post stage: named rules that change the dependency tree."""

from collections.abc import Callable
from functools import partial

from ...treebanks.patterns import Facts, Pattern
from ...treebanks.support.errors import suggest
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax import Action, Move, PostRule
from ..provenance import Origin
from .annotation import Annotation
from .draft import Draft

Effect = Callable[[Draft, list[int]], None]


class CompiledRule:
    """A post rule. It runs at most once for each word that fits its first node, on the tree as it then is."""

    def __init__(self, rule: PostRule, facts: Facts, root: str) -> None:
        self.pattern = Pattern(rule.match, rule.unless, facts, rule.place)
        self.needs, self.origin = self.pattern.needs, Origin.at("post", rule.name, rule.place)
        self._effects = _Effects(rule, facts, root).compile()

    def apply(self, draft: Draft) -> None:
        pattern, facts, draft.rule = self.pattern, draft.facts, self.origin
        for word in pattern.anchors(draft):
            # An earlier match of this rule may have changed the word.
            if facts[word] & pattern.mask == pattern.wanted and pattern.complete(draft, bound := [word]):
                for effect in self._effects:
                    effect(draft, bound)


class _Effects:
    """Compiles one rule's actions."""

    def __init__(self, rule: PostRule, facts: Facts, root: str) -> None:
        self._rule, self._facts, self._root = rule, facts, root

    def compile(self) -> list[Effect]:
        if not self._rule.do:
            self._rule.place.fail("`do` has no action; add one, such as relabel")
        return [effect for action in self._rule.do for effect in self._action(action)]

    def _slot(self, name: str, may_be_empty: bool = False) -> int:
        nodes = self._rule.match
        if name not in nodes:
            place_of(name).fail(f"`match` has no node '{name}'; {suggest(name, nodes)}")
        if nodes[name].empty and not may_be_empty:
            place_of(name).fail(
                f"'{name}' is an empty element and takes no such part; use take-place: {{WORD: {name}}}"
            )
        return list(nodes).index(name)

    def _pair(self, first: str, second: str, empty: tuple[bool, bool] = (False, False)) -> tuple[int, int]:
        if first == second:
            place_of(second).fail(f"'{first}' stands on both sides; name two different nodes")
        return self._slot(first, empty[0]), self._slot(second, empty[1])

    def _action(self, action: Action) -> list[Effect]:
        if len(list(action.given())) != 1:
            action.place.fail("give each action its own line, starting with -, so that their order is plain")
        if action.relabel:
            return [self._relabel(name, relation) for name, relation in action.relabel.items()]
        if action.attach:
            return [_between(Draft.attach, *self._pair(*pair, (True, False))) for pair in action.attach.items()]
        if action.swap:
            return [_between(_swap, *self._swapped(*pair)) for pair in action.swap.items()]
        if action.take_place:
            return [_between(Draft.take_place, *self._pair(*pair, (False, True))) for pair in action.take_place.items()]
        if action.uncross:
            return [partial(_uncross, self._slot(name)) for name in action.uncross]
        if action.move:
            return [self._move(action.move)]
        return [
            partial(_set, self._slot(name), Annotation.compile(fields, self._facts.vocabulary))
            for name, fields in (action.set or {}).items()
        ]

    def _relabel(self, name: str, relation: str) -> Effect:
        if relation == self._root:
            place_of(relation).fail(f"only the top word is the {relation}; to raise '{name}', swap it with its head")
        slot, checked = self._slot(name, may_be_empty=True), self._facts.vocabulary.relation(relation)
        return lambda draft, bound: draft.relabel(bound[slot], checked)

    def _swapped(self, first: str, second: str) -> tuple[int, int]:
        slots, nodes = self._pair(first, second), self._rule.match
        if not any(
            b in [*(nodes[a].head or []), *(nodes[a].under or [])] for a, b in [(first, second), (second, first)]
        ):
            place_of(first).fail(f"`swap` needs a head and its dependent; link '{first}' and '{second}' by `head`")
        return slots

    def _move(self, move: Move) -> Effect:
        source, target = self._pair(move.from_, move.to, (True, False))
        mask, wanted = self._facts.compile(move.only) if move.only else (0, 0)

        def effect(draft: Draft, bound: list[int]) -> None:
            old, new = bound[source], bound[target]
            staying = {new, *draft.ancestors(new)}
            for word in draft.dependents[old][:]:
                on_side = move.side in (None, "left" if word < old else "right")
                if on_side and draft.facts[word] & mask == wanted and word not in staying:
                    draft.attach(word, new)

        return effect


def _between(operation: Callable[[Draft, int, int], None], first: int, second: int) -> Effect:
    return lambda draft, bound: operation(draft, bound[first], bound[second])


def _swap(draft: Draft, first: int, second: int) -> None:
    """The lower word takes the upper one's place, whichever is named first."""
    upper, lower = (second, first) if second in draft.ancestors(first) else (first, second)
    draft.attach(upper, lower)


def _uncross(slot: int, draft: Draft, bound: list[int]) -> None:
    draft.uncross(bound[slot])


def _set(slot: int, annotation: Annotation, draft: Draft, bound: list[int]) -> None:
    word = bound[slot]
    draft.fields[word] = merged = annotation.over(draft.fields.get(word, Annotation()))
    for field, value in [
        ("upos", merged.upos),
        ("tag", merged.xpos),
        ("lemma", merged.lemma),
        ("feature", merged.feats),
    ]:
        if value:
            draft.update_facts(word, field, value)
