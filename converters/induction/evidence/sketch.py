"""A pack while it is learnt: plain values that can be written as YAML, and compiled to try them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from msgspec import structs

from ....treebanks.model.labels import Label, matches_label, matches_wildcard, split_label, split_pattern
from ....treebanks.support import yamlfile
from ...engine import Converter
from ...packs.loading import SHAPES, Pack, parse_pack
from ...rewriting.post import CompiledRule, PostRules
from ...tools.checking.shadows import dead_rules
from ...tools.scaffold import INVENTORIES, flow, settings_text

Rule = dict[str, Any]
_FAMILY_LETTERS = 2


def support(right: int, total: int) -> str:
    return f"right for {right:,} of {total:,}"


class Entry(NamedTuple):
    """A rule, and its evidence in words."""

    rule: Rule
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
    """On top of a `parent`, it has only post rules, and its settings only declare further labels."""

    settings: dict[str, Any]
    parent: Pack | None = None
    prepare: list[Entry] = field(default_factory=list)  # the steps that make the gold file's words and sentences
    marks: list[Entry] = field(default_factory=list)  # the prepare steps after those
    heads: dict[str, list[Entry]] = field(default_factory=dict)
    labels: list[Entry] = field(default_factory=list)
    post: list[Entry] = field(default_factory=list)
    tags: list[Entry] = field(default_factory=list)
    spacing: list[Entry] = field(default_factory=list)
    _patterns: dict[str, Patterns] = field(default_factory=dict)

    @property
    def separator(self) -> str:
        inherited = self.parent and self.parent.settings.function_separator
        return str(inherited or self.settings.get("function-separator", "-"))

    @property
    def root_relation(self) -> str:
        return self.parent.root_relation if self.parent else str(self.settings["root-relation"])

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
        marked = (self.separator + function for function in functions)
        usable = tuple(pattern for pattern in marked if self._names(pattern, label))
        declared = [*self.settings["tags"], *self.settings["phrases"]]
        if self.parent:
            declared += [self.split(name).category for name in self.parent.settings.tags + self.parent.settings.phrases]
        if category not in declared or not self._names(category, label):
            return Patterns()
        if "*" in category and any(matches_wildcard(other, category) for other in set(declared) - {category}):
            return Patterns(functions=usable)
        if self.parent:  # its own groups say more than wildcards do
            return Patterns(category=category, functions=usable)
        group = next((name for name, members in self.settings.get("groups", {}).items() if category in members), None)
        family = self._wildcard(f"{category[:_FAMILY_LETTERS]}*")
        ending = self._wildcard(f"*{category[-_FAMILY_LETTERS:]}")
        return Patterns(group, family, ending, category, usable)

    def _names(self, pattern: str, label: str) -> bool:
        """A part of a label may read otherwise by itself: -1 is an index, and -X a function."""
        parts = split_pattern(pattern, self.separator)
        return not (parts.index or parts.gap) and matches_label(label, pattern, self.separator)

    def _wildcard(self, pattern: str) -> str | None:
        """If it stands for several tags."""
        letters = pattern.strip("*")
        if len(letters) < _FAMILY_LETTERS or not letters.isalpha():
            return None
        return pattern if sum(matches_wildcard(tag, pattern) for tag in self.settings["tags"]) > 1 else None

    def new_function(self, word: str) -> str:
        """Declare one that is named after this word, and give its pattern."""
        letters = re.sub(r"[\W_]", "", word.upper())
        name = _unused(letters if letters and not letters.isdigit() else "MARK", self.settings["functions"], "")
        self.settings["functions"].append(name)
        return self.separator + name

    def add(self, stage: list[Entry], name: str, rule: Rule, support: str) -> None:
        """A rule goes last, under a name that no other has."""
        stages = self.prepare, self.marks, self.labels, self.post, self.tags, self.spacing
        taken = {entry.rule["name"] for entries in stages for entry in entries}
        if parent := self.parent:
            taken |= {rule.name for rule in [*parent.prepare, *parent.labels, *parent.post, *parent.tags]}
        plain = re.sub(r"[^\w]+", "-", name).strip("-").lower()
        stage.append(Entry({"name": _unused(plain, taken, "-"), **rule}, support))

    def drop_dead_rules(self) -> None:
        """Later exceptions may have taken all that a rule was learnt for."""
        while True:
            pack = self.pack()
            places = {(finding.file, finding.line) for finding in dead_rules(pack)}
            dead = {rule.name for rule in [*pack.labels, *pack.post, *pack.tags] if tuple(rule.place) in places}
            if not dead:
                return
            for stage in self.labels, self.post, self.tags:
                stage[:] = [entry for entry in stage if entry.rule["name"] not in dead]

    def texts(self, is_prepared: bool = False) -> dict[str, str]:
        def lines(entries: list[Entry], indent: str = "") -> str:
            return "".join(f"{indent}- {flow(entry.rule)}  # {entry.support}\n" for entry in entries)

        spacing = f"spacing:\n{lines(self.spacing, '  ')}" if self.spacing else ""
        return {
            "pack": settings_text(self.settings) + spacing,
            "prepare": lines(self.marks if is_prepared else self.prepare + self.marks),
            "heads": "".join(f"{flow(key)}:\n{lines(entries, '  ')}" for key, entries in self.heads.items()),
            "labels": lines(self.labels),
            "post": "\n".join(map(rule_text, self.post)),
            "tags": lines(self.tags),
        }

    def pack(self, is_prepared: bool = False) -> Pack:
        """With `is_prepared`, for trees that have the gold file's words already."""
        texts = self.texts(is_prepared)
        if not self.parent:
            return parse_pack(texts)
        return with_post_rules(self.parent, texts["post"], self.settings)

    def converter(self, is_prepared: bool = False) -> Converter:
        return Converter(self.pack(is_prepared))

    def stepwise(self, further: list[Rule]) -> tuple[Converter, list[CompiledRule]]:
        """A converter for prepared trees; and further post rules, which can be run on its drafts one by one."""
        entries = [Entry(rule | {"name": f"trial {number}"}, "") for number, rule in enumerate(further)]
        converter = replace(self, post=self.post + entries).converter(is_prepared=True)
        rules = converter.post.rules
        count = len(rules) - len(further)
        converter.post = PostRules(rules[:count])
        return converter, rules[count:]


def with_post_rules(pack: Pack, text: str, labels: dict[str, Any]) -> Pack:
    """`labels` are further ones, by the keys of pack.yaml."""
    declared = {kind: [*getattr(pack.settings, kind), *labels.get(kind, [])] for kind in INVENTORIES}
    post = yamlfile.parse(text, SHAPES["post"], "post.yaml")
    return replace(pack, settings=structs.replace(pack.settings, **declared), post=[*pack.post, *post])


def _unused(name: str, taken: Iterable[str], separator: str) -> str:
    taken = set(taken)
    numbered = (f"{name}{separator}{number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in [name, *numbered] if choice not in taken)


def rule_text(entry: Entry) -> str:
    """On several lines, under its evidence."""
    lines = [f"# {line}" for line in entry.support.splitlines()]
    for key, value in entry.rule.items():
        opening = f"- {key}:" if key == "name" else f"  {key}:"
        if isinstance(value, str):
            lines.append(f"{opening} {flow(value)}")
        elif isinstance(value, dict):
            lines += [opening, *(f"    {flow(name)}: {flow(node)}" for name, node in value.items())]
        else:
            lines += [opening, *(f"    - {_example_text(item) if key == 'examples' else flow(item)}" for item in value)]
    return "\n".join(lines) + "\n"


def _example_text(example: dict[str, Any]) -> str:
    lines = []
    for name, value in example.items():
        if isinstance(value, str) and "\n" in value and re.sub("[\t\n]", "", value).isprintable():
            lines += [f"{name}: |", *(f"  {line}" for line in value.strip().split("\n"))]
        else:
            lines.append(f"{name}: {flow(value)}")
    return "\n      ".join(lines)
