"""The editor's second layer: the enhanced graph."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..support.errors import UsageError
from .column_editor import ColumnEditor
from .sentences import ExtraRow, Sentence, Word
from .upkeep.enhanced import empty_node_row
from .upkeep.mentions import ENTITY, entities_without_empty_nodes, has_mentions
from .upkeep.renumbering import in_file_order, with_empty_nodes
from .values import UNSET, Attributes, EnhancedArc, NodeId, enhanced_column, is_enhanced_label

Node = int | NodeId  # a word, 0 for above the root, or an empty node


class GraphEditor(ColumnEditor):
    """Where there is no graph, its first change starts from a copy of the basic tree.

    In the result, a word that the root no longer reaches has its basic arc again.
    """

    def add_enhanced_arc(self, head: Node, dependent: Node, label: str) -> None:
        arc = EnhancedArc(self._node(head), _checked_label(label))
        self.set_enhanced_arcs(dependent, [*self.enhanced_arcs(dependent), arc])

    def remove_enhanced_arc(self, head: Node, dependent: Node, label: str | None = None) -> None:
        """Without a label, all arcs from that head."""
        arcs = self.enhanced_arcs(dependent)
        kept = [arc for arc in arcs if arc.head != self._node(head) or label not in (None, arc.label)]
        if len(kept) == len(arcs):
            raise UsageError(f"there is no such enhanced arc from {head} to {dependent}")
        self.set_enhanced_arcs(dependent, kept)

    def enhanced_arcs(self, dependent: Node) -> tuple[EnhancedArc, ...]:
        """Those into a node, as they now are."""
        node = self._node(dependent)
        sentence = with_graph(self._settled(with_text=False))
        if node.empty:
            return next(row for row in sentence.empty_nodes if row.node == node).enhanced
        return sentence.words[self[node.word].id - 1].enhanced

    def add_empty_node(self, after: Node, head: Node, label: str, **columns: str) -> NodeId:
        """With its first arc, and any of the columns that `set` takes. Later ones after that word are numbered anew."""
        previous = self._node(after)
        above = self._node(head)
        self._check_columns(columns)
        _checked_label(label)
        sentence = with_graph(self._settled(with_text=True))
        rows = sentence.empty_nodes
        unused = NodeId(previous.word, max((row.node.empty for row in rows), default=0) + 1)
        word = replace(Word(0, UNSET, deps=enhanced_column([EnhancedArc(above, label)])), **columns)
        rows.insert(sum(row.node <= previous for row in rows), empty_node_row(unused, word))
        self._start_with_new_graph(with_empty_nodes(sentence, rows))
        return NodeId(previous.word, previous.empty + 1)

    def remove_empty_node(self, node: NodeId) -> None:
        """With its arcs. Later ones after that word are numbered anew."""
        self._require_empty_node(node)
        rows = [row for row in self._settled(with_text=False).empty_nodes if row.node != node]
        kept = self._passing_on_mentions(rows)
        self._start_with_new_graph(with_empty_nodes(self._settled(with_text=True), kept))

    def _passing_on_mentions(self, kept: Sequence[ExtraRow]) -> list[ExtraRow]:
        """The words and these empty nodes, which are returned, take over the brackets of the empty nodes that go."""
        if not (self._rows and has_mentions(self._rows)):
            return list(kept)
        entities, _ = entities_without_empty_nodes(Sentence(self._words, [], self._rows), kept)
        for node, entity in entities.items():
            if not node.empty:
                self.set_attributes(node.word, {ENTITY: entity})
        return [
            row.changed(misc=str(Attributes.parse(row["misc"]).changed({ENTITY: entities[row.node]})))
            if row.node in entities
            else row
            for row in kept
        ]

    def set_empty_node(self, node: NodeId, **columns: str) -> None:
        """Any of the columns that `set` takes."""
        self._require_empty_node(node)
        self._check_columns(columns)
        self._rows = [row.changed(**columns) if not row.span and row.node == node else row for row in self._rows]

    def set_enhanced_graph(self, deps: Sequence[str], empty_nodes: Sequence[ExtraRow] = ()) -> None:
        """All of it at once: DEPS for each word, and the rows of the empty nodes."""
        if len(deps) != len(self._words):
            raise UsageError("give DEPS for each word")
        empty_nodes = self._passing_on_mentions(empty_nodes)
        sentence = self._settled(with_text=True)
        words = [old if old.deps == new else replace(old, deps=new) for old, new in zip(sentence.words, deps)]
        rows = in_file_order([*empty_nodes, *sentence.multiword_tokens])
        self._start_with_new_graph(replace(sentence, words=words, extra_rows=rows))

    def set_enhanced_arcs(self, dependent: Node, arcs: Iterable[EnhancedArc]) -> None:
        """All those into a node."""
        node = self._node(dependent)
        arcs = list(arcs)
        if any(self._node(head) == node for head, _ in arcs):
            raise UsageError("an enhanced arc joins two different nodes")
        sentence = with_graph(self._settled(with_text=True))
        deps = [word.deps for word in sentence.words]
        column = enhanced_column(arcs)
        if not node.empty:
            deps[node.word - 1] = column
        rows = [row.changed(deps=column) if row.node == node else row for row in sentence.empty_nodes]
        self.set_enhanced_graph(deps, rows)

    def _start_with_new_graph(self, sentence: Sentence) -> None:
        self._start(sentence)
        self._has_new_graph = True

    def _node(self, node: Node) -> NodeId:
        found = node if isinstance(node, NodeId) else NodeId(node)
        if found.empty:
            self._require_empty_node(found)
        elif found.word:
            self._require_words([found.word])
        return found

    def _require_empty_node(self, node: NodeId) -> None:
        if not any(row.node == node for row in self._rows if not row.span):
            raise UsageError(f"this sentence has no empty node {node}")

    def drop_enhanced_graph(self) -> None:
        """DEPS, and the empty nodes, which only it connects."""
        self._passing_on_mentions([])
        self._words = [word if word.deps == UNSET else replace(word, deps=UNSET) for word in self._words]
        self._rows = [row for row in self._rows if row.span]
        self._has_new_graph = False


def with_graph(sentence: Sentence) -> Sentence:
    """One without DEPS gets its basic arcs there."""
    if any(word.deps != UNSET for word in sentence.words):
        return sentence
    words = [
        w if w.head is None or w.deprel == UNSET else replace(w, deps=f"{w.head}:{w.deprel}") for w in sentence.words
    ]
    return replace(sentence, words=words)


def _checked_label(label: str) -> str:
    if not isinstance(label, str) or not is_enhanced_label(label):
        raise UsageError(f"{label!r} cannot be a label in DEPS; leave out bars and spaces")
    return label
