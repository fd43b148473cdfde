"""The editor's changes to enhanced arcs and empty nodes."""

import pytest
from helpers import sentence

from treewright.treebanks import Editor, UsageError
from treewright.treebanks.model.values import NodeId

GAPPED = "Ada/X/2/nsubj won/X/0/root Bo/X/2/conj too/X/3/orphan"


def graph(editor):
    result = editor.finish()
    rows = [f"{row['id']}={row['form']}={row['deps']}" for row in result.empty_nodes]
    return " ".join([word.deps for word in result.words] + rows)


def with_gap():
    editor = Editor(sentence(GAPPED))
    gap = editor.add_empty_node(3, 2, "conj", form="won")
    for word, label in [(3, "nsubj"), (4, "advmod")]:
        editor.add_enhanced_arc(gap, word, label)
        editor.remove_enhanced_arc(editor[word].head, word)
    return editor


def test_the_first_change_starts_from_the_basic_tree():
    editor = Editor(sentence(GAPPED))
    editor.add_enhanced_arc(3, 1, "nsubj")
    assert graph(editor) == "2:nsubj|3:nsubj 0:root 2:conj 3:orphan"


def test_empty_nodes_are_numbered_anew():
    editor = with_gap()
    assert graph(editor) == "2:nsubj 0:root 3.1:nsubj 3.1:advmod 3.1=won=2:conj"
    assert editor.add_empty_node(3, NodeId(3, 1), "aux") == NodeId(3, 1)
    editor.set_empty_node(NodeId(3, 1), form="has")
    assert graph(editor) == "2:nsubj 0:root 3.2:nsubj 3.2:advmod 3.1=has=3.2:aux 3.2=won=2:conj"
    editor.remove_empty_node(NodeId(3, 1))
    assert editor.finish() == with_gap().finish()


def test_a_word_that_is_cut_off_has_its_basic_arc_again():
    editor = with_gap()
    editor.remove_empty_node(NodeId(3, 1))
    assert graph(editor) == "2:nsubj 0:root 2:conj 3:orphan"


def test_what_is_changed_back_is_the_very_sentence():
    given = with_gap().finish()
    editor = Editor(given)
    editor.add_enhanced_arc(3, 1, "nsubj")
    editor.remove_enhanced_arc(3, 1, "nsubj")
    assert editor.finish() is given


def test_the_graph_follows_a_later_change_to_the_tree():
    editor = Editor(sentence(GAPPED))
    editor.add_enhanced_arc(3, 1, "nsubj")
    editor.relabel(4, "advmod")
    assert graph(editor) == "2:nsubj|3:nsubj 0:root 2:conj 3:advmod"


@pytest.mark.parametrize(
    "change",
    [
        lambda editor: editor.add_enhanced_arc(1, 1, "dep"),
        lambda editor: editor.add_enhanced_arc(9, 1, "dep"),
        lambda editor: editor.add_enhanced_arc(1, 0, "dep"),
        lambda editor: editor.add_enhanced_arc(3, 1, "a|b"),
        lambda editor: editor.add_enhanced_arc(NodeId(1, 1), 1, "dep"),
        lambda editor: editor.remove_enhanced_arc(4, 1),
        lambda editor: editor.add_empty_node(1, 2, "dep", head_="2"),
        lambda editor: editor.set_empty_node(NodeId(3, 1), form="a\tb"),
        lambda editor: editor.remove_empty_node(NodeId(3, 2)),
    ],
)
def test_a_bad_change_is_refused_and_leaves_nothing(change):
    editor = with_gap()
    with pytest.raises(UsageError):
        change(editor)
    assert editor.finish() == with_gap().finish()


def test_an_empty_node_cannot_be_left_cut_off():
    editor = with_gap()
    editor.remove_enhanced_arc(2, NodeId(3, 1))
    with pytest.raises(UsageError, match=r"empty node 3\.1"):
        editor.finish()
