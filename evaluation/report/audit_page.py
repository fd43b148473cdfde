"""An audit's findings as one HTML file, in which each opens onto its sentence."""

import re
from collections import Counter
from pathlib import PurePath
from typing import Any

from ...treebanks.drawing import Drawing, draw_sentence, draw_tree, shapes
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.spans import runs_of
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import require
from ...treebanks.support.errors import plural
from ...treebanks.support.version import VERSION
from ..audit.findings import Audit, Finding
from .templating import TEMPLATES, template

_SHOWN_UNDER_THE_WORDS = {"lemma": "lemma", "features": "feats"}
_FILES_NAMED = 3
_RELATION = re.compile(r"`([\w:]+)`")


def audit_page(audit: Audit) -> str:
    """It needs nothing else, and opens offline."""
    require(audit, Audit, "audit")
    rules = audit.by_rule()
    numbers = {rule: number for number, rule in enumerate(rules)}
    paths = dict.fromkeys([*(item.file for item in audit.items), *(finding.file for finding in audit.findings)])
    files = [PurePath(path).name for path in paths if path]
    sheets = [(TEMPLATES / name).read_text(encoding="utf-8") for name in ("report.css", "audit.css")]
    return template("audit.html").render(
        title=plural(len(files), "file") if len(files) > _FILES_NAMED else ", ".join(files) or "the treebank",
        sentences=plural(len(audit.items), "sentence"),
        words=plural(sum(len(item.words) for item in audit.items), "word"),
        kinds=Counter(finding.kind for finding in audit.findings).most_common(),
        rules=rules,
        entries=[_entry(finding, audit.items[finding.sentence], numbers) for finding in audit.findings],
        signature=f"treewright {VERSION} | audit | parser: {'yes' if audit.with_parser else 'no'}",
        style="".join(sheets) + shapes.STYLE,
        script=(TEMPLATES / "audit.js").read_text(encoding="utf-8"),
    )


def _entry(finding: Finding, item: Sentence | Tree, rule_numbers: dict[str, int]) -> dict[str, Any]:
    marked = {finding.word}
    if finding.bracket:
        marked = {place + 1 for run in runs_of(finding.bracket) for place in run}
    drawings = {"As annotated": _drawing(finding, item)}
    if finding.suggestion and isinstance(item, Sentence):
        drawings["As suggested"] = _drawing(finding, finding.suggestion.applied(item, finding.word))
    return {
        "finding": finding,
        "reasons": list(map(_RELATION.split, finding.reasons)),  # every second piece is a relation
        "rules": " ".join(str(rule_numbers[rule]) for rule in finding.rules),
        "words": [(form, number in marked) for number, form in enumerate(item.forms, 1)],
        "direction": shapes.direction_of(item.forms),
        "drawings": {title: _markup(drawing) for title, drawing in drawings.items()},
    }


def _drawing(finding: Finding, item: Sentence | Tree) -> Drawing:
    word = [finding.word]
    if isinstance(item, Tree):
        if finding.bracket and finding.bracket[0]:
            return draw_tree(item, marked_spans=[finding.bracket])
        return draw_tree(item, marked_tags=word)
    if finding.kind in ("arc", "punctuation", "check"):
        return draw_sentence(item, marked_arcs=word)
    tags = None
    if column := _SHOWN_UNDER_THE_WORDS.get(finding.kind):
        tags = [getattr(other, column) if other.id == finding.word else "" for other in item.words]
    return draw_sentence(item, marked_tags=word, tags=tags)


def _markup(drawing: Drawing) -> str:
    """The page has the drawings' style once for all."""
    return drawing.svg().replace(f"<style>{shapes.STYLE}</style>", "", 1)
