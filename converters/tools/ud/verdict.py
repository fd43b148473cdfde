"""The official UD validator's verdict, with its errors and warnings grouped, and traced to rules."""

import gzip
import os
import re
import shutil
import sys
import tempfile
import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ....treebanks.files.reading import Numbering, Paths, find_files, parse_sentences, read_trees
from ....treebanks.files.writing import to_text
from ....treebanks.formats import format_of_extension, kind_of
from ....treebanks.model.sentences import Sentence, comment_values
from ....treebanks.model.trees import Tree
from ....treebanks.support.arguments import path_list, require, require_number
from ....treebanks.support.errors import DataError, UsageError
from ....treebanks.support.guard import note_input
from ....treebanks.support.streams import STANDARD_STREAM, PathLike, display_name, plain_name
from ...engine import Converter
from ..authorship import Authorship
from ..listing import paragraphs
from .blame import blamed_rules, traced_rules
from .validator import Incident, find_program, run_validator

HIGHEST_LEVEL = 5
_MESSAGE_LENGTH = 300


@dataclass
class Problem:
    """All the errors, or all the warnings, of one of the validator's tests."""

    level: int
    test: str
    message: str  # the first one's
    places: list[str] = field(default_factory=list)
    rules: Counter[str] = field(default_factory=Counter)

    def text(self, limit: int, kind: str = "") -> str:
        lines = [f"{self.test} (level {self.level}{kind}): {len(self.places):,}", self.message]
        if self.rules:
            lines.append("rules: " + ", ".join(f"{name} {count:,}" for name, count in self.rules.most_common(limit)))
        return "\n  ".join([*lines, *self.places[:limit]])


@dataclass
class UdValidation:
    sentences: int
    passing: dict[int, int]  # by level, the sentences without an error up to it; empty if the validator crashed
    problems: list[Problem]  # the errors; the files are valid if there is none
    warnings: list[Problem]
    signature: str

    def text(self, limit: int = 3) -> str:
        parts = [problem.text(limit) for problem in self.problems]
        parts += [warning.text(limit, ", warning") for warning in self.warnings]
        totals = [
            f"level {level}: {count:,} of {self.sentences:,} sentences pass ({100 * count / self.sentences:.2f}%)"
            for level, count in self.passing.items()
            if self.sentences
        ]
        errors, warnings = (sum(len(own.places) for own in group) for group in (self.problems, self.warnings))
        verdict = f"{'FAILED' if errors else 'PASSED'}: errors {errors:,}, warnings {warnings:,}"
        return paragraphs(*parts, "\n".join([*totals, verdict, self.signature]))


class _Block(NamedTuple):
    """A sentence's lines as the validator sees them, and the number of the first."""

    start: int
    lines: list[str]


class _Checked:
    """One file that the validator was given. It is read loosely, since it may hold anything."""

    def __init__(self, copy: Path, name: str) -> None:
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
                if is_inside := bool(line.strip()):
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
        word = int(match[1]) if (match := re.match(r"([0-9]{1,9})\t", row)) else 0
        name = comment_values([line for line in lines if line.startswith("#")]).get("sent_id", f"sentence {number + 1}")
        if not word:
            return f"{self._place(number, incident.line)}: {name}", ""
        return f"{self._place(number, incident.line)}: {name} word {word}", self._rules(incident, number, word)

    def _place(self, sentence: int, line: int) -> str:
        return f"{self.name}:{line}"

    def _rules(self, incident: Incident, sentence: int, word: int) -> str:
        text = "\n".join(self.blocks[sentence].lines)
        try:
            words = parse_sentences(text)[0].words if "Rules=" in text else []
        except DataError:  # the validator has reported it
            return ""
        return traced_rules(incident.test, words[word - 1], words) if word <= len(words) else ""


class _Converted(_Checked):
    """The conversion of some trees, whose incidents are placed at the trees."""

    def __init__(self, copy: Path, trees: list[Tree], converter: Converter) -> None:
        numbering = Numbering()
        with copy.open("w", encoding="utf-8", newline="\n") as stream:
            stream.writelines(to_text(converter.convert(tree, numbering.next(tree.file)), "conllu") for tree in trees)
        super().__init__(copy, "the conversion")
        self._trees = trees
        self._converter = converter
        self._authorship = Authorship(converter)

    def _place(self, sentence: int, line: int) -> str:
        return f"{self._trees[sentence].file}:{self._trees[sentence].line}"

    def _rules(self, incident: Incident, sentence: int, word: int) -> str:
        explained = self._converter.explain(self._trees[sentence])
        authors = self._authorship.of(self._trees[sentence], explained)
        words = [own.word for own in explained]
        return blamed_rules(incident.test, incident.message, words[word - 1], words, authors)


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


def _copies(paths: Paths, format: str | None, folder: Path) -> Iterator[_Checked]:
    for number, path in enumerate(find_files(paths, format, Sentence)):
        named = format or format_of_extension(plain_name(path).suffix)
        if named and kind_of(named) is Tree:
            raise DataError(display_name(path), 1, "this file holds phrase trees; name a pack with --rules")
        _copy_bytes(path, folder / str(number))
        yield _Checked(folder / str(number), display_name(path))


def validate_ud(
    paths: Paths,
    language: str,
    level: int = HIGHEST_LEVEL,
    rules: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
) -> UdValidation:
    """Validate the bytes of CoNLL-U files as one treebank or, with `rules`, the conversion of phrase trees."""
    paths = path_list(paths, "paths")
    require_number(level, "level", 1)
    if not paths or not require(language, str, "language") or level > HIGHEST_LEVEL:
        raise UsageError(f"name a file or more, a language code, and a level up to {HIGHEST_LEVEL}")
    is_utf8 = re.fullmatch("utf[-_]?8", require(encoding, str, "encoding").lower())
    if rules is None and (format not in (None, "conllu") or not is_utf8):
        raise UsageError(
            "the UD validator reads only CoNLL-U in UTF-8, so --from and --encoding go with --rules; "
            "write the file anew with `treewright cat`, and validate that"
        )
    program = find_program()
    signature = f"udvalidate|language:{language if level > 3 else 'ud'}|level:{level}"  # its first levels are universal
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        if rules is None:
            files = list(_copies(paths, format, folder))
        else:
            converter = Converter(rules)
            trees = [tree for tree in read_trees(paths, format=format, encoding=encoding) if not tree.is_metadata]
            files = [_Converted(folder / "0", trees, converter)]
            signature += f"|rules:{converter.pack.settings.name}"
        run = run_validator(program, [folder / str(number) for number in range(len(files))], language, level)
    problems, warnings = _grouped(run.incidents, files)
    sentences = sum(len(file.blocks) for file in files)
    if run.crash:
        return UdValidation(sentences, {}, [*problems, _crash(run.crash, files)], warnings, signature)
    failures = [
        (own.level, (own.file, files[own.file].sentence_at(own.line))) for own in run.incidents if not own.is_warning
    ]
    passing = {
        upto: sentences - len({sentence for failed_at, sentence in failures if failed_at <= upto})
        for upto in range(min(level, 2), level + 1)
    }
    return UdValidation(sentences, passing, problems, warnings, signature)


def _grouped(incidents: list[Incident], files: list[_Checked]) -> tuple[list[Problem], list[Problem]]:
    """The errors and the warnings, by level and then commonest first."""
    errors: dict[str, Problem] = {}
    warnings: dict[str, Problem] = {}
    for incident in incidents:
        group = warnings if incident.is_warning else errors
        first = Problem(incident.level, incident.test, incident.message[:_MESSAGE_LENGTH])
        problem = group.setdefault(incident.test, first)
        place, rules = files[incident.file].describe(incident)
        problem.places.append(place)
        if rules:
            problem.rules[rules] += 1
    first_errors, first_warnings = (
        sorted(group.values(), key=lambda own: (own.level, -len(own.places))) for group in (errors, warnings)
    )
    return first_errors, first_warnings


def _crash(last_word: str, files: list[_Checked]) -> Problem:
    """The validator fails what it cannot finish."""
    if places := [f"{file.name}:{file.undecodable}" for file in files if file.undecodable]:
        return Problem(1, "validator-stopped", "This is not UTF-8 text; save the file as UTF-8.", places)
    advice = "Mend any errors above, and run it again."
    return Problem(1, "validator-stopped", f"The validator did not finish ({last_word}). {advice}", ["udvalidate"])
