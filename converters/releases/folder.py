"""The folder of a release. A record of what was written there tells it from what its owner has changed."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from string import Template

from ...treebanks.files.reading import read_sentences
from ...treebanks.formats import format_of_extension
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.guard import keeping_inputs, note_input, same_file
from ...treebanks.support.streams import PathLike, open_output, read_chunks, renaming_together, replacing
from .identity import PARTS, Identity, identity_of

_ASIDE = "not-to-release"  # UD allows no other files but in this folder
_RECORD = ".treewright-release"  # a line for each data file: its digest and its name
_EARLIER = "earlier-"  # and a number: a folder of replaced files
_BACKUP = ".bak"  # by which no command takes them for part of the treebank
_PAPERS = {
    "README.md": ("README.md", "README.txt"),
    "LICENSE.txt": ("LICENSE.txt",),
}  # each with the names that UD takes
_TEMPLATES = Path(__file__).with_name("templates")
_TO_FILL_IN = b"TODO"
Contents = Callable[[], Iterable[bytes]]


def _digest(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def _digest_of_file(path: Path) -> str:
    """Of its text, since git may give a file other line ends."""
    return _digest(chunk.encode() for chunk in read_chunks(path))


class ReleaseFolder:
    def __init__(self, path: PathLike, language: str, name: str) -> None:
        self.path = Path(path)
        if os.fspath(path) == "-" or (self.path.exists() and not self.path.is_dir()):
            raise UsageError(f"'{os.fspath(path)}' is no folder; name a folder for the release")
        self.files = {part: self.path / f"{language}_{name.lower()}-ud-{part}.conllu" for part in PARTS}
        for other in sorted(set(self.path.glob("*-ud-*.conllu")) - set(self.files.values())):
            problem = f"'{other}' would be a second treebank beside {self.files[PARTS[-1]].name}"
            raise UsageError(f"{problem}; give that file's --language and --name, or name another folder")
        self._aside = self.path / _ASIDE
        self._record = self._aside / _RECORD
        self._found = {part: _digest_of_file(file) for part, file in self.data_files().items()}

    def data_files(self) -> dict[str, Path]:
        return {part: file for part, file in self.files.items() if file.exists()}

    def has_data_file(self, path: PathLike) -> bool:
        """Whether this is one of them by name, and not a file elsewhere that one of them is a link to."""
        own = {self.path.resolve() / file.name for file in self.files.values()}
        return Path(path).parent.resolve() / Path(path).name in own

    def keep_inputs(self, inputs: Iterable[PathLike]) -> None:
        """Refuse if a file of the release is a link to one of these."""
        with keeping_inputs(*self.files.values(), *(self.path / name for name in _PAPERS)):
            for path in inputs:
                if not self.has_data_file(path):
                    note_input(path)

    def as_input(self) -> list[Path]:
        """Its data files. With other treebank files beside them, it is not clear which are meant."""
        for other in sorted(self.path.rglob("*.*")):
            if format_of_extension(other.suffix) and self._aside not in other.parents and not self.has_data_file(other):
                raise UsageError(f"'{self.path}' holds both a release and '{other}'; name the input files themselves")
        return list(self.data_files().values())

    # What was released before

    def placed(self) -> list[tuple[Identity, str]]:
        return list(_placed_in(self.data_files()))

    def placed_earlier(self) -> Iterator[tuple[Identity, str]]:
        """In the replaced files, from the oldest. So a sentence that comes back finds its part again."""
        for _, folder in sorted(self._backups().items()):
            backups = {part: folder / (file.name + _BACKUP) for part, file in self.files.items()}
            yield from _placed_in({part: file for part, file in backups.items() if file.exists()})

    def _backups(self) -> dict[int, Path]:
        named = {folder.name.removeprefix(_EARLIER): folder for folder in self._aside.glob(f"{_EARLIER}*")}
        return {int(number): folder for number, folder in named.items() if number.isdecimal()}

    def _recorded(self) -> set[tuple[str, str]]:
        lines = self._record.read_text(encoding="utf-8", errors="replace").splitlines() if self._record.exists() else []
        return {line.partition(" ")[::2] for line in lines}

    # Writing

    def update(
        self, contents: Mapping[str, Contents], inputs: Iterable[PathLike], replace: bool, must_keep: bool
    ) -> Path | None:
        """Write the parts that are different, and remove those that are no more. The result is where the old ones went.

        They are kept if `must_keep`, or if one may hold an edit. An edit is replaced only with `replace`, or by a
        result that was made from it. Such a result is not recorded, so it too counts as edited from then on.
        """
        new = {part: _digest(content()) for part, content in contents.items()}
        changed = [part for part in PARTS if new.get(part) != self._found.get(part)]
        recorded = self._recorded()
        foreign = [part for part, digest in self._found.items() if (digest, self.files[part].name) not in recorded]
        edited = [part for part in foreign if part in changed]
        own_inputs = [path for path in inputs if self.has_data_file(path)]
        for part in edited:
            if not replace and not any(same_file(path, self.files[part]) for path in own_inputs):
                raise self._edited(part, contents[part]() if part in contents else [])
        self._aside.mkdir(parents=True, exist_ok=True)
        is_adopting = foreign and not own_inputs  # once it is recorded, a later run would replace it unasked
        backup = self._back_up() if edited or is_adopting or (changed and must_keep) else None
        written = {(digest, self.files[part].name) for part, digest in new.items()}
        if own_inputs:
            self._write(changed, contents)
        else:
            self._write_record(written | recorded)  # if this run is stopped, the next knows the files of both
            self._write(changed, contents)
            self._write_record(written)
        return backup

    def _edited(self, part: str, new: Iterable[bytes]) -> DataError:
        old_lines = (line for chunk in read_chunks(self.files[part]) for line in chunk.encode().splitlines())
        new_lines = (line for piece in new for line in piece.splitlines())
        line = next((i for i, (ours, theirs) in enumerate(zip(old_lines, new_lines), 1) if ours != theirs), 0)
        problem = (
            "this file was edited after `release` wrote it, or comes from elsewhere, and the new one would differ; "
            "so nothing was written. Make your edits in the input too, or give the folder itself as the input. "
            f"Or say --replace, which keeps a copy of the files in {self._aside}"
        )
        return DataError(os.fspath(self.files[part]), line, problem)

    def _back_up(self) -> Path:
        backup = self._aside / f"{_EARLIER}{max(self._backups(), default=0) + 1}"
        backup.mkdir()
        for file in self.data_files().values():
            with file.open("rb") as source, replacing(backup / (file.name + _BACKUP)) as copy:
                shutil.copyfileobj(source, copy)
        return backup

    def _write(self, parts: list[str], contents: Mapping[str, Contents]) -> None:
        with renaming_together() as waiting:
            for part in filter(contents.__contains__, parts):
                with replacing(self.files[part], waiting) as stream:
                    stream.writelines(contents[part]())
            self._require_as_found(parts)
        for part in parts:
            if part not in contents:
                self.files[part].unlink()

    def _require_as_found(self, parts: list[str]) -> None:
        for part, file in self.data_files().items():
            if part in parts and _digest_of_file(file) != self._found.get(part):
                raise DataError(os.fspath(file), 0, "this file was saved while `release` ran; run it again")

    def _write_record(self, entries: set[tuple[str, str]]) -> None:
        if entries != self._recorded():
            with open_output(self._record) as stream:
                stream.writelines(f"{digest} {name}\n" for digest, name in sorted(entries))

    def add_papers(self, values: Mapping[str, str]) -> list[Path]:
        """Write the README and the licence, unless they are there. The result is those that are still to fill in."""
        unfilled = []
        for name, spellings in _PAPERS.items():
            present = [self.path / spelling for spelling in spellings if os.path.lexists(self.path / spelling)]
            if not present:
                present = [self.path / name]
                with open_output(present[0]) as stream:
                    stream.write(Template((_TEMPLATES / name).read_text(encoding="utf-8")).substitute(values))
            unfilled += [file for file in present if file.is_file() and _TO_FILL_IN in file.read_bytes()]
        return unfilled


def _placed_in(files: Mapping[str, Path]) -> Iterator[tuple[Identity, str]]:
    """A sentence that an edit has broken is passed over: its file is not replaced unasked in any case."""
    for part, file in files.items():
        for sentence in read_sentences(file, format="conllu", on_error=lambda _: None):
            yield identity_of(sentence), part
