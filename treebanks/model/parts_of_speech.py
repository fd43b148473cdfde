"""Whether a part of speech is UPOS or XPOS. Unless the user names one, it is UPOS, or XPOS where there is none."""

from collections.abc import Iterable, Sequence
from typing import Literal

from ..support.errors import UsageError
from .sentences import UNIVERSAL_TAGS, UNSET, Sentence, Word
from .trees import Tree

PosColumn = Literal["upos", "xpos"]
PosChoice = Literal["auto", "upos", "xpos"]
POS_CHOICES = ("auto", "upos", "xpos")


def require_pos(pos: object) -> None:
    if pos not in POS_CHOICES:
        raise UsageError(f"the part of speech is upos, xpos or auto, not '{pos}'")


def uses_xpos(word: Word, pos: str = "auto") -> bool:
    return pos == "xpos" or (pos == "auto" and word.upos == UNSET)


def part_of_speech(word: Word, pos: str = "auto") -> str:
    return word.xpos if uses_xpos(word, pos) else word.upos


def pos_column(items: Sequence[Sentence | Tree], pos: str = "auto") -> PosColumn:
    """One column for all the words of these items: UPOS if any word uses it. A phrase tree has only XPOS."""
    if pos == "upos":
        return "upos"
    sentences = [item for item in items if isinstance(item, Sentence)]
    if len(sentences) < len(items):
        return "xpos"
    if all(uses_xpos(word, pos) for sentence in sentences for word in sentence.words):
        return "xpos"
    return "upos"


def column_for_tags(tags: Iterable[str], pos: str = "auto") -> PosColumn:
    """Where tags belong that come without a column: in UPOS if all are universal."""
    if pos == "upos" or (pos == "auto" and set(tags) <= set(UNIVERSAL_TAGS)):
        return "upos"
    return "xpos"
