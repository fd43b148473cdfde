"""What `set` gives a word: values that a rule states, copies from another word, or builds."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import Any

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Word
from ...treebanks.model.values import FEATURE_PART, Attributes, Features
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.profiles import expression_on
from ...treebanks.patterns.syntax import WordTests
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import suggest
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import Place, place_of
from ..packs.syntax.tags import Fields, TagFields
from ..packs.syntax.templates import pieces_of
from .lemmas import Lemmatizer

COLUMNS = ("form", "lemma", "upos", "xpos")
Values = dict[Field, str | None]  # None takes a value away
Read = Callable[[int, Field], str | None]  # a field of the node with this number in the rule
LemmaOf = Callable[[str], str | None]  # a form
_Source = Callable[[Read], str | None]
_SPACE_AFTER = Field("misc", "SpaceAfter")
_FORM = Field("form")
LEMMA = Field("lemma")
_BREAK = re.compile(r"[\t\n\r]")


class BadValueError(Exception):
    """A rule has copied or built a value that its field cannot hold."""


class _FeatureChanges:
    """Changes to FEATS, with their results on the columns met so far. Many annotations share one."""

    __slots__ = ("apply", "changes")

    def __init__(self, changes: dict[str, str | None]) -> None:
        self.changes = changes
        self.apply = memoized(lambda feats: str(Features.parse(feats).changed(changes)))


@lru_cache(maxsize=1 << 12)
def _both(winning: _FeatureChanges, other: _FeatureChanges) -> _FeatureChanges:
    return _FeatureChanges(other.changes | winning.changes)


class Annotation:
    """Values for some of a word's fields."""

    __slots__ = ("_features", "_lemma_of", "attributes", "form", "lemma", "upos", "values", "xpos")

    def __init__(self, values: Values) -> None:
        self.values = values
        self.form: str | None = None
        self.lemma: str | None = None
        self._lemma_of: LemmaOf | None = None
        self.upos: str | None = None
        self.xpos: str | None = None
        self.attributes: dict[str, str | None] = {}
        features = {}
        for (kind, key), value in values.items():
            if kind == "feature":
                features[key] = value
            elif kind == "misc":
                self.attributes[key] = value
            else:
                setattr(self, kind, value or UNSET)
        self._features = _FeatureChanges(features) if features else None

    def over(self, other: "Annotation") -> "Annotation":
        """Both together; where they differ, this one wins."""
        if not other.values:
            return self
        if not self.values:
            return other
        both = Annotation.__new__(Annotation)
        both.values = other.values | self.values
        both.form = self.form or other.form
        both.lemma = self.lemma or other.lemma
        both._lemma_of = None if self.lemma else self._lemma_of or other._lemma_of
        both.upos = self.upos or other.upos
        both.xpos = self.xpos or other.xpos
        both.attributes = other.attributes | self.attributes if other.attributes else self.attributes
        if self._features and other._features:
            both._features = _both(self._features, other._features)
        else:
            both._features = self._features or other._features
        return both

    def with_lemma(self, lemma: str | None, lemma_of: LemmaOf | None = None) -> "Annotation":
        """With `lemma_of`, the lemma is found only by `on`, so that one annotation serves words of any form."""
        result = Annotation.__new__(Annotation)
        result.values = {**self.values, LEMMA: lemma}
        result.form = self.form
        result.lemma = lemma
        result._lemma_of = lemma_of
        result.upos = self.upos
        result.xpos = self.xpos
        result.attributes = self.attributes
        result._features = self._features
        return result

    def without(self, fields: Collection[Field]) -> "Annotation":
        return Annotation({f: value for f, value in self.values.items() if f not in fields}) if fields else self

    def on(self, given: Word, id: int, head: int | None, relation: str) -> Word:
        """The given word with these values, and with a number and an arc."""
        feats = self._features.apply(given.feats) if self._features else given.feats
        misc = _changed_misc((given.misc, *self.attributes.items())) if self.attributes else given.misc
        lemma = self._lemma_of(given.form) if self._lemma_of else self.lemma
        return Word(
            id, self.form or given.form, lemma or given.lemma, self.upos or given.upos, self.xpos or given.xpos,
            feats, head, relation, given.deps, misc,
        )  # fmt: skip


NOTHING = Annotation({})


@memoized
def _changed_misc(column_and_changes: tuple[Any, ...]) -> str:
    column, *changes = column_and_changes
    return str(Attributes.parse(column).changed(dict(changes)))


class Setter:
    """One word's part of a `set`. `nodes` are the rule's, in order, since values may come from them."""

    def __init__(self, fields: Fields, nodes: Mapping[str, WordTests], vocabulary: Vocabulary) -> None:
        if not any(fields.given()):
            fields.place.fail("nothing is set here; give upos, xpos, lemma, features, misc, copy, build or remove")
        self._nodes = nodes
        self._vocabulary = vocabulary
        self.reads: set[Field] = set()  # the fields that its values come from
        stated = _stated(fields, vocabulary)
        for _, value in stated:
            if value and any(f"{{{node}." in value for node in nodes):
                fields.place.fail(
                    f"'{value}' would be written as it stands; to fill in its braces, put it under `build`"
                )
        sources = [(_target(name), self._copy(name, source)) for name, source in fields.copy.items()]
        sources += [(_target(name), self._build(template)) for name, template in fields.build.items()]
        self.lemmatizer = None
        if isinstance(fields, TagFields) and fields.lemmatize:
            self.lemmatizer = lemmatizer = Lemmatizer(fields.lemmatize, vocabulary)
            self.reads.add(_FORM)
            sources.append((LEMMA, lambda read: lemmatizer(read(0, _FORM) or "")))
        self.fields = [field for field, _ in [*stated, *sources]]
        if len(set(self.fields)) < len(self.fields):
            fields.place.fail("a field is set twice here; keep one")
        self.stated = Annotation(dict(stated))
        self._sources = dict(sources)
        self.lemma_of = self._lemma_from_form(fields)
        self._with_found = lru_cache(maxsize=1 << 12)(self._new_annotation)

    def _lemma_from_form(self, fields: Fields) -> LemmaOf | None:
        """If all that it does is to give a lemma for a form, that function."""
        if self.fields != [LEMMA] or not self.reads <= {_FORM} or fields.build:
            return None
        if fields.copy:
            return str if all(source.endswith(".form") for source in fields.copy.values()) else None
        return self.lemmatizer or (lambda _: self.stated.lemma)

    def annotation(self, read: Read) -> Annotation:
        """A field whose source has no value is not set."""
        if not self._sources:
            return self.stated
        return self._with_found(*[source(read) for source in self._sources.values()])

    def _new_annotation(self, *found: str | None) -> Annotation:
        values = dict(self.stated.values)
        for field, value in zip(self._sources, found):
            if value:
                if problem := problem_with(field, value):
                    raise BadValueError(problem)
                values[field] = as_written(field, value) if field.kind == "feature" or field == _SPACE_AFTER else value
        return Annotation(values)

    def _copy(self, name: str, source: str) -> _Source:
        """`Number: noun` is short for `Number: noun.Number`."""
        return self._reference(f"{source}.{name}" if source in self._nodes else source, place_of(source))

    def _build(self, template: str) -> _Source:
        place = place_of(template)
        pieces = pieces_of(template)
        if any(name and ("!" in name or ":" in name.partition(".misc.")[0]) for _, name in pieces):
            place.fail(f"in '{template}', a brace holds only a node and a field or group, as in {{verb.lemma}}")
        parts = [(text, None if name is None else self._reference(name, place)) for text, name in pieces]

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
        self.reads.add(field)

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
        if problem := problem_with(field, value):
            place_of(value).fail(problem)
    if fields.xpos:
        vocabulary.new_label(fields.xpos, "tags")
    if "form" in fields.remove:
        fields.place.fail("a word cannot be without a form; give it another")
    stated = [(Field(field.kind, str(field.key)), as_written(field, value)) for field, value in given]
    return stated + [(_target(name), None) for name in fields.remove]


def as_written(field: Field, value: str) -> str | None:
    """As UD wants it: SpaceAfter has the one value No, and a feature's values are in order."""
    if field.key and value == UNSET:
        return None
    if field == _SPACE_AFTER:
        return "No" if value.lower() == "no" else None
    return ",".join(sorted(value.split(","), key=str.lower)) if field.kind == "feature" else str(value)


def problem_with(field: Field, value: str) -> str | None:
    """Why the field cannot hold the value."""
    if field.kind == "upos" and value not in UNIVERSAL_TAGS:
        return f"'{value}' is no universal tag; {suggest(value, UNIVERSAL_TAGS)}"
    if field == _SPACE_AFTER and value.lower() not in ("no", "yes", UNSET):
        return f"SpaceAfter is No or Yes, not '{value}'"
    names = {"feature": [field.key, value], "misc": [field.key]}[field.kind] if field.key else []
    for name in names:
        if not (FEATURE_PART.fullmatch(name) and name.isprintable()):
            return f"{name!r} cannot stand in FEATS or MISC; leave out bars, = and spaces"
    if _BREAK.search(value) or value != value.strip():
        return f"{value!r} has a tab, a line break or an outer space; remove it"
    return None
