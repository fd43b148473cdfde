"""The features and lemmas that a rule can give."""

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....treebanks.model.sentences import UNSET, Word
from ....treebanks.model.values import Features
from ....treebanks.patterns.fields import Field

_WRITABLE = re.compile(r"[^\s=|{]+")
_LONGEST_ENDING = 4


def is_writable(feature: str) -> bool:
    return Field.parse(feature) == Field("feature", feature)


def feature_value(feats: str, name: str) -> str:
    """One that no rule could write counts as none."""
    value = Features.parse(feats).get(name) or UNSET
    return value if _WRITABLE.fullmatch(value) and value.isprintable() else UNSET


class Way(NamedTuple):
    """To a lemma: from a field, with one ending in place of another. Without a field, `new` is the whole lemma."""

    field: str = ""
    old: str = ""
    new: str = ""

    def lemma_of(self, word: Word) -> str | None:
        if not self.field:
            return self.new
        value = word.form if self.field == "form" else word.attributes.get(self.field.removeprefix("misc."))
        if not value or not value[1:].casefold().endswith(self.old):
            return None
        return value[: len(value) - len(self.old)] + self.new

    def tests(self) -> dict[str, Any]:
        return {"matches": {self.field: f"(.+){self.old}"}} if self.old else {}

    def fields(self) -> dict[str, Any]:
        if not self.field:
            return {"lemma": self.new}
        return {"build": {"lemma": f"{{word.{'1' if self.old else self.field}}}{self.new}"}}


def ways_to(lemma: str, word: Word) -> Iterator[Way]:
    yield from (Way(f"misc.{name}") for name, value in word.attributes.items() if value == lemma and name.isalnum())
    stem = len(os.path.commonprefix([word.form, lemma]))
    old = word.form[stem:]
    new = lemma[stem:]
    if stem and max(len(old), len(new)) <= _LONGEST_ENDING and (old + new == "" or (old + new).isalpha()):
        yield Way("form", old.casefold(), new)
    if lemma != word.form and lemma == lemma.strip() and "{word." not in lemma:
        yield Way(new=lemma)
