"""Results that are computed when they are first asked for, and then kept."""

import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

Key = TypeVar("Key")
Value = TypeVar("Value")
_MOST_ENTRIES = 1 << 15


class _Memo(dict[Key, Value]):
    __slots__ = ("compute",)
    compute: Callable[[Key], Value]

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MOST_ENTRIES:
            self.clear()
        value = self[key] = self.compute(key)
        return value


def memoized(compute: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """For what is asked once for every word: a lookup takes half the time of `lru_cache`'s.

    It forgets everything when it is full, so that memory stays flat.
    """
    memo: _Memo[Key, Value] = _Memo()
    memo.compute = compute
    return memo.__getitem__


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self._arguments = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(*self._arguments), name)
        setattr(self, name, method)
        return method


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, when a method is first used. The readers have dozens, of which one run needs few."""
    return cast("re.Pattern[str]", _LazyPattern(pattern, flags))
