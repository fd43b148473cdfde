"""Raw text to sentences of words."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from pickle import UnpicklingError
from tempfile import TemporaryDirectory

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.support.errors import ErrorHandler, UsageError, stop
from ...treebanks.support.guard import note_input
from ...treebanks.support.streams import decodable_lines

Tokenizer = Callable[[str], list[Sentence]]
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
    return "'" if letter in "'’-" else "." if letter in ".:/" else "," if letter in ",٫٬" else "!"


def tokenize(text: str) -> list[Sentence]:
    """Split at spaces and punctuation. A sentence ends after a final stop and whatever closes right after it."""
    classes = list(map(_class_of, text))
    for address in _ADDRESS.finditer(text):
        classes[address.start() : address.end()] = "w" * len(address[0])
    spans: list[tuple[int, int]] = []
    for token in _TOKEN.finditer("".join(classes)):
        start, end = token.span()
        repeated = start > 0 and text[start] in ".-`'" and text[start - 1] == text[start]
        if repeated and "w" not in classes[start - 1 : start + 1]:
            start = spans.pop()[0]  # ... and -- are one word
        spans.append((start, end))
    sentences, first, ended = [], 0, False
    for i, (start, end) in enumerate(spans):
        after_initial = (
            text[start] == "." and i > 0 and text[spans[i - 1][0] : start].isupper() and start - spans[i - 1][0] == 1
        )
        ended = (text[start] in _ENDS and not after_initial) or (ended and classes[start] not in "w9")
        if i + 1 < len(spans):
            upcoming = text[spans[i + 1][0]]
            closes = upcoming in _ENDS or unicodedata.category(upcoming) in ("Pe", "Pf")
            runs_on = spans[i + 1][0] == end and (text[start] == "." or not upcoming.isalnum())
            if not ended or closes or runs_on or upcoming.islower():
                continue
        sentences.append(_sentence(text, spans[first : i + 1]))
        first, ended = i + 1, False
    return sentences


def _sentence(text: str, spans: list[tuple[int, int]]) -> Sentence:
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
        from ...treebanks.adapters import from_stanza
        from ...treebanks.support.extras import require

        stanza, choice = require("stanza", "stanza"), name.removeprefix("stanza:")
        try:
            with TemporaryDirectory() as folder:
                settings: dict[str, object] = {"lang": choice, "download_method": "reuse_resources"}
                if choice.endswith(".pt"):  # Stanza wants its list of models even then; an empty one does
                    note_input(choice)
                    Path(folder, "resources.json").write_text("{}")
                    own = {"tokenize_model_path": choice, "allow_unknown_language": True, "download_method": None}
                    settings = {"lang": "xx", "dir": folder, **own}
                pipeline = stanza.Pipeline(processors="tokenize", logging_level="ERROR", **settings)
        except (OSError, ValueError, KeyError, RuntimeError, EOFError, UnpicklingError) as error:
            raise UsageError(f"Stanza cannot load a tokenizer for '{choice}': {error}") from None
        return lambda text: from_stanza(pipeline(text))
    if name not in ("simple", "spaces"):
        raise UsageError(f"unknown tokenizer '{name}'; choose simple, spaces or stanza:LANGUAGE")
    return tokenize if name == "simple" else _at_spaces


def split_text(
    chunks: Iterable[str], file: str, tokenizer: Tokenizer, numbering: Numbering, on_error: ErrorHandler = stop
) -> Iterator[Sentence]:
    """No sentence runs over the end of a line."""
    for number, line in decodable_lines(chunks, on_error):
        for sentence in tokenizer(line) if line.strip() else ():
            sentence.comments = [f"# sent_id = {numbering.next(file)}", f"# text = {sentence.metadata['text']}"]
            sentence.file, sentence.line, sentence.format = file, number, "text"
            yield sentence
