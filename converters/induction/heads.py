"""Learning the head table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, groupby
from typing import Any, NamedTuple

from ...treebanks.model.arcs import depths_of
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase
from ..projection.heads import DEFAULT_KEY, OUTER_KEY
from .sketch import MINOR, Entry, Pair, Sketch, support

Production = tuple[tuple[str, ...], int]  # the children's labels, and which is the gold head

# Minor words
_LEAST_FORMS = 4  # of a tag, to say what its words usually do
_USUALLY = 0.7
_SELDOM = 0.35
_LEAST_USES = 2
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


class _OpenPhrase(NamedTuple):
    phrase: Phrase
    children: list[Phrase | Leaf]  # those that have words
    depths: list[int]  # of each one's highest word in the gold tree


def _headed_phrases(sketch: Sketch, pairs: list[Pair]) -> Iterator[tuple[str, list[Phrase | Leaf], int]]:
    """Each phrase with several children that have words, and the child with the highest word in the gold tree."""
    converter = sketch.converter()
    for tree, gold in pairs:
        word_depths = iter(depths_of([0, *(word.head or 0 for word in gold.words)])[1:])
        opened = [_OpenPhrase(Phrase("", []), [], [])]
        for node in converter.prepare(tree).root.walk():
            if isinstance(node, Phrase):
                opened.append(_OpenPhrase(node, [], []))
            elif node is None:
                phrase, children, depths = opened.pop()
                if children:
                    highest = min(depths)
                    opened[-1].children.append(phrase)
                    opened[-1].depths.append(highest)
                    if len(children) > 1 and depths.count(highest) == 1:
                        yield phrase.label, children, depths.index(highest)
            elif node.is_word():
                opened[-1].children.append(node)
                opened[-1].depths.append(next(word_depths))


def _uses_beside_phrases(sketch: Sketch, pairs: list[Pair]) -> dict[tuple[str, str], list[bool]]:
    """By tag and form: for each use of the word as the sister of a phrase, whether it is the head."""
    uses: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for _, children, head in _headed_phrases(sketch, pairs):
        for i, child in enumerate(children):
            if isinstance(child, Leaf) and any(isinstance(other, Phrase) for other in children):
                uses[sketch.split(child.label).category, child.form.casefold()].append(i == head)
    return dict(uses)


def _seldom_heads(uses: list[bool]) -> bool:
    """One imagined use, like those of the tag's other words, speaks against it."""
    return len(uses) >= _LEAST_USES and (sum(uses) + _USUALLY) / (len(uses) + 1) < _SELDOM


def _mark_minor_words(sketch: Sketch, pairs: list[Pair]) -> None:
    """Such as a copula: a word that seldom heads its phrase, though others with its tag usually do."""
    heading = _uses_beside_phrases(sketch, pairs)
    by_tag: defaultdict[str, list[float]] = defaultdict(list)
    for (tag, _), uses in heading.items():
        by_tag[tag].append(sum(uses) / len(uses))
    tags = [
        tag for tag, shares in by_tag.items() if len(shares) >= _LEAST_FORMS and sum(shares) / len(shares) > _USUALLY
    ]
    by_form: defaultdict[str, list[bool]] = defaultdict(list)
    for (tag, form), uses in heading.items():
        if tag in tags:
            by_form[form] += uses
    minor = {form: uses for form, uses in by_form.items() if _seldom_heads(uses)}
    if not minor:
        return
    sketch.settings["functions"].append(MINOR)
    step = {
        "mark": [tag for tag in tags if any((tag, form) in heading for form in minor)],
        "word": {"form": sorted(minor)},
        "with": sketch.separator + MINOR,
    }
    cases = [is_head for uses in minor.values() for is_head in uses]
    evidence = f"these head {sum(cases):,} of their {len(cases):,} phrases; other words with these tags head most"
    sketch.prepare.append(Entry(step, evidence))


class _Search(NamedTuple):
    side: str
    wanted: str
    required: str | None = None


class _Scored(NamedTuple):
    search: _Search
    right: int
    total: int


def _names_of(sketch: Sketch, label: str) -> list[str]:
    """A marked word is found only by its mark, so that a line for its tag passes over it."""
    if MINOR in sketch.split(label).functions:
        return [sketch.separator + MINOR]
    return [pattern for pattern in sketch.patterns(label) if pattern]


def _outcomes(sketch: Sketch, productions: Counter[Production]) -> dict[_Search, dict[Production, bool]]:
    """For each possible search, the productions that it would settle, and whether rightly."""
    outcomes: dict[_Search, dict[Production, bool]] = defaultdict(dict)
    for production in productions:
        labels, head = production
        names = [_names_of(sketch, label) for label in labels]
        for side, order in [("left", range(len(labels))), ("right", range(len(labels))[::-1])]:
            for i in order:
                for pattern in names[i]:
                    for required in None, *(other[0] for other in names if other and other[0] != pattern):
                        outcomes[_Search(side, pattern, required)].setdefault(production, i == head)
    return outcomes


def _reliability(scored: _Scored, separator: str) -> float:
    search, right, total = scored
    if not right or (search.required and right <= _SLIPS_OF_A_CONDITION):
        return 0
    doubt = _DOUBT
    if search.required:
        doubt = _DOUBT_OF_A_CONDITION
    elif separator in search.wanted[1:]:
        doubt = _DOUBT_OF_A_FUNCTION
    return (right + doubt / 2) / (total + doubt)


def _learn_searches(sketch: Sketch, productions: Counter[Production]) -> list[_Scored]:
    """Greedily, the most reliable search on the productions that no earlier one settles."""
    separator = sketch.separator
    outcomes = _outcomes(sketch, productions)
    unsettled = Counter(productions)
    searches = []
    while unsettled:
        candidates = []
        for search, settled in list(outcomes.items()):
            if total := sum(unsettled[production] for production in settled):
                right = sum(unsettled[production] for production, is_right in settled.items() if is_right)
                candidates.append(_Scored(search, right, total))
            else:
                del outcomes[search]
        best = max(candidates, key=lambda scored: (_reliability(scored, separator), scored.right), default=None)
        if best is None or not _reliability(best, separator):
            break
        searches.append(best)
        for production in outcomes[best.search]:
            unsettled.pop(production, None)
    return searches


def _as_lines(sketch: Sketch, searches: list[_Scored]) -> list[Entry]:
    """Neighbouring searches from one side become one line."""
    minor = sketch.separator + MINOR
    marked = [tag for step in sketch.prepare if step.rule.get("with") == minor for tag in step.rule["mark"]]

    def kind_of_line(scored: _Scored) -> tuple[str, str | None, bool]:
        search = scored.search
        return search.side, search.required, bool(marked) and search.wanted != minor

    entries = []
    for (side, required, skips_minor), neighbours in groupby(searches, kind_of_line):
        group = list(neighbours)
        line: dict[str, Any] = {"from": side, "prefer": [scored.search.wanted for scored in group]}
        if skips_minor and any(sketch.split(pattern).category in marked for pattern in line["prefer"]):
            line["not"] = minor
        if required:
            line["if"] = required
        right = sum(scored.right for scored in group)
        entries.append(Entry(line, support(right, sum(scored.total for scored in group))))
    return entries


def _has_evidence(key: str, scored: _Scored, least: int) -> bool:
    if key == DEFAULT_KEY:
        return not scored.search.required and scored.right > _SLIPS_OF_A_DEFAULT + least * _PRICE_OF_A_DEFAULT
    return scored.right > (least * _PRICE_OF_A_CONDITION if scored.search.required else least)


def learn_heads(sketch: Sketch, pairs: list[Pair], budget: int) -> None:
    _mark_minor_words(sketch, pairs)
    by_category: defaultdict[str, Counter[Production]] = defaultdict(Counter)
    for label, children, head in _headed_phrases(sketch, pairs):
        labels = tuple(
            sketch.split(child.label)._replace(index=None, gap=None).join(sketch.separator) for child in children
        )
        by_category[OUTER_KEY if label in OUTER_LABELS else sketch.split(label).category][labels, head] += 1
    tables = dict(sorted(by_category.items(), key=lambda item: -item[1].total())[: budget // 2])
    tables[DEFAULT_KEY] = sum(by_category.values(), Counter[Production]())
    searches = {key: _learn_searches(sketch, productions) for key, productions in tables.items()}
    # The searches with the least evidence go first, until the table is small enough to read.
    for least in count():
        kept = {key: [s for s in found if _has_evidence(key, s, least)] for key, found in searches.items()}
        sketch.heads = {key: _as_lines(sketch, found) for key, found in kept.items() if found}
        if sum(map(len, sketch.heads.values())) <= budget:
            return
