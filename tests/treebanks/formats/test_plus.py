"""CoNLL-U Plus: its columns survive every command."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.app.workbench import Bench
from treewright.converters import convert_files
from treewright.converters.tools import search
from treewright.treebanks import (
    DataError,
    Editor,
    copy,
    from_networkx,
    parse_sentences,
    read_sentences,
    to_networkx,
    to_text,
)
from treewright.treebanks.model.sentences import COLUMNS

HEADER = "# global.columns = ID FORM MY:SENSE UPOS HEAD DEPREL\n"
FIRST = "# sent_id = 1\n1-2\tLet's\tidiom\t_\t_\t_\n1\tLet\t*\tVERB\t0\troot\n2\t's\t_\tPRON\t1\tobj\n\n"
SECOND = (
    "# sent_id = 2\n1\tOwls\tbird | wise\tNOUN\t2\tnsubj\n2\thunt\t_\tVERB\t0\troot\n2.1\tmice\tprey\tNOUN\t_\t_\n\n"
)
TEXT = HEADER + FIRST + SECOND
WITH_LEMMA = (
    "# global.columns = ID FORM LEMMA MY:SENSE UPOS HEAD DEPREL\n"
    "# sent_id = 1\n1-2\tLet's\t_\tidiom\t_\t_\t_\n1\tLet\t_\t*\tVERB\t0\troot\n2\t's\t_\t_\tPRON\t1\tobj\n\n"
    "# sent_id = 2\n1\tOwls\towl\tbird | wise\tNOUN\t2\tnsubj\n2\thunt\t_\t_\tVERB\t0\troot\n"
    "2.1\tmice\t_\tprey\tNOUN\t_\t_\n\n"
)


@pytest.fixture
def pack(file):
    file("pack/tags.yaml", "- {word: {form: Owls}, set: {lemma: owl}}\n")
    return file("pack/pack.yaml", "name: p\nformat: 2\n").parent


@settings(max_examples=80)
@given(st.data(), st.permutations([*COLUMNS, "A:B", "C"]), st.integers(2, 12), st.integers(1, 3))
def test_any_columns_in_any_order_come_back(data, names, width, length):
    layout = names[:width]
    values = st.sampled_from(["_", "x", "#", "a b", "a|b=c", "\\s", "\\u0041", "*"])
    rows = [
        {name: data.draw(values) for name in layout} | {"ID": str(number), "HEAD": str(number - 1), "DEPS": "_"}
        for number in range(1, length + 1)
    ]
    text = f"# global.columns = {' '.join(layout)}\n# a remark\n"
    text += "".join("\t".join(row[name] for name in layout) + "\n" for row in rows) + "\n"
    (sentence,) = parse_sentences(text)
    assert to_text(sentence) == text
    for word, row in zip(sentence.words, rows, strict=True):
        assert (word.form, word.upos) == tuple(row[name] if name in layout else "_" for name in ("FORM", "UPOS"))
        assert word.attributes.get("C", "_") == (row["C"] if "C" in layout else "_")


@pytest.mark.parametrize("name", ["a.conllup", "a.conllu", "a.txt"])
def test_cat_gives_the_file_back_whatever_its_name(file, tmp_path, name):
    copy(file(name, TEXT), tmp_path / f"out-{name}")
    assert (tmp_path / f"out-{name}").read_text() == TEXT


def test_in_ten_columns_further_ones_stand_in_misc(file, tmp_path, pack):
    source = file("a.conllup", TEXT)
    assert copy(source, tmp_path / "cat.conllu") == {}
    convert_files(source, pack, tmp_path / "convert.conllu")
    for name in "cat.conllu", "convert.conllu":
        assert "1\tLet\t_\tVERB\t_\t_\t0\troot\t_\tMY:SENSE=*\n" in (tmp_path / name).read_text()
        assert "global.columns" not in (tmp_path / name).read_text()


def test_columns_that_fall_into_misc_unasked_are_named(file, tmp_path, pack):
    files = [file("a.conllu", "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n\n"), file("b.conllup", TEXT)]
    with pytest.warns(UserWarning, match="b.conllup: .* MY:SENSE in MISC") as notes:
        copy(files)
        convert_files(files, pack)
        copy(files, to="conllu")
    assert len(notes) == 2


@pytest.mark.parametrize("shared", [False, True])
@pytest.mark.parametrize(
    ("name", "text"),
    [("a.ptb", "(S (N Owls) (V hunt))"), ("a.conllup", "# global.columns = FORM HEAD\nOwls\t2\nhunt\t0\n")],
)
def test_a_merged_file_brings_its_columns(file, tmp_path, pack, name, text, shared):
    merged = file("m.cupt", "# global.columns = ID FORM MY:MWE\n1\tOwls\t1:VID\n2\thunt\t*\n")
    convert_files(file(name, text), pack, tmp_path / "out.cupt", merge=merged, shared=shared)
    (result,) = read_sentences(tmp_path / "out.cupt")
    assert (result.columns[-1], result.words[0].attributes["MY:MWE"]) == ("MY:MWE", "1:VID")
    with pytest.warns(UserWarning, match="MY:MWE in MISC"):
        convert_files(tmp_path / name, pack, tmp_path / "out.conllu", merge=merged, shared=shared)


def test_files_of_other_layouts_are_joined(file, tmp_path, pack):
    files = [file("a.conllup", TEXT), file("b.conllup", "# global.columns = FORM HEAD NE\nBo\t0\tPER\n")]
    copy(files, tmp_path / "cat.conllup")
    convert_files(files, pack, tmp_path / "convert.conllup")
    for name in "cat.conllup", "convert.conllup":
        first, _, last = read_sentences(tmp_path / name)
        assert (first.columns[-1], first.words[0].misc, last.words[0].misc) == ("NE", "MY:SENSE=*", "NE=PER")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_column_that_a_rule_fills_is_added(file, tmp_path, pack, line_end):
    source = file("a.conllup", TEXT.replace("\n", line_end))
    convert_files(source, pack, tmp_path / "out.conllup")
    convert_files(source, pack, f"{tmp_path}/folder/")
    convert_files(source, pack, in_place=True)
    for result in tmp_path / "out.conllup", tmp_path / "folder/a.conllup", source:
        assert result.read_bytes() == WITH_LEMMA.replace("\n", line_end).encode()


def test_the_workbench_writes_the_same_columns(file):
    bench = Bench([file("a.conllup", TEXT)])
    source = bench.work.source

    def corrected(number):
        editor = Editor(source.sentence(number))
        if number == 1:
            editor.set(1, lemma="owl")
        return [editor.finish()]

    source.write(bench.output, corrected)
    assert (bench.output.name, bench.output.read_text()) == ("a.corrected.conllup", WITH_LEMMA)


def test_a_further_column_can_be_searched_and_survives_networkx():
    sentences = parse_sentences(TEXT.replace("bird | wise", "bird"))
    assert [hit.forms for hit in search("a: misc=MY:SENSE=bird", sentences)] == [["Owls", "hunt"]]
    assert to_text(from_networkx(to_networkx(sentences[0]))) == HEADER + FIRST


def test_a_header_of_the_usual_ten_columns_is_a_comment():
    text = f"# global.columns = {' '.join(COLUMNS)}\n1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n\n"
    assert to_text(*parse_sentences(text), "conllu") == text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("\t*", ""), "4: 5 columns found, 6 expected"),
        (TEXT.replace("\t*", "\t"), "4: the MY:SENSE column is empty"),
        (TEXT.replace("\t1\tobj", "\t3\tobj"), "5: HEAD '3'"),
        (TEXT.replace("UPOS", "FORM"), "1: global.columns names the column 'FORM' twice"),
        (TEXT + WITH_LEMMA, "12: other columns start here"),
        ("1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n\n" + TEXT, "3: other columns start here"),
        ("# global.columns = FORM MISC X\na\tX=1\t2\n", "2: an attribute in MISC has the name of a column"),
    ],
    ids=range(7),
)
def test_a_fault_is_named_at_its_line(text, message):
    with pytest.raises(DataError, match=f"^<text>:{message}"):
        parse_sentences(text)
