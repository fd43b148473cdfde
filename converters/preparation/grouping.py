"""The prepare steps that look beyond one tree: joining neighbours into a sentence, and starting documents."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from ...treebanks.files.blocks import Block
from ...treebanks.model.sentences import Sentence, comment_key
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase, Tree
from ...treebanks.patterns.expressions import Expression
from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support.errors import DataError
from ...treebanks.support.limits import MAX_WORDS
from ...treebanks.support.streams import plain_name
from ..packs.syntax.phrases import DocumentStart, PrepareStep, Seam
from ..rewriting.annotation import BadValueError
from .metadata import text_of
from .prepare import Preparer
from .splicing import Spliced, parts_of, spliced

Item = TypeVar("Item", bound=Tree | Sentence | Block)
_FRESH_STARTS = ("newdoc", "newdoc id", "newpar", "newpar id")


class Edges(NamedTuple):
    """What a step sees of a tree, as the other steps leave it."""

    label: str
    first_word: Leaf
    last_word: Leaf

    @classmethod
    def of(cls, prepared: Tree) -> "Edges | None":
        words = prepared.words
        if not words:
            return None
        phrase = prepared.root
        if phrase.label in OUTER_LABELS:
            phrase = next((child for child in phrase.children if isinstance(child, Phrase)), phrase)
        return cls(phrase.label, words[0], words[-1])


class _Join:
    def __init__(self, step: PrepareStep, prepare: Preparer) -> None:
        seam = step.join_trees or Seam()
        if not any(seam.given()):
            step.place.fail("`join-trees` needs a condition: last-word, next-word, phrase or next-phrase")
        self.label = step.as_ and prepare.vocabulary.new_label(step.as_, "phrases")
        self._phrase = prepare.labels(seam.phrase)
        self._next_phrase = prepare.labels(seam.next_phrase)
        self._last_word = prepare.word(seam.last_word, step.sees_tags) if seam.last_word else None
        self._next_word = prepare.word(seam.next_word, step.sees_tags) if seam.next_word else None

    def holds(self, first: Edges, second: Edges) -> bool:
        return (
            self._phrase(first.label)
            and self._next_phrase(second.label)
            and (self._last_word is None or self._last_word(first.last_word))
            and (self._next_word is None or self._next_word(second.first_word))
        )


class _Start:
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
        return self._name_in(tree.id or "") if self._start.id else None

    def name(self, tree: Tree, previous: Tree | None) -> str | None:
        """That of the document which starts at this tree, if one does. It may be empty."""
        if self._start.node:
            nodes = (node for node in tree.root.walk() if node and self._selects(node.label))
            names = (self._name_in(text_of(node)) for node in nodes)
            return next((name for name in names if name is not None), None)
        document = self.document_of(tree)
        if document is None or (previous and self.document_of(previous) == document):
            return None
        return plain_name(document).stem.strip("<>") if self._start.file else document


def _capture(pattern: str, vocabulary: Vocabulary) -> Callable[[str], str | None]:
    """Gives the first group, or nothing if there is none."""
    expression = Expression(pattern, vocabulary, is_spelling=False)
    if expression.group_number("1"):
        return expression.capturing(1)
    return lambda text: "" if expression.matches(text) else None


class Grouped(Block):
    """A block that has been parsed already, since its sentence depends on its neighbours."""

    tree: Tree | None = None

    def parse(self) -> Sequence[Tree | Sentence]:
        return [self.tree] if self.tree else []


class Grouper:
    """From a treebank's trees to those that become one sentence each. Trees of two files are never joined."""

    def __init__(self, steps: list[PrepareStep], prepare: Preparer) -> None:
        self._steps = steps
        self._prepare = prepare
        self._joins = [_Join(step, prepare) for step in steps if step.join_trees]
        self._starts = [_Start(step.start_document, prepare) for step in steps if step.start_document]

    def __bool__(self) -> bool:
        return bool(self._joins or self._starts or self._prepare.metadata)

    def works_as(self, other: "Grouper") -> bool:
        return not (self or other) or self._steps == other._steps

    def __call__(self, items: Iterable[Item]) -> Iterator[Item]:
        """What is no tree passes through, as does what has been grouped already. Nothing is joined across those."""
        if not self:
            return iter(items)
        return self._joined(self._with_headings(items))

    def blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The same for text that has yet to be parsed."""
        if not self:
            yield from blocks
            return
        for item in self(_parsed(blocks)):
            if isinstance(item, Block):
                yield item
            else:
                yield Grouped("\n".join(map(str, parts_of(item))), item.file, item.line, "ptb", tree=item)

    def _with_headings(self, items: Iterable[Item]) -> Iterator[Item]:
        """What steps take from a tree with only metadata goes to the next sentence."""
        previous: Tree | None = None
        carried: list[Phrase | Leaf] = []
        document: str | None = None
        for item in items:
            if not isinstance(item, Tree) or isinstance(item, Spliced):
                yield item
                continue
            names = (start.name(item, previous) for start in self._starts)
            document = next((name for name in names if name is not None), document)
            previous = item
            if not item.is_metadata:
                yield _headed(item, document, carried)  # type: ignore[misc]
                carried = []
                document = None
            elif moved := [node for node in item.root.walk() if node and self._prepare.metadata.selects(node.label)]:
                carried += _outermost(moved)
            else:
                yield item

    def _joined(self, items: Iterator[Item]) -> Iterator[Item]:
        run = _Run()
        for item in items:
            if not isinstance(item, Tree) or isinstance(item, Spliced):
                yield from run.finished()  # type: ignore[misc]
                yield item
            elif item.is_metadata:
                yield item
            else:
                edges = self._edges(item) if self._joins else None
                if not (edges and self._goes_on(run, item, edges)):
                    yield from run.finished()  # type: ignore[misc]
                run.add(item, edges)
        yield from run.finished()  # type: ignore[misc]

    def _edges(self, tree: Tree) -> Edges | None:
        try:
            return Edges.of(self._prepare(tree))
        except BadValueError:  # it is raised again when the tree is converted
            return None

    def _goes_on(self, run: "_Run", tree: Tree, edges: Edges) -> bool:
        if not run.edges or tree.file != run.trees[0].file:
            return False
        if any(comment_key(comment) in _FRESH_STARTS for comment in tree.comments):
            return False
        for join in self._joins:
            if join.holds(run.edges, edges):
                run.label = run.label or join.label
                return True
        return False


class _Run:
    """The trees of one sentence, so far."""

    def __init__(self) -> None:
        self._start()

    def _start(self) -> None:
        self.trees: list[Tree] = []
        self.edges: Edges | None = None  # of the last
        self.label: str | None = None
        self._words = 0

    def add(self, tree: Tree, edges: Edges | None) -> None:
        self.trees.append(tree)
        self.edges = edges
        self._words += len(tree.words)
        if self._words > MAX_WORDS and len(self.trees) > 1:
            problem = f"`join-trees` makes a sentence of over {MAX_WORDS:,} words from here on; narrow its condition"
            raise DataError(tree.file, self.trees[0].line, problem)

    def finished(self) -> list[Tree]:
        """The sentence, if there is one. The next then starts."""
        sentences: list[Tree] = [spliced(self.trees, self.label)] if self.trees else []
        self._start()
        return sentences


def _parsed(blocks: Iterable[Block]) -> Iterator[Tree | Block]:
    """Bad blocks, and those of dependencies, stay as they are."""
    for block in blocks:
        try:
            items = block.parse()
        except DataError:
            yield block
            continue
        trees = [item for item in items if isinstance(item, Tree)]
        yield from trees
        if not trees:
            yield block


def _outermost(nodes: list[Phrase | Leaf]) -> list[Phrase | Leaf]:
    inner = {id(below) for node in nodes if isinstance(node, Phrase) for below in list(node.walk())[1:]}
    return [node for node in nodes if id(node) not in inner]


def _headed(tree: Tree, document: str | None, carried: list[Phrase | Leaf]) -> Tree:
    if carried:
        children = tree.root.children if tree.root.label in OUTER_LABELS else [tree.root]
        label = tree.root.label if tree.root.label in OUTER_LABELS else ""
        tree = replace(tree, root=Phrase(label, [*carried, *children]))
    if document is None or any(comment_key(comment).startswith("newdoc") for comment in tree.comments):
        return tree
    return replace(tree, comments=[f"# newdoc id = {document}" if document else "# newdoc", *tree.comments])
