"""Checks of what Python callers pass. A wrong argument is a UsageError that names it."""

import os
from collections.abc import Iterable
from typing import Any, TypeVar

from .errors import UsageError, require_type, several
from .streams import PathLike

Item = TypeVar("Item")


def require(value: Item, kind: type, name: str) -> Item:
    return require_type(value, kind, f"{kind.__name__} for `{name}`")


def require_number(value: object, name: str, least: int) -> None:
    if isinstance(value, bool) or not hasattr(value, "__index__") or value.__index__() < least:
        raise UsageError(f"expected a whole number from {least} for `{name}`, but got {value!r:.60}")


def require_path(value: PathLike, name: str) -> PathLike:
    return require_type(value, str | os.PathLike, f"a path for `{name}`")


def path_list(values: Any, name: str) -> list[PathLike]:
    return list(several(values, str | os.PathLike, f"a path or several for `{name}`"))


def each(values: Any, kind: type[Item], name: str) -> Iterable[Item]:
    """The items, checked as they come. One item stands for a list of one."""
    return several(values, kind, f"one {kind.__name__} or several for `{name}`")
