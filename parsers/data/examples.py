"""A sentence as models see it: from a sentence or a tree, and back."""

from collections.abc import Iterable
from itertools import count, repeat

from msgspec import Struct

from ...converters.linearizers import Arcs, Chains, from_chains
from ...treebanks.model.checks import no_words
from ...treebanks.model.sentences import UNSET, ExtraRow, Sentence, Word, comparable
from ...treebanks.model.spans import from_spans
from ...treebanks.model.trees import Leaf, Tree, escape
from ...treebanks.support.errors import DataError
from ..settings.base import TAG_COLUMNS
from .columns import column_of
from .segments import segmented

MAX_WORDS = 2000


class Given(Struct):
    """What a sentence has already, where only the rest is to be predicted."""

    tags: dict[str, list[str]]  # by column
    heads: list[int | None]
    relations: list[str]

    @property
    def has_arcs(self) -> bool:
        return any(head is not None for head in self.heads) or any(relation != UNSET for relation in self.relations)


class Example(Struct):
    """Words with any of their annotation: gold in training, predicted in a model's output."""

    forms: list[str]
    tags: dict[str, list[str]] = {}  # by column; "segments" counts as one
    arcs: Arcs | None = None
    chains: Chains | None = None
    confidences: list[float] | None = None
    tree_number: int = 0  # its place among the trees that were read
    multiword_tokens: list[ExtraRow] = []
    labels: dict[str, list[str]] | None = None  # a family's own encoding of the gold annotation
    given: Given | None = None
    origins: list[int] = []  # for a teacher: each word's number among all training words, from 1

    def __len__(self) -> int:
        return len(self.forms)

    def column(self, name: str) -> list[str]:
        """The values of a column, all unset if the example lacks it."""
        return self.tags.get(name) or [UNSET] * len(self)

    def tags_for_lemmas(self) -> tuple[list[str], list[str]]:
        """Each word's part of speech, and its finer tags: FEATS, or else XPOS. Given ones win over predicted ones."""
        pos = "upos" if "upos" in self.tags else "xpos"
        finer = "feats" if "feats" in self.tags else "xpos"
        return self._as_written(pos), self._as_written(finer)

    def _as_written(self, column: str) -> list[str]:
        if not self.given or column not in self.tags:
            return self.column(column)
        return [
            predicted if tag == UNSET else tag for tag, predicted in zip(self.given.tags[column], self.tags[column])
        ]

    @property
    def tree_column(self) -> str:
        """The column that gives a phrase tree its tags."""
        return "xpos" if "xpos" in self.tags else "upos"


def words_of(item: Tree | Sentence, columns: Iterable[str] = TAG_COLUMNS) -> Example:
    """The words and these columns, without any structure."""
    if isinstance(item, Tree):
        leaves = item.words
        if not leaves:
            raise no_words(item)
        forms = [leaf.form for leaf in leaves]
        tags = {"xpos": [leaf.xpos or leaf.label for leaf in leaves]}
    else:
        forms = item.forms
        tags = {name: column_of(item, name) for name in columns}
    if len(forms) > MAX_WORDS:
        problem = f"this sentence has {len(forms):,} words, past the parsers' limit of {MAX_WORDS:,}; split it"
        raise DataError(item.file, item.line, problem)
    return Example(list(map(comparable, forms)), tags)


def to_sentence(example: Example) -> Sentence:
    heads, relations = example.arcs or (repeat(None), repeat(UNSET))
    lemmas, upos, xpos, feats = map(example.column, ("lemma", *TAG_COLUMNS))
    sentence = Sentence(list(map(Word, count(1), example.forms, lemmas, upos, xpos, feats, heads, relations)))
    if "segments" in example.tags:
        return segmented(sentence, dict(enumerate(example.tags["segments"], 1)))
    return sentence


def to_tree(example: Example, outer: str | None = "") -> Tree:
    tags = example.column(example.tree_column)
    leaves = [Leaf(tag, escape(form)) for tag, form in zip(tags, example.forms)]
    return from_spans(leaves, from_chains(example.chains or {}), outer)
