import re

import pytest
from helpers import INPUTS, tree
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from test_fuzzing import PIECES, damaged, located

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import DataError, parse_trees, read, split_label, to_text
from treewright.treebanks.model.labels import matches_label

NOTATIONS = INPUTS / "notations"
OWLS = "( (IP-MAT (NS Owls) (VBP hunt)) (ID A,1))\n"
WORDS = {
    "cs-code.psd": "Owls|hunt|.|Owls|say|hunt|.|Owls|hunt|.",
    "cs-header.psd": "Owls|hunt|.",
    "cs-version.psd": "Owls-owl|hunt-hunt|.-.",
    "ctb.fid": "鸟|飞|。",
    "sejong.txt": "새가|운다.",
    "sejong-paren.txt": "(|새|)",
    "slash.ptb": "Rates|rose|1/2|.",
    "spmrl.ptb": "Vögel|fliegen",
    "vi.ptb": "học sinh|đọc|sách|.",
}
TEXTS = [(NOTATIONS / name).read_text(encoding="utf-8") for name in WORDS]


def written(trees):
    return "".join(map(to_text, trees))


def read_past_errors(file, text):
    errors = []
    trees = list(read(file("a.ptb", text), on_error=errors.append))
    return [own.forms for own in trees], [error.line for error in errors]


@pytest.mark.parametrize(("name", "text"), list(zip(WORDS, TEXTS)))
def test_each_opens_without_an_option_or_an_extension_and_is_written_back(name, text, file):
    trees = list(read(file("trees", text)))
    assert "|".join(form for own in trees for form in own.forms) == WORDS[name]
    assert parse_trees(written(trees)) == trees
    assert "".join(written(trees).replace("-SPC-", "").split()) == "".join(text.split())


@settings(max_examples=250)
@given(damaged(TEXTS, [*PIECES, "/*", "*/", "<", ">", ";", "/SS", " + ", "##", "\n//", "Q1", "METADATA", "새"]))
def test_a_damaged_file_gives_a_place_or_trees_that_survive_writing(text):
    trees = None
    with located(text):
        trees = parse_trees(text)
    if trees is not None:
        assert parse_trees(written(trees)) == trees


@pytest.mark.parametrize(
    "text",
    [
        "/* one line (of text */\n// another)\n" + OWLS + "/*\nFOOTER\n(S (A a))\n*/\n",
        "( (IP-MAT (NS Owls)\n  /* is this (right? */\n  (VBP hunt)) (ID A,1))",
        "(0 (1 IP-MAT (2 NS Owls) (4 VBP hunt) (6 NP-OB1 *T*-1))\n   (ID A,1))",
        "(NODE (3 IP-SUB (4 NS Owls) (6 VBP hunt))\n   (9 ID A,1))",
        "( (VERSION (FORMAT dash) (HASH (MD5 a1))))\n(CODE <P_1>)\n( (METADATA (YEAR 1390)))\n" + OWLS,
        "( (IP-MAT (NS Owls) (CODE {COM:two words}) (LB |) (COMMENT {x}) (VBP hunt)) (ID A,1))",
        "( (IP-MAT (NS Owls) (VBP hunt)) (METADATA (AUTHOR A. N. Other) (ID A,1)))",
        "( (IP-MAT (NS (ORTHO Owls) (META (LEMMA owl))) (VBP (ORTHO hunt) (METADATA (LEMMA (HEAD hunt))))) (ID A,1))",
        "( (IP-MAT (META (NS Owls)) (NP-SBJ *pro*-N) (WNP 0-1) (C 0-0) (NP-OB1 *con) (C 0) (VBP hunt)) (ID A,1))",
        "<S ID=1>" + OWLS.strip() + "</S>",
        '<!DOCTYPE a [\n <!ENTITY % b "c">\n]>\n<a>\n<HEADER>\n(c) text\n</HEADER>\n<!-- (\n-->\n' + OWLS + "</a>",
    ],
)
def test_what_is_no_word_in_the_historical_style_and_round_trees(text):
    trees = parse_trees(text)
    assert [(own.id, own.forms) for own in trees if not own.is_metadata] == [("A,1", ["Owls", "hunt"])]
    assert parse_trees(written(trees)) == trees


def test_lb_is_a_word_where_it_is_a_tag_of_words():
    assert tree("( (IP (LB 被) (LB -LRB-) (VV 吃)) (ID 1))").forms == ["被", "(", "吃"]
    assert [own.forms for own in parse_trees("(S (LB /) (N a))\n" + OWLS)] == [["a"], ["Owls", "hunt"]]


def test_an_id_inside_a_phrase_is_no_word_but_a_star_with_its_lemma_is():
    assert parse_trees(OWLS + "( (IP-MAT (NP-SBJ *pro*) (ID card) (. *-*) (ID A,2.7)))")[1].forms == ["card", "*-*"]


def test_wrappers_stay_with_their_tree_and_those_that_say_anything_become_comments():
    text = "<DOC>\n<DOCID>7</DOCID>\n<S ID=1>\n(S (A a))\n</S>\n<S ID=2>\n(S (A b))\n</S>\n</DOC>\n"
    first, second = parse_trees(text)
    assert (first.line, first.below, second.line, second.above) == (4, ("</S>",), 7, ("<S ID=2>",))
    assert written([first, second]) == text
    assert first.conllu_comments("x", "a")[2:] == ["# <DOCID>7</DOCID>", "# <S ID=1>"]


@pytest.mark.parametrize(
    ("text", "line", "problem"),
    [
        (OWLS + "/* open\n" + OWLS, 2, "no '*/'"),
        ("/* open\n" + OWLS + "/* closed */\n" + OWLS, 1, "no '*/'"),
        ("<HEADER>\n" + OWLS, 1, "no '</header>'"),
        ("/* a */ " + OWLS, 1, "expected a tree"),
        ("<html>\n</html>\n", 1, "no tree follows"),
        ("(S (NP (NN کتاب خط)) (VC (VBF آیا)))", 1, "several words"),
        ("(S (N große Eule) (V jagt))", 1, "several words"),
        ("(S (NP con cú) (VP (V bay)))", 1, "several words"),
        ("(S (N học sinh) (V đọc) (D một N sách))", 1, "several words"),
        ("(S (N học sinh) (V đọc\n  sách))", 1, "several words"),
        ("(S (N sách) (V đọc))\n" * 50 + "(S (N học sinh))", 51, "several words"),
    ],
)
def test_slips_are_errors(text, line, problem):
    with pytest.raises(DataError, match=re.escape(problem)) as caught:
        parse_trees(text)
    assert caught.value.line == line


def test_several_words_with_spaces_are_a_habit_in_any_script():
    assert tree("(S (N α β) (N γ δ) (V ε ζ))").forms == ["α β", "γ δ", "ε ζ"]


@pytest.mark.parametrize("empty", ["<S ID=4>\n</S>\n", "<S ID=4></S>\n", "<P ID=9>\n<S ID=4>\n\n</S>\n</P>\n"])
def test_the_wrapper_of_a_missing_tree_is_no_comment_on_another(empty):
    text = f"{empty}<S ID=3>\n(S (A a))\n</S>\n{empty}"
    (only,) = parse_trees(text)
    assert only.conllu_comments("x", "a")[2:] == ["# <S ID=3>"]
    assert written([only]).split() == text.split()


def test_a_lost_bracket_spoils_only_its_own_tree(file):
    assert read_past_errors(file, "<S>\n(S (A a)\n</S>\n<S>\n(S (A b))\n</S>\n") == ([["b"]], [2])
    assert read_past_errors(file, "; 새\n(NP (NP 새/NNG)\n; 숲\n(NP (NP 숲/NNG))\n") == ([["숲"]], [2])


def test_the_fields_of_spmrl():
    leaves = tree("(S##x## (NN-SB##cas=nom|lem=Eule## Eulen) ($-LRB-##lem=-LRB-|_## -LRB-) (X##lem=||a=b## |))").words
    assert [(leaf.label, leaf.as_word().xpos, leaf.lemma, leaf.feats) for leaf in leaves] == [
        ("NN-SB", "NN", "Eule", "cas=nom"),
        ("$-LRB-", "$-LRB-", "(", "_"),
        ("X", "X", "|", "a=b"),
    ]
    assert split_label("S-OC##x=a-b##") == ("S", ("OC",), None, None)


@pytest.mark.parametrize(
    ("items", "lemma", "feats"),
    [
        ("lem=er|es|sie|case=acc", "er|es|sie", "case=acc"),
        ("case=acc|lem=er|es", "er|es", "case=acc"),
        ("lem=er|es|_", "er|es", "_"),
        ("lem=|case=acc", "_", "case=acc"),
        ("sg|lem=er", "er", "sg"),
    ],
)
def test_a_lemma_of_spmrl_may_have_bars(items, lemma, feats):
    source = tree(f"(S (PRF##{items}## sich))")
    source.root.children[0] = replace(source.words[0], word="mich")
    for own in source, tree(to_text(source)):
        assert (own.words[0].lemma, own.words[0].feats) == (lemma, feats)


VALUES = st.text("ab#=ü/(", min_size=1, max_size=3)


@settings(max_examples=40)
@given(VALUES, VALUES)
def test_a_changed_leaf_of_spmrl_is_written_as_it_now_is(lemma, value):
    source = tree("(S (NN-SB##lem=Eule## Eulen))")
    feats = f"cas={value.replace('(', '')}"
    source.root.children[0] = replace(source.words[0], lemma=lemma, feats=feats)
    assert [(leaf.lemma, leaf.feats) for leaf in tree(to_text(source)).words] == [(lemma, feats)]


def test_keyaki_labels():
    assert split_label("NP-OB1-2;{BIRD-1}") == ("NP", ("OB1",), "2", None)
    assert split_label("NP-2;*SBJ*").join() == "NP-2;*SBJ*"
    assert split_label(";").category == ";"
    patterns = ["NP", "NP;*SBJ*", ";*SBJ*", "-SBJ", "NP;*OB1*"]
    assert [matches_label("NP;*SBJ*", pattern) for pattern in patterns] == [True, True, True, False, False]


def test_keyaki_converts_with_no_word_lost(data):
    (path,) = (data / "japanese-keyaki").glob("*.psd")
    words = re.findall(r"\((?!ID )[^\s()]+ ([^\s()*]+)\)", path.read_text(encoding="utf-8"))
    converted = Converter(parse_pack({"pack": "name: bare"})).convert_all(read(path))
    assert [form for sentence in converted for form in sentence.forms] == words
