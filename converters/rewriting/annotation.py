"""The fields that rules set on words, and the tags stage, which sets them by table."""

from functools import lru_cache
from typing import NamedTuple

from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Word, feats_column, with_attribute
from ...treebanks.patterns import Facts, Vocabulary
from ...treebanks.support.errors import suggest
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax import Fields, TagRule
from ..provenance import Origin


class Annotation(NamedTuple):
    """Values for some of a word's columns."""

    upos: str | None = None
    xpos: str | None = None
    lemma: str | None = None
    features: tuple[tuple[str, str], ...] = ()
    misc: tuple[tuple[str, str], ...] = ()

    @classmethod
    def compile(cls, fields: Fields, vocabulary: Vocabulary) -> "Annotation":
        if not any(fields.given()):
            fields.place.fail("nothing is set here; give upos, xpos, lemma, features or misc")
        if fields.upos is not None and fields.upos not in UNIVERSAL_TAGS:
            place_of(fields.upos).fail(f"'{fields.upos}' is no universal tag; {suggest(fields.upos, UNIVERSAL_TAGS)}")
        for text in [*fields.features, *fields.features.values(), *fields.misc]:
            if not text or not text.isprintable() or set(text) & set("|= "):
                place_of(text).fail(f"{text!r} cannot stand in FEATS or MISC; leave out bars, = and spaces")
        for text in filter(None, [fields.lemma, *fields.misc.values()]):
            if set(text) & set("\t\n\r") or text != text.strip():
                place_of(text).fail(f"{text!r} has a tab, a line break or an outer space; remove it")
        xpos = fields.xpos and vocabulary.new_label(fields.xpos, "tags")
        return cls(fields.upos, xpos, fields.lemma, tuple(fields.features.items()), tuple(fields.misc.items()))

    def over(self, other: "Annotation") -> "Annotation":
        """Both annotations together; where they differ, this one wins."""
        return Annotation(
            self.upos or other.upos,
            self.xpos or other.xpos,
            self.lemma or other.lemma,
            tuple(dict(other.features + self.features).items()),
            tuple(dict(other.misc + self.misc).items()),
        )

    @property
    def feats(self) -> str:
        return _cached_feats(self.features)

    def write(self, word: Word) -> None:
        word.upos, word.xpos, word.lemma = self.upos or UNSET, self.xpos or word.xpos, self.lemma or word.lemma
        if self.features:
            word.feats = self.feats
        for key, value in self.misc:
            word.misc = with_attribute(word.misc, key, value)


_cached_feats = lru_cache(maxsize=1 << 12)(feats_column)


class TagTable:
    """For each field and each feature, the first rule that fits the word and sets it wins."""

    def __init__(self, rules: list[TagRule], facts: Facts) -> None:
        self._rules = [
            (
                *facts.compile(rule.word),
                Annotation.compile(rule.set, facts.vocabulary),
                Origin.at("tags", rule.name, rule.place),
            )
            for rule in rules
        ]
        self.mask = 0
        for mask, *_ in self._rules:
            self.mask |= mask
        self.lookup = lru_cache(maxsize=1 << 14)(self._lookup)

    def _lookup(self, facts: int) -> tuple[Annotation, list[Origin]]:
        result, origins = Annotation(), []
        for mask, wanted, annotation, origin in self._rules:
            if facts & mask == wanted and (merged := result.over(annotation)) != result:
                result = merged
                origins.append(origin)
        return result, origins
