"""Splitting and joining words and sentences, as further cuts in the entry of their run."""

from itertools import count
from string import ascii_lowercase

from msgspec.structs import replace

from ....converters.corrections.cuts import Cut, CutKind, UnfitError
from ....converters.corrections.entries import Correction
from ....converters.corrections.recording import after_cut
from ....treebanks import Editor, UsageError
from ....treebanks.model.sentences import UNSET, comment_key
from ....treebanks.model.upkeep.comments import starts
from ..work.adjudication import Adjudication
from ..work.corrected import CorrectedSentence, CorrectedSource
from . import typed

Entries = dict[int, Correction | None]  # by their sentence's number in the source


class Recutter:
    def __init__(self, work: CorrectedSource, sentence: CorrectedSentence) -> None:
        if isinstance(work.source, Adjudication):
            raise UsageError("annotators are compared word by word; write the result, and change its words there")
        self._work = work
        self._sentence = sentence
        self._first = sentence.slot.first
        self._parts = sentence.parts
        stored = work.entries.get(self._first)
        self._cuts = list(stored.cuts) if stored else []
        self._joined = list(stored.joined) if stored else []

    def cut(self, kind: CutKind, word: int = 0, **more: object) -> Entries:
        cut = Cut(do=kind, sentence=self._sentence.slot.part + 1, word=word, words=self._sentence.after.forms)
        cut = replace(cut, **more)
        try:
            parts = after_cut(self._parts, cut, self._work.source.reviser())
        except UnfitError as error:
            raise UsageError(str(error)) from None
        if cut.moves_words and parts[cut.sentence - 1].status == "done":
            parts[cut.sentence - 1].status = None
        entries: Entries = dict.fromkeys(range(self._first + 1, self._first + 1 + len(self._joined)))
        return {self._first: Correction.of_parts(parts, _with_one_more(self._cuts, cut), self._joined)} | entries

    def respell(self, word: int, text: str) -> Entries:
        if not text.strip():
            raise UsageError("a word needs a form; to take it out, delete the word")
        form = typed.plain(text)
        return {} if form == self._sentence.after.words[word - 1].form else self.cut("respell", word, forms=[form])

    def split(self, word: int, text: str) -> Entries:
        if len(text.split()) < 2:
            raise UsageError("type a space where the word is to be split")
        return self.cut("split", word, forms=text.split())

    def join(self, word: int) -> Entries:
        self._require_next(word)
        editor = Editor(self._sentence.after)
        editor.join(word, word + 1)
        return self.cut("join", word, last=word + 1, forms=[editor[word].form])

    def insert(self, word: int, text: str) -> Entries:
        if not text.strip():
            raise UsageError("type the form of the new word")
        return self.cut("insert", word, forms=[typed.plain(text)])

    def make_token(self, word: int, text: str) -> Entries:
        """Of the word's token and the next one."""
        tokens = self._sentence.after.tokens
        place = next(place for place, token in enumerate(tokens) if token.last >= word)
        self._require_next(tokens[place].last)
        columns = {"form": typed.plain(text)} if text.strip() else {}
        return self.cut("token", tokens[place].first, last=tokens[place + 1].last, columns=columns)

    def set_token(self, first: int, last: int, field: str, value: str) -> Entries:
        if field == "form" and value == UNSET:
            raise UsageError("a multiword token needs a form")
        return self.cut("token", first, last=last, columns={field: value})

    def _require_next(self, word: int) -> None:
        if word == len(self._sentence.after.words):
            raise UsageError("no word comes after this one")

    def split_sentence(self, word: int) -> Entries:
        """The new sentence has the old one's id, with b, c and so on after it."""
        taken = {*self._work.ids(), *(part.entry.id for part in self._parts)}
        stem = self._work.id(self._sentence.number - self._sentence.slot.part)
        endings = (f"{letter}{round or ''}" for round in count() for letter in ascii_lowercase[1:])
        id = next(stem + ending for ending in endings if stem + ending not in taken)
        return self.cut("split-sentence", word, id="-".join(id.split()))

    def join_sentences(self) -> Entries:
        """With the next one. If that is of another run, the two runs become one."""
        work, source = self._work, self._work.source
        if self._sentence.number + 1 == len(work):
            raise UsageError("no sentence comes after this one")
        later = work[self._sentence.number + 1]
        if not later.is_applied:
            raise UsageError("the next sentence has corrections that no longer fit; remove them first")
        if later.entry.left_out != self._sentence.entry.left_out:
            raise UsageError("one of the two sentences is left out; take it back first")
        if source.items[later.slot.first].file != source.items[self._first].file:
            raise UsageError("the next sentence is in another file")
        if any(starts(comment_key(line), "newdoc") for line in later.after.comments):
            raise UsageError("the next sentence starts a document; remove its `# newdoc` first")
        if later.slot.first != self._first:
            stored = work.entries.get(later.slot.first) or Correction.blank(later.after)
            self._cuts += [replace(cut, sentence=cut.sentence + len(self._parts)) for cut in stored.cuts]
            self._joined += [source.fingerprint(later.slot.first), *stored.joined]
            self._parts = [*self._parts, *later.parts]
        return self.cut("join-sentences")


def _with_one_more(cuts: list[Cut], cut: Cut) -> list[Cut]:
    """A word that is respelled again keeps only its last form, and no cut at all if that is its first."""
    last = cuts[-1] if cuts else None
    if not (last and last.do == cut.do == "respell" and (last.sentence, last.word) == (cut.sentence, cut.word)):
        return [*cuts, cut]
    merged = replace(last, forms=cut.forms)
    return cuts[:-1] if merged.words_after() == merged.words else [*cuts[:-1], merged]
