"""Learning post rules by error-driven search: mine rules from the mistakes, and keep those the engine confirms."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from ...treebanks.model.sentences import Word
from ..engine import Item
from ..rewriting.draft import Draft
from ..rewriting.post import CompiledRule, RuleError
from .changes import Aim, Role, arc_aims, columns_of, doubled_role, roles_in
from .evidence.mining import Table, mine
from .evidence.narrowing import narrowed
from .evidence.observations import Observations
from .evidence.sketch import Rule, Sketch

_MAX_ROUNDS = 20
_TRIED_PER_ROUND = 40
_AIMS_PER_ROUND = 120
_TRIES_OF_AN_AIM = 4
_KINDS_OF_TRACE = 10
_LEAST_WORTH = 0.9
_LEAST_GAIN = 2
_RAREST_NODE = 3  # a node is tested only if more than one in so many of the words that a rule would help have it
# Where few errors are left, and many of those are slips of the gold file, a test must earn so many words more
_DOUBTS = {"word": 0.0, "head": 0.3}
_DOUBT_OF_ANOTHER_NODE = 1.5
_STILL_WORTH_A_PLACE = 0.5  # of the gain that a rule was mined for, after others of its round have taken their part
# A round may fill one of so many parts of the room that is left, but at least so many places
_PARTS_OF_ROOM = 3
_LEAST_ROOM = 5
_PART_FOR_PUNCTUATION = 6
_LEAST_FOR_PUNCTUATION = 3  # sentences
_PAIRS = ["( )", "[ ]", "{ }", '" "', "' '", "`` ''", "\u201c \u201d", "\u201e \u201c", "\u00ab \u00bb"]
Aims = Callable[[dict[str, Role]], Iterable[Aim]]


class _Candidate(NamedTuple):
    rule: Rule
    worth: float = 0
    gain: int = 0  # as it was mined
    key: tuple[object, ...] = ()  # of its aim


def trace_rules(drafts: list[Draft]) -> list[Rule]:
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


def _punctuation_rule(gold: list[list[Word]]) -> Rule | None:
    marks = [word for words in gold for word in words if word.upos == "PUNCT" and word.head]
    if not marks:
        return None
    ((relation, _),) = Counter(word.deprel for word in marks).most_common(1)
    forms = {word.form for word in marks}
    action = {"mark": "word", "pairs": [pair for pair in _PAIRS if forms.issuperset(pair.split())]}
    return {"name": "punctuation", "match": {"word": {"relation": relation}}, "do": [{"punctuate": action}]}


class PostLearner:
    """Adds post rules to a sketch. Items whose gold words are unknown tell how far a rule would reach.

    With `from_few`, a rule may rest on a single sentence. `is_wary` is for a pack that is mostly right.
    """

    def __init__(
        self,
        sketch: Sketch,
        items: Sequence[Item],
        gold: list[list[Word]],
        seen: Observations,
        further_aims: Aims = lambda _: (),
        from_few: bool = False,
        is_wary: bool = False,
    ) -> None:
        self._sketch = sketch
        self._items = items
        self._gold = gold
        self._seen = seen
        self._further_aims = further_aims
        self._is_wary = is_wary
        self._from_few = from_few
        self._least_gain = 1 if from_few else _LEAST_GAIN
        self._with_gold = [number for number, arcs in enumerate(seen.gold) if any(arcs)]
        self._narrows = from_few or (seen.sees_tags and len(self._with_gold) < len(items))
        self._barren: set[tuple[object, ...]] = set()  # an aim that gave no rule rests until its errors have changed
        self._put_off: set[tuple[object, ...]] = set()

    def learn(self, first_tries: list[Rule], budget: int) -> None:
        """Where punctuation follows the tree as UD wants it, it is hung when the tree is nearly done."""
        self._confirm([_Candidate(rule) for rule in first_tries], budget)
        if punctuation := _punctuation_rule(self._gold):
            relation = punctuation["match"]["word"]["relation"]
            self.go_on(budget - max(budget // _PART_FOR_PUNCTUATION, 1), left_out=relation)
            if len(self._with_gold) >= _LEAST_FOR_PUNCTUATION:
                self._confirm([_Candidate(punctuation)], budget)
        self.go_on(budget)

    def go_on(self, budget: int, left_out: str | None = None) -> None:
        """Until the sketch has so many post rules, or no more are found."""
        for _ in range(_MAX_ROUNDS):
            count = len(self._sketch.post)
            # Early rounds must leave room for the later ones, which mend what the early ones uncover.
            room = count + max((budget - count) // _PARTS_OF_ROOM, min(_LEAST_ROOM, budget - count))
            if count >= budget or not self._confirm(self._candidates(left_out), room):
                return

    def _candidates(self, left_out: str | None) -> list[_Candidate]:
        roles = roles_in(self._seen)
        on_arcs = arc_aims(self._seen, roles, self._sketch.root_relation, left_out, self._from_few)
        aims = [*on_arcs, *self._further_aims(roles)]
        hopeful = [aim for aim in aims if aim.hope >= self._least_gain and (aim.name, aim.hope) not in self._barren]
        if not hopeful:
            return []
        table = Table(columns_of(self._seen, roles), self._seen.size)
        if self._is_wary:
            table.test_cost += [_DOUBTS.get(feature.node, _DOUBT_OF_ANOTHER_NODE) for feature in table.features]
        best_first = sorted(hopeful, key=lambda aim: -aim.hope)[:_AIMS_PER_ROUND]
        found = filter(None, map(partial(self._mined, table, roles), best_first))
        return sorted(found, key=lambda candidate: -candidate.worth)[:_TRIED_PER_ROUND]

    def _mined(self, table: Table, roles: dict[str, Role], aim: Aim) -> _Candidate | None:
        cases, gains = aim.cases()
        helped = cases[gains > 0]
        usable = _RAREST_NODE * table.filled(helped) > len(helped)
        if aim.settled:
            usable &= [feature[:3] != aim.settled[:3] for feature in table.features]
        for _ in range(_TRIES_OF_AN_AIM if len(helped) else 0):
            best = mine(table, cases, gains, usable=usable)
            if best.worth < _LEAST_WORTH and not self._from_few:
                break
            if self._narrows:
                best = narrowed(table, cases, gains, best, usable)
            rule = aim.rule(self._seen.written(best.tests))
            doubled = doubled_role(rule, roles, np.intersect1d(helped, best.cases))
            if not doubled:
                return _Candidate(rule, best.worth, int(gains[np.isin(cases, best.cases)].sum()), (aim.name, aim.hope))
            banned = {doubled, *(name for name, role in roles.items() if doubled in role.needs)}
            usable &= [feature.node not in banned for feature in table.features]
        self._barren.add((aim.name, aim.hope))
        return None

    def _confirm(self, candidates: list[_Candidate], budget: int) -> bool:
        """Run each candidate after the rules so far, and keep it if it gains. Gives whether any was kept."""
        sketch = self._sketch
        count = len(sketch.post)
        if not candidates:
            return False
        converter, trials = sketch.stepwise([candidate.rule for candidate in candidates])
        drafts = [converter.draft(item, tracing=True) for item in self._items]
        for candidate, trial in zip(candidates, trials):
            if len(sketch.post) >= budget:
                break
            changed = _changed_by(trial, drafts)
            verdicts = [self._seen.verdicts(number, drafts[number], draft) for number, draft in changed.items()]
            fixed = sum(fixed for fixed, _ in verdicts)
            broken = sum(broken for _, broken in verdicts)
            sentences = sum(map(any, verdicts))
            if min(fixed - broken, sentences) < self._least_gain:
                self._barren.add(candidate.key)
            elif fixed - broken >= _STILL_WORTH_A_PLACE * candidate.gain or candidate.key in self._put_off:
                drafts = [changed.get(number, draft) for number, draft in enumerate(drafts)]
                name = candidate.rule.pop("name")
                sketch.add(sketch.post, name, candidate.rule, f"fixed {fixed:,} arcs and broke {broken:,}")
            else:
                self._put_off.add(candidate.key)
        if len(sketch.post) > count:
            self._seen.update(drafts)
        return len(sketch.post) > count


def _changed_by(rule: CompiledRule, drafts: list[Draft]) -> dict[int, Draft]:
    """Changed copies of those that it matches, by their numbers. None, if it cannot be carried out on all."""
    changed = {number: draft.copy() for number, draft in enumerate(drafts) if rule.pattern.matches(draft)}
    try:
        for draft in changed.values():
            rule.apply(draft)
    except RuleError:
        return {}
    return changed
