import copy

import nltk
import pytest
from helpers import tokens, tree, trees
from hypothesis import given
from hypothesis import strategies as st

from treewright import treebanks as tb
from treewright.treebanks import (
    Leaf,
    Phrase,
    Tree,
    parse_trees,
    read,
    to_text,
)


@given(trees(phrases=tokens | st.just("")))
def test_trees_round_trip_and_agree_with_nltk(original):
    text = to_text(original)
    assert parse_trees(text) == [original]
    assert tb.from_nltk(tb.to_nltk(original)) == original == tb.from_networkx(tb.to_networkx(original))
    if text[:-1].isprintable() and "\\" not in text:  # nltk has its own spaces and escapes
        assert nltk.Tree.fromstring(text) == tb.to_nltk(original)


def test_real_trees_agree_with_nltk(data):
    for path in [
        data / "urdu-cle/dev.ptb",
        data / "english-gum/dev.ptb",
        data / "english-gum/as-saved/GUM_bio_byron.ptb",
    ]:
        expected = list(nltk.Tree.fromstring(f"(ALL {path.read_text(encoding='utf-8')})"))
        assert [tb.to_nltk(item) for item in read(path)] == expected


@pytest.mark.parametrize(
    "layout",
    [
        "(S (A a) (B b))(S (C c))",
        "(S\n(A a)\n(B b))\n(S\n(C c))",
        "(S (A a)\n(B b)\n)\n\n  (S (C c))",
        " (S (A a) (B b))\n(S (C c))",
    ],
)
def test_tree_layouts(layout):
    assert list(map(str, parse_trees(layout))) == ["(S (A a) (B b))", "(S (C c))"]


def test_labels_and_escapes():
    assert tb.split_label("NP-SBJ-TMP=2-1") == ("NP", ("SBJ", "TMP"), "1", "2")
    assert tb.split_label("-LRB-").category == "-LRB-"
    written = to_text(Tree(Phrase("S", [Leaf("(", "f(x) y")])))
    assert written == "(S (-LRB- f-LRB-x-RRB--SPC-y))\n"
    assert tree(written).forms == ["f(x) y"]


def test_nothing_recurses_on_depth():
    text = "(X " * 20_000 + "(A a)" + ")" * 20_000
    deep = tree(text)
    assert str(deep) == text
    assert deep == copy.deepcopy(deep) == tb.from_networkx(tb.to_networkx(deep))
