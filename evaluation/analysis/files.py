"""An error analysis from files, whichever kind of tree they hold."""

from collections.abc import Mapping

from ...treebanks.files.reading import Paths, read
from ...treebanks.model.sentences import comparable
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.queries import Query
from ...treebanks.support import yamlfile
from ...treebanks.support.arguments import path_list, require_path
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import PathLike
from ..reading import Sources, named, read_gold, read_system_sentences, read_system_trees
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
