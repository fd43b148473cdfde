"""One rule, or one entry of a head table, as text that can stand in another pack's file."""

from typing import NamedTuple

import yaml

from ...treebanks.support.errors import UsageError

_WIDTH = 116


class Excerpt(NamedTuple):
    """`name` is the rule's, the entry's key, or else the whole text."""

    name: str
    text: str

    def line_in(self, text: str) -> int:
        """That of the rule with this name; 0 if the file has none."""
        return next((line for line, excerpt in _excerpts(text) if excerpt.name == self.name), 0)

    def added_to(self, text: str) -> str:
        """A rule is written as far in as those that are there."""
        root = yaml.compose(text, yaml.BaseLoader)
        own = yaml.compose(self.text, yaml.BaseLoader)
        if root and (getattr(root, "flow_style", True) or type(root) is not type(own)):
            raise UsageError("the rule cannot be added to a file that is all in brackets; give each rule its own lines")
        margin = " " * root.start_mark.column if root else ""
        lines = "".join(margin + line for line in self.text.splitlines(keepends=True))
        return f"{text.rstrip()}\n\n{lines}" if text.strip() else lines


def _excerpts(text: str) -> list[tuple[int, Excerpt]]:
    """Each with its first line. They are written anew from YAML's nodes, so that aliases are spelled out."""
    root = yaml.compose(text, yaml.BaseLoader)
    if not isinstance(root, yaml.CollectionNode):
        return []
    found = []
    for item in root.value:
        if isinstance(item, tuple):
            first, name = item[0], item[0].value
        else:
            first, name = item, next((value.value for key, value in item.value if key.value == "name"), "")
        alone = type(root)(root.tag, [item], flow_style=False)
        written = yaml.serialize(alone, Dumper=yaml.BaseDumper, allow_unicode=True, width=_WIDTH)
        found.append((first.start_mark.line + 1, Excerpt(name or written, written)))
    return found


def excerpt_at(text: str, line: int) -> Excerpt | None:
    """The last one that starts on this line or above it."""
    return next((excerpt for start, excerpt in reversed(_excerpts(text)) if start <= line), None)


def with_items(text: str, key: str, items: list[str]) -> str:
    """A file of keys, with these at the end of one key's list. They are spelled as YAML; all else stays as typed."""
    root = yaml.compose(text, yaml.BaseLoader)
    if root and getattr(root, "flow_style", True):
        raise UsageError(f"`{key}` cannot be added to in a file that is all in brackets; give each key its own line")
    listed = ", ".join(items)
    name, value = next((pair for pair in (root.value if root else []) if pair[0].value == key), (None, None))
    if not (name and value):
        margin = " " * root.start_mark.column if root else ""
        return f"{text.rstrip()}\n{margin}{key}: [{listed}]\n"
    start, end = value.start_mark.index, value.end_mark.index
    if start < name.end_mark.index or getattr(value, "style", None) in ("|", ">"):  # an alias, or a block of text
        raise UsageError(f"labels cannot be added to `{key}` as it is written; make it a list, as in [a, b]")
    if isinstance(value, yaml.ScalarNode):
        return f"{text[:start]}[{text[start:end]}, {listed}]{text[end:]}"
    if not value.value:
        return f"{text[:start]}[{listed}]{text[end:]}"
    last = value.value[-1].end_mark.index
    if value.flow_style:
        return f"{text[:last]}, {listed}{text[last:]}"
    line_end = f"{text}\n".index("\n", last)
    lines = "".join(f"\n{' ' * value.start_mark.column}- {item}" for item in items)
    return text[:line_end] + lines + text[line_end:]


def shortest_excerpt(text: str) -> Excerpt | None:
    return min((excerpt for _, excerpt in _excerpts(text)), key=lambda excerpt: len(excerpt.text), default=None)
