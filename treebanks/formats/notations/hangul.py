"""Whether a Korean word can be the spelling of some morphemes, which contract where they meet."""

import re
import unicodedata
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple

from ...support.memo import memoized

_SYMBOL = "."  # stands for any, since the line and the leaves often have different quotes, dashes and tildes
_SYLLABLE = re.compile("[\u1100-\u1112][\u1161-\u1175][\u11a8-\u11c2]?|.", re.DOTALL)
_SENSE_NUMBER = re.compile(r"(?<=.)__[0-9]+\Z")
_STEADY_TAG = re.compile(r"NN[GP]|NR|S")  # nouns, numbers and symbols never change
_SILENT_ONSET = "\u110b"
_WEAK_CODAS = ("\u11ba", "\u11c2")  # s and h, which take the vowel before them along
_NEW_CONSONANTS = frozenset({"IEUNG", "RIEUL"})  # irregular stems add these
_ASPIRATES = frozenset({"KHIEUKH", "THIEUTH", "CHIEUCH"})
_NEW_LETTERS = 2  # how many a contraction may add
_LEAST_LIKENESS = 0.8
_LONGEST_COMPARED = 100  # characters; comparing longer words loosely would take too long


class Morpheme(NamedTuple):
    text: str
    tag: str


class _Stretch(NamedTuple):
    """Letters that may change, and then letters that cannot."""

    soft: str
    hard: str


def is_hangul(letter: str) -> bool:
    return "\uac00" <= letter <= "\ud7a3" or _is_jamo(letter)


def _is_jamo(letter: str) -> bool:
    return "\u1100" <= letter <= "\u11ff"


def _letters_of(character: str) -> str:
    if character in "ㆍᆞ":  # an old vowel that is typed for the middle dot
        return _SYMBOL
    parts = unicodedata.normalize("NFKD", character).lower()
    return "".join(part if part.isalnum() else _SYMBOL for part in parts if not unicodedata.combining(part))


_decomposed = memoized(_letters_of)


def letters(text: str) -> str:
    """With each syllable taken apart."""
    return "".join(map(_decomposed, text))


def _consonants(jamo: str) -> set[str]:
    """By name, so that one is the same at the start of a syllable and at its end."""
    names = (unicodedata.name(letter, "").split()[-2:] for letter in jamo if _is_jamo(letter))
    return {part for place, name in names if place != "JUNGSEONG" for part in name.replace("SSANG", "").split("-")}


def _may_become(change: tuple[str, str]) -> bool:
    soft, found = change
    allowed = _consonants(soft) | _NEW_CONSONANTS
    if "HIEUH" in allowed:
        allowed |= _ASPIRATES
    return all(map(_is_jamo, found)) and _consonants(found) <= allowed


_can_change = memoized(_may_become)


def _soft_start(first: str) -> int:
    """How many letters of an ending's first syllable can go."""
    if not _is_jamo(first[0]):
        return 0
    if len(first) == 1:
        return 1
    has_coda = len(first) > 2
    return 2 if has_coda or first[0] == _SILENT_ONSET else 1


def _soft_end(syllables: list[str]) -> int:
    """How many letters at the end of a stem can go."""
    last = syllables[-1]
    if not _is_jamo(last[0]):
        return 0
    if len(last) > 2 and not last.endswith(_WEAK_CODAS):
        return 1
    if len(syllables) > 1:
        return len(last) + len(syllables[-2]) - 1
    return len(last)


class Spelling:
    """The words that some morphemes can make."""

    def __init__(self, morphemes: list[Morpheme]) -> None:
        self.morphemes = [morpheme._replace(text=_SENSE_NUMBER.sub("", morpheme.text)) for morpheme in morphemes]
        self.text = "".join(morpheme.text for morpheme in self.morphemes)

    @cached_property
    def _letters(self) -> str:
        return letters(self.text)

    @cached_property
    def _stretches(self) -> list[_Stretch]:
        stretches = []
        soft = ""
        for number, (text, tag) in enumerate(self.morphemes):
            own = letters(text)
            start = 0
            end = len(own)
            if own and not _STEADY_TAG.match(tag):
                syllables = _SYLLABLE.findall(own)
                if number:
                    start = _soft_start(syllables[0])
                if number + 1 < len(self.morphemes):
                    end -= _soft_end(syllables)
                if not number and not own.startswith(_SILENT_ONSET):
                    end = max(end, 1)
            if start < end:
                stretches.append(_Stretch(soft + own[:start], own[start:end]))
                soft = own[end:]
            else:
                soft += own
        return [*stretches, _Stretch(soft, "")]

    def fits(self, word: str) -> bool:
        if word == self.text:
            return True
        found = letters(word)
        if max(len(word), len(self.text)) > _LONGEST_COMPARED:
            return found == self._letters
        places = {0}
        for soft, hard in self._stretches:
            longest = len(soft) + _NEW_LETTERS if soft else 0
            places = {
                end + len(hard)
                for start in places
                for end in range(start, start + longest + 1)
                if found.startswith(hard, end) and (start == end or _can_change((soft, found[start:end])))
            }
        return len(found) in places

    def resembles(self, word: str) -> bool:
        """Whether the word differs only in its symbols, or as by a slip of typing."""
        if max(len(word), len(self.text)) > _LONGEST_COMPARED:
            return False
        if self._without_symbols.text and self._without_symbols.fits(_alphanumeric(word)):
            return True
        ours, theirs = (text.replace(_SYMBOL, "") for text in (self._letters, letters(word)))
        if not ours or ours[:1] != theirs[:1] or re.findall("[0-9]", ours) != re.findall("[0-9]", theirs):
            return False
        return SequenceMatcher(None, ours, theirs).ratio() >= _LEAST_LIKENESS

    @cached_property
    def _without_symbols(self) -> "Spelling":
        return Spelling([Morpheme(_alphanumeric(text), tag) for text, tag in self.morphemes if _alphanumeric(text)])


def _alphanumeric(text: str) -> str:
    return "".join(filter(str.isalnum, text))
