"""The tags stage: for each field, the first rule that fits the word and sets it wins."""

from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...treebanks.model.sentences import UNSET, Word
from ...treebanks.model.values import Features
from ...treebanks.patterns.fields import Field, column_name
from ...treebanks.patterns.profiles import Profile, Profiler, Sieve, WordTest, relevant_to
from ...treebanks.patterns.syntax import PlaceTests, RoleTests
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import place_of
from ..packs.lexicon import Lexicon
from ..packs.syntax.tags import TagRule
from ..provenance import Origin
from .annotation import LEMMA, NOTHING, Annotation, BadValueError, LemmaOf, Setter
from .lookup import Lookup

NODE = "word"  # the name by which a tag rule's values refer to its word
_SETTABLE_TESTS = ("upos", "xpos", "lemma", "feature", "misc", "matches")  # those that see what rules above have set
_OF_THE_SENTENCE = ("relation", "comment")  # the kinds of field that a word does not come with
_KIND = attrgetter("kind")
_NONE_SETTLED: frozenset[Field] = frozenset()
Tests = TypeVar("Tests", bound=PlaceTests)


class Tagging(Struct, gc=False):
    annotation: Annotation
    origins: list[Origin]  # the rules that gave something
    authors: dict[Field, Origin]

    def followed_by(self, annotation: Annotation, origin: Origin) -> "Tagging":
        """With what a later rule adds."""
        if annotation.values.keys() <= self.authors.keys():
            return self
        authors = dict.fromkeys(annotation.values, origin) | self.authors
        return Tagging(self.annotation.over(annotation), [*self.origins, origin], authors)


_SOME_LEMMA = Annotation({LEMMA: None})
_UNTAGGED = Tagging(NOTHING, [], {})


class _Rule(NamedTuple):
    test: WordTest
    steady_test: WordTest  # without the tests on fields that rules above may set
    shifting_test: WordTest  # only those
    shifting_fields: set[Field]
    setter: Setter
    origin: Origin


class _Plan:
    """What a profile settles: the values of the first rules that fit, and the further rules that need the word."""

    __slots__ = (
        "annotation",
        "columns",
        "columns_of",
        "fixed",
        "kinds",
        "lemma_steps",
        "needs_sentence",
        "outline",
        "stated",
        "steps",
    )

    def __init__(self, stated: Tagging, steps: list[tuple[_Rule, bool]], lookups: list[Lookup]) -> None:
        """A step is a rule, and whether it is sure to fit."""
        self.stated = stated
        self.steps = steps
        self.fixed = None if steps or lookups else stated
        self.annotation = stated.annotation if self.fixed else None  # if one serves all its words
        origins = [*(rule.origin for rule, _ in steps), *(lookup.origin for lookup in lookups)]
        self.outline = self.fixed or Tagging(NOTHING, origins, {})
        self.kinds = {field.kind for rule, _ in steps for field in rule.setter.reads}
        self.kinds |= {field.kind for rule, is_sure in steps if not is_sure for field in rule.shifting_fields}
        if lookups:
            self.kinds |= {"form", "upos", "xpos"}
        self.needs_sentence = not self.kinds.isdisjoint(_OF_THE_SENTENCE)
        self.columns = [column_name(kind) for kind in sorted(self.kinds) if kind != "comment"] or ["form"]
        self.columns_of = attrgetter(*self.columns)
        # Most plans only have a lemma left to find. Each way to it comes with the tagging that it gives, but for that.
        self.lemma_steps: list[tuple[LemmaOf, Tagging]] = []
        if not (lookups or stated.annotation.form) and all(is_sure and rule.setter.lemma_of for rule, is_sure in steps):
            self.lemma_steps = [
                (rule.setter.lemma_of, stated.followed_by(_SOME_LEMMA, rule.origin))
                for rule, _ in steps
                if rule.setter.lemma_of
            ]

    def word_with(self, values: Any) -> Word:
        """The reverse of `columns_of`."""
        if self.columns == ["form"]:
            return Word(0, values)
        return replace(Word(0, ""), **dict(zip(self.columns, values if len(self.columns) > 1 else [values])))


class _Decided(_Plan):
    """The plan of one word, whose tagging has been found with the help of its sentence. Only the result is set."""

    __slots__ = ()

    def __init__(self, tagging: Tagging) -> None:
        self.fixed = tagging
        self.annotation = tagging.annotation


Plans = list[_Plan]


class TagTable:
    """A rule's tests see the word as it came, with what the post rules and the tag rules above have set.

    A result is cached by the word's profile. Where a rule that fits reads the word, the columns that it reads join in.
    """

    def __init__(self, rules: list[TagRule], profiler: Profiler, lexicons: Sequence[Lexicon] = ()) -> None:
        self._profiler = profiler
        self._lookups = [Lookup(lexicon, profiler.vocabulary) for lexicon in lexicons]
        self._rules: list[_Rule] = []
        set_above: set[Field] = set()
        for rule in rules:
            self._rules.append(self._compiled(rule, set_above))
            set_above.update(self._rules[-1].setter.fields)
        self._relevant = relevant_to(rule.test for rule in self._rules)
        # Whether a word's result can depend on more than its profile
        self.reads_words = bool(lexicons) or any(rule.shifting_fields or rule.setter.reads for rule in self._rules)
        kinds_read = {field.kind for rule in self._rules for field in rule.setter.reads}
        self.reads_comments = "comment" in kinds_read
        self._needs_sentence = not kinds_read.isdisjoint(_OF_THE_SENTENCE)
        self._steady_tests = Sieve([rule.steady_test for rule in self._rules])
        self._plan_of = memoized(self._find_plan)
        self._plan_for_steps = memoized(self._new_plan)
        self._by_word = memoized(self._find_by_word)
        self._lemma_by = memoized(_first_lemma_by)

    def _compiled(self, rule: TagRule, set_above: set[Field]) -> _Rule:
        test = self._profiler.compile(rule.word, before_tags=True)
        setter = Setter(rule.set, {NODE: rule.word}, self._profiler.vocabulary)
        origin = Origin.at("tags", rule.name, rule.place)
        fields = {key: _tested(rule.word, key) | _tested(rule.word.not_, key) for key in _SETTABLE_TESTS}
        keys = [key for key in fields if fields[key] and _overlap(fields[key], set_above)]
        if not keys:
            return _Rule(test, test, test, set(), setter, origin)
        steady, shifting = _split(rule.word, keys)
        steady_test = self._profiler.compile(steady, before_tags=True)
        shifting_test = self._profiler.compile(shifting, before_tags=True)
        return _Rule(test, steady_test, shifting_test, {f for key in keys for f in fields[key]}, setter, origin)

    def __bool__(self) -> bool:
        return bool(self._rules or self._lookups)

    def by_profiles(self, profiles: list[Profile]) -> list[Tagging]:
        """Where `reads_words`, this only tells which words get nothing."""
        return [plan.outline for plan in map(self._plan_of, map(self._relevant, profiles))]

    def of(
        self, profile: Profile, word: Word, comments: Sequence[str] = (), settled: Collection[Field] = ()
    ) -> Tagging:
        """The word has the fields that post rules have `settled` already."""
        plan = self._plan_of(self._relevant(profile))
        if plan.fixed:
            return plan.fixed
        if not (settled or plan.needs_sentence):
            return self._by_own_columns(plan, word)
        read_comments = tuple(comments) if "comment" in plan.kinds else ()
        read_settled = frozenset([field for field in settled if field.kind in plan.kinds])
        return self._by_word((plan, plan.columns_of(word), read_comments, read_settled))

    def plans(
        self,
        profiles: list[Profile],
        given: list[Word],
        relations: list[str],
        comments: Sequence[str],
        settled: Mapping[int, Annotation],
    ) -> Plans:
        """For each of a sentence's words, as they came. `settled` has what post rules gave them."""
        plans: Plans = list(map(self._plan_of, map(self._relevant, profiles[: len(given)])))
        for place in range(len(plans)) if self._needs_sentence else settled:
            plan = plans[place]
            annotation = settled.get(place, NOTHING)
            if plan.needs_sentence or not plan.kinds.isdisjoint(map(_KIND, annotation.values)):
                word = annotation.on(given[place], place, None, relations[place])
                plans[place] = _Decided(self.of(profiles[place], word, comments, annotation.values))
        return plans

    def taggings(self, plans: Plans, given: list[Word]) -> list[Tagging]:
        return [plan.fixed or self._by_own_columns(plan, word) for plan, word in zip(plans, given)]

    def annotations(self, plans: Plans, given: list[Word]) -> list[Annotation]:
        """Those of `taggings`. It is much quicker not to ask which rule gave each lemma."""
        return [plan.annotation or self._by_own_columns(plan, word).annotation for plan, word in zip(plans, given)]

    def _by_own_columns(self, plan: _Plan, word: Word) -> Tagging:
        return self._by_word((plan, plan.columns_of(word), (), _NONE_SETTLED))

    def common_annotation(self, profile: Profile) -> Annotation | None:
        """That of all words with this profile whose form no post rule has set, if they have one."""
        return self._plan_of(self._relevant(profile)).annotation

    def may_derive(self, word: Word) -> bool:
        """Whether some rule or lexicon makes this lemma of this form, whatever its tag."""
        lemmatizers = [rule.setter.lemmatizer for rule in self._rules if rule.setter.lemmatizer]
        lemmas = {lemmatize(word.form) for lemmatize in lemmatizers}
        return word.lemma in lemmas.union(*(lookup.lemmas_of(word.form) for lookup in self._lookups))

    def seen(self, profile: Profile, word: Word, comments: Sequence[str]) -> Profile:
        """The profile of a word without an arc yet, with the annotation that it would get if conversion ended here."""
        if not (self and self._profiler.tests_annotation()):
            return profile
        tagged = self.of(profile, word, comments).annotation.on(word, 0, None, word.deprel)
        return self._profiler.annotated(profile, tagged)

    def _find_plan(self, profile: Profile) -> _Plan:
        """Profiles that leave the same rules share a plan, and so its cached results."""
        steps = []
        taken: set[Field] = set()
        maybe_set: set[Field] = set()
        for number in self._steady_tests.holding(profile):
            rule = self._rules[number]
            is_sure = not (rule.shifting_fields and _overlap(rule.shifting_fields, maybe_set))
            if taken.issuperset(rule.setter.fields) or (is_sure and not rule.test.holds(profile)):
                continue
            steps.append((number, is_sure))
            maybe_set.update(rule.setter.fields)
            if is_sure:
                taken.update(rule.setter.stated.values)
        return self._plan_for_steps(tuple(steps))

    def _new_plan(self, numbered: tuple[tuple[int, bool], ...]) -> _Plan:
        stated = _UNTAGGED
        steps: list[tuple[_Rule, bool]] = []
        for number, is_sure in numbered:
            rule = self._rules[number]
            if steps or rule.setter.reads or not is_sure:
                steps.append((rule, is_sure))
            else:
                stated = stated.followed_by(rule.setter.annotation(lambda *_: None), rule.origin)
        plan = _Plan(stated, steps, self._lookups)
        if ways := tuple(lemma_of for lemma_of, _ in plan.lemma_steps):
            lemma_of = str if ways[0] is str else self._lemma_by(ways)  # a copy of the form needs no cache
            plan.annotation = stated.annotation.with_lemma(None, lemma_of)
        return plan

    def _find_by_word(self, key: tuple[_Plan, Any, tuple[str, ...], frozenset[Field]]) -> Tagging:
        plan, columns, comments, settled = key
        for lemma_of, tagging in plan.lemma_steps:
            if lemma := lemma_of(columns):
                return Tagging(tagging.annotation.with_lemma(lemma), tagging.origins, tagging.authors)
        return plan.stated if plan.lemma_steps else self._by_rules(plan, plan.word_with(columns), comments, settled)

    def _by_rules(self, plan: _Plan, given: Word, comments: tuple[str, ...], settled: frozenset[Field]) -> Tagging:
        tagging = plan.stated
        for rule, is_sure in plan.steps:
            if all(map(tagging.authors.__contains__, rule.setter.fields)):
                continue
            word = tagging.annotation.without(settled).on(given, 0, None, given.deprel)
            if not (is_sure or rule.shifting_test.holds(self._profiler.of_word(word, word.xpos))):
                continue
            try:
                annotation = rule.setter.annotation(lambda _, field: field.of(word, comments))  # noqa: B023
            except BadValueError as error:
                raise BadValueError(f"{rule.origin.described()} gives a bad value: {error}") from None
            tagging = tagging.followed_by(annotation, rule.origin)
        return self._with_lexicons(tagging, given, settled) if self._lookups else tagging

    def _with_lexicons(self, tagging: Tagging, given: Word, settled: frozenset[Field]) -> Tagging:
        """They see the UPOS that the rules give, and win over them."""
        tagged = tagging.annotation.without(settled).on(given, 0, None, given.deprel)
        for lookup in reversed(self._lookups):
            if found := lookup.of(given, tagged):
                authors = tagging.authors | dict.fromkeys(found.values, lookup.origin)
                origins = [origin for origin in tagging.origins if origin in authors.values()]
                tagging = Tagging(found.over(tagging.annotation), [*origins, lookup.origin], authors)
        return tagging


def _first_lemma_by(ways: tuple[LemmaOf, ...]) -> LemmaOf:
    def first_lemma(form: str) -> str | None:
        for lemma_of in ways:
            if lemma := lemma_of(form):
                return lemma
        return None

    return memoized(first_lemma)


def _tested(tests: PlaceTests | None, key: str) -> set[Field]:
    """The fields that one key tests. A feature or attribute without a name stands for its whole column."""
    values = getattr(tests, key, None)
    if not values:
        return set()
    if key == "matches":
        return {Field.named(name, place_of(name)) for name in _on_annotation(values)}
    if key in ("feature", "misc"):
        return {Field(key, name) for item in values for name in ([""] if item == UNSET else Features.parse(item))}
    return {Field(key)}


def _overlap(tested: set[Field], changed: set[Field]) -> bool:
    whole_columns = {field.kind for field in tested if not field.key}
    return not tested.isdisjoint(changed) or any(field.kind in whole_columns for field in changed)


def _on_annotation(expressions: dict[str, str]) -> dict[str, str]:
    return {name: e for name, e in expressions.items() if Field.named(name, place_of(name)).kind in _SETTABLE_TESTS}


def _split(tests: Tests, keys: list[str]) -> tuple[Tests, Tests]:
    """The tests without these keys, and those with them alone. Of `matches`, only annotation goes to the second."""
    first: dict[str, Any] = dict.fromkeys(keys)
    second = {key: getattr(tests, key) for key in keys}
    if "matches" in keys and tests.matches:
        second["matches"] = _on_annotation(tests.matches)
        first["matches"] = {name: e for name, e in tests.matches.items() if name not in second["matches"]}
    if isinstance(tests, RoleTests) and tests.not_:
        first["not_"], second["not_"] = _split(tests.not_, keys)
    return replace(tests, **first), type(tests)(place=tests.place, **second)
