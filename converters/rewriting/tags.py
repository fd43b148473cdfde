"""The tags stage: for each field, the first rule that fits the word and sets it wins."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import astuple, replace

from ...treebanks.model.sentences import UNSET, Word
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.profiles import Profile, Profiler, WordTest, relevant_to
from ...treebanks.support.memo import memoized
from ..packs.syntax.tags import TagRule
from ..provenance import Origin
from .annotation import NOTHING, Annotation, BadValueError, Setter

NODE = "word"  # the name by which a tag rule's values refer to its word


class Tagging(NamedTuple):
    annotation: Annotation
    origins: list[Origin]  # the rules that gave something
    authors: dict[Field, Origin]


class _Rule(NamedTuple):
    test: WordTest
    setter: Setter
    origin: Origin


class TagTable:
    """A rule's tests see the word as it came, with what the post rules and the tag rules above have set."""

    def __init__(self, rules: list[TagRule], profiler: Profiler) -> None:
        self._profiler = profiler
        self._rules = [
            _Rule(
                profiler.compile(rule.word, before_tags=True),
                Setter(rule.set, {NODE: rule.word}, profiler.vocabulary),
                Origin.at("tags", rule.name, rule.place),
            )
            for rule in rules
        ]
        tests = [rule.test for rule in self._rules]
        self._relevant = relevant_to(tests)
        self.reads_comments = any(rule.setter.reads_comments for rule in self._rules)
        # Whether a word's result can depend on more than its profile
        self.reads_words = profiler.is_on_annotation(tests) or not all(rule.setter.is_fixed for rule in self._rules)
        self._by_profile = memoized(self._find_by_profile)
        self._by_word = lru_cache(maxsize=1 << 15)(self._find_by_word)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def by_profiles(self, profiles: list[Profile]) -> list[Tagging]:
        """Where `reads_words`, this only tells which words get nothing."""
        return list(map(self._by_profile, map(self._relevant, profiles)))

    def of(
        self, profile: Profile, word: Word, comments: Sequence[str] = (), settled: Collection[Field] = ()
    ) -> Tagging:
        """The word has the fields that post rules have `settled` already."""
        relevant = self._relevant(profile)
        tagging = self._by_profile(relevant)
        if not (self.reads_words and tagging.origins):
            return tagging
        columns = astuple(replace(word, id=0, head=None, deps=UNSET))
        return self._by_word(relevant, columns, tuple(comments) if self.reads_comments else (), frozenset(settled))

    def seen(self, profile: Profile, word: Word, comments: Sequence[str]) -> Profile:
        """The profile of a word without an arc yet, with the annotation that it would get if conversion ended here."""
        if not (self._rules and self._profiler.tests_annotation()):
            return profile
        tagged = self.of(profile, word, comments).annotation.on(word, 0, None, word.deprel)
        return self._profiler.annotated(profile, tagged)

    def _find_by_profile(self, profile: Profile) -> Tagging:
        tagging = Tagging(NOTHING, [], {})
        for test, setter, origin in self._rules:
            if test.holds(profile):
                if self.reads_words:
                    return Tagging(NOTHING, [origin], {})
                tagging = _with(tagging, setter.stated, origin)
        return tagging

    def _find_by_word(
        self, profile: Profile, columns: tuple[Any, ...], comments: tuple[str, ...], settled: frozenset[Field]
    ) -> Tagging:
        word = Word(*columns)
        tagging = Tagging(NOTHING, [], {})
        for test, setter, origin in self._rules:
            if not test.holds(profile):
                continue
            try:
                annotation = setter.annotation(lambda _, field: field.of(word, comments))  # noqa: B023
            except BadValueError as error:
                raise BadValueError(f"{origin.described()} gives a bad value: {error}") from None
            new = {f: v for f, v in annotation.values.items() if f not in settled and f not in tagging.authors}
            tagging = _with(tagging, annotation, origin)
            word = Annotation(new).on(word, 0, None, word.deprel)
            profile = self._profiler.annotated(profile, word, before_tags=True)
        return tagging


def _with(tagging: Tagging, annotation: Annotation, origin: Origin) -> Tagging:
    """With what a later rule adds."""
    if annotation.values.keys() <= tagging.authors.keys():
        return tagging
    authors = dict.fromkeys(annotation.values, origin) | tagging.authors
    return Tagging(tagging.annotation.over(annotation), [*tagging.origins, origin], authors)
