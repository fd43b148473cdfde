from itertools import islice

import pytest
from helpers import tree
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from treewright.treebanks import DataError, parse_trees, read, to_text
from treewright.treebanks.formats.klue import MORPHEME
from treewright.treebanks.formats.notations.hangul import Morpheme, Spelling

BIRD = "(S (NP_SBJ 새/NNG + 가/JKS)\n\t(VP 울/VV + ᆫ다/EF + ./SF))\n"
WORDS = {
    "새가": "새/NNG + 가/JKS",
    "게": "것/NNB + 이/JKS",
    "뭘": "무엇/NP + 을/JKO",
    "했다.": "하/VV + 았/EP + 다/EF + ./SF",
    "흘러": "흐르/VV + 어/EC",
    "도와": "돕/VV + 아/EC",
    "고운": "곱/VA + ᆫ/ETM",
    "였다": "이/VCP + 었/EP + 다/EF",
    "(": "(/SS",
    ")": ")/SS",
    "숲(林)": "숲/NNG + (/SS + 林/SH + )/SS",
    "(주)숲": "(주)/NNG+숲/NNP",
    "1+1/2": "1/SN + +/SW + 1/SN + //SP + 2/SN",
    "~": "+ ∼/SO",
    "“": '"/SS',
    "0": "0/SN",
    "*": "*/SW",
}


@settings(max_examples=150)
@given(st.lists(st.tuples(st.sampled_from(list(WORDS)), st.booleans()), max_size=6), st.sampled_from([" ", "\n\t"]))
def test_each_leaf_gets_its_word_however_the_line_is_spaced(others, layout):
    words = ["새가", *(word for word, _ in others)]
    line = "새가"
    for word, is_glued in others:
        is_beside_a_symbol = not (line[-1].isalnum() and word[0].isalnum())
        line += word if is_glued and is_beside_a_symbol else f" {word}"
    source = tree(f"; {line}\n(S " + layout.join(f"(NP {WORDS[word]})" for word in words) + ")")
    assert source.forms == words
    assert "".join(leaf.form + ("" if "SpaceAfter" in leaf.misc else " ") for leaf in source.words).strip() == line
    assert parse_trees(to_text(source)) == [source]


def test_morphemes_are_the_lemma_and_their_tags_xpos():
    assert [(leaf.label, leaf.lemma, leaf.xpos) for leaf in tree("; 새가 운다.\n" + BIRD).words] == [
        ("NP_SBJ", "새+가", "NNG+JKS"),
        ("VP", "울+ᆫ다+.", "VV+EF+SF"),
    ]


@pytest.mark.parametrize(
    ("line", "forms", "marked"),
    [
        ("새가운다.", ["새가", "운다."], []),
        ("새 가 운다.", ["새 가", "운다."], []),
        ("새가 운다", ["새가", "운다"], ["운다"]),
    ],
)
def test_a_line_that_differs_in_spaces_or_symbols_still_gives_the_words(line, forms, marked):
    source = tree(f"; {line}\n{BIRD}")
    assert source.forms == forms
    assert [leaf.form for leaf in source.words if "LineDiffers" in leaf.misc] == marked


@pytest.mark.parametrize(
    ("line", "number"),
    [
        ("개가 운다.", 2),
        ("새가 웃는다.", 3),
        ("새가", 3),
        ("새가 또 운다.", 3),
        ("새가 운다. 또", 3),
        ("운다. 새가", 2),
        ("", 2),
    ],
)
def test_a_line_that_disagrees_with_its_tree_is_an_error(line, number):
    with pytest.raises(DataError, match="the ; line") as caught:
        parse_trees(f"; {line}\n{BIRD}")
    assert caught.value.line == number


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (BIRD, "no words"),
        ("; 숲\n(NP 숲/NNG)\n(NP (NP 숲/NNG) (NP 새/NNG))", "no words"),
        ("; 숲\n(NP 숲/NNG)\n; ABC\n(NP (NP DEF/SL))", "the ; line"),
        ("; 숲 개\n(NP (NP 숲/NNG) (NP 새/NNG))", "the ; line"),
        ("; 새가 운다.\n" + BIRD.replace("새/NNG", "새"), "is no leaf"),
        ("; 새가 운다.\n" + BIRD.replace("JKS)", "JKS"), "is no leaf"),
        ("; 새가 운다.\n" + BIRD.replace("SF)", "SF"), "lacks 1 closing"),
        ("; 새가 운다.\n" + BIRD.replace("SF)", "SF))"), "too many"),
    ],
)
def test_slips_in_a_tree(text, problem):
    with pytest.raises(DataError, match=problem):
        parse_trees(text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
def test_a_file_as_published(file, encoding):
    text = """<!DOCTYPE tei.2 SYSTEM "tei2.dtd" [
\t<!ENTITY % TEI.corpus "INCLUDE">
]>
<tei.2>
<teiHeader>
\t<title>새
(숲) 이야기</title>
</teiHeader>
<body>
; 숲
(NP 숲/NNG)

Q=; "Q1"
(S (L "/SS) (S (Q Q1) (R "/SS)))

;Q1; 새가 운다.
{0}
U1; 새가 운다.
{0}</body>
</tei.2>
""".format(BIRD.replace("ᆫ", "ㄴ"))
    trees = list(read(file("birds.txt", text.replace("\n", "\r\n").encode(encoding)), encoding=encoding))
    assert [own.forms for own in trees] == [["숲"], ['"', "Q1", '"'], ["새가", "운다."], ["새가", "운다."]]
    assert parse_trees("".join(map(to_text, trees))) == trees


def test_a_slash_in_an_ordinary_word_makes_no_morpheme():
    assert tree("; a band\n(S (NNP AC/DC) (VBZ plays))").forms == ["AC/DC", "plays"]
    assert tree("(S (N TCP/IP) (N 새))").forms == ["TCP/IP", "새"]


@pytest.mark.parametrize("comment", ["", "; checked in May\n"])
@pytest.mark.parametrize("forms", [["새/NPN+는/PAU", "가/VV+ㄴ다/EFN"], ["owls/NOUN", "hunt/VERB"]])
def test_tagged_words_without_their_line_are_plain_brackets(comment, forms):
    assert tree(comment + "(S (NP {}) (VP {}))".format(*forms)).forms == forms


def test_a_morpheme_with_a_plus_is_marked_as_in_klue():
    assert tree("; C++가\n(NP (NP C++/SL + 가/JKS))").words[0].misc == "MorphemeBreaks=3"


def test_a_changed_tree_is_written_as_it_now_is():
    source = tree("; 새가 운다.\n" + BIRD)
    source.root.children[0] = replace(source.words[0], word="개가", lemma="개+가")
    assert tree(to_text(source)).forms == ["개가", "운다."]


def test_the_words_of_klue_fit_their_own_morphemes_and_not_their_neighbours(data):
    words = [word for sentence in islice(read(data / "korean-klue/dev.conllu"), 150) for word in sentence.words]
    spellings = [Spelling(list(map(Morpheme, MORPHEME.findall(w.lemma), w.xpos.split("+")))) for w in words]
    assert sum(map(Spelling.fits, spellings, (word.form for word in words))) > 0.99 * len(words)
    others = [(own, after.form) for own, word, after in zip(spellings, words, words[1:]) if after.form != word.form]
    assert sum(own.fits(form) or own.resembles(form) for own, form in others) < 0.005 * len(words)
