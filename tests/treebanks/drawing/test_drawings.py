"""Drawings, measured in a real browser."""

import random
from itertools import combinations
from xml.etree import ElementTree

import pytest
from helpers import INPUTS, SAMPLE, rows, sentence, tree

from treewright.treebanks import Leaf, Phrase, Sentence, Tree, Word, draw_svg, draw_text, read


def boxes(page, item, selector="text"):
    page.set_content(draw_svg(item))
    return page.locator(selector).evaluate_all(
        "texts => texts.map(text => text.getBoundingClientRect().toJSON()).filter(box => box.width)"
    )


@pytest.mark.parametrize(
    "words", ["کتابیں و سیکھنے میں ﷺ", "고양이가 조용히 잤다 .", "Çağlayanlarımızdan ve İĞÜ", "WWW i mmm ,"]
)
def test_labels_do_not_overlap_in_sixty_words(page, words):
    chance, forms = random.Random(1), (words.split() * 20)[:60]
    relations = ["cc", "compound:prt", "NP_SBJ", "acl:relcl", "discourse"]
    arcs = Sentence(
        [
            Word(
                i,
                form,
                upos="PROPN",
                head=chance.randrange(max(i - 5, 1), i) if i > 1 else 0,
                deprel=chance.choice(relations),
            )
            for i, form in enumerate(forms, 1)
        ]
    )
    phrases = tree(
        "(S " + "".join(f"(ADVP-TMP-CLR-LOC (NP-SUBJ (N {a})) (N {b}))" for a, b in zip(forms[::2], forms[1::2])) + ")"
    )
    for word in arcs.words[::3]:
        word.deps = f"{chance.randrange(61)}:obl:in_front_of|{word.head}:nsubj:xsubj"
    nodes = chance.sample([Leaf("N", form, position=i) for i, form in enumerate(forms)], len(forms))
    while len(nodes) > 1:
        nodes = [*nodes[2:], Phrase("ADVP-TMP-CLR", [Phrase("NP-SUBJ", nodes[:1]), nodes[1]])]
    for item in arcs, phrases, Tree(nodes[0]):
        found = boxes(page, item)
        assert len(found) >= 180
        assert not [
            (a, b)
            for a, b in combinations(found, 2)
            if min(a["right"], b["right"]) > max(a["left"], b["left"])
            and min(a["bottom"], b["bottom"]) > max(a["top"], b["top"]) + 1
        ]


def test_urdu_runs_right_to_left_with_joined_letters(page):
    for item, leftwards in [
        (next(read(INPUTS / "form-with-space.conllu")), True),
        (next(read(SAMPLE)), True),
        (sentence("a/X/0/root b/X/1/x"), False),
    ]:
        lefts = [box["left"] for box in boxes(page, item, ".form")]
        assert lefts == sorted(lefts, reverse=leftwards)
    joined, apart = boxes(page, sentence("ببببب/X/0/root " + "\u200c".join("ببببب") + "/X/1/x"), ".form")
    assert joined["width"] < 0.7 * apart["width"]


@pytest.mark.parametrize(
    ("name", "wanted", "word"),
    [
        ("cycle.conllu", "en-2", "boats"),
        ("unparsed-heads.conllu", "1", "기차가"),
        ("long-right-branching.ptb", "1", "went"),
        ("traces-and-coindex.ptb", "traces-and-coindex-2", "What"),
    ],
)
def test_show(cli, tmp_path, name, wanted, word):
    assert word in cli("show", INPUTS / name, "--sentence", wanted).stdout
    cli("show", INPUTS / name, "--sentence", wanted, "-o", "a.svg")
    assert word in ElementTree.parse(tmp_path / "a.svg").getroot().itertext()


def test_notebooks_get_a_drawing():
    assert tree("(S (N a))")._repr_svg_().startswith("<svg")
    assert sentence("a/X/0/root")._repr_svg_().startswith("<svg")


def test_crossing_branches(page):
    verb_phrase = Phrase("VP", [Leaf("ADV", "Daar", position=0), Leaf("V", "gewoond", position=3)])
    item = Tree(Phrase("S", [verb_phrase, Leaf("V", "heb", position=1), Phrase("NP", [Leaf("N", "ik", position=2)])]))
    assert draw_text(item).splitlines() == [
        "S ┬─ VP ┬─────── ADV Daar",
        "  ├─────┼─────── V heb",
        "  └─────┼─ NP ── N ik",
        "        └─────── V gewoond",
    ]
    lefts = [box["left"] for box in boxes(page, item, ".form")]
    assert lefts == sorted(lefts)
    assert page.locator(".form").all_text_contents() == item.forms


def test_tokens_empty_nodes_and_enhanced_arcs(page):
    item = rows("""
        1-2 Al's _ _ _ _ _ _ _ _
        1 Al _ PROPN _ _ 3 nsubj 3:nsubj _
        2 's _ AUX _ _ 3 aux 3:aux _
        3 won _ VERB _ _ 0 root 0:root _
        4 Bo _ PROPN _ _ 3 conj 4.1:nsubj|9:<b> _
        4.1 _ _ VERB _ _ _ _ 3:conj _
    """)
    words = boxes(page, item, ".word")
    assert min(box["top"] for box in boxes(page, item, ".enhanced, .token")) > max(box["bottom"] for box in words)
    assert sorted(page.locator(".enhanced text").all_text_contents()) == ["9:<b>", "conj", "nsubj"]
    assert page.locator(".token, .empty-node .form").all_text_contents() == ["4.1", "Al's"]
    assert all(line in draw_text(item) for line in ["1-2  Al's", "nsubj  4.1 _ → 4 Bo", "conj  3 won → 4.1 _"])
