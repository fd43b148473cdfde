"""Lemmas from words and their tags: looked up, or else made by the likeliest of the changes that training showed."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from difflib import SequenceMatcher
from functools import cached_property, lru_cache
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import astuple

from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from .choosing import Lesson, Weights, learn_weights, score

Fold = Callable[[str], str]
# Of a candidate: the arguments of `_cues_of_change` but for the last, those of `_cues_of_lemma`, and its other cues
_Evidence = tuple[tuple[str, int, str], tuple[str, int, str, int, str, str, str, str], list[str]]
_SAME = ""  # in place of a lemma that is its word
_LONGEST_WORD = 60  # a longer one is its own lemma
_SHORTEST_STEM = 2  # of a known lemma, after which any ending may be cut
_MOST_ADDITIONS = 6  # for one ending
_MOST_ALTERNATIONS = 20
_SHORT_ADDITION = 2  # a longer one that only one word has is irregular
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


class LemmaTables(Struct):
    # By folded word, then by part of speech: the commonest lemma under "", and other ones under their finer tags
    known: dict[str, dict[str, dict[str, str]]]
    additions: dict[str, list[str]]  # what may take the place of each ending
    alternations: dict[str, list[str]]  # what the last letters of a stem may be in its lemma
    prefixes: list[str]  # that lemmas lack
    lowering: dict[str, str]  # the capitals that this language makes small in its own way
    weights: Weights
    leaves_open: bool = False  # whether the treebank gives whole kinds of words no lemma, so that new ones get none
    # For each part of speech, the changes that it had, as "ending>addition". Other ones must give a known lemma.
    changes: dict[str, list[str]] = {}


class _Candidate(Struct, gc=False):
    lemma: str
    casing: str
    prefix: str
    stem: str
    ending: str
    addition: str


class Lemmatizer:
    def __init__(self, tables: LemmaTables, fold: Fold) -> None:
        self.tables = tables
        self._fold = fold
        self._lowering = str.maketrans(tables.lowering)
        self._changes_of = {pos: frozenset(changes) for pos, changes in tables.changes.items()}
        self._of_change = _remembered_score(tables.weights, _cues_of_change)
        self._of_lemma = _remembered_score(tables.weights, _cues_of_lemma)
        self._lemma = lru_cache(maxsize=1 << 16)(self._find)
        self._stock: dict[str, Counter[str]] = defaultdict(Counter)  # for each lemma, its words by part of speech
        for form, by_pos in tables.known.items():
            for pos, lemmas in by_pos.items():
                for lemma in set(lemmas.values()) - {UNSET}:
                    self._stock[fold(lemma) if lemma else form][pos] += 1

    def lemmas(self, forms: list[str], pos: list[str], finer: list[str]) -> list[str]:
        return list(map(self._lemma, forms, pos, finer))

    def lowered(self, word: str) -> str:
        return word if word.islower() else word.translate(self._lowering).lower()

    def _find(self, typed: str, pos: str, finer: str) -> str:
        form = self._fold(typed)
        if lemmas := self.tables.known.get(form, {}).get(pos):
            return lemmas.get(finer, lemmas[""]) or _respelled(typed, self._fold)
        if len(form) > _LONGEST_WORD:
            return typed
        candidates = self.candidates(form, pos)
        if len(candidates) == 1:
            return _respelled(typed, self._fold)
        scores = [
            self._of_change(*change, finer) + self._of_lemma(*lemma) + score(self.tables.weights, letters)
            for change, lemma, letters in self.evidence(form, pos, candidates)
        ]
        lemma = candidates[scores.index(max(scores))].lemma
        return _respelled(typed, self._fold) if lemma == form else lemma

    def candidates(self, form: str, pos: str, hidden: Container[str] = ()) -> list[_Candidate]:
        """The first is the word itself. `hidden` are lemmas that count as unknown."""
        found: dict[str, _Candidate] = {}
        casings = {form: "same"}
        if casings.setdefault(self.lowered(form), "lower") == "lower":
            casings.setdefault(form[0] + self.lowered(form[1:]), "title")
        for cased, casing in casings.items():
            for prefix in ["", *filter(cased.startswith, self.tables.prefixes)]:
                for stem, ending, addition in self._changes(cased[len(prefix) :], pos, hidden):
                    if stem + addition not in found and stem == stem.strip():
                        found[stem + addition] = _Candidate(stem + addition, casing, prefix, stem, ending, addition)
        for lemma in self._of_relatives(form):
            found.setdefault(lemma, _Candidate(lemma, "other", "", "", "", ""))
        if self.tables.leaves_open:
            found[UNSET] = _Candidate(UNSET, "unset", "", form, "", UNSET)
        return list(found.values())

    def _changes(self, word: str, pos: str, hidden: Container[str]) -> Iterator[tuple[str, str, str]]:
        stock = self._stock
        alternants = self._alternants
        additions = self.tables.additions
        for cut in range(len(word), 0, -1):
            stem = word[:cut]
            ending = word[cut:]
            is_known = stem in stock and cut >= _SHORTEST_STEM and stem not in hidden
            if not ending[:1].isalnum() or (is_known and (pos in stock[stem] or self._is_usual(pos, ending, ""))):
                yield stem, ending, ""
            for addition in additions.get(ending, ()):
                if self._is_usual(pos, ending, addition) or (
                    stem + addition in stock and stem + addition not in hidden
                ):
                    yield stem, ending, addition
            for lemma, kept in alternants.get(stem, ()):
                if pos in stock[lemma] and lemma not in hidden:
                    yield word[:kept], word[kept:], lemma[kept:]

    def _is_usual(self, pos: str, ending: str, addition: str) -> bool:
        return pos not in self._changes_of or f"{ending}>{addition}" in self._changes_of[pos]

    @cached_property
    def _alternants(self) -> dict[str, list[tuple[str, int]]]:
        """For each stem that a known lemma may have in its words: that lemma, and how many letters they share."""
        in_words = defaultdict(list)
        for letters, in_lemmas in self.tables.alternations.items():
            for of_lemma in in_lemmas:
                in_words[of_lemma].append(letters)
        alternants = defaultdict(list)
        for lemma in self._stock:
            for kept in range(max(len(lemma) - _SHORT_ADDITION, _SHORTEST_STEM), len(lemma)):
                for letters in in_words.get(lemma[kept:], ()):
                    alternants[lemma[:kept] + letters].append((lemma, kept))
        return alternants

    def _of_relatives(self, form: str) -> list[str]:
        """The lemmas of this word with other tags, or in small letters."""
        spellings = dict.fromkeys([form, self.lowered(form)])
        entries = [(word, lemmas) for word in spellings for lemmas in self.tables.known.get(word, {}).values()]
        return [self._fold(lemmas[""] or word) for word, lemmas in entries if lemmas[""] != UNSET]

    def evidence(
        self, form: str, pos: str, candidates: list[_Candidate], own: Container[str] = ()
    ) -> Iterator[_Evidence]:
        """In training, `own` has this word's lemmas: it must not count as evidence for them."""
        lower = self.lowered(form)
        shape = "a" if lower == form else "AA" if form.isupper() else "Aa"
        small = self.tables.known.get(lower, {}).get(pos) if lower != form else None
        of_small = small and self._fold(small[""] or lower)
        for lemma, casing, prefix, stem, ending, addition in map(astuple, candidates):
            change = f"{prefix}-{ending.lower()}>{addition}" if casing != "other" else "other"
            known = "k00"
            if words := self._stock.get(lemma):
                known = f"k{min(words[pos] - (lemma in own), 3)}{min(words.total() - words[pos], 1)}"
            of_lemma = (known, len(lemma), ending[:1], len(ending), addition, shape, casing, pos)
            of_letters = [
                f"c1 {change} {stem[-1:]}",
                f"c2 {change} {stem[-2:]}",
                f"c3 {change} {stem[-3:]}",
                f"e2 {stem[-1:]} {ending[:2]} {addition}",
                f"l2 {lemma[-2:]} {pos}",
                f"l3 {lemma[-3:]} {pos}",
                f"l4 {lemma[-4:]}",
                f"r {lemma == of_small} {bool(of_small)} {pos}",
            ]
            yield (change, len(ending), pos), of_lemma, of_letters


def _respelled(word: str, fold: Fold) -> str:
    """With its letters folded, so that all its spellings have one lemma. Digits, marks and joiners stay."""
    if fold(word) == word:
        return word
    runs = groupby(word, lambda letter: unicodedata.category(letter)[0] in "LM")
    return "".join(fold("".join(run)) if are_letters else "".join(run) for are_letters, run in runs)


def _cues_of_change(change: str, cut: int, pos: str, finer: str) -> list[str]:
    return [
        f"c {change}",
        f"cp {change} {pos}",
        f"ct {change} {pos} {finer}",
        f"n {cut} {pos} {finer}",
        *[f"cf {change} {feature}" for feature in _features(finer)],
    ]


@lru_cache(maxsize=1 << 12)
def _features(finer: str) -> list[str]:
    return [f"{name}={value}" for name, value in Features.parse(finer).items()] if "=" in finer else []


def _cues_of_lemma(
    known: str, length: int, first_cut: str, cut: int, addition: str, shape: str, casing: str, pos: str
) -> list[str]:
    return [
        f"{known} {pos}",
        f"{known} {min(length, 6)}",
        f"{known} {pos} {bool(cut)} {shape}",
        f"{known} {first_cut} {addition}",
        f"{known} {min(cut, 8)} {pos}",
        f"e {first_cut} {addition} {pos}",
        f"s {shape} {casing} {pos}",
    ]


def _remembered_score(weights: Weights, cues_of: Callable[..., list[str]]) -> Callable[..., float]:
    """Many candidates of many words share these cues."""
    return lru_cache(maxsize=1 << 15)(lambda *facts: score(weights, cues_of(*facts)))


def learn_lemmas(entries: Iterable[Entry], fold: Fold) -> LemmaTables:
    counts = Counter(
        Entry(fold(form), pos, finer, _SAME if lemma == _respelled(form, fold) else lemma)
        for form, pos, finer, lemma in entries
    )
    pairs = list(dict.fromkeys((entry.form, _folded_lemma(entry, fold)) for entry in counts))
    tables = LemmaTables(_known(counts), {}, {}, [], _lowering(pairs), {})
    tables.leaves_open = sum(lemma == UNSET for _, lemma in pairs) > _MANY_OPEN * len(pairs)
    lemmatizer = Lemmatizer(tables, fold)
    changes = [_change(lemmatizer.lowered(form), lemmatizer.lowered(lemma)) for form, lemma in pairs]
    for (ending, addition), uses in Counter(change[1:] for change in changes if change).most_common():
        is_pattern = uses > 1 or len(addition) <= _SHORT_ADDITION
        if is_pattern and len(tables.additions.setdefault(ending, [])) < _MOST_ADDITIONS:
            tables.additions[ending].append(addition)
    swaps = Counter(
        (ending[: len(addition)], addition)
        for _, ending, addition in filter(None, changes)
        if ending and 0 < len(addition) <= _SHORT_ADDITION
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
    if len(form) > _LONGEST_WORD:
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
        if len(entry.form) <= _LONGEST_WORD:
            candidates = lemmatizer.candidates(entry.form, entry.pos, [lemma] if words_of[lemma] == 1 else [])
            is_small = lemmatizer.lowered(entry.form) == entry.form
            candidates = [found for found in candidates if not (found.casing == "other" and is_small)]
            lemmas = [found.lemma for found in candidates]
            if lemma in lemmas and len(lemmas) > 1:
                cues = [
                    [*_cues_of_change(*of_change, entry.finer), *_cues_of_lemma(*of_lemma), *of_letters]
                    for of_change, of_lemma, of_letters in lemmatizer.evidence(
                        entry.form, entry.pos, candidates, [lemma]
                    )
                ]
                yield Lesson(cues, lemmas.index(lemma))
