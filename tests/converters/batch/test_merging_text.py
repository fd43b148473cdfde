"""`--merge` with plain text."""

from collections import Counter

import pytest
from helpers import tree

from treewright.converters import Converter, convert_files
from treewright.converters.batch.raw_text import TextMerger
from treewright.treebanks import DataError, Sentence, Word, read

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


@pytest.mark.parametrize("lost", ['He said "Yes." and left', "Yes, he said", "Yes. Yes. Go on, he said"])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_sentence_may_also_stand_inside_the_one_that_was_set_aside(tmp_path, converted, lost, gap):
    yes, go = (Sentence([Word(n, form) for n, form in enumerate(text.split(), 1)]) for text in ("Yes .", "Go on"))
    text = gap.join([lost, "Yes.", "Go on", 'I cannot say "no".'])
    sentences = merged(tmp_path, [None, yes, go, converted[0]], text)
    assert [sentence.text() for sentence in sentences] == ["Yes.", "Go on", 'I cannot say "no".']
    if gap == "\n":
        assert [sentence.words[-1].misc for sentence in sentences] == ["_"] * 3


def test_a_fault_far_below_a_sentence_that_was_set_aside_is_still_found(tmp_path, converted):
    with pytest.raises(DataError, match="the text has 'Oh"):
        merged(tmp_path, [None, *converted[:1] * 9], "Lost. " + 'I cannot say "no". ' * 8 + 'Oh. I cannot say "no".')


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
