"""Tools for writing rule packs."""

from .coverage import coverage
from .diff import diff
from .explain import explain
from .scaffold import new_pack
from .schema import json_schema
from .search import search, search_files
from .shadows import dead_rules
from .ud import validate_ud

__all__ = [
    "coverage",
    "dead_rules",
    "diff",
    "explain",
    "json_schema",
    "new_pack",
    "search",
    "search_files",
    "validate_ud",
]
