"""Trees for the terminal."""

from ..adapters import to_nltk
from ..model.arcs import dependents_of
from ..model.parts_of_speech import part_of_speech
from ..model.sentences import Sentence, Word
from ..model.trees import Leaf, Tree
from ..support.errors import require_type

_MOST_CHARACTERS_ACROSS = 300  # of the tree in brackets
_MAX_INDENT = 60


def draw_text(item: Tree | Sentence) -> str:
    """An outline, one node to a line. A small phrase tree in ASCII is drawn across, by nltk."""
    require_type(item, Tree | Sentence, "a tree or a sentence")
    if isinstance(item, Sentence):
        return _outline_of_sentence(item)
    if len(str(item)) <= _MOST_CHARACTERS_ACROSS and all(map(str.isascii, item.forms)):
        from nltk.tree.prettyprinter import TreePrettyPrinter

        return str(TreePrettyPrinter(to_nltk(item)).text(unicodelines=True))
    return _outline_of_tree(item)


def _outline_of_tree(tree: Tree) -> str:
    lines = []
    depth = 0
    for node in tree.root.walk():
        if node is None:
            depth -= 1
        elif isinstance(node, Leaf):
            lines.append(f"{_indent(depth)}{node.label} {node.form}")
        else:
            lines.append(_indent(depth) + (node.label or "()"))
            depth += 1
    return "\n".join(lines) + "\n"


def _indent(depth: int) -> str:
    """Deeper than any screen is wide, the depth is written as a number."""
    return "│ " * depth if depth <= _MAX_INDENT else "│ " * _MAX_INDENT + f"[{depth}] "


def _outline_of_sentence(sentence: Sentence) -> str:
    """Words without a head, and cycles, start outlines of their own."""
    words = sentence.words
    dependents = dependents_of([0, *(word.head or 0 for word in words)])
    lines = {}
    for start in [*dependents[0], *range(1, len(words) + 1)]:
        pending = [(start, 0)]
        while pending:
            i, depth = pending.pop()
            if i not in lines:
                lines[i] = _indent(depth) + _described(words[i - 1], is_start=not depth)
                pending += [(below, depth + 1) for below in reversed(dependents[i])]
    return "\n".join(lines.values()) + "\n"


def _described(word: Word, is_start: bool) -> str:
    loose = ""
    if is_start and word.head != 0:
        loose = " (no head)" if word.head is None else f" (head {word.head})"
    return f"{word.deprel}{loose}  {word.id}  {part_of_speech(word)}  {word.form}"
