"""From a phrase tree to a first dependency tree, by the head table and the label table."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import or_
from typing import Any, NamedTuple

from ...treebanks.model.arcs import dependents_of
from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import UNSET, with_attribute
from ...treebanks.model.trees import EMPTY, METADATA, OUTER_LABELS, Leaf, Phrase, coindex
from ...treebanks.patterns import Facts
from .. import provenance
from ..packs.loading import Pack
from ..provenance import Note, Origin, Site
from ..rewriting.draft import Draft, Token
from .heads import HeadTable
from .labels import LabelTable, Mapping
from .recutting import Prepared

_NO_TOKEN = Token("", "", "", "")
_Arc = tuple[str, int, Origin]


class Symbol:
    """A child as its parent's rules see it. Symbols are shared, so that a production is a cheap key."""

    __slots__ = ("empty", "is_phrase", "label", "top_facts")

    def __init__(self, label: str, is_phrase: bool, empty: bool, top_facts: int) -> None:
        self.label, self.is_phrase, self.empty, self.top_facts = label, is_phrase, empty, top_facts


class Decision(NamedTuple):
    """All that follows from a production: a phrase's label and its children's."""

    head: int
    facts: int  # for the head word
    symbol: Symbol
    arcs: list[tuple[int, str, int, Origin]]  # a child, its relation, its head word's new facts, and the rule
    open_arcs: list[tuple[int, list[Mapping], int]]  # children whose rule depends on more than the production
    remarks: tuple[list[Note], str | None] | None  # what to count, and the phrase's index
    origin: Origin


class Projector:
    def __init__(self, pack: Pack, facts: Facts) -> None:
        self._pack, self._facts, self._vocabulary = pack, facts, facts.vocabulary
        self._heads = HeadTable(pack.heads, facts.vocabulary)
        self._labels = LabelTable(pack.labels, facts, pack.root_relation, pack.default_relation)
        self._symbol = lru_cache(maxsize=1 << 14)(self._new_symbol)
        self._unknown = lru_cache(maxsize=1 << 14)(self._unknown_parts)
        # Productions and words repeat heavily; the limits keep memory flat.
        self._arc = lru_cache(maxsize=1 << 14)(self._new_arc)
        self._decide = lru_cache(maxsize=1 << 15)(self._new_decision)
        self._leaves = lru_cache(maxsize=1 << 15)(self._leaf_reader())

    def _new_symbol(self, label: str, is_phrase: bool, empty: bool) -> Symbol:
        return Symbol(label, is_phrase, empty, self._facts.of("top", label))

    def _unknown_parts(self, label: str, kind: str) -> list[Note]:
        if label in OUTER_LABELS and kind == "phrases":
            return []
        return [(provenance.UNKNOWN, part) for part in self._vocabulary.unknown_parts(label, kind)]

    def _leaf_reader(self) -> Any:
        normal_form = self._pack.settings.normalize

        def read(leaf: Leaf) -> tuple[Token | None, int, Symbol | None, tuple[list[Note], str | None] | None]:
            """The leaf's columns, facts and symbol, and any remarks."""
            tag, form = leaf.label, leaf.form
            if leaf.role == METADATA:
                return None, 0, None, ([(provenance.METADATA, tag)], None)
            if leaf.role == EMPTY:
                notes = [(provenance.EMPTIES, "")] * (self._pack.settings.empty_elements != "keep")
                facts = self._facts.of_empty(form, tag) | self._facts.of("phrase", tag)
                return (
                    Token(form, UNSET, tag, UNSET),
                    facts,
                    self._symbol(tag, False, True),
                    (notes, coindex(leaf)),
                )
            notes, misc = self._unknown(tag, "tags"), UNSET
            lemma, xpos, multiword = (
                (leaf.lemma, leaf.xpos, leaf.multiword) if type(leaf) is Prepared else (UNSET, None, None)
            )
            if normal_form and normal_form != "no":
                typed, form = form, unicodedata.normalize(normal_form, form)
                lemma = unicodedata.normalize(normal_form, lemma)
                multiword = multiword and (unicodedata.normalize(normal_form, multiword[0]), multiword[1])
                if typed != form:
                    notes, misc = [*notes, (provenance.NORMALIZED, "")], _original(typed, form)
            index_of_tag = coindex(leaf)
            remarks = (notes, index_of_tag) if notes or index_of_tag else None
            token = Token(form, lemma, xpos or tag, misc, multiword)
            return token, self._facts.of_word(form, tag, lemma), self._symbol(tag, False, False), remarks

        return read

    def _new_arc(self, child: Symbol, parent: str, head: str, left: bool) -> tuple[_Arc | None, list[Mapping], int]:
        """The child's arc if its sisters cannot matter, the rules that may label it, and its head word's new facts."""
        rules = self._labels.candidates(child.label, parent, head, "left" if left else "right")
        facts = child.top_facts | self._facts.of("parent", parent)
        return self._certain_arc(rules, facts), rules, facts

    def _certain_arc(self, rules: list[Mapping], facts: int) -> _Arc | None:
        if len(rules) > 1 or rules[0] is self._labels.default:
            return None
        return rules[0].relation, facts | self._facts.of("relation", rules[0].relation), rules[0].origin

    def _new_decision(self, label: str, *children: Symbol) -> Decision:
        # Empty children are no context for their sisters, and head only a phrase that is all empty.
        filled = [i for i, child in enumerate(children) if not child.empty]
        visible = filled or list(range(len(children)))
        names = [children[i].label for i in visible]
        chosen, origin, by_default = self._heads.choose(label, names, [children[i].is_phrase for i in visible])
        head, notes = visible[chosen], list(self._unknown(label, "phrases"))
        if by_default and len(filled) > 1:
            notes.append((provenance.DEFAULT_HEAD, split_label(label, self._vocabulary.separator).category or "outer"))
        arcs, open_arcs, head_label = [], [], names[chosen]
        for i, child in enumerate(children):
            if i != head:
                arc, rules, facts = self._arc(child, label, head_label, i < head)
                if arc:
                    arcs.append((i, *arc))
                else:
                    rules = self._labels.among_sisters(rules, names, bisect_left(visible, i), bisect_right(visible, i))
                    if arc := self._certain_arc(rules, facts):
                        arcs.append((i, *arc))
                    else:
                        open_arcs.append((i, rules, facts))
        index = split_label(label, self._vocabulary.separator).index
        remarks = (notes, index) if notes or index else None
        # The outer bracket is no phrase of the grammar: the root's largest phrase is the one inside it.
        symbol = children[head] if label in OUTER_LABELS else self._symbol(label, True, not filled)
        return Decision(head, self._facts.of("phrase", label), symbol, arcs, open_arcs, remarks, origin)

    def __call__(self, root: Phrase, notes: Counter[Note], tracing: bool) -> Draft | None:
        """The first dependency tree, or None if there are no words. This is the hot loop, so it stays in one piece."""
        read_leaf, decide = self._leaves, self._decide
        tokens, facts = [_NO_TOKEN], [0]
        heads, relations, sisters = [0], [""], [[0]]
        indices: dict[int, set[str]] = {}
        sites: dict[int, Site] = {}
        trace: list[list[Origin]] | None = [[]] if tracing else None
        # The phrase being read: its label and its children's symbols, their head words, and the children to come.
        production: list[Any] = [""]
        words: list[int] = []
        unread: Iterator[Phrase | Leaf] = iter([root])
        above, last_choice = [], []
        while True:
            for child in unread:
                if type(child) is Phrase:
                    above.append((production, words, unread))
                    production, words, unread = [child.label], [], iter(child.children)
                    break
                token, word_facts, symbol, remarks = read_leaf(child)
                if remarks:
                    _record(remarks, len(tokens), notes, indices)
                if token:
                    words.append(len(tokens))
                    production.append(symbol)
                    tokens.append(token)
                    facts.append(word_facts)
                    heads.append(0)
                    relations.append("")
                    sisters.append(words)
                    if trace:
                        trace.append([])
            else:
                if not above:
                    break
                if not words:
                    production, words, unread = above.pop()
                    continue
                head_child, phrase_facts, symbol, arcs, open_arcs, remarks, origin = decide(*production)
                head = words[head_child]
                if open_arcs:
                    grandparent, level = above[-1][0][0], len(above) - (root.label in OUTER_LABELS)
                    arcs = arcs + self._settle(open_arcs, production, words, facts, head, grandparent, level, notes)
                for i, relation, new_facts, rule in arcs:
                    word = words[i]
                    heads[word], relations[word], sisters[word] = head, relation, words
                    facts[word] |= new_facts
                    if trace:
                        trace[word] += origin, rule
                if trace and arcs:
                    last_choice, labels = [origin], tuple(child.label for child in production[1:])
                    sites |= {words[arc[0]]: Site(production[0], labels, arc[0], head_child) for arc in arcs}
                facts[head] |= phrase_facts
                if remarks:
                    _record(remarks, head, notes, indices)
                production, words, unread = above.pop()
                production.append(symbol)
                words.append(head)
        if not words or production[1].empty:
            return None
        (head,), relation = words, self._pack.root_relation
        relations[head], sisters[head] = relation, words
        facts[head] |= self._facts.of("relation", relation) | production[1].top_facts
        if trace:
            trace[head] += last_choice
            sites[head] = Site(children=(production[1].label,))
        return Draft(
            facts, heads, dependents_of(heads), sisters, indices,
            tokens=tokens, relations=relations, table=self._facts, present=reduce(or_, facts), trace=trace, sites=sites,
        )  # fmt: skip

    def _settle(
        self,
        open_arcs: list[tuple[int, list[Mapping], int]],
        production: list[Any],
        words: list[int],
        facts: list[int],
        head: int,
        grandparent: str,
        level: int,
        notes: Counter[Note],
    ) -> list[tuple[int, str, int, Origin]]:
        arcs = []
        for i, candidates, new_facts in open_arcs:
            rule = self._labels.choose(candidates, facts[words[i]], facts[head], grandparent, level)
            if rule is self._labels.default and not production[i + 1].empty:
                notes[provenance.DEFAULT_RELATION, f"{production[i + 1].label} in {production[0] or 'outer'}"] += 1
            arcs.append((i, rule.relation, new_facts | self._facts.of("relation", rule.relation), rule.origin))
        return arcs


def _original(typed: str, form: str) -> str:
    """MISC for a normalized word. The letters concerned are written as \\uXXXX, since MISC must be normalized too."""
    item = with_attribute(UNSET, "OrigForm", typed)
    changed = {letter for letter in typed if unicodedata.combining(letter) or letter not in form}
    return "".join(f"\\u{ord(c):04X}" if c in changed and not c.isascii() and ord(c) < 1 << 16 else c for c in item)


def _record(
    remarks: tuple[list[Note], str | None], word: int, notes: Counter[Note], indices: dict[int, set[str]]
) -> None:
    found, index = remarks
    notes.update(found)
    if index:
        indices.setdefault(word, set()).add(index)
