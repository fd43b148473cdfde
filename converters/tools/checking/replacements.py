"""Naming what a pack replaces in the one that it extends. That is no mistake, but a name may be the same by chance."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ....treebanks.support import yamlfile
from ....treebanks.support.arguments import require
from ....treebanks.support.yamlfile import Place, place_of
from ...packs.loading import Pack, load_pack
from ...packs.syntax.rules import Rule
from ...packs.syntax.settings import Settings


def replacements(pack: Pack) -> list[str]:
    """A line for each inherited list, group, head entry and rule that the pack's own folder replaces."""
    folders = require(pack, Pack, "pack").folders
    if len(folders) < 2:
        return []
    parent = load_pack(folders[1])
    return [
        f"{place}: note: this replaces the {kind} '{name}' of {parent.settings.name}; rename it if both should stay"
        for place, kind, name in _replaced(pack, parent)
    ]


def _replaced(pack: Pack, parent: Pack) -> Iterator[tuple[Place, str, str]]:
    own = yamlfile.load(Path(pack.settings.place.file), Settings)
    for kind, names, inherited in [
        ("list", own.lists, parent.settings.lists),
        ("group", own.groups, parent.settings.groups),
    ]:
        yield from ((place_of(name), kind, name) for name in names if name in inherited)
    for name in pack.heads:
        if name in parent.heads and _is_own(place_of(name), pack):
            yield place_of(name), "head entry", name
    for rules, inherited_rules in zip(_stages(pack), _stages(parent)):
        taken = {rule.name for rule in inherited_rules}
        for rule in rules:
            if rule.name and rule.name in taken and _is_own(rule.place, pack):
                yield rule.place, "rule", rule.name


def _stages(pack: Pack) -> list[Sequence[Rule]]:
    return [pack.settings.spacing, pack.prepare, pack.labels, pack.post, pack.tags, pack.checks]


def _is_own(place: Place, pack: Pack) -> bool:
    return Path(place.file).parent == Path(pack.settings.place.file).parent
