"""Dependency sentences, with room for everything that CoNLL-U holds."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from .errors import DataError

UNSET = "_"
UNIVERSAL_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905


class Word(Struct, gc=False):
    """One row of CoNLL-U. An unset column is "_", an unset head None; the root's head is 0."""

    id: int
    form: str
    lemma: str = UNSET
    upos: str = UNSET
    xpos: str = UNSET
    feats: str = UNSET
    head: int | None = None
    deprel: str = UNSET
    deps: str = UNSET
    misc: str = UNSET


class ExtraRow(Struct):
    """A multiword token (3-4) or an empty node (3.1): its ten columns, and how many words come before it."""

    after: int
    columns: list[str]

    @property
    def span(self) -> tuple[int, int] | None:
        """A multiword token's first and last word; None for an empty node."""
        first, dash, last = self.columns[0].partition("-")
        return (int(first), int(last)) if dash else None


class Sentence(Struct, eq=False):
    """Words and their arcs. Comments are whole lines, "#" included; `line` is that of the first row."""

    words: list[Word]
    comments: list[str] = []
    extra_rows: list[ExtraRow] = []
    file: str = ""
    line: int = 0
    format: str = "conllu"

    @property
    def metadata(self) -> dict[str, str]:
        return comment_values(self.comments)

    @property
    def id(self) -> str | None:
        return self.metadata.get("sent_id")

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def multiword_tokens(self) -> list[ExtraRow]:
        return [row for row in self.extra_rows if row.span]

    def surface(self) -> str:
        """The tokens with a space between each two. A multiword token stands for its words."""
        forms = self.forms
        for row in reversed(self.extra_rows):
            if span := row.span:
                forms[span[0] - 1 : span[1]] = [row.columns[1]]
        return " ".join(forms)

    def text(self) -> str:
        """The tokens, spaced as MISC says."""
        tokens = [(word.form, word.misc) for word in self.words]
        for row in reversed(self.extra_rows):
            if span := row.span:
                tokens[span[0] - 1 : span[1]] = [(row.columns[1], row.columns[9])]
        spaced = (form if attributes(misc).get("SpaceAfter") == "No" else f"{form} " for form, misc in tokens)
        return "".join(spaced).removesuffix(" ")

    def error(self, word: Word, problem: str) -> DataError:
        """An error at the line of one word."""
        rows_before = word.id - 1 + sum(row.after < word.id for row in self.extra_rows)
        return DataError(self.file, self.line + rows_before * (self.line > 0 and self.format != "text"), problem)

    def nonprojective(self) -> list[int]:
        """The words whose arc spans a word that its head does not dominate. The sentence must be a tree."""
        return nonprojective([0, *(word.head or 0 for word in self.words)])

    def _repr_svg_(self) -> str:
        from .drawing import draw_svg

        return draw_svg(self)

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sentence)
            and self.words == other.words
            and (self.comments, self.extra_rows) == (other.comments, other.extra_rows)
        )


def comment_values(comments: list[str]) -> dict[str, str]:
    """The comments of the form "# key = value"."""
    pairs = (comment[1:].partition("=") for comment in comments)
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def dependents_of(heads: list[int]) -> list[list[int]]:
    """Each word's dependents in order. In `heads` and the result, place 0 stands for the root's head."""
    dependents: list[list[int]] = [[] for _ in heads]
    for word in range(1, len(heads)):
        dependents[heads[word]].append(word)
    return dependents


def top_down(heads: list[int]) -> list[int]:
    """The words that hang under a root, each after its head. Words in or under a cycle are missing."""
    dependents = dependents_of(heads)
    order = dependents[0]
    for word in order:
        order += dependents[word]
    return order


def depths_of(heads: list[int]) -> list[int]:
    """Each word's number of arcs from place 0."""
    depths = [0] * len(heads)
    for word in top_down(heads):
        depths[word] = depths[heads[word]] + 1
    return depths


def nonprojective(heads: list[int]) -> list[int]:
    # Bit i of below[h] says that word i is h or hangs under it.
    below = [1 << i for i in range(len(heads))]
    for i in reversed(top_down(heads)):
        below[heads[i]] |= below[i]
    return [i for i, head in enumerate(heads) if head and abs((1 << i) - (1 << head)) & ~below[head]]


def lifted(heads: list[int]) -> list[int]:
    """A tree's heads with no crossing arc: the shortest such arc moves up to its head's head, until none is left."""
    heads = list(heads)
    while crossing := nonprojective(heads):
        word = min(crossing, key=lambda i: abs(i - heads[i]))
        heads[word] = heads[heads[word]]
    return heads


def comparable(word: str) -> str:
    """The spelling by which words are compared across files."""
    return unicodedata.normalize("NFC", word)


def attributes(column: str) -> dict[str, str]:
    """FEATS or MISC as a dictionary. An item without "=" has the empty value."""
    return {} if column == UNSET else dict(item.partition("=")[::2] for item in column.split("|"))


def feats_column(features: Iterable[tuple[str, str]]) -> str:
    """In the order that UD requires. The value _ takes a feature away."""
    ordered = sorted(features, key=lambda feature: feature[0].lower())
    return "|".join(f"{name}={value}" for name, value in ordered if value != UNSET) or UNSET


def with_attribute(column: str, key: str, value: str) -> str:
    """MISC with one more item. Bars, backslashes and spaces take the escapes of UD."""
    item = f"{key}=" + value.replace("\\", "\\\\").replace("|", "\\p").replace(" ", "\\s")
    return item if column == UNSET else f"{column}|{item}"


def without_attribute(column: str, key: str) -> str:
    return "|".join(item for item in column.split("|") if item.partition("=")[0] != key) or UNSET


def unescape_attribute(value: str) -> str:
    escapes = {"p": "|", "s": " ", "\\": "\\"}
    return re.sub(r"\\([\\ps]|u[0-9A-F]{4})", lambda match: escapes.get(match[1]) or chr(int(match[1][1:], 16)), value)
