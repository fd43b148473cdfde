"""What a rule edit changes across the treebank, worked out in another process so that the page stays quick."""

import gc
import warnings
from concurrent.futures import BrokenExecutor, Future
from pathlib import Path
from typing import Any, NamedTuple

from ....converters import Converter, Pack, tools
from ....converters.corrections.correcting import read_gold
from ....converters.preparation.splicing import Spliced
from ....converters.tools.differences.diffing import Diff
from ....treebanks import DataError, Sentence, Tree, UsageError, read
from ..disk import Stamp, stamp
from ..messages import ChangeRow, Changes, Example
from .jobs import end_processes, own_process

_ROWS = 40


class _Remembering(Converter):
    """The baseline converts each tree or sentence once."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._known: dict[int, Sentence] = {}

    def convert(self, item: Tree | Sentence, default_id: str = "sentence-1") -> Sentence:
        if isinstance(item, Spliced):  # it is made anew for each comparison
            return super().convert(item, default_id)
        if id(item) not in self._known:
            self._known[id(item)] = super().convert(item, default_id)
        return self._known[id(item)]


class _Start(NamedTuple):
    paths: list[Path]
    gold: Path | None
    baseline: Pack | None


class _Work:
    """What the other process keeps from one comparison to the next."""

    def __init__(self, start: _Start) -> None:
        self._baseline = _Remembering(start.baseline) if start.baseline else None
        self._items = list(read(start.paths))
        self._gold_path = start.gold
        self._gold_stamp: Stamp = []
        self._gold: list[Sentence] | None = None

    def compare(self, pack: Pack | None) -> Changes:
        """None is the baseline itself."""
        converter = Converter(pack) if pack else self._baseline
        assert converter
        items = list(converter.group(self._items))
        if self._gold_path and ((now := stamp([self._gold_path])) != self._gold_stamp or converter.group):
            with warnings.catch_warnings(action="ignore"):
                self._gold = list(read_gold(self._gold_path, items)[1])
            self._gold_stamp = now
        result = tools.diff(self._baseline, converter, items, self._gold or None)
        changes = _as_message(result)
        if self._gold_path:
            changes.without_gold = len(result.unpaired) if self._gold else result.totals["sentences"]
        return changes


def _as_message(result: Diff) -> Changes:
    def row(values: dict[str, Any], places: list[tuple[int, int]]) -> ChangeRow:
        examples = [Example(title, *place) for title, place in zip(values["examples"], places)]
        judged = values.get("fixed", 0), values.get("broken", 0)
        return ChangeRow(values["rule"], values["change"], values["words"], *judged, examples)

    return Changes(
        words=result.totals["changed_words"],
        sentences=result.totals["changed_sentences"],
        fixed=result.totals.get("fixed", 0),
        broken=result.totals.get("broken", 0),
        rows=list(map(row, result.changes[:_ROWS], result.places)),
        more=len(result.changes[_ROWS:]),
    )


_work: _Work | None = None


def _compare(pack: Pack | None, start: _Start | None) -> Changes:
    global _work
    gc.disable()  # trees hold no cycles
    try:
        if start:
            _work = _Work(start)
        assert _work
        return _work.compare(pack)
    except (DataError, UsageError, OSError) as error:
        return Changes(error=str(error))


class Difference:
    """Without a baseline, a pack's result is compared with the dependencies as they are in the files."""

    def __init__(self, paths: list[Path], gold: Path | None, baseline: Pack | None, pack: Pack) -> None:
        self._pool = own_process()
        self._paths = paths
        self._gold = gold
        self.restart(baseline, pack)

    def restart(self, baseline: Pack | None, pack: Pack) -> None:
        """Read the files anew, and compare with this baseline from now on."""
        self.baseline = baseline
        self._submit(pack, afresh=True)

    def _submit(self, pack: Pack, afresh: bool) -> None:
        self._pack = pack
        self._gold_stamp = stamp(filter(None, [self._gold]))
        start = _Start(self._paths, self._gold, self.baseline) if afresh else None
        self._latest: Future[Changes]
        try:
            self._latest = self._pool.submit(_compare, None if pack is self.baseline else pack, start)
        except BrokenExecutor:
            self._pool = own_process()
            self._submit(pack, afresh=True)

    def of(self, pack: Pack) -> Changes | None:
        """None while it is being worked out. Packs that came and went meanwhile are never compared."""
        if not self._latest.done():
            return None
        failure = self._latest.exception()
        changes = Changes(error=f"The comparison has stopped: {failure}") if failure else self._latest.result()
        if pack is self._pack and stamp(filter(None, [self._gold])) == self._gold_stamp:
            return changes
        self._submit(pack, afresh=bool(changes.error))
        return None

    def close(self) -> None:
        end_processes()
        self._pool.shutdown(cancel_futures=True)
