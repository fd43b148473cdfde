"""One sentence's way through a pack, step by step."""

from typing import Any

from ....treebanks.drawing import draw_text
from ....treebanks.model.sentences import UNSET, Sentence
from ....treebanks.patterns.enhanced_graph import Arc
from ....treebanks.patterns.fields import Field
from ....treebanks.patterns.matching import TooCostlyError
from ....treebanks.support.arguments import require, require_number
from ....treebanks.support.errors import DataError, UsageError, require_type, suggest
from ...engine import Converter, Explained, Item
from ...packs.syntax.checks import Check
from ...packs.syntax.phrases import LabelRule
from ...packs.syntax.post import PostRule
from ...packs.syntax.tags import TagRule
from ...provenance import Origin
from ...rewriting.annotation import NOTHING
from ...rewriting.draft import Draft
from ..authorship import apply_rule
from ..listing import described, paragraphs, rules_of, table
from .failures import named, why_not_label, why_not_post, why_not_tag

MAX_WORDS = 1000
_NAMED_STAGES = ("labels", "post", "tags", "checks")


class _PostStage:
    """Runs the post rules on a draft. It notes what each changed, and why those that were asked about did not fire."""

    def __init__(self, converter: Converter, draft: Draft, item: Item, rule: str | None, word: int | None) -> None:
        self.log: list[dict[str, str]] = []
        self.reasons: dict[Origin, str] = {}
        for compiled, source in zip(converter.post.rules, converter.pack.post):
            before = draft.copy()
            apply_rule(compiled, draft, item)
            changes = {place: _change(before, draft, place) for place in range(1, len(draft.heads))}
            starts_anew = any(action.new_graph for action in source.do)
            for place, change in _graph_changes(before, draft, starts_anew).items():
                changes[place] = ", ".join(filter(None, [changes.get(place), change]))
            for place, change in changes.items():
                if change:
                    self.log.append({"rule": described(compiled.origin), "word": named(draft, place), "change": change})
            if rule in (None, source.name) and (word or not any(changes.values())):
                try:
                    self.reasons[compiled.origin] = why_not_post(source, before, word)
                except TooCostlyError:
                    self.reasons[compiled.origin] = "it does not match, and finding the cause passes the limit of work"


def _arc(draft: Draft, place: int) -> str:
    head = draft.heads[place]
    return f"{draft.relations[place]} of {named(draft, head)}" if head else draft.relations[place]


def _setting(field: Field, value: str | None) -> str:
    name = f"misc.{field.key}" if field.kind == "misc" else field.key or field.kind
    return f"no {name}" if value is None else f"{name}={value}"


def _change(before: Draft, after: Draft, place: int) -> str:
    parts = []
    if (before.heads[place], before.relations[place]) != (after.heads[place], after.relations[place]):
        parts.append(f"{_arc(before, place)} -> {_arc(after, place)}")
    earlier = before.fields.get(place, NOTHING).values.items()
    parts += [_setting(*pair) for pair in after.fields.get(place, NOTHING).values.items() if pair not in earlier]
    return ", ".join(parts)


def _graph_changes(before: Draft, after: Draft, starts_anew: bool) -> dict[int, str]:
    """By place, what the last rule did to the enhanced graph."""
    log = after.graph_log[len(before.graph_log) :]
    if not log:
        return {}
    graph = after.enhanced()
    if starts_anew:
        return {log[0][0]: "the enhanced graph starts as a copy of the tree"}
    first_arcs = {place: old for place, old, _ in reversed(log)}
    changes = {}
    for place, old in sorted(first_arcs.items()):
        new = graph.arcs[place]
        parts = [f"loses enhanced {_enhanced_arc(before, arc)}" for arc in old if arc not in new]
        parts += [f"gains enhanced {_enhanced_arc(after, arc)}" for arc in new if arc not in old]
        if after.is_empty_node(place) and place not in graph.nodes:
            parts = ["is removed"]
        elif after.is_empty_node(place) and (place >= len(before.profiles) or not parts):
            parts.insert(0, "is new" if place >= len(before.profiles) else "has other fields")
        changes[place] = ", ".join(parts)
    return changes


def _enhanced_arc(draft: Draft, arc: Arc) -> str:
    head, label = arc
    return f"{label} of {named(draft, head)}" if head else label


def _before_post(converter: Converter, draft: Draft, item: Item) -> list[str]:
    if isinstance(item, Sentence):
        return [f"The sentence\n{draw_text(item)}"]
    parts = [f"The tree\n{draw_text(item)}"]
    if draft.trace and draft.trace[0]:
        steps = ", ".join(map(described, dict.fromkeys(draft.trace[0])))
        parts.append(f"After prepare.yaml: {steps}\n{draw_text(converter.prepare(item))}")
    return [*parts, f"After heads.yaml and labels.yaml\n{draw_text(converter.finish(draft, item))}"]


def _result_rows(words: list[Explained]) -> list[dict[str, Any]]:
    """Without the columns that no word has."""
    optional = ["lemma", "upos", "feats", "xpos", "deps", "misc"]
    used = [column for column in optional if any(getattr(found.word, column) != UNSET for found in words)]
    return [
        {column: getattr(found.word, column) for column in ["id", "form", *used, "head", "deprel"]}
        | {"rules": ", ".join(map(described, found.origins))}
        for found in words
    ]


def explain(converter: Converter, item: Item, rule: str | None = None, word: int | None = None) -> str:
    """With `rule`, only whether that rule fired and why not; with `word` too, on that word."""
    require(converter, Converter, "converter")
    require_type(item, Item, "a phrase tree or a sentence for `item`")
    if word is not None:
        require_number(word, "word", 1)
    draft = converter.first_draft(item, tracing=True)
    if len(item.words) > MAX_WORDS:
        problem = f"this sentence passes the limit of {MAX_WORDS:,} words for an explanation; try `convert --trace`"
        raise DataError(item.file, item.line, problem)
    if word is not None and word > len(draft.word_places()):
        raise UsageError(f"this sentence has no word {word}")
    parts = _before_post(converter, draft, item)
    post = _PostStage(converter, draft, item, rule, word)
    if rule is not None:
        return _about_rule(converter, item, rule, word, post.reasons)
    if post.log:
        parts.append(table("What the post rules changed", post.log))
        parts.append(f"After post.yaml\n{draw_text(converter.finish(draft, item))}")
    words = converter.explained(draft, item)
    reports = [
        {"check": described(report.origin), "word": report.word, "why": report.why}
        for report in converter.checks.of(item, draft)
    ]
    idle = [
        {"rule": described(origin), "why": why}
        for origin, why in post.reasons.items()
        if not word or origin not in words[word - 1].origins
    ]
    parts.append(table("The result, and the rules behind each word", _result_rows(words)))
    parts.append(table("What the checks report", reports))
    parts.append(table("Post rules that changed nothing", idle))
    return paragraphs(*(part.rstrip("\n") for part in parts))


def _about_rule(converter: Converter, item: Item, name: str, word: int | None, reasons: dict[Origin, str]) -> str:
    """A rule without a name goes by its file and line, as in labels.yaml:12."""
    rules = {origin: rule for origin, rule in rules_of(converter.pack).items() if origin.stage in _NAMED_STAGES}
    origins = [origin for origin in rules if origin.name == name]
    if not origins:
        advice = suggest(name, [origin.name for origin in rules])
        raise UsageError(f"no label, post or tag rule is named '{name}'; {advice}")
    words = [found for found in converter.explain(item) if word in (None, found.word.id)]
    lines = []
    for origin in origins:
        rule = rules[origin]
        touched = [str(found.word.id) for found in words if origin in found.origins]
        if isinstance(rule, Check):
            reports = (report for report in converter.check(item) if report.origin == origin)
            touched = [str(report.word) for report in reports if word in (None, report.word)]
        if touched:
            lines.append(f"{described(origin)} fired on word {', '.join(touched)}.")
            continue
        if isinstance(rule, LabelRule):
            why = why_not_label(rule, origin, converter, item, word)
        elif isinstance(rule, TagRule):
            why = why_not_tag(rule, converter, item, word)
        elif isinstance(rule, Check):
            as_rule = PostRule(name=rule.name, match=rule.match, unless=rule.unless, do=[], place=rule.place)
            why = why_not_post(as_rule, converter.draft(item, tracing=True), word)
        else:
            why = reasons.get(origin, "it touched only empty elements")
        lines.append(f"{described(origin)} did not fire: {why}.")
    return "\n".join(lines)
