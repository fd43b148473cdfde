"""Recovering a treebank's spacing from the plain text that it was made from."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import NamedTuple

from msgspec.structs import replace

from ...treebanks.model.editor import SPACING, Editor
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.values import Attributes, escaped
from ...treebanks.support.errors import DataError, excerpt
from ...treebanks.support.streams import PathLike, display_name, read_chunks
from ..provenance import Note
from ..rewriting.results import NormalForm

_RESPELLED = "words spelled as in the merged text (MISC keeps the original)"
# Treebanks and word processors respell these marks, so any of a row can stand in the text for any other.
_ALIKE = [
    ["``", "''", '"', "“", "”", "„", "«", "»"],
    ["`", "'", "‘", "’"],
    ["---", "--", "—", "–"],
    ["...", ". . .", "…"],
]
_SPELLINGS = {mark: "|".join(map(re.escape, marks)) for marks in _ALIKE for mark in marks}
_PIECE = re.compile("|".join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True))) + r"|\\[/*]|\s+|.")
_SPACE = re.compile(r"\s*")
_SPACE_CODES = {" ": r"\s", "\t": r"\t"}
_LOOK_AHEAD = 1 << 16  # characters beyond twice a sentence's own, for its spaces
_SEARCHED = 1 << 18  # characters in which a sentence is looked for, after some were set aside
_SURE = 100  # characters that must follow each other in the text, before the place is known again
_LINES_TRIED = 3
_SHOWN = 30


class _Found(NamedTuple):
    """A token in the text: the words that it stands for, its spelling there, and the white space after it."""

    first: int
    last: int
    spelling: str
    gap: str


class TextMerger:
    """The text has the treebank's words in order, and nothing else. Its line breaks count as spaces."""

    file = ""  # as a merger of CoNLL-U Plus has
    further = ()

    def __init__(
        self, files: list[PathLike], encoding: str, notes: Counter[Note], normal_form: NormalForm | None
    ) -> None:
        self._chunks = ((display_name(file), chunk) for file in files for chunk in read_chunks(file, encoding))
        self._notes = notes
        self._normal_form: NormalForm = normal_form or "NFC"
        self._text = ""  # what has been read and not yet passed
        self._at = 0
        self._marks = [(0, display_name(files[0]), 1)]  # where each chunk starts in it, with its file and line
        self._next_line = ("", 1)
        self._doubt = 0  # how many more characters must be found in a row
        self._has_ended = False

    def skip(self) -> None:
        """The words of a sentence that was set aside are not known, so the next ones are searched for."""
        self._doubt = _SURE

    def finish(self) -> None:
        self._pass_space()
        if self._at < len(self._text) and not self._doubt:
            raise self._error(self._at, "after the last sentence; remove what the treebank does not have")

    def merge(self, converted: Sentence) -> Sentence:
        self._pass_space()
        self._read(2 * sum(map(len, converted.forms)) + _LOOK_AHEAD)
        if self._doubt:
            return self._spaced(converted, self._search(converted))
        found, self._at = self._align(converted, self._at)
        return self._spaced(converted, found)

    # The text

    def _read(self, wanted: int) -> None:
        """Until this many characters lie ahead, or the text ends."""
        if self._has_ended or len(self._text) - self._at >= wanted:
            return
        pieces = [self._text[self._at :]]
        size = len(pieces[0])
        file, line = self._place(self._at)
        marks = [(0, file, line)]
        marks += [(at - self._at, file, line) for at, file, line in self._marks if at > self._at]
        for file, chunk in self._chunks:
            line = self._next_line[1] if self._next_line[0] == file else 1
            self._next_line = file, line + chunk.count("\n")
            marks.append((size, file, line))
            pieces.append(unicodedata.normalize(self._normal_form, chunk))
            size += len(pieces[-1])
            if size >= 2 * wanted:
                break
        else:
            self._has_ended = True
        self._text = "".join(pieces)
        self._at = 0
        self._marks = marks

    def _pass_space(self) -> None:
        while True:
            self._read(1)
            start, self._at = self._at, _after_space(self._text, self._at)
            if self._at == start:
                return

    def _place(self, at: int) -> tuple[str, int]:
        start, file, line = next(mark for mark in reversed(self._marks) if mark[0] <= at)
        return file, line + self._text.count("\n", start, at)

    def _error(self, at: int, rest: str) -> DataError:
        shown = self._text[at : at + _SHOWN].partition("\n")[0]
        finding = f"the text has {excerpt(shown)}" if shown else "the text ends"
        return DataError(*self._place(min(at, len(self._text.rstrip()))), f"{finding} {rest}")

    # Its words

    def _align(self, sentence: Sentence, at: int) -> tuple[list[_Found], int]:
        """The sentence's tokens, if it starts here, and where the next one starts."""
        found: list[_Found] = []
        waiting = [(token.first, token.last, token.form) for token in reversed(sentence.tokens)]
        while waiting:
            first, last, form = waiting.pop()
            end = self._end_of(form, at)
            if end is None and first < last:  # the text has the token's words apart
                waiting += [(word.id, word.id, word.form) for word in reversed(sentence.words[first - 1 : last])]
            elif end is None and form == "." and not waiting and found and _has_the_period(found[-1]):
                shared = found.pop()
                found += [shared._replace(spelling=shared.spelling[:-1], gap=""), _Found(first, last, ".", shared.gap)]
            elif end is None:
                where = f"{sentence.file}:{sentence.line}"
                advice = "it must have the treebank's words in order, and no others"
                raise self._error(at, f"where word {first} of the sentence at {where} is {excerpt(form)}; {advice}")
            else:
                spelling, at = self._text[at:end], _after_space(self._text, end)
                found.append(_Found(first, last, " ".join(spelling.split("\n")), self._text[end:at]))
        return found, at

    def _end_of(self, form: str, at: int) -> int | None:
        form = unicodedata.normalize(self._normal_form, form)
        if self._text.startswith(form, at):
            return at + len(form)
        match = re.compile("".join(map(_loosely, _PIECE.findall(form)))).match(self._text, at)
        return match.end() if match else None

    def _search(self, sentence: Sentence) -> list[_Found]:
        """A short sentence may also stand inside one that was set aside, so one find does not end the doubt."""
        self._read(_SEARCHED)
        occurrence = next(self._occurrences(sentence), None)
        start, found, end = occurrence or (self._at, *self._align(sentence, self._at))
        self._doubt = max(self._doubt - (end - start), 0) if start == self._at else _SURE
        self._at = end
        return found if self._is_whole_line(start, found) else self._on_own_line(sentence, start) or found

    def _on_own_line(self, sentence: Sentence, at: int) -> list[_Found]:
        """Its tokens, if one of the next lines is just this sentence. Their spacing is the likelier to be its own."""
        for _line in range(_LINES_TRIED):
            line_end = self._text.find("\n", at)
            if line_end < 0:
                break
            at = _after_space(self._text, line_end)
            with suppress(DataError):
                found, _ = self._align(sentence, at)
                if self._is_whole_line(at, found):
                    return found
        return []

    def _occurrences(self, sentence: Sentence) -> Iterator[tuple[int, list[_Found], int]]:
        """Where each starts, its tokens, and where the next sentence would start."""
        letters = unicodedata.normalize(self._normal_form, " ".join(token.form for token in sentence.tokens))
        pieces = [_loosely(piece) for piece in _PIECE.findall(letters.rstrip(".") or letters) if piece.strip()]
        for match in re.compile(r"\s*".join(pieces)).finditer(self._text, self._at):
            with suppress(DataError):
                yield match.start(), *self._align(sentence, match.start())

    def _is_whole_line(self, start: int, found: list[_Found]) -> bool:
        before = self._text[self._text.rfind("\n", 0, start) + 1 : start]
        return not before.strip() and "\n" in found[-1].gap

    def _spaced(self, converted: Sentence, found: list[_Found]) -> Sentence:
        rows = {row.span: row for row in converted.multiword_tokens}
        editor = Editor(converted)
        tokens = []
        for token in found:
            if token.first < token.last:
                words = converted.words[token.first - 1 : token.last]
                for word, spelling in zip(words, _cut_like(token.spelling, words, rows[token.first, token.last])):
                    editor.set_from(self._respelled(word, spelling))
                row = rows[token.first, token.last]
                misc = Attributes.parse(row["misc"]).without(SPACING).followed_by(_spacing(token.gap))
                tokens.append(row.changed(form=token.spelling, misc=str(misc)))
                continue
            word = self._respelled(converted.words[token.first - 1], token.spelling)
            editor.set_from(replace(word, misc=str(word.attributes.without(SPACING).followed_by(_spacing(token.gap)))))
        editor.set_multiword_tokens(tokens)
        text = "".join(f"{token.spelling} " if token.gap else token.spelling for token in found)
        editor.set_comment("text", text.rstrip())
        return editor.finish()

    def _respelled(self, word: Word, spelling: str) -> Word:
        if spelling == unicodedata.normalize(self._normal_form, word.form):
            return replace(word, form=spelling)
        self._notes[_RESPELLED, ""] += 1
        misc = Attributes([f"OrigForm={escaped(word.form)}"]).followed_by(word.attributes)
        return replace(word, form=spelling, misc=str(misc))


def _cut_like(spelling: str, words: list[Word], token: ExtraRow) -> list[str]:
    """The parts of a multiword token in the text, if it is spelled as its words, letter for letter."""
    if token["form"] != "".join(word.form for word in words) or len(spelling) != len(token["form"]):
        return []
    ends = [0, *accumulate(len(word.form) for word in words)]
    return [spelling[start:end] for start, end in pairwise(ends)]


def _after_space(text: str, at: int) -> int:
    match = _SPACE.match(text, at)
    return match.end() if match else at


def _loosely(piece: str) -> str:
    """An expression for a piece of a word. An escaped slash or star is a plain one in the text."""
    if piece.isspace():
        return r"[^\S\t]+"
    return f"(?:{_SPELLINGS[piece]})" if piece in _SPELLINGS else re.escape(piece[-1])


def _has_the_period(token: _Found) -> bool:
    """Some treebanks give "U.S." at the end of a sentence a second period."""
    return token.first == token.last and len(token.spelling) > 1 and token.spelling.endswith(".")


def _spacing(gap: str) -> Attributes:
    if not gap:
        return Attributes(["SpaceAfter=No"])
    if gap == " " or "\n" in gap:
        return Attributes()
    return Attributes(["SpacesAfter=" + "".join(_SPACE_CODES.get(space, f"\\u{ord(space):04X}") for space in gap)])
