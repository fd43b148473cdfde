"""The ways to pair two files, over trees and sentences alike."""

import pytest

from treewright.treebanks.model.parts_of_speech import column_for_tags, part_of_speech, pos_column, require_pos
from treewright.treebanks.model.sentences import Sentence, Word
from treewright.treebanks.model.trees import METADATA, Leaf, Phrase, Tree
from treewright.treebanks.pairing.by_characters import MISSING, align
from treewright.treebanks.pairing.by_words import Partners, group_by_words
from treewright.treebanks.pairing.in_step import InStep, in_step
from treewright.treebanks.support.errors import DataError, UsageError


def sentence(text, name=None):
    words = [Word(i, form, head=i - 1, deprel="dep") for i, form in enumerate(text.split(), 1)]
    return Sentence(words, [f"# sent_id = {name}"] if name else [])


def tree(text, name=None):
    return Tree(Phrase("S", [Leaf("X", form) for form in text.split()]), [f"# sent_id = {name}"] if name else [])


either_kind = pytest.mark.parametrize("make", [sentence, tree])


@either_kind
def test_in_step_passes_over_metadata_and_normal_forms(make):
    page_break = Tree(Phrase("", [Leaf("CODE", "page", METADATA)]))
    pairs = list(in_step([page_break, tree("caf\xe9")], [make("cafe\u0301"), page_break]))
    assert [(ours.forms, theirs.forms) for ours, theirs in pairs] == [(["caf\xe9"], ["cafe\u0301"])]


@either_kind
@pytest.mark.parametrize(
    ("first", "second", "message"),
    [
        (["a", "b"], ["a"], "the system file ends before sentence 2"),
        (["a"], ["a", "b"], "the gold file ends before sentence 2"),
        (["a b"], ["a c"], "part at sentence 1: 'c' here, but 'b' in the gold file"),
    ],
)
def test_in_step_says_where_files_part(make, first, second, message):
    with pytest.raises(DataError, match=message):
        list(in_step(map(make, first), map(sentence, second)))


def test_a_skipped_sentence_keeps_its_number():
    partners = InStep([sentence("a"), sentence("b")], "merged")
    partners.skip()
    seeker = tree("c")
    with pytest.raises(DataError, match="sentence 2: 'c' here, but 'b' in the merged file"):
        partners.require_same_words(partners.take(seeker), seeker)


@either_kind
def test_ids_tell_equal_sentences_apart(make):
    seekers = [make("yes", "new"), make("yes", "2"), make("yes", "1"), make("a b x")]
    partners = Partners([sentence("yes", "1"), sentence("a b c", "3"), sentence("yes", "2")], seekers)
    assert [partners.take_number(seeker) for seeker in seekers] == [None, 2, 0, None]
    assert "has the id of another" in partners.unpaired[0].problem
    assert "has 'c' for 'x'" in partners.unpaired[1].problem


@either_kind
def test_groups_go_by_ids_only_where_files_share_some(make):
    groups = group_by_words(
        {
            "a": [make("yes", "1"), make("yes", "2")],
            "b": [make("yes", "2"), make("yes", "3")],
            "c": [make("yes", "other")],
        }
    )
    ids = [{name: item.id for name, item in group.items()} for group in groups]
    assert ids == [{"a": "1", "c": "other"}, {"a": "2", "b": "2"}, {"b": "3"}]


def test_characters_line_up_other_cuts():
    first, second = align([sentence("a bc"), sentence("d")], [sentence("a b c d")])
    assert first.words[1] is MISSING
    assert [word.form for word in first.extra] == ["b", "c"]
    assert (first.tokens, first.sentences, second.sentences) == ((1, 2, 3), (0, 1), (0, 0))
    assert second.partners == [[-1, 0, 0, 1]]


def test_the_part_of_speech_is_upos_or_xpos_where_there_is_none():
    both, only_xpos = Word(1, "a", upos="NOUN", xpos="NN"), Word(2, "b", xpos="VB")
    assert [part_of_speech(both), part_of_speech(only_xpos), part_of_speech(both, "xpos")] == ["NOUN", "VB", "NN"]
    assert pos_column([Sentence([both, only_xpos])]) == pos_column([Sentence([only_xpos])], "upos") == "upos"
    assert pos_column([Sentence([only_xpos])]) == pos_column([Sentence([both]), tree("a")]) == "xpos"
    assert [column_for_tags(["NOUN"]), column_for_tags(["NOUN", "VB"])] == ["upos", "xpos"]
    with pytest.raises(UsageError, match="not 'tag'"):
        require_pos("tag")
