"""The executors behind `parallel`, and what runs in their workers."""

import gc
import multiprocessing
import os
import pickle
import pkgutil
import signal
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Any

from .errors import UsageError
from .extras import require
from .version import VERSION

_WAIT_SECONDS = 10
_ALLOCATIONS_BETWEEN_COLLECTIONS = 100_000  # trees hold no cycles
_SAME_DASK = "install this machine's version of Dask on all machines"
_held = threading.local()  # a worker's threads must not share a converter's counts


def perform(version: str, key: str, work: bytes, task: bytes) -> bytes:
    """The pickled result and warnings; or nothing, if this worker has yet to be sent the work."""
    if version != VERSION:
        raise UsageError(f"a worker has Treewright {VERSION}, and this is {version}; install the same on all machines")
    if getattr(_held, "key", None) != key:
        if not work:
            return b""
        _held.work = pickle.loads(work)
        _held.key = key
    with warnings.catch_warnings(record=True) as caught:
        result = _held.work(pickle.loads(task))
    return pickle.dumps((result, [str(warning.message) for warning in caught if warning.category is UserWarning]))


def in_a_worker() -> bool:
    return multiprocessing.parent_process() is not None


def start_worker() -> None:
    """The main process handles Ctrl-C, and its death ends the workers."""

    def follow_parent() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    threading.Thread(target=follow_parent, daemon=True).start()


def _serve(pipe: Connection) -> None:
    """A worker's life: each call is answered with its result and its error."""
    start_worker()
    with suppress(EOFError, OSError):  # the main process is gone
        while call := pipe.recv():
            function, arguments, keywords = call
            answer: tuple[Any, Exception | None]
            try:
                answer = function(*arguments, **keywords), None
            except Exception as error:
                error.add_note(f"In a worker process:\n{traceback.format_exc()}")
                answer = None, error
            pipe.send(answer)


class _Processes(Executor):
    """Worker processes with a pipe each, which closes when its worker dies.

    The pools of concurrent.futures and loky have one pipe for all results, and wait for ever on a result that a killed
    worker has half sent.
    """

    def __init__(self, jobs: int) -> None:
        self._workers: list[multiprocessing.Process] = []
        self._idle: SimpleQueue[Connection] = SimpleQueue()
        self._callers = ThreadPoolExecutor(jobs)  # its threads start with the first calls, after all workers are forked

    def add_worker(self) -> None:
        ours, theirs = multiprocessing.Pipe()
        with theirs:
            worker = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
            worker.start()
        self._workers.append(worker)
        self._idle.put(ours)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        return self._callers.submit(self._call, (function, arguments, keywords))

    def _call(self, call: tuple[Any, ...]) -> Any:
        pipe = self._idle.get()
        try:
            pipe.send(call)
            result, error = pipe.recv()
        except (EOFError, OSError):
            self._kill_workers()  # so that no earlier task delays the news
            problem = "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            raise ChildProcessError(problem) from None
        finally:
            self._idle.put(pipe)
        if error:
            raise error
        return result

    def _kill_workers(self) -> None:
        for worker in self._workers:
            worker.kill()

    def dismiss_workers(self) -> None:
        """Once all calls are answered, the workers can end by themselves, and tidy up."""
        for _ in self._workers:
            with self._idle.get() as pipe, suppress(OSError):
                pipe.send(None)
        for worker in self._workers:
            worker.join()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """At once: calls that are under way fail."""
        self._kill_workers()
        self._callers.shutdown(wait, cancel_futures=True)
        for worker in self._workers:
            worker.join()
        while not self._idle.empty():
            self._idle.get().close()


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """An executor on this machine, and its number of workers."""
    with _Processes(jobs) as pool:
        for _ in range(jobs):
            pool.add_worker()
        yield pool, jobs
        pool.dismiss_workers()


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor on a Dask cluster, which runs a dead worker's tasks again; and its number of threads."""
    distributed = require("distributed", "cluster")
    try:
        with warnings.catch_warnings(action="ignore"):  # of versions, which are checked below
            client = distributed.Client(address, timeout=_WAIT_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise UsageError(f"no Dask scheduler answers at {address}; start one with `dask scheduler`") from None
    except Exception as error:  # the scheduler's own, of any type, where it does not understand us
        raise UsageError(
            f"the scheduler at {address} answered '{error}'; {_SAME_DASK} ({distributed.__version__})"
        ) from None
    with client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        _pass_over_cancellations()
        try:
            client.wait_for_workers(1, _WAIT_SECONDS)
        except TimeoutError:
            raise UsageError(f"the scheduler has no workers; start some with `dask worker {address}`") from None
        _require_same_versions(client)
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except distributed.KilledWorker:
            raise ChildProcessError("several workers died on the same task; give them more memory") from None
        except (CancelledError, distributed.comm.CommClosedError):
            raise ConnectionError(f"the scheduler at {address} was lost; start it and run the command again") from None


def _pass_over_cancellations() -> None:
    """After an error the other tasks are cancelled. Dask logs a traceback for each whose result was on its way."""
    import logging

    for name in "tornado.application", "distributed.client":
        logging.getLogger(name).addFilter(_is_no_cancellation)


def _is_no_cancellation(record: Any) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not (type(error).__name__.endswith("CancelledError") or str(record.msg).startswith("Couldn't gather"))


def _require_same_versions(client: Any) -> None:
    """The scheduler unpickles the tasks too, so it also needs Treewright."""
    report = client.get_versions()
    ours = report["client"]["packages"]["distributed"]
    for name, machine in [("the scheduler", report["scheduler"]), *report["workers"].items()]:
        if (theirs := machine["packages"]["distributed"]) != ours:
            raise UsageError(f"{name} has Dask {theirs}; {_SAME_DASK} ({ours})")
    try:
        for run in client.run_on_scheduler, client.run:
            run(pkgutil.resolve_name, f"{__package__}.version:VERSION")
    except ImportError as error:
        raise UsageError(f"a machine of the cluster lacks {error.name}; install the same Treewright on all") from None
