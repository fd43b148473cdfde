import copy
import gzip
import json

import conllu
import nltk
import pytest
from helpers import INPUTS, conllu_text, heads, sentence, tokens, tree, trees
from hypothesis import given
from hypothesis import strategies as st

from treewright import treebanks as tb
from treewright.treebanks import (
    DataError,
    ExtraRow,
    Leaf,
    Phrase,
    Sentence,
    Tree,
    Word,
    parse_sentences,
    parse_trees,
    read,
    to_text,
)
from treewright.treebanks.formats import conll

EXPECTED = [line.split("\t") for line in (INPUTS / "expected.tsv").read_text(encoding="utf-8").splitlines()[1:]]
TREES = "(S (NP (N Owls)) (VP (V hunt)))\n( (S (NP (N Mice))\n     (VP (V hide))))\n"
ROWS = conllu_text("Owls/N/2/nsubj hunt/V/0/root", "Hide/V/0/root")
HISTORICAL = """( (CODE <P_3>))
( (IP-MAT (NP-SBJ *pro*) (VBD sang) (CP-REL (WNP-1 0) (C 0) (NUM 0) (NP *T*-1)) (CODE {COM:sic})) (ID SONGS,3.1))
"""


def faults(path):
    found = []
    tb.validate(path, found.append)
    return found


@pytest.mark.parametrize(("name", "outcome", "sentences", "words", "line"), [row[:5] for row in EXPECTED])
def test_awkward_files(cli, name, outcome, sentences, words, line):
    if outcome == "reads":
        counts = json.loads(cli("stats", INPUTS / name, "--json").stdout)
        assert (counts["sentences"], counts["words"]) == (int(sentences), int(words))
        assert faults(INPUTS / name) == []
    else:
        assert cli("validate", INPUTS / name, status=1).stderr.startswith(f"{INPUTS / name}:{line}: ")
        assert len(faults(INPUTS / name)) == 1


@pytest.mark.parametrize(
    "name",
    [
        "escaped-brackets.ptb", "backslash-word.ptb", "nbsp-in-word.ptb", "long-right-branching.ptb", "cycle.conllu",
        "form-with-space.conllu", "hash-token.conllu", "mwt-and-empty-node.conllu", "unparsed-heads.conllu",
        "bare-feats-two-roots.conllx",
    ],
)  # fmt: skip
def test_rewritten_byte_for_byte(name):
    assert "".join(map(to_text, read(INPUTS / name))).encode() == (INPUTS / name).read_bytes()


def test_real_files_are_rewritten_byte_for_byte(data, tmp_path):
    files = [*data.rglob("*.conllu"), data / "korean-klue/test.tsv"]
    assert len(files) > 25
    for path in files:
        tb.copy(path, tmp_path / "copy")
        assert (tmp_path / "copy").read_bytes() == path.read_bytes(), path


def test_klue_columns_equal_their_conllu_version(data):
    def rows(name):
        return [
            (s.id, [(w.form, w.lemma, w.xpos, w.head, w.deprel) for w in s.words])
            for s in read(data / "korean-klue" / name)
        ]

    assert rows("test.tsv") == rows("test.conllu")


def test_klue_keeps_a_plus_inside_a_morpheme():
    text = "## k1\tC++을 A+\n1\tC++을\tC++ 을\tSL+JKO\t2\tNP_OBJ\n2\tA+\tA +\tSL+SW\t0\tNP\n\n"
    (only,) = parse_sentences(text, "klue")
    assert (only.id, only.words[1].lemma) == ("k1", "A++")
    assert to_text(parse_sentences(to_text(only, "conllu"))[0], "klue") == text


@given(trees(phrases=tokens | st.just("")))
def test_trees_round_trip_and_agree_with_nltk(original):
    text = to_text(original)
    assert parse_trees(text) == [original]
    assert tb.from_nltk(tb.to_nltk(original)) == original == tb.from_networkx(tb.to_networkx(original))
    if text[:-1].isprintable() and "\\" not in text:  # nltk has its own spaces and escapes
        assert nltk.Tree.fromstring(text) == tb.to_nltk(original)


@st.composite
def sentences(draw):
    cell = tokens.filter(lambda text: text != '""""')
    words = [
        Word(i, *(draw(cell) for _ in range(5)), head, *(draw(cell) for _ in range(3)))
        for i, head in enumerate(draw(heads(5)), 1)
    ]
    rows = [ExtraRow(0, ["0.1", *"_" * 9])] * draw(st.booleans())
    rows += [ExtraRow(0, ["1-2", draw(cell), *"_" * 8])] * (len(words) > 1 and draw(st.booleans()))
    return Sentence(words, draw(st.lists(tokens.map("# {} ".format), max_size=2)), rows)


@given(st.lists(sentences(), max_size=3))
def test_sentences_round_trip(originals):
    assert parse_sentences("".join(map(to_text, originals))) == originals
    assert [tb.from_networkx(tb.to_networkx(own)) for own in originals] == originals


def test_real_trees_agree_with_nltk(data):
    for path in [
        data / "urdu-cle/dev.ptb",
        data / "english-gum/dev.ptb",
        data / "english-gum/as-saved/GUM_bio_byron.ptb",
    ]:
        expected = list(nltk.Tree.fromstring(f"(ALL {path.read_text(encoding='utf-8')})"))
        assert [tb.to_nltk(own) for own in read(path)] == expected


@pytest.mark.parametrize("name", ["english-gum/as-saved/GUM_news_iodine.conllu", "turkish-imst-2.16/dev.conllu"])
def test_real_sentences_agree_with_conllu(data, name):
    theirs = conllu.parse((data / name).read_text(encoding="utf-8"))
    for own, tokens_ in zip(read(data / name), theirs, strict=True):
        columns = ["id", "form", "lemma", "upos", "head", "deprel"]
        assert [[getattr(w, c) for c in columns] for w in own.words] == [
            [t[c] for c in columns] for t in tokens_ if type(t["id"]) is int
        ]
        assert own.metadata == {key: value for key, value in tokens_.metadata.items() if value is not None}


def test_conllu_adapter_keeps_ranges_comments_and_spaces():
    originals = list(read(INPUTS / "mwt-and-empty-node.conllu"))
    originals[0].comments.append("# a free remark")
    originals[0].words[0].form = "two  spaces"
    assert [tb.from_conllu(tb.to_conllu(own)) for own in originals] == originals


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\t\t\n\n\n") + "\n\n",
    "no last newline": lambda text: text.rstrip("\n"),
    "trailing tabs": lambda text: text.replace("\n", "\t\t\n"),
    "padded cells": lambda text: text.replace("\t", " \t "),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize(("name", "text"), [("a.ptb", TREES), ("a.conllu", ROWS), ("a.txt", TREES), ("a.txt", ROWS)])
def test_files_as_saved_read_the_same(file, name, text, how):
    assert list(read(file(name, SAVED[how](text)))) == list(read(file("clean" + name, text)))


def test_line_numbers_hold_across_chunks():
    text = "\n\n" + ROWS + "\n# a header\n\n" + ROWS
    whole = list(conll.split([text], "f"))
    assert [line for line, _ in whole] == [3, 7, 11, 17]
    assert list(conll.split(text.splitlines(keepends=True), "f")) == whole


@pytest.mark.parametrize(
    "layout",
    [
        "(S (A a) (B b))(S (C c))",
        "(S\n(A a)\n(B b))\n(S\n(C c))",
        "(S (A a)\n(B b)\n)\n\n  (S (C c))",
        " (S (A a) (B b))\n(S (C c))",
    ],
)
def test_tree_layouts(layout):
    assert list(map(str, parse_trees(layout))) == ["(S (A a) (B b))", "(S (C c))"]


@pytest.mark.parametrize(
    ("name", "content", "line", "words"),
    [
        ("a.ptb", "(S (A a))\n(S (A a)\n(S (A a)))\n", 2, "lacks 1 closing"),
        ("a.ptb", "(S (A a))\n(S\n  (A New York))\n", 3, "several words"),
        ("a.ptb", "(S (A a) (NP ))\n", 1, "has no word"),
        ("a.ptb", "(S (A a))\nstray text\n(S (A a))\n", 2, "expected a tree"),
        ("a.ptb", "(S (NP (-NONE- *)))\n", 1, "no words"),
        ("a.ptb", "(S (A a))\n(S (A é))\n".encode("latin-1"), 2, "--encoding"),
        ("a.ptb", TREES.encode("utf-16"), 1, "--encoding"),
        ("a.ptb", TREES.encode("utf-16-le"), 1, "--encoding"),
        ("a.ptb.gz", gzip.compress(TREES.encode())[:-9], 1, "gzip"),
        ("a.conllu", ROWS.replace("\t", "  "), 2, "separated by spaces"),
        ("a.conllu", ROWS.replace("\tN\t", "\t\t"), 2, "UPOS column is empty"),
        ("a.conllu", ROWS.replace("\n\n# sent_id = s2", ""), 4, "missing blank line"),
        ("a.conllu", ROWS.replace("\t2\t", "\t02\t"), 2, "HEAD '02'"),
        ("a.conllu", ROWS.replace("\t2\t", "\t0\t"), 3, "keep one root"),
        ("a.conllu", ROWS.replace("\t2\t", "\t_\t"), 2, "no HEAD"),
        ("a.conllu", ROWS.replace("s2", "s1"), 6, "also that of"),
        ("a.conllu", ROWS.replace("Hide", '""""'), 6, "spreadsheet"),
        ("a.conllu", ROWS.replace("1\tHide", "1-2" + "\t_" * 9 + "\n1\tHide"), 6, "range 1-2"),
        ("a.conllu", ROWS + "# sent_id = s3\n", 8, "no words follow"),
        ("a.conllu", ROWS.replace("nsubj\t_", "nsubj\towls"), 2, "DEPS 'owls' is no list of arcs"),
        ("a.conllu", ROWS.replace("nsubj\t_", "nsubj\t2:nsubj|3:nsubj"), 2, "names the head 3"),
        ("a.conllu", ROWS.replace("nsubj\t_", "nsubj\t1.1:nsubj"), 2, "names the head 1.1"),
        ("a.conllu", ROWS.replace("2\thunt", "1.1\ta\t_\t_\t_\t_\t2\t_\t2:dep\t_\n2\thunt"), 3, "value in HEAD"),
        ("a.conllu", ROWS.replace("1\tOwls", "1-2\ta\ta" + "\t_" * 7 + "\n1\tOwls"), 2, "value in LEMMA"),
        ("a.txt", "\nJust words.\n", 2, "--from"),
    ],
)
def test_faults_are_named_by_line(file, name, content, line, words):
    first = faults(file(name, content))[0]
    assert (first.line, words in first.problem) == (line, True), first


@given(st.text("()ab \n\t#1_-.", max_size=40), st.sampled_from(["ptb", "conllu", "klue"]))
def test_any_text_is_read_or_refused_by_line(text, format):
    try:
        items = parse_trees(text) if format == "ptb" else parse_sentences(text, format)
    except DataError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        assert "".join("".join(map(to_text, items)).split()) == "".join(text.split())


def test_historical_style(file):
    page_break, song = parse_trees(HISTORICAL)
    assert page_break.is_metadata
    assert (song.id, song.forms) == ("SONGS,3.1", ["sang", "0"])
    assert tb.statistics(read(file("a.psd", HISTORICAL)))["sentences"] == 1
    assert tree("(S (SYM *) (CD 0))").forms == ["*", "0"]


def test_labels_and_escapes():
    assert tb.split_label("NP-SBJ-TMP=2-1") == ("NP", ("SBJ", "TMP"), "1", "2")
    assert tb.split_label("-LRB-").category == "-LRB-"
    written = to_text(Tree(Phrase("S", [Leaf("(", "f(x) y")])))
    assert written == "(S (-LRB- f-LRB-x-RRB--SPC-y))\n"
    assert tree(written).forms == ["f(x) y"]


def test_nothing_recurses_on_depth():
    text = "(X " * 20_000 + "(A a)" + ")" * 20_000
    deep = tree(text)
    assert str(deep) == text
    assert deep == copy.deepcopy(deep) == tb.from_networkx(tb.to_networkx(deep))


def test_statistics_count_crossing_arcs():
    crossing, plain = sentence("a/X/3/x b/X/4/x c/X/0/root d/X/3/x"), sentence("a/X/2/x b/Y/0/root")
    result = tb.statistics([crossing, plain])
    assert crossing.nonprojective() == [2]
    assert (result["nonprojective_sentences_percent"], result["nonprojective_arcs"]) == (50, 1)
    assert (result["lengths"], result["upos"]) == ({"2": 1, "4": 1}, {"X": 5, "Y": 1})
