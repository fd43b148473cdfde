"""The ways in which two results for one word differ, each with its cause."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ....treebanks.model.sentences import UNSET, Sentence, Word
from ....treebanks.model.values import Attributes, EnhancedArc, NodeId, universal
from ...provenance import Origin
from ..authorship import ARC, DEPS, FEATURE, MISC, Authors
from .blame import INDIRECT, Blame

EMPTY_NODE = "empty node"
_COLUMNS = ("form", "upos", "xpos", "lemma")
_TOO_VARIED = ("form", "lemma")  # for a row with each pair of values


class Change(NamedTuple):
    rule: str
    kind: str
    field: str  # as the gold file is asked about it


def arc_kind(old: Word, new: Word) -> str:
    kind = old.deprel if old.deprel == new.deprel else f"{old.deprel} -> {new.deprel}"
    return kind if old.head == new.head else f"{kind}, new head"


def deps_kind(old: Word, new: Word) -> str:
    """The relations of the arcs that come and go, without the markers, which are too varied."""
    if old.deps == UNSET and new.deps == f"{new.head}:{new.deprel}":
        return "DEPS gets the basic arc"
    before = set(old.enhanced or [EnhancedArc(NodeId(old.head or 0), old.deprel)])
    after = set(new.enhanced)
    gained, lost = ({(head, universal(label)) for head, label in arcs} for arcs in (after - before, before - after))
    parts = {"gains": gained - lost, "loses": lost - gained, "relabels": gained & lost}
    said = [f"{verb} {'+'.join(sorted({relation for _, relation in arcs}))}" for verb, arcs in parts.items() if arcs]
    return f"DEPS {', '.join(said)}".rstrip()


def _empty_node_kinds(old: Sentence, new: Sentence) -> Iterator[tuple[int, str, str]]:
    """Each counts for the word before it."""
    before, after = ({row.node: row for row in sentence.empty_nodes} for sentence in (old, new))
    for node in sorted(before.keys() | after.keys()):
        if before.get(node) != after.get(node):
            kind = "added" if node not in before else "changed" if node in after else "removed"
            yield max(node.word, 1), f"empty node {kind}", EMPTY_NODE


def column_kinds(old: Word, new: Word, columns: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    """For each column that differs, the kind of change and the column."""
    for column in columns:
        before = getattr(old, column)
        after = getattr(new, column)
        if before != after:
            yield column.upper() if column in _TOO_VARIED else f"{column.upper()} {before} -> {after}", column


def differing(old: Mapping[str, str], new: Mapping[str, str]) -> list[str]:
    return [name for name in dict.fromkeys([*old, *new]) if old.get(name) != new.get(name)]


def _attribute_kinds(old: Attributes, new: Attributes) -> Iterator[tuple[str, str]]:
    for name in differing(old, new):
        if name not in old:
            yield f"MISC {name} added", MISC + name
        else:
            yield f"MISC {name} {'changed' if name in new else 'removed'}", MISC + name


def _word_kinds(old: Word, new: Word) -> Iterator[tuple[str, str]]:
    if (old.head, old.deprel) != (new.head, new.deprel):
        yield arc_kind(old, new), ARC
        if len(new.enhanced) < len(old.enhanced):
            yield "DEPS loses an arc", DEPS
    elif old.deps != new.deps:
        yield deps_kind(old, new), DEPS
    yield from column_kinds(old, new, _COLUMNS)
    for name in differing(old.features, new.features):
        yield f"FEATS {name} {old.features.get(name, UNSET)} -> {new.features.get(name, UNSET)}", FEATURE + name
    yield from _attribute_kinds(old.attributes, new.attributes)


def _kinds(old: Sentence, new: Sentence) -> Iterator[tuple[int, str, str]]:
    """With each word's number. A change to a multiword token counts for its last word."""
    for before, after in zip(old.words, new.words):
        if before != after:
            yield from ((after.id, kind, field) for kind, field in _word_kinds(before, after))
    yield from _empty_node_kinds(old, new)
    for old_token, new_token in zip(old.tokens, new.tokens):
        if new_token.first < new_token.last:
            kinds = list(_attribute_kinds(old_token.attributes, new_token.attributes))
            if old_token.form != new_token.form:
                kinds.append(("FORM", "token"))
            yield from ((new_token.last, f"{kind}, in a multiword token", field) for kind, field in kinds)


def _setters(authors: Authors, field: str) -> list[Origin]:
    names = ("deprel", "head") if field == ARC else (DEPS if field == EMPTY_NODE else field,)
    return [authors.fields[name] for name in names if name in authors.fields]


def changes_to_dependencies(
    old: Sentence, new: Sentence, old_authors: list[Authors], new_authors: list[Authors], blame: Blame
) -> Iterator[tuple[int, Change]]:
    """With each word's number. Each feature and each attribute in MISC is a change of its own."""
    for number, kind, field in _kinds(old, new):
        before = _setters(old_authors[number - 1], field)
        after = _setters(new_authors[number - 1], field)
        yield number, Change(blame.among(before, after) if before or after else INDIRECT, kind, field)
