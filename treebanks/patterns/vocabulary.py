"""The names that patterns may use: declared labels, groups of labels, and word lists."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, cached_property, lru_cache

from msgspec import Struct

from ..model.labels import matches_label, matches_wildcard, split_label, split_pattern
from ..model.sentences import UNIVERSAL_TAGS, UNSET
from ..model.values import universal
from ..support.errors import suggest
from ..support.yamlfile import Place, Text, place_of


def located(name: str, place: Place) -> str:
    """A name that was cut from a longer value, such that an error about it tells that value's line."""
    text = Text(name)
    text.place = place
    return text


class Vocabulary(Struct, dict=True):
    """With `declared` left as None, any label may be named."""

    declared: dict[str, list[str]] | None = None  # under "tags", "phrases", "functions" and "relations"
    groups: dict[str, list[str]] = {}
    lists: dict[str, list[str]] = {}
    separator: str = "-"
    ignore_case: bool = False
    same_letters: dict[str, str] = {}

    @cached_property
    def letter_table(self) -> dict[int, str]:
        return {ord(letter): same for letter, same in self.same_letters.items()}

    @cached_property
    def _folds_ascii(self) -> bool:
        return any(map(str.isascii, self.same_letters))

    def fold(self, word: str) -> str:
        """The spelling by which words are compared."""
        if self.same_letters and (self._folds_ascii or not word.isascii()):
            word = unicodedata.normalize("NFC", word).translate(self.letter_table)
        return unicodedata.normalize("NFC", word.casefold() if self.ignore_case else word)

    def words(self, names: Iterable[str]) -> list[str]:
        """The words of these lists."""
        for name in names:
            if name not in self.lists:
                place_of(name).fail(f"there is no word list '{name}'; {suggest(name, self.lists)}")
        return [word for name in names for word in self.lists[name]]

    def labels(self, patterns: Iterable[str], *kinds: str) -> tuple[str, ...]:
        """Label patterns with their groups spelled out, each checked against the declared tags or phrases."""
        spelled = [member for pattern in patterns for member in self.groups.get(pattern, [pattern])]
        if kinds and self.declared is not None:
            for pattern in spelled:
                self._check(pattern, kinds)
        return tuple(map(str, spelled))

    def new_label(self, label: str, *kinds: str) -> str:
        """A label for a rule to write: declared, and no group or wildcard."""
        if label in self.groups or ("*" in label and all(label not in self.known(kind) for kind in kinds)):
            place_of(label).fail(f"'{label}' stands for several labels; name one")
        return self.labels([label], *kinds)[0]

    def _check(self, pattern: str, kinds: tuple[str, ...]) -> None:
        wanted = split_pattern(pattern, self.separator)
        names, categories, functions = self._declared_parts(kinds)
        if pattern in names:
            return
        if wanted.index or wanted.gap:
            place_of(pattern).fail(f"'{pattern}' has an index; leave it out, and compare indices with `coindexed`")
        is_known = wanted.category == "*" or wanted.category in categories
        if not is_known and not any(matches_wildcard(known, wanted.category) for known in categories):
            advice = suggest(wanted.category, [*categories, *self.groups])
            place_of(pattern).fail(f"'{wanted.category}' is not among the {' or '.join(kinds)} in pack.yaml; {advice}")
        for function in wanted.functions:
            if function not in functions:
                advice = suggest(function, functions)
                place_of(pattern).fail(f"'{function}' is not among the functions in pack.yaml; {advice}")

    @cached_property
    def _declared_parts(self) -> Callable[[tuple[str, ...]], tuple[set[str], set[str], set[str]]]:
        """The labels of these kinds, their categories, and all functions."""

        def parts(kinds: tuple[str, ...]) -> tuple[set[str], set[str], set[str]]:
            names = {name for kind in kinds for name in self.known(kind)}
            labels = [split_label(name, self.separator) for name in names]
            functions = {*self.known("functions"), *(function for label in labels for function in label.functions)}
            return names, {label.category for label in labels}, functions

        return cache(parts)

    def known(self, kind: str) -> list[str]:
        return (self.declared or {}).get(kind, [])

    def universal_tags(self, tags: Iterable[str]) -> tuple[str, ...]:
        """An older treebank's own UPOS can be declared among the tags."""
        if self.declared is not None:
            for tag in tags:
                if tag not in (*UNIVERSAL_TAGS, UNSET) and tag not in self.known("tags"):
                    place_of(tag).fail(f"'{tag}' is no universal tag; {suggest(tag, UNIVERSAL_TAGS)}")
        return tuple(map(str, tags))

    @cached_property
    def _is_relation(self) -> Callable[[str], bool]:
        """Whether a pattern matches a declared relation."""
        relations = [UNSET, *self.known("relations")]
        return cache(lambda pattern: pattern in relations or any(matches_label(r, pattern, ":") for r in relations))

    def relations(self, patterns: Iterable[str]) -> tuple[str, ...]:
        """Relation patterns, each of which must match a declared relation."""
        spelled = [member for pattern in patterns for member in self.groups.get(pattern, [pattern])]
        for pattern in spelled:
            if not self._is_relation(pattern):
                self.relation(pattern)
        return tuple(map(str, spelled))

    def members(self, name: str) -> list[str]:
        """Of a group; any other name stands for itself."""
        return self.groups.get(name, [name])

    def enhanced_label(self, label: str) -> str:
        """It starts with a declared relation. What follows may be a marker, which nobody can list."""
        relations = self.known("relations")
        if self.declared is not None and universal(label) not in map(universal, relations):
            advice = suggest(universal(label), relations)
            place_of(label).fail(f"'{universal(label)}' is not among the relations in pack.yaml; {advice}")
        return str(label)

    def relation(self, name: str) -> str:
        """One declared relation."""
        if self.declared is not None and name not in (relations := self.known("relations")):
            place_of(name).fail(f"'{name}' is not among the relations in pack.yaml; {suggest(name, relations)}")
        return str(name)

    @cached_property
    def matches(self) -> Callable[[str, tuple[str, ...]], bool]:
        """Whether a label fits any of these patterns."""
        separator = self.separator

        @cache
        def openings(patterns: tuple[str, ...]) -> tuple[str, ...]:
            """A label that fits starts with one of these, which rules most out at once."""
            return tuple(split_pattern(pattern, separator).category.partition("*")[0] for pattern in patterns)

        @lru_cache(maxsize=1 << 16)
        def matches(label: str, patterns: tuple[str, ...]) -> bool:
            may_fit = label.startswith(openings(patterns))
            return may_fit and any(matches_label(label, pattern, separator) for pattern in patterns)

        return matches

    def unknown_parts(self, label: str, kind: str) -> list[str]:
        """What is not declared in the label of a tag or phrase, as in ["phrase ZP", "function -FOO"]."""
        if label in self.known(kind):
            return []
        category, functions, *_ = split_label(label, self.separator)
        if self.separator.join([category, *functions]) in self.known(kind):
            return []
        unknown = [f"function {self.separator}{f}" for f in functions if f not in self.known("functions")]
        return unknown if category in self.known(kind) else [f"{kind[:-1]} {category}", *unknown]
