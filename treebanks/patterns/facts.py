"""Tests as bits. All that patterns can ask of a word is one integer, so a node's tests are one comparison."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial

from ..model.labels import matches_label
from ..support.yamlfile import Spec
from .vocabulary import Vocabulary

WORD, EMPTY = 1, 2
Test = Callable[[str], bool]


class Facts:
    """Gives each distinct test a bit. Compile all tests before asking for any facts."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._bits: dict[tuple[str, tuple[str, ...]], int] = {}
        self._tests: defaultdict[str, list[tuple[int, Test]]] = defaultdict(list)
        self._listed: dict[str, int] = {}  # the bits of whole-word tests, by folded word
        self.masks: defaultdict[str, int] = defaultdict(int)
        self.of = lru_cache(maxsize=1 << 14)(self._of)

    def _of(self, field: str, value: str) -> int:
        """The bits of the tests that hold for this value of a field."""
        return sum(bit for bit, test in self._tests[field] if test(value))

    def of_word(self, form: str, tag: str, lemma: str = "_") -> int:
        if not (self._listed or self.masks["affix"]):
            return WORD | self.of("tag", tag) | self.of("lemma", lemma)
        folded = self.vocabulary.fold(form)
        bits = WORD | self._listed.get(folded, 0) | self.of("tag", tag) | self.of("lemma", lemma)
        return bits | self._of("affix", folded) if self.masks["affix"] else bits

    def of_empty(self, form: str, tag: str) -> int:
        return EMPTY | self.of("empty", re.sub(r"([-=][0-9]+)+\Z", "", form)) | self.of("tag", tag)

    def compile(self, tests: Spec, checked: bool = True) -> tuple[int, int]:
        """A mask, and what a word's facts must be under it. Keys that are not tests are left to the caller."""
        wanted = self._bits_of(tests, checked)
        wanted |= EMPTY if getattr(tests, "empty", None) else WORD
        negated = getattr(tests, "not_", None)
        forbidden = self._bits_of(negated, checked) if negated else 0
        if wanted & forbidden:
            tests.place.fail("the same test stands both outside and under `not`, so no word can match; remove one")
        return wanted | forbidden, wanted

    def _bits_of(self, tests: Spec, checked: bool) -> int:
        bits = 0
        for key, values in tests.given():
            bits |= self._bit(key, values, checked)
        return bits

    def _bit(self, key: str, values: list[str], checked: bool) -> int:
        vocabulary, test = self.vocabulary, None
        if key in ("form", "list"):
            key, spelled = "form", tuple(map(vocabulary.fold, vocabulary.words(values) if key == "list" else values))
        elif key in ("starts", "ends"):
            spelled = tuple(map(vocabulary.fold, values))
            test = partial(_has_affix, str.startswith if key == "starts" else str.endswith, spelled)
        elif key in ("tag", "phrase", "top", "parent"):
            kinds = {"tag": ["tags"], "top": ["tags", "phrases"]}.get(key, ["phrases"]) if checked else []
            spelled = vocabulary.labels(values, *kinds)
            test = partial(_has_label, vocabulary, spelled)
        elif key in _PLAIN_TESTS:
            spelled = vocabulary.relations(values) if key == "relation" else tuple(values)
            test = partial(_PLAIN_TESTS[key], vocabulary, spelled)
        else:
            return 0
        if (key, spelled) not in self._bits:
            bit = self._bits[key, spelled] = 4 << len(self._bits)
            field = "affix" if key in ("starts", "ends") else key
            self.masks[field] |= bit
            if test:
                self._tests[field].append((bit, test))
            else:
                self._listed |= {word: self._listed.get(word, 0) | bit for word in spelled}
        return self._bits[key, spelled]


def _has_label(vocabulary: Vocabulary, patterns: tuple[str, ...], label: str) -> bool:
    return vocabulary.matches(label, patterns)


def _has_affix(method: Callable[[str, tuple[str, ...]], bool], affixes: tuple[str, ...], word: str) -> bool:
    return method(word, affixes)


_PLAIN_TESTS: dict[str, Callable[[Vocabulary, tuple[str, ...], str], bool]] = {
    "relation": lambda _, wanted, relation: any(matches_label(relation, pattern, ":") for pattern in wanted),
    "upos": lambda _, wanted, upos: upos in wanted,
    "lemma": lambda vocabulary, wanted, lemma: vocabulary.fold(lemma) in map(vocabulary.fold, wanted),
    "feature": lambda _, wanted, feats: any(f in wanted or f.partition("=")[0] in wanted for f in feats.split("|")),
    "empty": lambda _, wanted, form: "any" in wanted or form in wanted,
}
