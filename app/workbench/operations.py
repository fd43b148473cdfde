"""What each of the user's operations makes of a sentence's corrections.

An operation adds to the changes that are stored, and never works them out anew from the rules' result. So an edit stays
until the user removes it, even while the rules agree with it.
"""

from collections.abc import Callable
from typing import Any, NoReturn

import msgspec
from msgspec.structs import replace

from ...converters.corrections.entries import Change, Correction, UnfitError, spelled_arc
from ...converters.corrections.storage import entry_line
from ...treebanks import Editor, Sentence, UsageError, Word
from ...treebanks.model.editor import arc_tree
from ...treebanks.model.sentences import UNSET
from ...treebanks.support.errors import suggest
from . import messages
from .adjudication import Adjudication
from .corrected import CorrectedSentence, CorrectedSource
from .disk import digest
from .messages import Refusal, RefusedError

_NOUNS = {"head": "head", "deprel": "relation", "upos": "UPOS", "xpos": "XPOS"}


def entry_text(entry: Correction | None) -> str:
    """Without the sentence's name, which may change before an edit is undone."""
    return entry_line(replace(entry, id="", key="", twins=0)).removeprefix("- ") if entry else ""


def arcs_digest(sentence: Sentence) -> str:
    return digest([(word.form, word.head, word.deprel) for word in sentence.words])


def described(change: Change) -> str:
    return ", ".join(f"head {value}" if field == "head" else str(value) for field, value in change.values().items())


def shown(value: object) -> str:
    """As a field of the page has it."""
    return "" if value in (None, UNSET) else str(value)


class Operator:
    """Carries out one action. `remark` then tells of anything else that it has done."""

    def __init__(self, work: CorrectedSource, sentence: CorrectedSentence) -> None:
        self._work = work
        self._sentence = sentence
        entry = sentence.entry
        self._changes = {change.word: change for change in entry.changes} if entry else {}
        self._status = entry.status if entry else None
        self._note = str(entry.note) if entry else ""
        self._editor = Editor(sentence.after)
        self.remark = ""

    def result(self, action: messages.Action) -> Correction | None:
        if isinstance(action, messages.Restore):
            return self._restored(action)
        if isinstance(action, messages.RemoveAll):
            return self._without_edits()
        if not self._sentence.is_applied:
            raise UsageError("this sentence has corrections that no longer fit; remove them first")
        if isinstance(action, messages.OnWord) and self._editor[action.word].form != action.form:
            raise UsageError(f"word {action.word} is no longer '{action.form}'")
        if self._status == "done" and self._sentence.number in self._work.doubts:
            self._status = None
        handlers: dict[type, Callable[[Any], None]] = {
            messages.Attach: self._attach,
            messages.Label: self._label,
            messages.Decide: self._decide,
            messages.Remove: self._remove,
            messages.Mark: self._mark,
            messages.Note: self._set_note,
        }
        handlers[type(action)](action)
        return self._correction()

    def _correction(self) -> Correction:
        sentence = self._editor.finish()
        if self._status == "done" and self._work.labels.problem_of(sentence):
            self._status = None
        correction = Correction(
            id="",
            key="",
            words=sentence.forms,
            arcs=[spelled_arc(word.head, word.deprel) for word in sentence.words],
            changes=[change for _, change in sorted(self._changes.items()) if change.values()],
            status=self._status,
            note=self._note,
        )
        try:
            self._work.source.corrected(self._sentence.before, correction)
        except UnfitError:
            raise UsageError("this would leave a cycle or a second root; attach the word elsewhere") from None
        return correction

    # Words

    def _record(self, word: int, **values: Any) -> None:
        self._changes[word] = replace(self._changes.get(word) or Change(word=word), **values)

    def _record_arc(self, word: Word) -> None:
        """A relation means little without the head that it was given for, so the two are kept together."""
        source = self._work.source
        among = source.arcs_of(self._sentence.number, word.id) if isinstance(source, Adjudication) else []
        self._record(word.id, head=word.head, deprel=word.deprel, among=among)

    def _require_seen(self, word: int, field: str, seen: str | None, wanted: object) -> None:
        """What rules have changed meanwhile gives way to the user; another tab's edit does not."""
        theirs = shown(getattr(self._editor[word], field))
        is_edited = word in self._changes and field in self._changes[word].values()
        if is_edited and seen is not None and theirs not in (seen, shown(wanted)):
            _conflict(f"another tab or program has set the {_NOUNS[field]} to '{theirs}'", theirs)

    def _attach(self, action: messages.Attach) -> None:
        self._require_seen(action.word, "head", action.seen, action.head)
        if action.head != self._editor[action.word].head or action.head == 0:
            self._editor.attach(action.word, action.head, self._work.labels.root)
        for old in self._sentence.after.words:
            new = self._editor[old.id]
            if old.id == action.word or (old.head, old.deprel) != (new.head, new.deprel):
                self._record_arc(new)

    def _label(self, action: messages.Label) -> None:
        label = action.value.strip() or UNSET
        if len(label.split()) > 1 or not label.isprintable():
            raise UsageError("a relation or a tag cannot have a space")
        self._require_seen(action.word, action.field, action.seen, label)
        labels = self._work.labels
        choices = labels.choices(action.field)
        if choices and label not in {UNSET, *choices} and not action.is_new:
            problem = f"'{label}' is no {_NOUNS[action.field]} of this treebank; {suggest(label, choices)}"
            raise RefusedError(Refusal(problem, "unknown label"))
        if action.field != "deprel":
            self._editor.set(action.word, **{action.field: label})
            self._record(action.word, **{action.field: label})
            return
        if label != UNSET and (problem := labels.arc_problem(action.word, self._editor[action.word].head, label)):
            raise UsageError(f"{problem}; change its head first")
        self._editor.relabel(action.word, label)
        self._record_arc(self._editor[action.word])

    def _decide(self, action: messages.Decide) -> None:
        self._require_seen(action.word, "head", action.seen, action.head)
        self._require_seen(action.word, "deprel", None if action.seen is None else action.seen_deprel, action.deprel)
        tree = arc_tree(self._sentence.after.words)
        if action.head:
            above = [self._editor[action.head].id, *tree.ancestors(action.head)]
            in_the_way = above[: above.index(action.word)] if action.word in above else []
        else:
            in_the_way = [word for word in tree.dependents[0] if tree.is_root(word) and word != action.word]
        reopened = [word for word in in_the_way if word in self._changes and self._changes[word].is_on_the_arc]
        before = self._sentence.before.words
        arcs = {word: (before[word - 1].head, before[word - 1].deprel) for word in reopened}
        self._editor.set_arcs(arcs | {action.word: (action.head, action.deprel)})
        self._record_arc(self._editor[action.word])
        for word in reopened:
            self._record(word, head=None, deprel=None, among=[])
        if reopened:
            self.remark = (
                f"Word {' and '.join(map(str, reopened))} is open again, since your decision there ruled this one out"
            )

    def _remove(self, action: messages.Remove) -> None:
        change = self._changes.pop(action.word, None)
        if change and action.seen not in (None, described(change)):
            _conflict(f"another tab or program has made it '{described(change)}'", described(change))
        if change and change.is_on_the_arc:
            old = self._sentence.before.words[action.word - 1]
            self._status = None if self._status == "done" else self._status
            try:
                self._editor.set_arcs({action.word: (old.head, old.deprel)})
            except UsageError:
                raise UsageError("other edits rest on this one; change those first, or remove all") from None

    # The sentence

    def _without_edits(self) -> Correction:
        self._changes = {}
        self._status = None if self._status == "done" else self._status
        self._editor = Editor(self._sentence.before)
        return self._correction()

    def _mark(self, action: messages.Mark) -> None:
        sentence = self._sentence.after
        if action.status == "done":
            if action.seen not in (None, arcs_digest(sentence)):
                raise UsageError("the sentence has just changed; look at it again")
            if problem := self._work.labels.problem_of(sentence):
                raise UsageError(f"a sentence that is done must be a whole tree, but {problem}")
            for change in list(self._changes.values()):
                if change.is_on_the_arc and isinstance(self._work.source, Adjudication):  # seen anew
                    self._record_arc(sentence.words[change.word - 1])
        self._status = action.status

    def _set_note(self, action: messages.Note) -> None:
        if action.seen is not None and self._note not in (action.seen, action.text):
            _conflict(f"another tab or program has set the note to '{self._note}'", self._note)
        self._note = action.text

    def _restored(self, action: messages.Restore) -> Correction | None:
        if entry_text(self._work.store.entries.get(self._sentence.number)) != action.seen:
            raise UsageError("another tab or program has corrected this sentence since then")
        return msgspec.json.decode(action.entry, type=Correction).check() if action.entry else None


def _conflict(problem: str, theirs: str) -> NoReturn:
    raise RefusedError(Refusal(problem, "conflict", theirs))
