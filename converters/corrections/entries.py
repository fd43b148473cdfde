"""One sentence's corrections, kept apart from the treebank so that they outlive its reconversion."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from ...treebanks.model.arcs import ArcTree
from ...treebanks.model.editor import Arc, Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word, comment_key
from ...treebanks.pairing.word_matching import match_spellings
from ...treebanks.support.errors import UsageError
from ...treebanks.support.yamlfile import Spec
from .changes import Change, Retag
from .cuts import Cut, UnfitError
from .graphs import StoredGraph

TEXT = "text"  # the key of a comment
TOP = "(top)"  # for a relation: the word heads a tree of the file, which hangs where the rules put it
Status = Literal["done", "doubtful"]
_ARC = re.compile(r"(_|[0-9]{1,9}):\S+")
_LINE_BREAK = re.compile(r"[\n\r]")


def spelled_arc(head: int | None, relation: str) -> str:
    return f"{UNSET if head is None else head}:{relation}"


def spelled_arcs(sentence: Sentence) -> list[str]:
    return [spelled_arc(word.head, word.deprel) for word in sentence.words]


def _parsed_arc(arc: str) -> Arc:
    head, _, relation = arc.partition(":")
    return None if head == UNSET else int(head), relation


class Dismissal(Spec, kw_only=True):
    """The user wants no more findings of this kind on this word."""

    word: int
    kind: str


class Correction(Spec, kw_only=True):
    """`words` and `arcs` are the whole sentence as its corrector last saw it, each arc as "head:relation".

    `twins` is how many other sentences had the same content then. `comments` has all the lines for each edited key.
    `cuts` are made first, in this sentence and those after it that have the fingerprints in `joined`. If they give
    several sentences, the others' corrections are in `rest`, each with the id that it was split off under.
    """

    id: str
    changes: list[Change] = []
    comments: dict[str, list[str]] = {}
    graph: StoredGraph | None = None
    left_out: bool = False
    status: Status | None = None
    note: str = ""
    dismissed: list[Dismissal] = []
    key: str = ""
    twins: int = 0
    words: list[str]
    arcs: list[str]
    joined: list[str] = []
    cuts: list[Cut] = []
    rest: "list[Correction]" = []

    @classmethod
    def blank(cls, sentence: Sentence) -> "Correction":
        return cls(id="", words=sentence.forms, arcs=spelled_arcs(sentence))

    @classmethod
    def of_parts(cls, parts: Sequence["Correction"], cuts: list[Cut], joined: list[str]) -> "Correction":
        rest = [replace(part, key="", twins=0) for part in parts[1:]]
        return replace(parts[0], cuts=cuts, joined=joined, rest=rest)

    def parts(self) -> list["Correction"]:
        """One for each sentence that it gives."""
        if not self.cuts:
            return [self]
        return [replace(self, cuts=[], joined=[], rest=[]), *(replace(part, place=self.place) for part in self.rest)]

    def check(self) -> "Correction":
        if (self.rest or self.joined) and not self.cuts:
            self.place.fail("`rest` and `joined` need the `cuts` that split and join the sentences")
        if len({part.id for part in self.rest}) < len(self.rest):
            self.place.fail("two sentences in `rest` have the same id")
        for cut in self.cuts:
            if problem := cut.problem():
                (cut.place if cut.place.line else self.place).fail(problem)
        for part in self.parts():
            part._check_words()
            part._check_the_whole()
        return self

    def _check_words(self) -> None:
        count = len(self.words)
        if len(self.arcs) != count or not all(map(_ARC.fullmatch, self.arcs)) or self._highest_head() > count:
            self.place.fail(f"`arcs` needs one head:relation for each of the {count} words")
        for change in self.changes:
            place = change.place if change.place.line else self.place
            if not (1 <= change.word <= count and 0 <= (change.head or 0) <= count) or change.head == change.word:
                place.fail(f"a word is one of 1 to {count}, and its head another of them or 0")
            if problem := change.problem():
                place.fail(problem)

    def _check_the_whole(self) -> None:
        if self.graph and (problem := self.graph.problem(len(self.words))):
            self.place.fail(problem)
        if not all(1 <= dismissal.word <= len(self.words) for dismissal in self.dismissed):
            self.place.fail(f"a word in `dismissed` is one of 1 to {len(self.words)}")
        for key, lines in self.comments.items():
            if not all(line[:1] == "#" and comment_key(line) == key and not _LINE_BREAK.search(line) for line in lines):
                self.place.fail(f"the comments under '{key}' are single lines that start with '# {key}'")

    def _highest_head(self) -> int:
        return max(map(int, re.findall(r"(?m)^[0-9]+", "\n".join(self.arcs))), default=0)

    @property
    def is_empty(self) -> bool:
        return not (self.has_edits or self.status or self.note or self.dismissed)

    @property
    def has_edits(self) -> bool:
        return bool(self.changes or self.comments or self.graph or self.cuts or self.left_out)

    @property
    def has_annotation(self) -> bool:
        """More than a note or a doubt."""
        return self.has_edits or self.status == "done"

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
        arcs = spelled_arcs(sentence)
        if spelled_arc(None, TOP) in self.arcs:  # the other trees must not seem to hang under a top
            arcs = [spelled_arc(None, UNSET)] * len(forms)
        for word, (head, relation) in self.stored_arcs().items():
            if word in numbers and head is not None and head in numbers:
                arcs[numbers[word] - 1] = spelled_arc(numbers[head], relation)
            elif word in numbers and relation == TOP:
                arcs[numbers[word] - 1] = spelled_arc(None, TOP)
        dismissed = [replace(own, word=numbers[own.word]) for own in self.dismissed if own.word in numbers]
        fitted = replace(self, words=forms, arcs=arcs, changes=changes, dismissed=dismissed)
        fitted.graph = self.graph and self.graph.renumbered(self.words, numbers, fitted.stored_arcs())
        return fitted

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
        """Unless `only_changes`, all the stored arcs hold if the sentence is done, or if the changes give no tree."""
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
            change.set_tags(editor, retag)
        return fitted.completed(editor)

    def completed(self, editor: Editor) -> Sentence:
        """The editor's sentence with all but the corrected arcs and tags."""
        for change in self.changes:
            change.set_other_columns(editor)
        sentence = editor.finish()
        if self.graph:
            sentence = self.graph.put_on(sentence, self.with_changes(self.stored_arcs()))
        if not self.comments:
            return sentence
        editor = Editor(sentence)
        for key, lines in self.comments.items():
            if key != TEXT or not lines:
                editor.set_comment_lines(key, list(map(str, lines)))
            elif TEXT not in sentence.metadata:
                editor.set_comment(TEXT, sentence.text())
        return editor.finish()

    @property
    def is_gold(self) -> bool:
        top = spelled_arc(None, TOP)
        if self.left_out:
            return False
        if top in self.arcs and sum(arc.startswith(UNSET) for arc in self.arcs) > 1:
            return False  # it has only some of its sentence's trees, or not how they connect
        return self.status == "done" or (self.status is None and any(own.corrects_the_analysis for own in self.changes))

    def gold(self) -> Sentence:
        arcs = {word: (0, "root") if arc == (None, TOP) else arc for word, arc in self.stored_arcs().items()}
        words = [Word(i, str(form), head=arcs[i][0], deprel=arcs[i][1]) for i, form in enumerate(self.words, 1)]
        bare = Sentence(words, [f"# sent_id = {self.id}"], [], self.place.file, self.place.line)
        try:
            return replace(self, graph=None, comments={}).apply(bare)
        except UnfitError as error:
            self.place.fail(f"{self.id}: {error}; mend its heads")
