"""The corrected treebank in another process, which reads and converts it once for as long as it stays the same."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from ....converters import Converter, Pack
from ....converters.corrections.entries import Correction
from ....treebanks import UsageError
from ..disk import Stamp
from ..work.corrected import CorrectedSource
from ..work.sources import Conversion, PackResult, Source


class Snapshot(NamedTuple):
    """`stamp` changes with the input and the rules."""

    kind: type[Source]
    paths: list[Path]
    input_stamp: Stamp
    stamp: str
    pack: Pack | None
    entries: dict[int, Correction]

    @classmethod
    def of(cls, work: CorrectedSource, stamp: str) -> "Snapshot":
        source = work.source
        pack = source.converter.pack if isinstance(source, PackResult) else None
        return cls(type(source), source.paths, source.stamp, stamp, pack, dict(work.entries))

    def work(self) -> CorrectedSource:
        if self.stamp not in _kept:
            _kept.clear()
            _kept[self.stamp] = self._read()
        work = _kept[self.stamp]
        work.review(self.entries)
        return work

    def _read(self) -> CorrectedSource:
        converter = self.pack and Converter(self.pack)
        source = Conversion(self.paths, converter) if converter and self.kind is Conversion else self.kind(self.paths)
        if source.stamp != self.input_stamp:
            raise UsageError("the input has just changed; try again")
        work = CorrectedSource(source)
        if converter and isinstance(source, PackResult):
            source.converter = converter
            source.sentence = cache(source.sentence)  # type: ignore[method-assign]
            work.labels.declare(converter.pack, self.kind is Conversion)
        return work


_kept: dict[str, CorrectedSource] = {}
