"""An enhanced graph that the user has edited. It is kept whole, and from then on only follows the basic tree."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from ...treebanks.model.checks import deps_problem
from ...treebanks.model.editor import Arc, Editor, breaks_a_row
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.upkeep.renumbering import with_numbers
from ...treebanks.model.values import UNSET, NodeId
from ...treebanks.support.errors import UsageError
from ...treebanks.support.yamlfile import Spec
from .cuts import UnfitError

_COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "deps", "misc")


class EmptyNode(Spec, kw_only=True):
    after: int
    form: str = ""
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    deps: str = ""
    misc: str = ""


class StoredGraph(Spec, kw_only=True):
    """DEPS for each word, and the empty nodes in their order."""

    deps: list[str]
    empty_nodes: list[EmptyNode] = []

    @classmethod
    def of(cls, sentence: Sentence) -> "StoredGraph":
        nodes = [
            EmptyNode(after=row.after, **{name: row[name] for name in _COLUMNS if row[name] != UNSET})  # type: ignore[arg-type]
            for row in sentence.empty_nodes
        ]
        return cls(deps=[word.deps for word in sentence.words], empty_nodes=nodes)

    def _rows(self) -> list[ExtraRow]:
        counts: Counter[int] = Counter()
        rows = []
        for node in self.empty_nodes:
            counts[node.after] += 1
            columns = {name: str(getattr(node, name) or UNSET) for name in _COLUMNS}
            rows.append(ExtraRow.of(node.after, id=str(NodeId(node.after, counts[node.after])), **columns))
        return rows

    def problem(self, count: int) -> str:
        """Why it is no graph of so many words."""
        if len(self.deps) != count or not all(0 <= node.after <= count for node in self.empty_nodes):
            return f"`graph` needs DEPS for each of the {count} words, and each empty node follows one of them or 0"
        rows = self._rows()
        if any(breaks_a_row(column) for row in rows for column in row.columns):
            return "a column cannot have a tab or a line break"
        columns = [(deps, NodeId(word)) for word, deps in enumerate(self.deps, 1)]
        columns += [(row["deps"], row.node) for row in rows]
        empty_nodes = {row.node for row in rows}
        return next(filter(None, (deps_problem(deps, node, count, empty_nodes) for deps, node in columns)), "")

    def renumbered(self, forms: list[str], numbers: Mapping[int, int], arcs: Mapping[int, Arc]) -> "StoredGraph":
        """From words with these forms to those with these arcs. A new word has its basic arc."""
        words = [Word(word, form, deps=deps) for word, (form, deps) in enumerate(zip(forms, self.deps), 1)]
        old = Sentence(words, [], self._rows())
        for word in words:
            is_plain = len(word.enhanced) < 2 and not any(head.empty for head, _ in word.enhanced)
            heads_a_node = any(head == NodeId(word.id) for row in old.empty_nodes for head, _ in row.enhanced)
            if word.id not in numbers and (heads_a_node or not is_plain):
                raise UnfitError(f"its enhanced arcs reach '{word.form}', which is no longer a word of the sentence")
        moved = with_numbers(old, {word: new for word, new in numbers.items() if word})
        kept = {word.id: word.deps for word in moved.words if word.deps != UNSET}
        basic = {word: f"{head}:{label}" for word, (head, label) in arcs.items() if head is not None and label != UNSET}
        return replace(self.of(moved), deps=[kept.get(word) or basic.get(word, UNSET) for word in arcs])

    def put_on(self, sentence: Sentence, arcs: Mapping[int, Arc]) -> Sentence:
        """It was made for these arcs, and follows what the rules have changed since."""
        now = {word.id: (word.head, word.deprel) for word in sentence.words}
        try:
            follower = Editor(sentence)
            with suppress(UsageError):  # they make no tree among other words
                follower.set_arcs(arcs)
            follower.set_enhanced_graph(list(map(str, self.deps)), self._rows())
            follower.set_arcs(now)
            followed = follower.finish()
            editor = Editor(sentence)
            editor.set_enhanced_graph([word.deps for word in followed.words], followed.empty_nodes)
            return editor.finish()
        except UsageError as error:
            raise UnfitError(str(error)) from None
