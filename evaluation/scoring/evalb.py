"""EVALB's figures, from EVALB's parameter files. As there, each line is one sentence, and some are skipped."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from ...treebanks.formats import brackets
from ...treebanks.model.sentences import comparable
from ...treebanks.model.spans import Span, all_spans
from ...treebanks.model.trees import Leaf, Phrase
from ...treebanks.support.arguments import require, require_path
from ...treebanks.support.errors import DataError, suggest
from ...treebanks.support.streams import PathLike, display_name, read_lines
from ...treebanks.support.version import VERSION
from .brackets import count_crossing
from .predictions import Predictions

VALID, ERROR, SKIPPED = 0, 1, 2
_QUOTES = ("'", '"', "/")
_ONE_LINE = "EVALB needs each tree on one line, as `treewright cat` writes it"
_NO_END = -1  # of a bracket that never closes: it is counted, but matches and crosses nothing
_RULE = "=" * 76
_NUMBERS = {"DEBUG": 0, "MAX_ERROR": 10, "CUTOFF_LEN": 40, "LABELED": 1}
_LISTS = {"DELETE_LABEL": 1, "DELETE_LABEL_FOR_LENGTH": 1, "QUOTE_LABEL": 1, "EQ_LABEL": 2, "EQ_WORD": 2}


class Parameters:
    def __init__(self, path: PathLike) -> None:
        self.numbers = dict(_NUMBERS)
        self._lists: dict[str, set[tuple[str, ...]]] = {key: set() for key in _LISTS}
        for number, line in enumerate(read_lines(path), 1):
            if not line.strip() or line.startswith("#"):
                continue
            key, *values = map(comparable, line.split())
            if key not in _NUMBERS | _LISTS:
                raise DataError(display_name(path), number, f"unknown key '{key}'; {suggest(key, _NUMBERS | _LISTS)}")
            if key in _NUMBERS and (match := re.fullmatch(r"([0-9]{1,9}) ?(#.*)?", " ".join(values))):
                self.numbers[key] = int(match[1])
            elif len(values) == _LISTS.get(key):
                self._lists[key] |= {tuple(values), tuple(values[::-1])}
            elif key in _NUMBERS:
                raise DataError(display_name(path), number, f"{key} takes one whole number")
            else:
                # Here # is a label like any other, so EVALB would pass over a line with a note.
                problem = f"{key} takes {_LISTS[key]} label or word, no more; give a note a line of its own"
                raise DataError(display_name(path), number, problem)

    def has(self, key: str, *values: str) -> bool:
        return values in self._lists[key]

    def same(self, key: str, first: str, second: str) -> bool:
        return first == second or self.has(key, first, second)

    def deletes_phrase(self, label: str) -> bool:
        return any(self.same("EQ_LABEL", label, deleted) for (deleted,) in self._lists["DELETE_LABEL"])

    def digest(self) -> str:
        settings = repr([self.numbers, {key: sorted(values) for key, values in self._lists.items()}])
        return f"{zlib.crc32(settings.encode()):08x}"


class Row(NamedTuple):
    """One sentence's line in EVALB's table."""

    length: int
    status: int
    matched: int = 0
    gold: int = 0
    system: int = 0
    crossing: int = 0
    words: int = 0
    tags: int = 0


def _percent(part: float, whole: float) -> float:
    return 100.0 * part / whole if whole else 0.0


def _total(rows: list[Row]) -> Row:
    """Of the valid sentences."""
    return Row(*map(sum, zip(Row(0, 0), *(row for row in rows if row.status == VALID))))


def _summary(rows: list[Row], has_tags: bool) -> dict[str, Any]:
    valid = [row for row in rows if row.status == VALID]
    total = _total(rows)
    recall, precision = _percent(total.matched, total.gold), _percent(total.matched, total.system)
    return {
        "sentences": len(rows),
        "error_sentences": sum(row.status == ERROR for row in rows),
        "skipped_sentences": sum(row.status == SKIPPED for row in rows),
        "valid_sentences": len(valid),
        "recall": recall,
        "precision": precision,
        "f1": 2 * precision * recall / (precision + recall) if total.matched else 0.0,
        "exact_match": _percent(sum(row.matched == row.gold == row.system for row in valid), len(valid)),
        "average_crossing": total.crossing / len(valid) if valid else 0.0,
        "no_crossing": _percent(sum(not row.crossing for row in valid), len(valid)),
        "two_or_less_crossing": _percent(sum(row.crossing <= 2 for row in valid), len(valid)),
        "tagging": _percent(total.tags, total.words) if has_tags else None,
    }


_TITLES = [
    "Number of sentence", "Number of Error sentence", "Number of Skip  sentence", "Number of Valid sentence",
    "Bracketing Recall", "Bracketing Precision", "Bracketing FMeasure", "Complete match", "Average crossing",
    "No crossing", "2 or less crossing", "Tagging accuracy",
]  # fmt: skip


@dataclass
class EvalbResult:
    """As text, this is what EVALB prints. `problems` says why each error sentence was left out."""

    cutoff: int
    signature: str
    rows: list[Row] = field(default_factory=list)
    problems: list[DataError] = field(default_factory=list)
    has_tags: bool = True  # whether the system predicted its tags

    def _tagging(self, row: Row, width: int) -> str:
        if not self.has_tags:
            return f"{'-':>{width}}   {'-':>6}"
        return f"{row.tags:{width}}   {_percent(row.tags, row.words):6.2f}"

    def _short_rows(self) -> list[Row]:
        return [row for row in self.rows if row.length <= self.cutoff]

    def as_dict(self) -> dict[str, Any]:
        short = {"max_length": self.cutoff, **_summary(self._short_rows(), self.has_tags)}
        rows = [row._asdict() | {"tags": row.tags if self.has_tags else None} for row in self.rows]
        more = {"unpredicted": [] if self.has_tags else ["tagging"], "signature": self.signature}
        return {**_summary(self.rows, self.has_tags), "short": short, "per_sentence": rows, **more}

    def __str__(self) -> str:
        lines = [
            "  Sent.                        Matched  Bracket   Cross        Correct Tag",
            " ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy",
            _RULE,
        ]
        for number, r in enumerate(self.rows, 1):
            lines.append(
                f"{number:4}  {r.length:3}    {r.status}  {_percent(r.matched, r.gold):6.2f}"
                f" {_percent(r.matched, r.system):6.2f}   {r.matched:3}    {r.gold:3}  {r.system:3}    {r.crossing:3}"
                f"   {r.words:4}  {self._tagging(r, 4)}"
            )
        t = _total(self.rows)
        spans = f"{_percent(t.matched, t.gold):22.2f} {_percent(t.matched, t.system):6.2f} {t.matched:6} {t.gold:5}"
        spans = f"{spans} {t.system:5}  {t.crossing:5}" if t.gold and t.system else ""
        lines += [_RULE, f"{spans}  {t.words:5} {self._tagging(t, 5)}", "=== Summary ==="]
        for name, rows in [("All", self.rows), (f"len<={self.cutoff}", self._short_rows())]:
            lines += ["", f"-- {name} --"]
            for title, value in zip(_TITLES, _summary(rows, self.has_tags).values()):
                shown = "not predicted" if value is None else format(value, "6.2f" if isinstance(value, float) else "6")
                lines.append(f"{title:<26}= {shown}")
        return "\n".join(lines)


def _read_line(text: str, path: PathLike, number: int) -> Phrase:
    """All that stands on the line, under one bracket that is not counted."""
    if not text.strip():
        return Phrase("", [])
    try:
        trees = brackets.parse(f"( {text})", display_name(path), number)
    except brackets.EmptyTreeError:
        return Phrase("", [])
    except DataError as error:
        error.problem += f" ({_ONE_LINE})"
        raise
    if len(trees) > 1:
        raise DataError(display_name(path), number, f"a bracket closes before it opens ({_ONE_LINE})")
    return trees[0].root


def _sentence_lines(path: PathLike, encoding: str, predictions: Predictions) -> Iterator[tuple[int, str]]:
    """Each line but the comments, with its number."""
    for number, line in enumerate(read_lines(path, encoding), 1):
        if line.startswith("#"):
            predictions.note([line])
        else:
            yield number, line


def _score_line(gold: Phrase, text: str, parameters: Parameters) -> tuple[Row, str | None]:
    """As in EVALB, a malformed line is an error sentence, whose row still shows what could be compared."""
    unclosed = text.count("(") - text.count(")")
    balanced = text + ")" * unclosed
    for _ in range(-unclosed):
        balanced = balanced.rstrip().removesuffix(")")
    try:
        system = _read_line(balanced, "", 0)
    except DataError as error:
        return Row(_length(gold.leaves(), parameters), ERROR), error.problem
    row, problem = _score(gold, system, parameters, max(unclosed, 0))
    if unclosed:
        return row._replace(status=row.status or ERROR), f"the brackets are unbalanced ({_ONE_LINE})"
    return row, problem


def score_like_evalb(
    gold: PathLike, system: PathLike, parameter_file: PathLike, encoding: str = "utf-8"
) -> EvalbResult:
    """Comment lines, which EVALB cannot read, are passed over."""
    parameters = Parameters(require_path(parameter_file, "parameter_file"))
    result = EvalbResult(parameters.numbers["CUTOFF_LEN"], f"treewright:{VERSION}|kind:evalb|prm:{parameters.digest()}")
    predictions = Predictions()
    gold_lines = _sentence_lines(require_path(gold, "gold"), require(encoding, str, "encoding"), Predictions())
    system_lines = _sentence_lines(require_path(system, "system"), encoding, predictions)
    for (gold_number, ours), (number, theirs) in zip_longest(gold_lines, system_lines, fillvalue=(0, "")):
        if not gold_number or not number:
            if not (ours + theirs).strip():
                continue
            longer, shorter = (gold, "system") if ours else (system, "gold")
            ended = f"the {shorter} file ends before this line; give equal files ({_ONE_LINE})"
            raise DataError(display_name(longer), gold_number or number, ended)
        row, problem = _score_line(_read_line(ours, gold, gold_number), theirs, parameters)
        result.rows.append(row)
        if problem:
            result.problems.append(DataError(display_name(system), number, f"left out as EVALB does: {problem}"))
            if len(result.problems) > parameters.numbers["MAX_ERROR"] + 1:
                first = result.problems[0]
                raise DataError(
                    first.file, first.line, f"more error sentences than MAX_ERROR, from here on: {first.problem}"
                )
    if not predictions.has("PHRASES"):
        problem = "its comment `# predicted` says that this file's phrases were copied; score it without --evalb"
        raise DataError(display_name(system), 0, problem)
    result.has_tags = predictions.has("TAGS")
    return result


def _restore_quotes(leaves: list[list[Leaf]], kept: list[list[bool]], parameters: Parameters) -> None:
    """Keep a quotation mark that only one tree tags with a deleted label."""
    gold, system = (
        [i for i, leaf in enumerate(side) if leaf.word in _QUOTES and parameters.has("QUOTE_LABEL", leaf.label)]
        for side in leaves
    )
    for j in system:
        for i in gold:
            if kept[0][i] != kept[1][j] and sum(kept[0][:i]) == sum(kept[1][:j]):
                kept[0][i] = kept[1][j] = True


def _brackets(
    root: Phrase, kept: list[bool], parameters: Parameters, unclosed: int = 0
) -> tuple[list[Leaf], list[Span]]:
    decisions = iter(kept)
    words, spans = all_spans(root, lambda _: next(decisions))
    cut = [(re.split("[-=]", label)[0], start, end) for label, start, end in reversed(spans[:-1])]
    cut[:unclosed] = [(label, start, _NO_END) for label, start, _ in cut[:unclosed]]
    # EVALB matches brackets in the order in which they open.
    return words, [span for span in cut if not parameters.deletes_phrase(span[0])]


def _length(leaves: list[Leaf], parameters: Parameters) -> int:
    return sum(not parameters.has("DELETE_LABEL_FOR_LENGTH", leaf.label) for leaf in leaves)


def _score(gold: Phrase, system: Phrase, parameters: Parameters, unclosed: int) -> tuple[Row, str | None]:
    leaves = [gold.leaves(), system.leaves()]
    length = _length(leaves[0], parameters)
    kept = [[not parameters.has("DELETE_LABEL", leaf.label) for leaf in side] for side in leaves]
    if not any(kept[1]):
        return Row(length, SKIPPED), None
    if sum(kept[0]) != sum(kept[1]):
        _restore_quotes(leaves, kept, parameters)
    words, spans = _brackets(gold, kept[0], parameters)
    guesses, guessed = _brackets(system, kept[1], parameters, unclosed)
    if len(words) != len(guesses):
        return Row(length, ERROR), f"{len(guesses)} words against the gold tree's {len(words)}"
    for ours, theirs in zip(words, guesses):
        if not parameters.same("EQ_WORD", comparable(ours.word), comparable(theirs.word)):
            return Row(length, ERROR), f"'{theirs.word}' against the gold tree's '{ours.word}'"
    waiting: dict[tuple[int, int], list[str]] = {}
    for label, start, end in guessed:
        waiting.setdefault((start, end), []).append(label)
    matched, labelled = 0, parameters.numbers["LABELED"]
    for label, start, end in spans:
        candidates = waiting.get((start, end), [])
        for candidate in candidates:
            if not labelled or parameters.same("EQ_LABEL", label, candidate):
                candidates.remove(candidate)
                matched += 1
                break
    tags = sum(parameters.same("EQ_LABEL", ours.label, theirs.label) for ours, theirs in zip(words, guesses))
    return Row(length, VALID, matched, len(spans), len(guessed), count_crossing(spans, guessed), len(words), tags), None
