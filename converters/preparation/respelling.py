"""The prepare steps that read a leaf anew: taking it apart into fields, and rewriting its spelling."""

import os
import re
from collections.abc import Callable
from functools import lru_cache

from ...treebanks.model.labels import split_label
from ...treebanks.model.trees import WORD, Leaf, escape
from ...treebanks.model.values import FEATURE, UNSET, Attributes, Features
from ...treebanks.patterns.expressions import Expression
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import excerpt
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.phrases import PrepareStep
from ..packs.syntax.templates import pieces_of
from ..rewriting.annotation import BadValueError
from .recutting import changed
from .steps import origin_of

_TAG = Field("tag")
_ALL_FEATURES = Field("features")
_GROUP_NAME = re.compile(r"\(\?P?<(\w+)>")
_Template = list[tuple[str, Callable[[str], str | None] | None]]  # pieces of text, each followed by a group or by none


def _field_named(name: str) -> Field:
    if name in (_TAG.kind, _ALL_FEATURES.kind):
        return Field(str(name))
    field = Field.named(name, place_of(name))
    if field.kind in ("upos", "relation", "comment"):
        place_of(name).fail(f"a leaf has no {field.kind}; name form, lemma, tag, xpos, a feature or misc.NAME")
    return field


class TakeApart:
    """A leaf that the expression does not match stays as it is, and so does a field whose new value is empty."""

    def __init__(self, step: PrepareStep, vocabulary: Vocabulary) -> None:
        pattern = step.take_apart or ""
        self._origin = origin_of(step)
        self._separator = vocabulary.separator
        self._expression = Expression(pattern, vocabulary, is_spelling=False)
        self._source = _field_named(step.of or "form")
        if step.set:
            self._templates = {_field_named(name): self._compile(text) for name, text in step.set.items()}
        else:
            self._templates = {_field_of_group(name, step): self._group(name) for name in _GROUP_NAME.findall(pattern)}
        if not self._templates:
            step.place.fail("nothing is taken from the leaf; name the groups, as in (?P<lemma>.+), or add `set`")

    def _group(self, name: str) -> _Template:
        return self._compile(f"{{{name}}}")

    def _compile(self, template: str) -> _Template:
        place = place_of(template)
        compiled: _Template = []
        for text, name in pieces_of(template):
            if name is None:
                compiled.append((text, None))
                continue
            number = self._expression.group_number(name)
            if number is None:
                place.fail(f"in '{template}', a brace must hold the number or name of a group of the expression")
            compiled.append((text, self._expression.capturing(number)))
        return compiled

    def __call__(self, leaf: Leaf) -> Leaf:
        whole = self._read(leaf)
        if leaf.role != WORD or whole is None or not self._expression.matches(whole):
            return leaf
        for field, template in self._templates.items():
            value = "".join(text + ((group and group(whole)) or "") for text, group in template).strip()
            if value:
                leaf = self._with(leaf, field, value)
        return leaf

    def _read(self, leaf: Leaf) -> str | None:
        if self._source == _TAG:
            return leaf.label
        if self._source == _ALL_FEATURES:
            return leaf.feats
        return self._source.of(leaf.as_word(), [])

    def _with(self, leaf: Leaf, field: Field, value: str) -> Leaf:
        if field.kind == "form":
            return changed(leaf, word=escape(value))
        if field.kind in ("lemma", "xpos"):
            return changed(leaf, **{field.kind: value})
        if field.kind == "misc":
            return changed(leaf, misc=str(Attributes.parse(leaf.misc).changed({field.key: value})))
        if field == _TAG:
            return changed(leaf, label=self._label(leaf, value), xpos=self._xpos(leaf, value))
        items = f"{field.key}={value}" if field.key else value
        if items != UNSET and not all(map(FEATURE.fullmatch, [items] if field.key else items.split("|"))):
            problem = f"{excerpt(items)} is no feature such as Case=Nom; put it in misc.NAME"
            raise BadValueError(f"{self._origin.described()} gives a bad value: {problem}")
        return changed(leaf, feats=str(Features.parse(leaf.feats).changed(Features.parse(items))))

    def _label(self, leaf: Leaf, tag: str) -> str:
        """Unless the label itself is taken apart, its functions and indices stay."""
        if self._source == _TAG:
            return tag
        return split_label(leaf.label, self._separator)._replace(category=tag).join(self._separator)

    def _xpos(self, leaf: Leaf, tag: str) -> str | None:
        return leaf.xpos if Field("xpos") in self._templates else tag


def _field_of_group(name: str, step: PrepareStep) -> Field:
    if name not in (_TAG.kind, _ALL_FEATURES.kind, "form", "lemma", "xpos") and not name[0].isupper():
        step.place.fail(
            f"the group '{name}' is none of form, lemma, tag, xpos and features, nor a feature such as Case; "
            f'say where it goes, as in set: {{misc.Gloss: "{{{name}}}"}}'
        )
    return Field(name) if name.islower() else Field("feature", name)


class Respell:
    """Of two spellings that start at one letter, the longer is replaced. No field becomes empty."""

    def __init__(self, spellings: dict[str, str], field: str | None) -> None:
        if field not in (None, "form", "lemma", "xpos"):
            place_of(field).fail("`respell` changes form and lemma, or with `of` one of form, lemma and xpos")
        self._fields = [str(field)] if field else ["form", "lemma"]
        for old, new in spellings.items():
            if not old or re.search(r"[\t\n\r]", new):
                place_of(new).fail("give some letters to replace, and put no tab or line break in their place")
        self._spellings = spellings
        self._any = re.compile("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))))
        self._respelled = memoized(self._respell)

    def _respell(self, text: str) -> str:
        return self._any.sub(lambda match: self._spellings[match[0]], text).strip() or text

    def __call__(self, leaf: Leaf) -> Leaf:
        word = leaf.as_word()
        for field in self._fields:
            old = getattr(word, field)
            if leaf.role == WORD and old != UNSET and (new := self._respelled(old)) != old:
                leaf = changed(leaf, word=escape(new)) if field == "form" else changed(leaf, **{field: new})
        return leaf


def split_lemma(separator: str, leaf: Leaf) -> Leaf:
    parts = _word_and_lemma(leaf.form, separator) if leaf.role == WORD else None
    return changed(leaf, word=escape(parts[0]), lemma=parts[1]) if parts else leaf


@lru_cache(maxsize=1 << 14)
def _word_and_lemma(form: str, separator: str) -> tuple[str, str] | None:
    """Of several separators, take the one that leaves the word and the lemma most alike."""
    cuts = [i for i in range(1, len(form) - len(separator)) if form.startswith(separator, i)]
    return max(((form[:i], form[i + len(separator) :]) for i in cuts), key=_likeness, default=None)


def _likeness(pair: tuple[str, str]) -> tuple[int, int]:
    word, lemma = pair
    return len(os.path.commonprefix([word.casefold(), lemma.casefold()])), -abs(len(word) - len(lemma))
