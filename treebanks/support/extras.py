"""Importing the libraries of an optional extra."""

import importlib
import sys
from typing import Any

from .errors import UsageError


def require(module: str, extra: str) -> Any:
    """The module, or an error with the line that installs it. pip takes the extra from the Treewright that it has."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise UsageError(
            f'this needs {error.name}; run: {sys.executable} -m pip install "treewright[{extra}]"'
        ) from None
