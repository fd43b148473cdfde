"""The prepare steps that look beyond one tree: from a file's trees to those of its sentences."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ...treebanks.files.blocks import Block
from ...treebanks.model.sentences import Sentence, comment_key
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase, Tree
from ...treebanks.support.errors import DataError
from ...treebanks.support.limits import MAX_WORDS
from ..packs.syntax.phrases import PrepareStep, Seam
from ..rewriting.annotation import BadValueError
from .headings import DocumentRule, Headings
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


class Grouped(Block):
    """A block that has been parsed already, since its sentence depends on its neighbours."""

    tree: Tree | None = None

    def parse(self) -> Sequence[Tree | Sentence]:
        return [self.tree] if self.tree else []


class Grouper:
    """From a treebank's trees to those that become one sentence each. Trees of two files are never joined."""

    def __init__(self, steps: list[PrepareStep], prepare: Preparer) -> None:
        self._prepare = prepare
        self._joins = [_Join(step, prepare) for step in steps if step.join_trees]
        self._starts = [DocumentRule(step.start_document, prepare) for step in steps if step.start_document]

    def __bool__(self) -> bool:
        return bool(self._joins or self._starts or self._prepare.metadata)

    def __call__(self, items: Iterable[Item]) -> Iterator[Item]:
        """What is no tree passes through, as does what has been grouped already. Nothing is joined across those."""
        if not self:
            return iter(items)
        return self._sentences(items)  # type: ignore[return-value]

    def blocks(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The same for text that has yet to be parsed."""
        if not self:
            yield from blocks
            return
        texts: dict[int, str] = {}
        for item in self(_parsed(blocks, texts)):
            if isinstance(item, Block):
                yield item
            else:
                text = "\n".join(texts.pop(id(part)) for part in parts_of(item))
                yield Grouped(text, item.file, item.line, "ptb", tree=item)

    def _sentences(self, items: Iterable[Item]) -> Iterator[Item | Tree]:
        headings = Headings(self._starts, self._prepare.metadata)
        run = _Run()
        for item in items:
            if not isinstance(item, Tree) or isinstance(item, Spliced):
                yield from run.finished()
                yield item
                continue
            yield from headings.left_over_before(item)
            tree = headings.headed(item)
            if tree and tree.is_metadata:
                yield tree
            elif tree:
                edges = self._edges(tree) if self._joins else None
                if not (edges and self._goes_on(run, tree, edges)):
                    yield from run.finished()
                run.add(item, tree, edges)
        yield from run.finished()
        yield from headings.left_over_before(None)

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
        self.sources: list[Tree] = []  # as the file has them
        self.trees: list[Tree] = []
        self.edges: Edges | None = None  # of the last
        self.label: str | None = None
        self._words = 0

    def add(self, source: Tree, tree: Tree, edges: Edges | None) -> None:
        self.sources.append(source)
        self.trees.append(tree)
        self.edges = edges
        self._words += len(tree.words)
        if self._words > MAX_WORDS and len(self.trees) > 1:
            problem = f"`join-trees` makes a sentence of over {MAX_WORDS:,} words from here on; narrow its condition"
            raise DataError(tree.file, self.trees[0].line, problem)

    def finished(self) -> list[Tree]:
        """The sentence, if there is one. The next then starts."""
        sentences: list[Tree] = [spliced(self.trees, self.sources, self.label)] if self.trees else []
        self._start()
        return sentences


def _parsed(blocks: Iterable[Block], texts: dict[int, str]) -> Iterator[Tree | Block]:
    """Bad blocks, and those of dependencies, stay as they are. `texts` gets each tree's own, by the tree's id."""
    for block in blocks:
        try:
            trees = [item for item in block.parse() if isinstance(item, Tree)]
        except DataError:
            trees = []
        for tree in trees:
            texts[id(tree)] = block.text if len(trees) == 1 else str(tree)
        yield from trees
        if not trees:
            yield block
