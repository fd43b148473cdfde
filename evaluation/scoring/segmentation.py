"""Scores for morpheme segmentation, which a MISC field holds: MSeg=ev-ler-de."""

from collections.abc import Iterable

from ...treebanks.model.sentences import (
    Sentence,
    Word,
    attributes,
    comparable,
    unescape_attribute,
    with_attribute,
    without_attribute,
)
from ...treebanks.pairing.in_step import in_step
from ...treebanks.support.arguments import each
from ...treebanks.support.errors import DataError
from ..settings import Settings
from .predictions import Predictions
from .scores import Scores, accuracy, precision_recall_f1

FIELD = "MSeg"
SEPARATORS = "-+ ="  # UD writes = at a clitic
_COLUMNS = ["boundaries", "gold", "system", "whole", "words", "characters", "all_characters"]
METRICS = {
    **precision_recall_f1("Boundary", "", "boundaries", "gold", "system"),
    "word_accuracy": accuracy("Whole-word accuracy", "whole", "words"),
    "character_accuracy": accuracy("Per-character accuracy", "characters", "all_characters"),
}


def boundaries(word: Word, sentence: Sentence, field: str = FIELD) -> set[int]:
    """After how many letters each morpheme but the last ends. A word without the field is one morpheme."""
    segments = attributes(word.misc).get(field)
    if segments is None:
        return set()
    found = split_points(word.form, unescape_attribute(segments))
    if found is None:
        raise sentence.error(word, misspelt(f"{field}={segments}", word.form))
    return found


def split_points(word: str, segments: str) -> set[int] | None:
    """The boundaries that `segments` marks in the word, or None if it does not spell it."""
    form, found, at = comparable(word), set(), 0
    for letter in comparable(segments):
        if at < len(form) and caseless(letter) == caseless(form[at]):
            at += 1
        elif letter in SEPARATORS:
            found.add(at)
        else:
            return None
    return found - {0, at} if at == len(form) else None


def misspelt(segments: str, word: str) -> str:
    return f"{segments} does not spell '{word}'; write its letters, with - between morphemes"


def with_segments(misc: str, morphemes: list[str]) -> str:
    """MISC with these morphemes in place of any earlier ones. The separator is one that the word lacks."""
    separator = next((mark for mark in SEPARATORS if not any(mark in morpheme for morpheme in morphemes)), "")
    return with_attribute(without_attribute(misc, FIELD), FIELD, separator.join(morphemes))


def caseless(text: str) -> str:
    """A Turkish capital I is the letter i or ı, according to the segmenter."""
    return text.upper().replace("İ", "I")


def score_segments(gold: Iterable[Sentence], system: Iterable[Sentence], field: str = FIELD) -> Scores:
    """Score the morpheme boundaries of two files with the same words."""
    rows, annotated, first = [], False, None
    predictions = Predictions()
    gold, system = each(gold, Sentence, "gold"), predictions.watch(each(system, Sentence, "system"))
    for ours, theirs in in_step(gold, system):
        first = first or ours
        counts = []
        for a, b in zip(ours.words, theirs.words):
            wanted, guessed, letters = boundaries(a, ours, field), boundaries(b, theirs, field), len(comparable(a.form))
            right = letters - len(wanted ^ guessed)
            counts.append((len(wanted & guessed), len(wanted), len(guessed), wanted == guessed, 1, right, letters))
            annotated = annotated or field in attributes(a.misc)
        rows.append([sum(column) for column in zip(*counts)])
    if not annotated:
        raise DataError(
            first.file if first else "", 0, f"no gold word has {field}= in MISC; name the field with --field"
        )
    scores = Scores(METRICS, _COLUMNS, rows, Settings().signature("segments", field=field))
    scores.facts = {"sentences": len(rows), "words": scores.totals["words"]}
    if not predictions.has(field):
        scores.unpredicted = list(METRICS)
    return scores
