"""What a sentence gets from the trees before it: the start of a document, and the metadata that waits for it."""

from collections.abc import Callable

from msgspec.structs import replace

from ...treebanks.model.sentences import comment_key
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase, Tree
from ...treebanks.patterns.expressions import Expression
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.streams import plain_name
from ..packs.syntax.phrases import DocumentStart
from .metadata import MetadataMover, text_of
from .prepare import Preparer


class DocumentRule:
    def __init__(self, start: DocumentStart, prepare: Preparer) -> None:
        if [bool(start.file), bool(start.id), bool(start.node)].count(True) != 1 or (start.text and not start.node):
            start.place.fail("`start-document` needs one of `file: yes`, `id` and `node`; `text` goes with `node`")
        self._start = start
        self._selects = prepare.labels(start.node)
        self._name_in = _capture(start.id or start.text or "(?s).*", prepare.vocabulary)

    def document_of(self, tree: Tree) -> str | None:
        """What is the same for all trees of one document, where that tells it."""
        if self._start.file:
            return tree.file
        return self._name_in(tree.id) if self._start.id and tree.id else None

    def name(self, tree: Tree, last_document: str | None) -> str | None:
        """That of the document which starts at this tree, if one does. It may be empty."""
        if self._start.node:
            nodes = (node for node in tree.root.walk() if node and self._selects(node.label))
            names = (self._name_in(text_of(node)) for node in nodes)
            return next((name for name in names if name is not None), None)
        document = self.document_of(tree)
        if document is None or document == last_document:
            return None
        return plain_name(document).stem.strip("<>") if self._start.file else document


def _capture(pattern: str, vocabulary: Vocabulary) -> Callable[[str], str | None]:
    """Gives the first group, or nothing if there is none."""
    expression = Expression(pattern, vocabulary, is_spelling=False)
    if expression.group_number("1"):
        return expression.capturing(1)
    return lambda text: "" if expression.matches(text) else None


class Headings:
    """Is shown each tree in turn."""

    def __init__(self, rules: list[DocumentRule], metadata: MetadataMover) -> None:
        self._rules = rules
        self._metadata = metadata
        self._documents: list[str | None] = [None] * len(rules)  # the last that each rule has seen
        self._file = ""
        self._name: str | None = None  # of a document that has no sentence yet
        self._waiting: list[Tree] = []  # those with only metadata, of which a step wants some

    def left_over_before(self, tree: Tree | None) -> list[Tree]:
        """At the end of a file, the trees that have found no sentence."""
        if tree and tree.file == self._file:
            return []
        left_over, self._waiting = self._waiting, []
        self._file = tree.file if tree else ""
        self._name = None
        return left_over

    def headed(self, tree: Tree) -> Tree | None:
        """None if it waits for the next sentence."""
        names = [rule.name(tree, last) for rule, last in zip(self._rules, self._documents)]
        self._name = next((name for name in names if name is not None), self._name)
        for number, rule in enumerate(self._rules):
            if (document := rule.document_of(tree)) is not None:
                self._documents[number] = document
        if not tree.is_metadata:
            return self._with_document(self._with_waiting(tree))
        if any(node and self._metadata.selects(node.label) for node in tree.root.walk()):
            self._waiting.append(tree)
            return None
        return tree

    def _with_waiting(self, tree: Tree) -> Tree:
        if not self._waiting:
            return tree
        nodes = [node for waiting in self._waiting for node in _contents(waiting) if node is not waiting.id_node]
        self._waiting = []
        first = tree.root.first_leaf()
        if first and first.position is not None:  # every leaf of a tree has a position, or none has
            nodes = [replace(node, position=0) if isinstance(node, Leaf) else node for node in nodes]
        label = tree.root.label if tree.root.label in OUTER_LABELS else ""
        return replace(tree, root=Phrase(label, [*nodes, *_contents(tree)]))

    def _with_document(self, tree: Tree) -> Tree:
        name, self._name = self._name, None
        if name is None or any(comment_key(comment).startswith("newdoc") for comment in tree.comments):
            return tree
        return replace(tree, comments=[f"# newdoc id = {name}" if name else "# newdoc", *tree.comments])


def _contents(tree: Tree) -> list[Phrase | Leaf]:
    return tree.root.children if tree.root.label in OUTER_LABELS else [tree.root]
