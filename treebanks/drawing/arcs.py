"""The shapes of a dependency tree: its basic arcs above the words, and its tokens and enhanced arcs under them."""

from collections.abc import Container
from typing import Any

from ..model.sentences import Sentence
from .columns import HEAD_OFFSET, Arc, Columns, MarkedArcs
from .shapes import LABEL_SIZE, MARGIN, TAG_BASELINE, Drawing, direction_of, mark, measured

_LEVEL = 20  # between an arc and the next one over it
_ARC_LIFT = 2
_UNDER_THE_WORDS = 62  # the workbench writes the words' numbers above this
_TOKEN_HEIGHT = 20
_Shape = tuple[Any, ...]


def draw_sentence(
    sentence: Sentence,
    marked_arcs: Container[int] = (),
    marked_tags: Container[int] = (),
    tags: list[str] | None = None,
    marked_enhanced: MarkedArcs = (),
) -> Drawing:
    columns = Columns(sentence, tags, marked_enhanced)
    direction = direction_of(sentence.forms)
    xs = [columns.width - x for x in columns.xs] if direction == "rtl" else columns.xs
    shapes: list[_Shape] = [
        ("w", x, form[0], tag[0], mark(word in marked_tags), word) if word else ("n", x, form[0], tag[0])
        for x, (form, tag), word in zip(xs, columns.texts, columns.ids)
    ]
    arcs = columns.stacked(columns.basic)
    top = -_LEVEL * (max([arc.level for arc in arcs if arc.length], default=0) + 1)
    for arc in arcs:
        word = columns.ids[arc.dependent]
        label = measured(arc.label, LABEL_SIZE)[0]
        if arc.length:
            start, end, middle = _ends(arc, xs)
            shapes.append(
                ("a", start, end, middle, -_ARC_LIFT - _LEVEL * arc.level, label, mark(word in marked_arcs), word)
            )
        else:
            shapes.append(("r", xs[arc.dependent], top, label, mark(word in marked_arcs), word))
    under, bottom = _under_the_words(columns, xs)
    return Drawing(columns.width, top - 2 * MARGIN, bottom + 3 * MARGIN - top, direction, shapes + under)


def _ends(arc: Arc, xs: list[int]) -> tuple[int, int, int]:
    """Where an arc starts and ends, and its middle."""
    end = xs[arc.dependent]
    start = xs[arc.head] + (HEAD_OFFSET if end > xs[arc.head] else -HEAD_OFFSET)
    return start, end, (start + end) // 2


def _under_the_words(columns: Columns, xs: list[int]) -> tuple[list[_Shape], int]:
    """The shapes, and how far down they reach."""
    shapes: list[_Shape] = []
    bottom = TAG_BASELINE
    floor = _UNDER_THE_WORDS
    for first, last, form in columns.tokens:
        ends = sorted([(xs[first], first), (xs[last], last)])
        left = ends[0][0] - columns.widths[ends[0][1]] // 2
        right = ends[1][0] + columns.widths[ends[1][1]] // 2
        shapes.append(("m", left, right, (left + right) // 2, _UNDER_THE_WORDS, measured(form, LABEL_SIZE)[0]))
        bottom = floor = _UNDER_THE_WORDS + _TOKEN_HEIGHT
    if not columns.enhanced:
        return shapes, bottom
    for arc in columns.stacked(columns.enhanced):
        y = floor + _ARC_LIFT + _LEVEL * arc.level
        bottom = max(bottom, y)
        start, end, middle = _ends(arc, xs) if arc.length else [xs[arc.dependent]] * 3
        start_y = floor if arc.length else y
        label = measured(arc.label, LABEL_SIZE)[0]
        shapes.append(("e", start, end, middle, y, label, mark(arc.is_marked), start_y, floor))
    return shapes, bottom
