from helpers import sentence

from treewright import treebanks as tb


def test_statistics_count_crossing_arcs():
    crossing, plain = sentence("a/X/3/x b/X/4/x c/X/0/root d/X/3/x"), sentence("a/X/2/x b/Y/0/root")
    result = tb.statistics([crossing, plain])
    assert crossing.nonprojective() == [2]
    assert (result["nonprojective_sentences_percent"], result["nonprojective_arcs"]) == (50, 1)
    assert (result["lengths"], result["upos"]) == ({"2": 1, "4": 1}, {"X": 5, "Y": 1})
