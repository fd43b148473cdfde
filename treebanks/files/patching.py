"""Writing a CoNLL-U file back with some sentences changed, and every other byte as it was."""

import io
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import repeat, starmap

from ..formats.conll import is_padded
from ..support.streams import Retyped

_MARK = "\ufeff"


class Patcher:
    """Keeps the file's text as it is read, and gives it back piece by piece, in order."""

    def __init__(self) -> None:
        self._lines: deque[str] = deque()  # as typed, each with its end
        self._first = 1  # the number of the first of them

    def recording(self, chunks: Iterable[str]) -> Iterator[str]:
        for chunk in chunks:
            self._lines += io.StringIO(chunk.typed if isinstance(chunk, Retyped) else chunk, newline="")
            yield chunk

    def before(self, line: int) -> str:
        """All that has not been given yet, up to this line."""
        return "".join(self._take(line - self._first))

    def rest(self) -> str:
        return "".join(self._take(len(self._lines)))

    def replacing(self, line: int, count: int, text: str) -> str:
        """The same, and then a sentence's new text in place of its lines. Those that say the same stay as typed."""
        before = self.before(line)
        old = self._take(count)
        if not text:
            if self._lines and not self._lines[0].strip():
                self._take(1)
            return before + (_MARK if old[0].startswith(_MARK) and line == 1 else "")
        if _is_tidy("".join(old)):
            return before + text[:-1]
        start = _MARK if old[0].startswith(_MARK) else ""
        old[0] = old[0].removeprefix(_MARK)
        contents = [old_line.rstrip("\r\n") for old_line in old]
        typed = {_tidied(content): content for content in contents}
        line_end = old[0][len(contents[0]) :] or "\n"
        lines = (typed.get(_tidied(new), new) for new in text.rstrip("\n").split("\n"))
        return before + start + line_end.join(lines) + old[-1][len(contents[-1]) :]

    def _take(self, count: int) -> list[str]:
        self._first += count
        return list(starmap(self._lines.popleft, repeat((), min(count, len(self._lines)))))


def _is_tidy(lines: str) -> bool:
    """Whether they are typed as the writer would type them."""
    has_outer_tabs = "\t\n" in lines or "\n\t" in lines
    return (
        lines[0] not in f"{_MARK} \t"
        and lines[-1] == "\n"
        and not ("\r" in lines or has_outer_tabs or is_padded(lines))
    )


def _tidied(line: str) -> str:
    """Without the padding that the reader passes over."""
    if " \t" in line or "\t " in line:
        line = "\t".join(cell.strip(" ") for cell in line.split("\t"))
    return line.strip(" \t")
