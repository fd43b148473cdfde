"""The converter: runs a pack's stages in order on each tree."""

from collections.abc import Iterable, Iterator

from ..treebanks.errors import DataError, ErrorHandler, stop
from ..treebanks.files import PathLike
from ..treebanks.patterns import EMPTY, Facts, TooCostlyError
from ..treebanks.reading import Numbering
from ..treebanks.sentences import UNSET, ExtraRow, Sentence, Word, with_attribute
from ..treebanks.trees import Tree
from ..treebanks.validation import no_words
from .annotation import TagTable
from .draft import Draft
from .packs import Pack, load_pack
from .post import PostRules
from .prepare import Preparer
from .projection import Projector
from .provenance import METADATA_TREES, Origin, Summary


class Converter:
    """A checked and compiled pack. With `trace`, the names of the rules behind each word go to MISC."""

    def __init__(self, pack: Pack | PathLike, trace: bool = False) -> None:
        self.pack = pack = pack if isinstance(pack, Pack) else load_pack(pack)
        self.trace = trace
        self.summary = Summary()
        facts = Facts(pack.vocabulary())
        self._prepare = Preparer(pack.prepare, facts) if pack.prepare else None
        self._project = Projector(pack, facts)
        self._post = PostRules(pack.post, facts, pack.root_relation)
        self._tags = TagTable(pack.tags, facts) if pack.tags else None

    def convert(self, tree: Tree, default_id: str = "sentence-1") -> Sentence:
        """One tree's dependencies. Its `sent_id` is the tree's own id, if it has one."""
        return self._run(tree, default_id, self.trace)[0]

    def explain(self, tree: Tree) -> list[tuple[Word, list[Origin]]]:
        """Each converted word, with the rules that touched it in the order they did."""
        sentence, trace = self._run(tree, "sentence-1", True)
        return list(zip(sentence.words, trace))

    def convert_all(self, trees: Iterable[Tree], on_error: ErrorHandler = stop) -> Iterator[Sentence]:
        """Stream the dependencies of many trees."""
        numbering = Numbering()
        for tree in trees:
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

    def _run(self, tree: Tree, default_id: str, tracing: bool) -> tuple[Sentence, list[list[Origin]]]:
        notes = self.summary.notes
        root = self._prepare(tree.root, notes) if self._prepare else tree.root
        draft = self._project(root, tree.historical, notes, tracing)
        if draft is None:
            raise no_words(tree)
        try:
            self._post(draft)
        except TooCostlyError:
            rule = draft.rule or Origin("post", "")
            problem = f"the rule '{rule.name}' ({rule.file}:{rule.line}) passes the limit of work on one sentence"
            raise DataError(tree.file, tree.line, f"{problem}; link its nodes more tightly", str(tree)) from None
        sentence = Sentence(self._words(draft), [], [], tree.file, 0)
        trace = draft.trace[1:] if draft.trace else []
        if self._prepare or draft.present & EMPTY:
            self._settle_rows(sentence, draft)
            trace = [origins for origins, facts in zip(trace, draft.facts[1:]) if not facts & EMPTY]
        sentence.comments = tree.conllu_comments(default_id, sentence.surface())
        self.summary.sentences += 1
        self.summary.words += len(sentence.words)
        return sentence, trace

    def _words(self, draft: Draft) -> list[Word]:
        rows = zip(range(len(draft.heads)), draft.tokens, draft.heads, draft.relations)
        words = [
            Word(i, token.form, token.lemma, UNSET, token.xpos, UNSET, head, relation, UNSET, token.misc)
            for i, token, head, relation in rows
        ]
        annotations = draft.fields
        if tags := self._tags:
            for i, facts in enumerate(draft.facts):
                annotation, origins = tags.lookup(facts & tags.mask)
                annotations[i] = annotations[i].over(annotation) if i in annotations else annotation
                if draft.trace:
                    draft.trace[i] += origins
        for i, annotation in annotations.items():
            annotation.write(words[i])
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
        covered = 0
        for word in sentence.words:
            name, head, multiword = ids[word.id], ids[word.head or 0], draft.tokens[word.id].multiword
            if keep:
                word.deps = f"{head}:{word.deprel}"
            if "." not in name:
                word.id, word.head = int(name), int(head)
                if multiword and word.id > covered and (last := word.id + multiword[1] - 1) <= len(words):
                    sentence.extra_rows.append(ExtraRow(word.id - 1, [f"{name}-{last}", multiword[0], *[UNSET] * 8]))
                    covered = last
            elif keep:
                columns = [name, word.form, UNSET, UNSET, word.xpos, UNSET, UNSET, UNSET, word.deps, word.misc]
                sentence.extra_rows.append(ExtraRow(int(name.partition(".")[0]), columns))
        sentence.words = words
