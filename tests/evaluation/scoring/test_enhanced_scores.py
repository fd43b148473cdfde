"""ELAS and EULAS. test_scores.py holds them to the official scorer."""

from helpers import rows
from msgspec.structs import replace

from treewright.evaluation import Settings, score_sentences

GOLD = rows("""
    1 Owls _ NOUN _ _ 2 nsubj 2:nsubj|4:nsubj _
    2 wait _ VERB _ _ 0 root 0:root _
    3 and _ CCONJ _ _ 4 cc 4:cc _
    4 hunt _ VERB _ _ 2 conj 2:conj:and _
    5 . _ PUNCT _ _ 2 punct 2:punct _
""")
COPIED = replace(GOLD, words=[replace(word, deps=f"{word.head}:{word.deprel}") for word in GOLD.words])
BASIC = replace(GOLD, words=[replace(word, deps="_") for word in GOLD.words])


def test_the_counts():
    counts = score_sentences(GOLD, COPIED).as_dict()["counts"]
    assert [list(counts[key].values()) for key in ("elas", "eulas")] == [[4, 6, 5], [5, 6, 5]]
    counts = score_sentences(GOLD, COPIED, Settings(punctuation=False)).as_dict()["counts"]
    assert list(counts["elas"].values()) == [3, 5, 4]


def test_a_file_without_a_graph():
    assert score_sentences(GOLD, BASIC)["elas"] == 0
    assert {"elas", "eulas"} <= set(score_sentences(BASIC, GOLD).unannotated)


def test_a_graph_is_predicted_if_its_tree_is():
    def is_scored(system, columns):
        return "elas" in score_sentences(GOLD, replace(system, comments=[f"# predicted = {columns}"])).scored

    assert is_scored(COPIED, "HEAD DEPREL")
    assert not is_scored(BASIC, "HEAD DEPREL")
    assert not is_scored(GOLD, "UPOS")
