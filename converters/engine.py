"""The converter: runs a pack's stages in order on each tree."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..treebanks.files.reading import Numbering
from ..treebanks.formats.styles import ID
from ..treebanks.model.checks import no_words
from ..treebanks.model.sentences import UNSET, ExtraRow, Sentence, Word, with_attribute
from ..treebanks.model.trees import Tree
from ..treebanks.patterns import EMPTY, MAX_EFFORT, WORD, Facts, TooCostlyError
from ..treebanks.support.errors import DataError, ErrorHandler, require_type, several, stop
from ..treebanks.support.streams import PathLike
from .packs.loading import Pack, load_pack
from .projection.prepare import Preparer
from .projection.projector import Projector
from .provenance import METADATA, METADATA_TREES, Origin, Site, Summary
from .rewriting.annotation import TagTable
from .rewriting.draft import Draft
from .rewriting.post import CompiledRule


class Explained(NamedTuple):
    word: Word
    origins: list[Origin]
    site: Site

    @property
    def arc_origins(self) -> list[Origin]:
        return [origin for origin in self.origins if origin.stage != "tags"]


class Converter:
    """A checked and compiled pack. With `trace`, the names of the rules behind each arc go to MISC."""

    def __init__(self, pack: Pack | PathLike, trace: bool = False) -> None:
        self.pack = pack = pack if isinstance(pack, Pack) else load_pack(pack)
        self.trace = trace
        self.summary = Summary()
        self.facts = facts = Facts(pack.vocabulary())
        self.prepare = Preparer(pack.prepare, facts)
        self._project = Projector(pack, facts)
        self.post = [CompiledRule(rule, facts, pack.root_relation) for rule in pack.post]
        self._tags = TagTable(pack.tags, facts)
        self._splits = any(step.split for step in pack.prepare)

    def __reduce__(self) -> tuple[type["Converter"], tuple[Pack, bool]]:
        """Another process compiles the pack anew."""
        return Converter, (self.pack, self.trace)

    def pack_files(self) -> list[Path]:
        return [file for folder in self.pack.folders for file in folder.glob("*.yaml")]

    def convert(self, tree: Tree, default_id: str = "sentence-1") -> Sentence:
        """One tree's dependencies. Its `sent_id` is the tree's own id, if it has one."""
        sentence = self.finish(self.draft(tree, self.trace), tree, default_id)
        self.summary.sentences += 1
        self.summary.words += len(sentence.words)
        return sentence

    def explain(self, tree: Tree) -> list[Explained]:
        """Each converted word, with the rules that touched it in the order they did."""
        return self.explained(self.draft(tree, tracing=True), tree)

    def explained(self, draft: Draft, tree: Tree) -> list[Explained]:
        words, trace = self.finish(draft, tree).words, draft.trace or []
        places = [i for i, facts in enumerate(draft.facts) if facts & WORD]
        tagged = [self._tags.lookup(draft.facts[i] & self._tags.mask)[1] for i in places]
        return [Explained(word, trace[i] + tags, draft.sites[i]) for word, i, tags in zip(words, places, tagged)]

    def convert_all(self, trees: Iterable[Tree], on_error: ErrorHandler = stop) -> Iterator[Sentence]:
        """Stream the dependencies of many trees."""
        numbering = Numbering()
        for tree in several(trees, Tree, "phrase trees"):
            if not self.passes_over(tree):
                try:
                    yield self.convert(tree, numbering.next(tree.file))
                except DataError as error:
                    on_error(error)

    def passes_over(self, tree: Tree) -> bool:
        """Whether the tree is only metadata, such as a page break. Those are counted."""
        if is_metadata := tree.is_metadata:
            self.summary.notes[METADATA_TREES, ""] += 1
        return is_metadata

    def first_draft(self, tree: Tree, tracing: bool = False) -> Draft:
        """The dependencies by heads and labels alone."""
        require_type(tree, Tree, "a phrase tree, as from `parse_trees`")
        fired: list[Origin] | None = [] if tracing else None
        notes = self.summary.notes
        root = self.prepare(tree.root, notes, fired) if self.pack.prepare else tree.root
        draft = self._project(root, notes, tracing)
        if draft is None:
            raise no_words(tree)
        if tree.id_node and notes[METADATA, ID]:  # the id is not left out
            notes[METADATA, ID] -= 1
        if draft.trace and fired:
            draft.trace[0] = fired
        return draft

    def draft(self, tree: Tree, tracing: bool = False) -> Draft:
        """The dependencies after the post rules."""
        draft = self.first_draft(tree, tracing)
        try:
            for rule in self.post:
                if draft.present & rule.needs == rule.needs:
                    rule.apply(draft)
        except TooCostlyError:
            _, name, file, line = rule.origin
            problem = f"the rule '{name}' ({file}:{line}) passes the limit of {MAX_EFFORT:,} steps on one sentence"
            raise DataError(tree.file, tree.line, f"{problem}; link its nodes more tightly", str(tree)) from None
        return draft

    def finish(self, draft: Draft, tree: Tree, default_id: str = "sentence-1") -> Sentence:
        """The draft as a sentence, with its tags and without its empty elements."""
        sentence = Sentence(self._words(draft), [], [], tree.file, 0)
        if self._splits or draft.present & EMPTY:
            self._settle_rows(sentence, draft)
        sentence.comments = tree.conllu_comments(default_id, sentence.text())
        return sentence

    def _words(self, draft: Draft) -> list[Word]:
        rows = zip(range(len(draft.heads)), draft.tokens, draft.heads, draft.relations)
        words = [
            Word(i, token.form, token.lemma, UNSET, token.xpos, UNSET, head, relation, UNSET, token.misc)
            for i, token, head, relation in rows
        ]
        lookup, mask, fields = self._tags.lookup, self._tags.mask, draft.fields
        for i in range(1, len(words)) if self.pack.tags else fields:
            annotation = lookup(draft.facts[i] & mask)[0]
            (fields[i].over(annotation) if i in fields else annotation).write(words[i])
        if self.trace and draft.trace:
            for word, origins in zip(words, draft.trace):
                if origins:
                    word.misc = with_attribute(word.misc, "Rules", ",".join(origin.name for origin in origins))
        return words[1:]

    def _settle_rows(self, sentence: Sentence, draft: Draft) -> None:
        """Take the empty elements out of the words, number the rest anew, and add the rows of split words."""
        ids, words, empties = ["0"], [], 0
        for word in sentence.words:
            if draft.facts[word.id] & EMPTY:
                empties += 1
            else:
                words.append(word)
                empties = 0
            ids.append(f"{len(words)}.{empties}" if empties else str(len(words)))
        keep = self.pack.settings.empty_elements == "keep" and len(words) < len(sentence.words)
        for word in sentence.words:
            name, head, multiword = ids[word.id], ids[word.head or 0], draft.tokens[word.id].multiword
            if keep:
                word.deps = f"{head}:{word.deprel}"
            if "." not in name:
                word.id, word.head = int(name), int(head)
                if multiword:
                    form, parts = multiword
                    columns = [f"{name}-{word.id + parts - 1}", form, *[UNSET] * 8]
                    sentence.extra_rows.append(ExtraRow(word.id - 1, columns))
            elif keep:
                columns = [name, word.form, UNSET, UNSET, word.xpos, UNSET, UNSET, UNSET, word.deps, word.misc]
                sentence.extra_rows.append(ExtraRow(int(name.partition(".")[0]), columns))
        sentence.words = words
