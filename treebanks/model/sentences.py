"""Dependency sentences, with room for everything that CoNLL-U holds. `Editor` changes them."""

import unicodedata
from importlib import import_module
from typing import NamedTuple

from msgspec import Struct

from ..support.errors import DataError
from .arcs import nonprojective
from .values import UNSET as UNSET
from .values import Attributes, EnhancedArc, Features, NodeId, parse_enhanced

COLUMNS = ("ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC")
_NAMES = tuple(map(str.lower, COLUMNS))  # as a word has them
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

    @property
    def features(self) -> Features:
        return Features.parse(self.feats)

    @property
    def attributes(self) -> Attributes:
        """MISC."""
        return Attributes.parse(self.misc)

    @property
    def enhanced(self) -> tuple[EnhancedArc, ...]:
        return parse_enhanced(self.deps) or ()

    @property
    def tag(self) -> str:
        """The treebank's own part of speech: XPOS, or UPOS where there is none."""
        return self.upos if self.xpos == UNSET else self.xpos


class ExtraRow(Struct):
    """A multiword token (3-4) or an empty node (3.1): its ten columns, and how many words come before it."""

    after: int
    columns: list[str]

    @classmethod
    def of(cls, after: int, **columns: str) -> "ExtraRow":
        """From the columns that have a value, named as those of a word."""
        return cls(after, [columns.get(name, UNSET) for name in _NAMES])

    @classmethod
    def multiword(cls, first: int, last: int, form: str) -> "ExtraRow":
        return cls.of(first - 1, id=f"{first}-{last}", form=form)

    def __getitem__(self, column: str) -> str:
        return self.columns[COLUMNS.index(column.upper())]

    def changed(self, **columns: str) -> "ExtraRow":
        return ExtraRow(self.after, list(map(columns.get, _NAMES, self.columns)))

    @property
    def span(self) -> tuple[int, int] | None:
        """A multiword token's first and last word; None for an empty node."""
        first, dash, last = self.columns[0].partition("-")
        return (int(first), int(last)) if dash else None

    @property
    def node(self) -> NodeId:
        """An empty node's id."""
        word, _, number = self.columns[0].partition(".")
        return NodeId(int(word), int(number))

    @property
    def enhanced(self) -> tuple[EnhancedArc, ...]:
        return parse_enhanced(self["deps"]) or ()


class Token(NamedTuple):
    """A piece of the text: one word, or a multiword token."""

    form: str
    first: int
    last: int
    attributes: Attributes

    @property
    def space_after(self) -> bool:
        return self.attributes.get("SpaceAfter") != "No"


class Sentence(Struct, eq=False):
    """Words and their arcs. Comments are whole lines, "#" included; `line` is that of the first row."""

    words: list[Word]
    comments: list[str] = []
    extra_rows: list[ExtraRow] = []
    file: str = ""
    line: int = 0
    format: str = "conllu"
    columns: tuple[str, ...] = ()  # those of its file, if that is CoNLL-U Plus; further ones are attributes in MISC

    @property
    def metadata(self) -> dict[str, str]:
        return comment_values(self.comments)

    @property
    def id(self) -> str | None:
        return self.metadata.get("sent_id")

    @property
    def is_metadata(self) -> bool:
        """Only a phrase tree can be."""
        return False

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]

    @property
    def multiword_tokens(self) -> list[ExtraRow]:
        return [row for row in self.extra_rows if row.span]

    @property
    def empty_nodes(self) -> list[ExtraRow]:
        return [row for row in self.extra_rows if not row.span]

    @property
    def tokens(self) -> list[Token]:
        tokens = [Token(word.form, word.id, word.id, word.attributes) for word in self.words]
        for row in reversed(self.extra_rows):
            if span := row.span:
                first, last = span
                tokens[first - 1 : last] = [Token(row["form"], first, last, Attributes.parse(row["misc"]))]
        return tokens

    def text(self) -> str:
        """The tokens, spaced as MISC says."""
        if not self.extra_rows and not any("SpaceAfter" in word.misc for word in self.words):
            return " ".join(self.forms)
        pieces = (f"{token.form} " if token.space_after else token.form for token in self.tokens)
        return "".join(pieces).removesuffix(" ")

    def error(self, word: Word, problem: str) -> DataError:
        """An error at the line of one word."""
        if not self.line or self.format == "text":
            return DataError(self.file, self.line, problem)
        rows_before = word.id - 1 + sum(row.after < word.id for row in self.extra_rows)
        return DataError(self.file, self.line + rows_before, problem)

    def nonprojective(self) -> list[int]:
        """The words whose arc spans a word that its head does not dominate. The sentence must be a tree."""
        return nonprojective([0, *(word.head or 0 for word in self.words)])

    def _repr_svg_(self) -> str:
        return svg_of(self)

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Sentence)
            and self.words == other.words
            and (self.comments, self.extra_rows) == (other.comments, other.extra_rows)
        )


def svg_of(item: object) -> str:
    """Drawings are built on the model, so the model only looks them up when a notebook asks."""
    svg: str = import_module("..", __package__).draw_svg(item)
    return svg


def comment_key(comment: str) -> str:
    """What stands before "=", or the whole of a comment without one."""
    return comment[1:].partition("=")[0].strip()


def comment_values(comments: list[str]) -> dict[str, str]:
    """The comments of the form "# key = value"."""
    pairs = (comment[1:].partition("=") for comment in comments)
    return {key.strip(): value.strip() for key, equals, value in pairs if equals}


def comparable(word: str) -> str:
    """The spelling by which words are compared across files."""
    return unicodedata.normalize("NFC", word)
