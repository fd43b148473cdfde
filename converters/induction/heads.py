"""Learning the head table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ...treebanks.model.arcs import depths_of
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Phrase
from .sketch import MINOR, Entry, Pair, Sketch

_DOUBT = 4  # how many imagined cases, half of them wrong, weigh against a search's own
Production = tuple[tuple[str, ...], int]  # the children's labels, and which is the gold head


def _headed_phrases(sketch: Sketch, pairs: list[Pair]) -> Iterator[tuple[str, list[Phrase | Leaf], int]]:
    """Each phrase with several children that have words, and the child with the highest word in the gold tree."""
    converter = sketch.converter()
    for tree, gold in pairs:
        depths = depths_of([0, *(word.head or 0 for word in gold.words)])
        opened: list[tuple[str, list[tuple[int, Phrase | Leaf]]]] = [("", [])]
        nodes, unread = [], iter(depths[1:])
        for node in converter.prepare(tree).root.walk():
            if isinstance(node, Phrase):
                opened.append((node.label, []))
                nodes.append(node)
            elif node is None:
                (label, children), phrase = opened.pop(), nodes.pop()
                if children:
                    levels = [depth for depth, _ in children]
                    opened[-1][1].append((min(levels), phrase))
                    if len(children) > 1 and levels.count(min(levels)) == 1:
                        yield label, [child for _, child in children], levels.index(min(levels))
            elif node.is_word():
                opened[-1][1].append((next(unread), node))


def _mark_minor_words(sketch: Sketch, pairs: list[Pair]) -> None:
    """Such as a copula: a word that seldom heads its phrase, though others with its tag usually do."""
    heading: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for _, children, head in _headed_phrases(sketch, pairs):
        for i, child in enumerate(children):
            if isinstance(child, Leaf) and any(isinstance(other, Phrase) for other in children):
                heading[sketch.split(child.label).category, child.form.casefold()].append(i == head)
    types: defaultdict[str, list[float]] = defaultdict(list)
    for (tag, _), own in heading.items():
        types[tag].append(sum(own) / len(own))
    tags = [tag for tag, shares in types.items() if len(shares) > 3 and sum(shares) / len(shares) > 0.7]
    by_form: defaultdict[str, list[bool]] = defaultdict(list)
    for (tag, form), own in heading.items():
        by_form[form] += own if tag in tags else []
    minor = {form: own for form, own in by_form.items() if len(own) >= 2 and (sum(own) + 0.7) / (len(own) + 1) < 0.35}
    if minor:
        sketch.settings["functions"].append(MINOR)
        step = {
            "mark": [tag for tag in tags if any((tag, form) in heading for form in minor)],
            "word": {"form": sorted(minor)},
            "with": sketch.separator + MINOR,
        }
        cases = [own for owns in minor.values() for own in owns]
        sketch.prepare.append(
            Entry(
                step,
                f"these head {sum(cases):,} of their {len(cases):,} phrases; other words with these tags head most",
            )
        )


class _Search(NamedTuple):
    side: str
    wanted: str
    required: str | None = None


def _learn_searches(sketch: Sketch, productions: Counter[Production]) -> list[tuple[_Search, int, int]]:
    """Greedily, the most reliable search on the productions that no earlier one settles."""
    minor, searches = sketch.separator + MINOR, []
    chosen: dict[_Search, dict[Production, bool]] = defaultdict(dict)
    for production in productions:
        labels, head = production
        names = [[p for p in sketch.patterns(label) if p] for label in labels]
        # A marked word is found only by its mark, so that a line for its tag passes over it.
        names = [[minor] if MINOR in sketch.split(label).functions else own for label, own in zip(labels, names)]
        for side, order in [("left", range(len(labels))), ("right", range(len(labels))[::-1])]:
            for i in order:
                for pattern in names[i]:
                    for required in None, *(other[0] for other in names if other and other[0] != pattern):
                        chosen[_Search(side, pattern, required)].setdefault(production, i == head)
    left = Counter(productions)
    while left:
        scored = []
        for search, own in list(chosen.items()):
            total = sum(left[production] for production in own)
            if not total:
                del chosen[search]
                continue
            right = sum(left[production] for production, is_right in own.items() if is_right)
            doubt = _DOUBT * (4 if search.required else 2 if sketch.separator in search.wanted[1:] else 1)
            scored.append(
                (
                    (right + 0.5 * doubt) / (total + doubt) if right > 2 * bool(search.required) else 0,
                    right,
                    total,
                    search,
                )
            )
        reliability, right, total, search = max(scored, key=lambda entry: entry[:2], default=(0, 0, 0, _Search("", "")))
        if not reliability:
            break
        searches.append((search, right, total))
        for production in chosen[search]:
            left.pop(production, None)
    return searches


def _as_lines(sketch: Sketch, searches: list[tuple[_Search, int, int]]) -> list[Entry]:
    """Neighbouring searches from one side become one line."""
    lines: list[tuple[dict[str, Any], int, int]] = []
    minor = sketch.separator + MINOR
    for search, right, total in searches:
        line: dict[str, Any] = {"from": search.side, "prefer": [search.wanted]}
        marked = [tag for step in sketch.prepare if step.rule.get("with") == minor for tag in step.rule["mark"]]
        line |= {"not": minor} if marked and search.wanted != minor else {}
        line |= {"if": search.required} if search.required else {}
        if lines and lines[-1][0] | {"prefer": []} == line | {"prefer": []}:
            last, last_right, last_total = lines.pop()
            line, right, total = (
                last | {"prefer": [*last["prefer"], search.wanted]},
                right + last_right,
                total + last_total,
            )
        lines.append((line, right, total))
    for line, _, _ in lines:
        if "not" in line and not any(sketch.split(pattern).category in marked for pattern in line["prefer"]):
            del line["not"]
    return [Entry(line, f"right for {right:,} of {total:,}") for line, right, total in lines]


def learn_heads(sketch: Sketch, pairs: list[Pair], budget: int) -> None:
    _mark_minor_words(sketch, pairs)
    by_category: defaultdict[str, Counter[Production]] = defaultdict(Counter)
    for label, children, head in _headed_phrases(sketch, pairs):
        labels = tuple(
            sketch.split(child.label)._replace(index=None, gap=None).join(sketch.separator) for child in children
        )
        by_category["outer" if label in OUTER_LABELS else sketch.split(label).category][labels, head] += 1
    everything = sum(by_category.values(), Counter[Production]())
    tables = dict(sorted(by_category.items(), key=lambda item: -item[1].total())[: budget // 2]) | {
        "default": everything
    }
    searches = {key: _learn_searches(sketch, own) for key, own in tables.items()}
    # The searches with the least evidence go first, until the table is small enough to read.
    for least in range(10**6):
        kept = {key: [s for s in own if s[1] > least * (1 + bool(s[0].required))] for key, own in searches.items()}
        kept["default"] = [s for s in kept["default"] if not s[0].required and s[1] > 2 + least * 10]
        sketch.heads = {key: lines for key, own in kept.items() if (lines := _as_lines(sketch, own))}
        if sum(map(len, sketch.heads.values())) <= budget:
            return
