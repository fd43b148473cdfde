"""Scores, significance, agreement, breakdowns and reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .brackets import score_trees
from .dependencies import score_sentences
from .inputs import score
from .scores import Scores
from .segmentation import score_segments
from .settings import Settings

if TYPE_CHECKING:
    from .agreement import agree
    from .analysis import Analysis
    from .evalb import score_like_evalb
    from .export import export_tables, to_markdown, write_tables
    from .report import write_report
    from .significance import compare, intervals
    from .study import analyze

# These are imported on first use, so that plain scoring starts without numpy and pandas.
_LAZY = {
    "score_like_evalb": "evalb", "compare": "significance", "intervals": "significance", "agree": "agreement",
    "analyze": "study", "Analysis": "analysis", "write_report": "report", "export_tables": "export",
    "write_tables": "export", "to_markdown": "export",
}  # fmt: skip

__all__ = [
    "Analysis",
    "Scores",
    "Settings",
    "agree",
    "analyze",
    "compare",
    "export_tables",
    "intervals",
    "score",
    "score_like_evalb",
    "score_segments",
    "score_sentences",
    "score_trees",
    "to_markdown",
    "write_report",
    "write_tables",
]  # fmt: skip


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_LAZY[name]}", __name__), name)
