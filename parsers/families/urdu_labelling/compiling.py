"""Compiling the decoder's loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from ....treebanks.support.extras import require

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    numba = require("numba", "parsers")
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # numba has no folder to write to, so each process compiles anew
        return cast(Function, numba.njit(function))
