"""Export and TIGER-XML list a sentence's nodes by name, and their edges apart."""

from ...model.trees import EMPTY, EMPTY_TAG, Phrase
from ...support.errors import excerpt
from .nodes import NO_EDGE, NO_VALUE, ROOT, VIRTUAL_ROOT, Node, NodeError, build


class Graph:
    def __init__(self) -> None:
        self._nodes: dict[str, Node] = {}
        self._attached: set[Node] = set()
        self._secondary: list[Node] = []
        self._terminals = 0
        self.hyphenated: list[str] = []

    def add_terminal(
        self, name: str, tag: str, word: str, lemma: str, feats: str, misc: str, full_tag: str | None = None
    ) -> None:
        """In the order of the sentence."""
        node = Node(tag, NO_VALUE, None, None, self._terminals, word, lemma, feats, misc, full_tag or tag)
        if tag == EMPTY_TAG:
            node.role = EMPTY
        self._terminals += 1
        self._add(name, node)

    def add_phrase(self, name: str, category: str) -> None:
        if "-" in category:
            self.hyphenated.append(category)
        self._add(name, Node(category, children=[]))

    def _add(self, name: str, node: Node) -> None:
        if self._nodes.setdefault(name, node) is not node:
            raise NodeError(f"two nodes of this sentence are called {excerpt(name)}; rename one")

    def _node(self, name: str) -> Node:
        if name not in self._nodes:
            raise NodeError(f"this sentence has no node {excerpt(name)}; add it, or name another")
        return self._nodes[name]

    def is_phrase(self, name: str) -> bool:
        return self._node(name).children is not None

    def attach(self, child: str, parent: str, edge: str) -> None:
        node = self._node(child)
        if node in self._attached:
            raise NodeError(f"the node {excerpt(child)} has two parents; make one of its edges a secondary edge")
        self._attached.add(node)
        node.edge = edge
        self._children_of(parent).append(node)

    def share(self, child: str, parent: str, edge: str) -> None:
        """Add a secondary edge."""
        self._secondary.append(Node("", edge, antecedent=self._node(child)))
        self._children_of(parent).append(self._secondary[-1])

    def _children_of(self, name: str) -> list[Node]:
        children = self._node(name).children
        if children is None:
            raise NodeError(f"the word {excerpt(name)} is given as a parent; name a phrase")
        return children

    def root(self) -> Phrase:
        """What has no parent hangs from a virtual root, whether the file has one or not."""
        tops = [node for node in self._nodes.values() if node not in self._attached]
        count = len(self._nodes)
        for _ in range(2):  # export's 0 may have a VROOT below it
            virtual = set(filter(_is_virtual, tops))
            if any(edge.antecedent in virtual for edge in self._secondary):
                raise NodeError("a secondary edge leads to the root, which can have no parent; remove it")
            count -= len(virtual)
            tops = [child for node in tops for child in ((node.children or []) if node in virtual else [node])]
        return build(Node(ROOT, children=tops), self._secondary, count)


def _is_virtual(node: Node) -> bool:
    return node.category in (VIRTUAL_ROOT, ROOT) and node.children is not None and node.edge in NO_EDGE
