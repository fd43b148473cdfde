"""Learning post rules by error-driven search: mine rules from the mistakes, and keep those the engine confirms."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...treebanks.files.reading import parse_trees
from ...treebanks.files.writing import to_text
from ...treebanks.model.trees import Tree
from ..rewriting.draft import Draft
from ..rewriting.post import CompiledRule, PostRules
from .changes import Change, changes_in, columns_of, roles_in, rule_of
from .evidence.lessons import Lesson
from .evidence.mining import Feature, Integers, Table, mine
from .evidence.observations import Observations
from .evidence.sketch import Entry, Sketch

_MAX_ROUNDS = 20
_TRIED_PER_ROUND = 40
_GROUPS_PER_ROUND = 120
_KINDS_OF_TRACE = 10
_LEAST_WORTH = 1.3
_LEAST_GAIN = 2
_RAREST_NODE = 3  # a node is tested only if more than one in so many of the words that a rule would help have it
# A round may fill one of so many parts of the room that is left, but at least so many places
_PARTS_OF_ROOM = 3
_LEAST_ROOM = 5
_PART_FOR_PUNCTUATION = 6
_RELATION = Feature("word", "relation")
_PAIRS = ["( )", "[ ]", "{ }", '" "', "' '", "`` ''", "\u201c \u201d", "\u201e \u201c", "\u00ab \u00bb"]
Rule = dict[str, Any]


class _Group(NamedTuple):
    """The words with one relation, for which a change would give one label."""

    hope: int  # the gain if the rule fitted only those that it helps
    change: Change
    mending: Integers  # for each word, the label that would make the relabelled one right
    relation: int
    label: int


def _groups(seen: Observations, change: Change) -> Iterator[_Group]:
    target = change.relabelled
    mending = np.where(seen.gold_head[target] == change.new_head, seen.gold_relation[target], 0)
    best_gain = change.gain + (mending > 0)
    helped = change.possible & (best_gain > 0)
    keys = zip(seen.relation[helped].tolist(), np.where(mending > 0, mending, seen.relation)[helped].tolist())
    hopes: Counter[tuple[int, int]] = Counter()
    for key, gain in zip(keys, best_gain[helped].tolist()):
        hopes[key] += gain
    return (_Group(hope, change, mending, *key) for key, hope in hopes.items() if hope >= _LEAST_GAIN)


class _Miner:
    """A group that gave no rule rests until its errors have changed."""

    def __init__(self, seen: Observations, root: str) -> None:
        self._seen = seen
        self._root = root
        self._barren: set[tuple[object, ...]] = set()

    def candidates(self, left_out: str | None) -> list[Rule]:
        seen = self._seen
        roles = roles_in(seen)
        table = Table(columns_of(seen, roles))
        names = seen.codes.values()
        groups = {
            (str(group.change.actions), group.relation, group.label, group.hope): group
            for change in changes_in(seen, roles)
            for group in _groups(seen, change)
            if names[group.label] != self._root and names[group.relation] != left_out
        }
        found = []
        hopeful = sorted(groups.keys() - self._barren, key=lambda key: (-groups[key].hope, key))
        for key in hopeful[:_GROUPS_PER_ROUND]:
            _, change, mending, relation, label = groups[key]
            cases = np.flatnonzero(change.possible & np.isin(seen.relation, seen.with_subtypes(relation)))
            gains = change.gain[cases] + (mending[cases] == label)
            helped = cases[gains > 0]
            usable = _RAREST_NODE * np.count_nonzero(table.value[table.cells[helped]], axis=0) > len(helped)
            usable &= [feature[:2] != _RELATION[:2] for feature in table.features]
            best = mine(table, cases, gains, usable=usable)
            if best.worth >= _LEAST_WORTH:
                nodes = seen.written({_RELATION: [relation]} | best.tests)
                found.append((best.worth, key, rule_of(change, nodes, roles, names[label])))
            else:
                self._barren.add(key)
        tried = sorted(found, key=lambda entry: -entry[0])[:_TRIED_PER_ROUND]
        self._barren.update(key for _, key, _ in tried)
        return [rule for _, _, rule in tried]


def _trace_rules(drafts: list[Draft]) -> list[Rule]:
    """For each kind of trace, a rule that puts the moved phrase where the trace stands."""
    traces = (draft.given[place].form for draft in drafts for place in draft.indices if draft.is_empty(place))
    kinds = Counter(re.sub(r"[-=][0-9].*", "", trace) for trace in traces)
    return [
        {
            "name": "moved-phrase",
            "match": {"gap": {"empty": kind}, "word": {"coindexed": "gap"}},
            "do": [{"take-place": {"word": "gap"}}],
        }
        for kind, _ in kinds.most_common(_KINDS_OF_TRACE)
    ]


def _punctuation_rule(lessons: list[Lesson]) -> Rule | None:
    marks = [word for lesson in lessons for word in lesson.gold if word.upos == "PUNCT"]
    if not marks:
        return None
    ((relation, _),) = Counter(word.deprel for word in marks).most_common(1)
    forms = {word.form for word in marks}
    action = {"mark": "word", "pairs": [pair for pair in _PAIRS if forms.issuperset(pair.split())]}
    return {"name": "punctuation", "match": {"word": {"relation": relation}}, "do": [{"punctuate": action}]}


def _try(rule: CompiledRule, drafts: list[Draft], seen: Observations) -> tuple[dict[int, Draft], int, int]:
    """The drafts that it changes, by their numbers, and how many arcs it fixes and breaks."""
    changed = {}
    fixed = 0
    broken = 0
    for number, draft in enumerate(drafts):
        if rule.pattern.matches(draft):
            changed[number] = result = draft.copy()
            rule.apply(result)
            for old, new, gold in zip(draft.arcs(), result.arcs(), seen.gold[number]):
                if old != new:
                    fixed += new == gold
                    broken += old == gold
    return changed, fixed, broken


def _confirm(sketch: Sketch, lessons: list[Lesson], seen: Observations, candidates: list[Rule], budget: int) -> int:
    """Run each candidate after the rules so far, and keep it if it gains. Gives how many were kept."""
    kept = len(sketch.post)
    sketch.post += [Entry(rule | {"name": f"candidate-{i}"}, "") for i, rule in enumerate(candidates)]
    converter = sketch.converter(is_prepared=True)
    del sketch.post[kept:]
    trials = converter.post.rules[kept:]
    converter.post = PostRules(converter.post.rules[:kept])
    drafts = [converter.draft(lesson.tree, tracing=True) for lesson in lessons]
    for rule, trial in zip(candidates, trials):
        changed, fixed, broken = _try(trial, drafts, seen)
        if fixed - broken >= _LEAST_GAIN and len(changed) > 1 and len(sketch.post) < budget:
            drafts = [changed.get(i, draft) for i, draft in enumerate(drafts)]
            name = rule.pop("name")
            sketch.add(sketch.post, name, rule, f"fixed {fixed:,} arcs and broke {broken:,}")
    seen.update(drafts)
    return len(sketch.post) - kept


def learn_post(sketch: Sketch, lessons: list[Lesson], drafts: list[Draft], seen: Observations, budget: int) -> None:
    """Where punctuation follows the tree as UD wants it, it is hung when the tree is nearly done."""
    _confirm(sketch, lessons, seen, _trace_rules(drafts), budget)
    miner = _Miner(seen, sketch.settings["root-relation"])
    punctuation = _punctuation_rule(lessons)
    if punctuation:
        relation = punctuation["match"]["word"]["relation"]
        _learn_rounds(sketch, lessons, seen, miner, budget - budget // _PART_FOR_PUNCTUATION, relation)
        _confirm(sketch, lessons, seen, [punctuation], budget)
    _learn_rounds(sketch, lessons, seen, miner, budget, None)


def _learn_rounds(
    sketch: Sketch, lessons: list[Lesson], seen: Observations, miner: _Miner, budget: int, left_out: str | None
) -> None:
    for _ in range(_MAX_ROUNDS):
        count = len(sketch.post)
        # Early rounds must leave room for the later ones, which mend what the early ones uncover.
        room = count + max((budget - count) // _PARTS_OF_ROOM, min(_LEAST_ROOM, budget - count))
        if count >= budget or not _confirm(sketch, lessons, seen, miner.candidates(left_out), room):
            return


def add_examples(sketch: Sketch, lessons: list[Lesson]) -> None:
    """For each post rule, the shortest sentence in which it has the last word on an arc, and the arc is right.

    A rule that only touches wrong arcs gets an example that asks no more than that it fires.
    """
    converter = sketch.converter(is_prepared=True)
    best: dict[str, tuple[tuple[bool, bool, int], Lesson, dict[str, str]]] = {}
    for lesson in lessons:
        for (word, all_origins, _), wanted in zip(converter.explain(lesson.tree), lesson.gold):
            origins = [origin for origin in all_origins if origin.stage == "post"]
            for origin in origins:
                is_wrong = (word.head, word.deprel) != (wanted.head, wanted.deprel)
                rank = is_wrong, origin is not origins[-1], len(lesson.gold)
                if origin.name not in best or rank < best[origin.name][0]:
                    claim = {"fires": "yes"} if is_wrong else {"has": f"{word.deprel}({word.head}, {word.id})"}
                    best[origin.name] = rank, lesson, claim
    for entry in sketch.post:
        if entry.rule["name"] in best:
            _, lesson, claim = best[entry.rule["name"]]
            entry.rule["examples"] = [{"tree": _example_text(lesson.source), **claim}]


def _example_text(tree: Tree) -> str:
    """Only the export format holds the fields of leaves, and a tree with nothing else is best read in brackets."""
    text = to_text(Tree(tree.root), "ptb" if tree.is_continuous else "export").strip()
    if tree.is_continuous and parse_trees(text)[0].root.leaves() != tree.root.leaves():
        return to_text(Tree(tree.root), "export").strip()
    return text
