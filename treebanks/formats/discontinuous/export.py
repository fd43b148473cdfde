"""Reading NEGRA export: a row for each word and then for each phrase, with the number of its parent.

Format 4 has a lemma after the word, and format 3 has none. Each secondary edge adds two columns, so a row shows which.
"""

import re
from collections.abc import Iterable, Iterator

from ...model.sentences import UNSET
from ...model.trees import Notation, Tree
from ...model.values import NAMED_VALUES, Attributes
from ...support.errors import DataError, excerpt
from ...support.limits import MAX_CHARACTERS, too_long
from ...support.memo import memoized
from ...support.streams import lines_of
from .graphs import Graph
from .nodes import NO_VALUE, ROOT, NodeError, column_of

START = "#BOS"
END = "#EOS"
COMMENT = "%%"
SPACE = "-SPC-"
MORPHOLOGY = "morph"  # the feature that holds the column, unless that is a list of features
REMARK = "comment"  # the attribute that holds a row's comment, unless that is a list of attributes
FULL_TAG = "xpos"  # in that list
DETAILS = "bos"  # the comment that holds the editor, the date and the origin
PHRASE = re.compile(r"#([5-9][0-9]{2}|[1-9][0-9]{3,8})")
_COLUMNS = 6  # of format 4
_ROW = re.compile(r"(?:[^ \t]++\t++){4,5}[0-9]++(?:[ \t]|$)")
_COMMENT_AFTER_ROW = re.compile(r"((?:[^ \t]++[ \t]++){5,}?)%%(.*)")
_ID = re.compile(r"#\s*sent_id\s*=")


def _keyword(line: str) -> str:
    """#BOS or #EOS, if the line starts with one."""
    return line[: len(START)] if line[: len(START) + 1].rstrip(" \t") in (START, END) else ""


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each sentence, with what stands above it. The last has what is below."""
    lines: list[str] = []
    first = 1
    complete = 0  # how many of the lines are a sentence that waits for the start of the next
    is_open = False
    size = 0
    for line in lines_of(chunks):
        if "OS" in line and (keyword := _keyword(line.lstrip(" \t"))):
            if count := complete or (len(lines) if is_open and keyword == START else 0):
                yield first, "\n".join(lines[:count])
                del lines[:count]
                first += count
                size = 0
            is_open = keyword == START
            complete = 0 if is_open else len(lines) + 1
        lines.append(line)
        size += len(line) + 1
        if size > MAX_CHARACTERS:
            raise too_long(file, first)
    if any(line.strip() for line in lines):
        yield first, "\n".join(lines)


def parse(text: str, file: str = "", line: int = 1) -> list[Tree]:
    """The one tree in a block from `split`; none if the file has only a header."""
    reader = _Reader(line)
    try:
        return reader.trees(text.split("\n"), file)
    except NodeError as error:
        raise DataError(file, reader.line, str(error), text) from None


def _cells(line: str) -> list[str]:
    return list(filter(None, line.replace(" ", "\t").split("\t")))


@memoized
def _features(morphology: str) -> str:
    if morphology == NO_VALUE:
        return UNSET
    return morphology if NAMED_VALUES.fullmatch(morphology) else column_of([(MORPHOLOGY, morphology)])


class _Reader:
    def __init__(self, first_line: int) -> None:
        self.line = first_line  # of whatever is being read
        self._graph = Graph()
        self._edges: list[tuple[int, str, list[str]]] = []  # a row's line, its node, and its labels and parents
        self._comments: list[str] = []
        self._header: list[str] = []
        self._passed_over: list[str] = []
        self._has_lemmas: bool | None = None

    def trees(self, lines: list[str], file: str) -> list[Tree]:
        unread = self._numbered(lines)
        opening = self._read_to_start(unread)
        if not opening:
            return []
        start = self.line
        name = self._read_start(opening)
        self._graph.add_phrase("#0", ROOT)
        self._read_rows(unread, name)
        header = "".join(f"{line}\n" for line in self._header)
        self._read_to_start(unread)
        self._join_nodes()
        self.line = start
        hyphenated = tuple(self._graph.hyphenated)
        notation = Notation("export", tuple(self._passed_over), hyphenated, header, bool(self._has_lemmas))
        return [Tree(self._graph.root(), self._comments, file, start, notation=notation)]

    def _numbered(self, lines: list[str]) -> Iterator[str]:
        for number, line in enumerate(lines, self.line):
            if line := line.strip(" \t"):
                self.line = number
                yield line

    def _read_to_start(self, lines: Iterator[str]) -> str:
        """Comments belong to the sentence, unless more of the header follows them."""
        comments: list[str] = []
        table = 0  # the line of the one that is open
        line = ""
        for line in lines:
            if _keyword(line) == START:
                break
            if line.startswith(COMMENT):
                comments.append(line)
            elif table or line.startswith(("#FORMAT", "#BOT")):
                self._header += [*comments, line]
                comments.clear()
                if line.startswith(("#BOT", "#EOT")):
                    table = self.line if line.startswith("#BOT") else 0
            else:
                raise NodeError(
                    f"{excerpt(line)} is in no sentence; put {START} and a number above it, or check --from"
                )
        if table:
            self.line = table
            raise NodeError("this table has no end; add #EOT below it")
        for comment in comments:
            self._add_comment(comment)
        return line if _keyword(line) == START else ""

    def _add_comment(self, text: str) -> None:
        self._comments.append(f"#{text.removeprefix(COMMENT)}")

    def _read_start(self, line: str) -> str:
        """The sentence's number is its id, unless a comment gives another."""
        numbers, has_comment, comment = line.partition(COMMENT)
        _, *values = _cells(numbers)
        if not values:
            raise NodeError(f"this {START} has no number; add one")
        name, *details = values
        if has_comment:
            self._add_comment(comment)
        ids = [comment for comment in self._comments if _ID.match(comment)]
        first = ids or [f"# sent_id = {name}"]
        if details:
            first = [*first, f"# {DETAILS} = {' '.join(details)}"]
        self._comments = first + [comment for comment in self._comments if not _ID.match(comment)]
        return name

    def _read_rows(self, lines: Iterator[str], name: str) -> None:
        for line in lines:
            if line.startswith(END) and _keyword(line):
                numbers, has_comment, comment = line.partition(COMMENT)
                if _cells(numbers)[1:] not in ([], [name]):
                    raise NodeError(
                        f"{excerpt(line)} ends the sentence {excerpt(name)}; restore any lines that are lost"
                    )
                if has_comment:
                    self._add_comment(comment)
                return
            if line.startswith(COMMENT) and not _ROW.match(line):
                self._add_comment(line)
            else:
                self._read_row(line)
        raise NodeError(f"the sentence {excerpt(name)} breaks off here; add {END} below its last row")

    def _read_row(self, line: str) -> None:
        remark = ""
        if COMMENT in line and (parts := _COMMENT_AFTER_ROW.match(line)):
            line = parts[1]
            remark = " ".join(_cells(parts[2]))
        word, lemma, tag, morphology, *edges = self._columns(line)
        if word[0] == "#" and PHRASE.fullmatch(word):
            name = word
            self._graph.add_phrase(name, tag)
            if remark or lemma != NO_VALUE or morphology != NO_VALUE:
                self._passed_over.append("attributes of phrases")
        else:
            name = str(self.line)
            lemma = UNSET if lemma == NO_VALUE else lemma.replace(SPACE, " ")
            misc, full_tag = _attributes(remark) if remark else (UNSET, None)
            self._graph.add_terminal(name, tag, word, lemma, _features(morphology), misc, full_tag)
        self._edges.append((self.line, name, edges))

    def _columns(self, line: str) -> list[str]:
        """As in format 4."""
        cells = _cells(line)
        has_lemma = len(cells) % 2 == 0
        if self._has_lemmas is None:
            self._has_lemmas = has_lemma
        found = len(cells)
        if not has_lemma:
            cells.insert(1, NO_VALUE)
        if len(cells) < _COLUMNS or not cells[_COLUMNS - 1].isdecimal() or has_lemma != self._has_lemmas:
            raise NodeError(
                f"this row has {found} columns, or one above it has too few or too many; give each row its word, "
                f"lemma (in format 4), tag, morphology, edge label and parent's number, with {NO_VALUE} for no value"
            )
        return cells

    def _join_nodes(self) -> None:
        for line, name, (label, parent, *others) in self._edges:
            self.line = line
            self._graph.attach(name, f"#{parent}", label)
            for label, parent in zip(others[::2], others[1::2]):
                self._graph.share(name, f"#{parent}", label)


def _attributes(remark: str) -> tuple[str, str | None]:
    """MISC and the full tag, from the comment after a word."""
    if not NAMED_VALUES.fullmatch(remark):
        return column_of([(REMARK, remark)]), None
    attributes = Attributes.parse(remark)
    return str(attributes.without([FULL_TAG])), attributes.get(FULL_TAG) or None
