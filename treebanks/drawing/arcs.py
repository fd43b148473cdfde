"""Laying out a dependency tree. A draft with cycles or missing heads is drawn as it stands."""

from collections.abc import Container
from typing import Any

from ..model.sentences import UNSET, Sentence
from .shapes import LABEL_SIZE, MARGIN, WORD_SIZE, Drawing, direction_of, mark, measured

_LEVEL, _GAP, _HEAD_OFFSET = 20, 14, 7


def draw_sentence(
    sentence: Sentence,
    marked_arcs: Container[int] = (),
    marked_tags: Container[int] = (),
    tags: list[str] | None = None,
) -> Drawing:
    """Words are spaced so that each label fits on its own arc, and arcs on one level never share a gap."""
    words = sentence.words
    tags = tags or [word.xpos if word.upos == UNSET else word.upos for word in words]
    forms = [measured(word.form, WORD_SIZE) for word in words]
    shown_tags = [measured("" if tag == UNSET else tag, LABEL_SIZE) for tag in tags]
    labels = [measured(word.deprel, LABEL_SIZE) for word in words]
    arcs, roots = [], []
    needs: dict[int, list[tuple[int, int]]] = {}  # for a word, the earlier words that it must be this far from
    for i, word in enumerate(words):
        head = -1 if word.head is None else word.head - 1
        if head >= 0 and head != i:
            left, right = (i, head) if i < head else (head, i)
            arcs.append((right - left, left, i, head))
            needs.setdefault(right, []).append((left, labels[i][1] + _GAP + _HEAD_OFFSET))
        elif word.head is not None:
            roots.append(i)
    xs: list[int] = []
    edge = MARGIN - _GAP
    for i, ((_, form), (_, tag)) in enumerate(zip(forms, shown_tags)):
        half = max(form, tag, labels[i][1] if i in roots else 0) // 2
        x = edge + _GAP + half
        for left, distance in needs.get(i, ()):
            x = max(x, xs[left] + distance)
        xs.append(x)
        edge = x + half
    width, direction = edge + MARGIN, direction_of(sentence.forms)
    if direction == "rtl":
        xs = [width - x for x in xs]
    shapes: list[tuple[Any, ...]] = [
        ("w", x, form[0], tag[0], mark(i in marked_tags))
        for i, (x, form, tag) in enumerate(zip(xs, forms, shown_tags), 1)
    ]
    levels = [0] * len(words)  # of the highest arc over the gap after each word
    for length, left, i, head in sorted(arcs):
        level = max(levels[left : left + length]) + 1
        levels[left : left + length] = [level] * length
        start = xs[head] + (_HEAD_OFFSET if xs[i] > xs[head] else -_HEAD_OFFSET)
        shapes.append(
            ("a", start, xs[i], (start + xs[i]) // 2, -2 - _LEVEL * level, labels[i][0], mark(i + 1 in marked_arcs))
        )
    top = -_LEVEL * (max(levels) + 1)
    shapes += [("r", xs[i], top, labels[i][0], mark(i + 1 in marked_arcs)) for i in roots]
    return Drawing(width, top - 2 * MARGIN, 42 + 3 * MARGIN - top, direction, shapes)
