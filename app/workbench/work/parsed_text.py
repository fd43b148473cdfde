"""Raw text, as a model parses it. The parse is kept in a file beside the text, and is what gets corrected.

Each start parses the text anew, since it may have grown or the model may be better. But a sentence with corrections
stays as it was when they were made.
"""

import re
import time
from collections import defaultdict, deque
from collections.abc import Iterator
from glob import escape
from itertools import accumulate, repeat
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
_TAKEN = " "  # in place of a letter that a kept sentence has


class ParsedText(Source):
    def write(self, output: Path, corrected: Corrected) -> None:
        """The model's confidences only served to mark where to look."""
        super().write(output, lambda number: list(map(_without_confidences, corrected(number))))


def _without_confidences(sentence: Sentence) -> Sentence:
    editor = Editor(sentence)
    for word in sentence.words:
        editor.set_attributes(word.id, {CONFIDENCE: None})
    return editor.finish()


def parse_text(text: Path, parser: "Parser", tokenizer: str | None, corrections: Path) -> None:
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
    if sum(is_kept(id(piece)) for piece in pieces) < len(kept):  # the text has lost one, which may yet come back
        Path(f"{path}.{time.strftime('%Y%m%d-%H%M%S')}.bak").write_bytes(path.read_bytes())
    if not path.exists() or path.read_bytes() != content.encode():
        with open_output(path) as stream:
            stream.write(content)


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
    found = _found_in(spellings, starts, kept)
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


def _found_in(spellings: list[str], starts: list[int], kept: list[Sentence]) -> dict[int, Sentence]:
    """By the letter at which each starts. Most are whole sentences again, and the others are looked for in the rest."""
    places: defaultdict[str, deque[int]] = defaultdict(deque)
    for place, spelling in enumerate(spellings):
        places[spelling].append(place)
    free = list(spellings)
    found = {}
    cut_otherwise = []
    for sentence in kept:
        if same := places[_letters(sentence)]:
            place = same.popleft()
            found[starts[place]] = sentence
            free[place] = _TAKEN * len(free[place])
        else:
            cut_otherwise.append(sentence)
    letters = "".join(free)
    for sentence in cut_otherwise:
        own = _letters(sentence)
        hits = [hit.span() for hit in re.finditer(re.escape(own), letters)]
        # A short sentence may also be a part of others, so one of its ends must be a sentence's.
        for start, end in hits if len(hits) == 1 else filter(set(starts).intersection, hits):
            found[start] = sentence
            letters = letters[:start] + _TAKEN * len(own) + letters[end:]
            break
    return found


def _ids(file: str, kept: list[str | None]) -> list[str]:
    """By their places. Where a kept sentence has that id, the next free one after the last is taken."""
    numbering = Numbering()
    usual = [numbering.next(file) for _ in kept]
    taken = set(kept)
    spare = (id for id in map(numbering.next, repeat(file)) if id not in taken)
    return [own or (next(spare) if id in taken else id) for own, id in zip(kept, usual)]


def _named(sentence: Sentence, id: str) -> Sentence:
    editor = Editor(sentence)
    editor.set_comments([f"# sent_id = {id}", *(own for own in sentence.comments if not own.startswith("# sent_id"))])
    return editor.finish()
