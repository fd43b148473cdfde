"""Edits outlive every change to what a pack joins, and the page, its result and `convert` agree."""

import pytest

from treewright.converters import convert_files
from treewright.treebanks import read

TREES = """( (S (N Owls-owl) (V hunt-hunt) (P ,-,)) (ID T,1))
( (S (N bats-bat) (V catch-catch) (N moths-moth) (P ;-;)) (ID T,2))
( (S (N mice-mouse) (V hide-hide) (P .-.)) (ID T,3))
"""
PACK = "name: j\nformat: 2\nphrases: [S]\ntags: [N, V, P]\nrelations: [obj, obl, iobj, conj]\nlists: {ends: [%s]}\n"
STEPS = "- {split-lemma: '-'}\n- {join-trees: {last-word: {list: ends}}}\n"


@pytest.fixture
def joining(local, file, tmp_path):
    file("t.psd", TREES)
    file("j/pack.yaml", PACK % "none")
    file("j/prepare.yaml", STEPS)
    file("j/heads.yaml", "S: [{from: left, any: V}]")
    file("j/labels.yaml", "- {child: S, label: conj}")
    client = local("t.psd", rules=str(tmp_path / "j"))

    def arcs_when_joined_at(marks):
        file("j/pack.yaml", PACK % marks)
        written = client.written()
        paths = [tmp_path / name for name in ("t.psd", "j", "out.conllu", "t.psd.corrections.yaml")]
        convert_files(*paths[:3], corrections=paths[3])
        assert [s.words for s in read(paths[2])] == [s.words for s in written]
        return {w.form: f"{s.words[w.head - 1].form if w.head else ''}/{w.deprel}" for s in written for w in s.words}

    return client, arcs_when_joined_at


def test_edits_follow_their_words(joining):
    client, arcs_when_joined_at = joining
    client.label(1, 3, "iobj")
    assert arcs_when_joined_at('","')["moths"] == "catch/iobj"
    client.label(0, 6, "obl")
    client.label(0, 1, "obj")
    for marks in '",", ";"', "none", '";"':
        arcs = arcs_when_joined_at(marks)
        assert (arcs["moths"], arcs["Owls"]) == ("catch/obl", "hunt/obj")


def test_a_new_root_and_a_finished_tree_hold_inside_a_sentence(joining):
    client, arcs_when_joined_at = joining
    client.do(1, "Attach", word=1, head=0)
    client.do(1, "Mark", status="done")
    arcs = arcs_when_joined_at('","')
    assert (arcs["bats"], arcs["catch"].split("/")[0]) == ("hunt/conj", "bats")


def test_an_arc_between_trees_waits_while_they_are_apart(joining):
    client, arcs_when_joined_at = joining
    client.label(0, 1, "obj")
    arcs_when_joined_at('","')
    client.do(0, "Attach", word=4, head=2)
    assert arcs_when_joined_at("none")["bats"] == "catch/dep"
    assert client.ask("state")["unapplied_count"] == 1
    client.label(2, 1, "obj")
    arcs = arcs_when_joined_at('","')
    assert (arcs["bats"], arcs["mice"]) == ("hunt/dep", "hide/obj")
