"""Bracket scores. No sentence is skipped, and a failed parse has no bracket and no tag right."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, zip_longest
from typing import NamedTuple

from ..treebanks.labels import split_label
from ..treebanks.spans import Span, to_spans
from ..treebanks.trees import Leaf, Tree
from ..treebanks.validation import no_words
from .alignment import ended_early, require_same_words
from .scores import Scores, accuracy, precision_recall_f1
from .settings import Settings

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
    sentences = ((tree for tree in trees if not tree.is_metadata) for trees in (gold, system))
    for number, (ours, theirs) in enumerate(zip_longest(*sentences), 1):
        if ours is None or theirs is None:
            raise ended_early(ours or theirs, number, "system" if ours else "gold")
        (words, spans), (guesses, guessed) = to_spans(ours), to_spans(theirs)
        if not words:
            raise no_words(ours)
        if guesses and words != guesses and [a.word for a in words] != [b.word for b in guesses]:
            require_same_words(ours, theirs, number)
        places: Sequence[int] = range(len(words))
        if not settings.punctuation:
            # The gold tags decide for both trees, so that a wrong tag cannot make them differ in length.
            kept = [not settings.tagset.is_punctuation(word.label) for word in words]
            at, places = [0, *accumulate(kept)], list(compress(places, kept))
            words, guesses = (list(compress(side, kept)) for side in (words, guesses))
            spans, guessed = ([(x, at[i], at[j]) for x, i, j in side if at[i] < at[j]] for side in (spans, guessed))
        yield TreePair(ours, theirs, words, guesses, spans, guessed, places)


def match_spans(gold: list[Span], system: list[Span]) -> tuple[list[tuple[Span, Span]], list[Span], list[Span]]:
    """The pairs with one category and the same words, and what is left of each side. Equal labels pair first."""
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
        by_category.setdefault(_plain(span), []).append(span)
    missed = []
    for span in rest:
        if candidates := by_category.get(_plain(span)):
            pairs.append((span, candidates.pop(0)))
        else:
            missed.append(span)
    return pairs, missed, [span for spans in by_category.values() for span in spans]


def _plain(span: Span) -> Span:
    return split_label(span[0]).category, span[1], span[2]


def count_crossing(gold: Iterable[Span], system: Iterable[Span]) -> int:
    """The system's spans that cross a gold one."""
    extents = {span[1:] for span in gold}
    return sum(any(a < i < b < j or i < a < j < b for a, b in extents) for _, i, j in system if (i, j) not in extents)


def score_trees(gold: Iterable[Tree], system: Iterable[Tree], settings: Settings | None = None) -> Scores:
    """Score a system's trees. Function tags and indices do not count in a bracket's label."""
    settings = settings or Settings()
    return score_pairs(pair_trees(gold, system, settings), settings)


def score_pairs(pairs: Iterable[TreePair], settings: Settings) -> Scores:
    scores = Scores(METRICS, _COLUMNS, list(map(_count, pairs)), settings.signature("brackets", outer="left-out"))
    totals = scores.totals
    scores.facts = {"sentences": totals["one"], "words": totals["words"], "failed_parses": totals["failed"]}
    scores.unannotated = [] if totals["with_function"] else ["function_accuracy"]
    return scores


def _count(pair: TreePair) -> tuple[int, ...]:
    matched, missed, spurious = match_spans(pair.spans, pair.system_spans)
    failed = bool(pair.words) and not pair.system_words
    unlabelled, crossing, functions, with_function = len(matched), 0, 0, 0
    if spurious:
        unlabelled += (Counter(span[1:] for span in missed) & Counter(span[1:] for span in spurious)).total()
        crossing = count_crossing(pair.spans, spurious)
    for ours, theirs in matched:
        if "-" in ours[0] or "-" in theirs[0]:
            wanted, guessed = split_label(ours[0]).functions, split_label(theirs[0]).functions
            if wanted or guessed:
                with_function += 1
                functions += wanted == guessed or set(wanted) == set(guessed)
    tags = sum([a.label == b.label for a, b in zip(pair.words, pair.system_words)])
    exact, uncrossed = not (missed or spurious or failed), not (crossing or failed)
    counts = len(matched), unlabelled, len(pair.spans), len(pair.system_spans), exact, crossing, uncrossed
    return *counts, tags, len(pair.words), functions, with_function, failed, 1
