"""Edits to one sentence, and the file of corrections that keeps them."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...converters.corrections.entries import FIELDS, HEADER, Change, Correction, load_corrections
from ...converters.corrections.placing import Placer
from ...treebanks import Sentence, UsageError, Word, open_output
from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import UNSET
from .disk import Stamp, stamp
from .sources import Source


class Edit(Struct, forbid_unknown_fields=True):
    """`seen` says what the page was showing. `restore` is an earlier entry of the file, for undo and redo."""

    seen: str
    word: int = 1
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None
    status: Literal["done", "doubtful", ""] | None = None
    note: str | None = None
    restore: str | None = None
    exactly: bool = False  # no other word may give way to this head


def edited(sentence: Sentence, edit: Edit, root: str) -> Sentence:
    editor = Editor(sentence)
    if edit.head not in (None, editor[edit.word].head):
        editor.attach(edit.word, edit.head or 0, root)
        others = (word for word in sentence.words if word.id != edit.word)
        if edit.exactly and any(editor[word.id] != word for word in others):
            raise UsageError("with the arcs decided so far, this one would make a cycle or a second root")
    if edit.deprel is not None:
        editor.relabel(edit.word, _label(edit.deprel))
    tags = {"upos": edit.upos, "xpos": edit.xpos}
    editor.set(edit.word, **{name: _label(tag) for name, tag in tags.items() if tag is not None})
    return editor.finish()


def _label(typed: str) -> str:
    if len(typed.split()) > 1 or not typed.strip().isprintable():
        raise UsageError("a relation or a tag cannot have a space")
    return typed.strip() or UNSET


def as_correction(key: str, id: str, source: Sentence, words: list[Word], status: Any, note: str) -> Correction:
    changes = []
    for old, new in zip(source.words, words):
        given = {name: getattr(new, name) for name in FIELDS if getattr(old, name) != getattr(new, name)}
        if given.keys() & {"head", "deprel"}:  # a relation means little without the head that it was given for
            given |= {"head": new.head, "deprel": new.deprel}
        if given:
            changes.append(Change(word=new.id, **given))
    arcs = [f"{UNSET if word.head is None else word.head}:{word.deprel}" for word in words]
    return Correction(key=key, id=id, words=source.forms, arcs=arcs, changes=changes, status=status or None, note=note)


class Store:
    """The file is read again whenever it has changed, and is on the disk before `put` returns.

    `entries` go by the key that their sentence has now. `orphans` have no sentence, and stay in the file as they are.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.stamp: Stamp = []
        self.entries: dict[str, Correction] = {}
        self.texts: dict[str, str] = {}
        self.orphans: list[Correction] = []
        self._source: Source | None = None

    def refresh(self, source: Source) -> None:
        now = stamp([self.path])
        if now == self.stamp and source is self._source:
            return
        corrections = load_corrections(self.path) if self.path.exists() else []
        placer = Placer(corrections)
        for number, identity in enumerate(source.identities):
            placer.add(number, identity, source.ids[number])
        placed, unplaced = placer.place()
        in_file_order = sorted(placed.items(), key=lambda pair: pair[1].place.line)
        self.entries = {
            source.keys[number]: replace(entry, key=source.keys[number], id=source.ids[number])
            for number, entry in in_file_order
        }
        self.texts = {key: entry.text() for key, entry in self.entries.items()}
        self.orphans = [entry for entry, _ in unplaced]
        self.stamp = now
        self._source = source

    def apply(self, key: str, sentence: Sentence) -> Sentence:
        entry = self.entries.get(key)
        if not (entry and self._source and entry.fits(sentence)):
            return sentence
        return entry.apply(sentence, self._source.retag())

    def put(self, key: str, correction: Correction | None) -> None:
        entries = dict(self.entries)
        texts = dict(self.texts)
        if correction and (correction.changes or correction.status or correction.note):
            entries[key] = correction
            texts[key] = correction.text()
        elif entries.pop(key, None):
            del texts[key]
        with open_output(self.path) as stream:
            body = "".join([*texts.values(), *(orphan.text() for orphan in self.orphans)])
            stream.write(f"{HEADER}sentences:\n{body}" if body else HEADER)
        self.entries = entries
        self.texts = texts
        self.stamp = stamp([self.path])
