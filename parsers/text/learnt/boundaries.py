"""Where tokens and sentences end, as a treebank has it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from ..spans import ADDRESS, EMOJI, STOPS, Span
from .choosing import Lesson, Weights, learn_weights, score, yes_or_no

_REACH = 12  # letters on each side that a cue can see
_STOP_REACH = 30  # tokens in which a cue looks for the next stop
_LEAST_DOUBT = 0.002  # a kind of gap with a smaller share of exceptions is decided without a look
_LEAST_EXCEPTIONS = 2
_SURE = 50  # so is a gap beside certain marks, if training had it so often
_TOKEN_PENALTY = 0.1
_SENTENCE_PENALTY = 0.5
_LONG_SENTENCE = 250  # tokens; after so many, even a comma is weighed
_LONGEST_SENTENCE = 500  # tokens; then the likeliest end is taken, however unlikely
_UNSHORTENED = 5  # letters
_MARK = "."
_RUN = re.compile(r"(.)\1+")
_WORD = re.compile(r"\w*")
_PIECE = re.compile(r"\S+")


class Passage(NamedTuple):
    """Gold text, with single spaces. `ends` has the numbers of the tokens that end sentences."""

    text: str
    tokens: list[Span]
    ends: set[int]


class BoundaryTables(Struct):
    """A kind of gap is named by the classes of the characters round it: "a9" is inside a word, "9 9" at a space."""

    doubtful_gaps: list[str]  # of the kinds without a mark; those with one are always doubtful
    cut_gaps: list[str]  # without a space, and still a boundary
    marks: str  # those that training had without a space on some side
    token_weights: Weights
    doubtful_ends: list[str]  # a token's last class, and the next one's first
    sentence_weights: Weights
    small_words: list[str]  # that have a capital only at the start of a sentence
    # These name each mark by itself.
    sure_cuts: list[str] = []  # the surroundings of gaps
    sure_ends: list[str] = []  # those of the gap before a sentence's last token, and the next token's first class
    sure_non_ends: list[str] = []  # as `doubtful_ends`


class _Classes(dict[int, str]):
    """For `str.translate`: A and a for the two cases, o for other letters, 9 for digits, and a dot for any mark."""

    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        by_category = {"Lu": "A", "Lt": "A", "Ll": "a", "Nd": "9", "Zs": " ", "Cf": "o"}
        self[code] = by_category.get(category, "o" if category[0] in "LM" else _MARK)
        return self[code]


class _ClassesWithMarks(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = chr(code) if _CLASSES[code] == _MARK else _CLASSES[code]
        return self[code]


_CLASSES = _Classes()
_WITH_MARKS = _ClassesWithMarks()


@lru_cache(maxsize=1 << 14)
def _shape(text: str) -> str:
    """Marks stay, and a run of one class is cut to two."""
    return _short_runs(text.translate(_WITH_MARKS))


@lru_cache(maxsize=1 << 12)
def _short_runs(classes: str) -> str:
    return _RUN.sub(r"\1\1", classes)


def _surroundings(text: str, gap: int) -> str:
    """Two characters on each side. A tab parts them; two tabs, after a word that is too long for an abbreviation."""
    parting = "\t\t" if gap >= _UNSHORTENED and text[gap - _UNSHORTENED : gap].isalpha() else "\t"
    return text[max(0, gap - 2) : gap].translate(_WITH_MARKS) + parting + text[gap : gap + 2].translate(_WITH_MARKS)


def _gaps_pattern(kinds: Sequence[str]) -> re.Pattern[str]:
    """It matches the class before each gap of these kinds, and before each that has a mark and no space."""
    listed = [f"{re.escape(kind[0])}(?={re.escape(kind[1:])})" for kind in kinds]
    return re.compile("|".join([r"\.(?=\S)", r"\S(?=\.)", *listed]))


def _token_cues(text: str, gap: int) -> list[str]:
    before = text[max(0, gap - _REACH) : gap]
    after = text[gap : gap + _REACH]
    earlier, _, left = before.rpartition(" ")
    spaced = "_" if after[0] == " " else ""
    right, _, later = after.lstrip().partition(" ")
    left_shape = _shape(left)
    right_shape = spaced + _shape(right)
    later_shape = _shape(later[:2])
    left = left.lower()
    right = spaced + right.lower()
    left_word = _WORD.match(left[-2::-1])[0][::-1] + left[-1]  # type: ignore[index]
    right_word = right[0] + _WORD.match(right, 1)[0]  # type: ignore[index]
    return [
        "",
        f"a {left[-1]} {right[0]}",
        f"b {left[-1]}",
        f"c {right[0]}",
        f"d {left[-2:]} {right[0]}",
        f"e {left[-1]} {right[:2]}",
        f"f {left[-2:]} {right[:2]}",
        f"g {left[-3:]} {right[0]}",
        f"h {left[-1]} {right[:3]}",
        f"i {left[-2:]}",
        f"j {right[:2]}",
        f"k {left_word} {right[0]}",
        f"l {left[-1]} {right_word}",
        f"m {left_word} {right_word}",
        f"n {left_shape[-1]} {right_shape[0]}",
        f"o {left_shape[-2:]} {right_shape[:2]}",
        f"p {left_shape[-3:]} {right_shape[:3]}",
        f"q {left_shape} {right_shape}",
        f"r {left_shape[-4:]} {right_shape[:2]} {later_shape}",
        f"s {right_shape} {later_shape}",
        f"t {min(len(left_word), 5)} {left_shape[-1]} {right_shape[:2]}",
        f"u {_shape(earlier[-2:])} {left_shape} {right_shape[0]}",
        f"v {left_shape[-1]} {right_shape} {later[:3].lower()}",
        f"w {left_shape[-2:]} {min(len(right_word), 5)} {right_shape[:2]}",
    ]


class _Tokens:
    """Those of one passage, as the cues for the ends of sentences see them."""

    def __init__(self, text: str, spans: list[Span], small_words: frozenset[str]) -> None:
        self._text = text
        self._spans = spans
        self._small_words = small_words
        self._forms = [text[start:end] for start, end in spans]

    def kinds(self, table: dict[int, str] = _CLASSES) -> list[str]:
        """Of the gap after each token but the last."""
        classes = self._text.translate(table)
        return [classes[end - 1] + classes[start] for (_, end), (start, _) in pairwise(self._spans)]

    def ending(self, last: int) -> str:
        """What stands round this token's start, and how the next token starts."""
        return _surroundings(self._text, self._spans[last][0]) + self._forms[last + 1][0].translate(_WITH_MARKS)

    def _at(self, place: int) -> str:
        return self._forms[place][:_REACH] if 0 <= place < len(self._forms) else ""

    def _spacing(self, place: int) -> str:
        is_glued = 0 <= place < len(self._spans) - 1 and self._spans[place][1] == self._spans[place + 1][0]
        return "+" if is_glued else "_"

    def _next_stop(self, place: int) -> tuple[int, str]:
        """How many tokens on it is, and how it and the token after it start."""
        for distance, form in enumerate(self._forms[place : place + _STOP_REACH]):
            if form[-1] in STOPS:
                return distance, (form[0] + self._at(place + distance + 1)[:1]).translate(_WITH_MARKS)
        return _STOP_REACH, ""

    def cues(self, last: int, first: int) -> list[str]:
        """For the gap after token `last`, in a sentence that began at token `first`."""
        before, left, right, after = (self._at(last + step) for step in range(-1, 3))
        shapes = [_shape(form)[:4] for form in (before, left, right, after)]
        gap = self._spacing(last)
        spacing = self._spacing(last - 1) + gap + self._spacing(last + 1)
        end = _shape(left[-1:])
        start = shapes[2][0]
        is_small = right.lower() in self._small_words
        so_far = self._forms[max(first, last - 40) : last + 1]
        is_open = so_far.count("(") > so_far.count(")")
        earlier_end = _shape(self._at(first - 2)[-1:]) + _shape(self._at(first - 1)[-1:])
        distance, next_stop = self._next_stop(last + 1)
        return [
            "",
            f"a {left.lower()}",
            f"b {right}",
            f"c {end} {gap} {start}",
            f"d {end} {spacing} {shapes[2]}",
            f"e {before.lower()} {end}",
            f"f {left.lower()} {start}",
            f"g {end} {right}",
            f"h {shapes[0]} {shapes[1]} {spacing} {start}",
            f"i {shapes[1]} {shapes[2]} {shapes[3]} {spacing}",
            f"j {end} {start} {is_small}",
            f"k {shapes[1]} {start} {is_small} {shapes[3][:1]}",
            f"l {min(last - first, 6)} {end}",
            f"m {min(len(self._forms) - last, 5)} {end} {start}",
            f"n {is_open} {end}",
            f"o {before[-2:].lower()} {end}",
            f"p {min(len(before), 4)} {shapes[0][:1]} {end}",
            f"q {start} {after.lower()}",
            f"r {left.lower()} {right}",
            f"s {right} {after.lower()}",
            f"t {gap}",
            f"u {end} {gap}",
            f"v {start} {spacing}",
            f"w {left[-3:].lower()} {start}",
            f"x {shapes[1]} {shapes[2]}",
            f"A {before[-2:].lower()} {end} {start}",
            f"B {before[-3:].lower()} {end}",
            f"C {end} {right[:3]}",
            f"D {end} {right[:5]}",
            f"E {earlier_end} {end} {start}",
            f"F {min(distance, 6)} {end} {start}",
            f"G {next_stop} {end} {start}",
        ]


class Boundaries:
    def __init__(self, tables: BoundaryTables) -> None:
        self._tables = tables
        self._gaps = _gaps_pattern([*tables.doubtful_gaps, *tables.cut_gaps])
        self._cut_gaps = frozenset(tables.cut_gaps)
        self._doubtful_ends = frozenset(tables.doubtful_ends)
        self._small_words = frozenset(tables.small_words)
        self._sure_cuts = frozenset(tables.sure_cuts)
        self._sure_ends = frozenset(tables.sure_ends)
        self._sure_non_ends = frozenset(tables.sure_non_ends)

    def tokens(self, text: str) -> list[Span]:
        """The text has single spaces."""
        classes = text.translate(_CLASSES)
        ends = {piece.end() for piece in _PIECE.finditer(text)}
        for gap in _doubtful_gaps(text, classes, self._gaps):
            if classes[gap - 1 : gap + 1] in self._cut_gaps or self._is_boundary(text, classes, gap):
                ends.add(gap)
            else:
                ends.discard(gap)
        for emoji in EMOJI.finditer(text):
            ends.difference_update(range(emoji.start() + 1, emoji.end()))
            ends.add(emoji.end())
        return [(start + (text[start] == " "), end) for start, end in pairwise([0, *sorted(ends)])]

    def _is_boundary(self, text: str, classes: str, gap: int) -> bool:
        """A mark that training never had beside another token is a token by itself."""
        if _surroundings(text, gap) in self._sure_cuts:
            return True
        for place in gap - 1, gap:
            if classes[place] == _MARK and text[place] not in self._tables.marks and text[gap - 1] != text[gap]:
                return True
        return score(self._tables.token_weights, _token_cues(text, gap)) > 0

    def sentences(self, text: str, spans: list[Span]) -> Iterator[list[Span]]:
        tokens = _Tokens(text, spans, self._small_words)
        weights = self._tables.sentence_weights
        first = 0
        best = (-float("inf"), 0)
        for last, (kind, with_marks) in enumerate(zip(tokens.kinds(), tokens.kinds(_WITH_MARKS))):
            if kind in self._doubtful_ends and (with_marks not in self._sure_non_ends or last - first > _LONG_SENTENCE):
                is_sure = tokens.ending(last) in self._sure_ends
                best = max(best, (1.0 if is_sure else score(weights, tokens.cues(last, first)), last))
            if best[0] > 0 or last - first >= _LONGEST_SENTENCE:
                end = best[1] if best[1] > first else last
                yield spans[first : end + 1]
                first = end + 1
                best = (-float("inf"), 0)
        yield spans[first:]


def _doubtful_gaps(text: str, classes: str, pattern: re.Pattern[str]) -> list[int]:
    """An address is never cut."""
    gaps = [match.end() for match in pattern.finditer(classes)]
    if "@" not in text and "://" not in text and "www." not in text:
        return gaps
    inside = {gap for address in ADDRESS.finditer(text) for gap in range(address.start() + 1, address.end())}
    return [gap for gap in gaps if gap not in inside]


def learn_boundaries(passages: list[Passage]) -> BoundaryTables:
    doubtful, cut = _kinds_of_gaps(passages)
    gaps = list(_gold_gaps(passages, _gaps_pattern(doubtful)))
    lessons = (yes_or_no(_token_cues(text, gap), is_cut) for text, gap, is_cut in gaps)
    token_weights = learn_weights(lessons, _TOKEN_PENALTY)
    small_words = _small_words(passages)
    tokens = [_Tokens(passage.text, passage.tokens, frozenset(small_words)) for passage in passages]
    ends = _kinds_of_ends(passages, tokens)
    sentence_weights = learn_weights(_sentence_lessons(passages, tokens, ends), _SENTENCE_PENALTY)
    letters = {letter for text, gap, _ in gaps if text[gap] != " " for letter in text[gap - 1 : gap + 1]}
    marks = "".join(sorted(letter for letter in letters if letter.translate(_CLASSES) == _MARK))
    tables = BoundaryTables(doubtful, cut, marks, token_weights, sorted(ends), sentence_weights, small_words)
    tables.sure_cuts = _sure_kinds((_surroundings(text, gap), is_cut) for text, gap, is_cut in gaps)
    tables.sure_non_ends = _sure_kinds(
        (kind, last not in passage.ends)
        for passage, of_passage in zip(passages, tokens)
        for last, kind in enumerate(of_passage.kinds(_WITH_MARKS))
    )
    tables.sure_ends = _sure_kinds(
        (of_passage.ending(last), last in passage.ends)
        for passage, of_passage in zip(passages, tokens)
        for last, kind in enumerate(of_passage.kinds())
        if kind in ends
    )
    return tables


def _sure_kinds(cases: Iterable[tuple[str, bool]]) -> list[str]:
    counts = Counter(cases)
    common = [kind for (kind, holds), count in counts.items() if holds and count >= _SURE]
    return [kind for kind in common if counts[kind, False] < _LEAST_DOUBT * counts[kind, True]]


def _is_doubtful(exceptions: int, total: int) -> bool:
    return exceptions >= max(_LEAST_EXCEPTIONS, _LEAST_DOUBT * total)


def _kinds_of_gaps(passages: list[Passage]) -> tuple[list[str], list[str]]:
    """Those that are doubtful, and those that are cut although they have no space."""
    totals: Counter[str] = Counter()
    cuts: Counter[str] = Counter()
    for text, tokens, _ in passages:
        classes = text.translate(_CLASSES)
        totals.update(re.findall(r"(?=(\S ?\S))", classes))
        cuts.update(classes[end - 1 : start + 1] for (_, end), (start, _) in pairwise(tokens))
    doubtful = []
    cut = []
    for kind, total in totals.items():
        joins = total - cuts[kind]
        if " " in kind:
            if _is_doubtful(joins, total):
                doubtful.append(kind)
        elif _MARK not in kind:
            if _is_doubtful(min(cuts[kind], joins), total):
                doubtful.append(kind)
            elif cuts[kind] > joins:
                cut.append(kind)
    return doubtful, cut


def _gold_gaps(passages: list[Passage], pattern: re.Pattern[str]) -> Iterator[tuple[str, int, bool]]:
    """Each doubtful one by its text and its place there, and whether a token ends at it."""
    for text, tokens, _ in passages:
        ends = {end for _, end in tokens}
        for gap in _doubtful_gaps(text, text.translate(_CLASSES), pattern):
            yield text, gap, gap in ends


def _small_words(passages: list[Passage]) -> list[str]:
    inner = Counter(
        text[start:end] for text, tokens, ends in passages for i, (start, end) in enumerate(tokens[1:]) if i not in ends
    )
    return [word for word, count in inner.items() if word.islower() and count > 1 + 3 * inner[word.capitalize()]]


def _kinds_of_ends(passages: list[Passage], tokens: list[_Tokens]) -> set[str]:
    totals: Counter[str] = Counter()
    ends: Counter[str] = Counter()
    for passage, of_passage in zip(passages, tokens):
        kinds = of_passage.kinds()
        totals.update(kinds)
        ends.update(kinds[last] for last in passage.ends if last < len(kinds))
    return {kind for kind in ends if _is_doubtful(ends[kind], totals[kind])} | {_MARK + kind for kind in "Aao9."}


def _sentence_lessons(passages: list[Passage], tokens: list[_Tokens], doubtful: set[str]) -> Iterator[Lesson]:
    for passage, of_passage in zip(passages, tokens):
        first = 0
        for last, kind in enumerate(of_passage.kinds()):
            if kind in doubtful:
                yield yes_or_no(of_passage.cues(last, first), last in passage.ends)
            if last in passage.ends:
                first = last + 1
