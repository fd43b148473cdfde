"""Words with spaces, as Vietnamese has. They look like a forgotten tag or bracket, so a file must show a habit."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct

from ...model.labels import split_label
from ...model.trees import escape
from ...support.memo import lazy_pattern

# A label and several parts, all on one line
_SPACED = lazy_pattern(r"\(\s*+([^\s()]++)[ \t]++([^\s()]++(?: ++[^\s()]++)++)[ \t]*+\)", re.ASCII)
_LEAF = lazy_pattern(r"\(\s*+([^\s()]++)\s++[^\s()]", re.ASCII)
_PHRASE = lazy_pattern(r"\(\s*+([^\s()]++)\s*+\(", re.ASCII)
_USUAL_PHRASE = lazy_pattern(r"(WH)?([NVPAQIC]|ADJ|ADV)P|S|SBAR")
_TAG_SHAPE = lazy_pattern(r"[A-Z][-A-Z$0-9]*")
_GLANCE = 6000  # characters; a file that has such words shows one by then
_LEAST_SHARE = 0.02  # of the leaves; anything rarer is taken for a slip
_LEAST_WORDS = 3
# Vietnamese writes its syllables apart, so there one such word is enough.
_VIETNAMESE = lazy_pattern("[ơƠưƯ\\u1ea0-\\u1ef9]|[aeiouy][\\u0309\\u031b\\u0323]")


class Spacing(Struct, frozen=True, gc=False):
    """The labels of a file that has words with spaces. They still give most slips away."""

    tags: frozenset[str]
    phrases: frozenset[str]

    def allows(self, label: str, parts: Sequence[str]) -> bool:
        """Not (NP the owl), which lacks its tags, nor (D the N owl), which lacks brackets."""
        category = split_label(label).category
        if category in self.phrases or _USUAL_PHRASE.fullmatch(category):
            return False
        return not any(part in self.tags and _TAG_SHAPE.fullmatch(part) for part in parts[:-1])


def spacing_of(start: str) -> Spacing | None:
    """What the start of a file shows."""
    first = start.find("(")
    if first < 0 or not _SPACED.search(start, first, first + _GLANCE):
        return None
    tags = _LEAF.findall(start)
    spacing = Spacing(frozenset(tags), frozenset(split_label(label).category for label in _PHRASE.findall(start)))
    words = [
        word
        for label, word in _SPACED.findall(start)
        if spacing.allows(label, word.split()) and not any(map(_TAG_SHAPE.fullmatch, word.split()[1:-1]))
    ]
    is_habit = len(words) >= _LEAST_WORDS or _VIETNAMESE.search(start, first, first + _GLANCE)
    return spacing if is_habit and len(words) >= _LEAST_SHARE * len(tags) else None


def with_escaped_spaces(body: str, spacing: Spacing | None, free_text: Collection[str]) -> str:
    """The tree with -SPC- in the words that may have spaces. Those under the tags `free_text` always may."""

    def escaped(leaf: re.Match[str]) -> str:
        label = leaf[1]
        parts = list(filter(None, leaf[2].split(" ")))
        if label in free_text or (spacing and spacing.allows(label, parts)):
            return leaf[0][: leaf.start(2) - leaf.start()] + escape(" ".join(parts)) + ")"
        return leaf[0]

    return _SPACED.sub(escaped, body)


def tags_of_spaced_words(body: str) -> list[str]:
    return [label for label, _ in _SPACED.findall(body)]
