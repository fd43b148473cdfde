"""Matching a pattern on the sentences and trees of a file, as they stand."""

from collections.abc import Sequence

from ..errors import DataError
from ..sentences import UNSET, Sentence, dependents_of
from ..trees import METADATA_LABELS, Leaf, Tree, coindex
from .facts import EMPTY, WORD, Facts
from .graph import Graph
from .matching import MAX_EFFORT, Pattern, TooCostlyError
from .queries import Query
from .vocabulary import Vocabulary

Extent = tuple[int, int]  # a node's words: the first, counted from 0, and the one after the last


class _TreeGraph(Graph, kw_only=True):
    """The nodes are the tree's own, in reading order, and a node's head is its mother. Order goes by their words."""

    extents: list[Extent]
    by_edge: dict[tuple[int, int], list[int]] = {}  # the nodes that start (0) or end (1) at each fencepost

    def earlier(self, word: int) -> Sequence[int]:
        self.effort += word
        return [other for other in range(1, word) if self.extents[other][1] <= self.extents[word][0]]

    def later(self, word: int) -> Sequence[int]:
        self.effort += len(self.facts) - word
        return [other for other in range(word + 1, len(self.facts)) if self.extents[other][0] >= self.extents[word][1]]

    def just_earlier(self, word: int) -> Sequence[int]:
        return [other for other in self._with_edge(1, self.extents[word][0]) if other < word]

    def just_later(self, word: int) -> Sequence[int]:
        return [other for other in self._with_edge(0, self.extents[word][1]) if other > word]

    def _with_edge(self, side: int, at: int) -> list[int]:
        for node in range(1, len(self.extents)) if not self.by_edge else ():
            for edge in enumerate(self.extents[node]):
                self.by_edge.setdefault(edge, []).append(node)
        return self.by_edge.get((side, at), [])


def run_pattern(pattern: Pattern, graph: Graph, item: Tree | Sentence) -> list[list[int]]:
    try:
        return pattern.matches(graph)
    except TooCostlyError:
        problem = f"the pattern passes the limit of {MAX_EFFORT:,} steps on one sentence; link its nodes more tightly"
        raise DataError(item.file, item.line, problem) from None


class Matcher:
    def __init__(self, query: Query) -> None:
        self._facts, self._place = Facts(Vocabulary()), query.place
        self._pattern = Pattern(query.match, query.unless, self._facts, query.place)

    def matches(self, item: Tree | Sentence) -> list[list[Extent]]:
        """For each match of the first node, the words of all the nodes."""
        if isinstance(item, Sentence):
            self._refuse(["phrase", "top", "parent", "empty"], "a dependency file; use tag, upos or relation")
            return [[(i - 1, i) for i in bound] for bound in run_pattern(self._pattern, self._of_sentence(item), item)]
        self._refuse(["relation", "upos", "lemma", "feature"], "a phrase tree; add --rules to search its conversion")
        graph = self._of_tree(item)
        return [[graph.extents[i] for i in bound] for bound in run_pattern(self._pattern, graph, item)]

    def _refuse(self, keys: list[str], where: str) -> None:
        for key in filter(self._facts.masks.get, keys):
            self._place.fail(f"the pattern tests `{key}`, which is not in {where}")

    def _of_sentence(self, sentence: Sentence) -> Graph:
        """`tag` tests XPOS, or UPOS where there is none. Sisters are a head and its dependents."""
        table, words = self._facts, sentence.words
        facts = [
            table.of_word(word.form, word.upos if word.xpos == UNSET else word.xpos, word.lemma)
            | table.of("upos", word.upos)
            | table.of("feature", word.feats)
            | table.of("relation", word.deprel)
            for word in words
        ]
        heads = [0, *(word.head or 0 for word in words)]
        dependents = dependents_of(heads)
        families = [sorted([head, *below]) for head, below in enumerate(dependents)]
        return Graph([0, *facts], heads, dependents, [families[head] for head in heads])

    def _of_tree(self, tree: Tree) -> _TreeGraph:
        table, is_word, count = self._facts, tree.word_test(), 0
        facts, heads, extents, mothers = [0], [0], [(0, 0)], [(0, "")]
        indices: dict[int, set[str]] = {}
        for node in tree.root.walk():
            if node is None:
                closed = mothers.pop()[0]
                extents[closed] = extents[closed][0], count
            elif not (isinstance(node, Leaf) and node.label in METADATA_LABELS):
                if index := coindex(node, isinstance(node, Leaf) and not is_word(node)):
                    indices[len(facts)] = {index}
                heads.append(mothers[-1][0])
                own = table.of("top", node.label) | table.of("parent", mothers[-1][1])
                if isinstance(node, Leaf):
                    own |= (table.of_word if is_word(node) else table.of_empty)(node.form, node.label)
                else:
                    own |= WORD | table.of("phrase", node.label)
                    mothers.append((len(facts), node.label))
                facts.append(own)
                extents.append((count, count := count + (isinstance(node, Leaf) and not own & EMPTY)))
        dependents = dependents_of(heads)
        return _TreeGraph(facts, heads, dependents, [dependents[head] for head in heads], indices, extents=extents)
