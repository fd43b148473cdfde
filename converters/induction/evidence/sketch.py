"""A pack while it is learnt: plain values that can be written as YAML, and compiled to try them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....treebanks.model.labels import Label, matches_wildcard, split_label
from ...engine import Converter
from ...packs.loading import parse_pack
from ...tools.scaffold import flow, settings_text

_FAMILY_LETTERS = 2


def support(right: int, total: int) -> str:
    return f"right for {right:,} of {total:,}"


class Entry(NamedTuple):
    """A rule, and its evidence in words."""

    rule: dict[str, Any]
    support: str


class Patterns(NamedTuple):
    """The ways to name a label. None where there is no such way."""

    group: str | None = None
    family: str | None = None  # the categories that start alike, as in VB*
    ending: str | None = None  # those that end alike, as in *DI
    category: str | None = None
    functions: tuple[str, ...] = ()

    @property
    def function(self) -> str | None:
        return self.functions[0] if self.functions else None

    def exact(self) -> list[str]:
        """Those that are written in the label itself."""
        return [self.category, *self.functions] if self.category else []


@dataclass
class Sketch:
    settings: dict[str, Any]
    prepare: list[Entry] = field(default_factory=list)  # the steps that make the gold file's words and sentences
    marks: list[Entry] = field(default_factory=list)  # the prepare steps after those
    heads: dict[str, list[Entry]] = field(default_factory=dict)
    labels: list[Entry] = field(default_factory=list)
    post: list[Entry] = field(default_factory=list)
    tags: list[Entry] = field(default_factory=list)
    _patterns: dict[str, Patterns] = field(default_factory=dict)

    @property
    def separator(self) -> str:
        return str(self.settings.get("function-separator", "-"))

    @property
    def size(self) -> int:
        return sum(map(len, [self.prepare, self.marks, self.labels, self.post, self.tags, *self.heads.values()]))

    def split(self, label: str) -> Label:
        return split_label(label, self.separator)

    def patterns(self, label: str) -> Patterns:
        if label not in self._patterns:
            self._patterns[label] = self._find_patterns(label)
        return self._patterns[label]

    def declare_groups(self, groups: dict[str, list[str]]) -> None:
        self.settings["groups"] = groups
        self._patterns.clear()

    def _find_patterns(self, label: str) -> Patterns:
        category, functions, *_ = self.split(label)
        if not category:
            return Patterns()
        group = next((name for name, members in self.settings.get("groups", {}).items() if category in members), None)
        family = self._wildcard(f"{category[:_FAMILY_LETTERS]}*")
        ending = self._wildcard(f"*{category[-_FAMILY_LETTERS:]}")
        marked = [self.separator + function for function in functions]
        return Patterns(group, family, ending, category, tuple(marked))

    def _wildcard(self, pattern: str) -> str | None:
        """If it stands for several tags."""
        letters = pattern.strip("*")
        if len(letters) < _FAMILY_LETTERS or not letters.isalpha():
            return None
        return pattern if sum(matches_wildcard(tag, pattern) for tag in self.settings["tags"]) > 1 else None

    def new_function(self, word: str) -> str:
        """Declare one that is named after this word, and give its pattern."""
        name = _unused(re.sub(r"[\W_]|\A\d+\Z", "", word.upper()) or "MARK", self.settings["functions"], "")
        self.settings["functions"].append(name)
        return self.separator + name

    def add(self, stage: list[Entry], name: str, rule: dict[str, Any], support: str) -> None:
        """A rule goes last, under a name that no other has."""
        taken = {entry.rule["name"] for entry in [*self.prepare, *self.marks, *self.labels, *self.post, *self.tags]}
        plain = re.sub(r"[^\w]+", "-", name).strip("-").lower()
        stage.append(Entry({"name": _unused(plain, taken, "-"), **rule}, support))

    def texts(self, is_prepared: bool = False) -> dict[str, str]:
        def lines(entries: list[Entry], indent: str = "") -> str:
            return "".join(f"{indent}- {flow(entry.rule)}  # {entry.support}\n" for entry in entries)

        return {
            "pack": settings_text(self.settings),
            "prepare": lines(self.marks if is_prepared else self.prepare + self.marks),
            "heads": "".join(f"{flow(key)}:\n{lines(entries, '  ')}" for key, entries in self.heads.items()),
            "labels": lines(self.labels),
            "post": "\n".join(map(_post_text, self.post)),
            "tags": lines(self.tags),
        }

    def converter(self, is_prepared: bool = False) -> Converter:
        """With `is_prepared`, for trees that have the gold file's words already."""
        return Converter(parse_pack(self.texts(is_prepared)))


def _unused(name: str, taken: Iterable[str], separator: str) -> str:
    taken = set(taken)
    numbered = (f"{name}{separator}{number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in [name, *numbered] if choice not in taken)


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
    lines = []
    for name, text in example.items():
        lines += (
            [f"{name}: |", *(f"  {line}" for line in text.split("\n"))] if "\n" in text else [f"{name}: {flow(text)}"]
        )
    return "\n      ".join(lines)
