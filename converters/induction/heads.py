"""Learning the head table."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import count, groupby
from typing import Any, NamedTuple

from ...treebanks.model.labels import matches_label
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase
from ..projection.heads import DEFAULT_KEY, OUTER_KEY
from .evidence.lessons import Lesson
from .evidence.sketch import Entry, Sketch, support

Production = tuple[tuple[str, ...], int]  # the children's labels, and which is the gold head
_ByFunctions = dict[tuple[str, ...], Counter[Production]]  # those of the phrase itself
MINOR = "MINOR"  # the function that marks words which seldom head their phrase

# How many imagined cases, half of them wrong, weigh against a search's own
_DOUBT = 4
_DOUBT_OF_A_FUNCTION = 8
_DOUBT_OF_A_CONDITION = 16
# A search must be right more often than this
_SLIPS_OF_A_CONDITION = 2
_SLIPS_OF_A_DEFAULT = 2
# When the table is cut down, these need so many times the evidence of a plain search
_PRICE_OF_A_CONDITION = 2
_PRICE_OF_A_DEFAULT = 10
# An entry for a category with a function
_MOST_ENTRIES = 3
_FUNCTIONS_TRIED = 5
_LEAST_PHRASES = 30
_ERRORS_OF_A_SEARCH = 1
_CLEARLY_FEWER = 0.92


class Headed(NamedTuple):
    """A phrase, its children that have words, and which of them has the highest word in the gold tree."""

    label: str
    children: list[Phrase | Leaf]
    head: int


class _OpenPhrase(NamedTuple):
    phrase: Phrase
    children: list[Phrase | Leaf]  # those that have words
    depths: list[int]  # of each one's highest word in the gold tree


def headed_phrases(sketch: Sketch, lessons: list[Lesson]) -> list[Headed]:
    """Those with several children, of which one is highest."""
    prepare = sketch.converter(is_prepared=True).prepare
    return [
        phrase for lesson in lessons for phrase in _headed_phrases(prepare(lesson.tree).root, lesson.partner.depths)
    ]


def _headed_phrases(root: Phrase, depths_in_order: list[int]) -> Iterator[Headed]:
    words = [node for node in root.walk() if isinstance(node, Leaf) and node.is_word()]
    order = sorted(range(len(words)), key=lambda i: words[i].position or 0)
    word_depths = (depth for _, depth in sorted(zip(order, depths_in_order)))
    opened = [_OpenPhrase(Phrase("", []), [], [])]
    for node in root.walk():
        if isinstance(node, Phrase):
            opened.append(_OpenPhrase(node, [], []))
        elif node is None:
            phrase, children, depths = opened.pop()
            if children:
                highest = min(depths)
                opened[-1].children.append(phrase)
                opened[-1].depths.append(highest)
                if len(children) > 1 and depths.count(highest) == 1:
                    yield Headed(phrase.label, children, depths.index(highest))
        elif node.is_word():
            opened[-1].children.append(node)
            opened[-1].depths.append(next(word_depths))


class _Search(NamedTuple):
    side: str
    wanted: str
    required: str | None = None


class _Scored(NamedTuple):
    search: _Search
    right: int
    total: int


def _names_of(sketch: Sketch, label: str) -> tuple[list[str], list[str]]:
    """The patterns by which a child is chosen, and those by which a line can ask that it be there.

    A minor word is found only by its mark, so that a line for its tag passes over it.
    """
    group, family, _, category, functions = sketch.patterns(label)
    if sketch.separator + MINOR in functions:
        return [sketch.separator + MINOR], list(functions)
    names = [name for name in [group, family, category, *functions] if name]
    if category and functions:
        return [*names, category + functions[0]], names
    return names, names


def _outcomes(sketch: Sketch, with_conditions: bool, production: Production) -> dict[_Search, bool]:
    """The searches that would settle the production, and whether rightly."""
    labels, head = production
    names = [_names_of(sketch, label) for label in labels]
    conditions = list(dict.fromkeys(name for _, asked in names for name in asked)) if with_conditions else []
    outcomes: dict[_Search, bool] = {}
    for side, order in [("left", range(len(labels))), ("right", range(len(labels))[::-1])]:
        for i in order:
            for pattern in names[i][0]:
                if _Search(side, pattern) not in outcomes:
                    for required in None, *(name for name in conditions if name != pattern):
                        outcomes[_Search(side, pattern, required)] = i == head
    return outcomes


def _reliability(search: _Search, right: int, total: int, separator: str) -> float:
    if not right or (search.required and right <= _SLIPS_OF_A_CONDITION):
        return 0
    doubt = _DOUBT
    if search.required:
        doubt = _DOUBT_OF_A_CONDITION
    elif separator in search.wanted[1:]:
        doubt = _DOUBT_OF_A_FUNCTION
    return (right + doubt / 2) / (total + doubt)


def _learn_searches(
    outcomes_of: Callable[[Production], dict[_Search, bool]], productions: Counter[Production], separator: str
) -> list[_Scored]:
    """Greedily, the most reliable search on the productions that no earlier one settles."""
    unsettled = {production: outcomes_of(production) for production in productions}
    right: Counter[_Search] = Counter()
    total: Counter[_Search] = Counter()
    for production, outcomes in unsettled.items():
        for search, is_right in outcomes.items():
            total[search] += productions[production]
            right[search] += productions[production] * is_right
    merit = {s: (_reliability(s, right[s], total[s], separator), right[s]) for s in total}
    searches = []
    while merit := {search: value for search, value in merit.items() if value[0]}:
        best = max(merit, key=merit.__getitem__)
        searches.append(_Scored(best, right[best], total[best]))
        for production in [production for production, outcomes in unsettled.items() if best in outcomes]:
            for search, is_right in unsettled.pop(production).items():
                if search in merit:
                    total[search] -= productions[production]
                    right[search] -= productions[production] * is_right
                    merit[search] = _reliability(search, right[search], total[search], separator), right[search]
    return searches


def _as_lines(sketch: Sketch, searches: list[_Scored], minor_labels: set[str]) -> list[Entry]:
    """Neighbouring searches from one side become one line. It passes over minor words, if it could choose one."""
    minor = sketch.separator + MINOR
    groups = sketch.settings.get("groups", {})

    def kind_of_line(scored: _Scored) -> tuple[str, str | None, bool]:
        search = scored.search
        return search.side, search.required, search.wanted == minor

    entries = []
    for (side, required, is_for_minor), neighbours in groupby(searches, kind_of_line):
        group = list(neighbours)
        line: dict[str, Any] = {"from": side, "prefer": [scored.search.wanted for scored in group]}
        patterns = [member for pattern in line["prefer"] for member in groups.get(pattern, [pattern])]
        if not is_for_minor and any(matches_label(a, b, sketch.separator) for a in minor_labels for b in patterns):
            line["not"] = minor
        if required:
            line["if"] = required
        right = sum(scored.right for scored in group)
        entries.append(Entry(line, support(right, sum(scored.total for scored in group))))
    return entries


def _has_evidence(key: str, scored: _Scored, least: int) -> bool:
    if key == DEFAULT_KEY:
        return scored.right > _SLIPS_OF_A_DEFAULT + least * _PRICE_OF_A_DEFAULT
    return scored.right > (least * _PRICE_OF_A_CONDITION if scored.search.required else least)


def _total(parts: Iterable[Counter[Production]]) -> Counter[Production]:
    total: Counter[Production] = Counter()
    for part in parts:
        total.update(part)
    return total


def _expected_errors(searches: list[_Scored]) -> float:
    """Each search stands for a case that was wrong until it was added."""
    return sum(scored.total - scored.right + _ERRORS_OF_A_SEARCH for scored in searches)


def _entries(sketch: Sketch, category: str, by_functions: _ByFunctions) -> dict[str, list[_Scored]]:
    """The category's entry, and one for each function with which the phrase has other heads."""
    learn = partial(_learn_searches, cache(partial(_outcomes, sketch, True)), separator=sketch.separator)
    rest = dict(by_functions)
    general = learn(_total(rest.values()))
    entries = {}
    for _ in range(_MOST_ENTRIES):
        if _expected_errors(general) < _LEAST_PHRASES:
            break
        splits = [_split(learn, rest, functions) for functions in _commonest_functions(rest)]
        best = min(splits, key=lambda split: _expected_errors(split.special + split.general), default=None)
        if best is None or _expected_errors(best.special + best.general) > _CLEARLY_FEWER * _expected_errors(general):
            break
        entries[category + "".join(best.functions)] = best.special
        general = best.general
        rest = {functions: found for functions, found in rest.items() if not set(best.functions) <= set(functions)}
    return {category: general, **entries}


def _commonest_functions(by_functions: _ByFunctions) -> list[tuple[str, ...]]:
    """Each by itself, and together as labels have them."""
    counts: Counter[tuple[str, ...]] = Counter()
    for functions, productions in by_functions.items():
        for choice in dict.fromkeys([functions, *zip(functions)]):
            counts[choice] += productions.total()
    counts.pop((), None)
    return [choice for choice, count in counts.most_common(_FUNCTIONS_TRIED) if count >= _LEAST_PHRASES]


class _Split(NamedTuple):
    functions: tuple[str, ...]
    special: list[_Scored]
    general: list[_Scored]


def _split(
    learn: Callable[[Counter[Production]], list[_Scored]], by_functions: _ByFunctions, wanted: tuple[str, ...]
) -> _Split:
    sides: dict[bool, Counter[Production]] = {True: Counter(), False: Counter()}
    for functions, productions in by_functions.items():
        sides[set(wanted) <= set(functions)].update(productions)
    return _Split(wanted, learn(sides[True]), learn(sides[False]))


def learn_heads(sketch: Sketch, phrases: list[Headed], budget: int) -> None:
    by_category: defaultdict[str, _ByFunctions] = defaultdict(lambda: defaultdict(Counter))
    for label, children, head in phrases:
        labels = tuple(
            sketch.split(child.label)._replace(index=None, gap=None).join(sketch.separator) for child in children
        )
        category = sketch.patterns(label).category
        if label in OUTER_LABELS:
            category = OUTER_KEY
        elif not category or category == OUTER_KEY or "," in category:  # no entry can name it
            category = DEFAULT_KEY
        by_category[category][sketch.patterns(label).functions][labels, head] += 1
    totals = {category: _total(by_function.values()) for category, by_function in by_category.items()}
    searches: dict[str, list[_Scored]] = {}
    for category in sorted(totals, key=lambda category: -totals[category].total())[: budget // 2]:
        if category == OUTER_KEY:
            searches[category] = _learn_searches(partial(_outcomes, sketch, True), totals[category], sketch.separator)
        elif category != DEFAULT_KEY:
            searches |= _entries(sketch, category, by_category[category])
    everything = _total(totals.values())
    searches[DEFAULT_KEY] = _learn_searches(partial(_outcomes, sketch, False), everything, sketch.separator)
    all_labels = {label for labels, _ in everything for label in labels}
    minor_labels = {label for label in all_labels if MINOR in sketch.split(label).functions}
    # The searches with the least evidence go first, until the table is small enough to read.
    for least in count():
        kept = {key: [s for s in found if _has_evidence(key, s, least)] for key, found in searches.items()}
        sketch.heads = {key: _as_lines(sketch, found, minor_labels) for key, found in kept.items() if found}
        if sum(map(len, sketch.heads.values())) <= budget:
            return
