"""Raw text to sentences of words."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import accumulate

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import Sentence, comparable
from ...treebanks.support.errors import ErrorHandler, UsageError, stop
from ...treebanks.support.streams import decodable_lines
from .lines import Line, passages
from .simple import SimpleTokenizer
from .spans import STOPS, sentence_of
from .stanza_tokenizer import stanza_tokenizer

Tokenizer = Callable[[str], list[Sentence]]
_ZERO_WIDTH_SPACE = "\u200b"
# Scripts that are wrapped between any two letters, and have no spaces
_UNSPACED = re.compile(r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff9f]{2}")
# Control characters, marks of direction, and joiners that have nothing before them to join
_INVISIBLE = re.compile(
    rf"[\x00-\x08\x0e-\x1b\x7f\u200e\u200f\u061c\u202a-\u202e\u2066-\u2069\u2060\ufeff]"
    rf"|(?<![^\s{STOPS},،؛:()\"'\u200b-\u200f])[\u200c\u200d]"
)


class TextSplitter:
    """A model's ways to cut text. `closing_words` are those, as folded, in which its sentences often end.

    `left_out` counts the invisible marks and the line ends that are taken out.
    """

    def __init__(
        self,
        simple: SimpleTokenizer,
        learnt: Tokenizer | None,
        closing_words: Collection[str],
        fold: Callable[[str], str],
        left_out: Counter[str],
    ) -> None:
        self._tokenizers: dict[str, Tokenizer] = {"simple": simple, "spaces": _at_spaces}
        if learnt:
            self._tokenizers["learnt"] = learnt
        self._default = learnt or simple
        self._closing_words = frozenset(closing_words)
        self._fold = fold
        self._left_out = left_out

    def tokenizer(self, name: str | None) -> Tokenizer:
        """With no name, the learnt one if there is one. For `spaces`, a line is one tokenized sentence."""
        if name is None:
            return self._default
        if name.startswith("stanza:"):
            return stanza_tokenizer(name.removeprefix("stanza:"))
        if name == "learnt" and name not in self._tokenizers:
            raise UsageError("this model has learnt no tokenizer; leave out --tokenizer")
        if name not in self._tokenizers:
            raise UsageError(f"unknown tokenizer '{name}'; choose learnt, simple, spaces or stanza:LANGUAGE")
        return self._tokenizers[name]

    def split(
        self,
        chunks: Iterable[str],
        file: str,
        tokenizer: Tokenizer,
        numbering: Numbering,
        on_error: ErrorHandler = stop,
    ) -> Iterator[Sentence]:
        lines = (Line(number, self._cleaned(text)) for number, text in decodable_lines(chunks, on_error))
        if tokenizer is _at_spaces:
            runs: Iterable[list[Line]] = ([line] for line in lines if line.text)
        else:
            runs = passages(lines, lambda word: self._fold(word) in self._closing_words)
        for run in runs:
            ends = list(accumulate(_letters(line.text) for line in run[:-1]))
            if ends:
                self._left_out["line ends that wrap a paragraph"] += len(ends)
            place = 0
            for sentence in tokenizer(_joined(run)):
                text = sentence.metadata["text"]
                comments = [f"# sent_id = {numbering.next(file)}", f"# text = {text}"]
                number = run[bisect_right(ends, place)].number
                yield Sentence(sentence.words, comments, sentence.extra_rows, file, number, "text")
                place += _letters(text)

    def _cleaned(self, line: str) -> str:
        """In NFC, as CoNLL-U must be. A zero-width space parts words as any space does."""
        if not (line.isascii() and line.strip().isprintable()):
            line, marks = _INVISIBLE.subn("", line)
            if marks := marks + line.count(_ZERO_WIDTH_SPACE):
                self._left_out["invisible marks"] += marks
            line = comparable(line.replace(_ZERO_WIDTH_SPACE, " "))
        return line.strip()


def _joined(lines: list[Line]) -> str:
    pieces = [lines[0].text]
    for line in lines[1:]:
        if not _UNSPACED.match(pieces[-1][-1] + line.text[0]):
            pieces.append(" ")
        pieces.append(line.text)
    return "".join(pieces)


def _letters(text: str) -> int:
    return sum(map(len, text.split()))


def _at_spaces(text: str) -> list[Sentence]:
    return [sentence_of(text, [match.span() for match in re.finditer(r"\S+", text)])]
