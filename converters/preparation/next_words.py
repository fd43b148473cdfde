"""The prepare step that joins a word to the next one, in head-final trees."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import Struct

from ...treebanks.model.sentences import UNSET
from ...treebanks.model.trees import WORD, Leaf, Phrase, Tree
from ..provenance import JOINED, Note
from ..rewriting.annotation import BadValueError
from .recutting import changed, with_fields_of


class NextJoiner(Struct):
    """For head-final trees. A joined word has its last part's place, and what the others headed goes under it."""

    selected: Callable[[Leaf], bool]
    gives_tag: Callable[[Leaf], bool]
    between: str  # in the lemma and the XPOS

    def join_under(self, root: Phrase, _: object, notes: Counter[Note]) -> int:
        """Change the tree, and count the words that are made."""
        joins = [self.selected(leaf) for leaf in Tree(root).words[:-1]]
        if not any(joins):
            return 0
        if not Tree(root).is_continuous:
            raise BadValueError("`join-next` cannot join words in a tree with discontinuous phrases; use `join`")
        made = sum(is_joined for is_joined, _ in groupby(joins))
        notes[JOINED, ""] += sum(joins) + made
        root.children = self._rebuilt(root, iter(joins)).children
        return made

    def _rebuilt(self, root: Phrase, joins: Iterator[bool]) -> Phrase:
        path = [Phrase("", [])]
        parts: list[Leaf] = []
        dependents: list[Phrase | Leaf] = []  # of those parts
        for node in root.walk():
            if isinstance(node, Phrase):
                path.append(Phrase(node.label, []))
            elif node is None:
                closed = path.pop()
                if parts:  # its last word has left it
                    dependents[:0] = closed.children
                else:
                    path[-1].children.append(closed)
            elif node.role == WORD and next(joins, False):
                parts.append(node)
            elif node.role == WORD and parts:
                path[-1].children.append(Phrase(node.label, [*dependents, self._joined([*parts, node])]))
                parts = []
                dependents = []
            else:
                path[-1].children.append(node)
        return path[0].children[0]  # type: ignore[return-value]

    def _joined(self, parts: list[Leaf]) -> Leaf:
        last = parts[-1]
        words = [part.as_word() for part in parts]
        lemmas = [word.form if word.lemma == UNSET else word.lemma for word in words]
        return changed(
            with_fields_of(last, parts),
            label=next(filter(self.gives_tag, reversed(parts)), last).label,
            word="".join(part.word for part in parts),
            lemma=self.between.join(lemmas) if any(word.lemma != UNSET for word in words) else UNSET,
            xpos=self.between.join(word.xpos for word in words),
        )
