"""Cutting a bracket file into blocks. Layout counts too, so that one lost bracket spoils only its own tree."""

import re
from collections.abc import Iterable, Iterator

from ...support.errors import DataError
from ...support.limits import MAX_CHARACTERS, too_long
from .wrappers import SPACE, Wrappers, is_comment

_OPENING = re.compile(r"\s*\(\s*[^\s()]*", re.ASCII)
# A Sejong morpheme that has one
_WITH_BRACKET = re.compile(r"(?<=[\s+])(?!\([A-Za-z])[^\s+()]{0,30}+[()][^\s+]{0,30}?/[A-Z]{1,4}(?=[\s)+]|$)")


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each tree, with the comments above it and the wrappers round it."""
    splitter = _Splitter(file)
    for chunk in chunks:
        yield from filter(None, map(splitter.add, chunk[:-1].split("\n")))
    yield from splitter.finish()


class _Splitter:
    def __init__(self, file: str) -> None:
        self._file = file
        self._wrappers = Wrappers()
        self._region_start = 0
        self._lines: list[str] = []
        self._start = 1
        self._size = 0
        self._first = ""  # the line that opens the current tree
        self._margin = 0  # its indent
        self._unclosed = 0
        self._has_sentence_line = False  # so that brackets may be words
        self._end = 0  # where the tree's own lines end, if wrappers follow that belong to a next tree

    def add(self, line: str) -> tuple[int, str] | None:
        """The block before it, if the line starts another."""
        if not self._unclosed and len(self._lines) == 1 and self._first and line[:1] == "(":
            return self._add_after_one_line(line)
        content = line.lstrip(SPACE)
        if content[:1] != "(" or self._wrappers.awaited:
            if not content and not self._lines:
                self._start += 1
                return None
            done = self._add_other(line, content) if content else None
        elif self._unclosed > 0 and len(line) - len(content) > self._margin and not self._has_sentence_line:
            done = None  # the commonest kind of line, for which `_add_to_tree` would come to the same
            self._unclosed += line.count("(") - line.count(")")
        else:
            done = self._add_to_tree(line, content)
        self._lines.append(line)
        self._size += len(line) + 1
        if self._size > MAX_CHARACTERS:
            raise self._unended() if self._wrappers.awaited else too_long(self._file, self._start)
        return done

    def finish(self) -> Iterator[tuple[int, str]]:
        if self._wrappers.awaited:
            if self._end:
                yield self._cut()
            raise self._unended()
        if self._lines:
            yield self._start, "\n".join(self._lines)

    def _unended(self) -> DataError:
        problem = f"the '{self._wrappers.opened}' here has no '{self._wrappers.awaited}' to end it; add one"
        return DataError(self._file, self._region_start, problem)

    def _add_after_one_line(self, line: str) -> tuple[int, str]:
        """Most files have a tree to a line. The general way would read them a tenth more slowly."""
        done = self._start, self._first
        self._start += 1
        self._first = line
        self._lines[0] = line
        self._margin = 0
        self._unclosed = line.count("(") - line.count(")")
        self._size = len(line) + 1
        if self._size > MAX_CHARACTERS:
            raise too_long(self._file, self._start)
        return done

    def _add_to_tree(self, line: str, content: str) -> tuple[int, str] | None:
        done = None
        if self._first and (self._end or (not self._unclosed and line[0] == "(") or self._starts_anew(line, content)):
            done = self._cut()
        if not self._first:
            self._first = line
            self._margin = len(line) - len(content)
        if self._has_sentence_line and "/" in line:
            line = _WITH_BRACKET.sub("", line)
        self._unclosed += line.count("(") - line.count(")")
        return done

    def _add_other(self, line: str, content: str) -> tuple[int, str] | None:
        wrappers = self._wrappers
        if wrappers.is_reopened_by(content):
            raise self._unended()
        if not wrappers.awaited:
            self._region_start = self._start + len(self._lines)
            if is_comment(content):
                return self._add_comment(line, content)
        if not wrappers.take(content):
            return self._add_to_tree(line, content)
        is_inside_tree = self._unclosed > 0 and content[0] != "<" and self._lines[-1].strip()
        if self._first and not self._end and not is_inside_tree:
            self._unclosed = 0
            if not content.startswith("</"):
                self._end = len(self._lines)
        return None

    def _add_comment(self, line: str, content: str) -> tuple[int, str] | None:
        if self._unclosed > 0 and (line != content or self._lines[-1].rstrip()[-1:] not in ("", ")")):
            return self._add_to_tree(line, content)  # a word on a line of its own
        done = self._cut() if self._first else None
        if content[0] not in "#*":
            self._has_sentence_line = True
        return done

    def _cut(self) -> tuple[int, str]:
        lines = self._lines
        self._lines = []
        self._size = 0
        if self._end:
            self._lines = lines[self._end :]
            del lines[self._end :]
            self._end = 0
        start = self._start
        self._start += len(lines)
        self._first = ""
        self._unclosed = 0
        self._has_sentence_line = False
        return start, "\n".join(lines)

    def _starts_anew(self, line: str, content: str) -> bool:
        unclosed = self._unclosed > 0
        if content[0] != "(":
            return not unclosed and content[0] != ")"
        at_margin = len(line) - len(content) <= self._margin
        if at_margin != unclosed:  # the layout and the brackets agree
            return at_margin
        previous = self._lines[-1]
        if not previous.strip():
            return True
        is_previous_at_margin = len(previous) - len(previous.lstrip(SPACE)) <= self._margin
        never_indented = unclosed and ")" not in self._first and is_previous_at_margin
        return not never_indented and _opening(line) == _opening(self._first)


def _opening(line: str) -> str:
    match = _OPENING.match(line)
    return match[0].strip() if match else ""
