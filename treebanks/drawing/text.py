"""Trees for the terminal."""

from ..model.arcs import dependents_of
from ..model.parts_of_speech import part_of_speech
from ..model.sentences import Sentence, Word
from ..model.trees import Leaf, Tree
from ..model.values import NodeId
from ..support.errors import require_type
from .columns import added_arcs
from .crossing import Chart, Node

_MOST_CHARACTERS_ACROSS = 300  # of the tree in brackets
_MAX_INDENT = 60
_MOST_CHARACTERS_SIDEWAYS = 600  # from the root of a tree with crossing branches to its words
_AROUND_A_LABEL = len("  ┬─")


def draw_text(item: Tree | Sentence) -> str:
    """An outline, one node to a line. A small phrase tree in ASCII is drawn across, by nltk.

    A tree with discontinuous phrases lies on its side, with one word to a line.
    """
    require_type(item, Tree | Sentence, "a tree or a sentence")
    if isinstance(item, Sentence):
        return _outline_of_sentence(item) + _beyond_the_tree(item)
    if not item.is_continuous:
        return _sideways(item)
    if len(str(item)) <= _MOST_CHARACTERS_ACROSS and all(map(str.isascii, item.forms)):
        from nltk.tree.prettyprinter import TreePrettyPrinter

        from ..adapters import to_nltk

        return str(TreePrettyPrinter(to_nltk(item)).text(unicodelines=True))
    return _outline_of_tree(item)


def _sideways(tree: Tree) -> str:
    """A phrase stands in the line of its first word. ┼ is where two branches cross."""
    chart = Chart(tree, lambda label: len(label) + _AROUND_A_LABEL)
    width = chart.phrases[-1].height
    if width > _MOST_CHARACTERS_SIDEWAYS:
        return _outline_of_tree(tree, with_positions=True)
    lines = [[" "] * width for _ in chart.leaves]
    for phrase in chart.phrases:
        _draw_branches(phrase, lines, width)
    rows = (f"{''.join(line)} {leaf.label} {leaf.form}"[1:] for line, leaf in zip(lines, chart.leaves))
    return "\n".join(rows) + "\n"


def _draw_branches(phrase: Node, lines: list[list[str]], width: int) -> None:
    start = width - phrase.height
    label = f" {phrase.label} "
    bar = start + len(label)
    lines[phrase.first][start:bar] = label
    last = phrase.children[-1].first
    for line in lines[phrase.first : last]:
        line[bar] = "┼" if line[bar] == "─" else "│"
    for child in phrase.children:
        line = lines[child.first]
        line[bar] = "├"
        for column in range(bar + 1, width - child.height):
            line[column] = "┼" if line[column] == "│" else "─"
    lines[last][bar] = "└"
    lines[phrase.first][bar] = "─" if last == phrase.first else "┬"


def _outline_of_tree(tree: Tree, with_positions: bool = False) -> str:
    lines = []
    depth = 0
    for node in tree.root.walk():
        if node is None:
            depth -= 1
        elif isinstance(node, Leaf):
            place = f"{node.position}  " if with_positions else ""
            lines.append(f"{_indent(depth)}{place}{node.label} {node.form}")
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


def _beyond_the_tree(sentence: Sentence) -> str:
    """Multiword tokens, empty nodes and enhanced arcs, each under a heading."""
    arcs = added_arcs(sentence)
    if not (arcs or sentence.extra_rows):
        return ""
    names = {NodeId(word.id): f"{word.id} {word.form}" for word in sentence.words}
    names |= {row.node: f"{row.node} {row['form']}" for row in sentence.empty_nodes}
    sections = {
        "Multiword tokens": [f"{row['id']}  {row['form']}" for row in sentence.multiword_tokens],
        "Empty nodes": [f"{row['id']}  {row['upos']}  {row['form']}" for row in sentence.empty_nodes],
        "Enhanced arcs, where they are more than a copy of the basic one": [
            f"{label}  {names.get(head, head)} → {names[node]}" for node, (head, label) in arcs
        ],
    }
    return "".join("\n  ".join([f"\n{title}", *lines]) + "\n" for title, lines in sections.items() if lines)


def _described(word: Word, is_start: bool) -> str:
    loose = ""
    if is_start and word.head != 0:
        loose = " (no head)" if word.head is None else f" (head {word.head})"
    return f"{word.deprel}{loose}  {word.id}  {part_of_speech(word)}  {word.form}"
