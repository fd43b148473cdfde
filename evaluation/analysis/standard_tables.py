"""An error analysis from files, and the standard set of its tables."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from ...treebanks.files.reading import Paths, read
from ...treebanks.model.sentences import comparable
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.queries import Query
from ...treebanks.support import yamlfile
from ...treebanks.support.arguments import each, path_list, require_path
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import PathLike
from ..scoring.files import Sources, named, read_gold, read_system_sentences, read_system_trees
from ..settings import Settings, given
from .arcs import ArcAnalysis
from .breakdowns import Analysis
from .spans import SpanAnalysis


def analyze(
    gold: Paths,
    systems: Paths | Mapping[str, PathLike],
    settings: Settings | None = None,
    *,
    bin_width: int = 10,
    train: Paths = (),
    patterns: PathLike | None = None,
) -> Analysis:
    """`train` tells seen words from unseen ones. `patterns` is a YAML file of named patterns."""
    settings = given(settings)
    files = named(systems)
    train = path_list(train, "train")
    if patterns is not None:
        require_path(patterns, "patterns")
    if not files:
        raise UsageError("name at least one system's file")
    sources = Sources(settings.tagset_file, patterns, *train)
    items: Any
    analysis: Analysis
    kind, items = read_gold(gold, settings)
    if kind is Tree:
        if train or patterns:
            raise UsageError("--train and --patterns are for dependencies, and the gold file has phrase trees")
        trees = {name: sources.watch(read_system_trees(path, settings)) for name, path in files.items()}
        analysis = SpanAnalysis(sources.watch(items), trees, settings, bin_width)
    else:
        training = sources.watch(read(train, format=settings.format, encoding=settings.encoding))
        known = {comparable(form) for item in training for form in item.forms} if train else None
        queries = yamlfile.load(patterns, dict[str, Query]) if patterns else None
        outputs = {name: sources.watch(read_system_sentences(path, settings)) for name, path in files.items()}
        analysis = ArcAnalysis(sources.watch(items), outputs, settings, bin_width, known, queries)
    analysis.inputs = sources.paths()
    return analysis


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


_PROJECTIVE = "An arc is projective if its head dominates every word that it spans; a sentence, if all its arcs are."
_RANGE = "A long-range arc passes over the head of another clause."
# Section, title, dimensions, note
_FOR_ARCS = [
    ("Sentences", "By sentence length", "length", ""),
    ("Sentences", "Projective and non-projective sentences", "projectivity", _PROJECTIVE),
    ("Sentences", "Projectivity by sentence length", "length,projectivity", ""),
    ("Sentences", "Sentences with and without proper nouns", "proper-nouns", ""),
    ("Arcs", "By arc length", "arc-length", "The distance in words from the dependent to its gold head."),
    ("Arcs", "By direction", "direction", ""),
    ("Arcs", "By depth", "depth", "The number of arcs between the word and the gold root."),
    ("Arcs", "Projective and non-projective arcs", "arc-projectivity", _PROJECTIVE),
    ("Relations", "By gold relation", "relation", ""),
    ("Relations", "By construction", "construction", ""),
    ("Relations", "Constructions, bounded and long-range", "construction,range", _RANGE),
    ("Parts of speech", "By coarse POS of the dependent", "coarse-pos", ""),
    ("Parts of speech", "By coarse POS of the head", "coarse-head-pos", ""),
    ("Parts of speech", "By coarse POS of dependent and head", "coarse-pos,coarse-head-pos", ""),
    ("Parts of speech", "By POS of the dependent", "pos", ""),
    ("Parts of speech", "By POS of the head", "head-pos", ""),
    ("Parts of speech", "By POS of dependent and head", "pos,head-pos", ""),
]
_OWN = "A bracket that only the system has is counted under its own label."
_FOR_SPANS = [
    ("Sentences", "By sentence length", "length", ""),
    ("Brackets", "By label", "label", _OWN),
    ("Brackets", "By function", "function", _OWN),
    ("Brackets", "By span width", "width", "The number of words in the bracket."),
]


def standard_tables(analysis: Analysis, more: Iterable[str] = ()) -> Iterator[Table]:
    """`more` has further breakdowns: a dimension, or several joined by commas."""
    wanted, key = list(_FOR_SPANS), analysis.HEADLINE[0]
    if isinstance(analysis, ArcAnalysis):
        wanted = list(_FOR_ARCS)
        if analysis.known_words is not None:
            wanted.append(
                ("Words", "Seen and unseen words", "seen", "A word is seen if its form is in the training files.")
            )
        if analysis.has_misc("Rules"):
            wanted.append(("Rules", "By the last rule that touched the word", "rule", ""))
        wanted += [("Patterns", f"By the pattern {name}", f"pattern:{name}", "") for name in analysis.patterns]
    known = {spec for _, _, spec, _ in wanted}
    asked = dict.fromkeys(",".join(map(str.strip, spec.split(","))) for spec in each(more, str, "by"))
    wanted += [("Your breakdowns", f"By {spec.replace(',', ' and ')}", spec, "") for spec in asked if spec not in known]
    if len(analysis.systems) > 1:
        dimension = "relation" if isinstance(analysis, ArcAnalysis) else "label"
        title, note = "What each system fixed and broke", f"Against {analysis.systems[0]}, by gold {dimension}."
        yield Table("Changes", title, (dimension,), analysis.changes(dimension), None, note, "changes-by")
    for section, title, spec, note in wanted:
        dimensions = tuple(spec.split(",")) if not spec.startswith("pattern:") or section != "Patterns" else (spec,)
        frame, plotted = analysis.breakdown(*dimensions), key if len(dimensions) == 1 else None
        if spec == "length,projectivity":
            in_bin = frame.groupby(["length", "system"])["sentences"].transform("sum")
            frame, plotted = frame.assign(share_of_sentences=100 * frame["sentences"] / in_bin), "share_of_sentences"
        if spec == "relation" and isinstance(analysis, ArcAnalysis):
            about = "An arc is correct if its head and its relation are."
            yield Table(
                section, "Precision and recall of each relation", dimensions, analysis.relations(), "f1", about, "f1-by"
            )
        yield Table(section, title, dimensions, frame, plotted, note)
