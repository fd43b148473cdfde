"""Lemmas from words and their tags: looked up, or else made by the likeliest of the changes that training showed."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from functools import cached_property, lru_cache
from itertools import groupby

from msgspec import Struct
from msgspec.structs import astuple

from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from .choosing import Weights, score

Fold = Callable[[str], str]
_Facts = tuple[int, bool, int, str, int, str, str, str, str]  # of a candidate, as `_cues_of_lemma` names them
SAME = ""  # in place of a lemma that is its word
LONGEST_WORD = 60  # a longer one is its own lemma
_SHORTEST_STEM = 2  # of a known lemma, after which any ending may be cut
SHORT_ADDITION = 2  # a longer one that only one word has is irregular
_HOPELESS = 3  # so far under the best score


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
    change: str  # as "prefix-ending>addition"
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
            return lemmas.get(finer, lemmas[""]) or respelled(typed, self._fold)
        if len(form) > LONGEST_WORD:
            return typed
        lemma = self._best(form, pos, finer, self.candidates(form, pos))
        return respelled(typed, self._fold) if lemma == form else lemma

    def _best(self, form: str, pos: str, finer: str, candidates: list[_Candidate]) -> str:
        """The letters, which take longest, are weighed only for candidates that the other cues leave a chance."""
        if len(candidates) == 1:
            return form
        shape = self._shape(form)
        scores = [
            self._of_change(found.change, len(found.ending), pos, finer)
            + self._of_lemma(self._facts(found, pos, shape))
            for found in candidates
        ]
        least = max(scores) - _HOPELESS
        hopeful = [(total, found) for total, found in zip(scores, candidates) if total > least]
        if len(hopeful) == 1:
            return hopeful[0][1].lemma
        of_small = self._lemma_in_small_letters(form, pos)
        scores = [
            total + score(self.tables.weights, _cues_of_letters(found, pos, of_small)) for total, found in hopeful
        ]
        return hopeful[scores.index(max(scores))][1].lemma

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
                        change = f"{prefix}-{ending.lower()}>{addition}"
                        found[stem + addition] = _Candidate(stem + addition, casing, change, stem, ending, addition)
        for lemma in self._of_relatives(form):
            found.setdefault(lemma, _Candidate(lemma, "other", "other", "", "", ""))
        if self.tables.leaves_open:
            found[UNSET] = _Candidate(UNSET, "unset", f"->{UNSET}", form, "", UNSET)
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
            for kept in range(max(len(lemma) - SHORT_ADDITION, _SHORTEST_STEM), len(lemma)):
                for letters in in_words.get(lemma[kept:], ()):
                    alternants[lemma[:kept] + letters].append((lemma, kept))
        return alternants

    def _of_relatives(self, form: str) -> list[str]:
        """The lemmas of this word with other tags, or in small letters."""
        spellings = dict.fromkeys([form, self.lowered(form)])
        if self.tables.known.keys().isdisjoint(spellings):
            return []
        entries = [(word, lemmas) for word in spellings for lemmas in self.tables.known.get(word, {}).values()]
        return [self._fold(lemmas[""] or word) for word, lemmas in entries if lemmas[""] != UNSET]

    def cues(self, form: str, pos: str, finer: str, found: _Candidate, is_own: bool) -> list[str]:
        """All of them, for training."""
        return [
            *_cues_of_change(found.change, len(found.ending), pos, finer),
            *_cues_of_lemma(self._facts(found, pos, self._shape(form), is_own)),
            *_cues_of_letters(found, pos, self._lemma_in_small_letters(form, pos)),
        ]

    def _shape(self, form: str) -> str:
        return "a" if self.lowered(form) == form else "AA" if form.isupper() else "Aa"

    def _lemma_in_small_letters(self, form: str, pos: str) -> str | None:
        lower = self.lowered(form)
        lemmas = self.tables.known.get(lower, {}).get(pos) if lower != form else None
        return self._fold(lemmas[""] or lower) if lemmas else None

    def _facts(self, found: _Candidate, pos: str, shape: str, is_own: bool = False) -> _Facts:
        """In training, a word must not count as evidence for its own lemma."""
        alike = 0
        has_others = False
        if words := self._stock.get(found.lemma):
            alike = min(words.get(pos, 0) - is_own, 3)
            has_others = len(words) > (pos in words)
        ending = found.ending
        length = min(len(found.lemma), 6)
        cut = min(len(ending), 8)
        return alike, has_others, length, ending[:1], cut, found.addition, shape, found.casing, pos


def respelled(word: str, fold: Fold) -> str:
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


def _cues_of_letters(found: _Candidate, pos: str, of_small: str | None) -> list[str]:
    lemma, _, change, stem, ending, addition = astuple(found)
    return [
        f"c1 {change} {stem[-1:]}",
        f"c2 {change} {stem[-2:]}",
        f"c3 {change} {stem[-3:]}",
        f"e2 {stem[-1:]} {ending[:2]} {addition}",
        f"l2 {lemma[-2:]} {pos}",
        f"l3 {lemma[-3:]} {pos}",
        f"l4 {lemma[-4:]}",
        f"r {lemma == of_small} {bool(of_small)} {pos}",
    ]


def _cues_of_lemma(facts: _Facts) -> list[str]:
    alike, has_others, length, first_cut, cut, addition, shape, casing, pos = facts
    known = f"k{alike}{has_others:d}"
    return [
        f"{known} {pos}",
        f"{known} {length}",
        f"{known} {pos} {bool(cut)} {shape}",
        f"{known} {first_cut} {addition}",
        f"{known} {cut} {pos}",
        f"e {first_cut} {addition} {pos}",
        f"s {shape} {casing} {pos}",
    ]


def _remembered_score(weights: Weights, cues_of: Callable[..., list[str]]) -> Callable[..., float]:
    """Many candidates of many words share these cues."""
    return lru_cache(maxsize=1 << 15)(lambda *facts: score(weights, cues_of(*facts)))
