"""One sentence's conversion, step by step, and why a rule did not fire on it."""

from collections.abc import Iterator
from dataclasses import replace as replace_fields
from typing import Any, TypeVar

from msgspec.structs import replace

from ...treebanks.drawing import draw_text
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.links import LINKS
from ...treebanks.patterns.matching import Pattern, TooCostlyError
from ...treebanks.support.arguments import require, require_number
from ...treebanks.support.errors import DataError, UsageError, suggest
from ...treebanks.support.yamlfile import Spec
from ..engine import Converter
from ..packs.syntax import LabelRule, PostRule, TagRule
from ..provenance import Origin
from ..rewriting.draft import Draft
from .listing import described, paragraphs, plain, rules_of, table

AnySpec = TypeVar("AnySpec", bound=Spec)
Path = tuple[str, ...]  # of field names, to one condition inside a rule
MAX_WORDS = 1000
_NO_CONDITIONS = ("place", "name", "why", "label", "set", "pick", "empty", "examples")


def _conditions(spec: Spec, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    for name in spec.__struct_fields__:
        value = getattr(spec, name)
        if (
            value
            and name not in _NO_CONDITIONS
            and not (isinstance(spec, LabelRule | TagRule) and name in ("before", "after"))
        ):
            yield from _conditions(value, (*path, name)) if isinstance(value, Spec) else [((*path, name), value)]


def _without(spec: AnySpec, paths: list[Path]) -> AnySpec:
    for name, *rest in paths:
        spec = replace(spec, **{name: _without(getattr(spec, name), [tuple(rest)]) if rest else None})
    return spec


def _spelled(path: Path, value: Any) -> str:
    shown = plain(value)
    text = shown if isinstance(shown, str) else shown[0] if len(shown) == 1 else f"[{', '.join(shown)}]"
    return "`" + ": ".join([*(name.rstrip("_").replace("_", "-") for name in path), text]) + "`"


def _named(draft: Draft, place: int) -> str:
    number = sum(word <= place for word in draft.word_places())
    return draft.given[place].form if draft.is_empty(place) else f"word {number} '{draft.given[place].form}'"


def _why_not_post(rule: PostRule, draft: Draft, word: int | None) -> str:
    """The pattern is built up a condition at a time, until it no longer matches."""
    names, matched = list(rule.match), ""
    places = draft.word_places()
    steps: list[tuple[int, str, Path, Any]] = []
    for name, node in rule.match.items():
        steps.append((names.index(name), name, (), node.empty))
        for path, value in _conditions(node):
            linked = value if path[-1].replace("_", "-") in LINKS else []
            steps.append((max(map(names.index, [name, *linked])), name, path, value))
    steps.sort(key=lambda step: (step[0], bool(step[2]), names.index(step[1]) != step[0]))

    for done, (last, name, path, value) in enumerate(steps, 1):
        later = [(own, rest) for _, own, rest, _ in steps[done:] if rest]
        nodes = {
            own: _without(rule.match[own], [rest for other, rest in later if other == own]) for own in names[: last + 1]
        }
        found = Pattern(nodes, [], draft.profiler, rule.place, not rule.sees_tags).matches(draft)
        found = [bound for bound in found if word is None or bound[0] == places[word - 1]]
        if not found:
            failed = _spelled(path, value) if path else _spelled(("empty",), value) if value else "for want of a word"
            return f"{name} fails {failed}{matched}"
        matched = (
            " (with "
            + ", ".join(f"{own} = {_named(draft, i)}" for own, i in zip(names, found[0][: max(last, 1)]))
            + ")"
            if path
            else matched
        )
    for number, exception in enumerate(rule.unless, 1):
        if found[0] not in Pattern(rule.match, [exception], draft.profiler, rule.place, not rule.sees_tags).matches(
            draft
        ):
            return f"exception {number} under `unless` holds ({', '.join(exception)}){matched}"
    return f"it matches{matched}, but its actions change nothing there"


def _why_not_first(
    rule: LabelRule | TagRule, origin: Origin, converter: Converter, tree: Tree, word: int | None
) -> str:
    """The rule runs alone, with one more of its conditions each time."""
    conditions, pack = list(_conditions(rule)), converter.pack
    for count in range(len(conditions) + 1):
        relaxed = _without(rule, [path for path, _ in conditions[count:]])
        alone = (
            replace_fields(pack, labels=[relaxed])
            if isinstance(relaxed, LabelRule)
            else replace_fields(pack, tags=[relaxed])
        )
        fitting = [
            own.word.id
            for own in Converter(alone).explain(tree)
            if origin in own.origins and word in (None, own.word.id)
        ]
        if not fitting:
            return f"it fails {_spelled(*conditions[count - 1])}" if count else "the root takes no label rule"
    winners = [other for other in converter.explain(tree)[fitting[0] - 1].origins if other.stage == origin.stage]
    return f"it fits word {fitting[0]}, but {' and '.join(map(described, winners))} came first"


def _state(draft: Draft) -> list[Any]:
    return [(*arc, draft.fields[i].values if i in draft.fields else None) for i, arc in enumerate(draft.arcs())]


def explain(converter: Converter, tree: Tree, rule: str | None = None, word: int | None = None) -> str:
    """With `rule`, only whether that rule fired and why not; with `word` too, on that word."""
    require(converter, Converter, "converter")
    require(tree, Tree, "tree")
    if word is not None:
        require_number(word, "word", 1)
    rules, draft = rules_of(converter.pack), converter.first_draft(tree, tracing=True)
    if len(tree.words) > MAX_WORDS:
        raise DataError(
            tree.file,
            tree.line,
            f"this sentence passes the limit of {MAX_WORDS:,} words for an explanation; try `convert --trace`",
        )
    if word is not None and not 0 < word <= len(draft.word_places()):
        raise UsageError(f"this sentence has no word {word}")
    parts = [f"The tree\n{draw_text(tree)}"]
    if steps := draft.trace and dict.fromkeys(draft.trace[0]):
        prepared = converter.prepare(tree)
        parts.append(f"After prepare.yaml: {', '.join(map(described, steps))}\n{draw_text(prepared)}")
    parts.append(f"After heads.yaml and labels.yaml\n{draw_text(converter.finish(draft, tree))}")
    reasons, log = {}, []
    for compiled, source in zip(converter.post.rules, converter.pack.post):
        before = draft.copy()
        compiled.apply(draft)
        for i in (i for i, (a, b) in enumerate(zip(_state(before), _state(draft))) if a != b):
            arcs = [
                f"{own.relations[i]} of {_named(own, own.heads[i])}" if own.heads[i] else own.relations[i]
                for own in (before, draft)
            ]
            change = " -> ".join(arcs) if arcs[0] != arcs[1] else "fields set"
            log.append({"rule": described(compiled.origin), "word": _named(draft, i), "change": change})
        if rule in (None, source.name) and (word or _state(before) == _state(draft)):
            try:
                reasons[compiled.origin] = _why_not_post(source, before, word)
            except TooCostlyError:
                reasons[compiled.origin] = "it does not match, and finding the cause passes the limit of work"
    words = converter.explained(draft, tree)
    if rule is not None:
        return _about_rule(converter, tree, rules, rule, word, reasons)
    if log:
        parts += [
            table("What the post rules changed", log),
            f"After post.yaml\n{draw_text(converter.finish(draft, tree))}",
        ]
    columns = ["id", "form", *["upos", "feats"] * bool(converter.pack.tags), "xpos", "head", "deprel"]
    rows = [
        {**{key: getattr(own.word, key) for key in columns}, "rules": ", ".join(map(described, own.origins))}
        for own in words
    ]
    idle = [
        {"rule": described(origin), "why": why}
        for origin, why in reasons.items()
        if not word or origin not in words[word - 1].origins
    ]
    parts += [table("The result, and the rules behind each word", rows), table("Post rules that changed nothing", idle)]
    return paragraphs(*(part.rstrip("\n") for part in parts))


def _about_rule(
    converter: Converter, tree: Tree, rules: dict[Origin, Spec], name: str, word: int | None, reasons: dict[Origin, str]
) -> str:
    """A rule without a name goes by its file and line, as in labels.yaml:12."""
    origins = [origin for origin in rules if origin.name == name and origin.stage in ("labels", "post", "tags")]
    if not origins:
        names = [origin.name for origin in rules if origin.stage in ("labels", "post", "tags")]
        raise UsageError(f"no label, post or tag rule is named '{name}'; {suggest(name, names)}")
    lines, words = [], converter.explain(tree)
    for origin in origins:
        source = rules[origin]
        if touched := [str(own.word.id) for own in words if origin in own.origins and word in (None, own.word.id)]:
            lines.append(f"{described(origin)} fired on word {', '.join(touched)}.")
        else:
            why = (
                _why_not_first(source, origin, converter, tree, word)
                if isinstance(source, LabelRule | TagRule)
                else reasons.get(origin, "it touched only empty elements")
            )
            lines.append(f"{described(origin)} did not fire: {why}.")
    return "\n".join(lines)
