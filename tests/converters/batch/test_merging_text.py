"""`--merge` with plain text, and the mentions on the empty nodes of a merged file."""

from collections import Counter

import pytest
from helpers import tree

from treewright.converters import Converter, convert_files
from treewright.converters.batch.mentions import entities_without_empty_nodes
from treewright.converters.batch.raw_text import TextMerger
from treewright.treebanks import DataError, Sentence, Word, read
from treewright.treebanks.model.sentences import ExtraRow

TREES = [
    "(S (NP (PRP I)) (VP (MD can) (RB not) (VP (VB say) (`` ``) (INTJ (UH no)) ('' ''))) (. .))",
    "(S (NP (PRP It)) (VP (VBZ 's) (NP (CD 1\\/2) (: --) (NNP U.S.))) (. .))",
]


@pytest.fixture(scope="module")
def converted():
    return list(Converter("english-ud").convert_all(map(tree, TREES)))


def merged(folder, converted, text):
    (folder / "a.txt").write_bytes(text.encode())
    merger = TextMerger([folder / "a.txt"], "utf-8", Counter(), None)
    sentences = []
    for sentence in converted:
        if sentence:
            sentences.append(merger.merge(sentence))
        else:
            merger.skip()
    merger.finish()
    return sentences


def test_spacing_tokens_and_marks_come_from_the_text(tmp_path, converted):
    first, second = merged(tmp_path, converted, "\ufeff\r\nI can not\r\nsay  “no” .It’s 1/2—U.S.")
    assert first.metadata["text"] == first.text() == "I can not say “no” ."
    assert [word.misc for word in first.words[3:]] == [
        r"SpacesAfter=\s\s",
        "OrigForm=``|SpaceAfter=No",
        "SpaceAfter=No",
        "OrigForm=''",
        "SpaceAfter=No",
    ]
    assert not first.multiword_tokens
    assert second.metadata["text"] == second.text() == "It’s 1/2—U.S."
    assert second.forms == ["It", "’s", "1/2", "—", "U.S", "."]
    assert [row["form"] for row in second.multiword_tokens] == ["It’s"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('\nI cannot\nsee "no".', r"a.txt:3: the text has 'see .*word 4 of the sentence .* is 'say'"),
        ('I cannot say "no".\n', r"a.txt:1: the text ends where word 1"),
        ('I cannot say "no".\nIt\'s 1/2 -- U.S.\n\nMore', r"a.txt:4: the text has 'More' after the last sentence"),
    ],
)
def test_a_text_with_other_words_is_refused_at_its_line(tmp_path, converted, text, problem):
    with pytest.raises(DataError, match=problem):
        merged(tmp_path, converted, text)


def test_the_sentence_after_one_that_was_set_aside_is_found(tmp_path, converted):
    (second,) = merged(tmp_path, [None, converted[1]], "It was lost. It 's 1/2 -- U.S.\n")
    assert second.text() == "It 's 1/2 -- U.S."


def test_a_text_longer_than_what_is_read_at_once(tmp_path, converted):
    text = ('I cannot say "no".' + " " * 40_000 + "\n") * 12
    assert len(merged(tmp_path, converted[:1] * 12, text)) == 12
    with pytest.raises(DataError, match=r"a\.txt:13: the text has 'Oh'"):
        merged(tmp_path, converted[:1] * 13, text + "Oh")


@pytest.mark.parametrize("source", ["texts/a.txt", "texts"])
def test_merge_tells_text_by_its_content(tmp_path, source):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text("(1) go!", encoding="utf-8")
    (tmp_path / "a.ptb").write_text("(S (PU -LRB-) (CD 1) (PU -RRB-) (VBF go) (PU !))", encoding="utf-8")
    convert_files(tmp_path / "a.ptb", "urdu-cle", tmp_path / "a.conllu", merge=tmp_path / source)
    assert [sentence.metadata["text"] for sentence in read(tmp_path / "a.conllu")] == ["(1) go!"]


@pytest.mark.parametrize(
    ("before", "empty", "after", "expected", "lost"),
    [
        ("(1-a", "1)", "", {1: "(1-a)"}, 0),
        ("", "(1-a(2-b", "2)(3-c", {2: "(1-a(3-c(2-b)"}, 0),
        ("(2-b)", "1)", "", {1: "(2-b)1)"}, 0),
        ("", "(1-a)", "", {}, 1),
    ],
)
def test_a_mention_moves_from_an_empty_node_to_its_words(before, empty, after, expected, lost):
    words = [Word(n, "w", misc=f"Entity={value}" if value else "_") for n, value in enumerate([before, after], 1)]
    sentence = Sentence(words, [], [ExtraRow.of(1, id="1.1", misc=f"Entity={empty}")])
    assert entities_without_empty_nodes(sentence) == (expected, lost)
