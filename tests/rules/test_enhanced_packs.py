"""The enhanced packs give a sound graph for any tree, and the same one whatever graph the input has."""

import random
import re

import pytest
from helpers import tree

from treewright.converters import Converter
from treewright.converters.chain import Chain
from treewright.treebanks import Sentence, Word

# Those on which the packs act, with the commonest repeated
RELATIONS = (
    "nsubj nsubj nsubj:pass csubj obj obl obl:arg nmod advcl acl:relcl acl:relcl advcl:relcl xcomp xcomp conj conj "
    "conj cc case case mark fixed orphan advmod cop aux:pass"
)
UD_LABEL = re.compile(r"[a-z]+(:[a-z]+)?(:[a-z]+(_[a-z]+)*)?(:[a-z]+)?")


def random_sentence(chance):
    order = chance.sample(range(1, 11), 10)
    heads = {word: chance.choice(order[max(0, turn - 3) : turn]) if turn else 0 for turn, word in enumerate(order)}
    return Sentence(
        [
            Word(
                word,
                chance.choice(["that", "when", "of", "&", "way", "promise"]),
                upos=chance.choice(["VERB", "VERB", "NOUN", "PRON", "ADV", "ADP", "CCONJ"]),
                feats=chance.choice(["_", "_", "PronType=Rel", "Case=Dat", "Voice=Pass"]),
                head=head,
                deprel=chance.choice(RELATIONS.split()) if head else "root",
            )
            for word, head in sorted(heads.items())
        ]
    )


def reached(arcs):
    found = {"0"}
    while new := {node for node, head, _ in arcs if head in found} - found:
        found |= new
    return found


@pytest.mark.parametrize("name", ["ud-enhanced", "english-enhanced"])
def test_any_tree_gets_one_sound_graph(name):
    pack = Converter(name)
    chance = random.Random(1)
    for _ in range(600):
        given = random_sentence(chance)
        result = pack.convert(given)
        nodes = {str(word.id): word for word in result.words} | {row["id"]: row for row in result.empty_nodes}
        arcs = [(node, str(head), label) for node, row in nodes.items() for head, label in row.enhanced]
        assert reached(arcs) == {"0", *nodes}
        for node, head, label in arcs:
            assert node != head
            assert UD_LABEL.fullmatch(label)
            assert (head == "0") == (label == "root")
            assert not label.startswith("orphan")
        assert [(word.head, word.deprel) for word in result.words] == [(word.head, word.deprel) for word in given.words]
        assert pack.convert(result) is result


def test_from_a_phrase_tree_to_a_graph():
    given = tree(
        "(S (NP-SBJ (NP (NNS Owls)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP try) "
        "(S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB hunt)))))))) (VP (VBP sit) (PP (IN in) (NP (NNS barns)))))"
    )
    words = Chain(["english-ud", "english-enhanced"]).convert(given).words
    assert [words[n].deps for n in (0, 1, 7)] == ["3:nsubj|5:nsubj:xsubj|6:nsubj", "1:ref", "6:obl:in"]


@pytest.fixture(scope="module")
def to_graphs():
    return Chain(["english-ud", "english-enhanced"])


# Each has the arcs from its empty node.
GAPS = {
    "(S (NP-SBJ (PRP He)) (VP (VP (VBD gave) (NP-1 (NNP Ann)) (NP-2 (NNS figs))) (CC and) "
    "(VP (NP=1 (NNP Bo)) (NP=2 (NNS dates)))))": "He/nsubj and/cc Bo/iobj dates/obj",
    "(S (NP-SBJ (NNS Prices)) (VP (VP (VBD rose) (NP-EXT-1 (CD 5) (NN %)) (PP-2 (IN in) (NP (NNP May)))) (CC and) "
    "(VP (NP-EXT=1 (CD 2) (NN %)) (PP=2 (IN in) (NP (NNP June))))))": "Prices/nsubj and/cc %/obl:unmarked June/obl:in",
    "(S (S (NP-SBJ-1 (NNS Sales)) (VP (VBD rose) (NP-EXT-2 (CD 5) (NN %)))) (CC and) "
    "(S (NP-SBJ=1 (NN profit)) (NP-EXT=2 (CD 8) (NN %))))": "and/cc profit/nsubj %/obl:unmarked",
    "(S (S (NP-SBJ-1 (NNS Bonds)) (VP (VBD were) (VP (VBN sold) (PP-2 (IN in) (NP (NNP May)))))) (CC and) "
    "(S (NP-SBJ=1 (NNS shares)) (PP=2 (IN in) (NP (NNP June)))))": "and/cc shares/nsubj:pass June/obl:in",
    "(S (S (NP-SBJ-1 (NNP Ann)) (VP (VBD said) (SBAR-2 (IN that) (S (NP-SBJ (PRP it)) (VP (VBD rose)))))) (CC and) "
    "(S (NP-SBJ=1 (NNP Bo)) (VP (SBAR=2 (IN that) (S (VP (VBD fell)))))))": "and/cc Bo/nsubj fell/ccomp",
}


def arcs_of_gap(sentence):
    return " ".join(f"{word.form}/{label}" for word in sentence.words for head, label in word.enhanced if head.empty)


@pytest.mark.parametrize("text", GAPS)
def test_remnants_have_the_relations_of_their_twins_with_or_without_indices(to_graphs, text):
    assert arcs_of_gap(to_graphs.convert(tree(text))) == GAPS[text]
    assert arcs_of_gap(to_graphs.convert(tree(re.sub(r"[-=]\d ", " ", text)))) == GAPS[text]


def test_indices_settle_what_the_basic_tree_leaves_open(to_graphs):
    given = tree(
        "(S (S (NP-SBJ=1 (NNS Banks)) (VP (VBD sold) (NP (NNS bonds)) (ADVP=2 (RB early)))) (CC and) "
        "(S (NP-SBJ=1 (NNS funds)) (ADVP=2 (RB late))))"
    )
    assert arcs_of_gap(to_graphs.convert(given)) == "and/cc funds/nsubj late/advmod"


def test_the_focus_of_a_cleft_is_a_nominal_subject(to_graphs):
    given = tree(
        "(S-CLF (NP-SBJ (PRP It)) (VP (VBD was) (NP-PRD (NNP Ann)) "
        "(SBAR (WHNP-1 (WP who)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBD left))))))"
    )
    assert to_graphs.convert(given).words[2].deps == "0:root|5:nsubj"
