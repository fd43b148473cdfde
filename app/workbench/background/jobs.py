"""Work beside the server. The page asks for its result until there is one."""

import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from typing import Any, Generic, TypeVar

from ....treebanks import DataError, UsageError
from ....treebanks.support.workers import start_worker
from ..messages import Refusal, RefusedError

Result = TypeVar("Result")
_NICENESS = 5
_EARLIER_RESULTS = 3  # are kept, so that tabs which ask for different things all get theirs


def _start_worker() -> None:
    """It gives way to the server and the browser."""
    start_worker()
    warnings.simplefilter("ignore")  # the server has read the same files, and has told of their oddities
    if sys.platform != "win32":
        os.nice(_NICENESS)


class _OwnProcess(ProcessPoolExecutor):
    def submit(self, work: Callable[..., Result], /, *arguments: Any, **keywords: Any) -> Future[Result]:
        """The process starts here. It inherits the mask, so Ctrl-C cannot break into its imports."""
        if sys.platform == "win32":
            return super().submit(work, *arguments, **keywords)
        usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            return super().submit(work, *arguments, **keywords)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def own_process() -> Executor:
    return _OwnProcess(1, multiprocessing.get_context("spawn"), _start_worker)


def end_processes() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _refusing(work: Callable[..., Result], *arguments: Any) -> Result | Refusal:
    try:
        return work(*arguments)
    except RefusedError as error:
        return error.refusal
    except (DataError, UsageError, OSError) as error:
        return Refusal(str(error))


class Job(Generic[Result]):
    """One kind of work. Nothing queues up while it is busy: what is still wanted will be asked for again."""

    def __init__(self, work: Callable[..., Result], start: Callable[[], Executor] = own_process) -> None:
        self._work = work
        self._start = start
        self._executor: Executor | None = None
        self._futures: dict[Hashable, Future[Result | Refusal]] = {}  # the latest last

    def result(self, key: Hashable, arguments: Callable[[], tuple[Any, ...]]) -> Result | None:
        """None until it is ready. `key` stands for the arguments, which are only made if it is new."""
        if key in self._futures:
            return self._outcome(key) if self._futures[key].done() else None
        if all(future.done() for future in self._futures.values()):
            self._futures = dict(list(self._futures.items())[-_EARLIER_RESULTS:])
            self._executor = self._executor or self._start()
            try:
                self._futures[key] = self._executor.submit(_refusing, self._work, *arguments())
            except BrokenExecutor:
                self.close()
        return None

    def _outcome(self, key: Hashable) -> Result:
        if failure := self._futures[key].exception():
            self.close()  # so that asking again starts afresh
            raise UsageError(f"the work has stopped ({failure}); try again")
        outcome = self._futures[key].result()
        if isinstance(outcome, Refusal):
            raise RefusedError(outcome)
        return outcome

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = None
        self._futures = {}
