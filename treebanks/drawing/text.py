"""Trees for the terminal."""

from ..adapters import to_nltk
from ..model.arcs import dependents_of
from ..model.sentences import UNSET, Sentence, Word
from ..model.trees import Leaf, Tree
from ..support.errors import require_type
from .shapes import direction_of

_MAX_WIDTH = 150
_MAX_INDENT = 60


def draw_text(item: Tree | Sentence) -> str:
    """An outline, one node to a line. A small left-to-right phrase tree is drawn across, by nltk."""
    require_type(item, Tree | Sentence, "a tree or a sentence")
    if isinstance(item, Sentence):
        return _outline_of_sentence(item)
    if len(str(item)) <= 2 * _MAX_WIDTH and direction_of(item.forms) == "ltr" and all(map(str.isascii, item.forms)):
        from nltk.tree.prettyprinter import TreePrettyPrinter

        return str(TreePrettyPrinter(to_nltk(item)).text(unicodelines=True))
    lines, depth = [], 0
    for node in item.root.walk():
        if node is None:
            depth -= 1
        else:
            lines.append(
                _indent(depth) + (f"{node.label} {node.form}" if isinstance(node, Leaf) else node.label or "()")
            )
            depth += not isinstance(node, Leaf)
    return "\n".join(lines) + "\n"


def _indent(depth: int) -> str:
    """Deeper than any screen is wide, the depth is written as a number."""
    return "│ " * depth if depth <= _MAX_INDENT else "│ " * _MAX_INDENT + f"[{depth}] "


def _outline_of_sentence(sentence: Sentence) -> str:
    """Words without a head, and cycles, start outlines of their own."""
    words = sentence.words
    dependents, lines = dependents_of([0, *(word.head or 0 for word in words)]), {}
    for start in [*dependents[0], *range(1, len(words) + 1)]:
        pending = [(start, 0)]
        while pending:
            i, depth = pending.pop()
            if i not in lines:
                lines[i] = _indent(depth) + _described(words[i - 1], is_start=not depth)
                pending += [(below, depth + 1) for below in reversed(dependents[i])]
    return "\n".join(lines.values()) + "\n"


def _described(word: Word, is_start: bool) -> str:
    loose = "" if not is_start or word.head == 0 else " (no head)" if word.head is None else f" (head {word.head})"
    return f"{word.deprel}{loose}  {word.id}  {word.xpos if word.upos == UNSET else word.upos}  {word.form}"
