"""Which leaves of a bracket file are no words. That depends on the file's style, which its trees show together."""

from enum import IntEnum

from msgspec.structs import replace

from ..model.trees import (
    EMPTY,
    EMPTY_TAG,
    METADATA,
    METADATA_GROUPS,
    OUTER_LABELS,
    WORD,
    Leaf,
    Phrase,
    Role,
    Tree,
    role_by_spelling,
)
from ..support.errors import DataError
from ..support.memo import lazy_pattern

ID = "ID"
CODE = "CODE"
COMMENT = "COMMENT"
LINE_BREAK = "LB"
_METADATA_STARTS = (CODE, COMMENT, "CODING", LINE_BREAK, ID)
_VERSION = "VERSION"
_CODING = lazy_pattern(r"CODING(-|$)")
_BESIDE_THE_SENTENCE = frozenset({ID, CODE, COMMENT, _VERSION})
_WRAPPERS = OUTER_LABELS | {"NODE"}  # CorpusSearch puts the phrases that it finds under NODE
_FIELDS = ("ALT-ORTHO", "IDX-TYPE", "LEMMA", ID)  # a META with one of these describes a node; any other has words
_SPELLING = "ORTHO"
_USUAL_ID = lazy_pattern(r"\w,[\w.]*[0-9]")  # TEXT,1.2 is an id even where a misplaced bracket has put it in a phrase
_BRACKET = lazy_pattern(r"-L[RSC]B-|[\[{（]")
_NAMED_TRACE = lazy_pattern(r"\*[A-Za-z]+\*-")
_NUMBERED_ZERO = lazy_pattern(r"0([-=][0-9]+)+")
_STARRED = lazy_pattern(r"\*(\S+\*)?([-=][0-9]+)*")
_LITERAL_TAGS = lazy_pattern(r"NUM|CD|SYM|LS|PU|NFP|\W")  # under these, 0 and * are what they look like
_EMPTY_PHRASE = lazy_pattern(r"W[A-Z]+P\b|NP-[A-Z]")  # as a leaf's tag, only the historical style has these
SILENT_STARTS = ("0", "*")
_OFTEN_SILENT = ("C", "P")


class Style(IntEnum):
    """Each takes more leaves for no words than the one before."""

    PLAIN = 0
    WITH_IDS = 1  # CODE, COMMENT and LB are metadata at any depth
    HISTORICAL = 2  # also, 0 and starred words are empty elements under ordinary tags


def _looks_silent(label: str, word: str) -> bool:
    if word in ("0", "*", "*-*"):  # the last is a star with its lemma
        return not _LITERAL_TAGS.match(label)
    return bool(_STARRED.fullmatch(word))


def _is_silent(label: str, word: str) -> bool:
    """In a historical file. Some have a lemma, a case or a slip after their mark, which proves no style."""
    if _looks_silent(label, word) or _NAMED_TRACE.match(word):
        return True
    is_for_silence = label in _OFTEN_SILENT or bool(_EMPTY_PHRASE.match(label))
    return is_for_silence and (word[0] == "*" or bool(_NUMBERED_ZERO.fullmatch(word)))


def _is_metadata(style: Style, label: str, word: str) -> bool:
    if label == ID:
        return style >= Style.WITH_IDS and bool(_USUAL_ID.search(word))
    if label != LINE_BREAK:
        return bool(_CODING.match(label)) or (label in (CODE, COMMENT) and style >= Style.WITH_IDS)
    if word.startswith("<") and word.endswith(">"):
        return True
    is_mark = word.upper() == LINE_BREAK or not (word.isalpha() or _BRACKET.fullmatch(word))  # LB is a tag of words too
    return is_mark and style >= Style.WITH_IDS


def may_mark_no_word(tag: str) -> bool:
    """Under any other tag, only a leaf with one of the SILENT_STARTS can be no word."""
    return tag == EMPTY_TAG or tag.startswith(_METADATA_STARTS)


def role_in(style: Style, label: str, word: str) -> Role:
    """That of a leaf inside the sentence."""
    if label.startswith(_METADATA_STARTS) and _is_metadata(style, label, word):
        return METADATA
    if word.startswith(SILENT_STARTS) and style == Style.HISTORICAL and _is_silent(label, word):
        return EMPTY
    return role_by_spelling(label, word)


def mark_metadata(root: Phrase, style: Style) -> None:
    """What is metadata beside the sentence, in its outer bracket. A historical tree may lack that bracket."""
    if root.label in _WRAPPERS or style == Style.HISTORICAL:
        for i, child in enumerate(root.children):
            if child.label in _BESIDE_THE_SENTENCE:
                if isinstance(child, Leaf):
                    root.children[i] = replace(child, role=METADATA)
                elif child.label == _VERSION:
                    _mark_all(child)
    if root.label == _VERSION:
        _mark_all(root)


def mark_metadata_groups(root: Phrase) -> None:
    """All under METADATA is metadata, at any depth. So is all under a META that holds a node's fields."""
    pending = [Phrase("", [root])]
    while pending:
        phrase = pending.pop()
        for i, child in enumerate(phrase.children):
            if isinstance(child, Leaf):
                if child.label == "METADATA":
                    phrase.children[i] = replace(child, role=METADATA)
            elif child.label in METADATA_GROUPS and _holds_metadata(child, phrase):
                _mark_all(child)
            else:
                pending.append(child)


def _holds_metadata(group: Phrase, parent: Phrase) -> bool:
    if group.label == "METADATA" or parent.children[0].label == _SPELLING:
        return True
    return any(child.label in _FIELDS for child in group.children)


def _mark_all(top: Phrase) -> None:
    for phrase in [node for node in top.walk() if isinstance(node, Phrase)]:
        phrase.children = [replace(c, role=METADATA) if isinstance(c, Leaf) else c for c in phrase.children]


def is_doubtful(root: Phrase) -> bool:
    """Whether the tree would have fewer words in a historical file."""
    if any(isinstance(child, Leaf) and child.label == ID and child.role == WORD for child in root.children):
        return True
    words = (leaf for leaf in root.leaves() if leaf.role == WORD)
    return any(role_in(Style.HISTORICAL, leaf.label, leaf.word) != WORD for leaf in words)


class Evidence:
    """What the trees of one file have shown so far."""

    def __init__(self) -> None:
        self.style = Style.PLAIN
        self._has_ids = False
        self._has_traces = False
        self._has_silent_function_words = False

    def add(self, root: Phrase) -> None:
        if root.label in _WRAPPERS:
            self._has_ids |= any(isinstance(child, Leaf) and child.label in (ID, CODE) for child in root.children)
        for leaf in root.leaves():
            if leaf.label != EMPTY_TAG and _looks_silent(leaf.label, leaf.word):
                is_trace = role_by_spelling(leaf.label, leaf.word) == EMPTY
                self._has_traces |= is_trace or bool(_EMPTY_PHRASE.match(leaf.label))
                self._has_silent_function_words |= leaf.label in _OFTEN_SILENT
        if self._has_traces or (self._has_ids and self._has_silent_function_words):
            self.style = Style.HISTORICAL
        elif self._has_ids:
            self.style = Style.WITH_IDS


class Mixture:
    """Trees from several files on their way into one, where they will all be read in one style."""

    def __init__(self) -> None:
        self._evidence = Evidence()
        self._first_misread: dict[Style, Tree] = {}

    def add(self, tree: Tree) -> None:
        """Raise if it, or an earlier tree, would come to have fewer words."""
        self._evidence.add(tree.root)
        words = [leaf for leaf in tree.root.leaves() if leaf.role == WORD]
        for style in Style.WITH_IDS, Style.HISTORICAL:
            if any(role_in(style, leaf.label, leaf.word) != WORD for leaf in words):
                self._first_misread.setdefault(style, tree)
        if misread := self._first_misread.get(self._evidence.style):
            problem = "among trees in the Penn historical style, its word 0, *, LB or CODE would be no word"
            raise DataError(misread.file, misread.line, f"{problem}; keep each style in a file of its own")


def settle(root: Phrase) -> None:
    """Give the leaves of a tree from another library their roles, as if it were a file by itself."""
    evidence = Evidence()
    evidence.add(root)
    for phrase in [node for node in root.walk() if isinstance(node, Phrase)]:
        for i, child in enumerate(phrase.children):
            if isinstance(child, Leaf):
                phrase.children[i] = replace(child, role=role_in(evidence.style, child.label, child.word))
    mark_metadata(root, evidence.style)
    mark_metadata_groups(root)
