"""The pack being edited. Its files on the disk are the truth; while they have a mistake, the last good pack serves."""

from pathlib import Path
from typing import Any

from ...converters import Converter
from ...converters.packs.loading import BUILT_IN, SHAPES
from ...converters.tools import new_pack
from ...treebanks import DataError, UsageError, open_output
from ...treebanks.patterns.graph import PHRASE_ASPECTS
from ...treebanks.support.streams import read_chunks
from .disk import ConflictError, digest, stamp

_FOR_TREES = ("prepare", "heads", "labels")


def file_name(path: str | Path) -> str:
    """As the page calls a pack's file."""
    return "/".join(Path(path).resolve().parts[-2:])


class OpenPack:
    def __init__(self, name: str, on_trees: bool) -> None:
        self._on_trees = on_trees
        self._open(name)

    def _compiled(self, name: str | Path) -> Converter:
        converter = Converter(name)
        if not self._on_trees and (test := converter.profiler.first_test_of(PHRASE_ASPECTS)):
            key, place = test
            place.fail(f"`{key}` tests a phrase tree, and this file has dependencies; write the rule without that test")
        return converter

    def _open(self, name: str) -> None:
        self.converter = self._compiled(name)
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
        now = stamp(self._files().values())
        if now == self.stamp:
            return
        self.stamp = now
        try:
            self.converter = self._compiled(self.folder)
        except DataError as error:
            self.error = {"file": file_name(error.file), "line": error.line, "problem": error.problem}
        except UsageError as error:
            self.error = {"file": "", "line": 0, "problem": str(error)}
        else:
            self.error = None

    def state(self) -> dict[str, Any]:
        """`first` is the file to open first. On dependencies, the files for trees are listed only if they are there."""
        paths = self._files()
        files = [name for name, path in paths.items() if self._on_trees or path.stem not in _FOR_TREES or path.exists()]
        first_stage = "labels" if self._on_trees else "post"
        return {
            "files": files,
            "first": next((name for name in files if paths[name].stem == first_stage), files[0]),
            "error": self.error,
            "offer": str(self.extension) if self.built_in else None,
            "stamp": digest(str(self.stamp)),
        }

    def _path(self, name: str) -> Path:
        path = self._files().get(name)
        if not path:
            raise UsageError(f"the pack has no file '{name}'")
        return path

    def read(self, name: str) -> dict[str, Any]:
        path = self._path(name)
        text = "".join(read_chunks(path)) if path.exists() else ""
        return {"name": name, "text": text, "seen": digest(text), "editable": self._is_editable(path)}

    def write(self, name: str, text: str, seen: str) -> dict[str, Any]:
        now = self.read(name)
        if not now["editable"]:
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
