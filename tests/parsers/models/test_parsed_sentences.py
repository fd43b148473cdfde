"""After a parse, nothing describes the old arcs."""

import pytest
from helpers import heads
from hypothesis import given

from treewright.converters.linearizers import Arcs
from treewright.parsers import Recipe
from treewright.parsers.data.examples import Example
from treewright.parsers.models.annotating import Annotator
from treewright.treebanks import parse_sentences, to_text
from treewright.treebanks.files.reading import Numbering

EMPTY_NODE = "1.1\tx\t_\t_\t_\t_\t_\t_\t1:conj\t_\n"


def annotated(sentence, arcs, confidence):
    result = Example(sentence.forms, arcs=arcs, confidences=[0.5] * len(sentence.words))
    return Annotator("mine", Recipe().settings, "").sentence(sentence, result, confidence, Numbering())


@pytest.mark.parametrize("confidence", [False, True])
@given(heads(6))
def test_nothing_is_left_of_the_old_arcs_even_where_they_stay(confidence, new_heads):
    misc = "Rules=old|Gloss=x|Confidence=0.500"
    rows = [f"{i + 1}\tw\t_\t_\t_\t_\t{i}\tdep\t{i}:dep\t{misc}\n" for i in range(len(new_heads))]
    text = "".join([rows[0], EMPTY_NODE, *rows[1:], "\n"])
    (sentence,) = parse_sentences(text)
    parsed = annotated(sentence, Arcs(list(new_heads), ["dep"] * len(new_heads)), confidence)
    assert [word.head for word in parsed.words] == list(new_heads)
    wanted = "Gloss=x|Confidence=0.500" if confidence else "Gloss=x"
    assert {(word.deps, word.misc) for word in parsed.words} == {("_", wanted)}
    assert not parsed.empty_nodes
    assert to_text(sentence) == text


def test_bare_words_get_what_the_editor_would_give_them():
    rows = ["1-2\tdu\t_", "1\tde\t_", "2\tle\t_", "3\tcafe\u0301\tSpaceAfter=No", "4\t!\t_"]
    text = "".join("{}\t{}{}\t{}\n".format(*row.split("\t")[:2], "\t_" * 7, row.split("\t")[2]) for row in rows)
    (bare,) = parse_sentences(f"# parser = old\n# predicted = DEPS\n# note\n{text}\n")
    (tagged,) = parse_sentences(to_text(bare).replace("!\t_\t_", "!\t_\tX"))
    result = Example(["de", "le", "café", "!"], {"upos": list("ABCD")}, Arcs([3, 3, 0, 3], list("abcd")))
    annotator = Annotator("mine", Recipe().settings, "")
    made, edited = (to_text(annotator.sentence(source, result, False, Numbering())) for source in (bare, tagged))
    assert made == edited
    assert bare.words[0].upos == "_"


def test_an_empty_node_goes_even_if_only_it_has_an_enhanced_arc():
    (sentence,) = parse_sentences(f"1\tw\t_\t_\t_\t_\t0\troot\t_\t_\n{EMPTY_NODE}\n")
    assert not annotated(sentence, Arcs([0], ["root"]), confidence=False).empty_nodes
