"""Marking the classes of words that the head table must tell apart, such as auxiliaries among the verbs."""

from collections import Counter, defaultdict
from typing import NamedTuple, TypeGuard

from ...treebanks.model.trees import Leaf, Phrase
from ...treebanks.model.values import UNSET
from ..projection.heads import HeadTable
from .evidence.sketch import Sketch
from .heads import MINOR, Headed

_LEAST_FORMS = 4  # of a tag, to say what its words usually do
_USUALLY = 0.7
_SELDOM = 0.35
_LEAST_USES = 2
_MOST_CLASSES = 8
_LEAST_GAIN = 6
_LEAST_SHARE_MENDED = 0.5


def _seldom_heads(uses: list[bool]) -> bool:
    """One imagined use, like those of the tag's other words, speaks against it."""
    return len(uses) >= _LEAST_USES and (sum(uses) + _USUALLY) / (len(uses) + 1) < _SELDOM


def mark_minor_words(sketch: Sketch, phrases: list[Headed]) -> None:
    """Such as a copula: a word that seldom heads its phrase, though others with its tag usually do."""
    key = _key_of_words(phrases)
    heading: defaultdict[tuple[str, str], list[bool]] = defaultdict(list)
    for _, children, head in phrases:
        for i, child in enumerate(children):
            if _can_be_marked(child, sketch) and any(isinstance(other, Phrase) for other in children):
                heading[_tag_of(sketch, child), getattr(child, key).casefold()].append(i == head)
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
    marked_tags = [tag for tag in tags if any((tag, form) in heading for form in minor)]
    step = _step(marked_tags, key, sorted(minor), sketch.new_function(MINOR))
    cases = [is_head for uses in minor.values() for is_head in uses]
    evidence = f"these head {sum(cases):,} of their {len(cases):,} phrases; other words with these tags head most"
    sketch.add(sketch.marks, "minor-words", step, evidence)


def _step(tags: list[str], key: str, words: list[str], function: str) -> dict[str, object]:
    step: dict[str, object] = {"mark": tags, "word": {key: words}, "with": function}
    return step | {"sees-tags": "no"} if key == "lemma" else step


def _can_be_marked(node: Phrase | Leaf, sketch: Sketch) -> TypeGuard[Leaf]:
    return isinstance(node, Leaf) and sketch.patterns(node.label).category is not None


def _tag_of(sketch: Sketch, leaf: Leaf) -> str:
    """With its edge label, which says more about heads than the word does."""
    patterns = sketch.patterns(leaf.label)
    function = patterns.function or ""
    has_edge_label = leaf.xpos and function not in leaf.xpos
    return f"{patterns.category}{function if has_edge_label else ''}"


def _key_of_words(phrases: list[Headed]) -> str:
    leaves = [child for phrase in phrases for child in phrase.children if isinstance(child, Leaf)]
    return "lemma" if 2 * sum(leaf.lemma != UNSET for leaf in leaves) > len(leaves) else "form"


class _Contest(NamedTuple):
    """A word with this tag beside such a sister, where one of the two is the head."""

    tag: str
    sister: str


class _Class(NamedTuple):
    gain: int
    contest: _Contest
    words: list[str]
    phrases: set[int]  # those whose head it explains


def mark_word_classes(sketch: Sketch, phrases: list[Headed]) -> None:
    """Words that win or lose against some kind of sister, where the other words of their tag do the opposite.

    They are looked for where the sketch's head table goes wrong.
    """
    pack = sketch.converter(is_prepared=True).pack
    table = HeadTable(pack.heads, pack.vocabulary())
    wrong = {
        number
        for number, (label, children, head) in enumerate(phrases)
        if table.choose(label, [c.label for c in children], [isinstance(c, Phrase) for c in children])[0] != head
    }
    key = _key_of_words(phrases)
    contests: defaultdict[_Contest, list[tuple[int, str, bool]]] = defaultdict(list)
    for number, (_, children, head) in enumerate(phrases):
        for i, child in enumerate(children):
            if not _can_be_marked(child, sketch) or MINOR in sketch.split(child.label).functions:
                continue
            rivals = [other for j, other in enumerate(children) if j != i and head in (i, j)]
            names = dict.fromkeys(name for other in rivals for name in sketch.patterns(other.label).exact())
            for name in names:
                contest = _Contest(_tag_of(sketch, child), name)
                contests[contest].append((number, getattr(child, key).casefold(), i == head))
    for _ in range(_MOST_CLASSES):
        classes = [_class_in(contest, cases, wrong) for contest, cases in contests.items()]
        best = max(classes, key=lambda found: found.gain, default=None)
        if best is None or best.gain < _LEAST_GAIN:
            return
        wrong -= best.phrases
        step = _step([best.contest.tag], key, best.words, sketch.new_function(best.words[0]))
        evidence = f"beside {best.contest.sister}, this tells the head of {best.gain:,} more phrases"
        sketch.add(sketch.marks, f"words-like-{best.words[0]}", step, evidence)


def _class_in(contest: _Contest, cases: list[tuple[int, str, bool]], wrong: set[int]) -> _Class:
    """The class is that of the fewer words. Each word's first case is not counted, since it cannot be foretold."""
    margins: Counter[str] = Counter()
    for _, word, wins in cases:
        margins[word] += 1 if wins else -1
    winners, losers = +margins, -margins
    members = winners if len(winners) < len(losers) else losers
    words = [word for word, margin in members.most_common() if margin >= _LEAST_USES]
    are_winners = members is winners
    errors = sum(wins != (are_winners == (word in words)) for _, word, wins in cases) + len(words)
    won = sum(wins for _, _, wins in cases)
    errors_before = min(won, len(cases) - won, sum(number in wrong for number, _, _ in cases))
    gain = errors_before - errors if errors <= (1 - _LEAST_SHARE_MENDED) * errors_before else 0
    return _Class(gain, contest, words, {number for number, _, _ in cases})
