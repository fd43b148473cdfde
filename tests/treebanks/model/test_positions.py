import pytest

from treewright.converters import Converter
from treewright.treebanks import DataError, Leaf, Phrase, Tree, from_networkx, to_networkx, to_nltk, to_text

NEWS = Phrase(
    "NP-SBJ",
    [
        Phrase("NP", [Leaf("NN", "News", position=0, lemma="news")]),
        Phrase("PP", [Leaf("IN", "of", position=2), Phrase("NP", [Leaf("NN", "rain", position=3, misc="Gloss=x")])]),
    ],
)
DISCONTINUOUS = Tree(Phrase("S", [NEWS, Phrase("VP", [Leaf("VBD", "came", position=1, feats="Person=3")])]))


def test_leaves_bring_their_positions_and_fields_to_a_conversion():
    converted = Converter("english-ud").convert(DISCONTINUOUS)
    assert DISCONTINUOUS.forms == converted.forms == ["News", "came", "of", "rain"]
    assert [(word.head, word.deprel) for word in converted.words] == [
        (2, "nsubj"),
        (0, "root"),
        (4, "case"),
        (1, "nmod"),
    ]
    assert converted.nonprojective() == [4]
    news, came, _, rain = converted.words
    assert (news.lemma, came.features["Person"], came.features["Tense"], rain.misc) == ("news", "3", "Past", "Gloss=x")
    assert from_networkx(to_networkx(DISCONTINUOUS)) == DISCONTINUOUS


@pytest.mark.parametrize("function", [to_text, to_nltk])
def test_what_cannot_hold_discontinuous_phrases_says_so(function):
    with pytest.raises(DataError, match="discontinuous"):
        function(DISCONTINUOUS)


def test_the_trace_of_a_discontinuous_phrase_is_on_the_right_words():
    late_head = Phrase("NP", [Leaf("NN", "news", position=2), Leaf("DT", "The", position=0)])
    tree = Tree(Phrase("S", [late_head, Phrase("VP", [Leaf("VBD", "came", position=1)])]))
    explained = Converter("english-ud").explain(tree)
    assert [(own.word.form, own.site.label) for own in explained] == [("The", "DT"), ("came", "S"), ("news", "NP")]
