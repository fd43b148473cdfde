"""`--fill` predicts only what is unset."""

import pytest
from helpers import ROOT, heads
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters.linearizers import Arcs
from treewright.parsers import Parser, parse_files
from treewright.parsers.data.examples import Given
from treewright.parsers.decoding.arcs import fitted_to_given
from treewright.treebanks import DataError, Sentence, UsageError, Word, parse_sentences, read, require_tree, to_text

WORDS = ["بلی", "میز", "کے", "نیچے", "سو", "رہی"]
HALF_DONE = """# sent_id = a
1\tبلی\tmine\tNOUN\t_\tCase=Nom\t_\t_\t_\tGloss=cat
2\tسو\t_\t_\tmine\t_\t0\troot\t_\tRules=mine
3\tرہی\t_\t_\t_\t_\t2\t_\t_\t_

"""


@pytest.fixture(scope="module")
def parser():
    return Parser("urdu-ud")


def test_given_values_stay_and_filled_ones_are_marked(cli, parser):
    (filled,) = parse_sentences(cli("parse", "-", "--model", "urdu-ud", "--fill", stdin=HALF_DONE).stdout)
    assert [(w.lemma, w.upos, w.xpos, w.head, w.deprel, w.misc) for w in filled.words] == [
        ("mine", "NOUN", "NN", 2, "nsubj", "Gloss=cat|Filled=XPOS,HEAD,DEPREL"),
        ("سونا", "VERB", "mine", 0, "root", "Rules=mine|Filled=LEMMA,UPOS"),
        ("رہنا", "AUX", "AUXP", 2, "aux", "Filled=LEMMA,UPOS,XPOS,FEATS,DEPREL"),
    ]
    assert (filled.words[0].feats, filled.metadata["predicted"]) == ("Case=Nom", "")
    assert list(parser.parse([filled], fill=True)) == [filled]
    assert "Filled" not in to_text(next(parser.parse([filled])))
    confident = next(parser.parse(parse_sentences(HALF_DONE), confidence=True, fill=True))
    assert ["Confidence" in word.attributes for word in confident.words] == [True, False, True]


def test_the_other_values_follow_the_given_ones(parser):
    words = [Word(1, "بلی"), Word(2, "سو", upos="NUM"), Word(3, "رہی", deprel="root")]
    _, hundred, last = next(parser.parse([Sentence(words)], fill=True)).words
    assert (hundred.xpos, hundred.feats) in [("CD", "NumType=Card"), ("FR", "_")]
    assert (hundred.lemma, last.head) == ("سو", 0)


@settings(max_examples=30)
@given(heads(6), st.sets(st.integers(0, 5), min_size=1))
def test_any_part_of_any_tree_is_completed(parser, tree, open_words):
    known = [None if place in open_words else head for place, head in enumerate(tree)]
    sentence = Sentence([Word(i, form, head=head) for i, (form, head) in enumerate(zip(WORDS, known), 1)])
    (filled,) = parser.parse([sentence], fill=True)
    chain = Arcs(list(range(len(tree))), ["root", *["x"] * (len(tree) - 1)])
    fitted = fitted_to_given(chain, Given({}, known, ["_"] * len(tree)))
    of_chain = Sentence([Word(i, "w", head=head, deprel=label) for i, (head, label) in enumerate(zip(*fitted), 1)])
    for result in filled, of_chain:
        assert all(head in (None, word.head) for head, word in zip(known, require_tree(result).words))
        assert all((word.head == 0) == (word.deprel == "root") for word in result.words)


@pytest.mark.parametrize(("known", "words"), [([2, 1, None], "make a cycle"), ([0, 0, None], "both have HEAD 0")])
def test_arcs_that_fit_no_tree_are_refused(parser, known, words):
    with pytest.raises(DataError, match=words):
        list(parser.parse([Sentence([Word(i, "بلی", head=head) for i, head in enumerate(known, 1)])], fill=True))


def test_given_relations_decide_which_word_is_the_root(parser):
    def filled(*relations):
        words = [Word(i, form, deprel=label) for i, (form, label) in enumerate(zip(["بلی", "سوئی"], relations), 1)]
        return [word.head for word in next(parser.parse([Sentence(words)], fill=True)).words]

    assert filled("_", "_") == [2, 0]
    assert filled("_", "acl:new") == filled("_", "new") == filled("root", "_") == [0, 1]
    with pytest.raises(DataError, match="or are `root`"):
        filled("root", "root")


def test_deps_stay_as_they_were_given(parser):
    words = [Word(1, "بلی", deps="2:iobj"), Word(2, "سوئی", head=0, deps="0:root"), Word(3, "۔")]
    (filled,) = parser.parse([Sentence(words)], fill=True)
    assert [(word.head, word.deps) for word in filled.words] == [(2, "2:iobj"), (0, "0:root"), (2, "_")]


def test_a_family_that_scores_no_arcs_keeps_the_given_ones():
    sentence = next(read(ROOT / "tests/stored/1/korean.conllu"))
    for word in sentence.words:
        word.head = 0 if word.id == 1 else None
    (filled,) = Parser(ROOT / "tests/stored/1/malt.model").parse([sentence], fill=True)
    assert require_tree(filled).words[0].head == 0


@pytest.mark.parametrize("fill", [False, True])
def test_the_further_columns_of_conllu_plus_stay(parser, file, tmp_path, fill):
    header = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC MY:SENSE\n"
    source = file("a.conllup", header + "1\tبلی" + "\t_" * 8 + "\tanimal\n\n")
    parse_files(source, parser, tmp_path / "b.conllup", fill=fill)
    lines = (tmp_path / "b.conllup").read_text(encoding="utf-8").splitlines()
    assert (lines[0], lines[-2].split("\t")[7::3]) == (header.strip(), ["root", "animal"])
    with pytest.raises(UsageError, match="only CoNLL-U can be filled"):
        parse_files(source, parser, to="ptb", fill=True)
