"""Where a sentence's words, empty nodes and arcs go, for any kind of picture. A draft is laid out as it stands."""

from collections.abc import Collection
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from ..model.parts_of_speech import part_of_speech
from ..model.sentences import UNSET, ExtraRow, Sentence
from ..model.values import EnhancedArc, NodeId
from .shapes import LABEL_SIZE, MARGIN, WORD_SIZE, measured

HEAD_OFFSET = 7  # from the middle of a head to where its arcs start
_GAP = 14  # between words
_STACKING_ORDER = attrgetter("length", "left")
MarkedArcs = Collection[tuple[int, EnhancedArc]]  # each with the id of its dependent


class Arc(Struct, gc=False):
    """Between columns, counted from 0. That of a root has its dependent for a head."""

    dependent: int
    head: int
    label: str
    is_marked: bool = False
    left: int = 0
    length: int = 0
    level: int = 0  # from 1, once it is stacked

    def __post_init__(self) -> None:
        self.left = self.head if self.head < self.dependent else self.dependent
        self.length = abs(self.dependent - self.head)


class Token(NamedTuple):
    """A multiword token, by the columns of its first and last word."""

    first: int
    last: int
    form: str


def added_arcs(sentence: Sentence, marked: MarkedArcs = ()) -> list[tuple[NodeId, EnhancedArc]]:
    """The enhanced arcs into each node. A word with only a copy of its basic arc is left out, unless marked."""
    arcs = []
    for word in sentence.words:
        if word.deps == UNSET:
            continue
        own = word.enhanced
        is_copy = len(own) == 1 and own[0] == ((word.head, 0), word.deprel)
        if not is_copy or (word.id, own[0]) in marked:
            arcs += [(NodeId(word.id), arc) for arc in own]
    for row in sentence.empty_nodes:
        arcs += [(row.node, arc) for arc in row.enhanced]
    return sorted(arcs)


class Columns:
    """A column for each word and each empty node, from left to right, so far apart that each label fits on its arc."""

    def __init__(self, sentence: Sentence, tags: list[str] | None = None, marked: MarkedArcs = ()) -> None:
        words = sentence.words
        self.forms = sentence.forms
        self.tags = ["" if tag == UNSET else tag for tag in tags or map(part_of_speech, words)]
        self.ids = [word.id for word in words]  # 0 for an empty node
        self._empty_nodes: dict[NodeId, int] = {}
        for row in sentence.empty_nodes:
            self._add_empty_node(row)
        self._words = {word: column for column, word in enumerate(self.ids) if word}
        self.basic = [
            Arc(column, self._words.get(word.head, column), word.deprel)
            for word, column in zip(words, self._words.values())
            if word.head is not None
        ]
        self.enhanced = [self._enhanced_arc(node, arc, marked) for node, arc in added_arcs(sentence, marked)]
        self.tokens = [
            Token(self._words[span[0]], self._words[span[1]], row["form"])
            for row in sentence.extra_rows
            if (span := row.span) and span[0] < span[1] and span[1] in self._words
        ]
        self.texts = [
            (measured(form, WORD_SIZE), measured(tag, LABEL_SIZE)) for form, tag in zip(self.forms, self.tags)
        ]
        self.widths = self._widths()
        self.xs, self.width = self._spaced()

    def _add_empty_node(self, row: ExtraRow) -> None:
        column = row.after + len(self._empty_nodes)
        self._empty_nodes[row.node] = column
        self.ids.insert(column, 0)
        self.forms.insert(column, row["id"] if row["form"] == UNSET else row["form"])
        self.tags.insert(column, next((row[name] for name in ("upos", "xpos") if row[name] != UNSET), ""))

    def _column_of(self, node: NodeId) -> int | None:
        return self._empty_nodes.get(node) if node.empty else self._words.get(node.word)

    def _enhanced_arc(self, node: NodeId, arc: EnhancedArc, marked: MarkedArcs) -> Arc:
        """A head that the sentence lacks is written into the label."""
        dependent = self._column_of(node) or 0
        head = self._column_of(arc.head)
        is_loose = arc.head != NodeId(0) and head in (None, dependent)
        label = f"{arc.head}:{arc.label}" if is_loose else arc.label
        return Arc(dependent, dependent if head is None else head, label, not node.empty and (node.word, arc) in marked)

    def _widths(self) -> list[int]:
        widths = [form if form > tag else tag for (_, form), (_, tag) in self.texts]  # quicker than `max`
        for arc in self.basic + self.enhanced:
            if not arc.length:
                widths[arc.dependent] = max(widths[arc.dependent], measured(arc.label, LABEL_SIZE)[1])
        return widths

    def _spaced(self) -> tuple[list[int], int]:
        """The middle of each column, and the width of the whole."""
        needs: dict[int, list[tuple[int, int]]] = {}  # for a column, the earlier ones that it must be this far from
        for arc in self.basic + self.enhanced:
            if arc.length:
                room = measured(arc.label, LABEL_SIZE)[1] + _GAP + HEAD_OFFSET
                needs.setdefault(arc.left + arc.length, []).append((arc.left, room))
        for first, last, form in self.tokens:
            needs.setdefault(last, []).append((first, measured(form, LABEL_SIZE)[1]))
        xs: list[int] = []
        edge = MARGIN - _GAP
        for i, width in enumerate(self.widths):
            x = edge + _GAP + width // 2
            for left, distance in needs.get(i, ()):
                if x < xs[left] + distance:
                    x = xs[left] + distance
            xs.append(x)
            edge = x + width // 2
        return xs, edge + MARGIN

    def stacked(self, arcs: list[Arc]) -> list[Arc]:
        """The arcs with their levels. Arcs on one level never share a gap, and roots come last and reach past all."""
        levels = [0] * len(self.ids)  # of the farthest arc over the gap after each column
        spanning = sorted([arc for arc in arcs if arc.length], key=_STACKING_ORDER)
        for arc in spanning:
            left = arc.left
            right = left + arc.length
            arc.level = max(levels[left:right]) + 1
            levels[left:right] = [arc.level] * arc.length
        roots = [arc for arc in arcs if not arc.length]
        top = max(levels, default=0) + 1
        for arc in roots:
            arc.level = top
        return spanning + roots
