"""A file's text as blocks: the unparsed text of each sentence, with all that is needed to parse it anywhere."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice

from msgspec import Struct

from ..formats import FORMATS, brackets, format_named
from ..formats.notations.spaces import Spacing, spacing_of
from ..formats.styles import CODE, COMMENT, ID, LINE_BREAK, Evidence, Style, is_doubtful
from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import DataError, ErrorHandler, stop
from ..support.limits import MAX_CHARACTERS
from ..support.memo import lazy_pattern
from ..support.streams import Undecodable, first_non_text

# The start of a word 0 or *... under an ordinary tag. Looking behind only after the hit keeps the search quick.
_MAYBE_SILENT = lazy_pattern(r"[0*](?<=\s[0*])(?<!-NONE- [0*])(?:(?<=\*)|[\s)]|[-=][0-9])")
_MAYBE_ZERO = lazy_pattern(r"0(?<=\s0)(?<!-NONE- 0)(?:[\s)]|[-=][0-9])")
_METADATA_LABEL = lazy_pattern(rf"\(\s*+(?:{ID}|{CODE}|{LINE_BREAK}|{COMMENT})\s")
_MAYBE_HEADER = lazy_pattern(r"(?:#.*+\n)*+\(\s*+\(?+(?:VERSION|METADATA|CODING|COMMENT|LB)\b")
_LONGEST_HEADER = 500
_LATE_CHANGE = (
    "the Penn historical style starts here, far below trees in which 0, *, LB or CODE was a word; "
    "put the trees of each style in a file of their own"
)


class Block(Struct, gc=False):
    """The unparsed text of a sentence, which is cheap to hand to another process."""

    text: str
    file: str
    line: int
    format: str
    style: Style = Style.PLAIN
    encoding_problem: str = ""
    spacing: Spacing | None = None
    headers_before: int = 0
    is_sejong: bool = False

    def size(self) -> int:
        return len(self.text)

    def parse(self) -> Sequence[Tree | Sentence]:
        if self.encoding_problem:
            line = self.line + self.text.count("\n", 0, first_non_text(self.text))
            raise DataError(self.file, line, self.encoding_problem, self.text)
        if self.format != "ptb":
            return FORMATS[self.format].parse(self.text, self.file, self.line)
        trees = brackets.parse(self.text, self.file, self.line, self.style, self.spacing, self.is_sejong)
        if self.headers_before:
            for tree in trees:
                tree.headers_before = self.headers_before
        return trees


def split_blocks(file: str, format: str, chunks: Iterable[str]) -> Iterator[Block]:
    if format == "ptb":
        return _with_style(_bracket_blocks(file, iter(chunks)))
    return _split(file, format, chunks)


def parse_blocks(blocks: Iterable[Block], on_error: ErrorHandler = stop) -> Iterator[Tree | Sentence]:
    for block in blocks:
        try:
            yield from block.parse()
        except DataError as error:
            on_error(error)


def _split(file: str, format: str, chunks: Iterable[str]) -> Iterator[Block]:
    """A byte that is no text spoils only its own sentence."""
    problem = ""

    def watched() -> Iterator[str]:
        nonlocal problem
        for chunk in chunks:
            if isinstance(chunk, Undecodable):
                problem = chunk.error.problem
            yield chunk

    for line, text in format_named(format).split(watched(), file):
        block = Block(text, file, line, format)
        if problem and first_non_text(text) >= 0:
            block.encoding_problem = problem
        yield block


def _bracket_blocks(file: str, chunks: Iterator[str]) -> Iterator[Block]:
    start = list(islice(chunks, 1))
    spacing = spacing_of("".join(start))
    is_sejong = brackets.shows_sejong("".join(start))
    headers = 0
    for block in _split(file, "ptb", chain(start, chunks)):
        block.spacing = spacing
        block.is_sejong = is_sejong
        block.headers_before = headers
        if len(block.text) < _LONGEST_HEADER and _MAYBE_HEADER.match(block.text):
            with suppress(DataError):  # it is raised again when the block is parsed
                headers += sum(tree.is_metadata for tree in brackets.parse(block.text, style=Style.WITH_IDS))
        yield block


def _with_style(blocks: Iterator[Block]) -> Iterator[Block]:
    """From the first tree whose words depend on the file's style, blocks wait until that is known."""
    evidence = Evidence()
    waiting: list[Block] = []
    characters = 0
    read_in_doubt = False  # whether the wait was given up, so that memory stays flat
    try:
        for block in blocks:
            doubtful = False
            if may_tell_the_style(block.text, evidence.style):
                before = evidence.style
                doubtful = _examine(block, evidence)
                if read_in_doubt and evidence.style != before:
                    raise DataError(block.file, block.line, _LATE_CHANGE)
            if (doubtful or waiting) and not read_in_doubt:
                waiting.append(block)
                characters += block.size()
                read_in_doubt = characters > MAX_CHARACTERS
                if read_in_doubt or evidence.style == Style.HISTORICAL:
                    yield from _released(waiting, evidence.style)
            else:
                block.style = evidence.style
                yield block
    except DataError:
        yield from _released(waiting, evidence.style)
        raise
    yield from _released(waiting, evidence.style)


def may_tell_the_style(text: str, style: Style) -> bool:
    may_have_metadata = not style and (ID in text or CODE in text or LINE_BREAK in text or COMMENT in text)
    if may_have_metadata and _METADATA_LABEL.search(text):
        return True
    if style == Style.HISTORICAL:
        return False
    if "*" in text:
        return bool(_MAYBE_SILENT.search(text))
    return "0" in text and bool(_MAYBE_ZERO.search(text))  # both far quicker than that search


def _examine(block: Block, evidence: Evidence) -> bool:
    """Add what the block shows, and say whether its own words are still in doubt."""
    with suppress(DataError):  # it is raised again when the block is parsed
        for tree in brackets.parse(block.text, spacing=block.spacing):
            evidence.add(tree.root)
        trees = brackets.parse(block.text, style=evidence.style, spacing=block.spacing)
        return any(is_doubtful(tree.root) for tree in trees)
    return False


def _released(waiting: list[Block], style: Style) -> Iterator[Block]:
    for block in waiting:
        block.style = style
        yield block
    waiting.clear()
