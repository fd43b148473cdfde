"""Building blocks for the tables of words and brackets that breakdowns group."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

NONE = "(none)"
Integers = NDArray[np.int64]


def coded(codes: Any, names: Any) -> pd.Categorical:
    return pd.Categorical.from_codes(codes, pd.Index(names, dtype=str))


def categories(values: Sequence[Any] | NDArray[Any], name: Callable[[Any], str] | None = None) -> pd.Categorical:
    """Values as categories, commonest first. `name` is asked once for each distinct value."""
    codes, distinct = pd.factorize(np.asarray(values, object))
    if name:
        merged, distinct = pd.factorize(np.array([name(value) for value in distinct], object))
        codes = merged[codes]
    order = np.argsort(-np.bincount(codes, minlength=len(distinct)), kind="stable")
    return coded(np.argsort(order)[codes], distinct[order])


def either(flags: Any, no: str, yes: str) -> pd.Categorical:
    return coded(np.asarray(flags, int), [no, yes])


def binned(values: Integers, starts: Sequence[int], zero: str = "0") -> pd.Categorical:
    """Ranges that begin at `starts`, the last of them open. They take an en dash: spreadsheets read 1-10 as a date."""
    names = []
    for start, next_start in pairwise(starts):
        if next_start > start + 1:
            names.append(f"{start}–{next_start - 1}")
        else:
            names.append(str(start) if start else zero)
    names.append(f"{starts[-1]}+")
    return coded(np.searchsorted(starts, values, "right") - 1, names)


def length_bins(lengths: Integers, width: int) -> pd.Categorical:
    return binned(lengths, range(1, int(lengths.max(initial=1)) + width + 1, width))
