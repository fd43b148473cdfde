"""The signs by which a file's first lines show XML, export, discbracket or CoNLL-U Plus."""

import re
from functools import cache

XML_ROOTS = {"alpino_ds": "alpino", "alpino": "alpino", "corpus": "tiger", "subcorpus": "tiger"}
COLUMNS_KEY = "global.columns"
# As text, so that a command compiles only those that it needs
_XML_ROOT = r"(?s)(?:\s++|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*+)?>)*+<([\w.:-]++)(?=[\s>/])"
_EXPORT = r"(?:[ \t]*+(?:%%.*+)?\n)*+[ \t]*+#(?:FORMAT[ \t]+[0-9]|BOT[ \t]+[A-Z]|BOS[ \t]+[0-9])"
_COLUMNS = r"(?:[ \t]*+(?:#.*+)?\n)*?[ \t]*+#[ \t]*+global\.columns[ \t]*+=(.*+)"
_FIRST_TREE = r"(?:[ \t]*+(?:#.*+)?\n)*+[ \t]*+(\(.*+(?:\n[ \t].*+)*+)"
_LEAF = r"\([^\s()]++\s++([^\s()]++)\s*+\)"
_compiled = cache(re.compile)


def xml_root(start: str) -> str | None:
    found = _compiled(_XML_ROOT).match(start)
    return found[1] if found else None


def format_of_xml(start: str) -> str | None:
    """The root element decides, but a collection of Alpino's sentences may have any."""
    root = xml_root(start)
    if root and "<alpino_ds" in start:
        return "alpino"
    return XML_ROOTS.get(root or "")


def declared_columns(start: str) -> tuple[str, ...] | None:
    """Those that a comment above the first word names."""
    found = _compiled(_COLUMNS).match(start) if COLUMNS_KEY in start else None
    return tuple(found[1].split()) if found else None


def has_numbered_leaves(start: str) -> bool:
    """Whether each leaf of the first tree is 0=word, or is a number with the words after a tab."""
    if not ("0=" in start or "1=" in start or ")\t" in start):
        return False
    first = _compiled(_FIRST_TREE).match(start)
    if not first:
        return False
    tree, _, sentence = first[1].partition(")\t")
    leaves = _compiled(_LEAF).findall(first[1] if sentence.lstrip().startswith(("(", ")")) else f"{tree})")
    numbers = {leaf.partition("=")[0] for leaf in leaves}
    if not leaves or not all(number.isdecimal() for number in numbers) or not numbers & {"0", "1"}:
        return False
    return all("=" in leaf for leaf in leaves) or len(sentence.split()) == len(leaves)


def signed_format(start: str) -> str | None:
    """The format, if the start is that of one of these four."""
    if start.lstrip().startswith("<"):
        return format_of_xml(start)
    if declared_columns(start) is not None:
        return "conllu"
    if ("#BO" in start or "#FORMAT" in start) and _compiled(_EXPORT).match(start):
        return "export"
    return "discbracket" if has_numbered_leaves(start) else None
