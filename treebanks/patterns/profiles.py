"""Tests on one word. A word's profile says which of all the compiled tests hold for it.

Inside this package a profile is an integer with a bit for each test, so all of a node's tests are one comparison.
Outside it, profiles are only joined by `|`, and given to a `WordTest`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter, or_
from typing import NamedTuple

from ..model.labels import LabelTests
from ..model.sentences import Word, comment_key, comment_values
from ..model.values import UNSET, Attributes, Features
from ..support import bits
from ..support.memo import memoized
from ..support.yamlfile import Place, Spec, place_of
from .expressions import Expression
from .fields import Field, column_name
from .vocabulary import Vocabulary

Profile = int
NO_PROFILE: Profile = 0
WORD: Profile = 1
EMPTY: Profile = 2
EMPTY_NODE: Profile = 4  # of the enhanced graph
_FIRST_TEST: Profile = 8
_ANNOTATION = ("upos", "xpos", "lemma", "feature", "misc")  # the columns that rules set
_BEFORE_TAGS = tuple(f"{kind} before tags" for kind in _ANNOTATION)
_LABEL_KINDS = {"tag": ["tags"], "top": ["tags", "phrases"], "phrase": ["phrases"], "parent": ["phrases"]}
_Predicate = Callable[[str], bool]


class WordTest(NamedTuple):
    """All the tests of one node: the bits that they concern, and which of those must be set."""

    concerned: Profile = NO_PROFILE
    wanted: Profile = NO_PROFILE

    def holds(self, profile: Profile) -> bool:
        return profile & self.concerned == self.wanted

    def for_words_and_empties(self) -> "WordTest":
        kinds = WORD | EMPTY | EMPTY_NODE
        return WordTest(self.concerned & ~kinds, self.wanted & ~kinds)


def relevant_to(tests: Iterable[WordTest]) -> Callable[[Profile], Profile]:
    """Cuts a profile down to what these tests ask, which makes it a better key for a cache."""
    concerned = NO_PROFILE
    for test in tests:
        concerned |= test.concerned
    return concerned.__and__


class Sieve:
    """Finds which of many tests hold. Each must want something, as all compiled ones do."""

    def __init__(self, tests: Sequence[WordTest]) -> None:
        # Each test is filed under the bit that it shares with the fewest others.
        wanting = Counter(bit for test in tests for bit in bits.in_order(test.wanted))
        self._by_bit: defaultdict[int, list[tuple[int, Profile, Profile]]] = defaultdict(list)
        for number, test in enumerate(tests):
            self._by_bit[min(bits.in_order(test.wanted), key=wanting.__getitem__)].append((number, *test))
        self._filed = bits.set_of(self._by_bit)

    def holding(self, profile: Profile) -> list[int]:
        """Their numbers, in order."""
        return sorted(
            [
                number
                for bit in bits.in_order(profile & self._filed)
                for number, concerned, wanted in self._by_bit[bit]
                if profile & concerned == wanted
            ]
        )


class Profiler:
    """Compiles tests, and gives the profiles of words. Compile all tests before asking for any profile.

    Each test is on one *aspect* of a word, such as its form or its relation. The annotation is there twice: as the word
    would end up, and as it is before the tags stage has its say.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.tests_empty_nodes = False
        self._bits: dict[tuple[object, ...], Profile] = {}
        self._predicates: defaultdict[str, list[tuple[Profile, _Predicate]]] = defaultdict(list)
        self._listed: dict[str, dict[str, Profile]] = {}  # the tests on whole forms and lemmas, by folded spelling
        self._on_labels = {aspect: LabelTests(vocabulary.separator) for aspect in _LABEL_KINDS}
        self._on_labels["relation"] = LabelTests(":")
        self._concerned: dict[str, Profile] = {}  # by aspect
        self._first_tests: dict[str, Place] = {}
        self._caches: dict[str, Callable[[str], Profile]] = {}
        self._of_own_columns: list[tuple[Callable[[str], Profile], Callable[[Word], str]]] = []
        self._tested_annotation: dict[bool, list[str]] = {False: [], True: []}  # aspects, by whether before tags

    # Profiles

    def of(self, aspect: str, value: str) -> Profile:
        return self._caches[aspect](value) if aspect in self._caches else NO_PROFILE

    def _compute(self, aspect: str, value: str) -> Profile:
        if aspect in self._on_labels:
            profile = self._on_labels[aspect].passed_by(value)
        elif aspect in self._listed:
            profile = self._listed[aspect].get(self.vocabulary.fold(value), NO_PROFILE)
        else:
            profile = NO_PROFILE
        for bit, holds in self._predicates[aspect]:
            if holds(value):
                profile |= bit
        return profile

    def of_word(self, word: Word, tag: str) -> Profile:
        """Of a tree's word, before it has an arc."""
        profile = WORD | self.of("tag", tag)
        for cached, column in self._of_own_columns:
            profile |= cached(column(word))
        return profile

    def of_empty(self, form: str, tag: str) -> Profile:
        return EMPTY | self.of("empty", re.sub(r"([-=][0-9]+)+\Z", "", form)) | self.of("tag", tag)

    def of_node(self, label: str) -> Profile:
        """Where a phrase, a tag or a word is itself a node of the graph."""
        return WORD | self.of("label", label)

    def of_empty_node(self, word: Word, comments: list[str]) -> Profile:
        return self.of_words([word], comments)[0] & ~WORD | EMPTY_NODE

    def of_comments(self, comments: list[str]) -> Profile:
        return self._compute("comment", "\n".join(comments)) if "comment" in self._concerned else NO_PROFILE

    def of_words(self, words: list[Word], comments: list[str]) -> list[Profile]:
        """Of a dependency sentence's. Only the columns that some test asks about are read."""
        profiles: Iterable[Profile] = [WORD | self.of_comments(comments)] * len(words)
        for aspect, cached in self._caches.items():
            if column := _SENTENCE_COLUMNS.get(aspect):
                profiles = map(or_, profiles, map(cached, map(column, words)))
        return list(profiles)

    def changed(self, profile: Profile, aspect: str, value: str) -> Profile:
        if aspect not in self._concerned:
            return profile
        return profile & ~self._concerned[aspect] | self._caches[aspect](value)

    def annotated(self, profile: Profile, word: Word, before_tags: bool = False) -> Profile:
        """The profile with this word's UPOS, XPOS, lemma, features and MISC."""
        for aspect in self._tested_annotation[before_tags]:
            profile = profile & ~self._concerned[aspect] | self._caches[aspect](_OWN_COLUMNS[aspect](word))
        return profile

    def swapped(self, first: Profile, second: Profile, aspects: Iterable[str]) -> tuple[Profile, Profile]:
        differing = NO_PROFILE
        for aspect in aspects:
            differing |= (first ^ second) & self._concerned.get(aspect, NO_PROFILE)
        return first ^ differing, second ^ differing

    def tests_annotation(self, before_tags: bool = False) -> bool:
        return bool(self._tested_annotation[before_tags])

    def tests_before_tags(self, fields: Iterable[Field]) -> bool:
        """Whether some test asks about the column of one of these fields, as it is before the tags stage."""
        return any(f"{field.kind} before tags" in self._concerned for field in fields)

    def is_on_annotation(self, tests: Iterable[WordTest]) -> bool:
        relevant = relevant_to(tests)
        return any(relevant(self._concerned.get(aspect, NO_PROFILE)) for aspect in (*_ANNOTATION, *_BEFORE_TAGS))

    def first_test_of(self, aspects: Iterable[str]) -> tuple[str, Place] | None:
        """The first of these aspects that some test asks about, and where that test stands."""
        return next(((aspect, self._first_tests[aspect]) for aspect in aspects if aspect in self._first_tests), None)

    # Tests

    def compile(self, tests: Spec, *, declared_labels: bool = True, before_tags: bool = False) -> WordTest:
        """Keys that are no tests on one word are left to the caller."""
        wanted = self._bits_of(tests, declared_labels, before_tags)
        if getattr(tests, "empty_node", False):
            wanted |= EMPTY_NODE
            self.tests_empty_nodes = True
        else:
            wanted |= EMPTY if getattr(tests, "empty", None) else WORD
        negated = getattr(tests, "not_", None)
        forbidden = self._bits_of(negated, declared_labels, before_tags) if negated else NO_PROFILE
        if wanted & forbidden:
            tests.place.fail("the same test stands both outside and under `not`, so no word can match; remove one")
        return WordTest(wanted | forbidden, wanted)

    def compile_label(self, meaning: tuple[str, ...], predicate: _Predicate) -> Profile:
        """The bit of a test on the whole label of a node of a phrase tree."""
        return self._bit("label", meaning, predicate)

    def _bits_of(self, tests: Spec, declared_labels: bool, before_tags: bool) -> Profile:
        found = NO_PROFILE
        for key, values in tests.given():
            for aspect, meaning, predicate in self._tests(key, values, declared_labels):
                if before_tags and aspect in _ANNOTATION:
                    aspect = f"{aspect} before tags"
                self._first_tests.setdefault(aspect, tests.place)
                found |= self._bit(aspect, meaning, predicate)
        return found

    def _bit(self, aspect: str, meaning: tuple[str, ...], predicate: _Predicate | None) -> Profile:
        """Tests with one meaning share a bit. One without a predicate lists label patterns or whole spellings."""
        if (aspect, meaning) not in self._bits:
            bit = self._bits[aspect, meaning] = _FIRST_TEST << len(self._bits)
            self._concerned[aspect] = self._concerned.get(aspect, NO_PROFILE) | bit
            if aspect not in self._caches:
                self._caches[aspect] = memoized(partial(self._compute, aspect))
                if aspect in _OWN_COLUMNS:
                    self._of_own_columns.append((self._caches[aspect], _OWN_COLUMNS[aspect]))
                if aspect in (*_ANNOTATION, *_BEFORE_TAGS):
                    self._tested_annotation[aspect in _BEFORE_TAGS].append(aspect)
            if predicate:
                self._predicates[aspect].append((bit, predicate))
            elif aspect in self._on_labels:
                self._on_labels[aspect].add(bit, meaning)
            else:
                listed = self._listed.setdefault(aspect, {})
                for spelling in meaning[1:]:
                    listed[spelling] = listed.get(spelling, NO_PROFILE) | bit
        return self._bits[aspect, meaning]

    def _tests(
        self, key: str, values: list[str] | dict[str, str], declared_labels: bool
    ) -> Iterator[tuple[str, tuple[str, ...], _Predicate | None]]:
        """For each test under this key: its aspect, what it says, and whether it holds for a value."""
        vocabulary = self.vocabulary
        if isinstance(values, dict):
            expressions = values if key == "matches" else {}  # the others are about two words
            for name, pattern in expressions.items():
                field = Field.named(name, place_of(name))
                expression = expression_on(field, pattern, vocabulary)
                yield field.kind, (key, *field, str(pattern)), partial(_matches, field, expression)
        elif key in ("form", "list"):
            yield "form", ("form", *map(vocabulary.fold, vocabulary.words(values) if key == "list" else values)), None
        elif key == "lemma":
            yield key, (key, *map(vocabulary.fold, values)), None
        elif key in _LABEL_KINDS:
            patterns = vocabulary.labels(values, *(_LABEL_KINDS[key] if declared_labels else []))
            yield key, patterns, None
        elif key == "relation":
            yield key, vocabulary.relations(values), None
        elif key in _PREDICATES:
            spelled = _spelled(key, values, vocabulary)
            aspect = "form" if key in ("starts", "ends") else key
            yield aspect, (key, *spelled), partial(_PREDICATES[key], vocabulary, spelled)


def expression_on(field: Field, pattern: str, vocabulary: Vocabulary) -> Expression:
    return Expression(pattern, vocabulary, is_spelling=field.kind in ("form", "lemma"))


def _spelled(key: str, values: list[str], vocabulary: Vocabulary) -> tuple[str, ...]:
    if key == "upos":
        return vocabulary.universal_tags(values)
    return tuple(map(vocabulary.fold if key in ("starts", "ends") else str, values))


def _matches(field: Field, expression: Expression, column: str) -> bool:
    value = field.within(column)
    return value is not None and expression.matches(value)


def _feature_facts(column: str) -> frozenset[tuple[str, str]]:
    """Each feature's values, and its name with none."""
    features = Features.parse(column).items()
    return frozenset((name, value) for name, values in features for value in ["", *values.split(",")])


def _attribute_facts(column: str) -> frozenset[tuple[str, str | None]]:
    attributes = Attributes.parse(column)
    return frozenset([*attributes.items(), *dict.fromkeys(attributes).items()])


def _wanted_features(wanted: tuple[str, ...]) -> list[frozenset[tuple[str, str]]]:
    return [_feature_facts(item) for item in wanted if item != UNSET]


def _wanted_attributes(wanted: tuple[str, ...]) -> list[frozenset[tuple[str, str | None]]]:
    choices = ([part.partition("=") for part in item.split("|")] for item in wanted)
    return [frozenset((name, value if equals else None) for name, equals, value in pairs) for pairs in choices]


_FEATURE_FACTS = memoized(_feature_facts)
_ATTRIBUTE_FACTS = memoized(_attribute_facts)
_WANTED_FEATURES = memoized(_wanted_features)
_WANTED_ATTRIBUTES = memoized(_wanted_attributes)


def _has_feature(_: Vocabulary, wanted: tuple[str, ...], column: str) -> bool:
    """As in FEATS, Case=Nom|Number=Plur is both."""
    return column in wanted or any(map(_FEATURE_FACTS(column).issuperset, _WANTED_FEATURES(wanted)))


def _has_attribute(_: Vocabulary, wanted: tuple[str, ...], column: str) -> bool:
    return any(map(_ATTRIBUTE_FACTS(column).issuperset, _WANTED_ATTRIBUTES(wanted)))


def _has_comment(_: Vocabulary, wanted: tuple[str, ...], lines: str) -> bool:
    """`newdoc` and `newpar` are there with or without an id."""
    comments = lines.split("\n")
    keys = {name for key in map(comment_key, comments) for name in (key, key.removesuffix(" id"))}
    values = comment_values(comments)
    pairs = (item.partition("=") for item in wanted)
    return any(values.get(key.strip()) == value.strip() if equals else key in keys for key, equals, value in pairs)


_PREDICATES: dict[str, Callable[[Vocabulary, tuple[str, ...], str], bool]] = {
    "starts": lambda vocabulary, affixes, form: vocabulary.fold(form).startswith(affixes),
    "ends": lambda vocabulary, affixes, form: vocabulary.fold(form).endswith(affixes),
    "upos": lambda _, wanted, upos: upos in wanted,
    "xpos": lambda _, wanted, xpos: xpos in wanted,
    "feature": _has_feature,
    "misc": _has_attribute,
    "comment": _has_comment,
    "empty": lambda _, wanted, form: "any" in wanted or form in wanted,
}
_OWN_COLUMNS: dict[str, Callable[[Word], str]] = {
    **{kind: attrgetter(column_name(kind)) for kind in ("form", *_ANNOTATION)},
    **{aspect: attrgetter(column_name(kind)) for aspect, kind in zip(_BEFORE_TAGS, _ANNOTATION)},
}
_SENTENCE_COLUMNS = _OWN_COLUMNS | {"tag": attrgetter("tag"), "relation": attrgetter("deprel")}
