"""The post stage: named rules that change the dependency tree."""

from collections.abc import Callable, Iterator
from functools import partial

from ...treebanks.model.sentences import Word
from ...treebanks.patterns.agenda import Agenda
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.matching import MAX_EFFORT, Bound, Pattern, Step, TooCostlyError
from ...treebanks.patterns.profiles import Profiler, WordTest
from ...treebanks.patterns.syntax import Node
from ...treebanks.support.errors import suggest
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.post import Action, Move, PostRule
from ..packs.syntax.tags import Fields
from ..provenance import Origin
from .annotation import BadValueError, Setter
from .draft import Draft
from .enhancing import Effect, GraphActions
from .punctuation import Punctuator


class RuleError(Exception):
    """A rule cannot be carried out on one sentence."""


class CompiledRule:
    """A post rule. It runs at most once for each word that fits its first node, on the tree as it then is."""

    def __init__(self, rule: PostRule, profiler: Profiler, root: str, default: str) -> None:
        self.pattern = Pattern(rule.match, rule.unless, profiler, rule.place, before_tags=not rule.sees_tags)
        self.origin = Origin.at("post", rule.name, rule.place)
        self._effects = _Effects(rule, profiler, root, default).compile()
        if len(self._effects) == 1:  # most rules have one, and need no loop
            self._act: Effect = self._effects[0]
        else:
            self._act = self._act_in_turn
        self._repeats = rule.repeat
        self._found: list[Bound] = []
        self._find_all = self.pattern.on_every_match(self._note) if rule.every_match else None

    def apply(self, draft: Draft, among: list[int] | None = None) -> None:
        draft.rule = self.origin
        try:
            if self._repeats or self._find_all:
                self._run_in_rounds(draft, among)
            else:
                self.pattern.run(draft, self._act, among)
        except TooCostlyError:
            problem = f"passes the limit of {MAX_EFFORT:,} steps on one sentence; link its nodes more tightly"
            raise RuleError(f"{self.origin.described()} {problem}") from None
        except BadValueError as error:
            raise RuleError(f"{self.origin.described()} gives a bad value: {error}") from None

    def _run_in_rounds(self, draft: Draft, among: list[int] | None) -> None:
        """An arc is handed on by one word at least in each round, so a rule that needs more rounds will never end."""
        for _ in range(len(draft.profiles) + 1):
            changes = draft.graph_changes
            if self._find_all:
                self._act_on_every_match(self._find_all, draft, among)
            else:
                self.pattern.run(draft, self._act, among)
            if not self._repeats or draft.graph_changes == changes:
                return
        raise RuleError(f"{self.origin.described()} repeats without end; add an `unless` for what it has done already")

    def _act_on_every_match(self, find_all: Step, draft: Draft, among: list[int] | None) -> None:
        """The matches at one word are all found before the first is acted on."""
        found = self._found
        for place in self.pattern.starts(draft, among):
            found.clear()
            if draft.passes(place, self.pattern.first_test):
                find_all(draft, [place])
            for bound in found:
                self._act(draft, bound)

    def _note(self, _: Draft, bound: Bound) -> None:
        self._found.append(bound)

    def _act_in_turn(self, draft: Draft, bound: Bound) -> None:
        for effect in self._effects:
            effect(draft, bound)


class PostRules:
    def __init__(self, rules: list[CompiledRule]) -> None:
        self.rules = rules
        self._agenda = Agenda([rule.pattern for rule in rules])

    def that_may_match(self, draft: Draft) -> Iterator[CompiledRule]:
        """In order. The caller may apply each before it asks for the next."""
        return (self.rules[number] for number, _ in self._agenda.turns(draft))

    def apply(self, draft: Draft) -> None:
        for number, places in self._agenda.turns(draft):
            self.rules[number].apply(draft, places)


class _Effects:
    """Compiles one rule's actions."""

    def __init__(self, rule: PostRule, profiler: Profiler, root: str, default: str) -> None:
        self._rule = rule
        self._profiler = profiler
        self._root = root
        self._default = default
        self._nodes = dict(rule.match)  # with the empty nodes that the actions so far have added
        self._on_graph = GraphActions(self._any_slot, profiler.vocabulary)

    def compile(self) -> list[Effect]:
        if not self._rule.do:
            self._rule.place.fail(
                "`do` has no action; add one, such as relabel. A rule that only reports goes in checks.yaml"
            )
        if self._rule.repeat and not all(action.is_on_arcs for action in self._rule.do):
            self._rule.place.fail("`repeat` is for rules that only change enhanced arcs; remove it, or split the rule")
        return [effect for action in self._rule.do for effect in self._action(action)]

    def _any_slot(self, name: str) -> int:
        if name not in self._nodes:
            place_of(name).fail(f"`match` has no node '{name}'; {suggest(name, self._nodes)}")
        return list(self._nodes).index(name)

    def _slot(self, name: str, may_be_empty: bool = False, may_be_node: bool = False) -> int:
        nodes = self._nodes
        slot = self._any_slot(name)
        if nodes[name].empty_node and not may_be_node:
            place_of(name).fail(f"'{name}' is an empty node, which has no basic arc; use `add-arc` and its like")
        if nodes[name].empty and not may_be_empty:
            place_of(name).fail(
                f"'{name}' is an empty element and takes no such part; use take-place: {{WORD: {name}}}"
            )
        return slot

    def _pair(self, first: str, second: str, may_be_empty: tuple[bool, bool] = (False, False)) -> tuple[int, int]:
        if first == second:
            place_of(second).fail(f"'{first}' stands on both sides; name two different nodes")
        return self._slot(first, may_be_empty[0]), self._slot(second, may_be_empty[1])

    def _action(self, action: Action) -> list[Effect]:
        if len(list(action.given())) != 1:
            action.place.fail("give each action its own line, starting with -, so that their order is plain")
        if effect := self._on_graph.effect(action):
            self._note_empty_nodes(action)
            return [effect]
        return self._on_tree(action)

    def _note_empty_nodes(self, action: Action) -> None:
        if (name := action.remove_node) and not self._nodes[name].empty_node:
            place_of(name).fail(f"`remove-node` removes only empty nodes; give '{name}' `empty-node: yes`")
        if added := action.add_node:
            if added.name in self._nodes:
                added.place.fail(f"this rule has a node '{added.name}' already; give the new one another name")
            self._nodes[added.name] = Node(empty_node=True)

    def _on_tree(self, action: Action) -> list[Effect]:
        if action.relabel:
            return [self._relabel(name, relation) for name, relation in action.relabel.items()]
        if action.attach:
            return [_between(self._attach, *self._pair(*pair, (True, False))) for pair in action.attach.items()]
        if action.swap:
            return [_between(_swap, *self._swapped(*pair)) for pair in action.swap.items()]
        if action.take_place:
            return [_between(Draft.take_place, *self._pair(*pair, (False, True))) for pair in action.take_place.items()]
        if action.uncross:
            return [partial(_uncross, self._slot(name)) for name in action.uncross]
        if action.punctuate:
            is_alone = all(other is action or other.set for other in self._rule.do)
            return [Punctuator(self._slot(action.punctuate.mark), action.punctuate, self._profiler, is_alone)]
        if action.move:
            return [self._move(action.move)]
        return [self._set(action.set or {})]

    def _attach(self, draft: Draft, word: int, head: int) -> None:
        """One of several roots is no root afterwards."""
        draft.attach(word, head)
        if draft.relations[word] == self._root:
            draft.relabel(word, self._default)

    def _relabel(self, name: str, relation: str) -> Effect:
        if relation == self._root:
            place_of(relation).fail(f"only the top word is the {relation}; to raise '{name}', swap it with its head")
        slot = self._slot(name, may_be_empty=True)
        checked = self._profiler.vocabulary.relation(relation)
        return lambda draft, bound: draft.relabel(bound[slot], checked)

    def _swapped(self, first: str, second: str) -> tuple[int, int]:
        slots = self._pair(first, second)
        if not (self._is_linked_under(first, second) or self._is_linked_under(second, first)):
            place_of(first).fail(f"`swap` needs a head and its dependent; link '{first}' and '{second}' by `head`")
        return slots

    def _is_linked_under(self, lower: str, upper: str) -> bool:
        node = self._rule.match[lower]
        return upper in [*(node.head or []), *(node.under or [])]

    def _move(self, move: Move) -> Effect:
        source, target = self._pair(move.from_, move.to, (True, False))
        test = self._profiler.compile(move.only) if move.only else WordTest()

        def effect(draft: Draft, bound: Bound) -> None:
            old, new = bound[source], bound[target]
            staying = {new, *draft.ancestors(new)}
            for word in draft.dependents[old][:]:
                on_side = move.side in (None, "left" if word < old else "right")
                if on_side and draft.passes(word, test) and word not in staying:
                    draft.attach(word, new)

        return effect

    def _set(self, words: dict[str, Fields]) -> Effect:
        nodes, vocabulary = dict(self._nodes), self._profiler.vocabulary
        setters = [
            (self._slot(name, may_be_node=True), Setter(fields, nodes, vocabulary)) for name, fields in words.items()
        ]

        def effect(draft: Draft, bound: Bound) -> None:
            """All values are read before any is written, so that two words can exchange one."""
            read = partial(_value, draft, bound, {})
            annotations = [setter.annotation(read) for _, setter in setters]
            for (slot, _), annotation in zip(setters, annotations):
                if annotation.values:
                    draft.set_fields(bound[slot], annotation)

        return effect


def _value(draft: Draft, bound: Bound, seen: dict[int, Word], slot: int, field: Field) -> str | None:
    """`seen` keeps each node's columns, which are costly where the tags stage gives them."""
    if field.kind == "relation":
        return draft.value(bound[slot], field)
    if slot not in seen:
        seen[slot] = draft.columns(bound[slot])
    return field.of(seen[slot], draft.comments)


def _between(operation: Callable[[Draft, int, int], None], first: int, second: int) -> Effect:
    return lambda draft, bound: operation(draft, bound[first], bound[second])


def _swap(draft: Draft, first: int, second: int) -> None:
    """The lower word takes the upper one's place, whichever is named first."""
    upper, lower = (second, first) if second in draft.ancestors(first) else (first, second)
    draft.attach(upper, lower)


def _uncross(slot: int, draft: Draft, bound: Bound) -> None:
    draft.uncross(bound[slot])
