"""The folder of an export. It holds one run's files, and a record of them, by which the next run removes them."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ...treebanks.support.arguments import require_path
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import keeping_inputs, note_input
from ...treebanks.support.streams import PathLike, open_output

SIGNATURE = "signature.txt"
_RECORD = ".treewright-export"  # a line for each file: its digest and its name
_OF_AN_EXPERIMENT = "|kind:experiment|"
_TABLE_SUFFIXES = (".csv", ".tex", ".md", ".json")


@contextmanager
def keeping(inputs: Iterable[PathLike], outputs: Iterable[PathLike | None]) -> Iterator[None]:
    """Refuse at once if an output is one of these inputs, or one that the running job has read."""
    with keeping_inputs(*outputs):
        for path in inputs:
            note_input(path)
        yield


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def require_own_folder(folder: Path, signature: str) -> None:
    """An experiment and a report would each take the other's tables for their own earlier ones."""
    file = folder / SIGNATURE
    earlier = file.read_text(encoding="utf-8", errors="replace") if file.is_file() else signature
    if "|kind:" in earlier and (_OF_AN_EXPERIMENT in earlier) != (_OF_AN_EXPERIMENT in signature):
        owner = "an experiment" if _OF_AN_EXPERIMENT in earlier else "another command"
        raise UsageError(f"'{folder}' holds the results of {owner}, which would be lost; name another folder")


class Export:
    """Files that are about to be written, from their texts by name."""

    def __init__(self, texts: Mapping[str, str], folder: PathLike) -> None:
        self._folder = Path(require_path(folder, "folder"))
        if self._folder.exists() and not self._folder.is_dir():
            raise UsageError(f"'{os.fspath(folder)}' is a file; name a folder for the tables")
        require_own_folder(self._folder, texts[SIGNATURE])
        self._texts = [(self._folder / re.sub(r"[^\w.-]", "_", name), text) for name, text in texts.items()]
        self._recorded = self._read_record()
        self._stale = self._find_stale()

    def _read_record(self) -> set[tuple[str, str]]:
        record = self._folder / _RECORD
        lines = record.read_text(encoding="utf-8", errors="replace").splitlines() if record.is_file() else []
        return {line.partition(" ")[::2] for line in lines}

    def _find_stale(self) -> list[Path]:
        """The earlier export's files that this one lacks. Only those still as they were written may be removed."""
        present = set(self._folder.iterdir()) if self._folder.exists() else set()
        others = sorted(present - {path for path, _ in self._texts})
        names = {name for _, name in self._recorded}
        stale = [path for path in others if path.name in names and path.is_file()]
        doubtful = [path for path in stale if (_digest(path.read_bytes()), path.name) not in self._recorded]
        if not self._recorded and self._folder / SIGNATURE in present:
            doubtful = [
                path
                for path in others
                if path.suffix in _TABLE_SUFFIXES and present.issuperset(map(path.with_suffix, _TABLE_SUFFIXES))
            ]
        if doubtful:
            raise UsageError(
                f"'{doubtful[0]}' is from an earlier export and would look current, but it may hold your changes; "
                "move the earlier tables away, or name another folder"
            )
        return stale

    def touched(self) -> list[Path]:
        """All that `write` will replace or remove."""
        return [*(path for path, _ in self._texts), *self._stale, self._folder / _RECORD]

    def write(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        entries = {(_digest(text.encode()), path.name) for path, text in self._texts}
        self._write_record(entries | self._recorded)  # if this run is stopped, the next knows the files of both
        for path in self._stale:
            path.unlink()
        for path, text in self._texts:
            with open_output(path) as stream:
                stream.write(text)
        self._write_record(entries)

    def _write_record(self, entries: set[tuple[str, str]]) -> None:
        with open_output(self._folder / _RECORD) as stream:
            stream.writelines(f"{digest} {name}\n" for digest, name in sorted(entries))


def write_export(texts: Mapping[str, str], folder: PathLike, inputs: Iterable[PathLike]) -> None:
    export = Export(texts, folder)
    with keeping(inputs, export.touched()):
        export.write()
