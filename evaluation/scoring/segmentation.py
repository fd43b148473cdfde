"""Scores for morpheme segmentation, which a MISC field holds: MSeg=ev-ler-de."""

from collections.abc import Iterable

from ...treebanks.model.sentences import Sentence, Word, comparable
from ...treebanks.model.values import Attributes, escaped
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
    segments = word.attributes.get(field)
    if segments is None:
        return set()
    found = split_points(word.form, segments)
    if found is None:
        raise sentence.error(word, misspelt(f"{field}={escaped(segments)}", word.form))
    return found


def split_points(word: str, segments: str) -> set[int] | None:
    """The boundaries that `segments` marks in the word, or None if it does not spell it."""
    form = comparable(word)
    found = set()
    at = 0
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
    return str(Attributes.parse(misc).without([FIELD]).changed({FIELD: separator.join(morphemes)}))


def caseless(text: str) -> str:
    """A Turkish capital I is the letter i or ı, according to the segmenter."""
    return text.upper().replace("İ", "I")


def score_segments(gold: Iterable[Sentence], system: Iterable[Sentence], field: str = FIELD) -> Scores:
    """Score the morpheme boundaries of two files with the same words."""
    rows = []
    is_annotated = False
    gold_file = ""
    predictions = Predictions()
    for ours, theirs in in_step(each(gold, Sentence, "gold"), each(system, Sentence, "system")):
        predictions.note(theirs.comments)
        gold_file = gold_file or ours.file
        is_annotated = is_annotated or any(field in word.attributes for word in ours.words)
        rows.append(_count(ours, theirs, field))
    if not is_annotated:
        raise DataError(gold_file, 0, f"no gold word has {field}= in MISC; name the field with --field")
    scores = Scores(METRICS, _COLUMNS, rows, Settings().signature("segments", field=field))
    scores.facts = {"sentences": len(rows), "words": scores.totals["words"]}
    if not predictions.has(field):
        scores.unpredicted = list(METRICS)
    return scores


def _count(gold: Sentence, system: Sentence, field: str) -> list[int]:
    """One row of _COLUMNS."""
    counts = []
    for ours, theirs in zip(gold.words, system.words):
        wanted = boundaries(ours, gold, field)
        guessed = boundaries(theirs, system, field)
        letters = len(comparable(ours.form))
        right_letters = letters - len(wanted ^ guessed)
        counts.append((len(wanted & guessed), len(wanted), len(guessed), wanted == guessed, 1, right_letters, letters))
    return [sum(column) for column in zip(*counts)]
