import pytest
from helpers import arcs, rows

from treewright.treebanks import Editor, UsageError, to_text
from treewright.treebanks.model.values import Attributes, Features


def edited(sentence, *changes):
    before = to_text(sentence)
    editor = Editor(sentence)
    for method, *arguments in changes:
        if isinstance(arguments[-1], dict) and method == "set":
            editor.set(arguments[0], **arguments[1])
        else:
            getattr(editor, method)(*arguments)
    result = editor.finish()
    assert to_text(sentence) == before
    return result


GOATS = rows(
    """
    # text = Goats eat hay in barns and sheds.
    1 Goats goat NOUN _ _ 2 nsubj 2:nsubj _
    2 eat eat VERB _ _ 0 root 0:root _
    3 hay hay NOUN _ _ 2 obj 2:obj _
    4 in in ADP _ _ 5 case 5:case _
    5 barns barn NOUN _ _ 3 nmod 3:nmod:in Rules=a,b|Gloss=x|Confidence=0.6
    6 and and CCONJ _ _ 7 cc 7:cc _
    7 sheds shed NOUN _ _ 5 conj 3:nmod:in|5:conj:and SpaceAfter=No
    8 . . PUNCT _ _ 2 punct 2:punct _
    """
)
OWLS = rows(
    """
    1 owls owl NOUN _ _ 0 root 0:root|3:nsubj|5:nsubj:xsubj _
    2 that that PRON _ _ 3 nsubj 1:ref _
    3 try try VERB _ _ 1 acl:relcl 1:acl:relcl _
    4 to to PART _ _ 5 mark 5:mark _
    5 sing sing VERB _ _ 3 xcomp 3:xcomp _
    """
)
CASED = rows(
    """
    1 left leave VERB _ _ 0 root 0:root _
    2 becuase _ ADP _ _ 4 case 4:case _
    3 of _ ADP _ _ 2 fixed 2:fixed _
    4 them they PRON _ Case=Acc 1 obl 1:obl:becuase_of:acc _
    """
)
GAPPED = rows(
    """
    # text = Ann can't row, Bo too
    1 Ann Ann PROPN _ _ 4 nsubj 4:nsubj _
    2-3 can't _ _ _ _ _ _ _ _
    2 ca can AUX _ _ 4 aux 4:aux _
    3 n't not PART _ _ 4 advmod 4:advmod _
    4 row row VERB _ _ 0 root 0:root SpaceAfter=No
    5 , , PUNCT _ _ 6 punct 6.1:punct _
    6 Bo Bo PROPN _ _ 4 conj 6.1:nsubj _
    6.1 row row VERB _ _ _ _ 4:conj _
    7 too too ADV _ _ 6 orphan 6.1:advmod _
    """
)


@pytest.mark.parametrize(
    ("sentence", "change", "deps"),
    [
        (GOATS, ("set_arcs", {5: (2, "obl")}), {5: "2:obl:in", 7: "2:obl:in|5:conj:and"}),
        (GOATS, ("relabel", 5, "appos"), {5: "3:appos", 7: "3:appos|5:conj:and"}),
        (GOATS, ("set_arcs", {7: (3, "conj")}), {7: "3:conj:and"}),
        (GOATS, ("relabel", 7, "appos"), {7: "5:appos"}),
        (GOATS, ("set_arcs", {4: (2, "compound")}), {4: "2:compound", 5: "3:nmod", 7: "3:nmod|5:conj:and"}),
        (GOATS, ("set", 4, {"lemma": "inside"}), {5: "3:nmod:inside", 7: "3:nmod:inside|5:conj:and"}),
        (OWLS, ("relabel", 5, "advcl"), {1: "0:root|3:nsubj", 5: "3:advcl"}),
        (OWLS, ("relabel", 2, "obj"), {1: "0:root|3:obj"}),
        (OWLS, ("relabel", 2, "nsubj:pass"), {1: "0:root|3:nsubj:pass|5:nsubj:xsubj"}),
        (OWLS, ("relabel", 3, "parataxis"), {1: "0:root", 2: "3:nsubj", 3: "1:parataxis"}),
        (OWLS, ("attach", 1, 3), {1: "3:acl:relcl", 2: "3:nsubj", 3: "0:root"}),
        (GAPPED, ("relabel", 7, "orphan:x"), {}),
        (CASED, ("set_features", 4, {"Case": "Loc"}), {4: "1:obl:becuase_of:loc"}),
        (CASED, ("set_features", 4, {"Case": None}), {4: "1:obl:becuase_of"}),
        (CASED, ("set", 2, {"form": "because"}), {4: "1:obl:because_of:acc"}),
        (GAPPED, ("set_arcs", {7: (4, "advmod")}), {7: "4:advmod"}),
    ],
)
def test_the_enhanced_graph_follows(sentence, change, deps):
    result = edited(sentence, change)
    assert {new.id: new.deps for old, new in zip(sentence.words, result.words) if old.deps != new.deps} == deps


def test_what_spoke_of_the_old_arc_goes_unless_it_is_given_anew():
    assert edited(GOATS, ("relabel", 5, "appos")).words[4].misc == "Gloss=x"
    given = edited(GOATS, ("set_attributes", 5, {"Rules": "a,b"}), ("relabel", 5, "appos"))
    assert given.words[4].misc == "Rules=a,b|Gloss=x"
    assert edited(GOATS, ("set", 5, {"upos": "X"})).words[4].misc == GOATS.words[4].misc


def test_a_change_that_is_undone_leaves_the_very_sentence():
    assert edited(GOATS, ("attach", 5, 2), ("relabel", 5, "obl"), ("set_arcs", {5: (3, "nmod")})) is GOATS


@pytest.mark.parametrize(
    ("word", "head", "expected"),
    [
        (1, 3, "owls/3/acl:relcl that/3/nsubj try/0/root to/5/mark sing/3/xcomp"),
        (3, 0, "owls/3/acl:relcl that/3/nsubj try/0/root to/5/mark sing/3/xcomp"),
        (3, 4, "owls/0/root that/3/nsubj try/4/mark to/1/acl:relcl sing/3/xcomp"),
    ],
)
def test_attaching_keeps_one_tree(word, head, expected):
    assert arcs(edited(OWLS, ("attach", word, head))) == expected


@pytest.mark.parametrize(
    "change",
    [
        ("set_arcs", {1: (3, "dep")}), ("set_arcs", {2: (0, "root")}), ("attach", 2, 2), ("attach", 9, 1),
        ("relabel", 1, "a\tb"), ("set", 1, {"head": "2"}), ("split", 1, "ab"), ("join", 2, 2),
    ],
)  # fmt: skip
def test_refusals(change):
    with pytest.raises(UsageError):
        edited(OWLS, change)


@pytest.mark.parametrize(
    ("change", "text", "ranges"),
    [
        (("set_attributes", 4, {"SpaceAfter": None}), "Ann can't row , Bo too", ["2-3"]),
        (("set_attributes", 3, {"SpaceAfter": "No"}), "Ann can'trow, Bo too", ["2-3"]),
        (("set_attributes", 2, {"SpaceAfter": "No"}), "Ann can't row, Bo too", ["2-3"]),
        (("set", 2, {"form": "wo"}), "Ann won't row, Bo too", ["2-3"]),
        (("split", 1, ["An", "n"]), "Ann can't row, Bo too", ["3-4"]),
        (("split", 3, ["n", "'t"]), "Ann can't row, Bo too", ["2-4"]),
        (("split", 4, ["ro", "ow"]), "Ann can't row, Bo too", ["2-3", "4-5"]),
        (("join", 2, 3), "Ann can't row, Bo too", []),
        (("join", 4, 5), "Ann can't row, Bo too", ["2-3"]),
        (("join", 6, 7, "Botoo"), "Ann can't row, Botoo", ["2-3"]),
    ],
)
def test_text_and_ranges_follow(change, text, ranges):
    result = edited(GAPPED, change)
    assert result.metadata["text"] == result.text() == text
    assert [row["id"] for row in result.multiword_tokens] == ranges


def test_heads_and_empty_nodes_are_numbered_anew():
    result = edited(GAPPED, ("split", 1, ["An", "n"], "goeswith"))
    assert arcs(result) == "An/5/nsubj n/1/goeswith ca/5/aux n't/5/advmod row/0/root ,/7/punct Bo/5/conj too/7/orphan"
    assert [(row["id"], row["deps"]) for row in result.empty_nodes] == [("7.1", "5:conj")]
    assert [word.deps for word in result.words[-2:]] == ["7.1:nsubj", "7.1:advmod"]
    assert edited(result, ("join", 1, 2)) == GAPPED


def test_values_keep_their_spelling_unless_they_change():
    features = Features.parse("Number=Sing|Case=Acc,Nom")
    assert features.has("Case", "Nom")
    assert str(features.changed({"Number": "Sing", "Tense": None})) == "Number=Sing|Case=Acc,Nom"
    assert str(features.changed({"NumType": "Card"})) == "Case=Acc,Nom|Number=Sing|NumType=Card"
    attributes = Attributes.parse(r"bare|Gloss=a\sb|Note=two words")
    assert attributes["Gloss"] == "a b"
    assert str(attributes.changed({"Gloss": "a|b", "New": "x", "bare": None})) == r"Gloss=a\pb|Note=two words|New=x"


def test_unusual_spaces_outlive_a_respelling():
    spaced = rows("1 teh _ X _ _ 0 root _ _\n2 owl _ X _ _ 1 dep _ _\n3 ! _ X _ _ 1 dep _ _")
    spaced.comments = ["# text = teh  owl\N{NO-BREAK SPACE}!"]
    assert edited(spaced, ("set", 1, {"form": "the"})).comments == ["# text = the  owl\N{NO-BREAK SPACE}!"]


def test_each_of_two_cycles_can_be_mended_alone():
    heads = [2, 1, 4, 3, 0]
    cyclic = rows("\n".join(f"{i} w _ X _ _ {head} dep {head}:dep _" for i, head in enumerate(heads, 1)))
    assert [word.head for word in edited(cyclic, ("set_arcs", {1: (5, "dep")})).words] == [5, 1, 4, 3, 0]
