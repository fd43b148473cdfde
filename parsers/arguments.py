"""Checks on what a program passes to the parsers' functions."""

from collections.abc import Callable, Iterable
from typing import Any

from ..treebanks.support.errors import UsageError, require_type, several


def require_function(value: object) -> None:
    if value is not None:
        require_type(value, Callable, "a function")


def require_workers(jobs: object, scheduler: object) -> None:
    require_type(scheduler, str | None, "the address of a scheduler")
    if jobs is not None and (not isinstance(jobs, int) or jobs < 1 or (scheduler and jobs > 1)):
        raise UsageError("give a number of jobs from 1, or a scheduler, but not both")


def listed_settings(settings: Iterable[str] | None) -> list[str]:
    given: Any = () if settings is None else settings
    return list(several(given, str, 'settings such as ["epochs=10"]'))


def require_reading(format: str | None, encoding: str) -> None:
    require_type(format, str | None, "the name of a format")
    require_type(encoding, str, "the name of an encoding")
