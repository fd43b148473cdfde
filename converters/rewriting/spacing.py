"""The text of a sentence: which neighbours have no space between them, and which are one multiword token."""

from collections import defaultdict
from itertools import compress, count
from operator import and_

from msgspec.structs import replace

from ...treebanks.model.editor import ALL_SPACING, SPACING
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.upkeep.renumbering import in_file_order
from ...treebanks.model.values import UNSET, Attributes
from ...treebanks.patterns.profiles import Profile, Profiler, WordTest, relevant_to
from ...treebanks.patterns.syntax import RoleTests
from ...treebanks.support import bits
from ...treebanks.support.memo import memoized
from ..packs.syntax.settings import Gap, SpacingRule

Gaps = dict[int, Gap]  # those without a space, in order, by the number of the word before


class Spacer:
    """The first rule that fits two neighbours decides. Each word knows its rules as bits, the first rule's lowest."""

    def __init__(self, rules: list[SpacingRule], profiler: Profiler) -> None:
        def compiled(tests: RoleTests | None) -> WordTest:
            return profiler.compile(tests) if tests else WordTest()

        for rule in rules:
            if bool(rule.paired) == bool(rule.left or rule.right):
                rule.place.fail("give `left`, `right` or both; or else `paired`, for marks that open and close alike")
        self._gaps = [rule.gap for rule in rules]
        self._lefts = {1 << n: compiled(rule.left) for n, rule in enumerate(rules) if not rule.paired}
        self._rights = {1 << n: compiled(rule.right) for n, rule in enumerate(rules) if not rule.paired}
        self._pairs = {1 << n: compiled(rule.paired) for n, rule in enumerate(rules) if rule.paired}
        self._relevant = relevant_to([*self._lefts.values(), *self._rights.values(), *self._pairs.values()])
        self._rules_of = memoized(self._find_rules)
        self._gap_by = memoized(self._gap_of_first)

    def __bool__(self) -> bool:
        return bool(self._gaps)

    def _find_rules(self, profile: Profile) -> tuple[int, ...]:
        """Those in which the word can be the left one, the right one, and one of a pair."""
        sides = (self._lefts, self._rights, self._pairs)
        return tuple(sum(bit for bit, test in tests.items() if test.holds(profile)) for tests in sides)

    def _gap_of_first(self, rules: bits.Bits) -> Gap:
        return self._gaps[bits.lowest(rules)]

    def gaps(self, profiles: list[Profile], words: list[Word]) -> Gaps:
        lefts, rights, pairs = zip(*map(self._rules_of, map(self._relevant, profiles)))
        fitting = list(map(and_, lefts, rights[1:]))
        if any(pairs):
            for at, rules in _inside_pairs(pairs, words):
                fitting[at] |= rules
        found: Gaps = {}
        for number, rules in compress(zip(count(1), fitting), fitting):
            if (gap := self._gap_by(rules)) != "space":
                found[number] = gap
        return found


def _inside_pairs(pairs: tuple[int, ...], words: list[Word]) -> list[tuple[int, int]]:
    """The gaps just inside paired marks, from 0, with the rules. Like marks open and close in turn.

    One without a partner opens if it is the first word, and closes if it is the last. Elsewhere nothing tells.
    """
    marks = defaultdict(list)
    for at in compress(count(), pairs):
        marks[words[at].form].append(at)
    last = len(words) - 1
    inside = []
    for places in marks.values():
        opening = places[::2]
        closing = places[1::2]
        if len(places) % 2 and places[0] > 0:
            unpaired = opening.pop()
            if unpaired == last:
                closing.append(unpaired)
        inside += [(at, pairs[at]) for at in opening if at < last]
        inside += [(at - 1, pairs[at]) for at in closing]
    return inside


def has_spacing(sentence: Sentence) -> bool:
    """Whether it says anything of its text. With `# text` alone, it says that there are spaces everywhere."""
    if "text" in sentence.metadata or sentence.multiword_tokens:
        return True
    return any(name in word.attributes for word in sentence.words for name in ALL_SPACING)


@memoized
def _without_space(misc: str) -> str:
    return str(Attributes.parse(misc).changed({"SpaceAfter": "No"}))


def spaced(sentence: Sentence, gaps: Gaps) -> tuple[Sentence, str]:
    """The sentence with these gaps, and its text. The tokens and the spacing that it has already stay."""
    words = list(sentence.words)
    is_bare = not (sentence.extra_rows or "Space" in "".join([word.misc for word in words]))
    if not is_bare:
        gaps = _open_gaps(sentence, gaps)
    tokens = _tokens(sentence, gaps) if sentence.extra_rows or "token" in gaps.values() else {}
    pieces = [word.form for word in words]  # they give the text several times as fast as its tokens do
    for number, gap in reversed(gaps.items()):
        word = words[number - 1]
        pieces[number - 1] += pieces.pop(number)
        if number in tokens:
            tokens[number] = tokens[number].changed(misc=_without_space(tokens[number]["misc"]))
        elif gap == "none":
            words[number - 1] = replace(word, misc=_without_space(word.misc))
    rows = in_file_order([*tokens.values(), *sentence.empty_nodes]) if tokens else sentence.extra_rows
    result = replace(sentence, words=words, extra_rows=rows)
    return result, " ".join(pieces) if is_bare else result.text()


def _open_gaps(sentence: Sentence, gaps: Gaps) -> Gaps:
    """Those between tokens, after which nothing is said yet."""
    ends = {token.last for token in sentence.tokens if token.attributes.keys().isdisjoint(SPACING)}
    spaced_words = {word.id for word in sentence.words if not word.attributes.keys().isdisjoint(SPACING)}
    return {
        number: "none" if number + 1 in spaced_words else gap  # a word inside a token can have no spacing
        for number, gap in gaps.items()
        if number in ends
    }


def _tokens(sentence: Sentence, gaps: Gaps) -> dict[int, ExtraRow]:
    """All the multiword tokens, by their last words. A new one takes in any that it touches."""
    rows = {row.span[1]: row for row in sentence.extra_rows if row.span}
    lasts = {row.after + 1: last for last, row in rows.items()}
    for number in sorted(number for number, gap in gaps.items() if gap == "token"):
        left = rows.pop(number, None)
        last = lasts.get(number + 1, number + 1)
        right = rows.pop(last, None)
        left_form = left["form"] if left else sentence.words[number - 1].form
        right_form = right["form"] if right else sentence.words[number].form
        row = ExtraRow.multiword(left.after + 1 if left else number, last, left_form + right_form)
        rows[last] = row.changed(misc=right["misc"]) if right and right["misc"] != UNSET else row
    return rows
