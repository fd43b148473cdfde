"""Scores, significance, agreement, breakdowns and reports."""

from typing import TYPE_CHECKING

from ..treebanks.support.extras import on_first_use

if TYPE_CHECKING:
    from .agreement.annotators import agree
    from .analysis.breakdowns import Analysis
    from .analysis.standard_tables import analyze
    from .report.export import export_tables, to_markdown, write_tables
    from .report.page import write_report
    from .scoring.brackets import score_trees
    from .scoring.dependencies import score_sentences
    from .scoring.evalb import score_like_evalb
    from .scoring.files import score
    from .scoring.scores import Scores
    from .scoring.segmentation import score_segments
    from .scoring.significance import compare, intervals
    from .settings import Settings
else:
    __getattr__ = on_first_use(
        __name__,
        {
            "scoring.brackets": "score_trees",
            "scoring.dependencies": "score_sentences",
            "scoring.files": "score",
            "scoring.scores": "Scores",
            "scoring.segmentation": "score_segments",
            "settings": "Settings",
            "agreement.annotators": "agree",
            "analysis.breakdowns": "Analysis",
            "scoring.evalb": "score_like_evalb",
            "report.export": "export_tables to_markdown write_tables",
            "report.page": "write_report",
            "scoring.significance": "compare intervals",
            "analysis.standard_tables": "analyze",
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
