"""Numbering a sentence's words anew, and with them its heads, enhanced arcs, ranges and empty nodes."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from ..sentences import ExtraRow, Sentence, Word
from ..values import UNSET, EnhancedArc, NodeId, enhanced_column


def renumbered(sentence: Sentence, replacements: Mapping[int, list[Word] | int]) -> Sentence:
    """Some words are replaced: by a list, whose first then stands for them, or by a number, the word that they join.

    The heads of the new words are old numbers.
    """
    words: list[Word] = []
    firsts = {0: 0}
    lasts = {0: 0}
    for word in sentence.words:
        parts = replacements.get(word.id, [word])
        if isinstance(parts, list):
            firsts[word.id] = len(words) + 1
            words += parts
            lasts[word.id] = len(words)
    for word_id, parts in replacements.items():
        if isinstance(parts, int):
            firsts[word_id] = lasts[word_id] = firsts[parts]
    nodes = {NodeId(old): NodeId(new) for old, new in firsts.items()}
    empties: Counter[int] = Counter()
    for row in sentence.empty_nodes:
        after = lasts[row.after]
        empties[after] += 1
        nodes[row.node] = NodeId(after, empties[after])
    new_words = []
    for number, word in enumerate(words, 1):
        deps = _renumbered_arcs(word.enhanced, NodeId(number), nodes) if word.enhanced else word.deps
        head = word.head and firsts[word.head]
        if deps == UNSET != word.deps and head is not None:  # its arcs all came from words that have joined it
            deps = f"{head}:{word.deprel}"
        new_words.append(replace(word, id=number, head=head, deps=deps))
    return replace(sentence, words=new_words, extra_rows=_renumbered_rows(sentence, nodes, lasts))


def _renumbered_rows(sentence: Sentence, nodes: Mapping[NodeId, NodeId], lasts: Mapping[int, int]) -> list[ExtraRow]:
    """`lasts` has, for each old word, the last of the words that it has become. A range of one word goes."""
    rows = []
    for row in sentence.extra_rows:
        if row.span:
            first, last = nodes[NodeId(row.span[0])].word, lasts[row.span[1]]
            if first < last:
                rows.append(ExtraRow(first - 1, row.changed(id=f"{first}-{last}").columns))
        else:
            node = nodes[row.node]
            changed = row.changed(id=str(node), deps=_renumbered_arcs(row.enhanced, node, nodes))
            rows.append(ExtraRow(node.word, changed.columns))
    return in_file_order(rows)


def with_numbers(sentence: Sentence, numbers: Mapping[int, int], earlier: Iterable[ExtraRow] = ()) -> Sentence:
    """Only the words that get a number here. Arcs from the others go, and an empty node that has none left is a root.

    An empty node follows the last word before it that stays, and there the `earlier` ones of another sentence.
    """
    nodes = {NodeId(old): NodeId(new) for old, new in {0: 0, **numbers}.items()}
    counts = Counter(row.after for row in earlier)
    first = min(numbers.values())
    for row in sentence.empty_nodes:
        after = max((new for old, new in numbers.items() if old <= row.after), default=first - 1)
        counts[after] += 1
        nodes[row.node] = NodeId(after, counts[after])

    def deps(arcs: Iterable[EnhancedArc], old: NodeId) -> str:
        return _renumbered_arcs((arc for arc in arcs if arc.head in nodes), nodes[old], nodes)

    words = []
    for word in (word for word in sentence.words if word.id in numbers):
        head = word.head and numbers.get(word.head)
        own = deps(word.enhanced, NodeId(word.id)) if word.enhanced else word.deps
        words.append(replace(word, id=numbers[word.id], head=head, deps=own))
    rows = []
    for row in sentence.extra_rows:
        if not row.span:
            node = nodes[row.node]
            own = deps(row.enhanced, row.node)
            rows.append(ExtraRow(node.word, row.changed(id=str(node), deps="0:root" if own == UNSET else own).columns))
        elif all(end in numbers for end in row.span):
            start, end = (numbers[end] for end in row.span)
            rows.append(ExtraRow(start - 1, row.changed(id=f"{start}-{end}").columns))
    return replace(sentence, words=words, extra_rows=in_file_order(rows))


def without_silent_words(sentence: Sentence, silent: Collection[int], as_empty_nodes: bool) -> Sentence:
    """Take out words that no other word hangs on. As empty nodes, they need DEPS, which the basic arcs give."""
    numbers = {0: 0}  # for a silent word, that of the word before
    nodes = {}
    number = 0
    silent_in_a_row = 0
    for word in sentence.words:
        if word.id in silent:
            silent_in_a_row += 1
            nodes[word.id] = NodeId(number, silent_in_a_row)
        else:
            silent_in_a_row = 0
            number += 1
        numbers[word.id] = number
    words = []
    rows = []
    for word in sentence.words:
        head = word.head or 0
        deps = f"{nodes.get(head, numbers[head])}:{word.deprel}" if as_empty_nodes else word.deps
        if word.id not in nodes:
            words.append(replace(word, id=numbers[word.id], head=numbers[head], deps=deps))
        elif as_empty_nodes:
            node = nodes[word.id]
            rows.append(ExtraRow.of(node.word, id=str(node), form=word.form, xpos=word.xpos, deps=deps, misc=word.misc))
    return replace(sentence, words=words, extra_rows=rows)


def with_empty_nodes(sentence: Sentence, rows: list[ExtraRow]) -> Sentence:
    """These, in their order, in place of its own. They have their old ids, or unused ones, and are numbered anew.

    Arcs from an empty node that is not among them go.
    """
    nodes = {}
    counts: Counter[int] = Counter()
    for row in rows:
        counts[row.after] += 1
        nodes[row.node] = NodeId(row.after, counts[row.after])

    def deps(arcs: Iterable[EnhancedArc], dependent: NodeId) -> str:
        return _renumbered_arcs((arc for arc in arcs if arc.head in nodes or not arc.head.empty), dependent, nodes)

    words = [replace(w, deps=deps(w.enhanced, NodeId(w.id))) if w.enhanced else w for w in sentence.words]
    rows = [row.changed(id=str(nodes[row.node]), deps=deps(row.enhanced, nodes[row.node])) for row in rows]
    return replace(sentence, words=words, extra_rows=in_file_order([*rows, *sentence.multiword_tokens]))


def _renumbered_arcs(arcs: Iterable[EnhancedArc], dependent: NodeId, nodes: Mapping[NodeId, NodeId]) -> str:
    moved = (EnhancedArc(nodes.get(head, head), label) for head, label in arcs)
    return enhanced_column(arc for arc in moved if arc.head != dependent)


def in_file_order(rows: Iterable[ExtraRow]) -> list[ExtraRow]:
    """An empty node follows its word at once, and a range stands just before its own."""
    return sorted(rows, key=lambda row: (row.after, bool(row.span)))
