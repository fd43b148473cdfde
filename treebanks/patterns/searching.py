"""Matching a pattern on the sentences and trees of a file, as they stand."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from operator import or_

from ..model.arcs import dependents_of
from ..model.sentences import UNSET, Sentence, Word
from ..model.trees import METADATA, Leaf, Phrase, Tree, coindex
from ..support.errors import DataError
from .facts import WORD, Facts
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
        self._node_facts = lru_cache(maxsize=1 << 16)(self._of_node)
        self._has_sisters = any("sister" in link for link in self._pattern.links)
        table = self._facts
        # Only the columns that the pattern tests are read.
        columns: dict[str, Callable[[list[Word]], list[int]]] = {
            "form affix tag lemma": lambda words: [
                table.of_word(w.form, w.upos if w.xpos == UNSET else w.xpos, w.lemma) for w in words
            ],
            "upos": lambda words: [table.of("upos", w.upos) for w in words],
            "feature": lambda words: [table.of("feature", w.feats) for w in words],
            "relation": lambda words: [table.of("relation", w.deprel) for w in words],
        }
        self._columns = [bits_of for fields, bits_of in columns.items() if any(map(table.masks.get, fields.split()))]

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
        words, facts = sentence.words, [WORD] * len(sentence.words)
        for bits_of in self._columns:
            facts = list(map(or_, facts, bits_of(words)))
        heads = [0, *[word.head or 0 for word in words]]
        dependents = dependents_of(heads)
        families = [sorted([head, *below]) for head, below in enumerate(dependents)] if self._has_sisters else []
        return Graph([0, *facts], heads, dependents, [families[head] for head in heads] if families else [])

    def _of_tree(self, tree: Tree) -> _TreeGraph:
        count, node_facts = 0, self._node_facts
        facts, heads, extents, mothers = [0], [0], [(0, 0)], list[tuple[int, str]]()
        indices: dict[int, set[str]] = {}
        mother, parent = 0, ""
        for node in tree.root.walk():
            if node is None:
                extents[mother] = extents[mother][0], count
                mother, parent = mothers.pop()
                continue
            own, index = node_facts(node if type(node) is Leaf else node.label, parent)
            if own:
                if index:
                    indices[len(facts)] = {index}
                heads.append(mother)
                if type(node) is Leaf:
                    extents.append((count, count := count + (own & WORD)))
                else:
                    extents.append((count, count))
                    mothers.append((mother, parent))
                    mother, parent = len(facts), node.label
                facts.append(own)
        dependents = dependents_of(heads)
        return _TreeGraph(facts, heads, dependents, [dependents[head] for head in heads], indices, extents=extents)

    def _of_node(self, node: Leaf | str, parent: str) -> tuple[int, str | None]:
        """The facts and the index of a leaf or a phrase's label. Metadata has no facts."""
        table, label = self._facts, node if isinstance(node, str) else node.label
        own = table.of("top", label) | table.of("parent", parent)
        if isinstance(node, str):
            return own | WORD | table.of("phrase", label), coindex(Phrase(label, []))
        own |= (table.of_word if node.is_word() else table.of_empty)(node.form, label)
        return (0, None) if node.role == METADATA else (own, coindex(node))
