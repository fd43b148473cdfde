from math import log

import pytest
from helpers import conllu_text, sentence, tree

from treewright.treebanks import UsageError, compare_treebanks

BEFORE = "voles/NOUN/2/obj hunt/VERB/0/root"
AFTER = "hunt/VERB/0/root voles/NOUN/1/obj"


def test_word_order_shows_in_the_configurations_and_not_in_the_relations():
    result = compare_treebanks([sentence(BEFORE)] * 4, [sentence(AFTER)] * 2)
    assert result["figures"]["words"] == {"first": 8, "second": 4}
    assert [row["log_likelihood"] for row in result["differences"]["relations"]] == [0, 0]
    most, less = result["differences"]["configurations"]
    assert (most["label"], most["first"], most["second"], most["second_per_1000"]) == ("VERB -obj> NOUN", 0, 2, 500)
    assert most["log_likelihood"] == pytest.approx(4 * log(3), abs=0.01)
    assert less["label"] == "NOUN <obj- VERB"


def test_trees_are_compared_by_mothers_and_children():
    result = compare_treebanks([tree("(S (NP-SBJ (NN owl)))")], [tree("(S (VP (NN owl)))")])
    differing = {row["label"] for row in result["differences"]["configurations"]}
    assert differing == {"S < NP", "S < VP", "NP < NN", "VP < NN"}
    assert result["only_in_one"] == ["functions"]


def test_configurations_of_upos_are_not_compared_with_those_of_other_tags():
    result = compare_treebanks([sentence(BEFORE)], [sentence("voles/_/2/obj hunt/_/0/root")])
    assert result["only_in_one"] == ["upos", "configurations"]


@pytest.mark.parametrize(("second", "problem"), [([], "no words"), ([tree("(S (NN owl))")], "one kind")])
def test_what_cannot_be_compared(second, problem):
    with pytest.raises(UsageError, match=problem):
        compare_treebanks([sentence(BEFORE)], second)


def test_the_command_counts_each_side_together(cli, file):
    first = file("a.conllu", conllu_text(BEFORE))
    others = [file(f"{name}.conllu", conllu_text(AFTER)) for name in "bc"]
    output = cli("stats", first, "--against", *others, "--top", 1).stdout
    assert ["sentences", "1", "2"] in [line.split() for line in output.splitlines()]
    assert output.rstrip().endswith("NOUN <obj- VERB")
