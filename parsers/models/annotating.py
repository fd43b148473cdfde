"""Putting a model's analysis on the sentence or tree that it was made for, and counting what has no place there."""

from collections import Counter

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence, Word, comment_values, with_attribute, without_attribute
from ...treebanks.model.trees import Tree
from ..data.examples import TAG_COLUMNS, Example, to_tree
from ..data.segments import write_segments
from ..recipes.recipe import Recipe
from .provenance import predicted_before, predicted_in_sentence, predicted_in_tree, signed

_CONFIDENCE = "Confidence"
_ABOUT_THE_ARC = (_CONFIDENCE, "Rules")  # in MISC


class Annotator:
    """`left_out` counts the input's annotation that the output does not hold."""

    def __init__(self, name: str, recipe: Recipe, outer: str | None) -> None:
        self._name = name
        self._recipe = recipe
        self._outer = outer
        self.left_out: Counter[str] = Counter()

    def sentence(self, item: Sentence | Tree, result: Example, confidence: bool, numbering: Numbering) -> Sentence:
        predicted = predicted_before(item.comments)
        if isinstance(item, Tree):
            source = self._words_of(item, numbering)
            predicted = {"XPOS"} if "TAGS" in predicted else set()
        else:
            source = item
        words = [replace(word) for word in source.words]
        rows = list(source.extra_rows)
        made = {name: values for name, values in result.tags.items() if name not in self._recipe.input_columns}
        for column in TAG_COLUMNS:
            for word, value in zip(words, made.get(column, ())):
                setattr(word, column, value)
        write_segments(words, made.get("segments", ()))
        if result.arcs:
            predicted.discard("DEPS")
            if enhanced := sum(word.deps != UNSET for word in words):
                rows = source.multiword_tokens
                self._count("DEPS values", enhanced)
                self._count("empty nodes", len(source.extra_rows) - len(rows))
            for word, head, relation in zip(words, *result.arcs):
                _attach(word, head, relation)
        if confidence:
            for word, sure in zip(words, result.confidences or ()):
                word.misc = with_attribute(word.misc, _CONFIDENCE, f"{sure:.3f}")
        predicted |= predicted_in_sentence(result, self._recipe)
        return Sentence(words, signed(source.comments, self._name, predicted), rows, source.file)

    def tree(self, item: Sentence | Tree, result: Example) -> Tree:
        result.forms = item.forms  # as typed
        tree = to_tree(result, self._outer)
        comments = item.comments
        if item.id and comment_values(comments).get("sent_id") != item.id:  # it stands in a node
            comments = [f"# sent_id = {item.id}", *comments]
        if isinstance(item, Tree):
            self._count_other_leaves(item)
        elif item.format != "text":
            self._count_columns(item, result.tree_column)
        predicted = predicted_in_tree(result, self._recipe, predicted_before(comments))
        tree.comments = signed(comments, self._name, predicted)
        return tree

    def _words_of(self, tree: Tree, numbering: Numbering) -> Sentence:
        sentence = Sentence([Word(i, leaf.form, xpos=leaf.label) for i, leaf in enumerate(tree.words, 1)])
        sentence.comments = tree.conllu_comments(numbering.next(tree.file), sentence.text())
        self._count("phrase trees", 1)
        self._count_other_leaves(tree)
        return sentence

    def _count_other_leaves(self, tree: Tree) -> None:
        others = len(tree.root.leaves()) - len(tree.words)
        if tree.id_node:  # a comment has it
            others -= 1
        self._count("empty elements and metadata nodes", others)

    def _count_columns(self, sentence: Sentence, tags: str) -> None:
        self._count("HEAD values", sum(word.head is not None for word in sentence.words))
        for column in "lemma", "upos", "xpos", "feats", "deprel", "deps", "misc":
            if column != tags:
                self._count(f"{column.upper()} values", sum(getattr(word, column) != UNSET for word in sentence.words))
        self._count("multiword tokens", len(sentence.multiword_tokens))
        self._count("empty nodes", len(sentence.extra_rows) - len(sentence.multiword_tokens))

    def _count(self, what: str, number: int) -> None:
        if number > 0:
            self.left_out[what] += number


def _attach(word: Word, head: int, relation: str) -> None:
    """What was said about the old arc goes with it."""
    word.head = head
    word.deprel = relation
    word.deps = UNSET
    for key in _ABOUT_THE_ARC:
        if key in word.misc:
            word.misc = without_attribute(word.misc, key)
