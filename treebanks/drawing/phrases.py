"""Laying out a phrase tree, with all its words on one line."""

from collections.abc import Container
from typing import Any

from msgspec import Struct

from ..model.spans import Bracket, to_brackets
from ..model.trees import Leaf, Tree
from .crossing import Chart
from .shapes import LABEL_SIZE, MARGIN, WORD_BASELINE, WORD_SIZE, Drawing, direction_of, mark, measured

_LEVEL = 32  # between a phrase and the one above it
_GAP = 12  # between labels
_TEXT_HEIGHT = 17
_STEM = 6  # from a label down to the bar over its children
_HOP = 4  # the radius of the bend by which a bar passes over another phrase's branch
_SILENT = " silent"


class _OpenPhrase(Struct):
    label: str
    left_edge: int
    words_before: int
    children: list[tuple[int, int]] = []  # the x and the level of each


class _PlacedPhrase(Struct):
    x: int
    level: int
    text: str
    children: list[tuple[int, int]]
    style: str
    crossings: tuple[int, ...] = ()  # the x of each branch that its bar passes

    def shape(self, origin: int, sign: int) -> tuple[Any, ...]:
        """With each x measured from the origin, in the direction of the sign."""
        x = origin + sign * self.x
        y = -_LEVEL * self.level
        bar_start = origin + sign * min(self.x, self.children[0][0])
        bar_end = origin + sign * max(self.x, self.children[-1][0])
        drops = [f"M{origin + sign * at} {y + _STEM}V{-_LEVEL * level - _TEXT_HEIGHT}" for at, level in self.children]
        bend = f"a{_HOP} {_HOP} 0 0 {int(sign > 0)} {2 * sign * _HOP} 0"
        hops = "".join([f"H{origin + sign * (at - _HOP)}{bend}" for at in self.crossings])
        path = f"M{x} {y}v{_STEM}M{bar_start} {y + _STEM}{hops}H{bar_end}{''.join(drops)}"
        return "p", x, y, self.text, path, self.style


class _Layout:
    """From left to right. Each phrase keeps within a strip of its own, so labels cannot overlap."""

    def __init__(self, marked_spans: Container[Bracket], marked_tags: Container[int]) -> None:
        self.edge = MARGIN
        self.leaves: list[tuple[int, str, str, str]] = []  # x, form, tag and style
        self.phrases: list[_PlacedPhrase] = []
        self._marked_spans = marked_spans
        self._marked_tags = marked_tags
        self._words = 0
        self._open = [_OpenPhrase("", MARGIN, 0)]

    def add_leaf(self, leaf: Leaf) -> None:
        parent = self._open[-1]
        form, form_width = measured(leaf.form, WORD_SIZE)
        tag, tag_width = measured(leaf.label, LABEL_SIZE)
        width = max(form_width, tag_width, measured(parent.label, LABEL_SIZE)[1]) + _GAP
        style = _SILENT
        if leaf.is_word():
            self._words += 1
            style = mark(self._words in self._marked_tags)
        x = self.edge + width // 2
        self.leaves.append((x, form, tag, style))
        parent.children.append((x, 0))
        self.edge += width

    def open_phrase(self, label: str) -> None:
        self._open.append(_OpenPhrase(label, self.edge, self._words))

    def close_phrase(self) -> None:
        phrase = self._open.pop()
        children = phrase.children
        if not children or (not phrase.label and len(children) == 1):  # the outer bracket is not drawn
            self._open[-1].children += children
            return
        text, width = measured(phrase.label, LABEL_SIZE)
        half = (width + _GAP) // 2
        x = max((children[0][0] + children[-1][0]) // 2, phrase.left_edge + half)
        level = max([level for _, level in children]) + 1
        style = mark((phrase.label, phrase.words_before, self._words) in self._marked_spans)
        self.edge = max(self.edge, x + half)
        self.phrases.append(_PlacedPhrase(x, level, text, children, style))
        self._open[-1].children.append((x, level))


class _CrossingLayout:
    """The same for a tree with discontinuous phrases."""

    def __init__(self, tree: Tree, marked_spans: Container[Bracket], marked_tags: Container[int]) -> None:
        chart = Chart(tree)
        self.edge = chart.spread() - MARGIN
        self.leaves: list[tuple[int, str, str, str]] = []
        words = 0
        for leaf, node in zip(chart.leaves, chart.leaf_nodes):
            words += leaf.is_word()
            style = mark(words in marked_tags) if leaf.is_word() else _SILENT
            self.leaves.append((node.x, measured(leaf.form, WORD_SIZE)[0], measured(leaf.label, LABEL_SIZE)[0], style))
        marked = {number for number, bracket in enumerate(to_brackets(tree)[1]) if bracket in marked_spans}
        crossings = chart.crossings()
        self.phrases: list[_PlacedPhrase] = []
        for phrase in chart.phrases:
            children = sorted((child.x, child.height) for child in phrase.children)
            text = measured(phrase.label, LABEL_SIZE)[0]
            style = mark(phrase.number in marked)
            self.phrases.append(_PlacedPhrase(phrase.x, phrase.height, text, children, style, crossings[phrase]))


def _continuous_layout(tree: Tree, marked_spans: Container[Bracket], marked_tags: Container[int]) -> _Layout:
    layout = _Layout(marked_spans, marked_tags)
    for node in tree.root.walk():
        if node is None:
            layout.close_phrase()
        elif isinstance(node, Leaf):
            layout.add_leaf(node)
        else:
            layout.open_phrase(node.label)
    return layout


def draw_tree(tree: Tree, marked_spans: Container[Bracket] = (), marked_tags: Container[int] = ()) -> Drawing:
    lay_out = _continuous_layout if tree.is_continuous else _CrossingLayout
    layout = lay_out(tree, marked_spans, marked_tags)
    width = layout.edge + MARGIN
    direction = direction_of(form for _, form, _, style in layout.leaves if style != _SILENT)
    origin, sign = (width, -1) if direction == "rtl" else (0, 1)
    shapes: list[tuple[Any, ...]] = [("l", origin + sign * x, *rest) for x, *rest in layout.leaves]
    shapes += [phrase.shape(origin, sign) for phrase in layout.phrases]
    top = -_LEVEL * max((phrase.level for phrase in layout.phrases), default=0) - _TEXT_HEIGHT - MARGIN
    return Drawing(width, top, WORD_BASELINE + MARGIN - top, direction, shapes)
