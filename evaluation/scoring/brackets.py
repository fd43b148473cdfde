"""Bracket scores. No sentence is skipped, and a failed parse has no bracket and no tag right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, compress
from typing import NamedTuple

from ...treebanks.model.checks import no_words
from ...treebanks.model.spans import Span, to_spans
from ...treebanks.model.trees import Leaf, Tree
from ...treebanks.pairing.in_step import in_step
from ...treebanks.pairing.sameness import require_same_words
from ...treebanks.support.arguments import each
from ..settings import Settings, given, look_ahead
from .predictions import Predictions
from .scores import Scores, accuracy, precision_recall_f1
from .separators import SeparatorEvidence, parts_of

_COLUMNS = [
    "labelled", "unlabelled", "gold", "system", "exact", "crossing", "uncrossed", "tags", "words", "functions",
    "with_function", "failed", "one",
]  # fmt: skip
METRICS = {
    **precision_recall_f1("Labelled", "", "labelled", "gold", "system"),
    **precision_recall_f1("Unlabelled", "unlabelled_", "unlabelled", "gold", "system"),
    "exact_match": accuracy("Exact match", "exact", "one"),
    "average_crossing": accuracy("Crossing brackets per tree", "crossing", "one", scale=1),
    "no_crossing": accuracy("No crossing", "uncrossed", "one"),
    "tagging": accuracy("Tagging accuracy", "tags", "words"),
    "function_accuracy": accuracy("Function-label accuracy", "functions", "with_function"),
}
_NEEDS = dict.fromkeys(METRICS, ("PHRASES",)) | {"tagging": ("TAGS",)}
_TELLING_TREES = 300  # so many of a gold file's first show its function separator


class TreePair(NamedTuple):
    """Two trees over the same words, as spans. The system's tree has no words if its parse failed."""

    gold: Tree
    system: Tree
    words: list[Leaf]
    system_words: list[Leaf]
    spans: list[Span]
    system_spans: list[Span]
    places: Sequence[int]  # of each of these words among all the tree's, which differs if punctuation is left out


def pair_trees(gold: Iterable[Tree], system: Iterable[Tree], settings: Settings) -> Iterator[TreePair]:
    for number, (ours, theirs) in enumerate(in_step(gold, system, check_words=False), 1):
        (words, spans), (guesses, guessed) = to_spans(ours), to_spans(theirs)
        if not words:
            raise no_words(ours)
        if guesses and words != guesses and [a.word for a in words] != [b.word for b in guesses]:
            require_same_words(ours, theirs, number)
        places: Sequence[int] = range(len(words))
        if not settings.punctuation:
            # The gold tags decide for both trees, so that a wrong tag cannot make them differ in length.
            kept = [not settings.tagset.is_punctuation(word.label, word.form) for word in words]
            at, places = [0, *accumulate(kept)], list(compress(places, kept))
            words, guesses = (list(compress(side, kept)) for side in (words, guesses))
            spans, guessed = ([(x, at[i], at[j]) for x, i, j in side if at[i] < at[j]] for side in (spans, guessed))
        yield TreePair(ours, theirs, words, guesses, spans, guessed, places)


def match_spans(
    gold: list[Span], system: list[Span], marks: str
) -> tuple[list[tuple[Span, Span]], list[Span], list[Span]]:
    """The pairs with one category and the same words, and what is left of each side. Equal labels pair first.

    `marks` separate a category from its functions.
    """
    if gold == system:
        return list(zip(gold, gold)), [], []
    waiting, pairs, rest = Counter(system), [], []
    for span in gold:
        if waiting.get(span):
            waiting[span] -= 1
            pairs.append((span, span))
        else:
            rest.append(span)
    by_category: dict[Span, list[Span]] = {}
    for span in waiting.elements():
        by_category.setdefault(_plain(span, marks), []).append(span)
    missed = []
    for span in rest:
        if candidates := by_category.get(_plain(span, marks)):
            pairs.append((span, candidates.pop(0)))
        else:
            missed.append(span)
    return pairs, missed, [span for spans in by_category.values() for span in spans]


def _plain(span: Span, marks: str) -> Span:
    return parts_of(span[0], marks).category, span[1], span[2]


def count_crossing(gold: Iterable[Span], system: Iterable[Span]) -> int:
    """The system's spans that cross a gold one."""
    extents = {span[1:] for span in gold}
    return sum(any(a < i < b < j or i < a < j < b for a, b in extents) for _, i, j in system if (i, j) not in extents)


def score_trees(gold: Iterable[Tree], system: Iterable[Tree], settings: Settings | None = None) -> Scores:
    """Score a system's trees. Function tags and indices do not count in a bracket's label."""
    settings = given(settings).for_trees()
    gold = each(gold, Tree, "gold")
    if not settings.punctuation:
        first, gold = look_ahead(gold)
        settings = settings.with_tagset_of(first)
    return score_pairs(pair_trees(gold, each(system, Tree, "system"), settings), settings)[0]


def score_pairs(pairs: Iterable[TreePair], settings: Settings) -> tuple[Scores, str]:
    """The scores, and the marks that were taken to separate functions."""
    marks, evidence = settings.function_separator, None
    if not marks:
        first, pairs = look_ahead(pairs, _TELLING_TREES)
        evidence = SeparatorEvidence(span[0] for pair in first for span in pair.spans)
        marks = evidence.marks
    predictions = Predictions()
    rows = []
    for pair in pairs:
        predictions.note(pair.system.comments)
        rows.append(_count(pair, marks, evidence))
    scores = Scores(METRICS, _COLUMNS, rows, settings.signature("brackets", outer="left-out", separator=marks))
    totals = scores.totals
    if evidence:
        evidence.require_no_other(totals["gold"])
    scores.facts = {"sentences": totals["one"], "words": totals["words"], "failed_parses": totals["failed"]}
    scores.unannotated = [] if totals["with_function"] else ["function_accuracy"]
    scores.unpredicted = predictions.lacking(_NEEDS)
    return scores, marks


@lru_cache(maxsize=1 << 14)
def _same_functions(gold: str, system: str, marks: str) -> bool | None:
    """None if neither label has a function."""
    wanted, guessed = parts_of(gold, marks).functions, parts_of(system, marks).functions
    return set(wanted) == set(guessed) if wanted or guessed else None


def _count(pair: TreePair, marks: str, evidence: SeparatorEvidence | None) -> tuple[int, ...]:
    matched, missed, spurious = match_spans(pair.spans, pair.system_spans, marks)
    failed = bool(pair.words) and not pair.system_words
    unlabelled, crossing, functions, with_function = len(matched), 0, 0, 0
    if spurious:
        mislabelled = (Counter(span[1:] for span in missed) & Counter(span[1:] for span in spurious)).total()
        unlabelled += mislabelled
        if mislabelled and evidence:
            evidence.note(pair.system, missed, spurious)
        crossing = count_crossing(pair.spans, spurious)
    for ours, theirs in matched:
        if ours[0].isalpha() and theirs[0].isalpha():
            continue
        if (right := _same_functions(ours[0], theirs[0], marks)) is not None:
            with_function += 1
            functions += right
    tags = sum([a.label == b.label for a, b in zip(pair.words, pair.system_words)])
    exact, uncrossed = not (missed or spurious or failed), not (crossing or failed)
    counts = len(matched), unlabelled, len(pair.spans), len(pair.system_spans), exact, crossing, uncrossed
    return *counts, tags, len(pair.words), functions, with_function, failed, 1
