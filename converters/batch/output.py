"""Reading a conversion's sources, and writing each destination from their results."""

import io
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

from ...treebanks.files.columns import (
    Table,
    in_ten_columns,
    layout_for,
    layout_of_file,
    note_columns_in_misc,
    open_table,
)
from ...treebanks.files.patching import Patcher
from ...treebanks.files.reading import Block, open_treebank, split_blocks
from ...treebanks.formats.plus import Layout
from ...treebanks.model.sentences import COLUMNS
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.guard import unguarded
from ...treebanks.support.streams import (
    PathLike,
    Waiting,
    display_name,
    open_output,
    renaming_together,
)
from .destinations import Destination
from .tasks import Result

if TYPE_CHECKING:
    from .merging import Merger
    from .raw_text import TextMerger


class Output:
    """No file takes its name until all are complete. A CoNLL-U file with a destination of its own is only patched."""

    def __init__(
        self,
        destinations: list[Destination],
        in_place: bool,
        makes_folders: bool,
        merger: "Merger | TextMerger | None" = None,
    ) -> None:
        self._merger = merger
        self._destinations = destinations
        self._in_place = in_place
        self._makes_folders = makes_folders
        self._patchers: dict[str, Patcher] = {}
        self._layouts: dict[str, Layout] = {}  # of the files in CoNLL-U Plus
        self._stamps = {destination.target: _stamp(destination) for destination in destinations if in_place}

    def blocks(self, format: str | None, encoding: str) -> Iterator[Block]:
        for sources, target in self._destinations:
            for source in sources:
                file, name, chunks = open_treebank(source, format, encoding)
                name = name or "conllu"
                if self._in_place and name not in ("conllu", "conllup"):
                    raise UsageError(
                        f"--in-place would replace '{file}', which is not CoNLL-U; write elsewhere with -o"
                    )
                if name == "conllup":
                    self._layouts[file], chunks = layout_of_file(file, chunks)
                if len(sources) == 1 and name == ("conllup" if self._layout_for(sources, target) else "conllu"):
                    self._patchers[file] = Patcher()
                    chunks = self._patchers[file].recording(chunks)
                yield from split_blocks(file, name, chunks)

    def _layout_for(self, sources: list[PathLike], target: PathLike | None) -> Layout:
        """By the first source, which has been opened, and the merged file; none if the target is plain CoNLL-U."""
        first = display_name(sources[0]) if sources else ""
        layout = layout_for(target, first, self._layouts.get(first, ()))
        if not layout and self._merger and self._merger.further and not self._in_place:
            return layout_for(target, self._merger.file, COLUMNS)
        return layout

    def _with_merged_columns(self, results: Iterator[Result], table: Table) -> Iterator[Result]:
        for result in results:
            if self._merger:
                table.widen(self._merger.further)
            yield result

    def _note_columns(self, destination: Destination) -> None:
        """For one that has been written as plain CoNLL-U."""
        for file in map(display_name, destination.sources):
            if file in self._layouts:
                note_columns_in_misc(file, layout_for(destination.target, file, self._layouts[file]))
        if self._merger:
            note_columns_in_misc(self._merger.file, self._merger.further)

    def write(self, results: Iterable[Result]) -> None:
        queue = _Queue(results)
        with unguarded() if self._in_place else nullcontext(), renaming_together() as waiting:
            for destination in self._destinations:
                self._write_one(destination, queue, waiting)
            for destination in self._destinations:
                if self._in_place and _stamp(destination) != self._stamps[destination.target]:
                    raise DataError(
                        str(destination.target), 0, "this file has changed meanwhile; run the command again"
                    )

    def _write_one(self, destination: Destination, queue: "_Queue", waiting: Waiting) -> None:
        files = set(map(display_name, destination.sources))
        if self._makes_folders and destination.target:
            Path(destination.target).parent.mkdir(parents=True, exist_ok=True)
        with open_output(destination.target, waiting) as stream:
            queue.start()
            first_layout = self._layout_for(*destination)
            with open_table(stream, first_layout) as table:
                results = self._with_merged_columns(queue.of(files), table) if self._merger else queue.of(files)
                if patcher := self._patchers.get(display_name(destination.sources[0]) if destination.sources else ""):
                    if self._in_place and isinstance(stream, io.TextIOWrapper):
                        stream.reconfigure(errors="surrogateescape")
                    is_changed = self._patch(patcher, results, table)
                else:
                    is_changed = True
                    for result in results:
                        layout = self._layouts.get(result.file, ())
                        table.add(_text_of(result, layout), layout)
        if not first_layout:
            self._note_columns(destination)
        if self._in_place and not is_changed:
            temporary, _ = waiting.pop()
            temporary.unlink()

    def _patch(self, patcher: Patcher, results: Iterable[Result], table: Table) -> bool:
        """In place, a bad sentence stays where it is, bad bytes and all."""
        is_changed = False
        for result in results:
            if result.source is not None or (self._in_place and isinstance(result.outcome, DataError)):
                table.keep(patcher.before(result.line))
            else:
                table.patch(patcher, result.line, result.source_lines, _text_of(result))
                is_changed = True
        table.keep(patcher.rest())
        return is_changed


class _Queue:
    """One result is always read ahead. So when a file's results end, all of it has been read."""

    def __init__(self, results: Iterable[Result]) -> None:
        self._results = iter(results)
        self._next: Result | None = None

    def start(self) -> None:
        self._next = self._next or next(self._results, None)

    def of(self, files: set[str]) -> Iterator[Result]:
        while self._next and self._next.file in files:
            yield self._next
            self._next = next(self._results, None)


def _text_of(result: Result, layout: Layout = ()) -> str:
    if result.source is not None:
        return in_ten_columns(result.source, layout)
    return result.outcome if isinstance(result.outcome, str) else ""


def _stamp(destination: Destination) -> tuple[int, int]:
    status = Path(destination.sources[0]).stat()
    return status.st_mtime_ns, status.st_size
