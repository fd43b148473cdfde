"""Doubts about phrases: words that are bracketed otherwise elsewhere, and configurations that are rare."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.spans import Bracket, all_spans, has_gap, places_in_sentence, to_brackets
from ...treebanks.model.trees import Leaf, Tree
from ...treebanks.support.memo import memoized
from .findings import Account, Doubt, Suggestion
from .signs.repeats import elsewhere, repeated
from .signs.weighing import Evidence, Remark, Sign, times
from .tallies import Flags, Ints, Tally, frequencies, keyed
from .words import Column, Words

_LOG_ODDS = -3.9
_LONGEST_REPEAT = 30
_CLEAR_MAJORITY = 2  # times as many, for a suggestion
_OUTNUMBERED = 5
_OVERWHELMED = 30
_RARE = 5  # times
_LEAST_SCORE = 0.04
_TOP = "the top"


class Node(NamedTuple):
    """A phrase. Its label has no indices, and its children and parent no functions either."""

    tree: int
    bracket: Bracket
    label: str
    children: tuple[str, ...]
    parent: str = _TOP


@memoized
def _bare(label: str) -> str:
    return split_label(label)._replace(index=None, gap=None).join()


def _category(label: str) -> str:
    return split_label(label).category


def flattened(tree: Tree, number: int) -> tuple[Sentence, list[Node]]:
    """A tree's words, each with its parent's category in place of a relation, and its phrases."""
    leaves, spans = all_spans(tree.root, Leaf.is_word)
    words = [replace(leaf.as_word(), id=place + 1) for leaf, place in zip(leaves, places_in_sentence(leaves))]
    nodes: list[Node] = []
    waiting: list[tuple[int, int, int]] = []  # the start, end and place of each phrase that has no parent yet
    for (label, start, end), bracket in zip(spans, to_brackets(tree)[1]):
        children = []
        unread = end
        while unread > start:
            if waiting and waiting[-1][1] == unread:
                unread, _, child = waiting.pop()
                nodes[child] = nodes[child]._replace(parent=_category(label))
                children.append(_category(nodes[child].label))
            else:
                unread -= 1
                words[unread].deprel = _category(label)
                children.append(_category(words[unread].xpos))
        waiting.append((start, end, len(nodes)))
        nodes.append(Node(number, bracket, _bare(label), tuple(reversed(children))))
    return Sentence(sorted(words, key=lambda word: word.id)), nodes


def _rare_label(nodes: Sequence[Node], categories: Column) -> Sign:
    tally = Tally(Column(node.children for node in nodes).codes, categories.codes)

    def remark(index: int) -> Remark | None:
        if not tally.is_outnumbered(index, _OUTNUMBERED):
            return None
        node = nodes[index]
        rival = categories[tally.rival(index)]
        text = f"{categories[index]} over {' '.join(node.children)}: {times(tally.same[index])} here"
        label = split_label(node.bracket[0])._replace(category=rival).join()
        suggestion = Suggestion(label=label) if tally.is_outnumbered(index, _OVERWHELMED) else None
        return Remark(f"{text}, against {tally.rivals[index]:,} {rival}", suggestion)

    return Sign(tally.surprise(), remark)


def _counts(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """How often each row's two values go together, and how often each occurs."""
    return frequencies(keyed(first, second)), frequencies(first), frequencies(second)


def _rare_parent(nodes: Sequence[Node]) -> Sign:
    labels = Column(node.label for node in nodes)
    together, uses, parents = _counts(labels.codes, Column(node.parent for node in nodes).codes)

    def remark(index: int) -> Remark | None:
        node = nodes[index]
        text = f"{node.label} under {node.parent}: {together[index]:,} of {uses[index]:,} {node.label}"
        return Remark(text) if together[index] <= _RARE else None

    return Sign(np.log(np.minimum(uses, parents) / together) * (together <= _RARE), remark)


def _rare_neighbours(nodes: Sequence[Node]) -> Sign:
    """Two children that are common in such phrases, but not side by side. A phrase's edges count as children."""
    pairs = [
        (index, (_category(node.label), left), (_category(node.label), right))
        for index, node in enumerate(nodes)
        for left, right in pairwise(["", *node.children, ""])
    ]
    owners = np.array([index for index, _, _ in pairs])
    together, lefts, rights = _counts(*(Column(pair[side] for pair in pairs).codes for side in (1, 2)))
    surprise = np.log(np.minimum(lefts, rights) / together) * (together <= _RARE)
    strength = np.zeros(len(nodes))
    np.maximum.at(strength, owners, surprise)

    def remark(index: int) -> Remark | None:
        start, end = np.searchsorted(owners, [index, index + 1])
        rarest = start + surprise[start:end].argmax()
        _, (category, left), (_, right) = pairs[rarest]
        what = f"{left} just before {right}" if left and right else f"{left} last" if left else f"{right} first"
        counts = [f"{n[rarest]:,} {child}" for child, n in [(left, lefts), (right, rights)] if child]
        text = f"{category} with {what}: {times(together[rarest])} here, of {' and '.join(counts)} in {category}"
        return Remark(text) if strength[index] else None

    return Sign(strength, remark)


class _Repeats:
    """Sequences that recur between the same two words, with the labels that stand over just them.

    A sequence that is a phrase elsewhere and none here is added to `nodes`, without a label.
    """

    def __init__(self, words: Words, nodes: list[Node]) -> None:
        self._words = words
        self._nodes = nodes
        self._over: dict[int, dict[int, list[int]]] = {}  # the phrases by length and first row, the lowest first
        self.found: dict[int, tuple[float, Remark]] = {}
        for index, node in enumerate(nodes):
            if not has_gap(node.bracket):
                _, start, end = node.bracket[:3]
                row = int(words.starts[node.tree]) + 1 + start
                self._over.setdefault(end - start, {}).setdefault(row, []).append(index)
        for length, starts, keys in repeated(words, _LONGEST_REPEAT):
            keys = keyed(keys, words.form.codes[starts - 1], words.form.codes[starts + length])
            recurs = frequencies(keys) > 1
            self._compare(length, starts[recurs], keys[recurs])

    def _labels(self, length: int, row: int) -> tuple[str, ...]:
        return tuple(self._nodes[index].label for index in self._over.get(length, {}).get(row, ()))

    def _compare(self, length: int, starts: Ints, keys: Ints) -> None:
        words = self._words
        labels = Column(self._labels(length, row) for row in starts.tolist())
        tally = Tally(keys, labels.codes)
        dissent = tally.dissent()
        for index in np.flatnonzero(tally.rivals >= tally.same).tolist():
            row = int(starts[index])
            own, other = labels[index], labels[tally.rival(index)]
            sequence = f"in {words.quoted(row - 1, row + length)}, {words.quoted(row, row + length - 1)}"
            here, there = (" over ".join(reversed(chain)) or "no phrase" for chain in (own, other))
            text = f"{sequence} is {here} here, but {there} {elsewhere(words, tally, index, starts)}"
            node = self._node_at(length, row)
            suggestion = None
            if own and other and own[:-1] == other[:-1] and tally.is_outnumbered(index, _CLEAR_MAJORITY):
                old = split_label(self._nodes[node].bracket[0])
                suggestion = Suggestion(label=split_label(other[-1])._replace(index=old.index, gap=old.gap).join())
            self.found[node] = (dissent[index], Remark(text, suggestion))

    def _node_at(self, length: int, row: int) -> int:
        if phrases := self._over.get(length, {}).get(row):
            return phrases[-1]
        start = int(self._words.number[row]) - 1
        self._nodes.append(Node(int(self._words.sentence[row]), ("", start, start + length), "", ()))
        return len(self._nodes) - 1

    def sign(self) -> Sign:
        strength = np.zeros(len(self._nodes))
        strength[list(self.found)] = [dissent for dissent, _ in self.found.values()]
        return Sign(strength, lambda index: self.found[index][1] if index in self.found else None)


def doubts_about_phrases(words: Words, nodes: list[Node]) -> Iterator[Doubt]:
    if not nodes:
        return
    categories = Column(_category(node.label) for node in nodes)
    rarities = [(0.3, _rare_label(nodes, categories)), (0.15, _rare_parent(nodes)), (0.15, _rare_neighbours(nodes))]
    repeats = _Repeats(words, nodes).sign()
    missing = np.zeros(len(nodes) - len(categories.codes))  # the phrases that `_Repeats` has added
    signs = [
        (weight, sign._replace(strength=np.concatenate([sign.strength, missing], dtype=float)))
        for weight, sign in rarities
    ]
    evidence = Evidence(_LOG_ODDS, [(3.5, repeats), *signs])

    def account(index: int) -> Account:
        bracket = nodes[index].bracket
        reasons, suggestion = evidence.remarks(index)
        return Account(str(bracket), reasons or [f"{bracket[0]} is somewhat unusual here"], suggestion, bracket)

    is_doubtful: Flags = evidence.scores > _LEAST_SCORE
    for score, index in evidence.ranked(is_doubtful):
        node = nodes[index]
        yield Doubt(score, "phrase", node.tree, node.bracket[1] + 1, partial(account, index))
