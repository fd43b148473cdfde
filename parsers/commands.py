"""Parsing from files to files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from ..treebanks.files.reading import (
    Numbering,
    Paths,
    find_files,
    open_treebank,
    parse_blocks,
    split_blocks,
)
from ..treebanks.files.writing import output_format, write
from ..treebanks.formats import kind_of
from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import ErrorHandler, UsageError, require_type, stop
from ..treebanks.support.guard import keeping_inputs, note_input
from ..treebanks.support.streams import PathLike
from .arguments import require_reading
from .models.parser import Parser
from .text.tokenizers import TextSplitter

_RAW = ("text", "")  # an empty file has no format
_WRITTEN = ("conllu", "conllup", "ptb", "export", "discbracket")
_NO_TEXT = "a tokenizer splits raw text, and this input has its words already; leave out --tokenizer"


def parse_files(
    paths: Paths,
    parser: Parser,
    output: PathLike | None = None,
    to: str | None = None,
    *,
    confidence: bool = False,
    fill: bool = False,
    tokenizer: str | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    on_error: ErrorHandler = stop,
) -> Counter[str]:
    """Parse treebank files or raw text, to CoNLL-U unless `to`, the output's name or the model calls for trees.

    Count what the input had, and the output has no place for.
    """
    require_type(parser, Parser, 'a Parser, such as Parser("urdu")')
    require_type(tokenizer, str | None, "the name of a tokenizer")
    require_reading(format, encoding)
    target = to or output_format(output, None) or ("ptb" if parser.recipe.structures == ["phrases"] else "conllu")
    if target not in _WRITTEN:
        raise UsageError(f"a parser writes {', '.join(_WRITTEN[:-1])} or {_WRITTEN[-1]}, not '{target}'")
    as_trees = kind_of(target) is Tree
    if confidence and as_trees:
        raise UsageError(f"confidences are for dependencies; leave out --confidence or --to {target}")
    if fill and as_trees:
        raise UsageError(f"only CoNLL-U can be filled in; leave out --fill or --to {target}")
    earlier = parser.left_out.copy()
    with keeping_inputs(output):
        for file in parser.files:
            note_input(file)
        files = find_files(paths, format, None, encoding)
        items = _read_any(files, format, encoding, parser.splitter, tokenizer, on_error)
        parsed: Iterator[Sentence | Tree]
        if as_trees:
            parsed = parser.parse_trees(items, on_error)
        else:
            parsed = parser.parse(items, confidence, on_error, fill=fill)
        left_out = write(parsed, output, to, default=target)
    return parser.left_out - earlier + left_out


def _read_any(
    files: list[PathLike],
    format: str | None,
    encoding: str,
    splitter: TextSplitter,
    tokenizer: str | None,
    on_error: ErrorHandler,
) -> Iterator[Sentence | Tree]:
    maybe_raw = []
    if tokenizer is not None:
        # A pipe can be read only once, so its format shows when its turn comes.
        maybe_raw = [
            path
            for path in files
            if not Path(path).is_file() or open_treebank(path, format, encoding, text=True)[1] in _RAW
        ]
        if not maybe_raw:
            raise UsageError(_NO_TEXT)
    split = splitter.tokenizer(tokenizer)
    numbering = Numbering()
    for path in files:
        file, name, chunks = open_treebank(path, format, encoding, text=True)
        if name in _RAW:
            yield from splitter.split(chunks, file, split, numbering, on_error)
        elif maybe_raw == [path]:
            raise UsageError(_NO_TEXT)
        else:
            yield from parse_blocks(split_blocks(file, name, chunks), on_error)
