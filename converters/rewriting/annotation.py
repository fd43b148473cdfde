"""What `set` gives a word: values that a rule states, copies from another word, or builds."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import Formatter

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Word
from ...treebanks.model.values import Features
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.profiles import expression_on
from ...treebanks.patterns.syntax import WordTests
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import suggest
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import Place, place_of
from ..packs.syntax.tags import Fields

COLUMNS = ("form", "lemma", "upos", "xpos")
Values = dict[Field, str | None]  # None takes a value away
Read = Callable[[int, Field], str | None]  # a field of the node with this number in the rule
_Source = Callable[[Read], str | None]
_SPACE_AFTER = Field("misc", "SpaceAfter")
_FEATURE_PART = re.compile(r"[^|=\s]+")


class BadValueError(Exception):
    """A rule has copied or built a value that its field cannot hold."""


class Annotation:
    """Values for some of a word's fields."""

    __slots__ = ("_feats_from", "attributes", "form", "lemma", "upos", "values", "xpos")

    def __init__(self, values: Values) -> None:
        self.values = values
        columns = {field.kind: value or UNSET for field, value in values.items() if not field.key}
        self.form, self.lemma, self.upos, self.xpos = map(columns.get, COLUMNS)
        features = {field.key: value for field, value in values.items() if field.kind == "feature"}
        self._feats_from = memoized(lambda feats: str(Features.parse(feats).changed(features))) if features else None
        self.attributes = {field.key: value for field, value in values.items() if field.kind == "misc"}

    def over(self, other: "Annotation") -> "Annotation":
        """Both together; where they differ, this one wins."""
        return _together(self, other) if other.values else self

    def on(self, given: Word, id: int, head: int | None, relation: str) -> Word:
        """The given word with these values, and with a number and an arc."""
        feats = self._feats_from(given.feats) if self._feats_from else given.feats
        misc = str(given.attributes.changed(self.attributes)) if self.attributes else given.misc
        return Word(
            id, self.form or given.form, self.lemma or given.lemma, self.upos or given.upos, self.xpos or given.xpos,
            feats, head, relation, given.deps, misc,
        )  # fmt: skip


NOTHING = Annotation({})


@lru_cache(maxsize=1 << 12)
def _together(winning: Annotation, other: Annotation) -> Annotation:
    return Annotation(other.values | winning.values)


class Setter:
    """One word's part of a `set`. `nodes` are the rule's, in order, since values may come from them."""

    def __init__(self, fields: Fields, nodes: Mapping[str, WordTests], vocabulary: Vocabulary) -> None:
        if not any(fields.given()):
            fields.place.fail("nothing is set here; give upos, xpos, lemma, features, misc, copy, build or remove")
        self._nodes = nodes
        self._vocabulary = vocabulary
        self.reads_comments = False
        stated = _stated(fields, vocabulary)
        for _, value in stated:
            if value and any(f"{{{node}." in value for node in nodes):
                fields.place.fail(
                    f"'{value}' would be written as it stands; to fill in its braces, put it under `build`"
                )
        sources = [(_target(name), self._copy(name, source)) for name, source in fields.copy.items()]
        sources += [(_target(name), self._build(template)) for name, template in fields.build.items()]
        self.fields = [field for field, _ in [*stated, *sources]]
        if len(set(self.fields)) < len(self.fields):
            fields.place.fail("a field is set twice here; keep one")
        self.stated = Annotation(dict(stated))
        self._sources = dict(sources)
        self._with_found = lru_cache(maxsize=1 << 12)(self._new_annotation)

    @property
    def is_fixed(self) -> bool:
        return not self._sources

    def annotation(self, read: Read) -> Annotation:
        """A field whose source has no value is not set."""
        if not self._sources:
            return self.stated
        return self._with_found(*[source(read) for source in self._sources.values()])

    def _new_annotation(self, *found: str | None) -> Annotation:
        values = dict(self.stated.values)
        for field, value in zip(self._sources, found):
            if value:
                if problem := _problem(field, value):
                    raise BadValueError(problem)
                values[field] = _as_written(field, value) if field.kind == "feature" or field == _SPACE_AFTER else value
        return Annotation(values)

    def _copy(self, name: str, source: str) -> _Source:
        """`Number: noun` is short for `Number: noun.Number`."""
        return self._reference(f"{source}.{name}" if source in self._nodes else source, place_of(source))

    def _build(self, template: str) -> _Source:
        place = place_of(template)
        try:
            pieces = list(Formatter().parse(template))
        except ValueError:
            place.fail(f"'{template}' has an unpaired brace; a brace that is meant as such is written twice")
        if any(style or conversion for _, _, style, conversion in pieces):
            place.fail(f"in '{template}', a brace holds only a node and a field or group, as in {{verb.lemma}}")
        parts = [(text, None if name is None else self._reference(name, place)) for text, name, _, _ in pieces]

        def built(read: Read) -> str | None:
            values = [(text, source(read) if source else "") for text, source in parts]
            return None if any(value is None for _, value in values) else "".join(f"{a}{b}" for a, b in values)

        return built

    def _reference(self, reference: str, place: Place) -> _Source:
        """To a node's field, a group of its expression, or a comment."""
        node, _, name = reference.partition(".")
        if node == "comment" and name and node not in self._nodes:
            node, name = next(iter(self._nodes)), reference
        if node not in self._nodes or not name:
            advice = suggest(node, self._nodes)
            place.fail(f"'{reference}' names no node with a field, as verb.lemma would; {advice}")
        slot = list(self._nodes).index(node)
        field, capture = self._group(node, name) or (Field.named(name, place), None)
        self.reads_comments |= field.kind == "comment"

        def source(read: Read) -> str | None:
            value = read(slot, field)
            return capture(value) if capture and value is not None else value

        return source

    def _group(self, node: str, name: str) -> tuple[Field, Callable[[str], str | None]] | None:
        found = []
        for field_name, pattern in (self._nodes[node].matches or {}).items():
            field = Field.named(field_name, place_of(field_name))
            expression = expression_on(field, pattern, self._vocabulary)
            if (number := expression.group_number(name)) is not None:
                found.append((field, expression.capturing(number)))
        if len(found) > 1 or (name.isdecimal() and not found):
            advice = "name the group, as in (?P<stem>...)" if found else "put brackets round a part of its expression"
            self._nodes[node].place.fail(f"`matches` of '{node}' has {len(found)} groups called {name}; {advice}")
        return found[0] if found else None


def _target(name: str) -> Field:
    field = Field.named(name, place_of(name))
    if field.kind in ("relation", "comment"):
        advice = "use `relabel`" if field.kind == "relation" else "rules can only test comments and copy from them"
        place_of(name).fail(f"`set` does not change '{name}'; {advice}")
    return field


def _stated(fields: Fields, vocabulary: Vocabulary) -> list[tuple[Field, str | None]]:
    """The value _ takes a feature or an attribute away, as `remove` does."""
    given = [(Field(column), value) for column in COLUMNS if (value := getattr(fields, column)) is not None]
    given += [(Field("feature", name), value) for name, value in fields.features.items()]
    given += [(Field("misc", name), value) for name, value in fields.misc.items()]
    for field, value in given:
        if problem := _problem(field, value):
            place_of(value).fail(problem)
    if fields.xpos:
        vocabulary.new_label(fields.xpos, "tags")
    if "form" in fields.remove:
        fields.place.fail("a word cannot be without a form; give it another")
    stated = [(Field(field.kind, str(field.key)), _as_written(field, value)) for field, value in given]
    return stated + [(_target(name), None) for name in fields.remove]


def _as_written(field: Field, value: str) -> str | None:
    """As UD wants it: SpaceAfter has the one value No, and a feature's values are in order."""
    if field.key and value == UNSET:
        return None
    if field == _SPACE_AFTER:
        return "No" if value.lower() == "no" else None
    return ",".join(sorted(value.split(","), key=str.lower)) if field.kind == "feature" else str(value)


def _problem(field: Field, value: str) -> str | None:
    """Why the field cannot hold the value."""
    if field.kind == "upos" and value not in UNIVERSAL_TAGS:
        return f"'{value}' is no universal tag; {suggest(value, UNIVERSAL_TAGS)}"
    if field == _SPACE_AFTER and value.lower() not in ("no", "yes", UNSET):
        return f"SpaceAfter is No or Yes, not '{value}'"
    names = {"feature": [field.key, value], "misc": [field.key]}.get(field.kind, [])
    for name in names:
        if not (_FEATURE_PART.fullmatch(name) and name.isprintable()):
            return f"{name!r} cannot stand in FEATS or MISC; leave out bars, = and spaces"
    if re.search(r"[\t\n\r]", value) or value != value.strip():
        return f"{value!r} has a tab, a line break or an outer space; remove it"
    return None
