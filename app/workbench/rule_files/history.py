"""Every version of a rule file that the workbench has met, kept in the pack's folder."""

import time
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import Literal

from ....treebanks import UsageError, open_output
from ..messages import ComparedLine, Version

Origin = Literal["page", "disk", "unsaved"]
_NANOSECONDS = 10**9


class History:
    def __init__(self, file: Path) -> None:
        self._folder = file.parent / ".history" / file.stem

    def _files(self) -> list[Path]:
        """The latest first. A name is the time and the origin."""
        return sorted(self._folder.glob("[0-9]*-*.txt"), reverse=True)

    def keep(self, text: str, origin: Origin) -> None:
        latest = max(self._folder.glob("[0-9]*-*.txt"), default=None)
        if text.encode() == (latest.read_bytes() if latest else b""):
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder.parent / ".gitignore").write_text("*\n")
        with open_output(self._folder / f"{time.time_ns()}-{origin}.txt") as stream:
            stream.write(text)

    def versions(self) -> list[Version]:
        named = (file.stem.partition("-") for file in self._files())
        return [Version(f"{at}-{origin}", int(at) / _NANOSECONDS, origin) for at, _, origin in named if at.isdecimal()]

    def text(self, id: str) -> str:
        for file in self._files():
            if file.stem == id:
                return file.read_bytes().decode(errors="replace")
        raise UsageError("there is no such version")


def side_by_side(left: str, right: str) -> list[ComparedLine]:
    ours, theirs = left.splitlines(), right.splitlines()
    blocks = SequenceMatcher(None, ours, theirs).get_opcodes()
    return [ComparedLine(*pair) for _, i, j, k, m in blocks for pair in zip_longest(ours[i:j], theirs[k:m])]
