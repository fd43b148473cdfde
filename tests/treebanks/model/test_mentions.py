"""The brackets of coreference stay whole when an empty node goes."""

import pytest
from helpers import rows

from treewright.converters import Converter
from treewright.treebanks import Editor, Sentence, Word
from treewright.treebanks.model.sentences import ExtraRow
from treewright.treebanks.model.upkeep.mentions import entities_without_empty_nodes
from treewright.treebanks.model.values import NodeId

GOLD = """
1 won win VERB _ _ 0 root 0:root _
1.1 _ _ PRON _ _ _ _ 1:nsubj Entity=(e1-x
1.2 _ _ PRON _ _ _ _ 1:iobj Entity=(e2-y)
2 gold gold NOUN _ _ 1 obj 1:obj Entity=e1)
"""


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
    assert entities_without_empty_nodes(sentence) == ({NodeId(word): new for word, new in expected.items()}, lost)


def miscs(sentence):
    return [row["misc"] for row in sentence.empty_nodes] + [word.misc for word in sentence.words]


def test_each_way_to_lose_an_empty_node():
    sentence = rows(GOLD)
    one, all_but_one, whole, changed = (Editor(sentence) for _ in range(4))
    first, second = sentence.empty_nodes
    one.remove_empty_node(first.node)
    all_but_one.set_enhanced_graph(["0:root", "1:obj"], [second.changed(id="1.1")])
    whole.drop_enhanced_graph()
    changed.set_enhanced_graph(["0:root", "1:obj"], [first.changed(misc="Entity=(e1-z"), second])
    assert miscs(one.finish()) == miscs(all_but_one.finish()) == ["Entity=(e1-x(e2-y)", "_", "Entity=e1)"]
    assert miscs(whole.finish()) == miscs(Converter("ud-enhanced").convert(sentence)) == ["_", "Entity=(e1-x)"]
    assert miscs(changed.finish()) == ["Entity=(e1-z", "Entity=(e2-y)", "_", "Entity=e1)"]
