"""The tags, features and lemmas in which a system's words differ from the gold ones, as the scores judge them."""

from collections.abc import Container, Iterator
from functools import lru_cache

from msgspec import Struct

from ...treebanks.model.sentences import Word
from ...treebanks.model.values import UNSET, Features
from ...treebanks.pairing.by_characters import MISSING
from ..scoring.dependency_counts import UNIVERSAL_FEATURES
from ..scoring.enhanced import Mismatch, without_subtypes


class WordDifference(Struct, array_like=True, gc=False):
    word: int  # its id in the gold sentence
    metric: str
    gold: tuple[str, ...]  # the values, or each feature that differs
    system: tuple[str, ...]


def word_differences(ours: Word, theirs: Word, unpredicted: Container[str]) -> Iterator[WordDifference]:
    if ours.upos != theirs.upos and "upos" not in unpredicted:
        yield WordDifference(ours.id, "upos", (ours.upos,), (theirs.upos,))
    if ours.xpos != theirs.xpos and "xpos" not in unpredicted:
        yield WordDifference(ours.id, "xpos", (ours.xpos,), (theirs.xpos,))
    if ours.feats != theirs.feats and "feats" not in unpredicted:
        gold, system = _differing_features(ours.feats, UNSET if theirs is MISSING else theirs.feats)
        if gold or system or theirs is MISSING:
            yield WordDifference(ours.id, "feats", gold, system)
    if ours.lemma not in (theirs.lemma, UNSET) and "lemmas" not in unpredicted:
        yield WordDifference(ours.id, "lemmas", (ours.lemma,), (theirs.lemma,))


def enhanced_differences(found: Mismatch, partners: list[list[int]] | None) -> Iterator[WordDifference]:
    """They have no values, since the drawings show the arcs."""
    spurious = set()
    for number, arcs in enumerate(found.spurious):
        ids = dict(enumerate(partners[number], 1)) if partners else {}
        for word, (head, label) in arcs:
            spurious.add((ids.get(word, word), ids.get(head.word, head.word), without_subtypes(label)))
    missed = {(word, head.word, without_subtypes(label)) for word, (head, label) in found.missed}
    for metric, wrong in ("elas", missed | spurious), ("eulas", missed ^ spurious):
        for word in sorted({word for word, _, _ in wrong if word}):
            yield WordDifference(word, metric, (), ())


@lru_cache(maxsize=1 << 14)
def _differing_features(gold: str, system: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Of the features that are scored, those that only the gold word has, and those that only the system's has."""
    ours = _scored_features(gold)
    theirs = _scored_features(system)
    return tuple(sorted(ours - theirs)), tuple(sorted(theirs - ours))


def _scored_features(feats: str) -> set[str]:
    return {f"{name}={value}" for name, value in Features.parse(feats).items() if name in UNIVERSAL_FEATURES}
