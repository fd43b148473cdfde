"""Patterns in Tregex's notation, held to nltk's tgrep, and patterns on the fields and the gaps of a tree."""

import random

import pytest
from helpers import sentence, tree
from nltk import ParentedTree
from nltk.tgrep import tgrep_compile

from treewright.converters.tools import search
from treewright.treebanks import Leaf, Phrase, Sentence, Tree, UsageError, Word

RELATIONS = "< > <, >, <2 >2 <3 <- >- <' >' <-2 >-2 <: >: << >> <<, >>, <<' >>' <<: >>: . , .. ,, $ $. $, $.. $,, %"
LABELS = ["A", "B", "C", "A|B", "/^[AC]/", "/-X$/", '"B-X"', "/[A-Z]/", 'i@"a"']
WORDS = ["/^x/", "/^y/", "x0", "__", "x1|y1"]  # tgrep finds words, but follows no relation from them


def random_tree(chance):
    """No two words are the same, since tgrep takes equal subtrees for one."""
    numbers = iter(range(1000))

    def node(depth):
        label = chance.choice(["A", "B", "C", "B-X"])
        if depth > 3 or (depth and chance.random() < 0.4):
            return f"({label} {chance.choice('xy')}{next(numbers)})"
        return f"({label} {' '.join(node(depth + 1) for _ in range(chance.choice([1, 1, 2, 2, 3])))})"

    return node(0)


def random_condition(chance, depth):
    kind = chance.random()
    if kind < 0.2 and depth < 3:
        sign = chance.choice([" | ", " & ", " "])
        condition = f"[{random_condition(chance, depth + 1)}{sign}{random_condition(chance, depth + 1)}]"
    elif kind < 0.45 and depth < 3:
        condition = f"{chance.choice(RELATIONS.split())} ({random_pattern(chance, depth + 1)})"
    else:
        condition = f"{chance.choice(RELATIONS.split())} {chance.choice(LABELS + WORDS)}"
    return f"!{condition}" if chance.random() < 0.25 else condition


def random_pattern(chance, depth=0):
    return " ".join([chance.choice(LABELS), *(random_condition(chance, depth) for _ in range(chance.randint(1, 2)))])


def found_by_tgrep(predicate, peer):
    """As extents."""
    leaves = peer.treepositions("leaves")
    for node in filter(predicate, peer.subtrees()):
        position = node.treeposition()
        start = next(number for number, leaf in enumerate(leaves) if leaf[: len(position)] == position)
        yield start, start + len(node.leaves())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # of tgrep's own parser
def test_search_agrees_with_tgrep():
    chance = random.Random(1)
    texts = [random_tree(chance) for _ in range(8)]
    ours = list(map(tree, texts))
    theirs = list(map(ParentedTree.fromstring, texts))
    plain = [f"/[A-Z]/ {relation} {label}" for relation in RELATIONS.split() for label in ("A", "/^x/")]
    with_hits = 0
    for pattern in plain + [random_pattern(chance) for _ in range(60)]:
        predicate = tgrep_compile(pattern)
        expected = [extent for peer in theirs for extent in found_by_tgrep(predicate, peer)]
        assert [match["match"] for hit in search(pattern, ours) for match in hit.matches] == expected, pattern
        with_hits += bool(expected)
    assert with_hits > 60


OWLS = tree(
    "(S (NP-SBJ-1 (PRP$ Our) (NNS owls)) (VP (MD will) (VP (VB try) (S (NP (-NONE- *-1)) (VP (TO to) (VP (VB hunt) "
    "(NP (NP (NNS mice)) (, ,) (NP (NNS voles)))))))) (. .))"
)


def first_nodes(pattern, item=OWLS):
    return [words for hit in search(pattern, item) for words in hit.first_nodes()]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("NP < PRP$", []),
        ("@NP < PRP$", ["Our owls"]),
        ("@-SBJ", ["Our owls"]),
        ("@NN*|MD . VP", ["owls", "will"]),
        ("PRP$ $+ NNS", ["Our"]),
        ("NP $- ,", ["voles"]),
        ("NP $++ NP", ["mice"]),
        ("NNS|MD !, ,", ["owls", "will", "mice"]),
        (". > S", ["."]),
        ("NP <<- voles !<: NNS", ["mice , voles"]),
        ("mice . (, . voles)", ["mice"]),
        ("VB . TO", []),
        ("VB . (-NONE- . TO)", ["try"]),
        ("S <+(VP) (VB < try)", ["Our owls will try to hunt mice , voles ."]),
        ("MD >+(!S) S", ["will"]),
        ("NNS > !NP", ["owls"]),
        ("NP=first $ ~first", ["mice", "voles"]),
        ("NNS=noun >> (NP <<, (NNS !== =noun))", ["voles"]),
        ("NP=outer < NP=inner : =inner < (NNS < voles)", ["mice , voles"]),
        ("(MD < will)|(TO < to)", ["will", "to"]),
        ("VB < try | < hunt $ NP", ["try", "hunt"]),
        ("i@our", ["Our"]),
        ("__{form~.*s tag!=VB} > NP", ["voles"]),
        ("NP<NNS$,__", ["voles"]),
    ],
)
def test_what_tregex_adds(pattern, expected):
    assert first_nodes(pattern) == expected


def test_named_nodes_are_marked_where_they_take_part():
    (hit,) = search("VB=verb [$ NP=object | $ S=clause] ?$ ADVP=adverb", OWLS)
    assert hit.word_numbers() == [{"verb": [4], "clause": [5, 6, 7, 8, 9]}, {"verb": [6], "object": [7, 8, 9]}]


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        ("NP <", "at its end"),
        ("NP < (PP < IN", r"\) is missing"),
        ("NP PP", "a relation"),
        ("NP <0 PP", "count from 1"),
        ("NP <# NN", "head rules"),
        ("VP < VB*", "@VB"),
        ("NP < =other", "no earlier node"),
        ("NP !< NN=noun $ =noun", "no earlier node"),
        ("NP=a < NN=a", "two nodes"),
        ("NP < /(a/", "no regular expression"),
        ("NN{lema=a}", "'lemma'"),
        ("NN{lemma=owl}", "--rules"),
        ("lemma=owl", "--rules"),
        ("a: enhanced.b=obj; b:", "--rules"),
        ("NP" + " < (NP" * 500, "30 nodes"),
    ],
)
def test_mistakes(pattern, words):
    with pytest.raises(UsageError, match=words):
        first_nodes(pattern)


def test_dependencies_are_not_searched_for_phrases():
    with pytest.raises(UsageError, match="Tregex"):
        first_nodes("NP < PP", sentence("a/X/0/root"))


def test_independent_conditions_are_not_tried_in_all_combinations():
    wide = tree(f"(S {'(A a) ' * 300})")
    assert first_nodes("S < A < A < A < A < A < A [< B | < C]", wide) == []


def leaf(label, word, position, **fields):
    return Leaf(label, word, position=position, **fields)


# "Darüber hat sie nachgedacht", with the children in another order than their words
THOUGHT = Tree(
    Phrase(
        "S",
        [
            leaf("VAFIN-HD", "hat", 1, lemma="haben", feats="Number=Sing", xpos="VAFIN"),
            leaf("PPER-SB", "sie", 2, misc="MY:SENSE=she"),
            Phrase("VP-OC", [leaf("VVPP-HD", "nachgedacht", 3), leaf("PROAV-MO", "Darüber", 0)]),
        ],
    )
)


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("@VP", ["Darüber ... nachgedacht"]),
        ("phrase=VP", ["Darüber ... nachgedacht"]),
        ("__ >, S", ["Darüber ... nachgedacht"]),
        ("/^[A-Z]+-/ >>- S", ["Darüber ... nachgedacht", "nachgedacht"]),
        ("/-/ . @VAFIN", ["Darüber"]),
        ("/-/ .. @VVPP", ["Darüber", "hat", "sie"]),
        ("a: just-after=b; b: form=sie", ["nachgedacht"]),
        ("lemma=haben feature=Number=Sing xpos=VAFIN", ["hat"]),
        ("S < __{lemma=haben}", ["Darüber hat sie nachgedacht"]),
        ("__{misc.MY:SENSE=she}", ["sie"]),
    ],
)
def test_a_discontinuous_tree_with_fields(pattern, expected):
    assert first_nodes(pattern, THOUGHT) == expected


def test_a_discontinuous_hit_is_a_set_of_words():
    (hit,) = search("@VP=vp < __", THOUGHT)
    assert hit.word_numbers() == [{"vp": [1, 4]}]
    assert hit.marked() == "[vp Darüber] hat sie [vp nachgedacht]"


@pytest.mark.parametrize(
    "pattern",
    [
        "misc=MY:SENSE=bird",
        "misc.MY:SENSE=bird|cat",
        "misc.MY:SENSE~b.*",
        "misc.MY:SENSE=bird misc.PARSEME:MWE=1",
        "misc=MY:SENSE misc.MY:SENSE!=hunt",
        "a: differs.misc.MY:SENSE=b head=b; b:",
        '{word: {matches: {"misc.MY:SENSE": b.*}}}',
    ],
)
def test_attributes_with_a_colon_in_their_name(pattern):
    owls = Word(1, "owls", head=2, deprel="nsubj", misc="MY:SENSE=bird|PARSEME:MWE=1")
    hunt = Word(2, "hunt", head=0, deprel="root", misc="MY:SENSE=hunt|PARSEME:MWE=1")
    assert first_nodes(pattern, Sentence([owls, hunt])) == ["owls"]
