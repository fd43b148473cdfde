"""The sentences and words that pass the page's filter."""

import time
from functools import lru_cache

from ...converters.tools.searching import Grouper
from ...treebanks import DataError, Sentence, UsageError, Word
from ...treebanks.model.editor import CONFIDENCE, FILLED
from ...treebanks.patterns.matching import Bound
from ...treebanks.patterns.queries import parse_query
from ...treebanks.patterns.searching import Matcher, run_pattern
from .messages import Excerpt, Filtered, Listing, Row, Rows
from .work.adjudication import Adjudication
from .work.corrected import CorrectedSource

_LOW_CONFIDENCE = 0.8
_SECONDS_PER_PAGE = 0.05
_WORDS_PER_ROW = 20
_WORDS_BEFORE_A_HIT = 2
WORDS_BEFORE_IN_A_TABLE = 4
_MOST_ROWS = 500


@lru_cache(maxsize=4)
def matcher_of(pattern: str) -> Matcher:
    if pattern.endswith((".yaml", ".yml")):
        raise UsageError("type the pattern itself, as in relation=obj")
    return Matcher(parse_query(pattern))


@lru_cache(maxsize=4)
def grouper_of(pattern: str, keys: str) -> Grouper:
    matcher_of(pattern)
    return Grouper(pattern, None, [key.strip() for key in keys.split(",")])


def matches(filter: Filtered, sentence: Sentence) -> list[Bound]:
    """Each has a word for each node; or 0, where that is an empty node or takes no part."""
    pattern = filter.pattern.strip()
    if not pattern:
        return []
    if filter.keys and filter.values:
        grouped = grouper_of(pattern, filter.keys).grouped(sentence)
        found = [bound for bound, values in grouped if list(values) == filter.values]
    else:
        matcher = matcher_of(pattern)
        found = run_pattern(matcher.pattern, matcher.graph_of(sentence), sentence)
    return [[place if place <= len(sentence.words) else 0 for place in bound] for bound in found]


def matching_words(filter: Filtered, sentence: Sentence) -> list[int]:
    return _words_in(matches(filter, sentence))


def _words_in(found: list[Bound]) -> list[int]:
    return sorted({word for bound in found for word in bound if word})


def is_unsure(word: Word) -> bool:
    try:
        return FILLED in word.attributes or float(word.attributes.get(CONFIDENCE, 1)) < _LOW_CONFIDENCE
    except ValueError:
        return False


def excerpt(forms: list[str], hits: list[int], before: int = _WORDS_BEFORE_A_HIT) -> Excerpt:
    """From just before the first hit."""
    start = max(0, min(hits, default=1) - 1 - before)
    dots = ["…"] if start else []
    words = [*dots, *forms[start : start + _WORDS_PER_ROW]]
    places = (hit - 1 - start + len(dots) for hit in hits)
    return Excerpt(words, [place for place in places if place < len(words)])


def rows_of(work: CorrectedSource, listing: Listing) -> Rows:
    """It looks only for a moment, so that no edit has to wait."""
    if listing.pattern.strip():
        matcher_of(listing.pattern.strip())
    count = len(work)
    if listing.backwards:
        numbers = range(min(listing.start, count - 1), -1 if listing.end is None else max(listing.end, -1), -1)
    else:
        numbers = range(max(listing.start, 0), count if listing.end is None else min(listing.end, count))
    rows: list[Row] = []
    deadline = time.monotonic() + _SECONDS_PER_PAGE
    for number in numbers:
        if len(rows) >= min(listing.most, _MOST_ROWS) or (time.monotonic() > deadline and number != numbers.start):
            return Rows(rows, number)
        if number < len(work) and (shown := _excerpt_if_it_passes(work, number, listing)):
            rows.append(Row(work.name(number), work.id(number), number, shown, work.standing(number)))
    return Rows(rows, None)


def _excerpt_if_it_passes(work: CorrectedSource, number: int, listing: Listing) -> Excerpt | None:
    try:
        if not is_shown(work, number, listing.show):
            return None
        sentence = work[number].after if listing.pattern.strip() else None
    except DataError:  # the rules fail on it
        return excerpt(work.forms(number), []) if listing.show == "invalid" else None
    if sentence is None:
        return excerpt(work.forms(number), [])
    found = matches(listing, sentence)
    return excerpt(sentence.forms, _words_in(found)) if found else None


def is_shown(work: CorrectedSource, number: int, show: str) -> bool:
    match show:
        case "open":
            return work.standing(number) not in ("done", "doubtful", "left-out")
        case "done" | "doubtful" | "left-out":
            return work.standing(number) == show
        case "review":
            return work.standing(number) in ("review", "unapplied")
        case "corrected":
            stored = work.stored(number)
            return bool(stored and (stored.has_edits or work.slots[number].part))
        case "invalid":
            sentence = work[number]
            return not sentence.entry.left_out and bool(
                work.labels.problem_of(sentence.after) or work.reports(sentence)
            )
        case "unsure":
            return any(map(is_unsure, work[number].after.words))
        case "disputed":
            source = work.source
            return isinstance(source, Adjudication) and bool(source.undecided(number, work[number].entry))
    return True
