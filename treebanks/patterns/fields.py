"""The fields of a word by name, as expressions, comparisons and copies give them: lemma, Number, misc.Gloss."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..model.sentences import Word, comment_values
from ..model.values import UNSET, Attributes, Features
from ..support.errors import suggest
from ..support.yamlfile import Place

_COLUMNS = {"form": "form", "lemma": "lemma", "upos": "upos", "xpos": "xpos", "relation": "deprel"}
_WITH_KEYS = {"feature": "feats", "misc": "misc", "comment": ""}
_ATTRIBUTES = _COLUMNS | _WITH_KEYS  # of a word, by the kind of field
_OF_MISC = ("SpaceAfter", "SpacesAfter", "Gloss", "Translit")
_FEATURE_NAME = re.compile(r"[A-Z][A-Za-z0-9]*(\[[a-z0-9]+\])?")


class Field(NamedTuple):
    """A column, or one key of FEATS, MISC or the sentence's comments."""

    kind: str
    key: str = ""

    @classmethod
    def parse(cls, name: str) -> "Field | None":
        kind, _, key = name.partition(".")
        if name in _COLUMNS or (kind in _WITH_KEYS and key):
            return cls(kind, key)
        is_feature = _FEATURE_NAME.fullmatch(name) and name.lower() not in _COLUMNS and name not in _OF_MISC
        return cls("feature", str(name)) if is_feature else None

    @classmethod
    def named(cls, name: str, place: Place) -> "Field":
        field = cls.parse(name)
        if field is None:
            choices = [*_COLUMNS, "misc.NAME", "comment.NAME"]
            advice = f"write misc.{name}" if name in _OF_MISC else suggest(name.lower(), choices)
            place.fail(f"'{name}' is no field, nor a feature such as Number; {advice}")
        return field

    def of(self, word: Word, comments: Sequence[str]) -> str | None:
        """None if the word has no value."""
        name = _ATTRIBUTES[self.kind]
        return self.within(getattr(word, name) if name else "\n".join(comments))

    def within(self, column: str) -> str | None:
        if self.kind == "feature":
            return Features.parse(column).get(self.key)
        if self.kind == "misc":
            return Attributes.parse(column).get(self.key)
        if self.kind == "comment":
            return comment_values(column.split("\n")).get(self.key)
        return None if column == UNSET and self.kind != "form" else column


def column_name(kind: str) -> str:
    return _ATTRIBUTES[kind]
