"""What becomes of a leaf's spacing and fields when words are split and joined."""

import pytest

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import Leaf, Phrase, Tree

GLUED = "SpaceAfter=No"


def converter(prepare):
    return Converter(parse_pack({"pack": "name: p\nformat: 2\ntags: [N]\nphrases: [S]", "prepare": prepare}))


def test_the_spacing_of_a_split_word_follows_its_last_part():
    tree = Tree(Phrase("S", [Leaf("N", "cannot", misc=f"Gloss=x|{GLUED}"), Leaf("N", ",")]))
    sentence = converter("- {split: {form: cannot}, into: [{form: can}, {form: not}]}").convert(tree)
    assert sentence.metadata["text"] == "cannot,"
    assert [word.misc for word in sentence.words] == ["Gloss=x", "_", "_"]


@pytest.mark.parametrize(
    ("step", "lemma", "case", "lost"),
    [
        ("join: [{form: ice}, {form: cream}]", "ice", "Gen", 1),
        ("join: [{form: ice}, {form: cream}], like: last", "cream", "Nom", 1),
        ("join-next: {form: ice}", "icecream", "Nom", 0),
    ],
)
@pytest.mark.parametrize(("first", "last", "text"), [(GLUED, "B=c", "icecream melts"), ("B=c", GLUED, "icecreammelts")])
def test_a_joined_word_has_the_fields_of_all_its_parts(step, lemma, case, lost, first, last, text):
    ice = Leaf("N", "ice", lemma="ice", feats="Case=Gen|Gender=Neut", misc=f"A=b|{first}")
    cream = Leaf("N", "cream", lemma="cream", feats="Case=Nom|Number=Sing", misc=f"Gloss=x|{last}")
    joining = converter(f"- {{{step}}}")
    sentence = joining.convert(Tree(Phrase("S", [ice, cream, Leaf("N", "melts")])))
    word = sentence.words[0]
    assert (sentence.metadata["text"], word.lemma, word.feats) == (text, lemma, f"Case={case}|Gender=Neut|Number=Sing")
    assert {"A", "B", "Gloss"} <= set(word.attributes)
    assert str(joining.summary).count("lemmas left out") == lost
