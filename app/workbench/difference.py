"""What a rule edit changes across the treebank, worked out in another process so that the page stays quick."""

import gc
import multiprocessing
from concurrent.futures import Future, ProcessPoolExecutor
from pathlib import Path
from typing import Any

from ...converters import Converter, Pack, tools
from ...treebanks import DataError, Sentence, Tree, read_sentences, read_trees
from ...treebanks.support.workers import start_worker

_ROWS = 40
_work: tuple[Converter, list[Tree], list[Sentence] | None]


class _Remembering(Converter):
    """The baseline converts each tree once."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._known: dict[int, Sentence] = {}

    def convert(self, tree: Tree | Sentence, default_id: str = "sentence-1") -> Sentence:
        if id(tree) not in self._known:
            self._known[id(tree)] = super().convert(tree, default_id)
        return self._known[id(tree)]


def _compare(pack: Pack, start: tuple[list[Path], Path | None] | None = None) -> dict[str, Any]:
    """With `start`, this pack becomes the baseline."""
    global _work
    gc.disable()  # trees hold no cycles
    try:
        if start:
            _work = _Remembering(pack), list(read_trees(start[0])), list(read_sentences(start[1])) if start[1] else None
        result = tools.diff(_work[0], _work[0] if start else Converter(pack), *_work[1:])
    except DataError as error:
        return {"error": str(error)}
    return {"totals": result.totals, "changes": result.changes[:_ROWS], "more": len(result.changes[_ROWS:])}


class Difference:
    def __init__(self, trees: list[Path], gold: Path | None, baseline: Pack) -> None:
        self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), start_worker)
        self._files = trees, gold
        self.restart(baseline)

    def restart(self, baseline: Pack) -> None:
        self.baseline = self._pack = baseline
        self._latest: Future[dict[str, Any]] = self._pool.submit(_compare, baseline, self._files)

    def of(self, pack: Pack) -> dict[str, Any] | None:
        """None while it is being worked out. Packs that came and went meanwhile are never compared."""
        if not self._latest.done():
            return None
        if pack is not self._pack:
            self._pack, self._latest = pack, self._pool.submit(_compare, pack)
            return None
        return self._latest.result()

    def close(self) -> None:
        for worker in multiprocessing.active_children():
            worker.kill()
        self._pool.shutdown(cancel_futures=True)
