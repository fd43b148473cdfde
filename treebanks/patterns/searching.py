"""Matching a pattern on the sentences and trees of a file, as they stand."""

from ..model.sentences import Sentence
from ..model.trees import Tree
from ..support.errors import DataError
from .graph import PHRASE_ASPECTS, Graph
from .matching import MAX_EFFORT, Bound, Pattern, TooCostlyError
from .phrase_graph import Extent, PhraseGraphs
from .profiles import Profiler
from .queries import Query
from .vocabulary import Vocabulary

_NOT_IN_TREES = ("relation", "upos", "lemma", "feature", "misc")


def run_pattern(pattern: Pattern, graph: Graph, item: Tree | Sentence) -> list[Bound]:
    try:
        return pattern.matches(graph)
    except TooCostlyError:
        problem = f"the pattern passes the limit of {MAX_EFFORT:,} steps on one sentence; link its nodes more tightly"
        raise DataError(item.file, item.line, problem) from None


class Matcher:
    def __init__(self, query: Query) -> None:
        self._profiler = Profiler(Vocabulary())
        self._place = query.place
        self._pattern = Pattern(query.match, query.unless, self._profiler, query.place)
        self._graph_of_tree = PhraseGraphs(self._profiler)
        self._needs_phrases = self._profiler.first_test_of(PHRASE_ASPECTS)
        self._needs_conversion = self._profiler.first_test_of(_NOT_IN_TREES)

    def matches(self, item: Tree | Sentence) -> list[list[Extent]]:
        """For each match of the first node, the words of all the nodes."""
        if isinstance(item, Tree):
            if self._needs_conversion:
                self._refuse(self._needs_conversion[0], "a phrase tree; add --rules to search its conversion")
            tree = self._graph_of_tree(item)
            return [[tree.extents[node] for node in bound] for bound in run_pattern(self._pattern, tree, item)]
        if self._needs_phrases:
            self._refuse(self._needs_phrases[0], "a dependency file; use tag, upos or relation")
        graph = Graph.of_sentence(self._profiler, item)
        return [[(word - 1, word) for word in bound] for bound in run_pattern(self._pattern, graph, item)]

    def _refuse(self, key: str, where: str) -> None:
        self._place.fail(f"the pattern tests `{key}`, which is not in {where}")
