"""One sentence's corrections, kept apart from the treebank so that they outlive its reconversion."""

import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec.structs import replace

from ...treebanks.model.arcs import ArcTree
from ...treebanks.model.editor import Arc, Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.pairing.word_matching import match_spellings
from ...treebanks.support.errors import UsageError
from ...treebanks.support.yamlfile import Spec

FIELDS = ("head", "deprel", "upos", "xpos")
TOP = "(top)"  # for a relation: the word heads a tree of the file, which hangs where the rules put it
Retag = Callable[[Word], Word]
Status = Literal["done", "doubtful"]
_ARC = re.compile(r"(_|[0-9]{1,9}):\S+")


class UnfitError(ValueError):
    """A correction cannot be applied to its sentence as that now is."""


def spelled_arc(head: int | None, relation: str) -> str:
    return f"{UNSET if head is None else head}:{relation}"


def _parsed_arc(arc: str) -> Arc:
    head, _, relation = arc.partition(":")
    return None if head == UNSET else int(head), relation


class Change(Spec, kw_only=True):
    """What the user gave one word. In adjudication, `among` has the annotators' arcs that were there to choose from."""

    word: int
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None
    among: list[str] = []

    def tags(self) -> dict[str, str]:
        return {name: str(value) for name in ("upos", "xpos") if (value := getattr(self, name))}

    def values(self) -> dict[str, int | str]:
        return {name: value for name in FIELDS if (value := getattr(self, name)) is not None}

    @property
    def is_on_the_arc(self) -> bool:
        return self.head is not None or self.deprel is not None


class Correction(Spec, kw_only=True):
    """`arcs` is the whole sentence as its corrector last saw it, each as "head:relation".

    `twins` is how many other sentences had the same content then.
    """

    id: str
    changes: list[Change] = []
    status: Status | None = None
    note: str = ""
    key: str
    twins: int = 0
    words: list[str]
    arcs: list[str]

    def check(self) -> "Correction":
        count = len(self.words)
        if len(self.arcs) != count or not all(map(_ARC.fullmatch, self.arcs)) or self._highest_head() > count:
            self.place.fail(f"`arcs` needs one head:relation for each of the {count} words")
        for change in self.changes:
            place = change.place if change.place.line else self.place
            if not (1 <= change.word <= count and 0 <= (change.head or 0) <= count) or change.head == change.word:
                place.fail(f"a word is one of 1 to {count}, and its head another of them or 0")
            labels = (change.deprel, change.upos, change.xpos)
            if any(label is not None and label.split() != [label] for label in labels):
                place.fail("a relation or a tag cannot be empty or have a space")
        return self

    def _highest_head(self) -> int:
        return max(map(int, re.findall(r"(?m)^[0-9]+", "\n".join(self.arcs))), default=0)

    @property
    def is_empty(self) -> bool:
        return not (self.changes or self.status or self.note)

    @property
    def has_annotation(self) -> bool:
        """More than a note or a doubt."""
        return bool(self.changes) or self.status == "done"

    def renumbered_for(self, sentence: Sentence) -> "Correction":
        """The same corrections, where a reader or the rules now spell, count or cut other words differently."""
        fitted = self if self.words == sentence.forms else self._with_words_of(sentence)
        return fitted._with_tops_in(sentence) if spelled_arc(None, TOP) in fitted.arcs else fitted

    def _with_tops_in(self, sentence: Sentence) -> "Correction":
        """Each gets the arc of the highest word that the rules have among the words under it."""
        stored = self.with_changes(self.stored_arcs())
        tree = ArcTree([0, *(head or 0 for head, _ in stored.values())], [])
        arcs = list(self.arcs)
        changes = {change.word: change for change in self.changes}
        for word in [word for word, arc in stored.items() if arc == (None, TOP)]:
            inside = {word, *tree.descendants(word)}
            highest = (
                sentence.words[n - 1] for n in [word, *sorted(inside)] if sentence.words[n - 1].head not in inside
            )
            top = next(highest, sentence.words[word - 1])
            arcs[word - 1] = spelled_arc(top.head, top.deprel)
            if top.id != word and (self.status == "done" or top.id in changes):
                changes[word] = replace(changes.get(word, Change(word=word)), head=top.head, deprel=top.deprel)
        for other in sentence.words:
            if stored[other.id] == (None, UNSET):
                arcs[other.id - 1] = spelled_arc(other.head, other.deprel)
        return replace(self, arcs=arcs, changes=[changes[word] for word in sorted(changes)])

    def _with_words_of(self, sentence: Sentence) -> "Correction":
        forms = sentence.forms
        numbers = {0: 0} | {old + 1: new + 1 for old, new in match_spellings(self.words, forms)}
        named = {number for change in self.changes for number in (change.word, change.head or 0)}
        if gone := sorted(named - numbers.keys()):
            raise UnfitError(f"its word {gone[0]}, '{self.words[gone[0] - 1]}', is no longer a word of the sentence")
        changes = [
            replace(change, word=numbers[change.word], head=change.head and numbers[change.head])
            for change in self.changes
        ]
        arcs = [spelled_arc(word.head, word.deprel) for word in sentence.words]
        if spelled_arc(None, TOP) in self.arcs:  # the other trees must not seem to hang under a top
            arcs = [spelled_arc(None, UNSET)] * len(forms)
        for word, (head, relation) in self.stored_arcs().items():
            if word in numbers and head is not None and head in numbers:
                arcs[numbers[word] - 1] = spelled_arc(numbers[head], relation)
            elif word in numbers and relation == TOP:
                arcs[numbers[word] - 1] = spelled_arc(None, TOP)
        return replace(self, words=forms, arcs=arcs, changes=changes)

    def stored_arcs(self) -> dict[int, Arc]:
        return dict(enumerate(map(_parsed_arc, self.arcs), 1))

    def with_changes(self, arcs: dict[int, Arc]) -> dict[int, Arc]:
        for change in self.changes:
            head, relation = arcs[change.word]
            arcs[change.word] = (head if change.head is None else change.head), str(change.deprel or relation)
        return arcs

    def _candidates(self, sentence: Sentence, only_changes: bool) -> Iterator[dict[int, Arc]]:
        if only_changes or self.status != "done":
            yield self.with_changes({word.id: (word.head, word.deprel) for word in sentence.words})
        if not only_changes:
            known = {word: arc for word, arc in self.stored_arcs().items() if arc[0] is not None}
            yield self.with_changes({word.id: known.get(word.id, (word.head, word.deprel)) for word in sentence.words})

    def apply(self, sentence: Sentence, retag: Retag | None = None, only_changes: bool = False) -> Sentence:
        """Unless `only_changes`, all the stored arcs hold if the sentence is done, or if the changes give no tree.

        `retag` takes a word whose tags are corrected, and gives it the lemma and features that then belong to it.
        """
        fitted = self.renumbered_for(sentence)
        editor = Editor(sentence)
        for arcs in fitted._candidates(sentence, only_changes):
            try:
                editor.set_arcs(arcs)
            except UsageError:
                continue
            break
        else:
            raise UnfitError("with the sentence's other arcs, it gives a cycle or two roots")
        for change in fitted.changes:
            old = editor[change.word]
            editor.set(change.word, **change.tags())
            if retag and editor[change.word] != old:
                retagged = retag(editor[change.word])
                editor.set(change.word, lemma=retagged.lemma, feats=retagged.feats)
        return editor.finish()

    @property
    def is_gold(self) -> bool:
        top = spelled_arc(None, TOP)
        if top in self.arcs and sum(arc.startswith(UNSET) for arc in self.arcs) > 1:
            return False  # it has only some of its sentence's trees, or not how they connect
        return self.status == "done" or (bool(self.changes) and self.status is None)

    def gold(self) -> Sentence:
        arcs = {word: (0, "root") if arc == (None, TOP) else arc for word, arc in self.stored_arcs().items()}
        words = [Word(i, str(form), head=arcs[i][0], deprel=arcs[i][1]) for i, form in enumerate(self.words, 1)]
        try:
            return self.apply(Sentence(words, [f"# sent_id = {self.id}"], [], self.place.file, self.place.line))
        except UnfitError as error:
            self.place.fail(f"{self.id}: {error}; mend its heads")
