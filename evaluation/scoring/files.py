"""Scoring files, whichever kind of tree they hold."""

from ...treebanks.files.reading import Paths
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import path_list
from ..reading import read_gold, read_system_sentences, read_system_trees
from ..settings import Settings, given
from .brackets import score_trees
from .dependencies import score_sentences
from .scores import Scores


def score(gold: Paths, system: Paths, settings: Settings | None = None) -> Scores:
    """Score a file of dependencies or of phrase trees against its gold file."""
    settings = given(settings)
    system = path_list(system, "system")
    kind, items = read_gold(gold, settings)
    if kind is Tree:
        return score_trees(items, read_system_trees(system, settings), settings)
    return score_sentences(items, read_system_sentences(system, settings), settings)
