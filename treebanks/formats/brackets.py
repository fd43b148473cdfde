"""Bracketed trees in the Penn style."""

import re
from collections.abc import Iterable, Iterator
from functools import partial

from ..model.trees import Leaf, Phrase, Tree
from ..support.errors import DataError, UsageError, excerpt, plural
from ..support.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_WORDS, too_long, too_many_words
from ..support.memo import memoized
from .styles import Style, mark_metadata, role_in

COMMENT_MARKS = ("#", ";", "*x*")
# Only ASCII white space separates: a no-break space is part of its word.
_SPACE = " \t\n\r\f\v"
_PIECE = re.compile(r"\s*+([^\s)]*+)\s*+([^\s)]*+)([\s)]*+)", re.ASCII)
_OPENING = re.compile(r"\s*\(\s*[^\s()]*", re.ASCII)
_ESCAPE_ADVICE = "a bracket inside a word is written -LRB- or -RRB-"


class EmptyTreeError(DataError):
    """A tree without any leaf, which is how parsers mark a failed parse."""


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each tree, with the comments above it."""
    lines: list[str] = []
    first = ""  # the line that opens the current tree
    start = 0
    number = 0
    size = 0
    unclosed = 0
    for chunk in chunks:
        for line in chunk[:-1].split("\n"):
            number += 1
            content = line.lstrip(_SPACE)
            plainly_new = not unclosed and line[:1] == "("
            if first and content and (plainly_new or _starts_anew(line, content, first, lines[-1], unclosed > 0)):
                yield start, "\n".join(lines)
                lines = []
                first = ""
                size = 0
                unclosed = 0
            if not lines:
                if not content:
                    continue
                start = number
            if first or (content and not content.startswith(COMMENT_MARKS)):
                first = first or line
                unclosed += line.count("(") - line.count(")")
            lines.append(line)
            size += len(line) + 1
            if size > MAX_CHARACTERS:
                raise too_long(file, start)
    if lines:
        yield start, "\n".join(lines)


def _starts_anew(line: str, content: str, first: str, previous: str, unclosed: bool) -> bool:
    """Whether a line begins the next tree. Layout counts too, so that one lost bracket spoils only its own tree."""
    if content[0] != "(":
        return not unclosed and content[0] != ")"
    margin = _indent(first)
    at_margin = len(line) - len(content) <= margin
    if at_margin != unclosed:  # the layout and the brackets agree
        return at_margin
    if not previous.strip():
        return True
    never_indented = unclosed and ")" not in first and _indent(previous) <= margin
    return not never_indented and _opening(line) == _opening(first)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(_SPACE))


def _opening(line: str) -> str:
    match = _OPENING.match(line)
    return match[0].strip() if match else ""


def _read_piece(style: Style, piece: str) -> tuple[Leaf | None, str, int]:
    """What stands between two opening brackets: a leaf and the phrases that close after it, or a phrase's label."""
    if match := _PIECE.fullmatch(piece):
        label, word, tail = match.groups()
        closings = tail.count(")")
        if word and closings:
            return Leaf(label, word, role_in(style, label, word)), "", closings - 1
        if not word and not closings:
            return None, label, 0
    raise ValueError(piece)


_PIECE_READERS = [memoized(partial(_read_piece, style)) for style in Style]


def parse(text: str, file: str = "", line: int = 1, style: Style = Style.PLAIN) -> list[Tree]:
    """The trees in one block from `split`: nearly always one."""
    comments: list[str] = []
    body = text
    if text[0] != "(":
        comments, body, line = _split_comments(text, file, line)
    before, *pieces = body.split("(")
    roots = None if before.strip(_SPACE) else _nested(pieces, style)
    if roots is None:
        raise _diagnose(body, file, line, text)
    trees: list[Tree] = []
    unread = iter(pieces)
    for root in roots:
        if isinstance(root, Leaf):
            problem = f"the word {excerpt(root.word)} is in no phrase; put it in one, as in (X ({root.label} word))"
            raise DataError(file, line, problem, text)
        if len(pieces) > MAX_WORDS:
            _check_size(root, file, line, text)
        mark_metadata(root, style)
        trees.append(Tree(root, [] if trees else comments, file, line))
        if root is not roots[-1]:
            line += sum(next(unread).count("\n") for node in root.walk() if node is not None)
    return trees


def _split_comments(text: str, file: str, line: int) -> tuple[list[str], str, int]:
    """A block's comments, the text below them, and the line on which that starts."""
    lines = text.split("\n")
    above = next((i for i, row in enumerate(lines) if not _is_comment_or_blank(row)), None)
    if above is None:
        raise DataError(file, line, "no tree follows this comment; move it above a tree, or remove it", text)
    comments = [row.strip(_SPACE) for row in lines[:above] if row.strip(_SPACE)]
    return comments, "\n".join(lines[above:]), line + above


def _nested(pieces: list[str], style: Style) -> list[Phrase | Leaf] | None:
    """The outermost nodes; None if a piece is malformed or the brackets do not match."""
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


def _is_comment_or_blank(line: str) -> bool:
    content = line.lstrip(_SPACE)
    return not content or content.startswith(COMMENT_MARKS)


def _diagnose(body: str, file: str, line: int, text: str) -> DataError:
    """Name the first fault of a tree that `parse` could not read."""
    before, *pieces = body.split("(")
    if before.strip(_SPACE):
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


def to_text(tree: Tree) -> str:
    tree.require_continuous("plain brackets")
    text = str(tree.root)
    if " )" in text:
        raise UsageError(f"the tree {excerpt(text)} has a leaf without a word; give each leaf one")
    if not all(_is_comment(comment) for comment in tree.comments):
        raise UsageError(f"each comment is one line that starts with #, unlike one of {tree.comments!r}")
    return "\n".join([*tree.comments, text, ""])


def _is_comment(line: str) -> bool:
    return line.startswith(COMMENT_MARKS) and "\n" not in line and "\r" not in line
