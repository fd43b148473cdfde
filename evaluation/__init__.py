"""Scores, significance, agreement, breakdowns and reports."""

from typing import TYPE_CHECKING

from ..treebanks.extras import on_first_use

if TYPE_CHECKING:
    from .agreement import agree
    from .analysis import Analysis
    from .brackets import score_trees
    from .dependencies import score_sentences
    from .evalb import score_like_evalb
    from .export import export_tables, to_markdown, write_tables
    from .inputs import score
    from .report import write_report
    from .scores import Scores
    from .segmentation import score_segments
    from .settings import Settings
    from .significance import compare, intervals
    from .study import analyze
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "brackets": "score_trees",
            "dependencies": "score_sentences",
            "inputs": "score",
            "scores": "Scores",
            "segmentation": "score_segments",
            "settings": "Settings",
            "agreement": "agree",
            "analysis": "Analysis",
            "evalb": "score_like_evalb",
            "export": "export_tables to_markdown write_tables",
            "report": "write_report",
            "significance": "compare intervals",
            "study": "analyze",
        },
    )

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
]
