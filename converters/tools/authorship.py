"""Which rule gave each field of a word the value that it has."""

from typing import NamedTuple

from ...treebanks.model.values import EnhancedArc
from ...treebanks.patterns.enhanced_graph import Arc
from ...treebanks.patterns.fields import Field
from ...treebanks.support.errors import DataError
from ...treebanks.support.memo import memoized
from ..engine import Converter, Explained, Item
from ..provenance import Origin
from ..rewriting.annotation import NOTHING, Annotation, Setter
from ..rewriting.draft import Draft
from ..rewriting.post import CompiledRule, RuleError

# A field is "form", "upos", "xpos", "lemma", "head", "deprel" or "deps", or one of these and a name.
FEATURE = "feats:"
MISC = "misc:"
DEPS = "deps"  # the enhanced arcs into a word, and into an empty node just after it
ARC = "arc"  # the head and the relation together
_PREFIXES = {"feature": FEATURE, "misc": MISC}
_FIELD_OF_STAGE = {"heads": "head", "labels": "deprel"}


class Authors(NamedTuple):
    """The rules behind one word. What it has from its file has none."""

    fields: dict[str, Origin]
    arc: list[Origin]  # those that made or changed its arc, in order
    enhanced: tuple[tuple[EnhancedArc, Origin], ...] = ()  # its enhanced arcs, with the last rule that made each

    def followed_by(self, later: "Authors") -> "Authors":
        return Authors(self.fields | later.fields, self.arc + later.arc, self.enhanced + later.enhanced)


class Watched(NamedTuple):
    """One conversion: its last draft, and its words with their authors."""

    draft: Draft
    words: list[Explained]
    authors: list[Authors]


def apply_rule(rule: CompiledRule, draft: Draft, item: Item) -> None:
    """Run one post rule, and place its failure at the tree or sentence."""
    try:
        rule.apply(draft)
    except RuleError as error:
        raise DataError(item.file, item.line, str(error)) from None


def _name_of(field: Field) -> str:
    return _PREFIXES.get(field.kind, field.kind) + field.key


class _GraphWatch:
    """Notes which rule made each arc of the enhanced graph."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._last_rules: dict[int, Origin] = {}
        self._makers: dict[tuple[int, Arc], Origin] = {}

    def note(self, rule: Origin) -> None:
        draft = self._draft
        for place, old, new in draft.graph_log:
            self._makers |= {(place, arc): rule for arc in new if arc not in old}
            self._last_rules[draft.word_beside(place)] = rule
        draft.graph_log.clear()

    def authors(self) -> dict[int, Authors]:
        """By the places of words."""
        if not self._last_rules:
            return {}
        graph = self._draft.enhanced()
        ids = graph.ids(self._draft.word_places())
        found = {}
        for place, rule in self._last_rules.items():
            made = (arc for arc in graph.arcs[place] if (place, arc) in self._makers)
            arcs = [(EnhancedArc(head, arc[1]), self._makers[place, arc]) for arc in made if (head := ids[arc[0]])]
            found[place] = Authors({DEPS: rule}, [], tuple(arcs))
        return found


class Authorship:
    """A trace only says that a rule touched a word, so the post rules are watched one by one."""

    def __init__(self, converter: Converter) -> None:
        self.converter = converter
        self._stated: dict[Origin, set[tuple[Field, str | None]]] = {}  # what each post rule sets, as it is written
        for rule, compiled in zip(converter.pack.post, converter.post.rules):
            settings = [fields for action in rule.do for fields in (action.set or {}).values()]
            setters = [Setter(fields, rule.nodes(), converter.profiler.vocabulary) for fields in settings]
            self._stated[compiled.origin] = {pair for setter in setters for pair in setter.stated.values.items()}

    def of(self, item: Item) -> Watched:
        draft = self.converter.first_draft(item, tracing=True)
        by_post: dict[int, Authors] = {}
        graph = _GraphWatch(draft)
        for rule in self.converter.post.that_may_match(draft):
            self._watch(rule, draft, item, by_post)
            graph.note(rule.origin)
        for place, found in graph.authors().items():
            by_post[place] = by_post[place].followed_by(found) if place in by_post else found
        words = self.converter.explained(draft, item)
        taggings = draft.taggings()
        assert draft.trace
        authors = []
        for place in draft.word_places():
            found = _by_tables(tuple(draft.trace[place][: len(_FIELD_OF_STAGE)]))
            if by_tag_rules := taggings[place].authors:
                found = Authors(
                    found.fields | {_name_of(field): rule for field, rule in by_tag_rules.items()}, found.arc
                )
            authors.append(found.followed_by(by_post[place]) if place in by_post else found)
        return Watched(draft, words, authors)

    def _watch(self, rule: CompiledRule, draft: Draft, item: Item, authors: dict[int, Authors]) -> None:
        heads = list(draft.heads)
        headless = draft.headless
        relations = list(draft.relations)
        annotations = dict(draft.fields)
        graph_changes = draft.graph_changes
        apply_rule(rule, draft, item)
        assert draft.trace
        for place in draft.touched:
            is_relabelled = draft.relations[place] != relations[place]
            if not is_relabelled and draft.trace[place][-1:] != [rule.origin]:
                continue
            fields, arc, _ = authors.setdefault(place, Authors({}, []))
            is_moved = draft.heads[place] != heads[place] or (place in headless) != (place in draft.headless)
            if is_moved:
                fields["head"] = rule.origin
            if is_relabelled:
                fields["deprel"] = rule.origin
            before = annotations.get(place, NOTHING)
            after = draft.fields.get(place, NOTHING)
            if after is not before:
                fields.update(dict.fromkeys(self._fields_set(rule.origin, before, after), rule.origin))
            if is_moved or is_relabelled or (after is before and draft.graph_changes == graph_changes):
                arc.append(rule.origin)

    def _fields_set(self, rule: Origin, before: Annotation, after: Annotation) -> list[str]:
        """A rule that states an earlier rule's value again has set it too."""
        pairs = after.values.items()
        return [_name_of(pair[0]) for pair in pairs if pair not in before.values.items() or pair in self._stated[rule]]


@memoized
def _by_tables(first_origins: tuple[Origin, ...]) -> Authors:
    """Many words share the result, so nothing changes it."""
    arc = [origin for origin in first_origins if origin.stage in _FIELD_OF_STAGE]
    return Authors({_FIELD_OF_STAGE[origin.stage]: origin for origin in arc}, arc)
