"""Laying out a phrase tree, with all its words on one line."""

from collections.abc import Container
from typing import Any

from ..model.spans import Span
from ..model.trees import Leaf, Tree
from .shapes import LABEL_SIZE, MARGIN, WORD_SIZE, Drawing, direction_of, mark, measured

_LEVEL, _GAP, _TEXT = 32, 12, 17


def draw_tree(tree: Tree, marked_spans: Container[Span] = (), marked_tags: Container[int] = ()) -> Drawing:
    """Each phrase keeps within a strip of its own, so labels cannot overlap."""
    tree.require_continuous("a drawing")
    edge, count = MARGIN, 0
    leaves: list[tuple[int, str, str, str]] = []
    phrases: list[tuple[int, int, str, list[tuple[int, int]], str]] = []
    # Each open phrase: its label, left edge and first word, and each child's x and level.
    opened: list[tuple[str, int, int, list[tuple[int, int]]]] = [("", edge, 0, [])]
    for node in tree.root.walk():
        if isinstance(node, Leaf):
            (form, wide), (tag, tag_wide) = measured(node.form, WORD_SIZE), measured(node.label, LABEL_SIZE)
            width = max(wide, tag_wide, measured(opened[-1][0], LABEL_SIZE)[1]) + _GAP
            count += node.is_word()
            style = mark(count in marked_tags) if node.is_word() else " silent"
            leaves.append((edge + width // 2, form, tag, style))
            opened[-1][3].append((edge + width // 2, 0))
            edge += width
        elif node is not None:
            opened.append((node.label, edge, count, []))
        else:
            label, left, first, children = opened.pop()
            if not children:
                continue
            if not label and len(children) == 1:  # the outer bracket
                opened[-1][3].extend(children)
                continue
            text, wide = measured(label, LABEL_SIZE)
            x = max((children[0][0] + children[-1][0]) // 2, left + (wide + _GAP) // 2)
            edge, level = max(edge, x + (wide + _GAP) // 2), max(level for _, level in children) + 1
            phrases.append((x, level, text, children, mark((label, first, count) in marked_spans)))
            opened[-1][3].append((x, level))
    width, direction = edge + MARGIN, direction_of(leaf[1] for leaf in leaves if leaf[3] != " silent")
    origin, sign = (width, -1) if direction == "rtl" else (0, 1)
    shapes: list[tuple[Any, ...]] = [("l", origin + sign * x, *rest) for x, *rest in leaves]
    for x, level, text, children, style in phrases:
        y, ends = -_LEVEL * level, [origin + sign * end for end in (min(x, children[0][0]), max(x, children[-1][0]))]
        drops = "".join([f"M{origin + sign * at} {y + 6}V{-_LEVEL * below - _TEXT}" for at, below in children])
        shapes.append(
            ("p", origin + sign * x, y, text, f"M{origin + sign * x} {y}v6M{ends[0]} {y + 6}H{ends[1]}{drops}", style)
        )
    top = -_LEVEL * max((phrase[1] for phrase in phrases), default=0) - _TEXT - MARGIN
    return Drawing(width, top, 20 + MARGIN - top, direction, shapes)
