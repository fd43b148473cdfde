"""Matching a pattern on the sentences and trees of a file, as they stand."""

from collections.abc import Callable, Sequence
from itertools import accumulate

from ..model.sentences import UNSET, Sentence
from ..model.trees import Tree
from ..support.errors import DataError, UsageError
from ..support.yamlfile import Place
from .fields import column_name
from .graph import PHRASE_ASPECTS, Graph
from .matching import MAX_EFFORT, Bound, Pattern, Search, Step, TooCostlyError
from .phrases.compiling import TreePattern
from .phrases.extents import Extent
from .phrases.graph import PhraseGraph, PhraseGraphs
from .phrases.notation import TreeNode
from .profiles import Profiler
from .queries import AnyQuery, Query
from .vocabulary import Vocabulary

_OF_SOME_LEAVES = ("lemma", "feature", "misc")
_UNCONVERTED = "a phrase tree; add --rules to search its conversion"
NOT_FOR_DEPENDENCIES = (
    "this pattern is in Tregex's notation, which is for phrase trees as they stand; "
    "for dependencies, write it like 'noun: relation=obj head=verb; verb: form=sees|saw'"
)


def run_pattern(pattern: Search, graph: Graph, item: Tree | Sentence) -> list[Bound]:
    try:
        return pattern.matches(graph)
    except TooCostlyError:
        problem = f"the pattern passes the limit of {MAX_EFFORT:,} steps on one sentence; link its nodes more tightly"
        raise DataError(item.file, item.line, problem) from None


class Matcher:
    """`names` has one for each node of a match, or None for a node that the pattern does not name."""

    def __init__(self, query: AnyQuery, vocabulary: Vocabulary | None = None, unconverted: str = _UNCONVERTED) -> None:
        """`unconverted` ends the refusal of a test that a phrase tree cannot answer."""
        self.profiler = profiler = Profiler(vocabulary or Vocabulary())
        self._unconverted = unconverted
        self._place = query.place if isinstance(query, Query) else Place()
        self.pattern: Search
        self.names: Sequence[str | None]
        if isinstance(query, Query):
            self.pattern = Pattern(query.match, query.unless, profiler, query.place)
            self.names = list(map(str, query.match))
            self._not_in_trees = _key_for_dependencies(query)
        else:
            self.pattern = TreePattern(query, profiler)
            self.names = self.pattern.slots
            self._not_in_trees = None
        self._graph_of_tree = PhraseGraphs(profiler, word_nodes=not isinstance(query, Query))
        self.needs_phrases = profiler.first_test_of(PHRASE_ASPECTS)
        if test := profiler.first_test_of(["relation", "upos"]):
            self._not_in_trees = test[0]
        # The tests on fields that nothing searched so far could have had. The leaves of some trees have them.
        self.unseen_fields = {kind for kind in _OF_SOME_LEAVES if profiler.first_test_of([kind])}

    def matches(self, item: Tree | Sentence) -> list[list[Extent]]:
        """For each match of the first node, the words of all the nodes. One that took no part in it has ()."""
        return self.matches_and_forms(item)[0]

    def matches_and_forms(self, item: Tree | Sentence) -> tuple[list[list[Extent]], list[str]]:
        """Without a match, there are no forms."""
        graph = self.graph_of(item)
        found = run_pattern(self.pattern, graph, item)
        if not found:
            return [], []
        if not isinstance(graph, PhraseGraph):
            return extents_in(graph, found), [word.form for word in graph.given[1:]]
        names = self.names
        extents = [[graph.extent(node) if node and name else () for name, node in zip(names, own)] for own in found]
        return extents, graph.forms()

    def graph_of(self, item: Tree | Sentence) -> Graph:
        """It is refused if it cannot answer the pattern's tests."""
        if isinstance(item, Tree):
            return self._graph_of_phrases(item)
        if isinstance(self.pattern, TreePattern):
            raise UsageError(NOT_FOR_DEPENDENCIES)
        if self.needs_phrases:
            self._refuse(self.needs_phrases[0], "a dependency file; use tag, upos or relation")
        self.unseen_fields.clear()
        return Graph.of_sentence(self.profiler, item)

    def _graph_of_phrases(self, tree: Tree) -> PhraseGraph:
        if self._not_in_trees:
            self._refuse(self._not_in_trees, self._unconverted)
        graph = self._graph_of_tree(tree)
        for kind in list(self.unseen_fields):
            if any(getattr(word, column_name(kind)) != UNSET for word in graph.given):
                self.unseen_fields.remove(kind)
        return graph

    def _refuse(self, key: str, where: str) -> None:
        self._place.fail(f"the pattern tests `{key}`, which is not in {where}")


class EveryWay:
    """Finds all the ways to choose some nodes of a pattern, where a search takes the first. Ways may repeat."""

    def __init__(self, query: AnyQuery, profiler: Profiler, nodes: set[str]) -> None:
        self._found: list[Bound] = []
        self._search: Search
        if isinstance(query, Query):
            pattern = Pattern(query.match, query.unless, profiler, query.place)
            self._search = Search(pattern.first_test, pattern.on_every_match(self._keep), pattern.needs)
        else:
            self._search = _EndingIn(self._keep_and_go_on, query, profiler, nodes)

    def _keep(self, _: Graph, bound: Bound) -> None:
        self._found.append(bound[:])

    def _keep_and_go_on(self, graph: Graph, bound: Bound) -> bool:
        self._keep(graph, bound)
        return False

    def matches(self, graph: Graph, item: Tree | Sentence) -> list[Bound]:
        self._found = []
        run_pattern(self._search, graph, item)
        return self._found


class _EndingIn(TreePattern):
    """A pattern with one more step, which may ask for other choices of some nodes."""

    def __init__(self, last: Step, top: TreeNode, profiler: Profiler, nodes: set[str]) -> None:
        self._last = last
        self._nodes = nodes
        super().__init__(top, profiler)

    def _said_of(self, node: TreeNode) -> Callable[[Step | None], Step | None]:
        if self.slots:
            return super()._said_of(node)
        self._referred_to |= self._nodes
        whole = super()._said_of(node)
        return lambda _: whole(self._last)


def _key_for_dependencies(query: Query) -> str | None:
    """One that asks about the enhanced graph."""
    nodes = [node for group in [query.match, *query.unless] for node in group.values()]
    if any(node.enhanced or (node.not_ and node.not_.enhanced) for node in nodes):
        return "enhanced"
    return "empty-node" if any(node.empty_node for node in nodes) else None


def extents_in(graph: Graph, found: list[Bound]) -> list[list[Extent]]:
    """Of the nodes of matches in a dependency tree. Empty elements and empty nodes stand between words."""
    if not found:
        return []
    counts = list(accumulate(int(graph.is_word(place)) for place in range(len(graph.heads))))

    def extent(place: int) -> Extent:
        if graph.is_empty_node(place):
            after = counts[graph.enhanced().nodes[place].after]
            return after, after
        return counts[place - 1], counts[place]

    return [list(map(extent, bound)) for bound in found]
