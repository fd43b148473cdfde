"""Finding a rule pack, reading its files, and laying it over the pack that it extends."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from msgspec.structs import asdict

from ...treebanks.patterns.vocabulary import Vocabulary
from ...treebanks.support import yamlfile
from ...treebanks.support.errors import DataError, UsageError, suggest
from ...treebanks.support.streams import PathLike, as_path
from ...treebanks.support.yamlfile import place_of
from .lexicon import Lexicon, load_lexicon
from .migration import from_format_1, note_unseen_tags
from .syntax.checks import Check
from .syntax.phrases import HeadLine, LabelRule, PrepareStep
from .syntax.post import PostRule
from .syntax.rules import Rule
from .syntax.settings import FORMAT_VERSION, Settings
from .syntax.tags import Fields, TagRule

BUILT_IN = Path(__file__).parents[2] / "rules"
SHAPES: dict[str, Any] = {
    "pack": Settings,
    "prepare": list[PrepareStep],
    "heads": dict[str, list[HeadLine]],
    "labels": list[LabelRule],
    "post": list[PostRule],
    "tags": list[TagRule],
    "checks": list[Check],
}
_INVENTORIES = ("tags", "phrases", "functions", "relations")
AnyRule = TypeVar("AnyRule", bound=Rule)


@dataclass
class Pack:
    """A pack's rules, with those that it inherits."""

    settings: Settings
    prepare: list[PrepareStep] = field(default_factory=list)
    heads: dict[str, list[HeadLine]] = field(default_factory=dict)
    labels: list[LabelRule] = field(default_factory=list)
    post: list[PostRule] = field(default_factory=list)
    tags: list[TagRule] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)  # its own, then those that it extends
    lexicons: list[Lexicon] = field(default_factory=list)  # in the same order
    checks: list[Check] = field(default_factory=list)

    def vocabulary(self) -> Vocabulary:
        settings = self.settings
        separator = settings.function_separator or "-"
        declared = {kind: getattr(settings, kind) for kind in _INVENTORIES}
        declared["functions"] = [function.removeprefix(separator) for function in settings.functions]
        declared["relations"] = [*settings.relations, self.root_relation, self.default_relation]
        ignore_case = bool(settings.ignore_case)
        return Vocabulary(declared, settings.groups, settings.lists, separator, ignore_case, settings.same_letters)

    @property
    def size(self) -> int:
        """The number of rules, with each line of the head table as one."""
        return len(self.listed_rules()) + sum(map(len, self.heads.values()))

    def listed_rules(self) -> list[Rule]:
        """Those of all the files but pack.yaml and the head table."""
        return [*self.prepare, *self.labels, *self.post, *self.tags, *self.checks]

    @property
    def is_for_trees(self) -> bool:
        return bool(self.prepare or self.heads or self.labels)

    @property
    def is_only_for_dependencies(self) -> bool:
        """Under such a pack, each head and relation of a tree would be a default. Format 1 had none."""
        return not (self.is_for_trees or self.settings.phrases or self.settings.format == 1) and bool(self.post)

    @property
    def normal_form(self) -> Literal["NFC", "NFD", "NFKC", "NFKD"] | None:
        return None if self.settings.normalize == "no" else self.settings.normalize

    @property
    def keeps_empty_elements(self) -> bool:
        return self.settings.empty_elements == "keep"

    def _set_fields(self) -> list[Fields]:
        of_post = [fields for rule in self.post for action in rule.do for fields in (action.set or {}).values()]
        return [*of_post, *(rule.set for rule in self.tags)]

    def stated_lemmas(self) -> set[str]:
        """Those that its rules give."""
        return {fields.lemma for fields in self._set_fields() if fields.lemma}

    def stated_features(self) -> set[str]:
        """Those that its rules give, as Name=Value."""
        return {f"{name}={value}" for fields in self._set_fields() for name, value in fields.features.items()}

    def may_give_feature(self, name: str) -> bool:
        targets = ((*fields.features, *fields.copy, *fields.build) for fields in self._set_fields())
        return bool(self.lexicons) or any(name in names or f"feature.{name}" in names for names in targets)

    @property
    def makes_graphs(self) -> bool:
        return any(action.new_graph for rule in self.post for action in rule.do)

    def files(self) -> list[Path]:
        """All that it was read from."""
        rule_files = [file for folder in self.folders for file in folder.glob("*.yaml")]
        return rule_files + [lexicon.path for lexicon in self.lexicons]

    @property
    def root_relation(self) -> str:
        return str(self.settings.root_relation or "root")

    @property
    def default_relation(self) -> str:
        return str(self.settings.default_relation or "dep")


def built_in_packs() -> list[str]:
    return sorted(file.parent.name for file in BUILT_IN.glob("*/pack.yaml"))


def _find(name: PathLike, beside: Path = Path()) -> Path | None:
    """A built-in name always means the built-in pack; ./NAME means the folder."""
    if name in built_in_packs():
        return BUILT_IN / name
    path = beside / name
    if path.is_dir():
        return path
    return path.parent if path.name == "pack.yaml" and path.is_file() else None


def _no_such_pack(name: PathLike) -> str:
    return f"'{name}' is neither a folder nor a built-in pack; {suggest(os.fspath(name), built_in_packs())}"


def find_pack(name: PathLike) -> Path:
    """Its folder."""
    folder = _find(as_path(name))
    if folder is None:
        raise UsageError(_no_such_pack(name))
    if folder.parent == BUILT_IN and not Path(name).is_absolute() and name == folder.name and Path(name).is_dir():
        _refuse_ambiguous_name(folder)
    if not (folder / "pack.yaml").exists():
        _read_folder(folder)  # which says what is wrong with it
    return folder


def load_pack(name: PathLike) -> Pack:
    """Read a built-in pack or a folder. Compiling it, as `Converter` does, checks its labels."""
    folder = find_pack(name)
    lineage = {folder.resolve(): _read_folder(folder)}
    while parent := lineage[folder.resolve()].settings.extends:
        folder = _find(parent, folder) or place_of(parent).fail(_no_such_pack(parent))
        if folder.resolve() in lineage:
            place_of(parent).fail(f"extending '{parent}' leads back to this pack; break the circle")
        lineage[folder.resolve()] = _read_folder(folder)
    pack = replace(_combined(list(lineage.values())), folders=list(lineage))
    pack.lexicons = [load_lexicon(name) for name in pack.settings.lexicon]
    if pack.tags:
        for layer in lineage.values():
            if layer.settings.format == 1:
                note_unseen_tags(layer.post, str(Path(layer.settings.place.file).parent))
    return pack


def parse_pack(texts: dict[str, str]) -> Pack:
    """A pack that extends none, from the text of each file by its stage."""
    stages = {stage: yamlfile.parse(text, SHAPES[stage], f"{stage}.yaml") for stage, text in texts.items()}
    return _combined([Pack(stages.pop("pack"), **stages)])


def _combined(lineage: list[Pack]) -> Pack:
    pack = Pack(Settings(name=""))
    for child in reversed(lineage):
        if child.settings.format == 1:
            from_format_1(child.settings, child.post, child.tags)
        pack = _extend(pack, child)
    _check_settings(pack)
    return pack


def _refuse_ambiguous_name(built_in: Path) -> None:
    """Someone who copied a pack to edit it must not get the original without noticing."""
    name = built_in.name
    if Path(name, "pack.yaml").exists() and not built_in.samefile(name):
        raise UsageError(
            f"'{name}' is a built-in pack and also a folder here; write ./{name} for the folder, or rename it"
        )


def _read_folder(folder: Path) -> Pack:
    names = [f"{stage}.yaml" for stage in SHAPES]
    for file in sorted(folder.iterdir()):
        is_yaml = {".yaml", ".yml"} & {suffix.lower() for suffix in file.suffixes}
        is_backup = file.name.startswith((".", "#")) or file.suffix in (".bak", ".orig", ".swp")
        if is_yaml and not is_backup and file.name not in names:
            raise DataError(
                str(file), 0, f"a pack has no file of this name, so it would be ignored; {suggest(file.name, names)}"
            )
    if not (folder / "pack.yaml").exists():
        raise DataError(
            str(folder), 0, "this folder has no pack.yaml; add one with the lines `name: ...` and `format: 2`"
        )
    settings = yamlfile.load(folder / "pack.yaml", Settings)
    if settings.format not in (1, FORMAT_VERSION):
        settings.place.fail(f"this release reads packs of format 1 and 2, not {settings.format}; upgrade it")
    files = {stage: folder / f"{stage}.yaml" for stage in SHAPES if stage != "pack"}
    return Pack(
        settings, **{stage: yamlfile.load(file, SHAPES[stage]) for stage, file in files.items() if file.exists()}
    )


def _extend(parent: Pack, child: Pack) -> Pack:
    values = asdict(child.settings)
    for key, inherited in asdict(parent.settings).items():
        if key in _INVENTORIES:
            values[key] = [*inherited, *values[key]]
        elif isinstance(inherited, dict):
            values[key] = inherited | values[key]
        elif values[key] is None:
            values[key] = inherited
    off = child.settings.off
    rules = [*parent.listed_rules(), *parent.settings.spacing]
    names = {*parent.heads, *parent.settings.lexicon, *(rule.name for rule in rules if rule.name)}
    for name in off:
        if name not in names:
            place_of(name).fail(f"no inherited rule is named '{name}'; {suggest(name, names)}")
    values["spacing"] = _merge(parent.settings.spacing, child.settings.spacing, off, new_first=True)
    values["lexicon"] = [*child.settings.lexicon, *(name for name in parent.settings.lexicon if name not in off)]
    # Where the first match wins, new rules go first; where all rules run in turn, they go last.
    return Pack(
        Settings(**values),
        _merge(parent.prepare, child.prepare, off, new_first=False),
        child.heads | {key: lines for key, lines in parent.heads.items() if key not in [*off, *child.heads]},
        _merge(parent.labels, child.labels, off, new_first=True),
        _merge(parent.post, child.post, off, new_first=False),
        _merge(parent.tags, child.tags, off, new_first=True),
        checks=_merge(parent.checks, child.checks, off, new_first=False),
    )


def _merge(inherited: list[AnyRule], added: list[AnyRule], off: list[str], new_first: bool) -> list[AnyRule]:
    named: dict[str, AnyRule] = {}
    for rule in added:
        if rule.name and (first := named.setdefault(rule.name, rule)) is not rule:
            rule.place.fail(f"the rule on line {first.place.line} is also named '{rule.name}'; rename one")
    placed = [rule for rule in added if rule.before or rule.after]
    moved = {rule.name for rule in placed if rule.name}
    replaced = {rule.name for rule in inherited if rule.name}
    kept = [named.get(rule.name, rule) for rule in inherited if rule.name not in moved]
    new = [rule for rule in added if rule.name not in replaced and not (rule.before or rule.after)]
    rules = new + kept if new_first else kept + new
    for rule in placed:
        anchor = rule.before or rule.after or ""
        names = [other.name for other in rules]
        if rule.before and rule.after:
            rule.place.fail("give `before` or `after`, not both")
        if anchor not in names:
            place_of(anchor).fail(f"no rule of this stage is named '{anchor}'; {suggest(anchor, filter(None, names))}")
        at = names.index(anchor) + 1 if rule.after else names.index(anchor)
        while rule.after and at < len(rules) and rules[at].after == anchor:
            at += 1
        rules.insert(at, rule)
    return [rule for rule in rules if rule.name not in off or rule.name in named]


def _check_settings(pack: Pack) -> None:
    settings = pack.settings
    singles = filter(None, [settings.root_relation, settings.default_relation])
    for name in [*singles, *(name for kind in _INVENTORIES for name in getattr(settings, kind))]:
        if len(name.split()) != 1 or name != name.strip():
            place_of(name).fail(f"{name!r} is not one label; separate labels by commas, in square brackets")
    for name, words in settings.lists.items():
        for word in words:
            if len(word) > 1 and "\N{ARABIC COMMA}" in word:
                place_of(word).fail(f"the list '{name}' has an Arabic comma; separate its words by the comma ,")
    for letter in [*settings.same_letters, *filter(None, [settings.function_separator])]:
        if len(letter) != 1:
            place_of(letter).fail(f"expected one character but found '{letter}'")
    if pack.root_relation == pack.default_relation:
        settings.place.fail("`root-relation` and `default-relation` must differ")
    _check_groups(settings, pack.vocabulary())


def _check_groups(settings: Settings, vocabulary: Vocabulary) -> None:
    for name, members in settings.groups.items():
        if any(name in vocabulary.known(kind) for kind in _INVENTORIES):
            place_of(name).fail(f"the group '{name}' has the name of a label; rename the group")
        if not set(members) <= set(vocabulary.known("relations")):
            vocabulary.labels([name], "tags", "phrases")
