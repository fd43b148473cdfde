"""Putting a model's analysis on the sentence or tree that it was made for, and counting what has no place there."""

from collections import Counter
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering
from ...treebanks.files.writing import fields_of
from ...treebanks.model.editor import ARC_SOURCES, CONFIDENCE, FILLED, Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word, comment_values
from ...treebanks.model.trees import Tree
from ...treebanks.model.values import Attributes
from ..data.examples import Example, to_sentence, to_tree
from ..data.segments import set_segments
from ..settings.base import Settings
from ..text.spans import GLUED
from .filling import fill, with_given_deps
from .provenance import in_order, predicted_before, predicted_in_sentence, predicted_in_tree, signed

_ANNOTATION = attrgetter("lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_OF_TOKENS = {_ANNOTATION(Word(1, UNSET, misc=misc)) for misc in (UNSET, GLUED)}


@lru_cache(maxsize=1 << 14)
def _with_confidence(misc: str, confidence: str) -> str:
    """Most words have one of a few columns, and looking those up is several times as fast as making them."""
    return str(Attributes.parse(misc).changed({CONFIDENCE: confidence}))


def _is_bare(sentence: Sentence) -> bool:
    """Whether it has only what a tokenizer gives."""
    return not sentence.empty_nodes and all(_ANNOTATION(word) in _OF_TOKENS for word in sentence.words)


class Annotator:
    """`left_out` counts the input's annotation that the output does not hold."""

    def __init__(self, name: str, settings: Settings, outer: str | None) -> None:
        self._name = name
        self._input_columns = settings.input_columns
        self._outer = outer
        self.left_out: Counter[str] = Counter()

    def sentence(self, item: Sentence | Tree, result: Example, confidence: bool, numbering: Numbering) -> Sentence:
        predicted = predicted_before(item.comments)
        if isinstance(item, Tree):
            source = self._words_of(item, numbering)
            predicted = {"XPOS"} if "TAGS" in predicted else set()
        else:
            source = item
        if not (result.given or confidence or "segments" in result.tags) and _is_bare(source):
            return self._made_anew(source, result, predicted)
        editor = Editor(source)
        if result.given:
            tags = {column: values for column, values in result.tags.items() if column not in self._input_columns}
            predicted |= fill(editor, source, replace(result, tags=tags), confidence)
            if editor.finish() is item:
                return replace(source, line=0, format="conllu")
        else:
            self._overwrite(editor, source, result, confidence)
            predicted |= predicted_in_sentence(result, self._input_columns)
            if result.arcs:
                predicted.discard("DEPS")
        editor.set_comments(signed(source.comments, self._name, predicted))
        parsed = with_given_deps(editor.finish(), source) if result.given else editor.finish()
        return replace(parsed, line=0, format="conllu")

    def _made_anew(self, source: Sentence, result: Example, predicted: set[str]) -> Sentence:
        """Nothing depends on what changes, so the editor is not needed. It would take a tenth of the time."""
        words = to_sentence(result).words
        for word, typed in zip(words, source.words):
            word.form = typed.form
            word.misc = typed.misc
        predicted = (predicted - {"DEPS"}) | predicted_in_sentence(result, self._input_columns)
        comments = signed(source.comments, self._name, predicted)
        return replace(source, words=words, comments=comments, line=0, format="conllu")

    def _overwrite(self, editor: Editor, source: Sentence, result: Example, confidence: bool) -> None:
        self._set_tags(editor, result)
        if result.arcs:
            self._forget_old_arcs(editor, source)
            editor.set_arcs(dict(enumerate(zip(*result.arcs), 1)))
        if confidence:
            for word, chance in enumerate(result.confidences or (), 1):
                editor.set(word, misc=_with_confidence(editor[word].misc, f"{chance:.3f}"))
        for filled in source.words:
            if FILLED in filled.misc:  # the mark stays for the columns that this model leaves alone
                names = set(filled.attributes.get(FILLED, "").split(","))
                names -= predicted_in_sentence(result, self._input_columns)
                editor.set_attributes(filled.id, {FILLED: ",".join(in_order(names)) or None})

    def _set_tags(self, editor: Editor, result: Example) -> None:
        for column, values in result.tags.items():
            if column in self._input_columns:
                continue
            if column == "segments":
                for word, value in enumerate(values, 1):
                    set_segments(editor, word, value)
            else:
                editor.set_column(column, values)

    def _forget_old_arcs(self, editor: Editor, source: Sentence) -> None:
        """Every arc is now the model's, also one that is as it was; so nothing that was said of the old ones stays."""
        enhanced = sum(word.deps != UNSET for word in source.words)
        enhanced = enhanced or sum(bool(node.enhanced) for node in source.empty_nodes)
        if enhanced:
            editor.drop_enhanced_graph()
            self._count("DEPS values", enhanced)
            self._count("empty nodes", len(source.empty_nodes))
        for word in source.words:
            if word.misc != UNSET and any(name in word.attributes for name in ARC_SOURCES):
                editor.set_attributes(word.id, dict.fromkeys(ARC_SOURCES))

    def tree(self, item: Sentence | Tree, result: Example) -> Tree:
        result.forms = item.forms  # as typed
        tree = to_tree(result, self._outer)
        comments = item.comments
        if item.id and comment_values(comments).get("sent_id") != item.id:  # it stands in a node
            comments = [f"# sent_id = {item.id}", *comments]
        if isinstance(item, Tree):
            self._count_other_leaves(item)
            self.left_out.update(fields_of(item.words))
        elif item.format != "text":
            self._count_columns(item, result.tree_column)
        predicted = predicted_in_tree(result, self._input_columns, predicted_before(comments))
        tree.comments = signed(comments, self._name, predicted)
        return tree

    def _words_of(self, tree: Tree, numbering: Numbering) -> Sentence:
        sentence = Sentence([replace(leaf.as_word(), id=i) for i, leaf in enumerate(tree.words, 1)])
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
        self._count("empty nodes", len(sentence.empty_nodes))

    def _count(self, what: str, number: int) -> None:
        if number > 0:
            self.left_out[what] += number
