"""Why a rule did not fire. It is tried with one more of its conditions each time, until it no longer fits."""

from collections.abc import Iterator
from dataclasses import replace as replace_fields
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from ....treebanks.model.trees import Tree
from ....treebanks.patterns.fields import Field
from ....treebanks.patterns.links import COMPARISONS, ENHANCED, LINKS
from ....treebanks.patterns.matching import Bound, Nodes, Pattern
from ....treebanks.support.yamlfile import Spec, place_of
from ...engine import Converter, Item
from ...packs.syntax.phrases import LabelRule
from ...packs.syntax.post import PostRule
from ...packs.syntax.tags import Fields, TagRule
from ...provenance import Origin
from ...rewriting.annotation import Setter
from ...rewriting.draft import Draft
from ...rewriting.tags import NODE
from ..listing import described, plain

AnySpec = TypeVar("AnySpec", bound=Spec)
_NO_CONDITIONS = ("place", "name", "why", "label", "set", "pick", "empty", "empty_node", "examples")
_PLACING = ("before", "after")  # of a rule among the others; in a node, these are links
_MARK = "FitsTheRule"


class _Condition(NamedTuple):
    path: tuple[str, ...]  # of attributes, from the rule or node
    value: Any
    field: str | None = None  # under `matches`, `same`, `differs` and `enhanced`, each field is a condition

    @property
    def key(self) -> str:
        return _written(self.path[-1])

    def __str__(self) -> str:
        shown = plain(self.value)
        if isinstance(shown, list):
            shown = shown[0] if len(shown) == 1 else f"[{', '.join(shown)}]"
        if self.field:
            shown = f"{{{self.field}: {shown}}}"
        return f"`{': '.join([*map(_written, self.path), shown])}`"


def _written(attribute: str) -> str:
    return attribute.rstrip("_").replace("_", "-")


def _conditions(spec: Spec, above: tuple[str, ...] = ()) -> Iterator[_Condition]:
    for name in spec.__struct_fields__:
        value = getattr(spec, name)
        if not value or name in _NO_CONDITIONS or (name in _PLACING and isinstance(spec, LabelRule | TagRule)):
            continue
        if isinstance(value, Spec):
            yield from _conditions(value, (*above, name))
        elif isinstance(value, dict):
            yield from (_Condition((*above, name), wanted, field) for field, wanted in value.items())
        else:
            yield _Condition((*above, name), value)


def _without(spec: AnySpec, conditions: list[_Condition]) -> AnySpec:
    for condition in conditions:
        name, *deeper = condition.path
        left: object = None
        if deeper:
            left = _without(getattr(spec, name), [condition._replace(path=tuple(deeper))])
        elif condition.field:
            left = {field: value for field, value in getattr(spec, name).items() if field != condition.field}
        spec = replace(spec, **{name: left})
    return spec


def named(draft: Draft, place: int) -> str:
    if draft.is_empty_node(place):
        return f"the empty node '{draft.word(place).form or '_'}'"
    form = draft.given[place].form
    return form if draft.is_empty(place) else f"word {draft.word_places().index(place) + 1} '{form}'"


# Post rules


class _Step(NamedTuple):
    """A node, or one more condition on it."""

    last: int  # the number of the last node that it needs
    node: str
    condition: _Condition | None


def _compared_with(condition: _Condition, names: list[str]) -> tuple[str, str]:
    """The other node of a comparison, and its field."""
    if condition.value in names:
        return condition.value, str(condition.field)
    node, _, field = condition.value.partition(".")
    return node, field


def _steps(nodes: Nodes) -> list[_Step]:
    """Each node comes with its own tests, then the links to it, and then the comparisons."""
    names = list(nodes)
    ranked = []
    for name, node in nodes.items():
        ranked.append((0, _Step(names.index(name), name, None)))
        for condition in _conditions(node):
            others = condition.value if condition.key in LINKS else []
            if condition.key in COMPARISONS:
                others = [_compared_with(condition, names)[0]]
            if condition.key == ENHANCED:
                others = [condition.field]
            last = max(map(names.index, [name, *others]))
            rank = 1 if names[last] == name else 2
            ranked.append((3 if condition.key in COMPARISONS else rank, _Step(last, name, condition)))
    return [step for _, step in sorted(ranked, key=lambda pair: (pair[1].last, pair[0]))]


def _nodes_before(nodes: Nodes, last: int, later: list[_Step]) -> Nodes:
    """The nodes up to the last, without the conditions of later steps."""
    return {
        name: _without(node, [step.condition for step in later if step.condition and step.node == name])
        for name, node in list(nodes.items())[: last + 1]
    }


def _values_seen(step: _Step, names: list[str], bound: Bound, draft: Draft) -> str:
    """What an expression or a comparison was tried on."""
    if not (step.condition and step.condition.field) or step.condition.key == ENHANCED:
        return ""
    sides = [(step.node, step.condition.field)]
    if step.condition.key in COMPARISONS:
        sides.append(_compared_with(step.condition, names))
    seen = []
    for node, name in sides:
        place = bound[names.index(node)]
        value = draft.value(place, Field.named(name, place_of(name)))
        seen.append(f"{named(draft, place)} has {f'no {name}' if value is None else f'{name}={value}'}")
    return ": " + ", and ".join(seen)


def why_not_post(rule: PostRule, draft: Draft, word: int | None) -> str:
    """The draft is as it was when the rule's turn came."""

    def matches(nodes: Nodes, unless: list[Nodes]) -> list[Bound]:
        found = Pattern(nodes, unless, draft.profiler, rule.place, not rule.sees_tags).matches(draft)
        return [
            bound for bound in found if word is None or draft.word_beside(bound[0]) == draft.word_places()[word - 1]
        ]

    names = list(rule.match)
    steps = _steps(rule.match)
    bound: Bound = []
    matched = ""
    for done, step in enumerate(steps, 1):
        found = matches(_nodes_before(rule.match, step.last, steps[done:]), [])
        if not found:
            empty = rule.match[step.node].empty
            wanted = "an empty node" if rule.match[step.node].empty_node else "a word"
            failed = step.condition or (_Condition(("empty",), empty) if empty else f"for want of {wanted}")
            return f"{step.node} fails {failed}{matched}{_values_seen(step, names, bound, draft)}"
        bound = found[0]
        if step.condition:
            earlier = zip(names, bound[: max(step.last, 1)])
            matched = f" (with {', '.join(f'{name} = {named(draft, place)}' for name, place in earlier)})"
    for number, exception in enumerate(rule.unless, 1):
        if bound not in matches(rule.match, [exception]):
            return f"exception {number} under `unless` holds ({', '.join(exception)}){matched}"
    return f"it matches{matched}, but its actions change nothing there"


# Tables, in which the first rule that fits wins


def why_not_label(rule: LabelRule, origin: Origin, converter: Converter, item: Item, word: int | None) -> str:
    """The rule is tried as the only one."""
    if not isinstance(item, Tree):
        return "label rules are for phrase trees, and this sentence has its dependencies already"
    conditions = list(_conditions(rule))
    for count in range(len(conditions) + 1):
        alone = Converter(replace_fields(converter.pack, labels=[_without(rule, conditions[count:])]))
        fitting = [found.word.id for found in alone.explain(item) if origin in found.origins]
        fitting = [number for number in fitting if word in (None, number)]
        if not fitting:
            return f"it fails {conditions[count - 1]}" if count else "the root takes no label rule"
    winners = [other for other in converter.explain(item)[fitting[0] - 1].origins if other.stage == "labels"]
    return f"it fits word {fitting[0]}, but {' and '.join(map(described, winners))} came first"


def why_not_tag(rule: TagRule, converter: Converter, item: Item, word: int | None) -> str:
    """Its tests see what the rules above it have set, so they are tried in its place, by a rule that leaves a mark."""
    pack = converter.pack
    at = next(number for number, other in enumerate(pack.tags) if other is rule)
    conditions = list(_conditions(rule))
    for count in range(len(conditions) + 1):
        probe = replace(_without(rule, conditions[count:]), set=Fields(misc={_MARK: "Yes"}))
        marked = Converter(replace_fields(pack, tags=[*pack.tags[:at], probe, *pack.tags[at:]])).convert(item)
        fitting = [found.id for found in marked.words if _MARK in found.attributes and word in (None, found.id)]
        if not fitting:
            return f"it fails {conditions[count - 1]}"
    draft = converter.draft(item)
    authors = draft.taggings()[draft.word_places()[fitting[0] - 1]].authors
    earlier = {Origin.at("tags", other.name, other.place) for other in pack.tags[:at]}
    fields = Setter(rule.set, {NODE: rule.word}, converter.profiler.vocabulary).fields
    winners = [authors[field] for field in fields if authors.get(field) in earlier]
    causes = []
    if winners:
        causes.append(f"{' and '.join(map(described, dict.fromkeys(winners)))} came first")
    if len(winners) < len(fields):
        causes.append("a field that it copies or builds from has no value")
    return f"it fits word {fitting[0]}, but {', and '.join(causes)}"
