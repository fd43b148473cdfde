"""Raw text, as a model parses it. The parse is kept in a file beside the text, and is what gets corrected.

Each start parses the text anew, since it may have grown or the model may be better. But a sentence with corrections
stays as it was when they were made.
"""

from collections.abc import Iterable, Iterator
from glob import escape
from itertools import accumulate, count
from pathlib import Path
from typing import TYPE_CHECKING

from ....converters.corrections.placing import fingerprint
from ....converters.corrections.storage import load_corrections
from ....treebanks import DataError, Editor, Sentence, open_output, read_sentences, to_text
from ....treebanks.files.reading import Numbering, open_treebank
from ....treebanks.model.editor import CONFIDENCE
from ....treebanks.support.guard import unguarded
from .sources import Corrected, Source

if TYPE_CHECKING:
    from ....parsers import Parser

PARSED = ".parsed.conllu"


class ParsedText(Source):
    def write(self, output: Path, corrected: Corrected) -> None:
        """The model's confidences only served to mark where to look."""
        super().write(output, lambda number: list(map(_without_confidences, corrected(number))))


def _without_confidences(sentence: Sentence) -> Sentence:
    editor = Editor(sentence)
    for word in sentence.words:
        editor.set_attributes(word.id, {CONFIDENCE: None})
    return editor.finish()


def parse_text(text: Path, parser: "Parser", tokenizer: str | None, corrections: Path) -> Path:
    """Gives the file with the parse."""
    path = Path(f"{text}{PARSED}")
    split = parser.splitter.tokenizer(tokenizer)
    file, _, chunks = open_treebank(text, None, "utf-8", text=True)
    cut = list(parser.splitter.split(chunks, file, split, Numbering()))
    if not cut:
        raise DataError(file, 0, "there is no sentence in this file")
    with unguarded():  # the earlier parse is read only to be written anew
        kept = _corrected(path, [corrections, *text.parent.glob(f"{escape(text.name)}*.corrections.yaml")])
    pieces: list[Sentence] = []
    for piece in _interleaved(cut, kept):
        pieces += split(piece) if isinstance(piece, str) else [piece]
    is_kept = set(map(id, kept)).__contains__
    parsed = parser.parse([own for own in pieces if not is_kept(id(own))], parser.recipe.settings.gives_confidences)
    ids = _ids(file, [own.id if is_kept(id(own)) else None for own in pieces])
    sentences = [own if is_kept(id(own)) else _named(next(parsed), name) for own, name in zip(pieces, ids)]
    content = "".join(to_text(sentence, "conllu") for sentence in sentences)
    if not path.exists() or path.read_bytes() != content.encode():
        with open_output(path) as stream:
            stream.write(content)
    return path


def _corrected(parse: Path, files: list[Path]) -> list[Sentence]:
    """The sentences of the earlier parse on which anyone has worked."""
    if not parse.exists():
        return []
    entries = [entry for file in files if file.exists() for entry in load_corrections(file).sentences]
    wanted = {own for entry in entries for own in (entry.key.partition("-")[0], *entry.joined)}
    return [sentence for sentence in read_sentences(parse) if fingerprint(sentence) in wanted]


def _letters(sentence: Sentence) -> str:
    return "".join(sentence.metadata.get("text", "").split())


def _interleaved(cut: list[Sentence], kept: list[Sentence]) -> Iterator[Sentence | str]:
    """The kept sentences where the text still has them. Between them come new ones, or what is left of their text."""
    spellings = list(map(_letters, cut))
    starts = [0, *accumulate(map(len, spellings))]
    found = dict(_found_in("".join(spellings), set(starts), kept))
    covered = 0
    for sentence, start, end in zip(cut, starts, starts[1:]):
        if start >= covered and not any(place in found for place in range(start, end)):
            yield sentence
            continue
        text = sentence.metadata["text"]
        indexes = [index for index, letter in enumerate(text) if not letter.isspace()] + [len(text)]
        for place in [*(place for place in range(start, end) if place in found), end]:
            if place > (left := max(start, covered)):
                yield text[indexes[left - start] : indexes[place - start]].strip()
            if place < end:
                yield found[place]
                covered = place + len(_letters(found[place]))


def _found_in(letters: str, starts: set[int], kept: list[Sentence]) -> Iterator[tuple[int, Sentence]]:
    """In order. A short sentence may also be part of a longer one, so one of its ends must be a sentence's."""
    position = 0
    for sentence in kept:
        own = _letters(sentence)
        places = list(_places(letters, own, position))
        whole = (place for place in places if place in starts and place + len(own) in starts)
        partly = (place for place in places if place in starts or place + len(own) in starts or len(places) == 1)
        if (place := next(whole, next(partly, None))) is not None:
            yield place, sentence
            position = place + len(own)


def _places(letters: str, own: str, position: int) -> Iterator[int]:
    while own and (position := letters.find(own, position)) >= 0:
        yield position
        position += 1


def _ids(file: str, kept: list[str | None]) -> Iterable[str]:
    """By their places, unless a kept sentence has that id."""
    numbering = Numbering()
    taken = set(kept)
    for own in kept:
        usual = numbering.next(file)
        choices = (f"{usual}-{number}" if number > 1 else usual for number in count(1))
        yield own or next(choice for choice in choices if choice not in taken)


def _named(sentence: Sentence, id: str) -> Sentence:
    editor = Editor(sentence)
    editor.set_comments([f"# sent_id = {id}", *(own for own in sentence.comments if not own.startswith("# sent_id"))])
    return editor.finish()
