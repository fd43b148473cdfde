"""Writing NEGRA export. Functions become edge labels again, and the leaves of shared nodes secondary edges."""

import re
from collections import Counter

from msgspec import Struct

from ...model.labels import split_label
from ...model.sentences import UNSET, comment_key, comment_values
from ...model.trees import EMPTY, EMPTY_TAG, METADATA, OUTER_LABELS, Leaf, Notation, Phrase, Tree
from ...model.values import NAMED_VALUES, Attributes
from ...support.errors import excerpt
from . import export
from .export import COMMENT, DETAILS, END, FULL_TAG, MORPHOLOGY, REMARK, SPACE, START
from .nodes import NO_VALUE, SHARED, unwritable

_FIRST_PHRASE = 500
_NUMBERED_ID = re.compile(r"s?([0-9]{1,9})")
_WHITE_SPACE = re.compile(r"[ \t\n\r]")
_DETAILS = re.compile(r"[^\s%]+( [^\s%]+)*")


class _Row(Struct, eq=False):
    node: Phrase | Leaf
    label: str
    parent: "_Row | None"
    secondary: "list[tuple[str, _Row]]" = []
    number: int = 0


class ExportWriter:
    """The first tree decides between formats 3 and 4, and brings the header."""

    def __init__(self, left_out: Counter[str]) -> None:
        self._left_out = left_out
        self._count = 0
        self._has_lemmas = True

    def text(self, tree: Tree) -> str:
        notation = tree.notation
        self._count += 1
        header = ""
        if self._count == 1:
            self._has_lemmas = not notation or notation.has_lemma_column
            header = notation.header if notation else ""
        elif notation and notation.header:
            self._left_out["headers"] += 1
        rows = [self._line(row, tree, notation) for row in self._rows(tree, notation)]
        numbered = _NUMBERED_ID.fullmatch(tree.id or "")
        name = numbered[1] if numbered else str(self._count)
        return header + "\n".join([*_opening(tree, name), *rows, f"{END} {name}\n"])

    def _rows(self, tree: Tree, notation: Notation | None) -> list[_Row]:
        """The words in their order, and then each phrase after those inside it."""
        leaves, phrases = _all_rows(tree)
        if notation:
            leaves = _without_shared(leaves, phrases, notation)
        self._left_out["metadata nodes"] += sum(map(_is_metadata, leaves)) - bool(tree.id_node)
        leaves = [row for row in leaves if not _is_metadata(row)]
        if not leaves:
            raise unwritable(tree, "a tree without words", "export")
        phrases = [*map(_above_empty, filter(_needs_empty_tag, leaves)), *phrases]
        used = {row.parent for row in leaves} | {parent for row in leaves + phrases for _, parent in row.secondary}
        for row in phrases:
            if row in used:
                used.add(row.parent)
        phrases = [row for row in phrases if row in used and row.parent]
        for number, row in enumerate(phrases, _FIRST_PHRASE):
            row.number = number
        leaves.sort(key=lambda row: row.node.position or 0)  # type: ignore[union-attr]
        return leaves + phrases

    def _line(self, row: _Row, tree: Tree, notation: Notation | None) -> str:
        category, edge = _category_and_edge(row.label, row.node, notation)
        remark = ""
        if isinstance(row.node, Leaf):
            leaf = row.node
            word = leaf.word if notation and notation.format == "export" else leaf.form
            if word in (START, END) or export.PHRASE.fullmatch(word):
                raise unwritable(tree, f"the word {excerpt(word)}", "export")
            cells = [word, NO_VALUE if leaf.lemma == UNSET else leaf.lemma, category, self._morphology(leaf)]
            remark = _remark(leaf, category)
        else:
            cells = [f"#{row.number}", NO_VALUE, category, NO_VALUE]
        assert row.parent
        for label, parent in [(edge, row.parent), *row.secondary]:
            cells += [label, str(parent.number)]
        if not self._has_lemmas and cells.pop(1) != NO_VALUE:
            self._left_out["lemmas"] += 1
        if not all(cells):
            raise unwritable(tree, "an empty word or label", "export")
        if _WHITE_SPACE.search("".join(cells)):
            cells = [_WHITE_SPACE.sub(SPACE, cell) for cell in cells]
        return "\t".join(cells) + remark

    def _morphology(self, leaf: Leaf) -> str:
        """TIGER spells its morphology twice, as Nom.Sg and as case and number. Export has the first."""
        if leaf.feats == UNSET:
            return NO_VALUE
        features = Attributes.parse(leaf.feats)
        whole = features.get(MORPHOLOGY, "")
        if not whole or NAMED_VALUES.fullmatch(whole) or not {*features.values()} <= {whole, *whole.split(".")}:
            return leaf.feats
        self._left_out["features that repeat a part of the morphology"] += len(features) - 1
        return whole


def to_text(tree: Tree, left_out: Counter[str]) -> str:
    return ExportWriter(left_out).text(tree)


def _opening(tree: Tree, name: str) -> list[str]:
    """The comments, and the line that starts the sentence."""
    start = f"{START} {name}"
    taken = ["sent_id"] if tree.id else []
    if _DETAILS.fullmatch(details := comment_values(tree.comments).get(DETAILS, "")):
        start += f" {details}"
        taken.append(DETAILS)
    if tree.id and tree.id != name:
        start += f" {COMMENT} sent_id = {tree.id}"
    kept = [comment for comment in tree.comments if comment_key(comment) not in taken]
    lines = [COMMENT + (comment[1:] if comment.startswith("#") else f" {comment}") for comment in kept]
    if any("\n" in line or "\r" in line for line in [*lines, start]):
        raise unwritable(tree, "a comment of several lines", "export")
    return [*lines, start]


def _all_rows(tree: Tree) -> tuple[list[_Row], list[_Row]]:
    """Those of the leaves and those of the phrases. The virtual root is the row without a parent."""
    root = tree.root if tree.root.label in OUTER_LABELS else Phrase("", [tree.root])
    leaves = []
    phrases = []
    parent = None
    for node in root.walk():
        if isinstance(node, Leaf):
            leaves.append(_Row(node, node.label, parent))
        elif node is not None:
            parent = _Row(node, node.label, parent)
        elif parent:
            phrases.append(parent)
            parent = parent.parent
    return leaves, phrases


def _is_metadata(row: _Row) -> bool:
    return isinstance(row.node, Leaf) and row.node.role == METADATA


def _is_empty(row: _Row) -> bool:
    return isinstance(row.node, Leaf) and row.node.role == EMPTY


def _needs_empty_tag(row: _Row) -> bool:
    return _is_empty(row) and not row.label.startswith(EMPTY_TAG)


def _above_empty(row: _Row) -> _Row:
    """Only its tag tells an empty element from a word. So (NP *pro*) becomes (NP (-NONE- *pro*))."""
    assert isinstance(row.node, Leaf)
    phrase = _Row(Phrase(row.label, []), row.label, row.parent)
    row.node = Leaf(EMPTY_TAG, row.node.word, EMPTY, row.node.position)
    row.label = EMPTY_TAG
    row.parent = phrase
    return phrase


def _without_shared(leaves: list[_Row], phrases: list[_Row], notation: Notation) -> list[_Row]:
    """Each leaf that stands for a shared node becomes a secondary edge of that node, which loses its index."""
    if not any(map(_needs_empty_tag, leaves)):
        return leaves
    antecedents = {}
    for row in leaves + phrases:
        _, index = _without_index(row.label)
        if index and row.parent and not _is_empty(row):
            antecedents[f"{SHARED}-{index}"] = row
    kept = []
    for row in leaves:
        assert isinstance(row.node, Leaf)
        antecedent = antecedents.get(row.node.word)
        if not (antecedent and row.parent and _needs_empty_tag(row)):
            kept.append(row)
            continue
        antecedent.label, _ = _without_index(antecedent.node.label)
        category, _ = _category_and_edge(antecedent.label, antecedent.node, notation)
        if f"{row.label}-".startswith(f"{category}-"):
            antecedent.secondary.append((row.label[len(category) + 1 :] or NO_VALUE, row.parent))
        else:
            antecedent.label = antecedent.node.label
            kept.append(row)
    return kept


def _without_index(label: str) -> tuple[str, str | None]:
    """The label and the index that ends it. A letter goes first, since a tag such as -LRB- would not be split."""
    index = split_label(f"X{label}").index
    if index and label.endswith(f"-{index}"):
        return label.removesuffix(f"-{index}"), index
    return label, None


def _category_and_edge(label: str, node: Phrase | Leaf, notation: Notation | None) -> tuple[str, str]:
    """In plain brackets, a word has no edge label: all of its label is its tag."""
    if isinstance(node, Leaf):
        known: tuple[str, ...] = (node.xpos or label,)
    else:
        known = notation.hyphenated if notation else ()
    category = max((name for name in known if f"{label}-".startswith(f"{name}-")), key=len, default=None)
    if category is None:
        has_edge = split_label(label).functions or "--" in label[1:]
        category = label.partition("-")[0] if has_edge and label[0] != "-" else label
    return category, label[len(category) + 1 :] or NO_VALUE


def _remark(leaf: Leaf, tag: str) -> str:
    """What has no column stands in a comment after the row."""
    if leaf.misc == UNSET and leaf.xpos in (None, tag):
        return ""
    attributes = Attributes.parse(leaf.misc)
    if leaf.xpos not in (None, tag):
        attributes = attributes.changed({FULL_TAG: leaf.xpos})
    is_free_text = list(attributes) == [REMARK] and not NAMED_VALUES.fullmatch(attributes[REMARK])
    return f"\t{COMMENT} {attributes[REMARK] if is_free_text else attributes}"
