"""Brackets over sets of words, held to a count on plain sets."""

from collections import Counter

import pytest
from helpers import tree, trees
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from treewright.evaluation import Settings, agree, score, score_like_evalb, score_trees
from treewright.treebanks import DataError, Leaf, Phrase, Tree

GOLD = "(ROOT (S (VP (ADV 0=Daar) (V 3=gewoond)) (V 1=heb) (NP (N 2=ik))) (P 4=.))\n"
FLAT = "(ROOT (S (ADV 0=Daar) (V 1=heb) (VP (NP (N 2=ik)) (V 3=gewoond))) (P 4=.))\n"
FORMS = "ab,c.d"


@st.composite
def scrambled(draw):
    """A tree over FORMS, whose leaves are in any order."""
    leaves = [Leaf("T", form, position=place) for place, form in enumerate(FORMS)]
    nodes = list(draw(st.permutations(leaves)))
    for _ in range(draw(st.integers(1, 5))):
        start = draw(st.integers(0, len(nodes) - 1))
        end = start + draw(st.integers(1, 3))
        nodes[start:end] = [Phrase(draw(st.sampled_from("AB")), nodes[start:end])]
    return Tree(Phrase("", nodes))


def brackets(item, kept):
    phrases = [node for node in item.root.walk() if isinstance(node, Phrase)][1:]
    sets = [(node.label, frozenset(leaf.position for leaf in node.leaves()) & kept) for node in phrases]
    return Counter(bracket for bracket in sets if bracket[1])


def count_with_gaps(counts):
    gaps = [set(range(min(words), max(words))) - words for _, words in counts.elements()]
    return sum(any(FORMS[place].isalpha() for place in gap) for gap in gaps)


@settings(max_examples=60)
@given(scrambled(), scrambled(), st.booleans())
def test_the_counts_are_those_of_sets_of_words(gold, system, punctuation):
    kept = {place for place, form in enumerate(FORMS) if punctuation or form.isalpha()}
    ours, theirs = brackets(gold, kept), brackets(system, kept)
    totals = score_trees(gold, system, Settings(punctuation=punctuation)).totals
    sides = ours & theirs, ours, theirs
    assert [totals[name] for name in ("labelled", "gold", "system")] == [side.total() for side in sides]
    names = "discontinuous", "gold_discontinuous", "system_discontinuous"
    assert [totals[name] for name in names] == list(map(count_with_gaps, sides))
    crossing = [a for _, a in theirs.elements() if any(a & b and a - b and b - a for _, b in ours)]
    assert totals["crossing"] == len(crossing)


@settings(max_examples=10)
@given(trees(phrases=st.sampled_from("AB"), tags=st.just("T"), words=st.just("a")))
def test_positions_in_order_change_nothing(plain):
    places = iter(range(100))

    def numbered(node):
        if isinstance(node, Leaf):
            return replace(node, position=next(places))
        return Phrase(node.label, list(map(numbered, node.children)))

    scores = score_trees(Tree(numbered(plain.root)), plain)
    assert scores["exact_match"] == 100
    assert "discontinuous_f1" not in scores.metrics


def test_files_of_either_notation(file):
    gold = file("gold.discbracket", GOLD * 2)
    scores = score(gold, file("system.discbracket", GOLD + FLAT))
    assert [round(scores[key]) for key in ("f1", "discontinuous_precision", "discontinuous_recall")] == [83, 100, 50]
    plain = file("plain.ptb", "(S (ADV Daar) (V heb) (NP (N ik)) (V gewoond) (P .))\n" * 2)
    assert score(gold, plain)["discontinuous_f1"] == 0


def test_an_edge_label_is_no_part_of_a_tag():
    gold = Tree(Phrase("S", [Leaf("N-SB", "a", xpos="N")]))
    assert score_trees(gold, tree("(S (N a))"))["tagging"] == 100


@pytest.mark.parametrize("name", ["gold.discbracket", "gold.txt"])
def test_what_cannot_take_them_says_so(file, name):
    gold = file(name, GOLD)
    with pytest.raises(DataError, match="EVALB cannot hold"):
        score_like_evalb(gold, gold, file("a.prm", "LABELED 1\n"))
    with pytest.raises(DataError, match="agreement is measured on dependencies"):
        agree([gold, file("other.discbracket", FLAT)])
