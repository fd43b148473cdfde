"""What a release wrote opens in every later one. The files of a released format are never made anew."""

import pytest
from helpers import ROOT

from treewright.converters import Converter, convert_files, run_examples
from treewright.parsers import Parser
from treewright.treebanks import read

FORMAT_1 = ROOT / "tests/stored/1"
FORMAT_2 = ROOT / "tests/stored/2"
FORMAT_3 = ROOT / "tests/stored/3"
INPUTS = {"graph": "trees.ptb", "labelling": "trees.ptb", "joint": "turkish.conllu"}


@pytest.mark.parametrize("family", [*INPUTS, "transition", "malt"])
def test_a_model_parses_as_it_did(family):
    parsed = Parser(FORMAT_1 / f"{family}.model").parse(read(FORMAT_1 / INPUTS.get(family, "korean.conllu")))
    for sentence, stored in zip(parsed, read(FORMAT_1 / f"{family}.parsed.conllu"), strict=True):
        *comments, parser, predicted = sentence.comments
        assert (sentence.words, sentence.extra_rows, comments) == (stored.words, stored.extra_rows, stored.comments)
        assert parser == f"# parser = {family}.model"
        assert "HEAD DEPREL" in predicted


def test_a_model_of_format_2_parses_text_as_it_did():
    parsed = Parser(FORMAT_2 / "graph.model").parse((FORMAT_2 / "text.txt").read_text(encoding="utf-8"))
    assert list(parsed) == list(read(FORMAT_2 / "graph.parsed.conllu"))


def test_a_model_of_format_2_gives_the_trees_and_dependencies_that_it_learnt():
    parser = Parser(FORMAT_2 / "phrases.model")
    trees = list(read(FORMAT_1 / "trees.ptb"))
    words = [tree.forms for tree in trees]
    assert [tree.root for tree in parser.parse_trees(words)] == [tree.root for tree in trees]
    for sentence, stored in zip(parser.parse(words), read(FORMAT_1 / "converted.conllu"), strict=True):
        assert [(w.head, w.deprel, w.upos) for w in sentence.words] == [
            (w.head, w.deprel, w.upos) for w in stored.words
        ]


def test_a_pack_and_corrections_convert_as_they_did(tmp_path):
    convert_files(FORMAT_1 / "trees.ptb", FORMAT_1 / "pack", tmp_path / "a", corrections=FORMAT_1 / "corrections.yaml")
    assert (tmp_path / "a").read_bytes() == (FORMAT_1 / "converted.conllu").read_bytes()


def test_a_pack_of_format_2_rewrites_as_it_did(tmp_path):
    convert_files(FORMAT_2 / "sentences.conllu", FORMAT_2 / "pack", tmp_path / "a")
    assert (tmp_path / "a").read_bytes() == (FORMAT_2 / "converted.conllu").read_bytes()


def test_a_pack_of_format_2_with_every_file_converts_and_checks_as_it_did(tmp_path):
    folder = FORMAT_2 / "trees"
    convert_files(folder / "trees.ptb", folder / "pack", tmp_path / "a")
    assert (tmp_path / "a").read_bytes() == (folder / "converted.conllu").read_bytes()
    converter = Converter(folder / "pack")
    trees = [tree for tree in converter.group(read(folder / "trees.ptb")) if not tree.is_metadata]
    assert [[report.word for report in converter.check(tree)] for tree in trees] == [[4], [12], []]
    assert [outcome.problems for outcome in run_examples(converter)] == [[], []]


def test_corrections_of_format_2_apply_as_they_did(tmp_path):
    convert_files(FORMAT_1 / "trees.ptb", FORMAT_1 / "pack", tmp_path / "a", corrections=FORMAT_2 / "corrections.yaml")
    assert (tmp_path / "a").read_bytes() == (FORMAT_2 / "corrected.conllu").read_bytes()


def test_corrections_of_format_3_apply_as_they_did(tmp_path):
    convert_files(FORMAT_1 / "trees.ptb", FORMAT_1 / "pack", tmp_path / "a", corrections=FORMAT_3 / "corrections.yaml")
    assert (tmp_path / "a").read_bytes() == (FORMAT_3 / "corrected.conllu").read_bytes()
    convert_files(FORMAT_1 / "trees.ptb", FORMAT_1 / "pack", tmp_path / "b", corrections=FORMAT_3 / "left-out.yaml")
    assert [sentence.id for sentence in read(tmp_path / "b")] == ["trees-2"]
