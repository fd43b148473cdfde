"""Importing on demand: optional libraries, and the parts of a package that a command may not need."""

import importlib
import sys
from collections.abc import Callable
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


def on_first_use(package: str, modules: dict[str, str]) -> Callable[[str], Any]:
    """A package's __getattr__. `modules` has each module's names, with spaces between."""
    homes = {name: module for module, names in modules.items() for name in names.split()}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(importlib.import_module(f".{homes[name]}", package), name)

    return find
