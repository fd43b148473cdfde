"""One sentence as the page shows it."""

from typing import Any

from ...converters.provenance import Origin
from ...converters.tools.authorship import Authors, Authorship
from ...treebanks import Sentence, Word, draw_svg
from ...treebanks.drawing import draw_sentence
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.editor import CONFIDENCE
from ...treebanks.model.sentences import UNSET
from .packs import file_name
from .sources import Adjudication, Conversion, Rewriting, Source

_LOW_CONFIDENCE = 0.8


def problem_of(sentence: Sentence, root: str) -> str:
    """Why it is not a whole tree yet; empty if it is."""
    if error := tree_problem(sentence):
        return error.problem.partition(";")[0]
    for word in sentence.words:
        if word.deprel == UNSET:
            return f"word {word.id} needs a relation"
        if word.head and word.deprel == root:
            return f"word {word.id} needs a relation other than {root}"
    return ""


def is_unsure(word: Word) -> bool:
    try:
        return float(word.attributes.get(CONFIDENCE, 1)) < _LOW_CONFIDENCE
    except ValueError:
        return False


def changed_words(before: Sentence, after: Sentence) -> list[int]:
    return [new.id for old, new in zip(before.words, after.words) if old != new]


def origin_view(source: Source, number: int, sentence: Sentence) -> dict[str, Any]:
    """Where a sentence came from, before its corrections: its rules, or its annotators."""
    item = source.items[number]
    if isinstance(source, Conversion):
        rules = [_links(word.arc_origins) for word in source.converter.explain(item)]
        return {"before_rules": draw_svg(item), "by_rules": draw_svg(sentence), "rules": rules}
    if isinstance(source, Rewriting):
        changed = changed_words(item, sentence)
        return {
            "before_rules": draw_sentence(item, changed).svg(),
            "by_rules": draw_sentence(sentence, changed).svg(),
            "rules": [_links(_arc_rules_last(authors)) for authors in Authorship(source.converter).of(item).authors],
        }
    if isinstance(source, Adjudication):
        disputed = [word.id for word in sentence.words if word.head is None]
        annotators = [
            {
                "name": name,
                "drawing": draw_sentence(theirs, disputed).svg(),
                "arcs": [[word.head, word.deprel] for word in theirs.words],
            }
            for name, theirs in source.groups[number].items()
        ]
        return {"disputed": disputed, "annotators": annotators}
    return {}


def _arc_rules_last(authors: Authors) -> list[Origin]:
    """A click on an arc opens the last."""
    others = [origin for origin in dict.fromkeys(authors.fields.values()) if origin not in authors.arc]
    return others + authors.arc


def _links(origins: list[Origin]) -> list[dict[str, Any]]:
    return [{"name": rule.name, "file": rule.file and file_name(rule.file), "line": rule.line} for rule in origins]
