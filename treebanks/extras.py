"""Optional libraries."""

import importlib
from typing import Any

from .errors import UsageError


def require(module: str, extra: str) -> Any:
    """The module, or an error with the line that installs it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise UsageError(f'this needs {error.name}; in Treewright\'s folder, run: pip install ".[{extra}]"') from None
