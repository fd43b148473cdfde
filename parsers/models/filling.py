"""Completing a sentence: only what is unset takes the model's value, and MISC says which values those are."""

from msgspec.structs import replace

from ...treebanks.model.arcs import has_cycle
from ...treebanks.model.editor import CONFIDENCE, FILLED, Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError
from ..data.examples import Example, Given, words_of
from ..data.segments import has_segments, set_segments
from ..decoding.arcs import ROOT
from ..settings.base import TAG_COLUMNS
from .provenance import COLUMN_NAMES, in_order

_GOES_WITH = "goeswith"  # UD wants no lemma and no features on the later parts of a word


def given_in(item: Sentence | Tree) -> Given:
    """A tree gives only its tags."""
    example = words_of(item)
    tags = {column: example.column(column) for column in TAG_COLUMNS}
    if isinstance(item, Tree):
        return Given(tags, [None] * len(example), [UNSET] * len(example))
    heads = [0 if word.head is None and word.deprel == ROOT else word.head for word in item.words]
    if any(word.head is None for word in item.words):
        _require_part_of_a_tree(item, heads)
    return Given(tags, heads, [word.deprel for word in item.words])


def _require_part_of_a_tree(sentence: Sentence, heads: list[int | None]) -> None:
    words = sentence.words
    advice = "so no tree can keep them; mend them, or set them to _"
    for word in words:
        if (word.head or 0) > len(words):
            raise sentence.error(word, f"HEAD {word.head} is past the last word; mend it, or set it to _")
    roots = [word for word, head in zip(words, heads) if head == 0]
    if len(roots) > 1:
        raise sentence.error(
            roots[1], f"the words {roots[0].id} and {roots[1].id} both have HEAD 0 or are `root`, {advice}"
        )
    if has_cycle([0, *(word.head or 0 for word in words)]):
        raise DataError(sentence.file, sentence.line, f"the given heads make a cycle, {advice}")


def fill(editor: Editor, source: Sentence, result: Example, confidence: bool) -> set[str]:
    """Give the names of the columns that are now the model's alone."""
    filled: list[list[str]] = [[] for _ in source.words]
    whole = set()
    if result.arcs:
        arcs = {}
        for word, head, relation, names in zip(source.words, *result.arcs, filled):
            names += _unset_arc_columns(word)
            if names:
                arcs[word.id] = (head if word.head is None else word.head, _or(word.deprel, relation))
        editor.set_arcs(arcs)
        whole |= {name for name in ("HEAD", "DEPREL") if all(name in names for names in filled)}
    for column, values in result.tags.items():
        if _fill_column(editor, source, column, values, filled):
            whole.add(COLUMN_NAMES[column])
    for word, names in zip(source.words, filled):
        if names:
            earlier = word.attributes.get(FILLED, "").split(",")
            changes = {FILLED: ",".join(in_order(filter(None, [*earlier, *names])))}
            if confidence and result.confidences and _unset_arc_columns(word):
                changes[CONFIDENCE] = f"{result.confidences[word.id - 1]:.3f}"
            editor.set_attributes(word.id, changes)
    return whole


def with_given_deps(filled: Sentence, source: Sentence) -> Sentence:
    """The editor lets DEPS follow arcs and lemmas; but a model's guess must neither replace one nor pass for one."""
    words = [
        new if new.deps == old.deps else replace(new, deps=old.deps) for new, old in zip(filled.words, source.words)
    ]
    return replace(filled, words=words, extra_rows=list(source.extra_rows))


def _or(given: str, predicted: str) -> str:
    return predicted if given == UNSET else given


def _unset_arc_columns(word: Word) -> list[str]:
    names = []
    if word.head is None:
        names.append("HEAD")
    if word.deprel == UNSET:
        names.append("DEPREL")
    return names


def _fill_column(editor: Editor, source: Sentence, column: str, values: list[str], filled: list[list[str]]) -> bool:
    """Whether no word had a value there."""
    if column == "segments":
        if has_segments(source):
            return False
        for word, value, names in zip(source.words, values, filled):
            set_segments(editor, word.id, value)
            names.append(COLUMN_NAMES[column])
        return True
    given = [getattr(word, column) for word in source.words]
    merged = [
        old if editor[word.id].deprel == _GOES_WITH else _or(old, new)
        for word, old, new in zip(source.words, given, values)
    ]
    editor.set_column(column, merged)
    for old, new, names in zip(given, merged, filled):
        if old != new:
            names.append(COLUMN_NAMES[column])
    return set(given) == {UNSET}
