"""The executors behind `parallel`, and what runs in their workers."""

import gc
import multiprocessing
import os
import pickle
import pkgutil
import signal
import threading
import warnings
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from typing import Any

from .errors import UsageError
from .extras import require
from .version import VERSION

_WAIT_SECONDS = 10
_POLL_SECONDS = 0.1
_SAME_DASK = "install this machine's version of Dask on all machines"
_held = threading.local()  # a worker's threads must not share a converter's counts


def perform(version: str, key: str, work: bytes, task: bytes) -> bytes:
    """The pickled result and warnings; or nothing, if this worker has yet to be sent the work."""
    if version != VERSION:
        raise UsageError(f"a worker has Treewright {VERSION}, and this is {version}; install the same on all machines")
    if getattr(_held, "key", None) != key:
        if not work:
            return b""
        _held.work, _held.key = pickle.loads(work), key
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
    gc.set_threshold(100_000)
    threading.Thread(target=follow_parent, daemon=True).start()


@contextmanager
def processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    """An executor on this machine, and its number of workers."""
    with ProcessPoolExecutor(jobs, initializer=start_worker) as pool:
        pool.submit(int)  # where workers are forked, that must come before any thread of ours
        workers, results, over = pool._processes, pool._result_queue, threading.Event()

        def end_all() -> None:
            """The pool would wait for ever on a result that a dead worker has half sent, so its pipe is closed."""
            while not over.is_set() and not wait([worker.sentinel for worker in list(workers.values())], _POLL_SECONDS):
                pass
            if not finished:
                for worker in list(workers.values()):
                    worker.kill()
                with suppress(OSError):  # the pool may have closed it
                    results._writer.close()  # type: ignore[attr-defined]

        finished = False
        threading.Thread(target=end_all, daemon=True).start()
        try:
            yield pool, jobs
            finished = True
        except BrokenExecutor:
            problem = "a worker process was killed, perhaps for lack of memory; try fewer --jobs"
            raise ChildProcessError(problem) from None
        finally:
            over.set()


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
