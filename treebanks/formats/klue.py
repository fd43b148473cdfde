"""KLUE's six columns: index, word, morphemes, their tags, head, relation."""

import re

from ..model.sentences import UNSET, Sentence, Word
from ..model.values import Attributes
from ..support.errors import DataError
from ..support.memo import lazy_pattern
from . import conll

MORPHEME = lazy_pattern(r"(.[^+]*)\+?")  # + joins morphemes, and may be one itself
_BREAKS = "MorphemeBreaks"
COLUMN_COUNT = 6


def parse(text: str, file: str = "", line: int = 1) -> list[Sentence]:
    """The one sentence in a block. Morphemes become LEMMA, joined by "+", and their tags XPOS."""
    comments, body, line = conll.split_comments(text, file, line)
    rows = []
    for number, row in enumerate(map(str.strip, body.split("\n")), line):
        if problem := conll.columns_problem(row, COLUMN_COUNT):
            raise DataError(file, number, problem, text)
        index, form, morphemes, tags, head, relation = (cell.strip(" ") for cell in row.split("\t"))
        lemma = morphemes.replace(" ", "+")
        misc = misc_for(morphemes)
        rows.append("\t".join([index, form, lemma, UNSET, tags, UNSET, head, relation, UNSET, misc]))
    # The last comment holds the id and the text; any others are the file's header.
    if comments and (named := re.fullmatch(r"## (\S+)\t(.*)", comments[-1])):
        comments[-1:] = [f"# sent_id = {named[1]}", f"# text = {named[2]}"]
    return [conll.parse_rows("\n".join(rows), Sentence([], comments, [], file, line, "klue"), text)]


def misc_for(morphemes: str) -> str:
    """They have spaces between them. MISC lists those breaks if the lemma, which has "+" there, cannot show them."""
    may_blur = "+" in morphemes or "  " in morphemes
    if not may_blur or " ".join(MORPHEME.findall(morphemes.replace(" ", "+"))) == morphemes:
        return UNSET
    return _misc_with(",".join(str(i) for i, letter in enumerate(morphemes) if letter == " "))


def _misc_with(breaks: str | None) -> str:
    return str(Attributes().changed({_BREAKS: breaks}))


def kept_misc(word: Word) -> str:
    """As much of MISC as this format holds."""
    return _misc_with(word.attributes.get(_BREAKS))


def _morphemes(word: Word) -> str:
    breaks = None if word.misc == UNSET else word.attributes.get(_BREAKS)
    if breaks is None:
        return " ".join(MORPHEME.findall(word.lemma))
    places = set(breaks.split(","))
    return "".join(" " if str(i) in places else letter for i, letter in enumerate(word.lemma))


def to_text(sentence: Sentence) -> str:
    conll.to_text(sentence)  # which refuses what cannot stand in a row
    lines = [
        comment if comment.startswith("##") else "#" + comment
        for comment in sentence.comments
        if not sentence.id or not re.match(r"#\s*(sent_id|text)\s*=", comment)
    ]
    if sentence.id:
        lines.append(f"## {sentence.id}\t{sentence.metadata.get('text', ' '.join(sentence.forms))}")
    for word in sentence.words:
        head = UNSET if word.head is None else word.head
        lines.append(f"{word.id}\t{word.form}\t{_morphemes(word)}\t{word.xpos}\t{head}\t{word.deprel}")
    return "\n".join([*lines, "\n"])
