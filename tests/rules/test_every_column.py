"""The text, lemmas and features that the UD packs give, and English traces and gaps."""

from pathlib import Path

import pytest
from helpers import arcs, tree

from treewright.converters import Converter
from treewright.treebanks import Word, read
from treewright.treebanks.model.sentences import comment_values


@pytest.fixture(scope="module")
def english():
    return Converter("english-ud")


@pytest.fixture(scope="module")
def urdu():
    return Converter("urdu-ud")


@pytest.mark.parametrize("name", ["penn-traces.ptb", "newspaper.ptb"])
def test_each_kind_of_penn_trace_and_newspaper_phrase(english, name):
    trees = list(read(Path(__file__).with_name(name)))
    assert [arcs(english.convert(one)) for one in trees] == [comment_values(one.comments)["arcs"] for one in trees]


def test_english_text_and_tokens(english):
    sentence = english.convert(
        tree("""(S (`` ") (NP-SBJ (NP (NNP Ada) (POS 's)) (NN owl)) (VP (MD would) (RB n't) (VP (VB 've) (VP (VBN cost)
        (NP ($ $) (CD 5)) (PRN (-LRB- -LRB-) (ADVP (NN second) (HYPH -) (NN hand)) (-RRB- -RRB-))))) (. .) ('' "))""")
    )
    assert sentence.metadata["text"] == sentence.text() == "\"Ada's owl wouldn't've cost $5 (second-hand).\""
    assert [(row.span, row["form"]) for row in sentence.multiword_tokens] == [
        ((2, 3), "Ada's"),
        ((5, 7), "wouldn't've"),
    ]


def test_a_final_abbreviation_stays_as_the_treebank_has_it(english):
    source = tree("(S (NP-SBJ (NNP Acme) (NNP Inc.)) (VP (VBD left) (NP (NNP U.S.))) (. .))")
    assert english.convert(source).forms == source.forms


LEMMAS = {
    "NNS": "Cities/city ties/tie boxes/box houses/house wolves/wolf heroes/hero shoes/shoe women/woman CDs/CD"
    " 1960s/1960s analyses/analysis viruses/virus causes/cause children/child"
    " movies/movie headaches/headache beaches/beach",
    "VBD": "hoped/hope hopped/hop visited/visit invited/invite added/add agreed/agree needed/need cried/cry died/die"
    " overcame/overcome travelled/travel spelled/spell changed/change belonged/belong shed/shed related/relate",
    "VBG": "singing/sing lying/lie seeing/see making/make opening/open beginning/begin being/be continuing/continue"
    " reaching/reach recreating/recreate co-writing/co-write panicking/panic controlling/control developing/develop",
    "VBZ": "reaches/reach goes/go tries/try uses/use passes/pass has/have",
    "JJR": "bigger/big larger/large easier/easy better/good smaller/small",
    "JJ": "French/French Cold/cold",
    "NNP": "James/James",
    "PRP": "me/I Them/they her/she",
}


@pytest.mark.parametrize("tag", LEMMAS)
def test_english_lemmas(english, tag):
    expected = dict(pair.split("/") for pair in LEMMAS[tag].split())
    assert {form: english.convert(tree(f"(X ({tag} {form}))")).words[0].lemma for form in expected} == expected


def test_a_verb_without_a_subject_gets_no_person(english):
    assert english.convert(tree("(S (VP (VBD Left)))")).words[0].feats == "Mood=Ind|Tense=Past|VerbForm=Fin"


@pytest.mark.parametrize(
    ("word", "lemma"),
    [
        (Word(1, "leaves", "leaf", "VERB", "VBZ"), "leave"),
        (Word(1, "leaves", "leaf", "VERB", "NNS"), "_"),
        (Word(1, "After", "after", "SCONJ", "IN"), "after"),
        (Word(1, "leaves", "its-own", "VERB", "VBZ"), "its-own"),
    ],
)
def test_a_corrected_tag_brings_its_lemma(english, word, lemma):
    assert english.retagged(word).lemma == lemma


def test_urdu_text(urdu):
    sentence = urdu.convert(tree('(S (NP (PU ") (NN خط) (PU ")) (NP (CD ۱۹۹۰) (SYM ء)) (VC (VBF آیا)) (PUP ۔))'))
    assert sentence.metadata["text"] == '"خط" ۱۹۹۰ء آیا۔'


@pytest.mark.parametrize(
    ("leaf", "lemma", "feats"),
    [
        ("VBF لکھتی", "لکھنا", "Aspect=Imp|Gender=Fem|VerbForm=Part"),
        ("VBF بنایا", "بنانا", "Aspect=Perf|Gender=Masc|Number=Sing|VerbForm=Part"),
        ("VBF لکھیں", "لکھنا", "_"),
        ("VBF بتا", "بتانا", "_"),
        ("VBI لکھنے", "لکھنا", "Case=Acc|VerbForm=Inf"),
        ("NN کتابیں", "کتاب", "Case=Nom|Gender=Fem|Number=Plur"),
        ("NN بچوں", "_", "Case=Acc|Number=Plur"),
        ("NN گاؤں", "_", "_"),
    ],
)
def test_urdu_endings_give_what_they_settle(urdu, leaf, lemma, feats):
    (word,) = urdu.convert(tree(f"(S ({leaf}))")).words
    assert (word.lemma, word.feats) == (lemma, feats)
