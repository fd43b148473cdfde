"""Phrase-structure trees. Nothing here recurses on their depth."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import Final, Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from ..support.errors import DataError
from ..support.memo import lazy_pattern, memoized
from .labels import split_label
from .sentences import UNSET, Word, comment_values, svg_of

EMPTY_TAG = "-NONE-"
OUTER_LABELS = frozenset({"", "ROOT", "TOP"})
METADATA_GROUPS = frozenset({"METADATA", "META"})

Role = Literal["word", "empty", "metadata"]
WORD: Final = "word"
EMPTY: Final = "empty"  # a trace or a silent word
METADATA: Final = "metadata"  # such as an id or a page number

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "-SPC-": " "}
_ESCAPES |= {"\\/": "/", "\\*": "*"}
_ESCAPE = re.compile("|".join(map(re.escape, _ESCAPES)))
_NEEDS_ESCAPE = str.maketrans({"(": "-LRB-", ")": "-RRB-"} | dict.fromkeys(" \t\n\r\f\v", "-SPC-"))
_BARE_WRAPPER = lazy_pattern(r"(\s*+(</?[\w.]++>|/~?\*|\*~?/|\]>))++")
_OPENING_TAG = lazy_pattern(r"<([\w.]++)[^<>]*+>")
_TRACE = lazy_pattern(r"\*(T|ICH|CL|RNR|EXP|PPA|PRO|pro|con|exp|arb)\*([-=]\d+)*|\*(\w+\*)?-\d+")


def escape(text: str) -> str:
    """Spell a word or label so that it can stand in brackets."""
    return text.translate(_NEEDS_ESCAPE)


def unescape(text: str) -> str:
    return _ESCAPE.sub(lambda match: _ESCAPES[match[0]], text) if "-" in text or "\\" in text else text


def role_by_spelling(label: str, word: str) -> Role:
    """What a leaf is in a file of any style."""
    return EMPTY if label == EMPTY_TAG or (word[:1] == "*" and _TRACE.fullmatch(word)) else WORD


class Leaf(Struct, frozen=True, gc=False, cache_hash=True):
    """A tag and its word, spelled as in the file. The reader settles its role; by default its spelling does.

    In a tree with discontinuous phrases, each leaf has a `position` that orders it in the sentence. In other trees none
    needs one, and the order is that of the children.
    """

    label: str
    word: str
    role: Role | None = None
    position: int | None = None
    lemma: str = UNSET
    feats: str = UNSET
    misc: str = UNSET
    xpos: str | None = None  # the part of speech, where the label says more or less, as with an edge label
    typed: str | None = None  # what stood between its brackets, in a notation that packs fields there

    def __post_init__(self) -> None:
        if self.role is None:
            force_setattr(self, "role", role_by_spelling(self.label, self.word))

    @property
    def form(self) -> str:
        """The word with its escapes undone: -LRB- is "("."""
        return unescape(self.word)

    def as_word(self) -> Word:
        """Its columns, without a number or an arc."""
        xpos = self.xpos or self.label
        return Word(0, unescape(self.word), self.lemma, UNSET, xpos, self.feats, None, UNSET, UNSET, self.misc)

    def is_empty(self) -> bool:
        return self.role == EMPTY

    def is_word(self) -> bool:
        return self.role == WORD


@memoized
def _opening(label: str) -> str:
    return f" ({escape(label)}"


def spelled_plainly(leaf: Leaf) -> str:
    """In brackets, after a space."""
    return f"{_opening(leaf.label)} {escape(leaf.word)})"


_spelled = memoized(spelled_plainly)


class Phrase(Struct, eq=False):
    """A labelled node over one or more phrases and leaves."""

    label: str
    children: "list[Phrase | Leaf]"

    def walk(self) -> "Iterator[Phrase | Leaf | None]":
        """This node and all below it in reading order, with None where a phrase closes."""
        pending: list[Phrase | Leaf | None] = [self]
        while pending:
            node = pending.pop()
            yield node
            if type(node) is Phrase:
                pending.append(None)
                pending += reversed(node.children)

    def leaves(self) -> list[Leaf]:
        """In the order of the sentence."""
        leaves = [node for node in self.walk() if isinstance(node, Leaf)]
        if leaves and leaves[0].position is not None:
            leaves.sort(key=lambda leaf: leaf.position or 0)
        return leaves

    def first_leaf(self) -> Leaf | None:
        node: Phrase | Leaf = self
        while isinstance(node, Phrase):
            if not node.children:
                return next((node for node in self.walk() if isinstance(node, Leaf)), None)
            node = node.children[0]
        return node

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and all(
            a.label == b.label if type(a) is Phrase and type(b) is Phrase else a == b
            for a, b in zip_longest(self.walk(), other.walk())
        )

    def __str__(self) -> str:
        return self.spelled(_spelled)

    def spelled(self, spell: Callable[[Leaf], str]) -> str:
        parts = [
            ")" if node is None else _opening(node.label) if type(node) is Phrase else spell(node)  # type: ignore[arg-type]
            for node in self.walk()
        ]
        return "".join(parts)[1:]

    def __repr__(self) -> str:
        return f"<Phrase {self}>"

    def __reduce__(self) -> tuple[Callable[..., "Phrase"], tuple[list[str | Leaf | None]]]:
        """Flat, since pickle and deepcopy would recurse."""
        return _rebuilt, ([node.label if isinstance(node, Phrase) else node for node in self.walk()],)


def _rebuilt(steps: list[str | Leaf | None]) -> Phrase:
    path = [Phrase("", [])]
    for step in steps[:-1]:
        if step is None:
            path.pop()
        else:
            node = Phrase(step, []) if isinstance(step, str) else step
            path[-1].children.append(node)
            if isinstance(node, Phrase):
                path.append(node)
    return path[-1]


def coindex(node: Phrase | Leaf) -> str | None:
    """The index in a node's label, or in a trace such as *T*-1."""
    in_trace = isinstance(node, Leaf) and node.role == EMPTY and re.search(r"-([0-9]+)(=[0-9]+)?\Z", node.word)
    return in_trace[1] if in_trace else split_label(node.label).index


def _telling(wrappers: tuple[str, ...]) -> list[str]:
    """Not bare tags, nor an element with nothing in it, such as that of a sentence without a tree."""
    lines: list[str] = []
    for line in map(str.strip, wrappers):
        if lines and _is_empty_element(lines[-1] + line):
            lines.pop()
        elif not _is_empty_element(line):
            lines.append(line)
    return [line for line in lines if not _BARE_WRAPPER.fullmatch(line)]


def _is_empty_element(text: str) -> bool:
    opening = _OPENING_TAG.match(text)
    return opening is not None and text[opening.end() :].strip().lower() == f"</{opening[1].lower()}>"


class Notation(NamedTuple):
    """What a tree keeps of a file that was not in plain brackets. Only the writers ask."""

    format: str = "export"  # in which the tree is written, unless another is asked for
    passed_over: tuple[str, ...] = ()  # what no tree has a place for, in the plural, once for each time it was met
    hyphenated: tuple[str, ...] = ()  # categories such as R-SIMPX, whose hyphen starts no edge label
    header: str = ""  # the tables above it in an export file
    has_lemma_column: bool = True
    is_named_by_file: bool = False  # if it has no id, as in Alpino, which has a file for each sentence


class Tree(Struct, eq=False):
    """One sentence's phrase structure, with the comment lines above it and the place it was read from.

    `above` and `below` are the lines of SGML or CorpusSearch that wrap it in its file.
    """

    root: Phrase
    comments: list[str] = []
    file: str = ""
    line: int = 0
    above: tuple[str, ...] = ()
    below: tuple[str, ...] = ()
    headers_before: int = 0  # trees such as VERSION earlier in its file, which stored corrections count as sentences
    notation: Notation | None = None

    @property
    def id_node(self) -> Leaf | None:
        for node in self.root.children:
            if node.label == "ID" and isinstance(node, Leaf) and node.role == METADATA:
                return node
            if node.label in METADATA_GROUPS and isinstance(node, Phrase):
                for child in node.children:
                    if child.label == "ID" and isinstance(child, Leaf) and child.role == METADATA:
                        return child
        return None

    @property
    def id(self) -> str | None:
        """The text of the ID node, else of a comment "# sent_id = ..."."""
        if node := self.id_node:
            return node.word
        return comment_values(self.comments).get("sent_id") if self.comments else None

    @property
    def is_metadata(self) -> bool:
        """Whether the tree has only metadata, as a page break has. Such a tree is no sentence."""
        first = self.root.first_leaf()
        if first is None or first.role != METADATA:
            return False
        return all(node.role == METADATA for node in self.root.walk() if isinstance(node, Leaf))

    @property
    def words(self) -> list[Leaf]:
        """The leaves, without empty elements and metadata."""
        return [leaf for leaf in self.root.leaves() if leaf.role == WORD]

    @property
    def forms(self) -> list[str]:
        return [leaf.form for leaf in self.words]

    @property
    def is_continuous(self) -> bool:
        """Whether the words stand in the sentence as they do in the tree."""
        first = self.root.first_leaf()
        if first is None or first.position is None:
            return True
        return [node for node in self.root.walk() if isinstance(node, Leaf) and node.role == WORD] == self.words

    def require_continuous(self, holder: str) -> None:
        if not self.is_continuous:
            raise DataError(self.file, self.line, f"this tree has discontinuous phrases, which {holder} cannot hold")

    def conllu_comments(self, default_id: str, text: str) -> list[str]:
        """sent_id and text, then the tree's own comments, renamed where they would clash."""
        own = [f"# sent_id = {self.id or default_id}", f"# text = {text}"]
        if not (self.comments or self.above or self.below):
            return own
        comments = self._comments_besides(text)
        kept = (c if c.startswith("#") else f"# {c}" for c in comments if not re.match(r"#\s*sent_id\s*=", c))
        renamed = (re.sub(r"^#\s*text\s*=", "# text_orig =", comment) for comment in kept)
        return [*own, *renamed]

    def _comments_besides(self, text: str) -> list[str]:
        """With the wrappers that say anything, and without a ; line that has just become the text."""
        wrappers = _telling(self.above) + _telling(self.below)
        first = self.root.first_leaf()
        if first and first.typed:
            return wrappers + [c for c in self.comments if c[:1] != ";" or c[1:].split() != text.split()]
        return wrappers + self.comments

    def _repr_svg_(self) -> str:
        return svg_of(self)

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and (self.root, self.comments) == (other.root, other.comments)

    def __str__(self) -> str:
        return str(self.root)
