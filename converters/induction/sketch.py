"""A pack while it is learnt: plain values that can be written as YAML, and compiled to try them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...treebanks.model.labels import Label, split_label
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ..engine import Converter
from ..packs.loading import parse_pack
from ..tools.scaffold import flow, settings_text

MINOR = "MINOR"  # the function that marks words which seldom head their phrase


def support(right: int, total: int) -> str:
    return f"right for {right:,} of {total:,}"


class Pair(NamedTuple):
    tree: Tree
    gold: Sentence


class Entry(NamedTuple):
    """A rule, and its evidence in words."""

    rule: dict[str, Any]
    support: str


@dataclass
class Sketch:
    settings: dict[str, Any]
    prepare: list[Entry] = field(default_factory=list)
    heads: dict[str, list[Entry]] = field(default_factory=dict)
    labels: list[Entry] = field(default_factory=list)
    post: list[Entry] = field(default_factory=list)
    tags: list[Entry] = field(default_factory=list)

    @property
    def separator(self) -> str:
        return str(self.settings.get("function-separator", "-"))

    @property
    def size(self) -> int:
        return sum(map(len, [self.prepare, self.labels, self.post, self.tags, *self.heads.values()]))

    def split(self, label: str) -> Label:
        return split_label(label, self.separator)

    def patterns(self, label: str) -> tuple[str | None, str | None, str | None]:
        """The patterns that name a label's category, its first function, and both; None where there is none."""
        category, functions, *_ = self.split(label)
        if not category:
            return None, None, None
        function = self.separator + functions[0] if functions else None
        return category, function, function and category + function

    def texts(self) -> dict[str, str]:
        def lines(entries: list[Entry], indent: str = "") -> str:
            return "".join(f"{indent}- {flow(entry.rule)}  # {entry.support}\n" for entry in entries)

        return {
            "pack": settings_text(self.settings),
            "prepare": lines(self.prepare),
            "heads": "".join(f"{flow(key)}:\n{lines(entries, '  ')}" for key, entries in self.heads.items()),
            "labels": lines(self.labels),
            "post": "\n".join(map(_post_text, self.post)),
            "tags": lines(self.tags),
        }

    def converter(self) -> Converter:
        return Converter(parse_pack(self.texts()))


def _post_text(entry: Entry) -> str:
    lines = [f"# {entry.support}"]
    for key, value in entry.rule.items():
        opening = f"- {key}:" if key == "name" else f"  {key}:"
        if isinstance(value, str):
            lines.append(f"{opening} {flow(value)}")
        elif isinstance(value, dict):
            lines += [opening, *(f"    {name}: {flow(node)}" for name, node in value.items())]
        else:
            lines += [opening, *(f"    - {_example_text(item) if key == 'examples' else flow(item)}" for item in value)]
    return "\n".join(lines) + "\n"


def _example_text(example: dict[str, str]) -> str:
    return "\n      ".join(f"{name}: {flow(text)}" for name, text in example.items())
