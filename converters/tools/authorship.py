"""Which rule gave each field of a converted word the value that it has."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ...treebanks.model.sentences import UNSET, Word, attributes
from ...treebanks.model.trees import Tree
from ..engine import Converter, Explained
from ..packs.syntax import Fields
from ..provenance import Origin
from ..rewriting.annotation import Annotation

# A field is "upos", "xpos", "lemma", "head" or "deprel", or one of these and a name.
FEATURE, MISC = "feats:", "misc:"
_COLUMNS = ("upos", "xpos", "lemma")


class Authors(NamedTuple):
    """The rules behind one word."""

    fields: dict[str, Origin]
    arc: list[Origin]  # those that made or changed its arc, in order


def _values(fields: Fields | Annotation) -> dict[str, str]:
    if isinstance(fields, Annotation):
        prefixes = {"feature": FEATURE, "misc": MISC}
        return {prefixes.get(kind, kind) + key: value or UNSET for (kind, key), value in fields.values.items()}
    values = {name: value for name in _COLUMNS if (value := getattr(fields, name))}
    values |= {FEATURE + name: value for name, value in dict(fields.features).items()}
    return values | {MISC + name: value for name, value in dict(fields.misc).items()}


def value_of(word: Word, field: str) -> object:
    """A feature's values are a set, since their order says nothing."""
    if field.startswith(FEATURE):
        return set(attributes(word.feats).get(field.removeprefix(FEATURE), UNSET).split(","))
    return getattr(word, field)


class Authorship:
    """A trace only says that a rule touched a word, so the post rules are run again, and watched."""

    def __init__(self, converter: Converter) -> None:
        self._converter = converter
        self._tag_fields: defaultdict[Origin, list[str]] = defaultdict(list)
        for rule in converter.pack.tags:
            self._tag_fields[Origin.at("tags", rule.name, rule.place)] += _values(rule.set)
        self._settings = {  # for each post rule, the fields and values of its `set` actions
            compiled.origin: {
                item for action in rule.do for fields in (action.set or {}).values() for item in _values(fields).items()
            }
            for rule, compiled in zip(converter.pack.post, converter.post.rules)
        }

    def of(self, tree: Tree, words: list[Explained]) -> list[Authors]:
        """`words` is the converter's explanation of the tree."""
        authors = list(map(self._by_tables, words))
        if any(origin.stage == "post" for own in words for origin in own.origins):
            for number, origin, fields, has_arc in self._post_changes(tree):
                authors[number].fields.update(dict.fromkeys(fields, origin))
                if has_arc:
                    authors[number].arc.append(origin)
        return authors

    def _by_tables(self, word: Explained) -> Authors:
        """Of the tag rules, the first that sets a field wins."""
        fields: dict[str, Origin] = {}
        for origin in word.origins:
            if origin.stage == "tags":
                fields = dict.fromkeys(self._tag_fields[origin], origin) | fields
            elif origin.stage in ("heads", "labels"):
                fields["head" if origin.stage == "heads" else "deprel"] = origin
        return Authors(fields, [origin for origin in word.origins if origin.stage in ("heads", "labels")])

    def _post_changes(self, tree: Tree) -> Iterator[tuple[int, Origin, list[str], bool]]:
        """In order: a word's number from 0, a rule, the fields that it set there, and whether it dealt with the arc."""
        draft = self._converter.first_draft(tree, tracing=True)
        trace = draft.trace or []
        numbers = {place: number for number, place in enumerate(draft.word_places())}
        for rule in self._converter.post.that_may_match(draft):
            heads, relations, annotations = draft.heads[:], draft.relations[:], dict(draft.fields)
            rule.apply(draft)
            for place, number in numbers.items():
                if trace[place][-1:] != [rule.origin] and draft.relations[place] == relations[place]:
                    continue
                arc = []
                if draft.heads[place] != heads[place]:
                    arc.append("head")
                if draft.relations[place] != relations[place]:
                    arc.append("deprel")
                fields = self._fields_set(rule.origin, annotations.get(place), draft.fields.get(place))
                yield number, rule.origin, arc + fields, bool(arc) or not fields

    def _fields_set(self, rule: Origin, before: Annotation | None, after: Annotation | None) -> list[str]:
        """A rule that repeats a value has set it too."""
        if after is None or after is before:
            return []
        return [field for field, value in _values(after).items() if (field, value) in self._settings[rule]]
