"""The editor on words that come and go, on multiword tokens, and on the boundaries of sentences."""

import pytest
from helpers import arcs, rows

from treewright.treebanks import Editor, UsageError

GAPPED = rows(
    """
    # newpar
    # sent_id = s1
    # text = Owls can't hunt, bats mice.
    # text_de = Eulen.
    1 Owls owl NOUN _ _ 4 nsubj 4:nsubj Entity=(e1-bird)
    2-3 can't _ _ _ _ _ _ _ _
    2 ca can AUX _ _ 4 aux 4:aux _
    3 n't not PART _ _ 4 advmod 4:advmod _
    4 hunt hunt VERB _ _ 0 root 0:root SpaceAfter=No
    5 , , PUNCT _ _ 6 punct 6.1:punct _
    6 bats bat NOUN _ _ 4 conj 6.1:nsubj Entity=(e2-beast
    6.1 hunt hunt VERB _ _ _ _ 4:conj _
    7 mice mouse NOUN _ _ 6 orphan 6.1:obj Entity=e2)|SpaceAfter=No
    8 . . PUNCT _ _ 4 punct 4:punct _
    """
)


def after(method, *arguments, **columns):
    editor = Editor(GAPPED)
    getattr(editor, method)(*arguments, **columns)
    return editor.finish()


@pytest.mark.parametrize(
    ("method", "arguments", "text", "ids"),
    [
        ("insert", (0, "Old"), "Old Owls can't hunt, bats mice.", ["3-4", "7.1"]),
        ("insert", (3, "ever"), "Owls can't ever hunt, bats mice.", ["2-3", "7.1"]),
        ("insert", (2, "x"), "Owls can't hunt, bats mice.", ["2-4", "7.1"]),
        ("insert", (7, "too"), "Owls can't hunt, bats mice too.", ["2-3", "6.1"]),
        ("delete", (5,), "Owls can't hunt bats mice.", ["2-3", "5.1"]),
        ("remove_token", (3,), "Owls can't hunt, bats mice.", ["6.1"]),
        ("set_token", (2, 4), "Owls can'thunt, bats mice.", ["2-4", "6.1"]),
    ],
)
def test_the_text_and_the_rows_follow(method, arguments, text, ids):
    result = after(method, *arguments)
    assert (result.metadata["text"], result.text()) == (text, text)
    assert [row["id"] for row in result.extra_rows] == ids


def test_when_the_root_goes_its_largest_dependent_takes_its_place():
    assert (
        arcs(after("delete", 4)) == "Owls/5/nsubj ca/5/aux n't/5/advmod ,/5/punct bats/0/root mice/5/orphan ./5/punct"
    )


@pytest.mark.parametrize(
    ("method", "arguments", "problem"),
    [
        ("delete", (2,), "part of a multiword token"),
        ("delete", (6,), "a mention starts or ends"),
        ("set_token", (3, 4), "only one multiword token"),
        ("split_sentence", (1,), "second word"),
        ("split_sentence", (3,), "inside a multiword token"),
        ("split_sentence", (7,), "runs over this place"),
    ],
)
def test_what_would_break_a_token_or_a_mention_is_refused(method, arguments, problem):
    with pytest.raises(UsageError, match=problem):
        after(method, *arguments)


def test_mentions_cover_the_same_text_after_a_split_and_a_join():
    assert [word.attributes.get("Entity") for word in after("split", 1, ["Owl", "s"]).words[:2]] == ["(e1-bird", "e1)"]
    assert after("join", 6, 7).words[5].attributes["Entity"] == "(e2-beast)"


def test_a_split_sentence_gives_two_trees_and_two_graphs():
    editor = Editor(GAPPED)
    rest = editor.split_sentence(6)
    first = editor.finish()
    assert arcs(first) == "Owls/4/nsubj ca/4/aux n't/4/advmod hunt/0/root ,/4/punct"
    assert (first.words[4].deps, first.empty_nodes, first.metadata["text"]) == ("4:punct", [], "Owls can't hunt,")
    assert (arcs(rest), rest.comments) == ("bats/0/root mice/1/orphan ./1/punct", ["# text = bats mice."])
    assert [word.deps for word in rest.words] + [rest.empty_nodes[0]["deps"]] == [
        "1.1:nsubj", "1.1:obj", "1:punct", "0:root",
    ]  # fmt: skip


def test_a_joined_sentence_keeps_all_but_its_id():
    joined = after("join_sentence", GAPPED)
    text = GAPPED.metadata["text"]
    assert joined.comments == ["# newpar", "# sent_id = s1", f"# text = {text} {text}", "# text_de = Eulen. Eulen."]
    assert (joined.words[11].head, joined.words[11].deps, joined.words[13].deps) == (4, "4:parataxis", "14.1:nsubj")
    assert [row["id"] for row in joined.extra_rows] == ["2-3", "6.1", "10-11", "14.1"]
    assert joined.words[8].attributes["NewPar"] == "Yes"


def test_a_word_without_an_arc_gives_way_in_a_join():
    editor = Editor(GAPPED)
    editor.insert(3, "re")
    editor.join(4, 5, "rehunt")
    assert (editor[4].head, editor[4].lemma) == (0, "hunt")


def test_a_root_that_waits_for_its_relation_cuts_nothing_off():
    later = rows(
        "1 in in ADP _ _ 2 case 2:case _\n2 May May PROPN _ _ 3 obl 3:obl:in _\n3 go go VERB _ _ 0 root 0:root _"
    )
    assert [word.deps for word in after("join_sentence", later, "_").words[8:]] == ["10:case", "11:obl:in", "_"]
