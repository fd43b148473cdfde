"""One pair of trees, compared as EVALB does it."""

import re

from ....treebanks.model.sentences import comparable
from ....treebanks.model.spans import Span, all_spans
from ....treebanks.model.trees import Leaf, Phrase
from ..span_matching import count_crossing
from .parameters import Parameters
from .result import ERROR, SKIPPED, VALID, Row

_QUOTES = ("'", '"', "/")
_NO_END = -1  # of a bracket that never closes: it is counted, but matches and crosses nothing


class _Side:
    """A tree, and which of its leaves count."""

    def __init__(self, root: Phrase, parameters: Parameters) -> None:
        self._root = root
        self._parameters = parameters
        self.leaves = root.leaves()
        self.kept = [not parameters.has("DELETE_LABEL", leaf.label) for leaf in self.leaves]

    def quotes(self) -> list[int]:
        return [
            place
            for place, leaf in enumerate(self.leaves)
            if leaf.word in _QUOTES and self._parameters.has("QUOTE_LABEL", leaf.label)
        ]

    def words_and_brackets(self, unclosed: int = 0) -> tuple[list[Leaf], list[Span]]:
        """The brackets are in the order in which they open, as EVALB matches them."""
        decisions = iter(self.kept)
        words, spans = all_spans(self._root, lambda _: next(decisions))
        brackets = [(re.split("[-=]", label)[0], start, end) for label, start, end in reversed(spans[:-1])]
        brackets[:unclosed] = [(label, start, _NO_END) for label, start, _ in brackets[:unclosed]]
        return words, [span for span in brackets if not self._parameters.deletes_phrase(span[0])]


def length_of(leaves: list[Leaf], parameters: Parameters) -> int:
    return sum(not parameters.has("DELETE_LABEL_FOR_LENGTH", leaf.label) for leaf in leaves)


def count(gold: Phrase, system: Phrase, parameters: Parameters, unclosed: int) -> tuple[Row, str | None]:
    """The sentence's row, and for an error sentence the reason. The system's first `unclosed` brackets have no end."""
    gold_side = _Side(gold, parameters)
    system_side = _Side(system, parameters)
    length = length_of(gold_side.leaves, parameters)
    if not any(system_side.kept):
        return Row(length, SKIPPED), None
    if sum(gold_side.kept) != sum(system_side.kept):
        _restore_quotes(gold_side, system_side)
    words, spans = gold_side.words_and_brackets()
    guesses, guessed = system_side.words_and_brackets(unclosed)
    if len(words) != len(guesses):
        return Row(length, ERROR), f"{len(guesses)} words against the gold tree's {len(words)}"
    for ours, theirs in zip(words, guesses):
        if not parameters.same("EQ_WORD", comparable(ours.word), comparable(theirs.word)):
            return Row(length, ERROR), f"'{theirs.word}' against the gold tree's '{ours.word}'"
    matched = _count_matches(spans, guessed, parameters)
    tags = sum(parameters.same("EQ_LABEL", ours.label, theirs.label) for ours, theirs in zip(words, guesses))
    return Row(length, VALID, matched, len(spans), len(guessed), count_crossing(spans, guessed), len(words), tags), None


def _restore_quotes(gold: _Side, system: _Side) -> None:
    """Keep a quotation mark that only one tree tags with a deleted label."""
    gold_quotes = gold.quotes()
    for j in system.quotes():
        for i in gold_quotes:
            if gold.kept[i] != system.kept[j] and sum(gold.kept[:i]) == sum(system.kept[:j]):
                gold.kept[i] = True
                system.kept[j] = True


def _count_matches(gold: list[Span], system: list[Span], parameters: Parameters) -> int:
    waiting: dict[tuple[int, int], list[str]] = {}
    for label, start, end in system:
        waiting.setdefault((start, end), []).append(label)
    is_labelled = parameters.numbers["LABELED"]
    matched = 0
    for label, start, end in gold:
        candidates = waiting.get((start, end), [])
        for candidate in candidates:
            if not is_labelled or parameters.same("EQ_LABEL", label, candidate):
                candidates.remove(candidate)
                matched += 1
                break
    return matched
