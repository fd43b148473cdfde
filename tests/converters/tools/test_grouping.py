import csv
import json

import pytest
from helpers import conllu_text

from treewright.converters.tools import group_matches
from treewright.treebanks import UsageError

SENTENCES = [
    "owls/NOUN/2/nsubj hunt/VERB/0/root small/ADJ/4/amod voles/NOUN/2/obj",
    "them/PRON/3/obj we/PRON/3/nsubj hunt/VERB/0/root",
    "=1+1/SYM/2/nsubj sleeps/VERB/0/root",
]
TREES = """
(S (NP-SBJ (NNS owls)) (VP (VBP hunt) (NP (JJ small) (NNS voles)) (PP (IN at) (NP (NN night)))))
(S (NP-SBJ (PRP we)) (VP (VBP sleep)))
"""
OBJECTS = "object: relation=obj head=verb; verb:"


@pytest.fixture
def sentences(file):
    return file("s.conllu", conllu_text(*SENTENCES))


@pytest.fixture
def trees(file):
    return file("t.ptb", TREES)


def counts(*arguments, **options):
    return {" ".join(values): count for values, count in group_matches(*arguments, **options).counts.items()}


@pytest.mark.parametrize(
    ("pattern", "keys", "expected"),
    [
        (OBJECTS, "verb.form,object.upos", {"hunt NOUN": 1, "hunt PRON": 1}),
        (OBJECTS, ["side", "words"], {"right small voles": 1, "left them": 1}),
        (OBJECTS, "object.length, verb.Tense", {"2 _": 1, "1 _": 1}),
        ("verb: upos=VERB; any: head=verb", "any.relation", {"nsubj": 3, "obj": 2}),
        ("verb: upos=VERB; any: head=verb", "verb.form", {"hunt": 2, "sleeps": 1}),
        ("verb: upos=VERB; any: head=verb pick=last", "any.relation", {"nsubj": 2, "obj": 1}),
        ("verb: upos=VERB; a: head=verb pick=last; b: head=verb", "a.form,b.form", {"voles owls": 1, "we them": 1}),
    ],
)
def test_groups_of_dependencies(sentences, pattern, keys, expected):
    assert counts(pattern, sentences, keys) == expected


@pytest.mark.parametrize(
    ("pattern", "keys", "expected"),
    [
        ("@NP", "label", {"NP-SBJ": 2, "NP": 2}),
        ("@NP", "category,length", {"NP 1": 3, "NP 2": 1}),
        ("VP < __=child", "child.label", {"VBP": 2, "NP": 1, "PP": 1}),
        ("VP < VBP=verb ?< NP=object", "verb.form,object.form", {"hunt small voles": 1, "sleep _": 1}),
        ("VP [< NP=a | < PP=a]", "a.label", {"NP": 1, "PP": 1}),
        ("noun: tag=NN|NNS head=mother; mother:", "mother.label", {"NP-SBJ": 1, "NP": 2}),
    ],
)
def test_groups_of_phrases(trees, pattern, keys, expected):
    assert counts(pattern, trees, keys) == expected


def test_groups_of_a_conversion(trees):
    found = counts("verb: upos=VERB; noun: upos=NOUN head=verb", trees, "noun.lemma,noun.relation", "english-ud")
    assert found == {"owl nsubj": 1, "vole obj": 1, "night obl": 1}


@pytest.mark.parametrize(
    ("keys", "advice"),
    [("vreb.form", "verb"), ("verb.lema", "lemma"), ("verb", "verb.form"), ("form,upos,tag", "two"), ("form,", "two")],
)
def test_slips_in_keys(sentences, keys, advice):
    with pytest.raises(UsageError, match=advice):
        group_matches(OBJECTS, sentences, keys)


def test_trees_have_no_relations_to_group_by(trees):
    with pytest.raises(UsageError, match="--rules"):
        group_matches("NP", trees, "relation")


def test_the_command_writes_a_table_csv_and_json(cli, sentences):
    search = ["search", "relation=nsubj", sentences, "--group-by", "upos,form"]
    assert cli(*search).stdout.splitlines()[:2] == ["count     %  upos  form", "    1  33.3  NOUN  owls"]
    cli(*search, "-o", "out.csv")
    rows = list(csv.reader(sentences.with_name("out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (rows[0], rows[-1]) == (["upos", "form", "count"], ["SYM", "'=1+1", "1"])
    assert json.loads(cli(*search, "--json").stdout)["groups"][-1] == {"upos": "SYM", "form": "=1+1", "count": 1}
