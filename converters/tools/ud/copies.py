"""The scratch files that the validator is given, and the way back from their lines to the user's files and rules."""

import gzip
import os
import re
import shutil
import sys
import zlib
from bisect import bisect_right
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ....treebanks.files.reading import Numbering, Paths, find_files, parse_sentences, read
from ....treebanks.files.writing import to_text
from ....treebanks.formats import format_of_extension, kind_of
from ....treebanks.model.editor import RULES
from ....treebanks.model.sentences import Sentence, comment_values
from ....treebanks.model.trees import Tree
from ....treebanks.support.errors import DataError
from ....treebanks.support.guard import note_input
from ....treebanks.support.streams import STANDARD_STREAM, PathLike, display_name, plain_name
from ...batch.conversion import convert_files
from ...chain import Chain
from ...engine import Item
from ..authorship import Authors, Authorship
from ..reading import files_for
from .blame import blamed_rules, traced_rules
from .validator import Incident


class _Block(NamedTuple):
    """A sentence's lines as the validator sees them, and the number of the first."""

    start: int
    lines: list[str]


class Copy:
    """One file that the validator was given. It is read loosely, since it may hold anything."""

    def __init__(self, copy: Path, name: str) -> None:
        self.path = copy
        self.name = name
        self.undecodable = 0  # the first line that is not UTF-8
        self.blocks: list[_Block] = []
        is_inside = False
        with copy.open(encoding="utf-8", errors="surrogateescape") as stream:
            for number, line in enumerate(stream, 1):
                if not self.undecodable and re.search("[\udc80-\udcff]", line):
                    self.undecodable = number
                if line.strip() and not is_inside:
                    self.blocks.append(_Block(number, []))
                is_inside = bool(line.strip())
                if is_inside:
                    self.blocks[-1].lines.append(line.removesuffix("\n"))

    def sentence_at(self, line: int) -> int:
        return max(bisect_right(self.blocks, line, key=lambda block: block.start) - 1, 0)

    def describe(self, incident: Incident) -> tuple[str, str]:
        """The incident's place, and the rules behind it."""
        if not self.blocks:
            return f"{self.name}:{incident.line}", ""
        number = self.sentence_at(incident.line)
        start, lines = self.blocks[number]
        row = lines[incident.line - start] if 0 <= incident.line - start < len(lines) else ""
        match = re.match(r"([0-9]{1,9})\t", row)
        word = int(match[1]) if match else 0
        name = comment_values([line for line in lines if line.startswith("#")]).get("sent_id", f"sentence {number + 1}")
        place = f"{self._place(number, incident.line, word)}: {name}"
        if not word:
            return place, ""
        return f"{place} word {word}", self._rules(incident, number, word)

    def _place(self, sentence: int, line: int, word: int) -> str:
        return f"{self.name}:{line}"

    def _rules(self, incident: Incident, sentence: int, word: int) -> str:
        text = "\n".join(self.blocks[sentence].lines)
        try:
            words = parse_sentences(text)[0].words if f"{RULES}=" in text else []
        except DataError:  # the validator has reported it
            return ""
        return traced_rules(incident.test, words[word - 1], words) if word <= len(words) else ""


class _Result(Copy):
    """What packs make of some trees or sentences. Its incidents are placed at those."""

    def __init__(self, copy: Path, items: list[Item], authorships: list[Authorship]) -> None:
        super().__init__(copy, "the result")
        self._items = items
        self._authorships = authorships

    def _place(self, sentence: int, line: int, word: int) -> str:
        item = self._items[sentence]
        if isinstance(item, Sentence) and word:
            return f"{item.file}:{item.error(item.words[word - 1], '').line}"
        return f"{item.file}:{item.line}"

    def _rules(self, incident: Incident, sentence: int, word: int) -> str:
        item = self._items[sentence]
        authors: list[Authors] = []
        for authorship in self._authorships:
            draft, _, later = authorship.of(item)
            item = result = authorship.converter.finish(draft, item)
            authors = list(map(Authors.followed_by, authors, later)) if authors else later
        return blamed_rules(incident.test, incident.message, result.words[word - 1], result.words, authors)


def results_of(paths: Paths, chain: Chain, format: str | None, encoding: str, folder: Path) -> list[Copy]:
    """What `convert` keeps of a dependency file byte for byte is judged too, so each has a result of its own."""
    packs = [converter.pack for converter in chain.converters]
    authorships = list(map(Authorship, chain.converters))
    numbering = Numbering()
    results: list[Copy] = []
    for file in files_for(packs[0], paths, format, encoding):
        copy = folder / f"{len(results)}.conllu"
        grouped = chain.converters[0].group(read(file, format=format, encoding=encoding))
        items = [item for item in grouped if not item.is_metadata]
        if items and isinstance(items[0], Sentence) and file != STANDARD_STREAM:
            convert_files(file, packs, copy, format=format, encoding=encoding)
        else:
            with copy.open("w", encoding="utf-8", newline="\n") as stream:
                stream.writelines(to_text(chain.convert(item, numbering.next(item.file)), "conllu") for item in items)
        if items:
            results.append(_Result(copy, items, authorships))
    return results or [Copy(folder / "0", "the result")]


def _copy_bytes(path: PathLike, copy: Path) -> None:
    """Nothing is changed, but that .gz is unpacked."""
    note_input(path)
    with copy.open("wb") as target:
        if path == STANDARD_STREAM:
            shutil.copyfileobj(sys.stdin.buffer, target)
            return
        try:
            with gzip.open(path) if os.fspath(path).lower().endswith(".gz") else Path(path).open("rb") as source:
                shutil.copyfileobj(source, target)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            problem = f"this is not a whole gzip file ({error}); copy or pack it again"
            raise DataError(display_name(path), 0, problem) from None


def copies_of(paths: Paths, format: str | None, folder: Path) -> Iterator[Copy]:
    for number, path in enumerate(find_files(paths, format, Sentence)):
        named = format or format_of_extension(plain_name(path).suffix)
        if named and kind_of(named) is Tree:
            raise DataError(display_name(path), 1, "this file holds phrase trees; name a pack with --rules")
        _copy_bytes(path, folder / str(number))
        yield Copy(folder / str(number), display_name(path))
