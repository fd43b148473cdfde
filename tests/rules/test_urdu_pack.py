import pytest
from helpers import INPUTS, SAMPLE, arcs, tree

from treewright.converters import Converter, built_in_packs, run_examples
from treewright.evaluation import score_sentences
from treewright.treebanks import read, require_tree


@pytest.mark.parametrize("name", built_in_packs())
def test_each_post_rule_has_a_reason_and_an_example_that_passes(name):
    converter = Converter(name)
    assert all(rule.why and any(example.has for example in rule.examples) for rule in converter.pack.post)
    assert [outcome for outcome in run_examples(converter) if outcome.problems] == []


def test_the_sample_uses_all_27_relations_and_no_default():
    converter = Converter("urdu-cle")
    relations = {word.deprel for own in converter.convert_all(read(SAMPLE)) for word in own.words}
    assert relations == set(converter.pack.settings.relations)
    assert len(relations) == 27
    assert not converter.summary.notes


def test_arabic_letters_match_the_lists():
    assert arcs(Converter("urdu-cle").convert(tree("(S (NP-OBL (PRP همي\u06ba)) (VC (VBF دو)))"))).startswith(
        "همي\u06ba/2/iobj"
    )


@pytest.mark.parametrize(
    "path", sorted(set(INPUTS.glob("*.ptb")) - set(INPUTS.glob("*-bracket*.ptb")) - {INPUTS / "empty-parse.ptb"})
)
def test_awkward_trees_convert(path):
    for source in read(path):
        assert require_tree(Converter("urdu-cle").convert(source)).forms == source.forms


def test_escaped_brackets_become_brackets():
    converted = list(Converter("urdu-cle").convert_all(read(INPUTS / "escaped-brackets.ptb")))
    assert converted[1].forms == ["The", "guest(s)", "left", ":-)"]


def test_all_real_trees_convert_with_no_word_lost(data):
    converter = Converter("urdu-cle")
    for source in read(data / "urdu-cle/all-trees"):
        assert require_tree(converter.convert(source)).forms == source.forms
    assert converter.summary.sentences == 7510


def test_agreement_with_the_published_conversion(data):
    converted = Converter("urdu-cle").convert_all(read(data / "urdu-cle/dev.ptb"))
    assert score_sentences(read(data / "urdu-cle/dev.conllu"), converted)["las"] > 98.9
