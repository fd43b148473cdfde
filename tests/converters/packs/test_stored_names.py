"""Users' packs name built-in rules, head entries, lists and groups, so a released name stays, and in its order."""

import json

import pytest
from helpers import ROOT

from treewright.converters import Converter, load_pack

RELEASED = json.loads((ROOT / "tests/stored/1/built-in-names.json").read_text(encoding="utf-8"))
BODIES = {
    "prepare": {"drop": "S"},
    "labels": {"child": "S", "label": "dep"},
    "post": {"match": {"word": {"tag": "NN"}}, "do": {"relabel": {"word": "dep"}}},
}
each_pack = pytest.mark.parametrize("name", RELEASED)


def extended(folder, name, settings=None, **stages):
    files = {"pack": {"name": "mine", "extends": name, **(settings or {})}, **stages}
    for stage, content in files.items():
        (folder / f"{stage}.yaml").write_text(json.dumps(content), encoding="utf-8")
    return Converter(load_pack(folder)).pack


@each_pack
def test_every_released_rule_can_be_turned_off(name, tmp_path):
    off = [rule for stage in ["heads", *BODIES] for rule in RELEASED[name][stage]]
    pack = extended(tmp_path, name, {"off": off})
    left = {*pack.heads, *(rule.name for stage in BODIES for rule in getattr(pack, stage))}
    assert not left & set(off)


@each_pack
@pytest.mark.parametrize("stage", BODIES)
def test_rules_before_after_and_in_place_of_released_ones_keep_their_order(name, stage, tmp_path):
    own, expected = [], []
    for rule in RELEASED[name][stage]:
        own.append({"name": rule, **BODIES[stage]})
        own += [{"name": f"{side}-{rule}", side: rule, **BODIES[stage]} for side in ("before", "after")]
        expected += [f"before-{rule}", rule, f"after-{rule}"]
    rules = getattr(extended(tmp_path, name, **{stage: own}), stage)
    assert [rule.name for rule in rules if rule.place.file.startswith(str(tmp_path))] == expected


@each_pack
def test_released_lists_groups_and_labels_are_still_declared(name):
    settings = load_pack(name).settings
    for kind in ("lists", "groups", "tags", "phrases", "functions", "relations"):
        assert set(RELEASED[name]["declared"][kind]) <= set(getattr(settings, kind)), kind
