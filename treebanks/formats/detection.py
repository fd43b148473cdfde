"""Telling a file's format from its text, where its extension does not."""

import re

from ..model.sentences import COLUMNS
from ..support.memo import lazy_pattern
from . import klue
from .notations.wrappers import COMMENT_MARKS, framed

# Raw text can start with a bracket or a number too, as in "(1) First ..." or "12 men ...".
_SURELY_TREEBANK = lazy_pattern(r"\(\s*[^\s()]*\s*(\(|$)|[0-9][-.0-9]*(\t.*\t|( +\S+){5} +([0-9]+|_)( +\S+){3}$)")
# A comment, a range or an empty node, or anything but a number in the ninth column and a name in the tenth
_ONLY_IN_CONLLU = lazy_pattern(r"^(#|[0-9]+[-.]|([^\t\n]*\t){8}([^\t\n]*:|[^\t\n]*\t[^\t\n]*=))", re.MULTILINE)
_ONLY_IN_CONLLX = lazy_pattern(r"^([^\t\n]*\t){8}[0-9]+\t", re.MULTILINE)


def first_content(text: str) -> tuple[int, str] | None:
    """The first line that is neither blank nor a comment, and its number. Wrappers above a tree count as comments."""
    frame = framed(text)
    if frame.body.lstrip().startswith("("):
        return frame.offset + 1, frame.body.partition("\n")[0].strip()
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return next(((number, line) for number, line in lines if line and not line.startswith(COMMENT_MARKS)), None)


def format_of_start(text: str, extension: str = "") -> str | None:
    """The format that a file's first lines show."""
    first = first_content(text)
    format = format_of_line(first[1]) if first else None
    if format != "conllu" or _ONLY_IN_CONLLU.search(text):
        return format
    return "conllx" if extension == ".conll" or _ONLY_IN_CONLLX.search(text) else "conllu"


def format_of_line(line: str) -> str | None:
    """One line does not tell CoNLL-X from CoNLL-U."""
    if line.startswith("("):
        return "ptb"
    if not line[:1].isdigit():
        return None
    if line.count("\t") == klue.COLUMN_COUNT - 1:
        return "klue"
    if "\t" in line or len(line.split()) >= len(COLUMNS):
        return "conllu"
    return None


def is_surely_treebank(line: str) -> bool:
    return bool(_SURELY_TREEBANK.match(line))
