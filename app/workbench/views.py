"""A sentence as the page shows it."""

from collections.abc import Callable

from msgspec.structs import asdict, astuple

from ...converters.corrections.changes import TAGS
from ...converters.corrections.entries import Correction
from ...converters.provenance import Origin
from ...converters.tools.authorship import Authors, Authorship
from ...treebanks import ExtraRow, Sentence, Word, draw_svg
from ...treebanks.drawing import draw_sentence
from ...treebanks.drawing.shapes import direction_of
from ...treebanks.model.editor import FILLED
from ...treebanks.model.upkeep.enhanced import word_of_row
from ...treebanks.model.upkeep.mentions import unmatched_mentions
from .editing.columns import described, edited_columns
from .editing.digests import digest_of, numbering_of
from .editing.undoing import entry_text
from .finding import is_unsure, matching_words
from .messages import Annotator, Fault, Filtered, Line, RuleLink, RulesView, View, WordView
from .work.adjudication import Adjudication
from .work.corrected import CorrectedSentence, CorrectedSource
from .work.sources import Conversion, Rewriting, Source

FileNamer = Callable[[str], str]


def _changed_words(before: Sentence, after: Sentence) -> list[int]:
    return [new.id for old, new in zip(before.words, after.words) if old != new]


def all_described(entry: Correction) -> str:
    said = [" ".join([cut.do.replace("-", " "), *cut.forms]) for cut in entry.cuts]
    for part in entry.parts():
        said += [f"{change.word} {part.words[change.word - 1]}: {described(change)}" for change in part.changes]
        said += [*(line for lines in part.comments.values() for line in lines), "enhanced arcs" if part.graph else ""]
        said += ["left out" if part.left_out else "", part.status or "", part.note]
    return "; ".join(filter(None, said))


def _line(word: Word) -> Line:
    return Line(str(word.id), *astuple(word)[1:])


def _extra_line(row: ExtraRow) -> Line:
    return Line(row["id"], *astuple(word_of_row(row))[1:])


def _words(work: CorrectedSource, sentence: CorrectedSentence) -> list[WordView]:
    changes = {change.word: change for change in sentence.entry.changes}
    source = work.source
    disputes = source.disputes(sentence.number) if isinstance(source, Adjudication) else {}
    undecided = source.undecided(sentence.number, sentence.entry) if isinstance(source, Adjudication) else {}
    words = []
    for word in sentence.after.words:
        change = changes.get(word.id)
        view = WordView(
            **asdict(_line(word)),
            edit=described(change) if change else "",
            edited=edited_columns(change) if change else [],
            is_unsure=is_unsure(word) and (not change or FILLED in word.attributes),
            disputed=disputes.get(word.id, []),
            undecided=undecided.get(word.id, []),
        )
        words.append(view)
    return words


def _faults(work: CorrectedSource, sentence: CorrectedSentence) -> list[Fault]:
    faults = [Fault(str(report.word), report.name, report.why) for report in work.reports(sentence)]
    for id in unmatched_mentions(sentence.after):
        faults.append(Fault("", "unmatched-mention", f"A mention of {id} in Entity= lacks one of its brackets."))
    return faults


def view_of(work: CorrectedSource, sentence: CorrectedSentence, filter: Filtered, file_name: FileNamer) -> View:
    source = work.source
    number, after, entry = sentence.number, sentence.after, sentence.entry
    first = work.leaders.get(sentence.slot.first, sentence.slot.first)
    stored = work.entries.get(first)
    warning = work.doubts.get(sentence.slot, "")
    if stored and not sentence.is_applied:
        warning = f"Your corrections are not applied: {work.unapplied[first]}. They were {all_described(stored)}"
    elif entry.left_out:
        warning = "This sentence is left out of the result"
    marked_arcs = [change.word for change in entry.changes if change.is_on_the_arc]
    marked_tags = [change.word for change in entry.changes if change.values().keys() & set(TAGS)]
    has_more_edits = bool(len(entry.changes) > 1 or entry.comments or entry.graph or (stored and stored.cuts))
    return View(
        name=work.name(number),
        id=work.id(number),
        number=number,
        is_other=False,
        direction=direction_of(after.forms),
        comments=after.comments,
        words=_words(work, sentence),
        extra_rows=list(map(_extra_line, after.extra_rows)),
        drawing=draw_sentence(after, marked_arcs, marked_tags).svg(),
        standing=work.standing(number),
        note=str(entry.note if sentence.is_applied or not stored else stored.note),
        problem=work.problem_of(sentence.slot.first, after, entry),
        warning=warning,
        faults=_faults(work, sentence),
        matches=matching_words(filter, after),
        entry=entry_text(stored),
        has_more_edits=has_more_edits or not sentence.is_applied,
        is_split_or_joined=bool(stored and (stored.rest or stored.joined)),
        seen=digest_of(after),
        numbering=numbering_of(work, sentence),
        rules=_rules_view(source, sentence, bool(stored and stored.cuts), file_name),
        annotators=_annotators(source, number) if isinstance(source, Adjudication) else [],
    )


def _rules_view(source: Source, sentence: CorrectedSentence, is_recut: bool, file_name: FileNamer) -> RulesView | None:
    """It shows the sentence as the input has it, however the user has cut it."""
    number = sentence.slot.first
    item = source.items[number]
    result = source.sentence(number) if is_recut else sentence.before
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
    return RulesView(*drawings, result.forms, links)


def _arc_rules_last(authors: Authors) -> list[Origin]:
    """A click on an arc opens the last."""
    others = [origin for origin in dict.fromkeys(authors.fields.values()) if origin not in authors.arc]
    return others + authors.arc


def _annotators(source: Adjudication, number: int) -> list[Annotator]:
    disputes = source.disputes(number)
    arcs = [word for word, aspects in disputes.items() if "arc" in aspects]
    tags = [word for word, aspects in disputes.items() if set(aspects) & set(TAGS)]
    return [
        Annotator(
            name, draw_sentence(theirs, arcs, tags).svg(), list(map(_line, theirs.words)), source.silent_columns(name)
        )
        for name, theirs in source.groups[number].items()
    ]
