"""Model files: safetensors, with JSON in the header. Nothing is ever unpickled.

Format 2 may also have the network as ONNX graphs, and in its record what was learnt about text and lemmas.
"""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from ...treebanks.support.errors import DataError
from ...treebanks.support.streams import PathLike, replacing
from ...treebanks.support.version import VERSION
from ..exported.running import Array

FORMAT_VERSION = 2
_KEY = "treewright"


def save(path: PathLike, arrays: Mapping[str, Array], record: dict[str, Any]) -> None:
    header = json.dumps(
        {"format": FORMAT_VERSION, "version": VERSION, **record}, ensure_ascii=False, separators=(",", ":")
    )
    contiguous = {name: np.asarray(array, order="C") for name, array in arrays.items()}
    content = safetensors.numpy.save(contiguous, {_KEY: header})
    with replacing(path) as stream:
        stream.write(content)


def load(path: PathLike, weights: bool = True) -> tuple[dict[str, Array], dict[str, Any]]:
    """The arrays and the record."""
    try:
        with safetensors.safe_open(os.fspath(path), "numpy") as file:
            record = json.loads((file.metadata() or {})[_KEY])
            version = record["format"]
            names = file.keys() if weights else []
            arrays = {name: file.get_tensor(name) for name in names}
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
        raise DataError(
            os.fspath(path), 0, "this is not a whole Treewright model; give a file that `train` wrote"
        ) from None
    if version not in range(1, FORMAT_VERSION + 1):
        problem = f"this release reads models up to format {FORMAT_VERSION}, not {version}; upgrade it"
        raise DataError(os.fspath(path), 0, problem)
    return arrays, record
