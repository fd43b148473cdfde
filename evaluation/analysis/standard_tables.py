"""The tables that every report has, and those that the user adds."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from ...treebanks.support.arguments import each
from .arcs import ArcAnalysis
from .breakdowns import Analysis


class Table(NamedTuple):
    """A table with a `system` column after its `dimensions`, and the column to plot."""

    section: str
    title: str
    dimensions: tuple[str, ...]
    frame: pd.DataFrame
    plotted: str | None
    note: str = ""
    prefix: str = "by"

    @property
    def name(self) -> str:
        return "-".join([self.prefix, *self.dimensions])


class _Breakdown(NamedTuple):
    section: str
    title: str
    dimensions: tuple[str, ...]
    note: str = ""


_PROJECTIVE = "An arc is projective if its head dominates every word that it spans; a sentence, if all its arcs are."
_RANGE = "A long-range arc passes over the head of another clause."
_DISTANCE = "The distance in words from the dependent to its gold head."
_SEEN = "A word is seen if its form is in the training files."
_CORRECT = "An arc is correct if its head and its relation are."
_FOR_ARCS = [
    _Breakdown("Sentences", "By sentence length", ("length",)),
    _Breakdown("Sentences", "Projective and non-projective sentences", ("projectivity",), _PROJECTIVE),
    _Breakdown("Sentences", "Projectivity by sentence length", ("length", "projectivity")),
    _Breakdown("Sentences", "Sentences with and without proper nouns", ("proper-nouns",)),
    _Breakdown("Arcs", "By arc length", ("arc-length",), _DISTANCE),
    _Breakdown("Arcs", "By direction", ("direction",)),
    _Breakdown("Arcs", "By depth", ("depth",), "The number of arcs between the word and the gold root."),
    _Breakdown("Arcs", "Projective and non-projective arcs", ("arc-projectivity",), _PROJECTIVE),
    _Breakdown("Relations", "By gold relation", ("relation",)),
    _Breakdown("Relations", "By construction", ("construction",)),
    _Breakdown("Relations", "Constructions, bounded and long-range", ("construction", "range"), _RANGE),
    _Breakdown("Parts of speech", "By coarse POS of the dependent", ("coarse-pos",)),
    _Breakdown("Parts of speech", "By coarse POS of the head", ("coarse-head-pos",)),
    _Breakdown("Parts of speech", "By coarse POS of dependent and head", ("coarse-pos", "coarse-head-pos")),
    _Breakdown("Parts of speech", "By POS of the dependent", ("pos",)),
    _Breakdown("Parts of speech", "By POS of the head", ("head-pos",)),
    _Breakdown("Parts of speech", "By POS of dependent and head", ("pos", "head-pos")),
]
_ONLY_SYSTEM = "A bracket that only the system has is counted under its own label."
_FOR_SPANS = [
    _Breakdown("Sentences", "By sentence length", ("length",)),
    _Breakdown("Brackets", "By label", ("label",), _ONLY_SYSTEM),
    _Breakdown("Brackets", "By function", ("function",), _ONLY_SYSTEM),
    _Breakdown("Brackets", "By span width", ("width",), "The number of words in the bracket."),
]
_BY_CONTINUITY = _Breakdown(
    "Brackets",
    "Continuous and discontinuous phrases",
    ("continuity",),
    "A discontinuous phrase has a gap with more than punctuation in it.",
)


def standard_tables(analysis: Analysis, more: Iterable[str] = ()) -> Iterator[Table]:
    """`more` has further breakdowns: a dimension, or several joined by commas."""
    wanted = _standard_breakdowns(analysis)
    known = {breakdown.dimensions for breakdown in wanted}
    for asked in each(more, str, "by"):
        dimensions = tuple(name.strip() for name in asked.split(","))
        if dimensions not in known:
            known.add(dimensions)
            wanted.append(_Breakdown("Your breakdowns", f"By {' and '.join(dimensions)}", dimensions))
    if len(analysis.systems) > 1:
        yield _changes(analysis)
    for breakdown in wanted:
        if breakdown.dimensions == ("relation",) and isinstance(analysis, ArcAnalysis):
            title = "Precision and recall of each relation"
            yield Table(breakdown.section, title, breakdown.dimensions, analysis.relations(), "f1", _CORRECT, "f1-by")
        yield _table(analysis, breakdown)


def _standard_breakdowns(analysis: Analysis) -> list[_Breakdown]:
    if not isinstance(analysis, ArcAnalysis):
        has_gaps = any(
            scores.totals["gold_discontinuous"] + scores.totals["system_discontinuous"]
            for scores in analysis.scores.values()
        )
        return [*_FOR_SPANS, _BY_CONTINUITY] if has_gaps else list(_FOR_SPANS)
    wanted = list(_FOR_ARCS)
    if analysis.known_words is not None:
        wanted.append(_Breakdown("Words", "Seen and unseen words", ("seen",), _SEEN))
    if analysis.has_misc("Rules"):
        wanted.append(_Breakdown("Rules", "By the last rule that touched the word", ("rule",)))
    for name in analysis.patterns:
        wanted.append(_Breakdown("Patterns", f"By the pattern {name}", (f"pattern:{name}",)))
    return wanted


def _changes(analysis: Analysis) -> Table:
    dimension = "relation" if isinstance(analysis, ArcAnalysis) else "label"
    title = "What each system fixed and broke"
    note = f"Against {analysis.systems[0]}, by gold {dimension}."
    return Table("Changes", title, (dimension,), analysis.changes(dimension), None, note, "changes-by")


def _table(analysis: Analysis, breakdown: _Breakdown) -> Table:
    frame = analysis.breakdown(*breakdown.dimensions)
    plotted = analysis.HEADLINE[0] if len(breakdown.dimensions) == 1 else None
    if breakdown.dimensions == ("length", "projectivity"):
        in_bin = frame.groupby(["length", "system"])["sentences"].transform("sum")
        frame = frame.assign(share_of_sentences=100 * frame["sentences"] / in_bin)
        plotted = "share_of_sentences"
    return Table(breakdown.section, breakdown.title, breakdown.dimensions, frame, plotted, breakdown.note)
