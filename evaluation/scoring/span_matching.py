"""Two trees over the same words as spans, and which of those match or cross."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress
from typing import NamedTuple

from ...treebanks.model.checks import no_words
from ...treebanks.model.spans import Span, to_spans
from ...treebanks.model.trees import Leaf, Tree
from ...treebanks.pairing.in_step import in_step
from ...treebanks.pairing.sameness import require_same_words
from ..separators import parts_of
from ..settings import Settings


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
    # The words are compared here, from the spans' leaves, which saves a walk through each tree.
    for number, (ours, theirs) in enumerate(in_step(gold, system, check_words=False), 1):
        words, spans = to_spans(ours)
        guesses, guessed = to_spans(theirs)
        if not words:
            raise no_words(ours)
        if guesses and words != guesses and [a.word for a in words] != [b.word for b in guesses]:
            require_same_words(ours, theirs, number)
        pair = TreePair(ours, theirs, words, guesses, spans, guessed, range(len(words)))
        yield pair if settings.punctuation else _without_punctuation(pair, settings)


def _without_punctuation(pair: TreePair, settings: Settings) -> TreePair:
    """The gold tags decide for both trees, so that a wrong tag cannot make them differ in length."""
    kept = [not settings.tagset.is_punctuation(word.label, word.form) for word in pair.words]
    kept_before = [0, *accumulate(kept)]

    def narrowed(spans: list[Span]) -> list[Span]:
        return [(label, kept_before[i], kept_before[j]) for label, i, j in spans if kept_before[i] < kept_before[j]]

    return pair._replace(
        words=list(compress(pair.words, kept)),
        system_words=list(compress(pair.system_words, kept)),
        spans=narrowed(pair.spans),
        system_spans=narrowed(pair.system_spans),
        places=list(compress(pair.places, kept)),
    )


def match_spans(
    gold: list[Span], system: list[Span], marks: str
) -> tuple[list[tuple[Span, Span]], list[Span], list[Span]]:
    """The pairs with one category and the same words, and what is left of each side. Equal labels pair first.

    `marks` separate a category from its functions.
    """
    if gold == system:
        return list(zip(gold, gold)), [], []
    waiting = Counter(system)
    pairs = []
    rest = []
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
