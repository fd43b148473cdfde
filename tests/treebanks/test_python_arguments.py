"""What the public functions do with the slips that programmers make."""

import inspect
import io
import sys

import networkx
import pytest
import yaml
from helpers import INPUTS, sentence, tree

from treewright import treebanks as tb
from treewright.converters import Converter, convert_files
from treewright.converters.linearizers import Encoder, compare_schemes
from treewright.treebanks import DataError, Leaf, Phrase, Tree, UsageError
from treewright.treebanks.support import yamlfile

OWLS = "Owls/NOUN/2/nsubj hunt/VERB/0/root"


@pytest.mark.parametrize("format", ["conllu", "conllx", "klue"])
@pytest.mark.parametrize("value", ["a\tb", "a\nb", "a\rb", ""])
@pytest.mark.parametrize("column", ["form", "lemma", "deprel"])
def test_a_value_that_would_break_its_row_is_not_written(tmp_path, format, value, column):
    broken = sentence(OWLS)
    setattr(broken.words[0], column, value)
    with pytest.raises(UsageError, match="is empty, or has a tab or a line break"):
        tb.write([broken], tmp_path / "out", format)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("comment", ["no mark", "# two\nlines", "# two\n# comments"])
@pytest.mark.parametrize("item", [sentence(OWLS), tree("(S (N a))")])
def test_a_comment_that_is_none_is_not_written(item, comment):
    item.comments = ["# fine", comment]
    with pytest.raises(UsageError, match="each comment is one line"):
        tb.to_text(item)


def test_a_leaf_without_a_word_is_not_written():
    with pytest.raises(UsageError, match="without a word"):
        tb.to_text(Tree(Phrase("S", [Leaf("N", "")])))


def test_a_string_is_read_as_a_file_is():
    text = tb.to_text(sentence(OWLS, "s1"))
    assert tb.parse_sentences("\ufeff" + text.replace("\n", "\r")) == [sentence(OWLS, "s1")]
    assert tb.parse_trees("\ufeff(S (N a))\n\ufeff(S (N a))") == [tree("(S (N a))")] * 2


def test_one_value_stands_for_a_list_of_one(tmp_path):
    one = tree("(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))")
    tb.write(one, path := tmp_path / "a.ptb")
    assert [own.forms for own in Converter("english-ud").convert_all(one)] == [["Owls", "hunt"]]
    assert Encoder("tetra").phrase_name == "tetra"
    assert [row["scheme"] for row in compare_schemes(path, "tetra")] == ["tetra"]


def test_any_wrong_first_argument_is_a_usage_error():
    functions = [getattr(tb, name) for name in tb.__all__]
    functions = [own for own in functions if inspect.isfunction(own) and own is not tb.open_output]
    converter = Converter("urdu-cle")
    functions += [Converter, Encoder, converter.convert, converter.convert_all, converter.explain, convert_files]
    assert len(functions) > 25
    for function in functions:
        parameters = inspect.signature(function).parameters.values()
        further = ["urdu-cle" for own in parameters if own.default is own.empty][1:]
        for wrong in None, 7.5, b"bytes", [7.5]:
            with pytest.raises(UsageError):
                list(function(wrong, *further))


@pytest.mark.parametrize("name", ["mwt-and-empty-node.conllu", "unparsed-heads.conllu", "traces-and-coindex.ptb"])
def test_a_graph_can_be_saved_as_graphml(name):
    for item in tb.read(INPUTS / name):
        networkx.write_graphml(tb.to_networkx(item), saved := io.BytesIO())
        saved.seek(0)
        assert tb.from_networkx(networkx.read_graphml(saved)) == item


@pytest.mark.parametrize("name", ["mwt-and-empty-node.conllu", "unparsed-heads.conllu"])
def test_stanza_gives_back_every_column_and_comment(name):
    originals = list(tb.read(INPUTS / name))
    originals[0].words[0].misc = "Gloss=first"
    originals[0].comments.append("# a free remark")
    assert tb.from_stanza(tb.to_stanza(originals)) == originals


def test_packs_load_without_libyaml(monkeypatch):
    monkeypatch.setattr(yamlfile, "_Loader", yaml.BaseLoader)
    assert Converter("urdu-cle").pack.size > 50
    for text, words in [("a: " + "[" * 2000, "limit"), ("a: é\nb: \x01", "2: YAML allows no"), ("a: [", "not valid")]:
        with pytest.raises(DataError, match=words):
            yamlfile.parse(text, dict[str, str])


def test_more_jobs_than_windows_can_wait_for_are_refused(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(UsageError, match="more than 61"):
        convert_files(INPUTS / "bom-and-crlf.ptb", "urdu-cle", jobs=62)
