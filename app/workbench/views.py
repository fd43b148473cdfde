"""Sentences as the page shows them: one in full, or many as the rows of its list."""

import time
from collections.abc import Callable
from functools import lru_cache

from ...converters.corrections.entries import Correction
from ...converters.provenance import Origin
from ...converters.tools.authorship import Authors, Authorship
from ...treebanks import DataError, Sentence, UsageError, Word, draw_svg
from ...treebanks.drawing import draw_sentence
from ...treebanks.drawing.shapes import direction_of
from ...treebanks.model.editor import CONFIDENCE
from ...treebanks.patterns.queries import parse_query
from ...treebanks.patterns.searching import Matcher
from .adjudication import Adjudication, is_open
from .corrected import CorrectedSource
from .messages import Annotator, Listing, Row, Rows, RuleLink, RulesView, View, WordView
from .operations import arcs_digest, described, entry_text
from .sources import Conversion, Rewriting, Source

FileNamer = Callable[[str], str]
_LOW_CONFIDENCE = 0.8
_SECONDS_PER_PAGE = 0.05
_WORDS_PER_ROW = 20
_MOST_ROWS = 500


@lru_cache(maxsize=4)
def _matcher(pattern: str) -> Matcher | None:
    if pattern.endswith((".yaml", ".yml")):
        raise UsageError("type the pattern itself, as in relation=obj")
    return Matcher(parse_query(pattern)) if pattern else None


def matching_words(pattern: str, sentence: Sentence) -> list[int]:
    matcher = _matcher(pattern.strip())
    return sorted({end for match in matcher.matches(sentence) for _, end in match}) if matcher else []


def _is_unsure(word: Word) -> bool:
    try:
        return float(word.attributes.get(CONFIDENCE, 1)) < _LOW_CONFIDENCE
    except ValueError:
        return False


def _changed_words(before: Sentence, after: Sentence) -> list[int]:
    return [new.id for old, new in zip(before.words, after.words) if old != new]


def all_described(entry: Correction) -> str:
    changes = [f"{change.word} {entry.words[change.word - 1]}: {described(change)}" for change in entry.changes]
    return "; ".join(filter(None, [*changes, entry.status, entry.note]))


def row_text(forms: list[str]) -> str:
    return " ".join(forms[:_WORDS_PER_ROW])


# One sentence


def view_of(work: CorrectedSource, number: int, pattern: str, file_name: FileNamer) -> View:
    source = work.source
    _, before, after, entry, is_applied = work[number]
    changes = {change.word: change for change in entry.changes} if entry and is_applied else {}
    disputed = source.disputed(number) if isinstance(source, Adjudication) else []
    words = [
        WordView(
            word.form,
            word.head,
            word.deprel,
            word.upos,
            word.xpos,
            edit=described(changes[word.id]) if word.id in changes else "",
            is_unsure=_is_unsure(word) and word.id not in changes,
            is_undecided=word.id in disputed and is_open(word),
        )
        for word in after.words
    ]
    warning = work.doubts.get(number, "")
    if entry and not is_applied:
        warning = f"Your corrections are not applied: {work.unapplied[number]}. They were {all_described(entry)}"
    marked_arcs = [word for word, change in changes.items() if change.is_on_the_arc]
    marked_tags = [word for word, change in changes.items() if change.tags()]
    return View(
        name=source.names[number],
        number=number,
        is_other=False,
        direction=direction_of(after.forms),
        words=words,
        drawing=draw_sentence(after, marked_arcs, marked_tags).svg(),
        standing=work.standing(number),
        note=str(entry.note) if entry else "",
        problem=work.labels.problem_of(after),
        warning=warning,
        matches=matching_words(pattern, after),
        entry=entry_text(work.store.entries.get(number)),
        seen=arcs_digest(after),
        rules=_rules_view(source, number, before, file_name),
        annotators=_annotators(source, number) if isinstance(source, Adjudication) else [],
        disputed=disputed,
    )


def _rules_view(source: Source, number: int, result: Sentence, file_name: FileNamer) -> RulesView | None:
    item = source.items[number]
    if isinstance(source, Conversion):
        drawings = draw_svg(item), draw_svg(result)
        origins = [word.arc_origins for word in source.converter.explain(item)]
    elif isinstance(source, Rewriting):
        changed = _changed_words(item, result)
        drawings = draw_sentence(item, changed).svg(), draw_sentence(result, changed).svg()
        authors = [] if source.has_cycle(number) else Authorship(source.converter).of(item).authors
        origins = list(map(_arc_rules_last, authors))
    else:
        return None
    links = [[RuleLink(rule.name, rule.file and file_name(rule.file), rule.line) for rule in row] for row in origins]
    return RulesView(*drawings, links)


def _arc_rules_last(authors: Authors) -> list[Origin]:
    """A click on an arc opens the last."""
    others = [origin for origin in dict.fromkeys(authors.fields.values()) if origin not in authors.arc]
    return others + authors.arc


def _annotators(source: Adjudication, number: int) -> list[Annotator]:
    disputed = source.disputed(number)
    return [
        Annotator(name, draw_sentence(theirs, disputed).svg(), [(word.head, word.deprel) for word in theirs.words])
        for name, theirs in source.groups[number].items()
    ]


# The list


def rows_of(work: CorrectedSource, listing: Listing) -> Rows:
    """It looks only for a moment, so that no edit has to wait."""
    _matcher(listing.pattern.strip())
    count = len(work.source.items)
    if listing.backwards:
        numbers = range(min(listing.start, count - 1), -1 if listing.end is None else max(listing.end, -1), -1)
    else:
        numbers = range(max(listing.start, 0), count if listing.end is None else min(listing.end, count))
    rows: list[Row] = []
    deadline = time.monotonic() + _SECONDS_PER_PAGE
    for number in numbers:
        if len(rows) >= min(listing.most, _MOST_ROWS) or (time.monotonic() > deadline and number != numbers.start):
            return Rows(rows, number)
        if _passes(work, number, listing):
            text = row_text(work.source.items[number].forms)
            rows.append(Row(work.source.names[number], number, text, work.standing(number)))
    return Rows(rows, None)


def _passes(work: CorrectedSource, number: int, listing: Listing) -> bool:
    try:
        if not _is_shown(work, number, listing.show):
            return False
        sentence = work[number].after if listing.pattern.strip() else None
    except DataError:  # the rules fail on it
        return listing.show == "invalid"
    return sentence is None or bool(matching_words(listing.pattern, sentence))


def _is_shown(work: CorrectedSource, number: int, show: str) -> bool:
    match show:
        case "open":
            return work.standing(number) not in ("done", "doubtful")
        case "done" | "doubtful":
            return work.standing(number) == show
        case "review":
            return work.standing(number) in ("review", "unapplied")
        case "corrected":
            return number in work.store.entries and bool(work.store.entries[number].changes)
        case "invalid":
            return bool(work.labels.problem_of(work[number].after))
        case "unsure":
            return any(map(_is_unsure, work[number].after.words))
        case "disputed":
            return any(map(is_open, work[number].after.words))
    return True
