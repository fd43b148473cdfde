"""Two files, read line by line as EVALB reads them. Lines pair by their place alone, even blank and broken ones."""

from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

from ....treebanks.formats import brackets, format_of_extension, kind_of
from ....treebanks.formats.signatures import has_numbered_leaves
from ....treebanks.model.trees import Phrase, Tree
from ....treebanks.support.arguments import require, require_path
from ....treebanks.support.errors import DataError
from ....treebanks.support.streams import PathLike, display_name, lines_of, plain_name, read_chunks, with_start
from ....treebanks.support.version import VERSION
from ..predictions import Predictions
from .counting import count, length_of
from .parameters import Parameters
from .result import ERROR, EvalbResult, Row

_ONE_LINE = "EVALB needs each tree on one line, as `treewright cat` writes it"
_WITHOUT = "score it without --evalb"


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
        if len(result.problems) > parameters.numbers["MAX_ERROR"] + 1:  # EVALB bears one more than it is told to
            first = result.problems[0]
            problem = f"more error sentences than MAX_ERROR, from here on: {first.problem}"
            raise DataError(first.file, first.line, problem)
    if not predictions.has("PHRASES"):
        problem = "its comment `# predicted` says that this file's phrases were copied; score it without --evalb"
        raise DataError(display_name(system), 0, problem)
    result.has_tags = predictions.has("TAGS")
    return result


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
    for number, line in enumerate(_plain_brackets(path, encoding), 1):
        if line.startswith("#"):
            predictions.note([line])
        else:
            yield number, line


def _plain_brackets(path: PathLike, encoding: str) -> Iterator[str]:
    """The file's lines, unless it is in a notation for discontinuous phrases."""
    name = display_name(path)
    if Path(path).is_dir():
        raise DataError(name, 0, f"this is a folder; give one file of plain brackets, or {_WITHOUT}")
    format = format_of_extension(plain_name(path).suffix) or "ptb"
    if format == "ptb" or kind_of(format) is not Tree:
        start, chunks = with_start(read_chunks(path, encoding))
        if not has_numbered_leaves(start):
            return lines_of(chunks)
    raise DataError(name, 0, f"this notation is for discontinuous phrases, which EVALB cannot hold; {_WITHOUT}")


def _score_line(gold: Phrase, text: str, parameters: Parameters) -> tuple[Row, str | None]:
    """As in EVALB, a malformed line is an error sentence, whose row still shows what could be compared."""
    unclosed = text.count("(") - text.count(")")
    balanced = text + ")" * unclosed
    for _ in range(-unclosed):
        balanced = balanced.rstrip().removesuffix(")")
    try:
        system = _read_line(balanced, "", 0)
    except DataError as error:
        return Row(length_of(gold.leaves(), parameters), ERROR), error.problem
    row, problem = count(gold, system, parameters, max(unclosed, 0))
    if unclosed:
        return row._replace(status=row.status or ERROR), f"the brackets are unbalanced ({_ONE_LINE})"
    return row, problem
