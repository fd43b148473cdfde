"""From each of the user's actions to the entries that it leaves."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from ....converters.corrections.changes import ARC, Change
from ....converters.corrections.cuts import UnfitError
from ....converters.corrections.entries import Correction, Dismissal
from ....converters.corrections.recording import covering
from ....treebanks import ExtraRow, Sentence, UsageError, parse_sentences
from ....treebanks.formats.plus import with_further
from ....treebanks.model.editor import FILLED, arc_tree
from ....treebanks.model.values import UNSET
from .. import messages
from ..work.adjudication import Adjudication
from ..work.corrected import CorrectedSentence, CorrectedSource
from ..work.labels import NOUNS
from .columns import Columns, conflict, described, shown
from .digests import digest_of, numbering_of, replaced_by
from .recutting import Entries, Recutter

ALL_OR_NONE = "UD wants one in all sentences or none; converting with the pack ud-enhanced gives the others theirs"
_HAS_CHANGED = "the sentence has just changed; look at it again"


class Operator:
    """Carries out one action. `remark` then tells of anything else that it has done."""

    def __init__(self, work: CorrectedSource, sentence: CorrectedSentence) -> None:
        self._work = work
        self._sentence = sentence
        self._columns = Columns(work, sentence)
        self._editor = self._columns.editor
        self._status = sentence.entry.status
        self._is_left_out = sentence.entry.left_out
        self._note = str(sentence.entry.note)
        self._dismissed = sentence.entry.dismissed
        self.remark = ""

    def result(self, action: messages.Action) -> Entries:
        if isinstance(action, messages.RemoveAll):
            return self._without_edits()
        if not self._sentence.is_applied:
            raise UsageError("this sentence has corrections that no longer fit; remove them first")
        if isinstance(action, messages.OnWord):
            self._require_the_same_word(action)
        if self._status == "done" and self._sentence.slot in self._work.doubts:
            self._status = None
        # Those that cut the sentence anew give the entries themselves.
        handlers: dict[type, Callable[[Any], Entries | None]] = {
            messages.Attach: self._attach,
            messages.Label: self._label,
            messages.LabelRow: self._label_row,
            messages.RemoveRow: self._remove_row,
            messages.AddEmptyNode: lambda action: self._columns.add_empty_node(action.word),
            messages.Comment: lambda action: self._columns.set_comment(action.old, action.text),
            messages.Recut: self._recut,
            messages.Accept: self._accept,
            messages.Dismiss: self._dismiss,
            messages.Take: self._take,
            messages.Decide: self._decide,
            messages.Remove: self._remove,
            messages.LeaveOut: self._leave_out,
            messages.Mark: self._mark,
            messages.Note: self._set_note,
        }
        entries = handlers[type(action)](action)
        return self._with_own(self._columns.entry()) if entries is None else entries

    def _require_the_same_word(self, action: messages.OnWord) -> None:
        if self._editor[action.word].form != action.form:
            raise UsageError(f"word {action.word} is no longer '{action.form}'")
        if action.numbering not in (None, numbering_of(self._work, self._sentence)):
            raise UsageError("the words have just got other numbers; look at the sentence again")

    def _with_own(self, entry: Correction) -> Entries:
        """The run's entry, with this one for the sentence itself."""
        first, place = self._sentence.slot
        entry = replace(entry, status=self._status, note=self._note, dismissed=self._dismissed)
        entry.left_out = self._is_left_out
        if entry.status == "done" and self._work.problem_of(first, self._editor.finish(), entry):
            entry.status = None
        if (
            entry.graph
            and not self._sentence.entry.graph
            and all(word.deps == UNSET for word in self._sentence.after.words)
        ):
            self.remark = f"This sentence now has an enhanced graph. {ALL_OR_NONE}"
        try:
            self._work.source.reviser().part(entry, self._sentence.before, self._sentence.before)
        except UnfitError:
            raise UsageError("this would leave a cycle or a second root; attach the word elsewhere") from None
        parts = [part.entry for part in self._sentence.parts]
        parts[place] = entry
        stored = self._work.entries.get(first, entry)
        return {first: Correction.of_parts(parts, stored.cuts, stored.joined)}

    def _recutter(self) -> Recutter:
        return Recutter(self._work, self._sentence)

    # Words

    def _attach(self, action: messages.Attach) -> None:
        self._columns.require_seen(action.word, "head", action.seen, action.head)
        self._columns.attach(action.word, action.head)

    def _label(self, action: messages.Label) -> Entries | None:
        self._columns.require_seen(action.word, action.field, action.seen, action.value.strip())
        if action.field == "form":
            return self._recutter().respell(action.word, action.value)
        self._columns.set(action.word, action.field, action.value, action.is_new)
        return None

    def _recut(self, action: messages.Recut) -> Entries:
        recutter, word, text = self._recutter(), action.word, action.text
        ways: dict[str, Callable[[], Entries]] = {
            "split": lambda: recutter.split(word, text),
            "join": lambda: recutter.join(word),
            "insert": lambda: recutter.insert(word, text),
            "delete": lambda: recutter.cut("delete", word),
            "token": lambda: recutter.make_token(word, text),
            "split-sentence": lambda: recutter.split_sentence(word),
            "join-sentences": recutter.join_sentences,
        }
        entries = ways[action.how]()
        self.remark = _left_to_the_user(action.how, self._sentence.after)
        return entries

    def _accept(self, action: messages.Accept) -> None:
        if action.seen != replaced_by(self._sentence.after, action.word, action):
            raise UsageError("the word has changed since the audit; look at it again")
        if action.head is not None:
            self._columns.attach(action.word, action.head)
        for field, value in ({"deprel": action.deprel} | action.columns).items():
            if value is not None and field in NOUNS.keys() - {"form", "head"}:
                self._columns.set(action.word, field, value, is_new=True)

    def _dismiss(self, action: messages.Dismiss) -> None:
        others = [own for own in self._dismissed if (own.word, own.kind) != (action.word, action.kind)]
        self._dismissed = [*others, Dismissal(word=action.word, kind=action.kind)]

    def _decide(self, action: messages.Decide) -> None:
        columns, changes = self._columns, self._columns.changes
        columns.require_seen(action.word, "head", action.seen, action.head)
        columns.require_seen(action.word, "deprel", None if action.seen is None else action.seen_deprel, action.deprel)
        tree = arc_tree(self._sentence.after.words)
        if action.head:
            above = [self._editor[action.head].id, *tree.ancestors(action.head)]
            in_the_way = above[: above.index(action.word)] if action.word in above else []
        else:
            in_the_way = [word for word in tree.dependents[0] if tree.is_root(word) and word != action.word]
        reopened = [word for word in in_the_way if word in changes and changes[word].is_on_the_arc]
        before = self._sentence.before.words
        arcs = {word: (before[word - 1].head, before[word - 1].deprel) for word in reopened}
        self._editor.set_arcs(arcs | {action.word: (action.head, action.deprel)})
        columns.record_arc(action.word)
        for word in reopened:
            changes[word] = replace(changes[word].with_values(dict.fromkeys(ARC)), among=[])
        if reopened:
            self.remark = (
                f"Word {' and '.join(map(str, reopened))} is open again, since your decision there ruled this one out"
            )

    def _remove(self, action: messages.Remove) -> None:
        change = self._columns.changes.pop(action.word, None)
        if change and action.seen not in (None, described(change)):
            conflict("made it", described(change))
        if change and change.is_on_the_arc:
            old = self._sentence.before.words[action.word - 1]
            self._status = None if self._status == "done" else self._status
            try:
                self._editor.set_arcs({action.word: (old.head, old.deprel)})
            except UsageError:
                raise UsageError("other edits rest on this one; change those first, or remove all") from None

    # Multiword tokens and empty nodes

    def _row(self, id: str, form: str) -> ExtraRow:
        for row in self._sentence.after.extra_rows:
            if (row["id"], shown(row["form"])) == (id, shown(form)):
                return row
        raise UsageError(f"{id} is no longer '{form}'")

    def _label_row(self, action: messages.LabelRow) -> Entries | None:
        row = self._row(action.row, action.form)
        if action.seen is not None and shown(row[action.field]) not in (action.seen, action.value):
            conflict(f"set the {NOUNS[action.field]} to", shown(row[action.field]))
        if not row.span:
            self._columns.set_empty_node(row, action.field, action.value, action.is_new)
            return None
        if action.field not in ("form", "feats", "misc"):
            raise UsageError(f"a multiword token has no {NOUNS[action.field]}; its words do")
        value = self._columns.row_column(row, action.field, action.value, action.is_new)
        return {} if value == row[action.field] else self._recutter().set_token(*row.span, action.field, value)

    def _remove_row(self, action: messages.RemoveRow) -> Entries | None:
        row = self._row(action.row, action.form)
        if row.span:
            return self._recutter().cut("untoken", row.span[0])
        self._columns.remove_empty_node(row)
        return None

    # The sentence

    def _take(self, action: messages.Take) -> Entries:
        sentence = self._sentence
        if action.seen != digest_of(sentence.after):
            raise UsageError(_HAS_CHANGED)
        parsed = parse_sentences(action.text)
        if [own.forms for own in parsed] != [sentence.after.forms]:
            raise UsageError("the model's sentence has other words")
        completed = parsed[0].words
        self._editor.set_arcs({word.id: (word.head, word.deprel) for word in completed})
        for word in completed:
            self._editor.set(word.id, **{name: getattr(word, name) for name in ("lemma", "upos", "xpos", "feats")})
            self._editor.set_attributes(word.id, {FILLED: word.attributes.get(FILLED)})
        wanted = self._editor.finish()
        if wanted is sentence.after:
            self.remark = "The model has nothing to add or to change"
            return {}
        self._status = None if self._status == "done" else self._status
        return self._with_own(covering(sentence.entry, sentence.before, wanted, self._work.source.reviser()))

    def _without_edits(self) -> Entries:
        """Those of the whole run, since its cuts go too. Notes stay."""
        first = self._work.leaders.get(self._sentence.slot.first, self._sentence.slot.first)
        stored = self._work.entries.get(first)
        if not stored:
            return {}
        entry = Correction.blank(self._work.source.sentence(first))
        entry.note = " ".join(str(part.note) for part in stored.parts() if part.note)
        entry.status = "doubtful" if any(part.status == "doubtful" for part in stored.parts()) else None
        entry.dismissed = [] if stored.cuts else self._sentence.entry.dismissed
        later: Entries = dict.fromkeys(range(first + 1, first + 1 + len(stored.joined)))
        return {first: entry} | later

    def _leave_out(self, action: messages.LeaveOut) -> None:
        self._is_left_out = action.is_left_out

    def _mark(self, action: messages.Mark) -> None:
        sentence = self._sentence
        if self._is_left_out:
            raise UsageError("this sentence is left out; take it back first")
        if action.status == "done":
            if action.seen not in (None, digest_of(sentence.after)):
                raise UsageError(_HAS_CHANGED)
            if problem := self._work.labels.problem_of(sentence.after):
                raise UsageError(f"a sentence that is done must be a whole tree, but {problem}")
            if problem := self._work.source.problem(sentence.slot.first, sentence.entry):
                raise UsageError(f"{problem}; decide that first")
            for change in sentence.entry.changes:
                self._confirm(change)
        self._status = action.status

    def _confirm(self, change: Change) -> None:
        """The user has now looked at what a model has filled in, and at what annotators have changed."""
        if FILLED in change.misc:
            self._columns.unmark(change.word)
        if isinstance(self._work.source, Adjudication):
            if change.is_on_the_arc:
                self._columns.record_arc(change.word)
            for column in change.offered:
                self._columns.set(change.word, column, getattr(self._editor[change.word], column), is_new=True)

    def _set_note(self, action: messages.Note) -> None:
        if action.seen is not None and self._note not in (action.seen, action.text):
            conflict("set the note to", self._note)
        self._note = action.text


def _left_to_the_user(cut: str, sentence: Sentence) -> str:
    """What no editor can divide or put together."""
    further = [
        name for name in with_further((), sentence.columns) if any(name in own.attributes for own in sentence.words)
    ]
    if further and cut in ("split-sentence", "join-sentences"):
        return f"The values of {' and '.join(further)} are as they were; see that they still fit"
    translations = [key for key in sentence.metadata if key.startswith(("text_", "translit"))]
    if translations and cut == "split-sentence":
        return f"All of {' and '.join(translations)} has stayed with the first sentence; divide it in the table"
    return ""
