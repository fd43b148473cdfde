"""What tags and labels mean is told from the gold file."""

import json

import pytest
from helpers import tree

from treewright.evaluation import Settings, agree, analyze, compare, score, score_sentences, score_trees
from treewright.treebanks import DataError, Sentence, Word, write

NO_PUNCTUATION = Settings(punctuation=False)
CHINESE = "张三/NR 来/VV 了/AS 吗/SP ？/PU"
KOREAN = "셋/NR ,/SP 새가/NNG+JKS 운다./VV+EF+SF"


def tagged(text):
    """From words written form/XPOS, which all hang on the first."""
    pairs = [word.split("/") for word in text.split()]
    return Sentence([Word(i, form, xpos=tag, head=int(i > 1), deprel="dep") for i, (form, tag) in enumerate(pairs, 1)])


@pytest.mark.parametrize(
    ("text", "words", "tagset"),
    [
        (CHINESE, 4, "penn-chinese"),
        (KOREAN, 3, "sejong"),
        ("Owls/NNS ``/`` hunt/VBP %/NN ./.", 3, "penn"),
        ("来/VV 吗/SP", 2, "unknown"),  # both the Chinese and the Korean tagset have these
        ("en/SP casa/NCFS000 ¿/Fia 3.5/Z", 3, "unknown"),
    ],
)
def test_punctuation_belongs_to_a_tagset(text, words, tagset):
    sentence = tagged(text)
    flat = tree("(S " + " ".join(f"({word.xpos} {word.form})" for word in sentence.words) + ")")
    for scores in score_sentences([sentence], [sentence], NO_PUNCTUATION), score_trees([flat], [flat], NO_PUNCTUATION):
        assert scores.facts["words"] == words
        assert f"tagset:{tagset}" in scores.signature.split("|")
        assert ("punctuation-by:" in scores.signature) == (tagset == "unknown")


def test_in_an_unknown_tagset_upos_decides_and_then_the_relation():
    sentence = tagged("a/T1 %/T2 +/T3 |/T4")
    sentence.words[1].upos = "SYM"
    sentence.words[2].upos = "PUNCT"
    sentence.words[3].deprel = "punct"
    assert score_sentences([sentence], [sentence], Settings(False, pos="xpos")).facts["words"] == 2


@pytest.mark.parametrize(
    ("text", "proper", "groups", "words"),
    [
        (CHINESE, "with", {"NOUN": 1, "VERB": 1, "other": 2, "PUNCT": 1}, 4),
        (KOREAN, "without", {"NUM": 1, "PUNCT": 1, "NOUN": 1, "VERB": 1}, 3),
    ],
)
def test_groups_and_agreement_follow_the_tagset(tmp_path, text, proper, groups, words):
    write([tagged(text)], path := tmp_path / "a.conllu")
    analysis = analyze(path, [path])
    assert list(analysis.breakdown("proper-nouns")["proper-nouns"]) == [proper]
    assert dict(analysis.breakdown("coarse-pos")[["coarse-pos", "words"]].to_numpy()) == groups
    assert agree([path, path], NO_PUNCTUATION).pairs["words"][0] == words


def test_a_settings_file_replaces_only_its_keys(file, tmp_path):
    write([tagged(CHINESE)], path := tmp_path / "a.conllu")
    settings = Settings(tagset_file=file("own.yaml", "punctuation: [AS, SP]\nclauses: [root]\n"))
    table = analyze(path, [path], settings).breakdown("coarse-pos")
    assert dict(table[["coarse-pos", "words"]].to_numpy()) == {"PUNCT": 2, "NOUN": 1, "VERB": 1, "other": 1}


def goats(subject, object):
    return f"(S ({subject} (NNS Goats)) (VP (VBP climb) ({object} (NNS hills))) (. .))\n"


@pytest.mark.parametrize("mark", "*_:")
def test_the_gold_labels_show_their_separator(file, mark):
    gold, system = file("gold.ptb", goats(f"NP{mark}SBJ", f"NP{mark}OBJ")), file("system.ptb", goats("NP", "NP"))
    scores = score(gold, system)
    assert (scores["f1"], scores["function_accuracy"]) == (100, 0)
    assert scores.signature.endswith(f"separator:{mark}-")
    assert compare(scores, score(gold, gold))["function_accuracy"].difference == 100
    assert set(analyze(gold, system).breakdown("function")["function"]) == {"(none)", "SBJ", "OBJ"}
    assert score(gold, system, Settings(function_separator="-"))["f1"] == 50


@pytest.mark.parametrize("label", ["PRP$", "-LRB-", "YP*PRED", "S+VP", "NP_1"])
def test_an_odd_label_is_no_separator(label):
    scores = score_trees([tree(goats(label, label))], [tree(goats(label, "XP"))])
    assert (scores["f1"], scores.signature.endswith("separator:-")) == (75, True)


def test_a_separator_that_only_the_system_has_must_be_named(cli, file):
    files = file("gold.ptb", goats("NP-SBJ", "NP")), file("system.ptb", goats("NP*SBJ", "NP*OBJ"))
    with pytest.raises(DataError, match=r"system\.ptb:1: .*--function-separator='\*-'"):
        score(*files)
    for option in ["--function-separator=*-"], ["--settings", file("own.yaml", 'function-separator: "*-"')]:
        result = json.loads(cli("score", *files, *option, "--json").stdout)
        assert (result["f1"], result["function_accuracy"]) == (100, 50)
        assert "F1: system 100.00" in cli("report", *files, *option, "-o", "report.html").stderr
