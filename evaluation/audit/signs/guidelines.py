"""Annotation that goes against the guidelines of Universal Dependencies. What they say is in guidelines.yaml."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from ....treebanks.support import yamlfile
from ....treebanks.support.yamlfile import Spec
from ..tallies import Flags, Ints, frequencies, keyed
from ..words import NOBODY
from .mending import Mender
from .weighing import Remark, Sign

_Table = dict[str, list[str]]
_FITTING_SHARE = 0.9  # of the arcs, whose relations and tags must be those of the guidelines


class _Statements(Spec, kw_only=True):
    relations: list[str]
    allowed_tags: _Table
    usual_tags: _Table
    usual_heads: _Table
    predicating: list[str]
    joining: list[str]
    head_first: list[str]
    unchained: list[str]
    single: list[list[str]]
    leaves: _Table
    negation: dict[str, str]
    unspecified: list[str]
    name_tags: list[str]
    headless: list[str]


@cache
def _statements() -> _Statements:
    statements: _Statements = yamlfile.load(Path(__file__).with_name("guidelines.yaml"), _Statements)
    return statements


def _any_of(*cases: tuple[Flags, Callable[[int], Remark]]) -> Sign:
    def remark(row: int) -> Remark | None:
        return next((say(row) for holds, say in cases if holds[row]), None)

    return Sign(np.any([holds for holds, _ in cases], axis=0), remark)


def _either(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} or {names[-1]}" if len(names) > 1 else names[0]


def _climbed(steps: Ints) -> Ints:
    """Where each row ends by these steps from row to row. Each round doubles them."""
    while (steps[steps] != steps).any():
        steps = steps[steps]
    return steps


class Guidelines:
    """Its signs mean something only if they `apply`."""

    def __init__(self, mender: Mender) -> None:
        self._mender = mender
        self._words = words = mender.words
        self._said = said = _statements()
        self._relation = words.universal
        is_universal = words.universal.among(*said.relations)[words.attached]
        self.apply = words.tag_field == "upos" and is_universal.sum() > _FITTING_SHARE * len(is_universal)
        self._is_predicate = self._has(said.predicating)
        self._is_joined = self._has(said.joining)

    def _has(self, relations: list[str]) -> Flags:
        return self._words.count_dependents(self._relation.among(*relations)) > 0

    def _outside(self, table: _Table, rows: Ints) -> Flags:
        """For each word, whether the tag in its row of `rows` is none of those that the table has for its relation."""
        tags = self._words.tag
        is_outside = [
            [relation in table and tag != UNSET and tag not in table[relation] for tag in tags.names]
            for relation in self._relation.names
        ]
        return np.where(self._words.is_word[rows], np.array(is_outside)[self._relation.codes, tags.codes[rows]], False)

    def forbidden_tag(self) -> Sign:
        words = self._words
        table = self._said.allowed_tags

        def say(row: int) -> Remark:
            return Remark(f"UD does not allow {words.tag[row]} as `{self._relation[row]}`")

        return _any_of((self._outside(table, words.rows) & ~self._is_joined, say))

    def unusual_word(self) -> Sign:
        words = self._words
        table = self._said.usual_tags
        forbidden = self.forbidden_tag()
        is_unusual = self._outside(table, words.rows) & ~self._is_joined & ~self._is_predicate

        def say(row: int) -> Remark:
            relation = self._relation[row]
            return Remark(f"in UD `{relation}` is normally {_either(table[relation])}, not {words.tag[row]}")

        def say_unspecified(row: int) -> Remark:
            return Remark(f"`{self._relation[row]}` is only for words that no other relation fits")

        usual = _any_of((is_unusual, say), (self._relation.among(*self._said.unspecified), say_unspecified))
        strength = np.maximum(forbidden.strength, usual.strength)
        return Sign(strength, lambda row: forbidden.remark(row) or usual.remark(row))

    def unusual_head(self) -> Sign:
        words = self._words

        def say(row: int) -> Remark:
            return Remark(f"in UD `{self._relation[row]}` does not normally hang on {words.tag[words.head[row]]}")

        return _any_of((self._outside(self._said.usual_heads, words.head) & ~self._is_predicate[words.head], say))

    def wrong_shape(self) -> Sign:
        """Where a phrase has the wrong head, the arcs of that word and of all its dependents are wrong too."""
        words = self._words
        relation = self._relation
        is_backwards = relation.among(*self._said.head_first) & (words.side > 0)
        first_member = words.outermost_dependents(is_backwards)[0]
        heads_backwards = first_member != NOBODY
        is_chained = relation.among(*self._said.unchained) & (relation.codes == relation.codes[words.head])
        first_link = _climbed(np.where(is_chained, words.head, words.rows))

        def say_backwards(row: int) -> Remark:
            return Remark(f"in UD the head of `{relation[row]}` comes first", needs_more=True)

        def say_wrong_head(row: int) -> Remark:
            head = row if heads_backwards[row] else words.head[row]
            first = first_member[head]
            text = f"in UD {words.cited(first)} heads this `{relation[first]}`, not {words.cited(head)}"
            return Remark(text, needs_more=True)

        def say_chained(row: int) -> Remark:
            suggestion = self._mender.arc(row, words.head[first_link[row]], words.relation[row])
            return Remark(f"in UD every `{relation[row]}` hangs on the first word", suggestion)

        def say_leaf(row: int) -> Remark:
            head = words.head[row]
            suggestion = self._mender.arc(row, words.head[head], words.relation[row])
            return Remark(f"in UD `{relation[head]}` takes no `{relation[row]}`", suggestion)

        def say_doubled(row: int) -> Remark:
            return Remark(f"in UD {words.cited(words.head[row])} can have only one `{relation[row]}` or the like")

        return _any_of(
            (is_backwards, say_backwards),
            (is_chained, say_chained),
            (self._hangs_on_leaf(), say_leaf),
            (self._is_doubled(), say_doubled),
            (heads_backwards | heads_backwards[words.head], say_wrong_head),
        )

    def _hangs_on_leaf(self) -> Flags:
        leaves = self._said.leaves
        names = self._relation.names
        is_barred = np.array([[above in leaves and below not in leaves[above] for below in names] for above in names])
        hangs: Flags = is_barred[self._relation.codes[self._words.head], self._relation.codes]
        negation = self._said.negation.items()
        negates = self._words.feats.mapped(lambda column: all(Features.parse(column).has(*pair) for pair in negation))
        return hangs & ~negates.among(True)

    def _is_doubled(self) -> Flags:
        words = self._words
        subtypes = words.relation.mapped(lambda relation: relation.partition(":")[2]).codes
        is_doubled = np.zeros(len(words.rows), bool)
        for relations in self._said.single:
            is_one = self._relation.among(*relations)
            is_doubled[is_one] = frequencies(keyed(words.head[is_one], subtypes[is_one])) > 1
        return is_doubled

    def structured_name(self) -> Sign:
        """Two names or numbers, with no function word to show that one depends on the other."""
        words = self._words
        is_name = words.tag.among(*self._said.name_tags)
        is_bare = words.markers[0] == NOBODY

        def say(row: int) -> Remark:
            return Remark(f"`{self._relation[row]}` inside a name or number, where nothing marks the structure")

        return _any_of((is_name & is_name[words.head] & is_bare & ~self._relation.among(*self._said.headless), say))
