"""A pack that extends a built-in one replaces nothing by chance, and is told what it does replace."""

import json

import pytest
from helpers import ROOT

from treewright.converters import load_pack, tools

RELEASED = json.loads((ROOT / "tests/stored/1/built-in-names.json").read_text(encoding="utf-8"))
# Names from before there was a prefix
OLDER = """ambiguous-auxiliaries days-of-the-week units-of-measure addressing naming-participles active-participles
subject-control place-name-openers adjectives-of-position named-day-as-adverb time-before-an-imperative
short-has-before-an-auxiliary short-has-without-a-passive short-has-with-an-object short-has-with-an-infinitive
short-has-with-a-clause short-do-in-a-question number-of-a-unit one-word-name-after-a-determined-noun
name-after-a-determined-noun"""


@pytest.mark.parametrize(("name", "prefix"), [("english-ud", "en-ud-"), ("urdu-ud", "ur-ud-")])
def test_new_names_have_the_prefix_of_their_pack(name, prefix):
    pack = load_pack(name)
    released = RELEASED[name]
    known = {*OLDER.split(), *released["prepare"], *released["labels"], *released["post"]}
    known |= {*released["declared"]["lists"], *released["declared"]["groups"]}
    names = {*pack.settings.lists, *pack.settings.groups, *(rule.name for rule in pack.listed_rules() if rule.name)}
    assert [new for new in names - known if not new.startswith(prefix)] == []


def test_what_a_pack_replaces_is_named_with_its_line(tmp_path):
    files = {
        "pack": "name: mine\nextends: english-ud\nlists:\n  clitics: [not]\n  titles: []\ngroups: {name: NNP}",
        "heads": "NP: [{from: left}]\nLST: [{from: left}]",
        "labels": "- {name: title, child: NP, label: dep}\n- {name: object, child: NP, label: obj}",
    }
    for stage, text in files.items():
        (tmp_path / f"{stage}.yaml").write_text(text, encoding="utf-8")
    lines = tools.replacements(load_pack(tmp_path))
    assert [line.removeprefix(str(tmp_path))[1:].partition(" of ")[0] for line in lines] == [
        "pack.yaml:5: note: this replaces the list 'titles'",
        "pack.yaml:6: note: this replaces the group 'name'",
        "heads.yaml:1: note: this replaces the head entry 'NP'",
        "labels.yaml:2: note: this replaces the rule 'object'",
    ]
    assert tools.replacements(load_pack("english-ud")) == []
