"""Bracket scores. No sentence is skipped, and a failed parse has no bracket and no tag right."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ...treebanks.model.spans import Bracket
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import each
from ..separators import SeparatorEvidence, parts_of
from ..settings import Settings, given, look_ahead
from .predictions import Predictions
from .scores import Scores, accuracy, precision_recall_f1
from .span_matching import TreePair, count_crossing, count_crossing_with_gaps, match_spans, pair_trees, tag_of

_COLUMNS = [
    "labelled", "unlabelled", "gold", "system", "exact", "crossing", "uncrossed", "tags", "words", "functions",
    "with_function", "failed", "one", "discontinuous", "gold_discontinuous", "system_discontinuous",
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
# Only where the gold file has discontinuous phrases
_OF_DISCONTINUOUS = precision_recall_f1(
    "Discontinuous", "discontinuous_", "discontinuous", "gold_discontinuous", "system_discontinuous"
)
_TELLING_TREES = 300  # so many of a gold file's first show its function separator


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
    marks = settings.function_separator
    evidence = None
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
    if totals["gold_discontinuous"]:
        scores.metrics = METRICS | _OF_DISCONTINUOUS
        scores.facts["discontinuous_phrases"] = totals["gold_discontinuous"]
    scores.unpredicted = predictions.lacking(dict.fromkeys(scores.metrics, ("PHRASES",)) | {"tagging": ("TAGS",)})
    return scores, marks


@lru_cache(maxsize=1 << 14)
def _same_functions(gold: str, system: str, marks: str) -> bool | None:
    """None if neither label has a function."""
    wanted, guessed = parts_of(gold, marks).functions, parts_of(system, marks).functions
    return set(wanted) == set(guessed) if wanted or guessed else None


def _count(pair: TreePair, marks: str, evidence: SeparatorEvidence | None) -> tuple[int, ...]:
    """One row of _COLUMNS."""
    matched, missed, spurious = match_spans(pair.spans, pair.system_spans, marks)
    failed = bool(pair.words) and not pair.system_words
    unlabelled = len(matched)
    crossing = 0
    may_have_gaps = pair.may_have_gaps
    discontinuous = _count_discontinuous(pair, missed) if may_have_gaps else (0, 0, 0)
    if spurious:
        mislabelled = (Counter(span[1:] for span in missed) & Counter(span[1:] for span in spurious)).total()
        unlabelled += mislabelled
        if mislabelled and evidence:
            evidence.note(pair.system, missed, spurious)
        crossing = (count_crossing_with_gaps if may_have_gaps else count_crossing)(pair.spans, spurious)
    functions, with_function = _count_functions(matched, marks)
    tags = sum([a.label == b.label or tag_of(a) == tag_of(b) for a, b in zip(pair.words, pair.system_words)])
    exact = not (missed or spurious or failed)
    uncrossed = not (crossing or failed)
    return (
        len(matched), unlabelled, len(pair.spans), len(pair.system_spans), exact, crossing, uncrossed, tags,
        len(pair.words), functions, with_function, failed, 1, *discontinuous,
    )  # fmt: skip


def _count_discontinuous(pair: TreePair, missed: list[Bracket]) -> tuple[int, int, int]:
    """The right ones, the gold ones and the system's."""
    gold, lost, system = (sum(map(pair.is_discontinuous, spans)) for spans in (pair.spans, missed, pair.system_spans))
    return gold - lost, gold, system


def _count_functions(matched: list[tuple[Bracket, Bracket]], marks: str) -> tuple[int, int]:
    """How many of these brackets have the right functions, and how many have any on either side."""
    right = 0
    with_function = 0
    for ours, theirs in matched:
        if ours[0].isalpha() and theirs[0].isalpha():
            continue
        verdict = _same_functions(ours[0], theirs[0], marks)
        if verdict is not None:
            with_function += 1
            right += verdict
    return right, with_function
