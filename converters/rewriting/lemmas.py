"""A word's lemma from its form: by a list of irregular forms, or else by the first affix rule that fits."""

import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from ...treebanks.patterns.expressions import Expression
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.tags import AffixRule, Lemmatize

_LONGEST_ACRONYM = 4  # a longer word in capitals is taken to be written so for emphasis


class _Affixes(NamedTuple):
    """One prefix and one suffix of a rule. Either may be empty."""

    prefix: str
    suffix: str
    fits: Callable[[str], bool] | None
    lemmas: frozenset[str]  # if any, the only ones that it gives
    rule: AffixRule


class Lemmatizer:
    def __init__(self, spec: Lemmatize, vocabulary: Vocabulary) -> None:
        self._fold = fold = vocabulary.fold
        self._capitals = spec.capitals
        self._small_letters = {code: small for code, small in vocabulary.letter_table.items() if chr(code).isupper()}
        self._takes_any_word = not (spec.irregular or spec.affixes)
        if spec.prefixes and not (spec.irregular or any(rule.gives for rule in spec.affixes)):
            spec.place.fail("`prefixes` are those that irregular forms may have; list such forms, or use `affixes`")
        for text in [*spec.irregular, *(part for rule in spec.affixes for part in (rule.add, rule.add_before))]:
            if text != text.strip() or "\t" in text or "\n" in text:
                place_of(text).fail(f"{text!r} has a tab, a line break or an outer space; remove it")
        self._irregular = _irregular_forms(spec, fold)
        self._prefixes = tuple(map(fold, spec.prefixes))
        self._affixes = [affixes for rule in spec.affixes for affixes in _compiled(rule, self._prefixes, vocabulary)]
        self._ending_in = memoized(lambda letter: [one for one in self._affixes if one.suffix[-1:] in ("", letter)])

    def __call__(self, form: str) -> str | None:
        """None if the word is neither irregular nor fits an affix rule."""
        if self._capitals == "lower" or (self._capitals == "acronyms" and not _is_acronym(form)):
            form = (form.translate(self._small_letters) if self._small_letters else form).lower()
        if self._takes_any_word:
            return form
        form = unicodedata.normalize("NFC", form)
        folded = self._fold(form)
        if lemma := self._irregular.get(folded):
            return _with_capitals_of(form, lemma)
        if folded.startswith(self._prefixes):
            for prefix in self._prefixes:
                if folded.startswith(prefix) and (lemma := self._irregular.get(folded.removeprefix(prefix))):
                    return form[: len(prefix)] + lemma
        return self._by_affixes(form, folded)

    def _by_affixes(self, form: str, folded: str) -> str | None:
        letters = folded if len(folded) == len(form) else "".join(self._fold(letter)[0] for letter in form)
        for prefix, suffix, fits, lemmas, rule in self._ending_in(letters[-1:]):
            if not (letters.endswith(suffix) and letters.startswith(prefix)) or len(prefix + suffix) >= len(form):
                continue
            stem = form[len(prefix) : len(form) - len(suffix)]
            if fits and not fits(stem):
                continue
            if rule.undouble and stem[-1] == stem[-2:-1]:
                stem = stem[:-1]
            lemma = (rule.add_before + stem + rule.add).strip()
            if not lemmas or _is_among(self._fold(lemma), lemmas):
                return lemma.upper() if form.isupper() else lemma
        return None


def _is_among(lemma: str, lemmas: frozenset[str]) -> bool:
    """Anything may stand before it with a hyphen."""
    return lemma in lemmas or lemma.rpartition("-")[2] in lemmas


def _irregular_forms(spec: Lemmatize, fold: Callable[[str], str]) -> dict[str, str]:
    lemmas: dict[str, str] = {}
    for lemma, forms in spec.irregular.items():
        for form in forms:
            if len(form) > 1 and "\N{ARABIC COMMA}" in form:
                place_of(form).fail(f"'{form}' has an Arabic comma; separate forms by the comma ,")
            if (other := lemmas.setdefault(fold(form), str(lemma))) != lemma:
                place_of(form).fail(f"'{form}' is a form of both '{other}' and '{lemma}' here; keep one")
    return lemmas


def _compiled(rule: AffixRule, before_lemmas: tuple[str, ...], vocabulary: Vocabulary) -> list[_Affixes]:
    if rule.undouble and not rule.suffix:
        rule.place.fail("`undouble` is for a letter that is doubled before a suffix; give the `suffix`")
    fits = Expression(rule.stem, vocabulary, is_spelling=True).matches if rule.stem else None

    def letters(affix: str) -> str:
        """One for each of the affix's own, so that it can be cut from a word by its length."""
        if affix != affix.strip("-") and affix.strip("-") and not rule.hyphen:
            place_of(affix).fail(
                f"write '{affix}' without its hyphen; if words are spelled with it, say `hyphen: yes` in this rule"
            )
        return "".join(vocabulary.fold(letter)[0] for letter in unicodedata.normalize("NFC", affix))

    listed = map(vocabulary.fold, vocabulary.words(rule.gives))
    lemmas = frozenset(start + lemma for lemma in listed for start in ("", *before_lemmas))
    prefixes = [letters(prefix) for prefix in rule.prefix or [""]]
    return [
        _Affixes(prefix, letters(suffix), fits, lemmas, rule) for prefix in prefixes for suffix in rule.suffix or [""]
    ]


def _is_acronym(form: str) -> bool:
    """It has a capital after its first letter, as in DNA and PhD, or a capital and a digit, as in B12."""
    if form.islower():
        return False
    if form.isupper():
        return len(form) <= _LONGEST_ACRONYM or not form.isalpha()
    return any(letter.isupper() and before != "-" for before, letter in pairwise(form))


def _with_capitals_of(form: str, lemma: str) -> str:
    return lemma[0].upper() + lemma[1:] if form[0].isupper() else lemma
