"""The pack being edited. Its files on the disk are the truth; while they have a mistake, the last good pack serves."""

from pathlib import Path
from typing import Any

from ...converters import Converter
from ...converters.packs.loading import BUILT_IN, SHAPES
from ...converters.tools import new_pack
from ...treebanks import DataError, UsageError, open_output
from ...treebanks.support.streams import read_chunks
from .disk import ConflictError, digest, stamp


def file_name(path: str | Path) -> str:
    """As the page calls a pack's file."""
    return "/".join(Path(path).resolve().parts[-2:])


class OpenPack:
    def __init__(self, name: str) -> None:
        self._open(name)

    def _open(self, name: str) -> None:
        self.converter = Converter(name)
        self.folder = self.converter.pack.folders[0]
        self.error: dict[str, Any] | None = None
        self.built_in = self.folder.parent == BUILT_IN.resolve()
        self.extension = Path(f"my-{self.folder.name}")
        self.stamp = stamp(self._files().values())

    def _files(self) -> dict[str, Path]:
        """The pack's own, made yet or not, and those of the packs that it extends."""
        paths = (folder / f"{stage}.yaml" for folder in self.converter.pack.folders for stage in SHAPES)
        return {file_name(path): path for path in paths if self._is_editable(path) or path.exists()}

    def _is_editable(self, path: Path) -> bool:
        return path.parent == self.folder and not self.built_in

    def refresh(self) -> None:
        if (now := stamp(self._files().values())) == self.stamp:
            return
        self.stamp = now
        try:
            self.converter, self.error = Converter(self.folder), None
        except (DataError, UsageError) as error:
            file, line = (file_name(error.file), error.line) if isinstance(error, DataError) else ("", 0)
            self.error = {"file": file, "line": line, "problem": getattr(error, "problem", str(error))}

    def state(self) -> dict[str, Any]:
        offer = str(self.extension) if self.built_in else None
        return {"files": list(self._files()), "error": self.error, "offer": offer, "stamp": digest(str(self.stamp))}

    def _path(self, name: str) -> Path:
        if not (path := self._files().get(name)):
            raise UsageError(f"the pack has no file '{name}'")
        return path

    def read(self, name: str) -> dict[str, Any]:
        text = "".join(read_chunks(path)) if (path := self._path(name)).exists() else ""
        return {"name": name, "text": text, "seen": digest(text), "editable": self._is_editable(path)}

    def write(self, name: str, text: str, seen: str) -> dict[str, Any]:
        if not (now := self.read(name))["editable"]:
            raise UsageError(f"{name} belongs to another pack, and is not edited here")
        if now["seen"] != seen:
            raise ConflictError(f"{name} was changed in another tab or editor, so your edit is not saved")
        with open_output(self._path(name)) as stream:
            stream.write(text)
        self.refresh()
        return self.read(name)

    def extend(self) -> None:
        if not self.built_in:
            raise UsageError("this pack is your own already")
        if self.extension.exists():
            raise UsageError(f"{self.extension} is there already; start the workbench with --rules {self.extension}")
        new_pack(self.extension, self.folder.name)
        self._open(str(self.extension.resolve()))
