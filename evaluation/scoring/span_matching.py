"""Two trees over the same words as spans, and which of those match or cross."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from ...treebanks.model.checks import no_words
from ...treebanks.model.labels import split_label
from ...treebanks.model.spans import Bracket, bracket_of, has_gap, runs_of, to_brackets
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
    spans: Sequence[Bracket]
    system_spans: Sequence[Bracket]
    places: Sequence[int]  # of each of these words among all the tree's, which differs if punctuation is left out

    @property
    def may_have_gaps(self) -> bool:
        return any(word.position is not None for word in self.words[:1] + self.system_words[:1])

    def is_discontinuous(self, bracket: Bracket) -> bool:
        """A gap of punctuation alone does not count, since many treebanks hang all of that on the root."""
        if not has_gap(bracket):
            return False
        from ..tagsets import is_spelled_as_punctuation  # only now, since YAML takes long to import

        gaps = (self.words[before.stop : after.start] for before, after in pairwise(runs_of(bracket)))
        # Unicode has ` among the symbols, though it stands for an opening quotation mark.
        return not all(is_spelled_as_punctuation(word.form.strip("`")) for gap in gaps for word in gap)


def tag_of(word: Leaf) -> str:
    """Without the edge label that some notations give a word. A fuller tag in a field is not scored."""
    if word.xpos is None:
        return word.label
    return word.xpos if word.label.startswith(word.xpos) else split_label(word.label).category


def guessed_tag(gold: Leaf, system: Leaf) -> str:
    """Plain brackets cannot say which part of a label is the tag, so an equal label has the gold tag."""
    return tag_of(gold if gold.label == system.label else system)


def pair_trees(gold: Iterable[Tree], system: Iterable[Tree], settings: Settings) -> Iterator[TreePair]:
    # The words are compared here, from the spans' leaves, which saves a walk through each tree.
    for number, (ours, theirs) in enumerate(in_step(gold, system, check_words=False), 1):
        words, spans = to_brackets(ours)
        guesses, guessed = to_brackets(theirs)
        if not words:
            raise no_words(ours)
        if guesses and words != guesses and [a.word for a in words] != [b.word for b in guesses]:
            require_same_words(ours, theirs, number)
        pair = TreePair(ours, theirs, words, guesses, spans, guessed, range(len(words)))
        yield pair if settings.punctuation else _without_punctuation(pair, settings)


def _without_punctuation(pair: TreePair, settings: Settings) -> TreePair:
    """The gold tags decide for both trees, so that a wrong tag cannot make them differ in length."""
    kept = [not settings.tagset.is_punctuation(tag_of(word), word.form) for word in pair.words]
    kept_before = [0, *accumulate(kept)]

    def narrowed(spans: Sequence[Bracket]) -> list[Bracket]:
        brackets: list[Bracket] = []
        for span in spans:
            if has_gap(span):
                # A run or a gap of punctuation alone now starts where it ends, and both its edges go.
                counts = Counter(kept_before[edge] for edge in span[1:])
                if edges := [edge for edge, count in counts.items() if count % 2]:
                    brackets.append(bracket_of(span[0], edges))
            elif kept_before[span[1]] < kept_before[span[2]]:
                brackets.append((span[0], kept_before[span[1]], kept_before[span[2]]))
        return brackets

    return pair._replace(
        words=list(compress(pair.words, kept)),
        system_words=list(compress(pair.system_words, kept)),
        spans=narrowed(pair.spans),
        system_spans=narrowed(pair.system_spans),
        places=list(compress(pair.places, kept)),
    )


def match_spans(
    gold: Sequence[Bracket], system: Sequence[Bracket], marks: str
) -> tuple[list[tuple[Bracket, Bracket]], list[Bracket], list[Bracket]]:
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
    by_category: dict[Bracket, list[Bracket]] = {}
    for span in waiting.elements():
        by_category.setdefault(_plain(span, marks), []).append(span)
    missed = []
    for span in rest:
        if candidates := by_category.get(_plain(span, marks)):
            pairs.append((span, candidates.pop(0)))
        else:
            missed.append(span)
    return pairs, missed, [span for spans in by_category.values() for span in spans]


def _plain(span: Bracket, marks: str) -> Bracket:
    return parts_of(span[0], marks).category, *span[1:]


def count_crossing(gold: Iterable[Bracket], system: Iterable[Bracket]) -> int:
    """The system's spans that cross a gold one. None may have a gap."""
    extents = {span[1:3] for span in gold}
    guesses = (span[1:3] for span in system if span[1:] not in extents)
    return sum(any(a < i < b < j or i < a < j < b for a, b in extents) for i, j in guesses)


def count_crossing_with_gaps(gold: Iterable[Bracket], system: Iterable[Bracket]) -> int:
    """Two sets of words cross if they share some, and neither holds the other."""
    wanted = set(map(_word_bits, gold))
    guesses = (guess for guess in map(_word_bits, system) if guess not in wanted)
    return sum(any(guess & words not in (0, guess, words) for words in wanted) for guess in guesses)


def _word_bits(bracket: Bracket) -> int:
    """Its set of words, with a bit for each."""
    return sum((1 << run.stop) - (1 << run.start) for run in runs_of(bracket))
