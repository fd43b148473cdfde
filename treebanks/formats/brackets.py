"""Bracketed trees in the Penn style, and in the notations that build on it."""

import re
from functools import partial

from ..model.trees import METADATA, WORD, Leaf, Phrase, Tree, spelled_plainly
from ..support.errors import DataError, UsageError, excerpt, plural
from ..support.limits import MAX_DEPTH, MAX_WORDS, too_many_words
from ..support.memo import lazy_pattern, memoized
from .notations import features
from .notations.spaces import Spacing, tags_of_spaced_words, with_escaped_spaces
from .notations.splitting import split as split
from .notations.wrappers import COMMENT_MARKS as COMMENT_MARKS
from .notations.wrappers import SPACE, Frame, framed, is_comment, unwrap_body
from .styles import CODE, COMMENT, SILENT_STARTS, Style, mark_metadata, mark_metadata_groups, may_mark_no_word, role_in

_PIECE = lazy_pattern(r"\s*+([^\s)]*+)\s*+([^\s)]*+)([\s)]*+)", re.ASCII)
# CorpusSearch can number the nodes that it prints: (0 (1 IP-MAT (2 N owls)))
_NUMBERED_PHRASE = lazy_pattern(r"\([0-9]++ ++[^\s()]++\s*+\([0-9]")
_NODE_NUMBER = lazy_pattern(r"(?<=\()[0-9]++(?: ++(?=[^\s()]++\s*+[^\s)])|(?=\s*+\())")
# The Sejong notation takes long to import, which is done only for a tree that may be in it.
_MORPHEME_TAG = lazy_pattern(r"/[A-Z]{2}")
_KOREAN_MORPHEME = lazy_pattern(r"/(?<=[가-힣]/)[A-Z]{2}")
_KOREAN_LINE = lazy_pattern(r"^[ \t]*+(?:[QUWYZ][-=_0-9 ]*+)?;[^\n가-힣]*+[가-힣]", re.MULTILINE)
_IN_EACH_GROUP = "META"  # part of the label of any phrase that holds metadata
_ESCAPE_ADVICE = "a bracket inside a word is written -LRB- or -RRB-"


class EmptyTreeError(DataError):
    """A tree without any leaf, which is how parsers mark a failed parse."""


@memoized
def _is_ordinary(tag: str) -> bool:
    return not (may_mark_no_word(tag) or tag.endswith(features.MARK))


def _read_piece(style: Style, piece: str) -> tuple[Leaf | None, str, int]:
    """What stands between two opening brackets: a leaf and the phrases that close after it, or a phrase's label."""
    if match := _PIECE.fullmatch(piece):
        label, word, tail = match.groups()
        closings = tail.count(")")
        if word and closings:
            if word[0] not in SILENT_STARTS and _is_ordinary(label):  # as below, but a tenth quicker on a whole file
                return Leaf(label, word, WORD), "", closings - 1
            if label.endswith(features.MARK):
                return features.unpacked(label, word), "", closings - 1
            return Leaf(label, word, role_in(style, label, word)), "", closings - 1
        if not word and not closings:
            return None, label, 0
    raise ValueError(piece)


_PIECE_READERS = [memoized(partial(_read_piece, style)) for style in Style]


def shows_sejong(text: str) -> bool:
    """Whether a file's start, or a block, has Korean morphemes and a ; line in Korean."""
    if text.isascii() or ";" not in text:
        return False
    return bool(_KOREAN_MORPHEME.search(text) and _KOREAN_LINE.search(text))


def parse(
    text: str,
    file: str = "",
    line: int = 1,
    style: Style = Style.PLAIN,
    spacing: Spacing | None = None,
    is_sejong: bool = False,
) -> list[Tree]:
    """The trees in one block from `split`: nearly always one. The last three arguments are what its file has shown."""
    if text[0] == "(" and "/" not in text and len(text) < MAX_WORDS:
        roots = _roots(text, style)
        if roots and len(roots) == 1 and isinstance(root := roots[0], Phrase):  # the commonest case needs no frame
            return [Tree(_marked(root, style, text), [], file, line)]
    frame = framed(text)
    if not frame.body:
        raise DataError(file, line, "no tree follows this comment; move it above a tree, or remove it", text)
    line += frame.offset
    is_unwrapped = not frame.body.rstrip(SPACE).endswith(")")
    if is_unwrapped:
        unwrap_body(frame)
    roots = _roots_if_sejong(frame, file, line, text, is_sejong) or _roots(frame.body, style)
    if not roots:
        if not is_unwrapped:
            unwrap_body(frame)
        roots = _roots_in_other_notations(frame, file, line, text, style, spacing)
    trees: list[Tree] = []
    for node in roots:
        root = node if isinstance(node, Phrase) else _lone_metadata(node, file, line, text)
        _check_size(root, file, line, text)
        trees.append(Tree(_marked(root, style, text), [] if trees else frame.comments, file, line))
    _place(trees, roots, frame)
    return trees


def _marked(root: Phrase, style: Style, text: str) -> Phrase:
    mark_metadata(root, style)
    if _IN_EACH_GROUP in text:
        mark_metadata_groups(root)
    return root


def _place(trees: list[Tree], roots: list[Phrase | Leaf], frame: Frame) -> None:
    """Give the trees of one block their wrappers and their own lines."""
    trees[0].above = tuple(frame.above)
    trees[-1].below = tuple(frame.below)
    if len(trees) == 1:
        return
    unread = iter(frame.body.split("(")[1:])
    for tree, root, following in zip(trees, roots, trees[1:]):
        nodes = [root] if isinstance(root, Leaf) else filter(None, root.walk())
        following.line = tree.line + sum(next(unread).count("\n") for _ in nodes)


def _lone_metadata(leaf: Leaf, file: str, line: int, text: str) -> Phrase:
    """A page break may lack its outer bracket."""
    if leaf.label != CODE and leaf.role != METADATA:
        problem = f"the word {excerpt(leaf.word)} is in no phrase; put it in one, as in (X ({leaf.label} word))"
        raise DataError(file, line, problem, text)
    return Phrase("", [leaf])


def _roots_in_other_notations(
    frame: Frame, file: str, line: int, text: str, style: Style, spacing: Spacing | None
) -> list[Phrase | Leaf]:
    """The frame's body is rewritten in plain brackets. Its lines stay where they were, for any message."""
    if _NUMBERED_PHRASE.search(frame.body):
        frame.body = _NODE_NUMBER.sub("", frame.body)
    frame.body = with_escaped_spaces(frame.body, spacing, {CODE, COMMENT} if style else ())
    if roots := _roots(frame.body, style) or _roots_with_spaced_metadata(frame.body, style):
        return roots
    raise _diagnose(frame.body, file, line, text)


def _roots_if_sejong(frame: Frame, file: str, line: int, text: str, is_sejong: bool) -> list[Phrase | Leaf] | None:
    """Other treebanks have leaves such as word/TAG too. There, a tree that no ; line fits is in plain brackets."""
    if not _MORPHEME_TAG.search(frame.body):
        return None
    from .notations import sejong

    if not sejong.is_sejong(frame.body, frame.comments):
        return None
    try:
        return [sejong.parse(frame.body, frame.comments, file, line)]
    except DataError as error:
        if is_sejong or shows_sejong(text) or not _roots(frame.body, Style.PLAIN):
            raise DataError(file, error.line, error.problem, text) from None
        return None


def _roots_with_spaced_metadata(body: str, style: Style) -> list[Phrase | Leaf] | None:
    """Metadata is free text in any file. Which leaves are metadata shows only when the tree is read."""
    tags = tags_of_spaced_words(body)
    roots = _roots(with_escaped_spaces(body, None, tags), max(style, Style.WITH_IDS)) if tags else None
    for root in roots or []:
        top = root if isinstance(root, Phrase) else Phrase("", [root])
        if any(leaf.label in tags and leaf.role != METADATA for leaf in _marked(top, style, body).leaves()):
            return None
    return roots


def _roots(body: str, style: Style) -> list[Phrase | Leaf] | None:
    """The outermost nodes; None if a piece is malformed or the brackets do not match."""
    pieces = iter(body.split("("))
    if next(pieces).strip(SPACE):
        return None
    roots: list[Phrase | Leaf] = []
    children = roots
    outer: list[list[Phrase | Leaf]] = []
    try:
        for leaf, label, closings in map(_PIECE_READERS[style], pieces):
            if leaf is None:
                inner: list[Phrase | Leaf] = []
                children.append(Phrase(label, inner))
                outer.append(children)
                children = inner
            else:
                children.append(leaf)
                if closings:
                    children = outer[-closings]
                    del outer[-closings:]
    except (ValueError, IndexError):
        return None
    return None if outer else roots


def _check_size(root: Phrase, file: str, line: int, text: str) -> None:
    if len(text) <= MAX_WORDS:
        return
    depth = 0
    words = 0
    for node in root.walk():
        if node is None:
            depth -= 1
        elif isinstance(node, Leaf):
            words += 1
        else:
            depth += 1
        if words > MAX_WORDS:
            raise too_many_words(file, line, text)
        if depth > MAX_DEPTH:
            raise DataError(file, line, f"this tree passes the limit of {MAX_DEPTH:,} levels; check its brackets", text)


def _diagnose(body: str, file: str, line: int, text: str) -> DataError:
    """Name the first fault of a tree that `parse` could not read."""
    before, *pieces = body.split("(")
    if before.strip(SPACE):
        problem = f"expected a tree starting with '(' but found {excerpt(before)}; remove it, or check --from"
        return DataError(file, line, problem, text)
    if all(re.fullmatch(r"\s*[^\s)]*[\s)]*", piece, re.ASCII) for piece in pieces) and ")" in body:
        return EmptyTreeError(file, line, "this tree has no words; mend it or remove it", text)
    depth = 0
    at = line
    for piece in pieces:
        try:
            leaf, _, closings = _read_piece(Style.PLAIN, piece)
        except ValueError:
            return DataError(file, at, _piece_problem(piece), text)
        depth += 1 if leaf is None else -closings
        if depth < 0:
            problem = f"one closing bracket too many after {excerpt('(' + piece)}; {_ESCAPE_ADVICE}"
            return DataError(file, at, problem, text)
        at += piece.count("\n")
    problem = f"the tree that starts here lacks {plural(depth, 'closing bracket')}"
    return DataError(file, line, f"{problem}; add what is missing, or indent the lines that continue it", text)


def _piece_problem(piece: str) -> str:
    inside, closed, _ = piece.partition(")")
    count = len(re.findall(r"\S+", inside, re.ASCII))
    quoted = excerpt("(" + piece)
    if not closed:
        return f"{quoted} is not closed before the next bracket; write each word as (TAG word); {_ESCAPE_ADVICE}"
    if count < 2:
        return f"{quoted} has no word; write each word as (TAG word); {_ESCAPE_ADVICE}"
    if count > 2:
        return f"{quoted} has several words under one tag; give each its own (TAG word), or join them with -SPC-"
    return f"{quoted} has text outside any (TAG word); give it a tag or remove it; {_ESCAPE_ADVICE}"


@memoized
def _spelled(leaf: Leaf) -> str:
    if leaf.typed is None:
        return spelled_plainly(leaf)
    if features.is_packed(leaf):
        return f" ({features.packed(leaf)})"
    from .notations import sejong

    return f" ({sejong.spelled(leaf)})"


def to_text(tree: Tree) -> str:
    """In the notation that its leaves were read in."""
    tree.require_continuous("plain brackets")
    text = tree.root.spelled(_spelled)
    comments = tree.comments
    first = tree.root.first_leaf()
    if first and first.typed and not features.is_packed(first):
        from .notations import sejong

        comments = sejong.comments_with_line(tree)
    elif " )" in text:
        raise UsageError(f"the tree {excerpt(text)} has a leaf without a word; give each leaf one")
    if not all(is_comment(line) and "\n" not in line and "\r" not in line for line in comments):
        raise UsageError(f"each comment is one line that starts with #, unlike one of {tree.comments!r}")
    return "\n".join([*tree.above, *comments, text, *tree.below, ""])
