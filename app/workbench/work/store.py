"""Which file keeps the corrections, and keeping them there."""

import os
import re
import time
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ....converters.corrections.entries import Correction
from ....converters.corrections.storage import (
    FORMAT_VERSION,
    CorrectionsFile,
    anchor_line,
    entry_line,
    header,
    load_corrections,
)
from ....treebanks import DataError, UsageError, open_output
from ....treebanks.support.errors import first_few
from ..disk import Stamp, settled_stamp, stamp
from ..messages import Name
from .sources import Source

_IDS_SHOWN = 5
_ENDING = ".corrections.yaml"


class Owner(NamedTuple):
    """Who corrects what. An annotator who `is_named` said so; else the name is that of their output."""

    inputs: list[Path]
    annotator: str
    is_named: bool
    adjudicates: bool

    def has_the_inputs_of(self, content: CorrectionsFile, path: Path) -> bool:
        """A treebank may have been renamed, but other annotators' files make another adjudication."""
        theirs = {(path.parent / name).resolve() for name in content.inputs}
        ours = {file.resolve() for file in self.inputs}
        if self.adjudicates:
            return not theirs or theirs == ours
        return bool(theirs & ours) or not any(map(Path.exists, theirs))

    def is_the_annotator_of(self, content: CorrectionsFile) -> bool:
        return not (self.annotator and content.annotator) or content.annotator == self.annotator


class Store:
    """The file is read again whenever it has changed, and is on the disk before `put` returns.

    `entries` go by their sentence's number. `orphans` have no sentence, and stay in the file as they are.
    """

    def __init__(self, owner: Owner, named: Path | None, named_after: Path) -> None:
        self._owner = owner
        self._is_named = named is not None
        tags = sorted(file.stem for file in owner.inputs) if owner.adjudicates else []
        tag = re.sub(r"[^\w.-]+", "-", ".".join(filter(None, [*tags, owner.annotator]))).strip(".-") or "own"
        self._own_path = Path(f"{named_after}.{tag}{_ENDING}")  # for when the usual file is someone else's
        is_apart = owner.is_named or self._own_path.exists()
        self.path = named or (self._own_path if is_apart else Path(f"{named_after}{_ENDING}"))
        self.annotator = owner.annotator
        self.stamp: Stamp = []
        self._header = ""
        self._lines: list[str] = []  # for each sentence
        self.entries: dict[int, Correction] = {}
        self.orphans: list[tuple[Correction, str]] = []
        self._source: Source | None = None
        self._is_placed = False
        self._usual_path = Path(f"{named_after}{_ENDING}")
        self.remark = ""  # on whose file it is, where that may surprise

    def refresh(self, source: Source) -> bool:
        """Whether anything was read anew."""
        now = settled_stamp([self.path], self.stamp)
        if now == self.stamp and source is self._source and self._is_placed:
            return False
        content = load_corrections(self.path) if now != [None] else CorrectionsFile(format=FORMAT_VERSION)
        placed, orphans = source.place(content.sentences)
        if self._is_another_s(content, has_placed=bool(placed)):
            self.path = self._own_path
            self.entries = {}
            self.stamp = []
            return self.refresh(source)
        if source is self._source:
            self._keep_what_is_gone(placed)
        self.entries = {number: _named(entry, source.names[number]) for number, entry in placed.items()}
        self.orphans = orphans
        self._note_owner(content)
        ours = (Path(os.path.relpath(file, self.path.parent)).as_posix() for file in self._owner.inputs)
        others = (name for name in content.inputs if (self.path.parent / name).exists())
        self._header = header(list(dict.fromkeys([*others, *ours])), self.annotator)
        self._lines = [anchor_line(name.id) for name in source.names]
        for number, entry in self.entries.items():
            self._lines[number] += entry_line(entry)
        self.stamp = now
        self._source = source
        self._is_placed = True
        return True

    def _keep_what_is_gone(self, now: dict[int, Correction]) -> None:
        """Another program may have put an older copy in the file's place."""
        gone = [entry.id for number, entry in self.entries.items() if _parts(entry) - _parts(now.get(number))]
        if gone:
            backup = Path(f"{self.path}.{time.strftime('%Y%m%d-%H%M%S')}.bak")
            if not backup.exists():
                backup.write_bytes(self._text(self._lines, self.orphans).encode())
            self.remark = (
                f"Another program has saved {self.path} without edits that {first_few(gone, _IDS_SHOWN)} had. "
                f"The file as it was is kept as {backup}"
            )

    def _note_owner(self, content: CorrectionsFile) -> None:
        """An output's name claims only a file that has no edits yet."""
        owner = self._owner
        self.annotator = content.annotator or (owner.annotator if owner.is_named or not content.sentences else "")
        if owner.is_named or owner.adjudicates or self._is_named or self._source:
            return
        if self.path != self._usual_path and self._usual_path.exists():
            self.remark = (
                f"{self._usual_path} has the edits that were made for another output or input, so yours are kept in "
                f"{self.path}. To go on with those, start again with --corrections {self._usual_path}"
            )
        elif owner.annotator and not self.annotator:
            self.remark = f"You go on with the edits in {self.path}. If they are someone else's, give --annotator NAME"

    def _is_another_s(self, content: CorrectionsFile, has_placed: bool) -> bool:
        """A file that the user has named cannot be left for another, so that is an error."""
        owner = self._owner
        has_inputs = owner.has_the_inputs_of(content, self.path)
        is_annotator = owner.is_the_annotator_of(content)
        if not self._is_named and self.path != self._own_path:
            return not (has_inputs and is_annotator)
        advice = "name another file with --corrections"
        if owner.is_named and not is_annotator:
            raise UsageError(f"{self.path} has the corrections of {content.annotator}; {advice}")
        if not has_inputs and (owner.adjudicates or (content.sentences and not has_placed)):
            raise UsageError(f"{self.path} has corrections for {' and '.join(content.inputs)}; {advice}")
        return False

    def put(self, corrections: Mapping[int, Correction | None]) -> None:
        """All of them, or none."""
        assert self._source
        names = self._source.names
        entries = {n: _named(own, names[n]) for n, own in corrections.items() if own and not own.is_empty}
        self._require_loadable(entries.values())
        lines = self._lines[:]
        for number in corrections:
            lines[number] = anchor_line(names[number].id) + (entry_line(entries[number]) if number in entries else "")
        self._write(lines, self.orphans)
        if self.orphans and any(self.entries[number].joined for number in corrections.keys() & self.entries.keys()):
            self._is_placed = False  # an orphan's sentence may be free again
        for number in corrections.keys() - entries.keys():
            self.entries.pop(number, None)
        self.entries.update(entries)

    def _require_loadable(self, entries: Iterable[Correction]) -> None:
        orphans = {(entry.id, entry.key) for entry, _ in self.orphans}
        for entry in entries:
            if (entry.id, entry.key) in orphans:
                raise UsageError(f"{entry.id} has corrections that no longer fit; remove them first, under Not applied")
            try:
                entry.check()
            except DataError as error:
                raise UsageError(error.problem) from None

    def remove_orphan(self, name: Name) -> None:
        self._write(self._lines, [pair for pair in self.orphans if (pair[0].id, pair[0].key) != (name.id, name.key)])

    def _text(self, lines: list[str], orphans: list[tuple[Correction, str]]) -> str:
        return "".join([self._header, *lines, *(entry_line(entry) for entry, _ in orphans)])

    def _write(self, lines: list[str], orphans: list[tuple[Correction, str]]) -> None:
        text = self._text(lines, orphans)
        if stamp([self.path]) != self.stamp:
            raise UsageError(f"another program has just saved {self.path}; make this edit again")
        with open_output(self.path) as stream:
            stream.write(text)
        self.stamp = stamp([self.path])
        self._lines = lines
        self.orphans = orphans


def _parts(entry: Correction | None) -> set[object]:
    """What it says anything about."""
    if not entry:
        return set()
    said: set[object] = set(range(len(entry.cuts)))
    for number, part in enumerate(entry.parts()):
        said.update((number, change.word, field) for change in part.changes for field in change.values())
        said.update((number, key) for key in ("status", "note", "graph", "dismissed") if getattr(part, key))
        said.update((number, "#", key) for key in part.comments)
    return said


def _named(correction: Correction, name: Name) -> Correction:
    return replace(correction, id=name.id, key=name.key, twins=name.twins)
