"""Which words are punctuation or proper nouns, and the named groups of tags and relations."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..treebanks.model.values import UNSET, universal
from ..treebanks.support import yamlfile
from ..treebanks.support.streams import PathLike
from ..treebanks.support.yamlfile import Spec
from .separators import are_separators

OTHER = "other"
UNIVERSAL = "ud"
_FITTING_SHARE = 0.9  # of the gold file's tags, which a tagset must know


def is_spelled_as_punctuation(form: str) -> bool:
    return all(unicodedata.category(letter).startswith("P") for letter in form)


class SettingsFile(Spec, kw_only=True):
    """What a user passes with --settings. Each key given replaces the built-in one."""

    punctuation: list[str] = []
    proper_nouns: list[str] = []
    pos_groups: dict[str, list[str]] = {}
    constructions: dict[str, list[str]] = {}
    clauses: list[str] = []
    function_separator: str | None = None

    def digest(self) -> str:
        return f"{zlib.crc32(repr(list(self.given())).encode()):08x}"


def load_settings_file(path: PathLike) -> SettingsFile:
    loaded: SettingsFile = yamlfile.load(path, SettingsFile)
    marks = loaded.function_separator
    if marks is not None and not are_separators(marks):
        yamlfile.place_of(marks).fail(f"'{marks}' cannot separate functions; give a mark in quotes, such as \"*\"")
    return loaded


class _Meaning(NamedTuple):
    is_punctuation: bool
    is_proper_noun: bool
    group: str


class _Inventory(Spec, kw_only=True):
    punctuation: list[str]
    proper_nouns: list[str]
    pos_groups: dict[str, list[str]]
    others: list[str]

    def tags(self) -> set[str]:
        return {*self.punctuation, *self.others, *_groups_by_member(self.pos_groups)}

    def meanings(self) -> dict[str, _Meaning]:
        groups = _groups_by_member(self.pos_groups)
        return {
            tag: _Meaning(tag in self.punctuation, tag in self.proper_nouns, groups.get(tag, OTHER))
            for tag in self.tags()
        }


@cache
def _inventories() -> dict[str, _Inventory]:
    inventories: dict[str, _Inventory] = yamlfile.load(Path(__file__).with_name("tagsets.yaml"), dict[str, _Inventory])
    return inventories


@cache
def _defaults() -> SettingsFile:
    return load_settings_file(Path(__file__).with_name("defaults.yaml"))


def _groups_by_member(groups: dict[str, list[str]]) -> dict[str, str]:
    """A member of several groups goes with the first."""
    return {member: str(name) for name in reversed(groups) for member in groups[name]}


def fitting_tagsets(tags: Iterable[str]) -> tuple[str, ...]:
    """The built-in tagsets that know most of these tags: none if too few, and several only if they cannot be told."""
    counts: Counter[str] = Counter()
    for tag, count in Counter(tags).items():
        if tag != UNSET:
            for part in tag.split("+"):
                counts[part] += count
    universal_tags = _inventories()[UNIVERSAL].tags()
    if counts and universal_tags.issuperset(counts):
        return (UNIVERSAL,)
    known = {
        str(name): sum(counts[tag] for tag in inventory.tags() | universal_tags)
        for name, inventory in _inventories().items()
    }
    most = max(known.values())
    if not most or most < _FITTING_SHARE * counts.total():
        return ()
    if known[UNIVERSAL] == most:
        return (UNIVERSAL,)
    return tuple(name for name, count in known.items() if count == most)


class Tagset:
    """The tags of UD, and those on which the named tagsets agree, under the user's own settings."""

    def __init__(self, names: Iterable[str], user: SettingsFile) -> None:
        meanings = _inventories()[UNIVERSAL].meanings()
        if candidates := [set(_inventories()[name].meanings().items()) for name in names]:
            meanings |= dict(set.intersection(*candidates))
        self._user = user
        self._known = set(meanings)
        self._punctuation = set(user.punctuation) or {tag for tag in meanings if meanings[tag].is_punctuation}
        self._proper_nouns = set(user.proper_nouns) or {tag for tag in meanings if meanings[tag].is_proper_noun}
        self._groups = _groups_by_member(user.pos_groups) or {tag: meanings[tag].group for tag in meanings}
        self._constructions = _groups_by_member(user.constructions or _defaults().constructions)
        self._clauses = user.clauses or _defaults().clauses
        self._verdicts: dict[str, bool | None] = {}

    def _verdict(self, tag: str) -> bool | None:
        """Whether the tag is punctuation; None if nothing is known of it."""
        parts = tag.split("+")
        if tag != UNSET and (self._user.punctuation or self._known.issuperset(parts)):
            return self._punctuation.issuperset(parts)
        return None

    def is_punctuation(self, tag: str, form: str, upos: str = UNSET, relation: str = UNSET) -> bool:
        """By the tag. If that is unknown, by UPOS; and without UPOS, by the relation or the word's characters."""
        if tag not in self._verdicts:
            self._verdicts[tag] = self._verdict(tag)
        verdict = self._verdicts[tag]
        if verdict is not None:
            return verdict
        if upos in self._known:
            return upos in self._punctuation
        return relation == "punct" or is_spelled_as_punctuation(form)

    def is_proper_noun(self, tag: str, upos: str = UNSET) -> bool:
        parts = tag.split("+")
        if self._user.proper_nouns or self._known.issuperset(parts):
            return not self._proper_nouns.isdisjoint(parts)
        return not self._proper_nouns.isdisjoint([*parts, upos])

    def pos_group(self, tag: str, upos: str = UNSET) -> str:
        """Of a word that is no punctuation."""
        spellings = (tag, tag.partition("+")[0], upos)
        return next((self._groups[spelling] for spelling in spellings if spelling in self._groups), OTHER)

    def construction(self, relation: str) -> str:
        return self._constructions.get(relation) or self._constructions.get(universal(relation), OTHER)

    def heads_clause(self, relation: str) -> bool:
        return relation in self._clauses or universal(relation) in self._clauses
