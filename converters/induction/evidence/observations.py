"""A sample's drafts as columns of numbers, with a row for each word or empty element. Row 0 stands for no word."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from ....treebanks.model.sentences import Word
from ....treebanks.model.trees import METADATA, OUTER_LABELS, Leaf, Tree
from ....treebanks.model.values import UNSET, Attributes, Features, universal
from ...provenance import Site
from ...rewriting.draft import Draft
from .mining import NOT_RELATION, Codes, Column, Feature, Integers
from .sketch import Sketch

Columns = dict[Feature, Integers]
FUNCTION = "function"
_CATEGORY_VIEWS = ("group", "family", "ending", "category")  # of equally good tests, the first is taken
_MOST_VALUES = 60  # of a field in MISC; one with more is no class of words
_SISTER_LINKS = {"previous-sister": -1, "next-sister": 1}
_TESTABLE = re.compile(r"[^\s=|]+")


def gold_arcs(draft: Draft, gold: list[Word]) -> list[tuple[int, str] | None]:
    """For each place of the draft, its gold head as a place and its gold relation, if those are known."""
    places = [0, *draft.word_places()]
    arcs: list[tuple[int, str] | None] = [None] * len(draft.heads)
    for place, word in zip(places[1:], gold):
        if word.head is not None:
            arcs[place] = places[word.head], word.deprel
    return arcs


def of_node(node: str, columns: Columns, rows: Integers | None = None) -> dict[Feature, Column]:
    """The columns under a node's name. `rows` has that node for each row."""
    named: dict[Feature, Column] = {}
    for feature, column in columns.items():
        named[feature._replace(node=node)] = column if rows is None else partial(_at, column, rows)
    return named


def _at(column: Integers, rows: Integers) -> Integers:
    return column[rows]


def prepared_leaves(sketch: Sketch, trees: Iterable[Tree]) -> list[Leaf]:
    """One for each place of the trees' drafts."""
    prepare = sketch.converter(is_prepared=True).prepare
    return [leaf for tree in trees for leaf in prepare(tree).root.leaves() if leaf.role != METADATA]


def parent_of(site: Site) -> str:
    """No pattern names the outer bracket."""
    return "" if site.parent in OUTER_LABELS else site.parent


def exclusive_sets(combinations: set[tuple[str, ...]]) -> list[set[str]]:
    """Sets of functions of which no label has two, so that a column can say which one it has."""
    companions: defaultdict[str, set[str]] = defaultdict(set)
    for functions in sorted(combinations, key=lambda functions: (len(functions), functions)):
        for function in functions:
            companions[function].update(functions)
    sets: list[set[str]] = []
    for function, others in companions.items():
        fitting = next((found for found in sets if found.isdisjoint(others)), None)
        if fitting is None:
            sets.append({function})
        else:
            fitting.add(function)
    return sets


class Coder:
    """Makes columns from leaves and labels, and writes the tests that were found on them."""

    def __init__(self, sketch: Sketch) -> None:
        self.codes = Codes()
        self._groups = sketch.parent.settings.groups if sketch.parent else sketch.settings.get("groups", {})
        self._patterns = sketch.patterns

    def coded(self, values: Iterable[str | None]) -> Integers:
        return np.insert(self.codes(values), 0, 0)

    def category(self, label: str) -> str | None:
        return self._patterns(label).category

    def label_columns(self, key: str, labels: list[str], numbers: Integers | None = None) -> Columns:
        """With `numbers`, the labels are distinct ones, of which those choose one for each row."""
        patterns = list(map(self._patterns, labels))
        views = {Feature("", key, "", view): [getattr(found, view) for found in patterns] for view in _CATEGORY_VIEWS}
        for number, functions in enumerate(exclusive_sets({found.functions for found in patterns})):
            values = [next((name for name in found.functions if name in functions), None) for found in patterns]
            views[Feature("", key, f"{FUNCTION} {number}")] = values
        columns: Columns = {}
        for feature, values in views.items():
            column = self.codes(values)
            column = np.insert(column if numbers is None else column[numbers], 0, 0)
            if column.any():
                columns[feature] = column
        return columns

    def leaf_columns(self, leaves: list[Leaf]) -> Columns:
        """All that a test can ask of a word alone. Empty elements have no values."""
        columns = self.label_columns("tag", [leaf.label for leaf in leaves])
        # A tag such as * would be a wildcard as a pattern
        unnamed = self.coded(None if self.category(leaf.label) else leaf.as_word().xpos for leaf in leaves)
        if unnamed[1:][[leaf.is_word() for leaf in leaves]].any():
            columns[Feature("", "xpos")] = unnamed
        columns |= self.word_columns(leaves, str.casefold)
        is_word = np.array([False, *(leaf.is_word() for leaf in leaves)])
        return {feature: column * is_word for feature, column in columns.items()}

    def word_columns(self, words: Sequence[Leaf | Word], fold: Callable[[str], str]) -> Columns:
        """Those of the fields that leaves and words have alike."""
        columns = self._field_columns("feature", [Features.parse(word.feats) for word in words])
        columns |= self._field_columns("misc", [Attributes.parse(word.misc) for word in words])
        if 2 * sum(word.lemma != UNSET for word in words) > len(words):
            columns[Feature("", "lemma")] = self.coded(None if w.lemma == UNSET else fold(w.lemma) for w in words)
        columns[Feature("", "form")] = self.coded(fold(word.form) for word in words)
        return columns

    def _field_columns(self, key: str, fields: list[Features] | list[Attributes]) -> Columns:
        values: defaultdict[str, set[str]] = defaultdict(set)
        for items in {id(items): items for items in fields}.values():
            for name, value in items.items():
                values[name].add(value)
        return {
            Feature("", key, name): self.coded(f"{name}={items[name]}" if name in items else None for items in fields)
            for name, found in values.items()
            if len(found) <= _MOST_VALUES and all(map(_TESTABLE.fullmatch, [name, *found]))
        }

    def written(self, tests: Mapping[Feature, list[int]]) -> dict[str, dict[str, Any]]:
        """The tests by node, as they stand in a rule. The parts of one key become one test."""
        names = self.codes.values()
        parts: defaultdict[tuple[str, str], list[list[str]]] = defaultdict(list)
        for feature in sorted(tests, key=lambda feature: feature.part.startswith(FUNCTION)):
            parts[feature.node, feature.key].append([names[number] for number in tests[feature]])
        nodes: dict[str, dict[str, Any]] = {}
        for (node, key), choices in parts.items():
            if len(choices) > 1 and key not in ("feature", "misc"):
                choices[0] = [member for name in choices[0] for member in self._groups.get(name, [name])]
            values = list(map(("|" if key in ("feature", "misc") else "").join, product(*choices)))
            value = values[0] if len(values) == 1 else values
            if key == NOT_RELATION.key:
                nodes.setdefault(node, {})["not"] = {"relation": value}
            else:
                nodes.setdefault(node, {})[key] = value
        return nodes


def tests_the_source(nodes: Iterable[dict[str, Any]]) -> bool:
    """Whether they test fields that the tags stage may replace."""
    return any(key in node for node in nodes for key in ("feature", "misc", "lemma"))


class Observations(Coder):
    """What stays the same while rules are learnt is read once; `update` reads the rest from the drafts as they are."""

    sees_tags = False  # whether the columns have the words as the tags stage leaves them

    def __init__(self, sketch: Sketch, drafts: list[Draft], gold: list[list[Word]], leaves: list[Leaf]) -> None:
        super().__init__(sketch)
        sizes = [len(draft.heads) - 1 for draft in drafts]
        self.size = 1 + sum(sizes)
        self.offsets = np.cumsum(sizes) - sizes
        self.sentence = np.r_[-1, np.repeat(np.arange(len(drafts)), sizes)]
        self.offset = np.r_[0, np.repeat(self.offsets, sizes)]
        self.leaves = leaves
        self._phrases = {*sketch.settings["phrases"], *(sketch.parent.settings.phrases if sketch.parent else ())}
        self._of_phrases: Columns = {}
        self.sisters: dict[str, Integers] = {}  # by the link that finds them
        self.is_word = np.array([False, *(d.is_word(place) for d in drafts for place in range(1, len(d.heads)))])
        self.of_word = self.leaf_columns(leaves) if leaves else {}
        self.gold = list(map(gold_arcs, drafts, gold))
        arcs = [arc or (-1, None) for sentence in self.gold for arc in sentence[1:]]
        self.gold_head = self._rows([head for head, _ in arcs])
        self.gold_relation = self.coded(relation for _, relation in arcs)
        self.gap = self._gaps(drafts)
        self.update(drafts)

    def _rows(self, places: list[int]) -> Integers:
        column = np.array([-1, *places])
        return np.where(column > 0, column + self.offset, column)

    def _gaps(self, drafts: list[Draft]) -> Integers:
        """For each word, the first empty element that shares an index with it."""
        gaps = np.zeros(self.size, np.int64)
        for draft, offset in zip(drafts, self.offsets):
            for word in filter(draft.is_word, draft.indices):
                if gap := next(filter(draft.is_empty, draft.coindexed(word)), 0):
                    gaps[offset + word] = offset + gap
        return gaps

    def update(self, drafts: list[Draft]) -> None:
        self.head = np.maximum(self._rows([head for draft in drafts for head in draft.heads[1:]]), 0)
        self.relation = self.coded(relation for draft in drafts for relation in draft.relations[1:])
        self.head_right = (self.head == self.gold_head) & self.is_word
        self.right = self.head_right & (self.relation == self.gold_relation)
        for link, step in _SISTER_LINKS.items() if drafts[0].sisters else ():
            places = [draft.sister(place, step) for draft in drafts for place in range(1, len(draft.heads))]
            self.sisters[link] = self._rows(places).clip(0)
        distinct: dict[Site, int] = {}
        sites = [site for draft in drafts for _, site in sorted(draft.sites().items())]
        self._site_numbers = np.array([distinct.setdefault(site, len(distinct)) for site in sites], np.int64)
        self._sites = list(distinct)

    def verdicts(self, sentence: int, before: Draft, after: Draft) -> tuple[int, int]:
        """How many of a sentence's words a change has fixed, and how many it has broken."""
        fixed = 0
        broken = 0
        for old, new, gold in zip(before.arcs(), after.arcs(), self.gold[sentence]):
            if old != new:
                fixed += new == gold
                broken += old == gold
        return fixed, broken

    def read_phrases(self, first_drafts: list[Draft]) -> None:
        """The functions of the phrases that each word heads, at any height. No post rule has run on these drafts."""
        functions: defaultdict[int, set[str]] = defaultdict(set)
        for draft, offset in zip(first_drafts, self.offsets.tolist()):
            for place, site in draft.sites().items():
                for word, label in (place, site.label), (draft.heads[place], site.children[site.head]):
                    if word and self.category(label) in self._phrases:
                        functions[offset + word].update(self._patterns(label).functions)
        by_row = [tuple(sorted(functions.get(row, ()))) for row in range(1, self.size)]
        for number, some in enumerate(exclusive_sets(set(by_row))):
            column = self.coded(min(some.intersection(row), default=None) for row in by_row)
            self._of_phrases[Feature("", "phrase", FUNCTION, str(number))] = column * self.is_word

    def place_columns(self) -> Columns:
        """All that a test can ask of where a word stands."""
        tops = self.by_site("top", lambda site: site.label)
        return self.relation_columns() | tops | self.by_site("parent", parent_of) | self._of_phrases

    def by_site(self, key: str, label: Callable[[Site], str]) -> Columns:
        """The columns of some label near each word."""
        return self.label_columns(key, list(map(label, self._sites)), self._site_numbers)

    def sister_columns(self, most: int) -> Columns:
        """For the commonest patterns, whether a sister has it: under `sister`, and under `not`."""
        sisters = [
            {
                pattern
                for place, label in enumerate(site.children)
                if place != site.place
                for pattern in self._patterns(label).exact()
            }
            for site in self._sites
        ]
        columns = {}
        for pattern, _ in Counter(pattern for found in sisters for pattern in sorted(found)).most_common(most):
            has = np.r_[False, np.array([pattern in found for found in sisters])[self._site_numbers]]
            (code,) = self.codes([pattern])
            columns[Feature("", "sister", "", pattern)] = has * code
            columns[Feature("not", "sister", "", pattern)] = ~has * code
        return columns

    def of_top(self, view: str) -> Integers:
        """One pattern of the highest node that each word heads."""
        codes = self.codes(getattr(self._patterns(site.label), view) for site in self._sites)
        return np.insert(codes[self._site_numbers], 0, 0)

    def side_column(self, node: str, before: str, after: str) -> Columns:
        """It says, in these words, on which side of its head each word stands."""
        codes = self.codes([before, after])
        return {Feature(node, "side"): np.where(np.arange(self.size) < self.head, codes[0], codes[1])}

    def relation_columns(self) -> Columns:
        """A test for a relation holds for its subtypes too."""
        names = self.codes.values()
        bare = self.codes(name and universal(name) for name in names)[self.relation]
        return {
            Feature("", "relation"): bare,
            Feature("", "relation", "", "subtype"): self.relation * (self.relation != bare),
        }

    def with_subtypes(self, relation: int) -> list[int]:
        """The relations that a test for this one matches."""
        names = self.codes.values()
        present = np.flatnonzero(np.bincount(self.relation))
        return [code for code in present.tolist() if f"{names[code]}:".startswith(f"{names[relation]}:")]

    def nearest(self, groups: Integers, eligible: Integers, step: int) -> Integers:
        """For each row, the nearest eligible row before it (-1) or after it (1) in its group; else 0."""
        order = np.argsort(groups, kind="stable")[::-step]
        latest = np.maximum.accumulate(np.where(eligible[order], np.arange(self.size), -1))
        previous = np.r_[-1, latest[:-1]]
        found = np.zeros(self.size, np.int64)
        found[order] = np.where((previous >= 0) & (groups[order[previous]] == groups[order]), order[previous], 0)
        return found
