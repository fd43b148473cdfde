"""ELAS and EULAS, counted as the official UD scorer counts them. Like it, they leave out the arcs of empty nodes."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.values import UNSET, EnhancedArc, NodeId, parse_enhanced, universal
from ...treebanks.pairing.by_characters import UNMATCHED, Aligned

COLUMNS = ["elas", "eulas", "gold_enhanced", "system_enhanced"]
WordArc = tuple[int, EnhancedArc]  # with the id of its dependent
_Arcs = tuple[EnhancedArc, ...]
_Counts = tuple[int, int, int, int]  # one value for each of COLUMNS
_NOTHING = (0, 0, 0, 0)
_DEPS = attrgetter("deps")


class Mismatch(NamedTuple):
    """The arcs that only one side has."""

    missed: set[WordArc]
    spurious: list[set[WordArc]]  # for each of the system's sentences, by its own ids


def count_enhanced(aligned: Aligned, is_left_out: Callable[[Word], bool] | None = None) -> tuple[int, ...]:
    """One value for each of COLUMNS."""
    gold = aligned.gold.words
    if aligned.partners is None:
        ours = list(map(_DEPS, gold))
        theirs = list(map(_DEPS, aligned.words))
        if ours.count(UNSET) == theirs.count(UNSET) == len(gold):
            return _NOTHING
        rows = list(map(_compare_columns, ours, theirs))
    else:
        guesses: dict[int, list[EnhancedArc]] = {word.id: [] for word in gold}
        for source, partners in zip(aligned.sources, aligned.partners):
            for _, (word, arc) in _by_gold_ids(source, partners):
                guesses[word].append(arc)
        rows = [_compare(_scored_arcs(word.deps), tuple(guesses[word.id])) for word in gold]
    rows += [_compare_columns(UNSET, word.deps) for word in aligned.extra]
    if is_left_out:
        rows = [row for row, word in zip(rows, gold + aligned.extra) if not is_left_out(word)]
    return tuple(map(sum, zip(_NOTHING, *rows)))


def mismatch(aligned: Aligned) -> Mismatch:
    wanted = set(_arcs_of(aligned.gold))
    if aligned.partners is None:
        given = set(_arcs_of(aligned.sources[0]))
        return Mismatch(wanted - given, [given - wanted])
    found = Mismatch(set(wanted), [])
    for source, partners in zip(aligned.sources, aligned.partners):
        right = {own: renamed for own, renamed in _by_gold_ids(source, partners) if renamed in wanted}
        found.missed.difference_update(right.values())
        here = {(word, arc) for word, arc in _arcs_of(source) if partners[word - 1] != UNMATCHED}
        found.spurious.append(here - right.keys())
    return found


def _arcs_of(sentence: Sentence) -> list[WordArc]:
    return [(word.id, arc) for word in sentence.words for arc in _scored_arcs(word.deps)]


def _by_gold_ids(source: Sentence, partners: list[int]) -> Iterator[tuple[WordArc, WordArc]]:
    """Each arc into a word that has a gold partner: as it is, and with the ids of the gold sentence."""
    gold_ids = {0: 0} | {word: partner for word, partner in enumerate(partners, 1) if partner > 0}
    for word, arc in _arcs_of(source):
        if word in gold_ids:
            head = NodeId(gold_ids.get(arc.head.word, UNMATCHED))
            yield (word, arc), (gold_ids[word], EnhancedArc(head, arc.label))


@lru_cache(maxsize=1 << 14)
def _scored_arcs(deps: str) -> _Arcs:
    return tuple([arc for arc in parse_enhanced(deps) or () if not arc.head.empty])


@lru_cache(maxsize=1 << 15)
def _compare_columns(gold: str, system: str) -> _Counts:
    return _compare(_scored_arcs(gold), _scored_arcs(system))


def _compare(gold: _Arcs, system: _Arcs) -> _Counts:
    """Every pair that fits counts, so two arcs from one head that differ only in a subtype are four for EULAS."""
    labelled = 0
    universally = 0
    for head, label in gold:
        for guessed_head, guess in system:
            if head == guessed_head:
                labelled += label == guess
                universally += label == guess or without_subtypes(label) == without_subtypes(guess)
    return labelled, universally, len(gold), len(system)


def without_subtypes(label: str) -> tuple[str, ...]:
    """Where empty nodes were collapsed, a label is a path, as in conj:and>nsubj."""
    return tuple(map(universal, label.split(">")))
