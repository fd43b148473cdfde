"""Doing tasks in order: in this process, in several, or on a Dask cluster. The last two are the same code."""

import os
import sys
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeVar

from .errors import UsageError, require_type
from .version import VERSION

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Task = TypeVar("Task")
Result = TypeVar("Result")
CHUNK_CHARACTERS = 150_000
_MOST_JOBS_ON_WINDOWS = 61
_IN_FLIGHT_PER_WORKER = 2


def cores() -> int:
    """Those that this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_JOBS_ON_WINDOWS)


def chunked(
    items: Iterable[Task], size_of: Callable[[Task], int], size: int = CHUNK_CHARACTERS
) -> Iterator[list[Task]]:
    """Lists of about this size. What was read before an error still comes out before it."""
    chunk: list[Task] = []
    filled = 0
    source = _Deferring(items)
    for item in source:
        chunk.append(item)
        filled += size_of(item)
        if filled >= size:
            yield chunk
            chunk = []
            filled = 0
    if chunk:
        yield chunk
    source.finish()


def in_order(
    work: Callable[[Task], Result],
    tasks: Iterable[Task],
    jobs: int | None = 1,
    scheduler: str | None = None,
    few: int = 6,
) -> Generator[Result, None, None]:
    """`map`, with two tasks in flight for each worker. `work` is pickled, and each worker unpickles it once.

    With `jobs` None, all cores are used unless there are only `few` tasks.
    """
    _check_jobs(jobs, scheduler)
    source = _Deferring(tasks)
    pending: Iterator[Task] = iter(source)
    if jobs is None and not scheduler:
        first = list(islice(pending, max(few + 1, cores())))
        jobs = min(cores(), len(first)) if len(first) > few else 1
        pending = chain(_emptied(first), pending)
    if jobs == 1 and not scheduler:
        yield from map(work, pending)
    else:
        yield from _remotely(work, pending, jobs or 1, scheduler)
    source.finish()


def _check_jobs(jobs: int | None, scheduler: str | None) -> None:
    require_type(jobs, int | None, "a number of jobs")
    if jobs is None:
        return
    if jobs > _MOST_JOBS_ON_WINDOWS and sys.platform == "win32":
        raise UsageError(f"Windows cannot wait for more than {_MOST_JOBS_ON_WINDOWS} processes; give fewer --jobs")
    if jobs < 1 or (scheduler and jobs > 1):
        raise UsageError("give a number of jobs from 1, or a scheduler, but not both")


class _Deferring:
    """Holds back an error of the input, so that the first fault in a file is the one reported, however it is run."""

    def __init__(self, items: Iterable[Any]) -> None:
        self._items = items
        self._error: Exception | None = None

    def __iter__(self) -> Iterator[Any]:
        try:
            yield from self._items
        except (ValueError, OSError) as error:
            self._error = error

    def finish(self) -> None:
        if self._error:
            raise self._error


def _emptied(items: list[Task]) -> Iterator[Task]:
    while items:
        yield items.pop(0)


def _remotely(
    work: Callable[[Task], Result], tasks: Iterator[Task], jobs: int, scheduler: str | None
) -> Iterator[Result]:
    import pickle

    from .workers import cluster, processes

    packed_work = pickle.dumps(work)
    said: set[str] = set()
    with cluster(scheduler) if scheduler else processes(jobs) as (executor, workers):
        for answer in _answers(executor, workers, packed_work, map(pickle.dumps, tasks)):
            result, notes = pickle.loads(answer)
            for note in notes:
                if note not in said:
                    said.add(note)
                    warnings.warn(note, stacklevel=2)
            yield result


def _answers(executor: "Executor", workers: int, work: bytes, tasks: Iterator[bytes]) -> Iterator[bytes]:
    """The work itself goes along only with the first tasks, and after a worker has said that it lacks it."""
    from .workers import perform

    key = os.urandom(8).hex()
    running: deque[tuple[bytes, Future[bytes]]] = deque()

    def submit(task: bytes, with_work: bool) -> "tuple[bytes, Future[bytes]]":
        return task, executor.submit(perform, VERSION, key, work if with_work else b"", task)

    running.extend(submit(task, with_work=True) for task in islice(tasks, workers))
    while running:
        room = _IN_FLIGHT_PER_WORKER * workers - len(running)
        running.extend(submit(task, with_work=False) for task in islice(tasks, room))
        task, future = running.popleft()
        if answer := future.result():
            yield answer
        else:
            running.appendleft(submit(task, with_work=True))
