"""Raw text to sentences of words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.support.errors import ErrorHandler, UsageError, stop
from ...treebanks.support.streams import decodable_lines
from .stanza_tokenizer import stanza_tokenizer

Tokenizer = Callable[[str], list[Sentence]]
Span = tuple[int, int]
_MARKS = dict.fromkeys("'’-", "'") | dict.fromkeys(".:/", ".") | dict.fromkeys(",٫٬", ",")
# Over a text's character classes: w letter or mark, 9 digit, ' inner apostrophe or hyphen, . stop or colon, , comma
_TOKEN = re.compile(r"(?:[w9]|(?<=[w9])'(?=[w9])|(?<=9)[.,](?=9))+|\S")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[\w/]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_ENDS = frozenset(".!?۔؟।。！？…")


@lru_cache(maxsize=1 << 12)
def _class_of(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter.isspace():
        return " "
    if category[0] in "LMN" or category == "Cf":  # Cf has the joiners that Urdu writes inside words
        return "9" if category == "Nd" else "w"
    return _MARKS.get(letter, "!")


def tokenize(text: str) -> list[Sentence]:
    """Split at spaces and punctuation. A sentence ends after a final stop and whatever closes right after it."""
    classes = list(map(_class_of, text))
    for address in _ADDRESS.finditer(text):
        classes[address.start() : address.end()] = "w" * len(address[0])
    spans = _token_spans(text, classes)
    sentences = []
    first = 0
    ended = False
    for i, (start, _) in enumerate(spans):
        after_initial = i > 0 and text[start] == "." and start - spans[i - 1][0] == 1 and text[start - 1].isupper()
        ended = (text[start] in _ENDS and not after_initial) or (ended and classes[start] not in "w9")
        if i + 1 == len(spans) or (ended and _starts_sentence(text, spans[i + 1], spans[i])):
            sentences.append(_sentence(text, spans[first : i + 1]))
            first = i + 1
            ended = False
    return sentences


def _token_spans(text: str, classes: list[str]) -> list[Span]:
    spans: list[Span] = []
    for token in _TOKEN.finditer("".join(classes)):
        start, end = token.span()
        repeated = start > 0 and text[start] in ".-`'" and text[start - 1] == text[start]
        if repeated and "w" not in classes[start - 1 : start + 1]:
            start = spans.pop()[0]  # ... and -- are one word
        spans.append((start, end))
    return spans


def _starts_sentence(text: str, token: Span, previous: Span) -> bool:
    """Whether a token after a final stop does."""
    letter = text[token[0]]
    closes = letter in _ENDS or unicodedata.category(letter) in ("Pe", "Pf")
    runs_on = token[0] == previous[1] and (text[previous[0]] == "." or not letter.isalnum())
    return not (closes or runs_on or letter.islower())


def _sentence(text: str, spans: list[Span]) -> Sentence:
    words = [
        Word(i, text[start:end], misc="SpaceAfter=No" if text[end : end + 1].strip() else UNSET)
        for i, (start, end) in enumerate(spans, 1)
    ]
    return Sentence(words, [f"# text = {' '.join(text[spans[0][0] : spans[-1][1]].split())}"])


def _at_spaces(text: str) -> list[Sentence]:
    return [_sentence(text, [match.span() for match in re.finditer(r"\S+", text)])]


def tokenizer_named(name: str) -> Tokenizer:
    """`simple`; `spaces`, where a line is one tokenized sentence; `stanza:LANGUAGE`, or `stanza:FILE.pt`."""
    if name.startswith("stanza:"):
        return stanza_tokenizer(name.removeprefix("stanza:"))
    if name not in ("simple", "spaces"):
        raise UsageError(f"unknown tokenizer '{name}'; choose simple, spaces or stanza:LANGUAGE")
    return tokenize if name == "simple" else _at_spaces


def split_text(
    chunks: Iterable[str], file: str, tokenizer: Tokenizer, numbering: Numbering, on_error: ErrorHandler = stop
) -> Iterator[Sentence]:
    """No sentence runs over the end of a line."""
    for number, line in decodable_lines(chunks, on_error):
        if not line.strip():
            continue
        for sentence in tokenizer(line):
            comments = [f"# sent_id = {numbering.next(file)}", f"# text = {sentence.metadata['text']}"]
            yield Sentence(sentence.words, comments, sentence.extra_rows, file, number, "text")
