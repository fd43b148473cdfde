"""What an audit finds: a place, the reasons to doubt it, and where possible a suggestion."""

import hashlib
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.spans import Bracket
from ...treebanks.model.trees import Tree
from .spreadsheet import csv_text

Kind = Literal["arc", "punctuation", "tag", "lemma", "features", "phrase", "check"]
KINDS: tuple[Kind, ...] = ("arc", "punctuation", "tag", "lemma", "features", "phrase", "check")
_ID_BYTES = 8
_CSV_COLUMNS = ("score", "file", "line", "sent_id", "word", "form", "kind", "suggestion", "reason", "rules", "id")


class Suggestion(Struct, frozen=True):
    """What should change, and nothing else. `fields` has whole columns, by names such as "upos" and "feats".

    A head is a word's number, and never makes a cycle in the sentence as it was audited. `label` is a phrase's.
    """

    head: int | None = None
    relation: str | None = None
    fields: dict[str, str] = {}
    label: str | None = None

    def as_dict(self) -> dict[str, int | str]:
        """Only what changes, with the columns named as in CoNLL-U."""
        changes = {"head": self.head, "deprel": self.relation, "label": self.label, **self.fields}
        return {name: value for name, value in changes.items() if value is not None}

    def __str__(self) -> str:
        return ", ".join(f"{name} {value}" for name, value in self.as_dict().items())

    def applied(self, sentence: Sentence, word: int) -> Sentence:
        """A copy of the sentence with this change."""
        editor = Editor(sentence)
        if self.head is not None:
            editor.attach(word, self.head)
        if self.relation is not None:
            editor.relabel(word, self.relation)
        if self.fields:
            editor.set(word, **self.fields)
        return editor.finish()


class Finding(Struct):
    """One doubt about one word, or about the phrase that starts at it.

    `sentence` is the sentence's place among those audited, from 0, and `word` counts from 1. `score` runs from 0 to 1,
    and only ranks. `id` is the same in every audit for as long as the sentence's id, its words and the doubted
    annotation are, whatever else changes and wherever the file moves.
    """

    id: str
    kind: Kind
    score: float
    sentence: int
    sent_id: str
    word: int
    form: str
    file: str
    line: int
    reasons: list[str]
    suggestion: Suggestion | None = None
    bracket: Bracket | None = None  # of a phrase
    rules: list[str] = []  # those behind the doubted annotation, or the check that fired

    @property
    def reason(self) -> str:
        return "; ".join(self.reasons)

    def as_dict(self) -> dict[str, Any]:
        """As in the command's JSON."""
        return {
            "sent_id": self.sent_id,
            "word": self.word,
            "kind": self.kind,
            "file": self.file,
            "line": self.line,
            "score": round(self.score, 4),
            "reason": self.reason,
            "suggestion": self.suggestion.as_dict() if self.suggestion else None,
            "form": self.form,
            "id": self.id,
            "rules": self.rules,
        }


class Audit(NamedTuple):
    """The findings, the likeliest error first, and the sentences or trees that they number."""

    findings: list[Finding]
    items: Sequence[Sentence | Tree]
    asked_parser: bool = False
    with_parser: bool = False  # whether it had anything to say

    def by_rule(self) -> dict[str, list[Finding]]:
        """The rule with the greatest sum of scores comes first. A finding stands under each of its rules."""
        groups: dict[str, list[Finding]] = {}
        for finding in self.findings:
            for rule in finding.rules:
                groups.setdefault(rule, []).append(finding)
        return dict(sorted(groups.items(), key=lambda group: -sum(finding.score for finding in group[1])))

    def csv(self) -> str:
        rows = []
        for finding in self.findings:
            cells = finding.as_dict() | {"suggestion": str(finding.suggestion or ""), "rules": "; ".join(finding.rules)}
            rows.append([cells[column] for column in _CSV_COLUMNS])
        return csv_text([_CSV_COLUMNS, *rows])


class Account(NamedTuple):
    """`annotation` is what is doubted, as text that changes only when that does."""

    annotation: str
    reasons: list[str]
    suggestion: Suggestion | None = None
    bracket: Bracket | None = None
    rules: tuple[str, ...] = ()


class Doubt(NamedTuple):
    """A finding that is yet to be put into words, which is only worth the time for those that are shown."""

    score: float
    kind: Kind
    sentence: int
    word: int
    account: Callable[[], Account]


def line_of(item: Sentence | Tree, word: int) -> int:
    """That of the word's row, or of the tree."""
    if isinstance(item, Sentence) and 0 < word <= len(item.words):
        return item.error(item.words[word - 1], "").line
    return item.line


def identity(sent_id: str | None, forms: list[str], word: int, kind: Kind, annotation: str) -> str:
    parts = [sent_id or "", *forms, str(word), kind, annotation]
    return hashlib.blake2b("\t".join(parts).encode(errors="replace"), digest_size=_ID_BYTES).hexdigest()
