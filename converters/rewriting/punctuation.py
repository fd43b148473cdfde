"""Hanging a punctuation mark where the UD guidelines want it.

The marks between two words are a *run*. On each side of a run there is a *ladder*: the words that its marks can reach
without crossing an arc, from the neighbour upwards. A sentence's marks are all placed at once, in linear time.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import NamedTuple

from ...treebanks.model.arcs import top_down
from ...treebanks.patterns.matching import Bound
from ...treebanks.patterns.profiles import Profiler
from ...treebanks.support.yamlfile import place_of
from ..packs.syntax.post import Punctuate
from .draft import Draft

Ladder = list[int]
Partners = dict[int, int]  # each paired mark's other half, or the sentence's edge where that is missing


class Punctuator:
    """The action `punctuate`. The words that have the mark's relation count as punctuation too.

    `is_alone` says that no other action of the rule changes the tree, so that one plan holds for all its marks.
    """

    def __init__(self, slot: int, action: Punctuate, profiler: Profiler, is_alone: bool) -> None:
        self._slot = slot
        self._pairs = _Pairs(action.pairs, action.closing)
        self._not_on = profiler.compile(action.not_on) if action.not_on else None
        self._stays_on = profiler.compile(action.stays_on) if action.stays_on else None
        self._is_alone = is_alone
        self._last_plan: tuple[Draft | None, dict[int, int]] = None, {}

    def __call__(self, draft: Draft, bound: Bound) -> None:
        mark = bound[self._slot]
        if not draft.heads[mark]:
            return
        planned_for, plan = self._last_plan
        if planned_for is not draft or not self._is_alone:
            plan = {}
            self._last_plan = draft, plan
        if mark not in plan:
            plan |= self._plan(draft, draft.relations[mark])
        if plan[mark] != draft.heads[mark]:
            draft._set_head(mark, plan[mark])  # no word is under it, and `attach` would climb the tree to see that

    def _plan(self, draft: Draft, relation: str) -> dict[int, int]:
        """A head for each word with this relation. One with words under it stays, and counts as a word."""
        heads = draft.heads
        places = draft.word_places()
        plan = {place: heads[place] for place in places if draft.relations[place] == relation and heads[place]}
        marks = set(plan)
        words = [place for place in places if place not in marks]
        if not marks.isdisjoint(heads):
            marks = _without_words_below(marks, words, heads)
            words = [place for place in places if place not in marks]
        runs = _runs(places, marks)
        partners = self._pairs.partners(draft, runs)
        pairs = {mark: other for mark, other in partners.items() if 0 < other < len(heads)}
        if not pairs and heads.count(0) == 2 and runs.keys() <= {0, len(words)}:  # most short sentences
            on_root = dict.fromkeys(marks, heads.index(0, 1))
            if self._stays_on is None or on_root.items() <= plan.items():
                return plan | on_root
        tree = _Tree(heads, words)
        lefts = tree.left_ladders(runs)
        rights = tree.right_ladders(runs)
        sides = {gap: _Sides(lefts.get(gap, []), rights.get(gap, [])) for gap in runs}
        partners |= self._staying(draft, runs.get(len(words), []), lefts.get(len(words), []))
        partners |= _annotated_pairs(draft, tree, runs, sides) | pairs
        for gap, run in runs.items():
            plan |= _placed(tree, run, self._usable(draft, sides[gap]), partners)
        return plan

    def _staying(self, draft: Draft, last_run: list[int], ladder: Ladder) -> Partners:
        """A final mark on a unit that may keep it is held there, as by a partner just before the unit's head."""
        test = self._stays_on
        keeping = {word for word in ladder if draft.passes(word, test)} if test else set()
        return {mark: draft.heads[mark] - 1 for mark in last_run if draft.heads[mark] in keeping}

    def _usable(self, draft: Draft, sides: "_Sides") -> "_Sides":
        """Without the words that take no marks, unless there are no others."""
        test = self._not_on
        if test is None:
            return sides
        usable = _Sides(*([word for word in ladder if not draft.passes(word, test)] for ladder in sides))
        return usable if any(usable) else sides


class _Sides(NamedTuple):
    left: Ladder
    right: Ladder


def _annotated_pairs(draft: Draft, tree: "_Tree", runs: dict[int, list[int]], sides: dict[int, _Sides]) -> Partners:
    """Two like marks, such as commas, are a pair if they already hang on just the phrase that they enclose."""
    partners: Partners = {}
    latest: dict[tuple[int, str], tuple[int, int]] = {}  # by head and form: a mark and its gap
    for gap, run in runs.items():
        for mark in run:
            head = draft.heads[mark]
            key = head, draft.given[mark].form
            other, start = latest.get(key, (mark, gap))
            latest[key] = mark, gap
            if gap - start == tree.sizes[head] and head in sides[start].right and head in sides[gap].left:
                partners |= {other: mark, mark: other}
    return partners


def _placed(tree: "_Tree", run: list[int], sides: _Sides, partners: Partners) -> dict[int, int]:
    """All up to the last closing mark go left, and all from the next opening one go right.

    The rest go with the dependent unit that they set off: the lower of the units on their two sides.
    """
    left, right = sides
    closing = [at for at, mark in enumerate(run, 1) if partners.get(mark, mark) < mark]
    cut = max(closing, default=0)
    if not (left and right):
        cut = len(run) if left else 0
    elif not tree.is_under(right[-1], left[-1]):
        while cut < len(run) and run[cut] not in partners:
            cut += 1
    return _climbed(reversed(run[:cut]), left, partners) | _climbed(run[cut:], right, partners)


def _climbed(marks: Iterable[int], ladder: Ladder, partners: Partners) -> dict[int, int]:
    """Marks on one side, from the outermost. Each goes as high as it can inside its pair and those round it."""
    heads = {}
    step = len(ladder) - 1
    for mark in marks:
        low, high = sorted([mark, partners.get(mark, mark)])
        while step and low < high and not low < ladder[step] < high:
            step -= 1
        heads[mark] = ladder[step]
    return heads


def _without_words_below(marks: set[int], words: list[int], heads: list[int]) -> set[int]:
    marks = set(marks)
    for word in words:
        while (word := heads[word]) in marks:
            marks.remove(word)
    return marks


def _runs(places: list[int], marks: set[int]) -> dict[int, list[int]]:
    """By the number of words before them."""
    runs: dict[int, list[int]] = {}
    marks_before = 0
    for at, place in enumerate(places):
        if place in marks:
            runs.setdefault(at - marks_before, []).append(place)
            marks_before += 1
    return runs


class _Tree:
    """Places are numbered so that those under each follow it, which tells at once what is under what."""

    def __init__(self, heads: list[int], words: list[int]) -> None:
        self._words = words
        self.sizes = sizes = [1] * len(heads)  # in words
        # How far each word reaches, by its own arc and by the words under it
        self._firsts = firsts = list(range(len(heads)))
        self._lasts = lasts = firsts[:]
        order = list(filter(set(words).__contains__, top_down(heads)))
        for word in reversed(order):
            if head := heads[word]:
                sizes[head] += sizes[word]
                if firsts[word] < firsts[head]:
                    firsts[head] = firsts[word]
                if lasts[word] > lasts[head]:
                    lasts[head] = lasts[word]
                if head < firsts[word]:
                    firsts[word] = head
                elif head > lasts[word]:
                    lasts[word] = head
        self._numbers = numbers = [0] * len(heads)
        unused = [1] * len(heads)  # for each place, the number of its next dependent
        for word in order:
            numbers[word] = unused[heads[word]]
            unused[heads[word]] += sizes[word]
            unused[word] = numbers[word] + 1

    def is_under(self, lower: int, upper: int) -> bool:
        return 0 < self._numbers[lower] - self._numbers[upper] < self.sizes[upper]

    def left_ladders(self, gaps: Container[int]) -> dict[int, Ladder]:
        return self._ladders(enumerate(self._words, 1), gaps, self._lasts, 1)

    def right_ladders(self, gaps: Container[int]) -> dict[int, Ladder]:
        return self._ladders(reversed(list(enumerate(self._words))), gaps, self._firsts, -1)

    def _ladders(
        self, words: Iterable[tuple[int, int]], gaps: Container[int], reach: list[int], direction: int
    ) -> dict[int, Ladder]:
        """Each word comes with the gap beyond it.

        A word is on a ladder if all between it and the gap is under it, and none of that reaches over the gap.
        """
        numbers = self._numbers
        sizes = self.sizes
        ladders: dict[int, Ladder] = {}
        above: list[int] = []  # the words so far that have all the later ones under them
        reaching: list[int] = []  # the words so far that may reach further
        for gap, word in words:
            while above and not 0 < numbers[word] - numbers[above[-1]] < sizes[above[-1]]:
                above.pop()
            above.append(word)
            reaching.append(word)
            if gap in gaps:
                while reaching and (reach[reaching[-1]] - word) * direction <= 0:
                    reaching.pop()
                ladders[gap] = ladder = []
                for upper in reversed(above):
                    if reaching and (upper - reaching[-1]) * direction < 0:
                        break
                    ladder.append(upper)
        return ladders


class _Pairs:
    def __init__(self, pairs: list[str], closing: list[str]) -> None:
        self._opened_by: defaultdict[str, list[str]] = defaultdict(list)  # by the closing mark
        self._opened_by.update((mark, []) for mark in closing)
        self._opening: set[str] = set()
        for pair in pairs:
            marks = pair.split() if " " in pair else list(pair)
            if len(marks) != 2:
                place_of(pair).fail(f"'{pair}' is no pair of marks; write it as \"()\", or with a space, as \"`` ''\"")
            self._opening.add(marks[0])
            self._opened_by[marks[1]].append(marks[0])
        self._forms = {*self._opening, *self._opened_by}

    def partners(self, draft: Draft, runs: dict[int, list[int]]) -> Partners:
        """A pair with no word inside counts as other marks do."""
        given = draft.given
        gaps = {mark: gap for gap, run in runs.items() for mark in run if given[mark].form in self._forms}
        partners: Partners = {}
        if not gaps:
            return partners
        opened: list[int] = []
        open_forms: Counter[str] = Counter()
        for mark in gaps:
            form = given[mark].form
            may_open, may_close = self._roles(draft, mark)
            if may_close and any(open_forms[other] for other in self._opened_by[form]):
                other = mark
                while other == mark or given[other].form not in self._opened_by[form]:
                    other = opened.pop()
                    open_forms[given[other].form] -= 1
                partners.pop(other, None)
                if gaps[other] != gaps[mark]:
                    partners |= {other: mark, mark: other}
            elif may_open:
                opened.append(mark)
                open_forms[form] += 1
                if not may_close:
                    partners[mark] = len(draft.heads)
            else:
                partners[mark] = 0
        return partners

    def _roles(self, draft: Draft, mark: int) -> tuple[bool, bool]:
        """Whether it may open, and whether it may close. Of a mark that can do both, the spacing may tell."""
        form = draft.given[mark].form
        if form not in self._opening or form not in self._opened_by:
            return form in self._opening, form in self._opened_by
        touches_left, touches_right = (draft.given[at].attributes.get("SpaceAfter") == "No" for at in (mark - 1, mark))
        if touches_left and not touches_right:
            return False, True
        is_before_a_word = draft.relations[mark + 1 : mark + 2] not in ([], [draft.relations[mark]])
        return True, touches_left or not (touches_right and is_before_a_word)
