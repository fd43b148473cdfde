"""What stands round the trees of a bracket file: comments, and the lines of SGML or CorpusSearch that wrap them."""

import re

from msgspec import Struct

from ...support.memo import lazy_pattern

COMMENT_MARKS = ("#", ";", "*x*")
# Only ASCII white space separates: a no-break space is part of its word.
SPACE = " \t\n\r\f\v"
# Sejong takes long quotations out of their sentence, and names them Q1, U1 and so on.
QUOTATION_MARK = lazy_pattern(r"[QUWYZ](?:[-=_0-9]*\s*[;:]|[-=_]*[0-9]+\s|=)")
_TAG_START = lazy_pattern(r"<[^\W\d]|<[/!?]")
_TREE_START = lazy_pattern(r"\(\s*+[^\s()]*+\s*+\(")
_HEADER = lazy_pattern(r"<(tei)?header\b", re.IGNORECASE)
_TAGS_BEFORE = lazy_pattern(r"(?:\s*+</?[A-Za-z][^<>(]*+>)++(?=\s*\()", re.ASCII)
_CLOSING_TAGS = lazy_pattern(r"(?:\s*+</[^<>(]*+>)++\s*+", re.ASCII)
_REGIONS = {"/*": "*/", "/~*": "*~/", "<!--": "-->"}


def is_comment(content: str) -> bool:
    return content.startswith(COMMENT_MARKS) or bool(QUOTATION_MARK.match(content))


class Wrappers:
    """Is shown a file's lines in turn, without their indent, and says which are wrappers."""

    def __init__(self) -> None:
        self.opened = ""  # the mark that began a comment or header of several lines
        self.awaited = ""  # the mark that ends it

    def take(self, content: str) -> bool:
        if not self.awaited:
            if not content.startswith(("/", "<")):
                return False
            self.opened, self.awaited = _region(content)
            if not self.awaited:
                return content.startswith("//") or _is_markup(content)
            content = content[len(self.opened) :]
        if self.awaited not in content.lower():
            return True
        rest = content.lower().partition(self.awaited)[2]
        self.awaited = ""
        return "(" not in rest  # a tree that starts on this line must not pass for a comment

    def is_reopened_by(self, content: str) -> bool:
        """Comments do not nest, so the first has lost its end, and would swallow the trees between."""
        return bool(self.awaited) and content.startswith(self.opened)


def _region(content: str) -> tuple[str, str]:
    for opening, closing in _REGIONS.items():
        if content.startswith(opening):
            return opening, closing
    if content.upper().startswith("<!DOCTYPE") and "[" in content:
        return "<!DOCTYPE", "]>"
    if header := _HEADER.match(content):
        return header[0], f"</{header[0][1:].lower()}>"
    return "", ""


def _is_markup(content: str) -> bool:
    return bool(_TAG_START.match(content)) and content.rstrip(SPACE).endswith(">") and not _TREE_START.search(content)


class Frame(Struct, gc=False):
    """A block, taken apart. The body starts `offset` lines down, and is empty if there is no tree."""

    body: str
    offset: int
    comments: list[str]
    above: list[str]
    below: list[str]


def framed(text: str) -> Frame:
    """With the lines above the tree taken off."""
    frame = Frame("", 0, [], [], [])
    wrappers = Wrappers()
    start = 0
    while start < len(text) and (wrappers.awaited or text[start] != "("):
        end = text.find("\n", start)
        if end < 0:
            end = len(text)
        content = text[start:end].strip(SPACE)
        if not wrappers.awaited and is_comment(content):
            frame.comments.append(content)
        elif content and wrappers.take(content):
            frame.above.append(text[start:end].rstrip(SPACE))
        elif content:
            break
        frame.offset += 1
        start = end + 1
    frame.body = text[start:]
    return frame


def unwrap_body(frame: Frame) -> None:
    """Take off the wrappers inside and below the tree too. Few trees have any, so this is a step of its own."""
    wrappers = Wrappers()
    lines = frame.body.split("\n")
    if tags := _TAGS_BEFORE.match(lines[0]):
        frame.above.append(tags[0])
        lines[0] = lines[0][tags.end() :]
    for number, line in enumerate(lines):
        content = line.strip(SPACE)
        if content and wrappers.take(content):
            frame.below.append(line.rstrip(SPACE))
            lines[number] = ""
            continue
        tree, bracket, rest = line.rpartition(")")
        if bracket and _CLOSING_TAGS.fullmatch(rest):
            frame.below.append(rest.strip(SPACE))
            lines[number] = tree + bracket
    frame.body = "\n".join(lines)
