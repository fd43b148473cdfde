import planted
import pytest
import torch
from helpers import SAMPLE

from treewright.parsers import Parser
from treewright.parsers.auditing import folds
from treewright.parsers.auditing.asking import parse_with_model
from treewright.treebanks import Sentence, Word, read


@pytest.fixture
def one_thread():
    """On so small a network, more threads only wait for each other."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(threads)


def test_each_sentence_is_parsed_by_a_model_that_has_not_seen_it(monkeypatch, file, one_thread):
    recipe = folds._RECIPE.read_text(encoding="utf-8").replace("min-steps: 200", "min-steps: 16")
    monkeypatch.setattr(folds, "_RECIPE", file("quick.yaml", recipe))
    monkeypatch.setattr(folds, "FOLDS", 2)
    learnt = []
    parsers = []
    trained = folds._trained

    def trained_once(sentences):
        """The first fold's parser serves the second too, since training is what takes the time."""
        learnt.append([one.forms for one in sentences])
        if not parsers:
            parsers.append(trained(sentences))
        return parsers[0]

    monkeypatch.setattr(folds, "_trained", trained_once)
    sentences = [*planted.with_error(8, 7, head=2)[:48], Sentence([Word(1, "unparsed")])]
    parses = folds.parse_in_folds(sentences)
    assert [parse.forms for parse in parses] == [one.forms for one in sentences]
    assert [number for number, one in enumerate(sentences[:48]) if one.forms in learnt[number % folds.FOLDS]] == []
    assert parses[8].words[6].head == 5
    assert float(parses[8].words[6].attributes["Confidence"]) > 0.5


def test_too_little_is_not_learnt_from():
    assert folds.parse_in_folds(planted.sentences()[:10]) is None


def test_a_model_of_another_scheme_is_left_out():
    parser = Parser("urdu")
    with pytest.warns(UserWarning, match="another language or scheme"):
        assert parse_with_model(parser, planted.sentences()[:5]) is None
    own = list(parser.parse(read(SAMPLE)))
    assert len(parse_with_model(parser, own)) == len(own)
