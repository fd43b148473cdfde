"""Corrections, kept apart from the treebank so that they outlive its reconversion. docs/workbench.md has the format."""

import json
import re
from typing import Literal

from msgspec.structs import replace

from ...treebanks.model.arcs import top_down
from ...treebanks.model.sentences import UNSET, Sentence, Word, comparable
from ...treebanks.support import yamlfile
from ...treebanks.support.streams import PathLike
from ...treebanks.support.yamlfile import Spec

FORMAT_VERSION = 1
HEADER = f"# Corrections for Treewright. Words count from 1, and head 0 is the root.\nformat: {FORMAT_VERSION}\n"
FIELDS = ("head", "deprel", "upos", "xpos")
_NOT_RAW_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Change(Spec, kw_only=True):
    word: int
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None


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
        lines = [f"{key}: {_quoted(value)}" for key, value in values.items()] + ["changes:"] * bool(self.changes)
        for change in self.changes:
            given = ((name, getattr(change, name)) for name in ("word", *FIELDS))
            lines.append("- {" + ", ".join(f"{name}: {_quoted(v)}" for name, v in given if v is not None) + "}")
        return "- " + "\n  ".join(lines) + "\n"

    def fits(self, sentence: Sentence) -> bool:
        return list(map(comparable, self.words)) == list(map(comparable, sentence.forms))

    def _with_arcs(self, words: list[Word]) -> list[Word]:
        arcs = (arc.partition(":") for arc in self.arcs)
        return [replace(w, head=None if h == UNSET else int(h), deprel=str(r)) for w, (h, _, r) in zip(words, arcs)]

    def _with_changes(self, words: list[Word]) -> list[Word]:
        words = words[:]
        for change in self.changes:
            given = {name: value for name in FIELDS if (value := getattr(change, name)) is not None}
            given |= {name: str(given[name]) for name in FIELDS[1:] if name in given}  # without their place
            words[change.word - 1] = replace(words[change.word - 1], **given)
        return words

    def apply(self, sentence: Sentence) -> Sentence:
        """A corrected copy. All the stored arcs hold if the sentence is done, or if the changes alone give no tree."""
        words = self._with_changes(sentence.words)
        if self.status == "done" or not _may_become_a_tree(words):
            words = self._with_changes(self._with_arcs(sentence.words))
            if not _may_become_a_tree(words):
                self.place.fail(f"the corrections of {self.id} give a cycle or two roots; mend their heads")
        for old, new in zip(sentence.words, words):
            if old.deps != UNSET and new is not old:  # the enhanced graph's copy of the arc follows it
                stale, fresh = f"{old.head}:{old.deprel}", f"{new.head}:{new.deprel}"
                arcs = {fresh if arc == stale else arc for arc in old.deps.split("|")}
                new.deps = old.deps if stale == fresh else "|".join(sorted(arcs, key=_enhanced_order))
        return replace(sentence, words=words)

    @property
    def is_gold(self) -> bool:
        return self.status == "done" or (bool(self.changes) and self.status is None)

    def gold(self) -> Sentence:
        words = self._with_changes(self._with_arcs([Word(i, str(form)) for i, form in enumerate(self.words, 1)]))
        return Sentence(words, [f"# sent_id = {self.id}"], [], self.place.file, self.place.line)


class _File(Spec, kw_only=True):
    format: int
    sentences: list[Correction] = []


def _quoted(value: object) -> str:
    return _NOT_RAW_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", json.dumps(value, ensure_ascii=False))


def _enhanced_order(arc: str) -> tuple[list[tuple[int, str]], str]:
    return [(len(number), number) for number in arc.partition(":")[0].split(".")], arc


def _may_become_a_tree(words: list[Word]) -> bool:
    """No cycle, and at most one root. Heads may be missing."""
    heads = [word.head for word in words]
    return heads.count(0) < 2 and len(top_down([0, *(head or 0 for head in heads)])) == len(words)


def load_corrections(path: PathLike) -> list[Correction]:
    """In the file's order."""
    content, found = yamlfile.load(path, _File), dict[tuple[str, str], Correction]()
    if content.format != FORMAT_VERSION:
        content.place.fail(f"this release reads corrections of format {FORMAT_VERSION}, not {content.format}")
    for own in content.sentences:
        if (first := found.setdefault((own.key, own.id), own.check())) is not own:
            own.place.fail(f"line {first.place.line} has corrections for the same sentence; join the two")
    return list(found.values())
