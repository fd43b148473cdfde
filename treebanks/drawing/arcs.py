"""Laying out a dependency tree. A draft with cycles or missing heads is drawn as it stands."""

from collections.abc import Container
from typing import Any

from ..model.parts_of_speech import part_of_speech
from ..model.sentences import UNSET, Sentence, Word
from .shapes import LABEL_SIZE, MARGIN, TAG_BASELINE, WORD_SIZE, Drawing, direction_of, mark, measured

_LEVEL = 20  # between an arc and the one above it
_GAP = 14  # between words
_HEAD_OFFSET = 7  # from the middle of a head to where its arcs start
_ARC_LIFT = 2
_Arc = tuple[int, int, int, int]  # its length, and the places of its left end, its dependent and its head


def draw_sentence(
    sentence: Sentence,
    marked_arcs: Container[int] = (),
    marked_tags: Container[int] = (),
    tags: list[str] | None = None,
) -> Drawing:
    """Words are spaced so that each label fits on its own arc, and arcs on one level never share a gap."""
    words = sentence.words
    tags = tags or [part_of_speech(word) for word in words]
    forms = [measured(word.form, WORD_SIZE) for word in words]
    shown_tags = [measured("" if tag == UNSET else tag, LABEL_SIZE) for tag in tags]
    labels = [measured(word.deprel, LABEL_SIZE) for word in words]
    arcs, roots = _arcs_and_roots(words)
    widths = [max(form[1], tag[1]) for form, tag in zip(forms, shown_tags)]
    for i in roots:
        widths[i] = max(widths[i], labels[i][1])
    xs, width = _spaced(widths, arcs, [label_width for _, label_width in labels])
    direction = direction_of(sentence.forms)
    if direction == "rtl":
        xs = [width - x for x in xs]
    shapes: list[tuple[Any, ...]] = [
        ("w", x, form[0], tag[0], mark(i in marked_tags), i)
        for i, (x, form, tag) in enumerate(zip(xs, forms, shown_tags), 1)
    ]
    levels = [0] * len(words)  # of the highest arc over the gap after each word
    for length, left, i, head in sorted(arcs):
        level = max(levels[left : left + length]) + 1
        levels[left : left + length] = [level] * length
        start = xs[head] + (_HEAD_OFFSET if xs[i] > xs[head] else -_HEAD_OFFSET)
        y = -_ARC_LIFT - _LEVEL * level
        shapes.append(("a", start, xs[i], (start + xs[i]) // 2, y, labels[i][0], mark(i + 1 in marked_arcs), i + 1))
    top = -_LEVEL * (max(levels) + 1)
    shapes += [("r", xs[i], top, labels[i][0], mark(i + 1 in marked_arcs), i + 1) for i in roots]
    return Drawing(width, top - 2 * MARGIN, TAG_BASELINE + 3 * MARGIN - top, direction, shapes)


def _arcs_and_roots(words: list[Word]) -> tuple[list[_Arc], list[int]]:
    """By places from 0. A word that is its own head is drawn as a root."""
    arcs = []
    roots = []
    for i, word in enumerate(words):
        if word.head is None:
            continue
        head = word.head - 1
        if head < 0 or head == i:
            roots.append(i)
        else:
            arcs.append((abs(i - head), i if i < head else head, i, head))
    return arcs, roots


def _spaced(widths: list[int], arcs: list[_Arc], label_widths: list[int]) -> tuple[list[int], int]:
    """The middle of each word, from left to right, and the width of the whole."""
    needs: dict[int, list[tuple[int, int]]] = {}  # for a word, the earlier words that it must be this far from
    for length, left, dependent, _ in arcs:
        needs.setdefault(left + length, []).append((left, label_widths[dependent] + _GAP + _HEAD_OFFSET))
    xs: list[int] = []
    edge = MARGIN - _GAP
    for i, width in enumerate(widths):
        x = edge + _GAP + width // 2
        for left, distance in needs.get(i, ()):
            x = max(x, xs[left] + distance)
        xs.append(x)
        edge = x + width // 2
    return xs, edge + MARGIN
