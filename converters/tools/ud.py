"""The official UD validator, run as a separate program, with its errors grouped and traced to rules."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from ...treebanks.errors import DataError, UsageError
from ...treebanks.files import PathLike
from ...treebanks.reading import Numbering, Paths, read
from ...treebanks.sentences import UNSET, Sentence, attributes, unescape_attribute
from ...treebanks.trees import Tree
from ...treebanks.writing import to_text
from ..engine import Converter
from .listing import described, paragraphs

_INCIDENT = re.compile(r"\[(?:File \S+ )?Line (\d+)[^\]]*\]: \[L(\d) (\w+) ([\w-]+)\] (.*)")


@dataclass
class Problem:
    """All the errors of one of the validator's tests."""

    level: int
    test: str
    message: str  # the first one's
    places: list[str] = field(default_factory=list)
    rules: Counter[str] = field(default_factory=Counter)


@dataclass
class UdValidation:
    sentences: int
    passing: dict[int, int]  # by level, the sentences without an error up to it
    problems: list[Problem]

    def text(self, limit: int = 3) -> str:
        parts = []
        for problem in self.problems:
            rules = ", ".join(f"{name} {count:,}" for name, count in problem.rules.most_common(limit))
            lines = [f"{problem.test} (level {problem.level}): {len(problem.places):,}", problem.message]
            parts.append("\n  ".join([*lines, *[f"rules: {rules}"] * bool(rules), *problem.places[:limit]]))
        if self.problems and not any(problem.rules for problem in self.problems):
            parts.append("To see the rule behind each error, validate the trees with --rules, or convert with --trace.")
        totals = (
            f"level {k}: {n:,} of {self.sentences:,} sentences pass ({100 * n / (self.sentences or 1):.2f}%)"
            for k, n in self.passing.items()
        )
        return paragraphs(*parts, "\n".join(totals))


def _program() -> str:
    program = shutil.which("udvalidate", path=str(Path(sys.executable).parent)) or shutil.which("udvalidate")
    if not program:
        raise UsageError("the UD validator is not installed; run: pip install udtools")
    return program


def validate_ud(
    paths: Paths,
    language: str,
    level: int = 5,
    rules: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
) -> UdValidation:
    """Validate CoNLL-U or, with `rules`, the conversion of phrase trees. Warnings are not counted."""
    program, converter, numbering = _program(), Converter(rules) if rules else None, Numbering()
    items = [
        x
        for x in read(paths, format=format, encoding=encoding, kind=Tree if rules else Sentence)
        if not (isinstance(x, Tree) and x.is_metadata)
    ]
    sentences = [x for x in items if isinstance(x, Sentence)]
    if converter:
        sentences = [converter.convert(x, numbering.next(x.file)) for x in items if isinstance(x, Tree)]
    texts, starts = [to_text(sentence, "conllu") for sentence in sentences], [1]
    for item, sentence, text in zip(items, sentences, texts):
        starts.append(starts[-1] + text.count("\n"))
        if level > 2 and (word := next((w for w in sentence.words if w.upos == UNSET), None)):
            problem = f"'{word.form}' has no UPOS, without which the validator cannot check level 3 and above"
            raise DataError(
                item.file, item.line, f"{problem}; give the pack a rule for {word.xpos} in tags.yaml, or use --level 2"
            )
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "input.conllu")).write_text("".join(texts), encoding="utf-8", newline="\n")
        options = ["--lang", language, "--level", str(level), "--max-err", "0", "--no-warnings"]
        done = subprocess.run([program, *options, path], capture_output=True, env=os.environ | {"PYTHONUTF8": "1"})
    output = (done.stdout + done.stderr).decode(errors="replace")
    incidents = [match for line in output.split("\n") if (match := _INCIDENT.match(line)) and match[3] != "WARNING"]
    if "Traceback (most" in output or (done.returncode and not incidents):
        raise DataError("udvalidate", 0, f"the validator itself failed: {output.strip().splitlines()[-1]}")
    problems: dict[str, Problem] = {}
    lowest: dict[int, int] = {}
    for match in incidents:
        number = min(bisect_right(starts, int(match[1])), len(items)) - 1
        problem_ = problems.setdefault(match[4], Problem(int(match[2]), match[4], match[5][:300]))
        lowest[number] = min(lowest.get(number, 9), int(match[2]))
        row = [*texts[number].split("\n"), ""][max(0, int(match[1]) - starts[number])].partition("\t")[0]
        _blame(problem_, items[number], sentences[number], int(row) if row.isdecimal() else 0, converter)
    passing = {k: len(items) - sum(first <= k for first in lowest.values()) for k in range(min(level, 2), level + 1)}
    return UdValidation(len(items), passing, sorted(problems.values(), key=lambda own: (own.level, -len(own.places))))


def _blame(problem: Problem, item: Tree | Sentence, sentence: Sentence, word: int, converter: Converter | None) -> None:
    """The last rule that touched the word's arc; for an error in its tags or features, also the tag rule."""
    line = item.line if isinstance(item, Tree) or not word else sentence.error(sentence.words[word - 1], "").line
    problem.places.append(f"{item.file}:{line}: {sentence.id}" + (f" word {word}" if word else ""))
    if word and converter and isinstance(item, Tree):
        own = converter.explain(item)[word - 1]
        about_tags = re.search("upos|feature|lemma", problem.test)
        tagging = [origin for origin in own.origins if origin.stage == "tags" and about_tags]
        problem.rules[" with ".join(map(described, own.arc_origins[-1:] + tagging[:1]))] += 1
    elif word and (names := attributes(sentence.words[word - 1].misc).get("Rules")):
        problem.rules[unescape_attribute(names).rpartition(",")[2]] += 1
