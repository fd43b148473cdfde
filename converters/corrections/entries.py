"""Corrections, kept apart from the treebank so that they outlive its reconversion. docs/workbench.md has the format."""

import json
import re
from collections.abc import Callable
from typing import Literal

from ...treebanks.model.arcs import has_cycle
from ...treebanks.model.editor import Arc, Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word, comparable
from ...treebanks.support import yamlfile
from ...treebanks.support.streams import PathLike
from ...treebanks.support.yamlfile import Spec

FORMAT_VERSION = 1
HEADER = f"# Corrections for Treewright. Words count from 1, and head 0 is the root.\nformat: {FORMAT_VERSION}\n"
FIELDS = ("head", "deprel", "upos", "xpos")
Retag = Callable[[Word], Word]
_NOT_RAW_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Change(Spec, kw_only=True):
    word: int
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None

    def tags(self) -> dict[str, str]:
        return {name: str(value) for name in ("upos", "xpos") if (value := getattr(self, name))}


class Correction(Spec, kw_only=True):
    """`arcs` is the whole sentence as its corrector last saw it, each as "head:relation"."""

    key: str
    id: str
    words: list[str]
    arcs: list[str]
    changes: list[Change] = []
    status: Literal["done", "doubtful"] | None = None
    note: str = ""

    def check(self) -> "Correction":
        count = len(self.words)
        arcs = [re.fullmatch(r"(_|[0-9]{1,9}):\S+", arc) for arc in self.arcs]
        if len(arcs) != count or not all(arc and int(arc[1].replace("_", "0")) <= count for arc in arcs):
            self.place.fail(f"`arcs` needs one head:relation for each of the {count} words")
        for change in self.changes:
            if not (1 <= change.word <= count and 0 <= (change.head or 0) <= count) or change.head == change.word:
                change.place.fail(f"a word is one of 1 to {count}, and its head another of them or 0")
            if any(
                value is not None and value.split() != [value] for value in (change.deprel, change.upos, change.xpos)
            ):
                change.place.fail("a relation or a tag cannot be empty or have a space")
        return self

    def text(self) -> str:
        """An entry of the file, with a line for each change so that git shows them one by one."""
        values = {key: value for key, value in self.given() if value and key != "changes"}
        lines = [f"{key}: {_quoted(value)}" for key, value in values.items()]
        if self.changes:
            lines.append("changes:")
        for change in self.changes:
            given = ((name, getattr(change, name)) for name in ("word", *FIELDS))
            lines.append("- {" + ", ".join(f"{name}: {_quoted(v)}" for name, v in given if v is not None) + "}")
        return "- " + "\n  ".join(lines) + "\n"

    def fits(self, sentence: Sentence) -> bool:
        return list(map(comparable, self.words)) == list(map(comparable, sentence.forms))

    def _stored_arcs(self) -> dict[int, Arc]:
        arcs = (arc.partition(":") for arc in self.arcs)
        return {i: (None if head == UNSET else int(head), str(rest)) for i, (head, _, rest) in enumerate(arcs, 1)}

    def _with_changes(self, arcs: dict[int, Arc]) -> dict[int, Arc]:
        arcs = dict(arcs)
        for change in self.changes:
            head, relation = arcs[change.word]
            arcs[change.word] = (head if change.head is None else change.head), str(change.deprel or relation)
        return arcs

    def apply(self, sentence: Sentence, retag: Retag | None = None) -> Sentence:
        """All the stored arcs hold if the sentence is done, or if the changes alone give no tree.

        `retag` takes a word whose tags are corrected, and gives it the lemma and features that then belong to it.
        """
        arcs = self._with_changes({word.id: (word.head, word.deprel) for word in sentence.words})
        if self.status == "done" or not _may_become_a_tree(arcs):
            arcs = self._with_changes(self._stored_arcs())
            if not _may_become_a_tree(arcs):
                self.place.fail(f"the corrections of {self.id} give a cycle or two roots; mend their heads")
        editor = Editor(sentence)
        editor.set_arcs(arcs)
        for change in self.changes:
            old = editor[change.word]
            editor.set(change.word, **change.tags())
            if retag and editor[change.word] != old:
                retagged = retag(editor[change.word])
                editor.set(change.word, lemma=retagged.lemma, feats=retagged.feats)
        return editor.finish()

    @property
    def is_gold(self) -> bool:
        return self.status == "done" or (bool(self.changes) and self.status is None)

    def gold(self) -> Sentence:
        arcs = self._stored_arcs()
        words = [Word(i, str(form), head=arcs[i][0], deprel=arcs[i][1]) for i, form in enumerate(self.words, 1)]
        return self.apply(Sentence(words, [f"# sent_id = {self.id}"], [], self.place.file, self.place.line))


class _File(Spec, kw_only=True):
    format: int
    sentences: list[Correction] = []


def _quoted(value: object) -> str:
    return _NOT_RAW_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", json.dumps(value, ensure_ascii=False))


def _may_become_a_tree(arcs: dict[int, Arc]) -> bool:
    """No cycle, and at most one root. Heads may be missing."""
    heads = [head for head, _ in arcs.values()]
    return heads.count(0) < 2 and not has_cycle([0, *(head or 0 for head in heads)])


def load_corrections(path: PathLike) -> list[Correction]:
    """In the file's order."""
    content, found = yamlfile.load(path, _File), dict[tuple[str, str], Correction]()
    if content.format != FORMAT_VERSION:
        content.place.fail(f"this release reads corrections of format {FORMAT_VERSION}, not {content.format}")
    for entry in content.sentences:
        if (first := found.setdefault((entry.key, entry.id), entry.check())) is not entry:
            entry.place.fail(f"line {first.place.line} has corrections for the same sentence; join the two")
    return list(found.values())
