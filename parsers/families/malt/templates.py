"""Feature templates in the manner of MaltParser and of Zhang and Nivre (2011). A feature is a 64-bit hash."""

from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from ...data.examples import Example
from ...data.subwords import tagged_morphemes
from .transitions import SLOTS, Configuration

# Of a word: its form, its last two letters, the first and last morpheme of its lemma, its whole tag, the first and
# last part of that, its XPOS, its FEATS, and its case. A word of one morpheme has its ending as the last.
_ATTRIBUTES = ["form", "ending", "stem", "last", "tag", "first", "final", "xpos", "feats", "case"]
_BUILT = ["a", "ah", "al", "ar", "bl", "br"]  # the slots whose relations can be known
_PLACES_OF_BUILT = list(map(SLOTS.index, _BUILT))
_COLUMNS = [
    *(f"{slot}.{attribute}" for slot in SLOTS for attribute in _ATTRIBUTES),
    *(f"{slot}.relation" for slot in _BUILT),
    *("distance", "a.valency", "b.valency", "move", "none"),
]
_EACH = ["stem", "last", "tag", "first", "final", "case"]
_PAIRED = ["last", "tag", "first", "final", "stem", "case"]
_AHEAD = ["b0.first", "b0.final", "b1.first", "b1.final"]
_AROUND = ["s1", "s2", "b0", "b1"]
_SHARED = [
    "none",
    *(f"{slot}.{name}" for slot in ("a", "b") for name in _ATTRIBUTES),
    *(f"{slot}.relation" for slot in _BUILT),
    *(f"a.{first} b.{second}" for first in _PAIRED for second in _PAIRED),
    "a.feats b.feats", "a.feats b.tag", "a.tag b.feats", "a.xpos b.xpos", "a.case a.tag b.case b.tag",
    "a.last a.first b.first", "a.last b.first b.last", "a.tag b.form", "a.form b.tag",
    *(f"distance {rest}" for rest in ("none", "a.last", "b.last", "a.tag b.tag", "a.last b.first", "a.case b.tag")),
    *(f"{slot}.{name}" for slot in ("a-1", "a+1", "b-1", "al", "ar", "bl", "br") for name in ("tag", "last")),
    *(f"a.final b.first {slot}.relation" for slot in _BUILT),
    "a.last bl.last b.first", "a.case bl.relation b.tag", "a.valency a.tag", "b.valency b.tag",
]  # fmt: skip
TEMPLATES = {
    "moves": [
        *_SHARED,
        *(f"{slot}.{name}" for slot in ("s1", "s2", "b0", "b1", "b2") for name in _EACH),
        "b3.tag", "b3.final", "ah.tag", "b0.form", "b1.form", "b1.feats", "b0.feats",
        *(f"a.{name} b.first {other}" for name in ("last", "case") for other in _AHEAD),
        *(f"a.{name} b.{name} {slot}.{name}" for name in ("final", "first", "case") for slot in _AROUND),
        *(f"{first}.final {second}.first" for first, second in (("b", "b0"), ("b", "b1"), ("b1", "b2"), ("s1", "a"))),
        "b0.final b1.final b2.final", "b1.final b2.final b3.final",
        "a.last b1.stem", "a.last b0.stem", "a.last b.last b1.first",
    ],
    "relations": [f"move {template}" for template in _SHARED],
}  # fmt: skip
_MOST_PARTS = 5  # of a template
_CASE_FEATURES = ("Case", "VerbForm", "Person[psor]")
_ENDING_LETTERS = 3  # that stand in for the last morpheme
# Distances up to _NEAR are told apart. The others are either up to _FAR, or more.
_NEAR = 4
_FAR = 9
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_MIXING_SHIFT = np.uint64(29)
Hashes = NDArray[np.uint64]


def _columns_of(template: str) -> list[int]:
    parts = template.split()
    padding = ["none"] * (_MOST_PARTS - len(parts))
    return list(map(_COLUMNS.index, parts + padding))


_PARTS = {kind: np.array(list(map(_columns_of, templates))) for kind, templates in TEMPLATES.items()}


def _distance_class(a: int, b: int) -> int:
    if not a or not b:
        return 0
    return _NEAR + 2 if b - a > _FAR else min(b - a, _NEAR + 1)


@lru_cache(maxsize=1 << 16)
def _attributes(form: str, lemma: str, tag: str, xpos: str, feats: str) -> list[int]:
    form = form.lower()
    tags = tag.split("+")
    parts = [morpheme for morpheme, _ in tagged_morphemes(lemma if lemma != UNSET else form, tag)]
    last = parts[-1] if len(parts) > 1 else form[-_ENDING_LETTERS:]
    features = Features.parse(feats)
    # Of several morphemes, the last two tags stand in for the case.
    case = [f"{name}={value}" for name, value in features.items() if name in _CASE_FEATURES] or tags[-2:]
    values = [form, form[-2:], parts[0], last, tag, tags[0], tags[-1], xpos, feats, " ".join(case)]
    return [crc32(value.encode()) + 1 for value in values]


class FeatureHasher:
    """Gathers configurations of some sentences, and hashes their features at once."""

    def __init__(self, examples: Sequence[Example], pos: str) -> None:
        self._starts: list[int] = []
        rows: list[list[int]] = []
        for example in examples:
            columns = (example.column(name) for name in ("lemma", pos, "xpos", "feats"))
            self._starts.append(len(rows))
            rows += [[0] * len(_ATTRIBUTES), *map(_attributes, example.forms, *columns)]
        self._words = np.array(rows, np.uint64)

    def row(self, sentence: int, configuration: Configuration) -> list[int]:
        """All that features need of a configuration. The last number is the place for the move."""
        slots = configuration.slots()
        a, b = configuration.pair()
        counts = configuration.dependents
        built = [configuration.relations[slots[place]] for place in _PLACES_OF_BUILT]
        return [self._starts[sentence], *slots, *built, _distance_class(a, b), counts[a], counts[b], 0]

    def hashes(self, rows: NDArray[np.int64], kind: str) -> Hashes:
        """[rows, templates]"""
        words = self._words[rows[:, :1] + rows[:, 1 : 1 + len(SLOTS)]].reshape(len(rows), len(SLOTS) * len(_ATTRIBUTES))
        values = np.hstack([words, rows[:, 1 + len(SLOTS) :].astype(np.uint64), np.zeros((len(rows), 1), np.uint64)])
        hashes = np.arange(1, len(_PARTS[kind]) + 1, dtype=np.uint64) * _MULTIPLIER
        for columns in _PARTS[kind].T:
            hashes = (hashes ^ (hashes >> _MIXING_SHIFT) ^ values[:, columns]) * _MULTIPLIER
        return hashes
