"""Edits to one sentence, and the file of corrections that keeps them."""

from pathlib import Path
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...converters.corrections.entries import FIELDS, HEADER, Change, Correction, load_corrections
from ...converters.corrections.placing import Placer
from ...treebanks import Sentence, UsageError, Word, open_output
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


def _attach(words: list[Word], word: Word, head: int, root: str) -> None:
    """No cycle and no second root can arise: a word that is in the way takes the moved word's old place."""
    above = [head]
    while above[-1] and len(above) <= len(words):
        above.append(words[above[-1] - 1].head or 0)
    if word.id in above:
        rising = words[head - 1]
        rising.head, rising.deprel, word.deprel = word.head, word.deprel, rising.deprel
    elif not head:
        for old in (other for other in words if other.head == 0 and other is not word):
            old.head, old.deprel = word.id, "dep" if word.deprel == UNSET else word.deprel
        word.deprel = root
    elif word.deprel == root:
        word.deprel = UNSET
    word.head = head


def edited(sentence: Sentence, edit: Edit, root: str) -> list[Word]:
    words = [replace(word) for word in sentence.words]
    if not (1 <= edit.word <= len(words) and 0 <= (edit.head or 0) <= len(words)) or edit.head == edit.word:
        raise UsageError(f"a head is another word, from 1 to {len(words)}, or 0 for the root")
    word = words[edit.word - 1]
    if edit.head is not None and edit.head != word.head:
        _attach(words, word, edit.head, root)
        if edit.exactly and any(a != b for a, b in zip(sentence.words, words) if b is not word):
            raise UsageError("with the arcs decided so far, this one would make a cycle or a second root")
    for name in FIELDS[1:]:
        if (value := getattr(edit, name)) is not None:
            if len(value.split()) > 1 or not value.strip().isprintable():
                raise UsageError("a relation or a tag cannot have a space")
            setattr(word, name, value.strip() or UNSET)
    return words


def as_correction(key: str, id: str, source: Sentence, words: list[Word], status: Any, note: str) -> Correction:
    changes = []
    for old, new in zip(source.words, words):
        given = {name: getattr(new, name) for name in FIELDS if getattr(old, name) != getattr(new, name)}
        if given.keys() & {"head", "deprel"}:  # a relation means little without the head that it was given for
            given |= {"head": new.head, "deprel": new.deprel}
        changes += [Change(word=new.id, **given)] * bool(given)
    arcs = [f"{UNSET if word.head is None else word.head}:{word.deprel}" for word in words]
    return Correction(key=key, id=id, words=source.forms, arcs=arcs, changes=changes, status=status or None, note=note)


class Store:
    """The file is read again whenever it has changed, and is on the disk before `put` returns.

    `entries` go by the key that their sentence has now. `orphans` have no sentence, and stay in the file as they are.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.stamp = path, Stamp()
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
        self.entries = {source.keys[n]: replace(own, key=source.keys[n], id=source.ids[n]) for n, own in in_file_order}
        self.texts = {key: own.text() for key, own in self.entries.items()}
        self.orphans = [own for own, _ in unplaced]
        self.stamp, self._source = now, source

    def apply(self, key: str, sentence: Sentence) -> Sentence:
        own = self.entries.get(key)
        return own.apply(sentence) if own and own.fits(sentence) else sentence

    def put(self, key: str, correction: Correction | None) -> None:
        entries, texts = dict(self.entries), dict(self.texts)
        if correction and (correction.changes or correction.status or correction.note):
            entries[key], texts[key] = correction, correction.text()
        elif entries.pop(key, None):
            del texts[key]
        with open_output(self.path) as stream:
            body = "".join([*texts.values(), *(own.text() for own in self.orphans)])
            stream.write(f"{HEADER}sentences:\n{body}" if body else HEADER)
        self.entries, self.texts, self.stamp = entries, texts, stamp([self.path])
