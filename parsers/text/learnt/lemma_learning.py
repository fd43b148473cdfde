"""Learning the tables of a lemmatizer from a treebank's words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ....treebanks.model.sentences import UNSET
from .choosing import Lesson, learn_weights
from .lemmas import LONGEST_WORD, SAME, SHORT_ADDITION, Fold, LemmaTables, Lemmatizer, respelled

_MOST_ADDITIONS = 6  # for one ending
_MOST_ALTERNATIONS = 20
_MOST_PREFIXES = 3
_LEAST_PREFIX_USES = 5
_MANY_OPEN = 0.02  # of the distinct words
_PENALTY = 0.3


class Entry(NamedTuple):
    """A word in the treebank. `finer` is FEATS, or else XPOS."""

    form: str
    pos: str
    finer: str
    lemma: str


def learn_lemmas(entries: Iterable[Entry], fold: Fold) -> LemmaTables:
    counts = Counter(
        Entry(fold(form), pos, finer, SAME if lemma == respelled(form, fold) else lemma)
        for form, pos, finer, lemma in entries
    )
    pairs = list(dict.fromkeys((entry.form, _folded_lemma(entry, fold)) for entry in counts))
    tables = LemmaTables(_known(counts), {}, {}, [], _lowering(pairs), {})
    tables.leaves_open = sum(lemma == UNSET for _, lemma in pairs) > _MANY_OPEN * len(pairs)
    lemmatizer = Lemmatizer(tables, fold)
    changes = [_change(lemmatizer.lowered(form), lemmatizer.lowered(lemma)) for form, lemma in pairs]
    for (ending, addition), uses in Counter(change[1:] for change in changes if change).most_common():
        is_pattern = uses > 1 or len(addition) <= SHORT_ADDITION
        if is_pattern and len(tables.additions.setdefault(ending, [])) < _MOST_ADDITIONS:
            tables.additions[ending].append(addition)
    swaps = Counter(
        (ending[: len(addition)], addition)
        for _, ending, addition in filter(None, changes)
        if ending and 0 < len(addition) <= SHORT_ADDITION
    )
    for (letters, addition), _ in swaps.most_common(_MOST_ALTERNATIONS):
        tables.alternations.setdefault(letters, []).append(addition)
    prefixes = Counter(change[0] for change in changes if change and change[0]).most_common(_MOST_PREFIXES)
    tables.prefixes = [prefix for prefix, uses in prefixes if uses >= _LEAST_PREFIX_USES]
    tables.changes = _changes_by_pos(counts, dict(zip(pairs, changes)), fold)
    tables.weights = learn_weights(_lessons(counts, Lemmatizer(tables, fold), fold), _PENALTY)
    return tables


def _changes_by_pos(
    entries: Iterable[Entry], changes: dict[tuple[str, str], tuple[str, str, str] | None], fold: Fold
) -> dict[str, list[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for entry in entries:
        if change := changes[entry.form, _folded_lemma(entry, fold)]:
            found[entry.pos].add(f"{change[1]}>{change[2]}")
    return {pos: sorted(of_pos) for pos, of_pos in found.items()}


def _folded_lemma(entry: Entry, fold: Fold) -> str:
    return fold(entry.lemma) if entry.lemma else entry.form


def _known(counts: Counter[Entry]) -> dict[str, dict[str, dict[str, str]]]:
    totals: Counter[tuple[str, str, str]] = Counter()
    for entry, count in counts.items():
        totals[entry.form, entry.pos, entry.lemma] += count
    known: dict[str, dict[str, dict[str, str]]] = {}
    for (form, pos, lemma), _ in totals.most_common():
        known.setdefault(form, {}).setdefault(pos, {"": lemma})
    settled = set()
    for (form, pos, finer, lemma), _ in counts.most_common():
        if (form, pos, finer) not in settled and lemma != known[form][pos][""]:
            known[form][pos][finer] = lemma
        settled.add((form, pos, finer))
    return known


def _lowering(pairs: list[tuple[str, str]]) -> dict[str, str]:
    """Such as the dotted and the dotless I of Turkish."""
    firsts = Counter((form[0], lemma[0]) for form, lemma in pairs if form[0].isupper() and lemma[0].islower())
    usual: dict[str, str] = {}
    for (capital, small), _ in firsts.most_common():
        usual.setdefault(capital, small)
    lowering = {
        capital: small
        for capital, small in usual.items()
        if small != capital.lower() and (small.upper() == capital or capital.lower().startswith(small))
    }
    # A capital whose small letter is thus another's takes the one that is left for it.
    for small in sorted({letter for _, lemma in pairs for letter in lemma if letter.islower()}):
        if small.upper().lower() != small and small.upper().lower() in lowering.values():
            lowering.setdefault(small.upper(), small)
    return lowering


def _change(form: str, lemma: str) -> tuple[str, str, str] | None:
    """The prefix and the ending that go, and what is added. None for an irregular word."""
    if len(form) > LONGEST_WORD:
        return None
    if form.startswith(lemma):
        return "", form[len(lemma) :], ""
    blocks = SequenceMatcher(None, form, lemma, autojunk=False).get_matching_blocks()
    start, place, size = blocks[0]
    if place or not size:
        return None
    return form[:start], form[start + size :], lemma[size:]


def _lessons(counts: Counter[Entry], lemmatizer: Lemmatizer, fold: Fold) -> Iterator[Lesson]:
    """Each word is treated as if it were new."""
    words_of = Counter(lemma for _, lemma in {(entry.form, _folded_lemma(entry, fold)) for entry in counts})
    for entry in counts:
        lemma = _folded_lemma(entry, fold)
        if len(entry.form) <= LONGEST_WORD:
            candidates = lemmatizer.candidates(entry.form, entry.pos, [lemma] if words_of[lemma] == 1 else [])
            is_small = lemmatizer.lowered(entry.form) == entry.form
            candidates = [found for found in candidates if not (found.casing == "other" and is_small)]
            lemmas = [found.lemma for found in candidates]
            if lemma in lemmas and len(lemmas) > 1:
                cues = [lemmatizer.cues(*entry[:3], found, is_own=found.lemma == lemma) for found in candidates]
                yield Lesson(cues, lemmas.index(lemma))
