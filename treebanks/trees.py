"""Phrase-structure trees. Nothing here recurses on their depth."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import zip_longest

from msgspec import Struct

from .labels import split_label
from .sentences import comment_values

EMPTY_TAG = "-NONE-"
OUTER_LABELS = frozenset({"", "ROOT", "TOP"})
METADATA_LABELS = frozenset({"ID", "CODE"})

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}", "-SPC-": " "}
_ESCAPE = re.compile("|".join(_ESCAPES))
_NEEDS_ESCAPE = str.maketrans({"(": "-LRB-", ")": "-RRB-"} | dict.fromkeys(" \t\n\r\f\v", "-SPC-"))
_TRACE = re.compile(r"\*(T|ICH|CL|RNR|EXP|PPA|PRO|pro|con|exp|arb)\*([-=]\d+)*|\*(\w+\*)?-\d+")


def escape(text: str) -> str:
    """Spell a word or label so that it can stand in brackets."""
    return text.translate(_NEEDS_ESCAPE)


class Leaf(Struct, frozen=True, gc=False, cache_hash=True):
    """A tag and its word, spelled as in the file."""

    label: str
    word: str

    @property
    def form(self) -> str:
        """The word with its escapes undone: -LRB- is "("."""
        return _ESCAPE.sub(lambda match: _ESCAPES[match[0]], self.word) if "-" in self.word else self.word

    def is_empty(self, historical: bool = False) -> bool:
        """Whether this is a trace or a silent word. The Penn historical style writes those under ordinary tags."""
        word = self.word
        if self.label == EMPTY_TAG or (word.startswith("*") and _TRACE.fullmatch(word)):
            return True
        return historical and (word.startswith("*") or (word == "0" and not self.label.startswith("NUM")))

    def is_word(self, historical: bool = False) -> bool:
        """Whether this leaf is neither an empty element nor metadata."""
        return self.label not in METADATA_LABELS and not self.is_empty(historical)


_WORD_TESTS = {style: lru_cache(maxsize=1 << 15)(partial(Leaf.is_word, historical=style)) for style in (False, True)}


@lru_cache(maxsize=1 << 12)
def _opening(label: str) -> str:
    return f" ({escape(label)}"


@lru_cache(maxsize=1 << 15)
def _spelled(leaf: Leaf) -> str:
    return f"{_opening(leaf.label)} {escape(leaf.word)})"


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
        return [node for node in self.walk() if type(node) is Leaf]

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and all(
            a.label == b.label if type(a) is Phrase and type(b) is Phrase else a == b
            for a, b in zip_longest(self.walk(), other.walk())
        )

    def __str__(self) -> str:
        parts = [
            ")" if node is None else _spelled(node) if isinstance(node, Leaf) else _opening(node.label)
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
            path[-1].children.append(node := Phrase(step, []) if isinstance(step, str) else step)
            path += [node] if isinstance(node, Phrase) else []
    return path[-1]


def coindex(node: Phrase | Leaf, is_empty: bool = False) -> str | None:
    """The index in a node's label, or in a trace such as *T*-1."""
    in_trace = is_empty and isinstance(node, Leaf) and re.search(r"-([0-9]+)(=[0-9]+)?\Z", node.word)
    return in_trace[1] if in_trace else split_label(node.label).index


class Tree(Struct, eq=False):
    """One sentence's phrase structure, with the comment lines above it and the place it was read from."""

    root: Phrase
    comments: list[str] = []
    file: str = ""
    line: int = 0

    @property
    def id(self) -> str | None:
        """The text of the ID node, else of a comment "# sent_id = ..."."""
        for node in self.root.children:
            if node.label == "ID" and isinstance(node, Leaf):
                return node.word
        return comment_values(self.comments).get("sent_id") if self.comments else None

    @property
    def historical(self) -> bool:
        """Whether the tree is in the Penn historical style, which an ID or CODE node shows."""
        return not METADATA_LABELS.isdisjoint([node.label for node in self.root.children])

    @property
    def is_metadata(self) -> bool:
        """Whether the tree has only ID and CODE nodes, as a page break has. Such a tree is no sentence."""
        return self.historical and all(leaf.label in METADATA_LABELS for leaf in self.root.leaves())

    @property
    def words(self) -> list[Leaf]:
        """The leaves, without empty elements and metadata."""
        return list(filter(self.word_test(), self.root.leaves()))

    def word_test(self) -> Callable[[Leaf], bool]:
        """Tells this tree's words from its other leaves."""
        return _WORD_TESTS[self.historical]

    @property
    def forms(self) -> list[str]:
        return [leaf.form for leaf in self.words]

    def conllu_comments(self, default_id: str, text: str) -> list[str]:
        """sent_id and text, then the tree's own comments, renamed where they would clash."""
        own = (c if c.startswith("#") else f"# {c}" for c in self.comments if not re.match(r"#\s*sent_id\s*=", c))
        renamed = (re.sub(r"^#\s*text\s*=", "# text_orig =", comment) for comment in own)
        return [f"# sent_id = {self.id or default_id}", f"# text = {text}", *renamed]

    def _repr_svg_(self) -> str:
        from .drawing import draw_svg

        return draw_svg(self)

    __ne__ = object.__ne__  # msgspec's own would not ask __eq__

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tree) and (self.root, self.comments) == (other.root, other.comments)

    def __str__(self) -> str:
        return str(self.root)
