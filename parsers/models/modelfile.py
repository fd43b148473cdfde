"""Model files: safetensors, with JSON in the header. Nothing is ever unpickled."""

import json
import os
from typing import Any

import safetensors
import safetensors.torch
from torch import Tensor

from ...treebanks.support.errors import DataError
from ...treebanks.support.streams import PathLike, replacing
from ...treebanks.support.version import VERSION

FORMAT_VERSION = 1
_KEY = "treewright"


def save(path: PathLike, tensors: dict[str, Tensor], record: dict[str, Any]) -> None:
    header = json.dumps(
        {"format": FORMAT_VERSION, "version": VERSION, **record}, ensure_ascii=False, separators=(",", ":")
    )
    content = safetensors.torch.save(
        {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}, {_KEY: header}
    )
    with replacing(path) as stream:
        stream.write(content)


def load(path: PathLike, weights: bool = True) -> tuple[dict[str, Tensor], dict[str, Any]]:
    """The tensors and the record."""
    try:
        with safetensors.safe_open(os.fspath(path), "pt") as file:
            record = json.loads((file.metadata() or {})[_KEY])
            version = record["format"]
            names = file.keys() if weights else []
            tensors = {name: file.get_tensor(name).clone() for name in names}
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
        raise DataError(
            os.fspath(path), 0, "this is not a whole Treewright model; give a file that `train` wrote"
        ) from None
    if version != FORMAT_VERSION:
        raise DataError(
            os.fspath(path), 0, f"this release reads models of format {FORMAT_VERSION}, not {version}; upgrade it"
        )
    return tensors, record
