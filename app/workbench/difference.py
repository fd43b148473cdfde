"""What a rule edit changes across the treebank, worked out in another process so that the page stays quick."""

import gc
import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from ...converters import Converter, Pack, tools
from ...treebanks import DataError, Sentence, Tree, read, read_sentences
from ...treebanks.support.workers import start_worker

_ROWS = 40


class _Remembering(Converter):
    """The baseline converts each tree or sentence once."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._known: dict[int, Sentence] = {}

    def convert(self, item: Tree | Sentence, default_id: str = "sentence-1") -> Sentence:
        if id(item) not in self._known:
            self._known[id(item)] = super().convert(item, default_id)
        return self._known[id(item)]


class _Start(NamedTuple):
    paths: list[Path]
    gold: Path | None
    baseline: Pack | None


class _Work(NamedTuple):
    """What the other process keeps from one comparison to the next."""

    baseline: Converter | None
    items: list[Tree | Sentence]
    gold: list[Sentence] | None


_work: _Work


def _compare(pack: Pack, start: _Start | None = None) -> dict[str, Any]:
    global _work
    gc.disable()  # trees hold no cycles
    try:
        if start:
            baseline = _Remembering(start.baseline) if start.baseline else None
            gold = list(read_sentences(start.gold)) if start.gold else None
            _work = _Work(baseline, list(read(start.paths)), gold)
        converter = _work.baseline if start and start.baseline is pack else None
        result = tools.diff(_work.baseline, converter or Converter(pack), _work.items, _work.gold)
    except DataError as error:
        return {"error": str(error)}
    return {"totals": result.totals, "changes": result.changes[:_ROWS], "more": len(result.changes[_ROWS:])}


class Difference:
    """Without a baseline, a pack's result is compared with the dependencies as they are in the files."""

    def __init__(self, paths: list[Path], gold: Path | None, baseline: Pack | None, pack: Pack) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
        self._paths = paths
        self._gold = gold
        self._pack = pack
        self.restart(baseline)

    def restart(self, baseline: Pack | None) -> None:
        """Read the files anew, and compare with this pack from now on."""
        self.baseline = baseline
        self._pack = baseline or self._pack
        start = _Start(self._paths, self._gold, baseline)
        self._latest: Future[dict[str, Any]] = self._pool.submit(_compare, self._pack, start)

    def of(self, pack: Pack) -> dict[str, Any] | None:
        """None while it is being worked out. Packs that came and went meanwhile are never compared."""
        if not self._latest.done():
            return None
        if pack is not self._pack:
            self._pack = pack
            self._latest = self._pool.submit(_compare, pack)
            return None
        return self._latest.result()

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown(cancel_futures=True)
