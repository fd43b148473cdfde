"""Brackets in which each word has its place in the sentence: (S (VP (VB 0=wake) (PRT 2=up)) (NP 1=her)).

In an older form, the leaves are bare numbers, and the words follow the tree after a tab.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from ...model.labels import split_label
from ...model.trees import EMPTY, EMPTY_TAG, METADATA, WORD, Leaf, Notation, Tree, escape, role_by_spelling, unescape
from ...support.errors import DataError, excerpt, plural
from ...support.limits import MAX_CHARACTERS, too_long
from ...support.memo import memoized
from ...support.streams import lines_of
from .nodes import ROOT, VIRTUAL_ROOT, Node, NodeError, build, unwritable

_NOTATION = Notation("discbracket")
_SPACE = " \t\n\r\f\v"
# A leaf, the start of a phrase, its end, or anything else
_TOKEN = re.compile(r"\(\s*+([^\s()]*+)(?:\s++([0-9]{1,9}+)(?:=([^\s()]++))?\s*+\))?|\)|[^\s()]++", re.ASCII)
_ESCAPES_IN_A_LABEL = re.compile("(?<=.)-(LRB|RRB|SPC)-")


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each tree, with the comments above it. Its further lines are indented."""
    lines: list[str] = []
    first = 1
    unclosed: int | None = None  # until the tree starts
    size = 0
    for number, line in enumerate(lines_of(chunks), 1):
        content = line.lstrip(_SPACE)
        if content and unclosed is not None and (unclosed <= 0 or line[0] in "(#"):
            yield first, "\n".join(lines)
            lines = []
            unclosed = None
        if not lines:
            first = number
            size = 0
        if content and not content.startswith("#"):
            unclosed = (unclosed or 0) + line.count("(") - line.count(")")
        if lines or content:
            lines.append(line)
        size += len(line) + 1
        if size > MAX_CHARACTERS:
            raise too_long(file, first)
    if lines:
        yield first, "\n".join(lines)


def parse(text: str, file: str = "", line: int = 1) -> list[Tree]:
    """The one tree in a block from `split`."""
    lines = [row.strip(" \t") for row in text.split("\n")]
    above = next((i for i, row in enumerate(lines) if row and not row.startswith("#")), None)
    if above is None:
        raise DataError(file, line, "no tree follows this comment; move it above a tree, or remove it", text)
    comments = list(filter(None, lines[:above]))
    try:
        root, leaves, rest = _nodes("\n".join(lines[above:]))
        _require_all_numbers(leaves)
        if not any(leaf.word for leaf in leaves):
            _spell(leaves, rest)
        elif rest.strip():
            comments.append(f"# comment = {' '.join(rest.split())}")
        for leaf in leaves:
            if not leaf.word:
                raise NodeError(f"the leaf {leaf.first} has no word; write it as {leaf.first}=word")
            leaf.role = role_by_spelling(leaf.category, leaf.word)
        return [Tree(build(root, []), comments, file, line + above, notation=_NOTATION)]
    except NodeError as error:
        raise DataError(file, line + above, str(error), text) from None


@memoized
def _label_and_tag(typed: str) -> tuple[str, str | None]:
    """The tag $( is written $-LRB-, but the tag -LRB- is just that. A word's functions are its edge label."""
    label = _ESCAPES_IN_A_LABEL.sub(lambda found: unescape(found[0]), typed)
    category = split_label(label).category
    return label, None if category == label else category


def _nodes(text: str) -> tuple[Node, list[Node], str]:
    """The root, the leaves, and the text after the tree."""
    outermost: list[Node] = []
    open_phrases = [outermost]
    leaves = []
    for token in _TOKEN.finditer(text):
        typed, number, word = token.groups()
        if typed is not None:
            label, tag = _label_and_tag(typed)
            node = Node(label, first=int(number), word=word or "", xpos=tag) if number else Node(label, children=[])
            open_phrases[-1].append(node)
            if node.children is None:
                leaves.append(node)
            else:
                open_phrases.append(node.children)
        elif token[0] == ")" and len(open_phrases) > 1:
            open_phrases.pop()
        else:
            raise NodeError(f"{excerpt(token[0])} is no numbered word; write each as (TAG 0=word), with -LRB- for (")
        if len(open_phrases) == 1:
            return _as_root(outermost[0]), leaves, _after_tab(text[token.end() :])
    raise NodeError(f"this tree lacks {plural(len(open_phrases) - 1, 'closing bracket')}; add what is missing")


def _as_root(node: Node) -> Node:
    if node.children is None:
        return Node(ROOT, children=[node])
    if node.category == VIRTUAL_ROOT:
        node.category = ROOT
    return node


def _after_tab(rest: str) -> str:
    if rest.strip() and not rest.lstrip(" ").startswith("\t"):
        raise NodeError(f"{excerpt(rest)} follows the end of the tree; check its brackets, and give each tree a line")
    return rest


def _require_all_numbers(leaves: list[Node]) -> None:
    numbers = sorted(int(leaf.first) for leaf in leaves)
    for expected, number in enumerate(numbers, 1 if numbers[:1] == [1] else 0):
        if number != expected:
            fault = f"two words have the number {number}" if number < expected else f"no word has the number {expected}"
            raise NodeError(f"{fault}; number the words 0, 1, 2 ... in the order of the sentence")


def _spell(leaves: list[Node], sentence: str) -> None:
    words = re.findall(r"\S+", sentence, re.ASCII)
    if len(words) != len(leaves):
        problem = f"{plural(len(words), 'word')} for {plural(len(leaves), 'number')}"
        raise NodeError(f"this tree has {problem}; write each leaf as (TAG 0=word), or give all words after a tab")
    for leaf, word in zip(sorted(leaves, key=lambda leaf: leaf.first), words):
        leaf.word = word


def to_text(tree: Tree, left_out: Counter[str]) -> str:
    nodes = list(tree.root.walk())
    leaves = {i: node for i, node in enumerate(nodes) if isinstance(node, Leaf) and node.role != METADATA}
    if not leaves:
        raise unwritable(tree, "a tree without words", "discbracket")
    numbers = {i: number for number, i in enumerate(sorted(leaves, key=lambda i: leaves[i].position or 0))}
    left_out["metadata nodes"] += sum(isinstance(node, Leaf) for node in nodes) - len(leaves) - bool(tree.id_node)
    parts: list[str] = []
    for i, node in enumerate(nodes):
        if i in leaves:
            parts.append(_spelled(leaves[i], numbers[i], tree))
        elif node is None:
            if parts[-1].endswith(")"):
                parts.append(")")
            else:  # it held only metadata
                parts.pop()
        elif not isinstance(node, Leaf):
            parts.append(f" ({escape(node.label)}")
    return "\n".join([*_comments(tree), "".join(parts)[1:], ""])


def _spelled(leaf: Leaf, number: int, tree: Tree) -> str:
    """An empty element that would be taken for a word, as in (C 0), is put under -NONE-."""
    word = f"{number}={escape(leaf.word)}"
    looks_empty = role_by_spelling(leaf.label, leaf.word) == EMPTY
    if not leaf.word or not leaf.label or (leaf.role == WORD and looks_empty):
        raise unwritable(tree, f"the word {excerpt(leaf.word)} under the tag {excerpt(leaf.label)}", "discbracket")
    if leaf.role == EMPTY and not looks_empty:
        word = f"({EMPTY_TAG} {word})"
    return f" ({escape(leaf.label)} {word})"


def _comments(tree: Tree) -> list[str]:
    comments = [comment if comment.startswith("#") else f"# {comment}" for comment in tree.comments]
    if any("\n" in comment or "\r" in comment for comment in comments):
        raise unwritable(tree, "a comment of several lines", "discbracket")
    return [f"# sent_id = {tree.id}", *comments] if tree.id_node else comments
