"""Tools for writing rule packs."""

from typing import TYPE_CHECKING

from ...treebanks.support.extras import on_first_use

if TYPE_CHECKING:
    from .checking.shadows import dead_rules
    from .covering import coverage
    from .diffing import diff
    from .explaining import explain
    from .scaffold import new_pack
    from .schema import json_schema
    from .searching import search, search_files
    from .ud.verdict import validate_ud
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "covering": "coverage",
            "diffing": "diff",
            "explaining": "explain",
            "scaffold": "new_pack",
            "schema": "json_schema",
            "searching": "search search_files",
            "checking.shadows": "dead_rules",
            "ud.verdict": "validate_ud",
        },
    )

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
