"""Compiling the decoders' loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from ...treebanks.support.extras import require

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    numba = require("numba", "parsers")
    try:
        return cast(Function, numba.njit(cache=True)(function))
    except RuntimeError:  # numba has no folder to write to, so each process compiles anew
        return cast(Function, numba.njit(function))
