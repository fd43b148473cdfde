"""Scoring files, whichever kind of tree they hold."""

from collections.abc import Callable, Sequence
from typing import Any

from ...treebanks.files.reading import Paths
from ...treebanks.model.checks import require_tree
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.sameness import Share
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


def score_shared(gold: Paths, systems: Sequence[Paths], settings: Settings | None = None) -> list[Scores]:
    """Score each system on the part that all the files share. Phrase trees must have the same words to be shared."""
    from ...treebanks.pairing.shared import nothing_shared, same_sentences, same_text

    settings = given(settings)
    kind, items = read_gold(gold, settings)
    whole = [item for item in items if not item.is_metadata]
    cut_down: Callable[[Any, Any], Any] = same_sentences if kind is Tree else same_text
    outputs = [_read_system(path_list(system, "system"), kind, settings) for system in systems]
    common = whole if kind is Tree else list(map(require_tree, whole))
    for output in outputs:
        common, _ = cut_down(common, output)
        if not common:
            raise nothing_shared(whole, output)
    results = []
    for output in outputs:
        ours, theirs = cut_down(common, output)
        scores = score_trees(ours, theirs, settings) if kind is Tree else score_sentences(ours, theirs, settings)
        scores.shared = {"gold": Share.of(ours, whole), "system": Share.of(theirs, output)}
        scores.signature += "|shared"
        results.append(scores)
    return results


def _read_system(paths: Paths, kind: type, settings: Settings) -> list[Any]:
    if kind is Tree:
        return [tree for tree in read_system_trees(paths, settings) if not tree.is_metadata]
    return list(map(require_tree, read_system_sentences(paths, settings)))
