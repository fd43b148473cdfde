"""`convert` on dependency files: what no rule touched stays byte for byte, wherever the result goes."""

import gc
import gzip
import os

import pytest
from helpers import arcs, conllu_text

from treewright.converters import convert_files
from treewright.treebanks import parse_sentences, read

UNTOUCHED = "#odd  comment\n1\tBees\t_\tNOUN\t_\tNumber=Plur|Case=Nom\t2\tnsubj\t_\tb|a\n"
UNTOUCHED += "2\tdance\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n"
TOUCHED = conllu_text("Owls/NOUN/2/nsubj hunt/VERB/0/root mice/NOUN/2/dobj")
TEXT = UNTOUCHED + TOUCHED + UNTOUCHED
CYCLE = conllu_text("a/X/2/dep b/X/1/dep")


@pytest.fixture(autouse=True)
def packs(file):
    for name, old, new in [("first", "dobj", "obj"), ("second", "obj", "iobj")]:
        file(f"{name}/pack.yaml", f"name: {name}\nformat: 2\nrelations: [dobj, obj, iobj]\n")
        file(
            f"{name}/post.yaml", f"- {{name: {name}, match: {{w: {{relation: {old}}}}}, do: {{relabel: {{w: {new}}}}}}}"
        )


SAVED = {
    "clean": lambda text: text,
    "CRLF and a mark": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n\n", "\n\t\n\n\n"),
    "no last newline": lambda text: text.rstrip("\n"),
    "padding": lambda text: text.replace("Owls\t", "Owls \t").replace("root\t_\t_", "root\t_\t_\t"),
}


@pytest.mark.parametrize("how", SAVED)
@pytest.mark.parametrize("text", [TEXT, TOUCHED, TEXT * 1500], ids=["middle", "alone", "large"])
def test_only_the_touched_rows_change(file, tmp_path, how, text):
    path = file("a.conllu", SAVED[how](text))
    expected = path.read_bytes().replace(b"dobj", b"obj")
    summary = convert_files(path, tmp_path / "first", tmp_path / "out.conllu", jobs=2 if how == "CR" else 1)
    assert (tmp_path / "out.conllu").read_bytes() == expected
    assert summary.changed == text.count("dobj")
    convert_files(path, tmp_path / "first", in_place=True)
    assert path.read_bytes() == expected


def test_real_files_come_through_a_pack_that_finds_nothing(data, tmp_path):
    for name in "english-ewt-2.16", "french-gsd-2.16", "turkish-imst-2.3":
        convert_files(data / name / "dev.conllu", tmp_path / "first", tmp_path / "out.conllu")
        assert (tmp_path / "out.conllu").read_bytes() == (data / name / "dev.conllu").read_bytes()


def test_each_pack_works_on_the_result_of_the_one_before(cli, file):
    file("a.conllu", TOUCHED.replace("dobj\t_\t_", "dobj\t_\tRules=stale"))
    for names, relation, rules in [("first second", "iobj", "first,second"), ("second first", "obj", "first")]:
        options = [word for name in names.split() for word in ("--rules", name)]
        done = cli("convert", "a.conllu", *options, "--trace")
        assert done.stdout == TOUCHED.replace("dobj\t_\t_", f"{relation}\t_\tRules={rules}")
        assert done.stderr == "Converted 1 sentence, 3 words.\n  sentences changed by rules: 1\n"
    tree = "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt) (NP (NNS mice))))"
    (sentence,) = parse_sentences(
        cli("convert", "-", "--rules", "english-ud", "--rules", "second", "--trace", stdin=tree).stdout
    )
    assert (sentence.id, arcs(sentence)) == ("stdin-1", "Owls/2/nsubj hunt/0/root mice/2/iobj")
    assert sentence.words[2].misc.startswith("Rules=head:VP,") and sentence.words[2].misc.endswith(",second")
    assert "cannot run on dependencies" in cli("convert", "a.conllu", "--rules", "english-ud", status=2).stderr


def test_files_that_are_joined_stay_apart(cli, file):
    file("a.conllu", UNTOUCHED.rstrip())
    file("b.conllu", "\ufeff" + TOUCHED)
    assert cli("convert", "a.conllu", "b.conllu", "--rules", "first").stdout == UNTOUCHED + TOUCHED.replace(
        "dobj", "obj"
    )


def test_a_folder_is_mirrored(cli, file, tmp_path):
    for name, content in {
        "a.conllu": TEXT,
        "empty.conllu": "",
        "deep/b.conllu.gz": gzip.compress(TOUCHED.encode(), mtime=0),
    }.items():
        file(f"in/{name}", content)
    file("in/deep/c.ptb", "(S (NN a))\n")
    for _ in range(2):
        cli("convert", "in", "--rules", "first", "-o", "out/")
    written = sorted(str(path.relative_to(tmp_path / "out")) for path in (tmp_path / "out").rglob("*.*"))
    assert written == ["a.conllu", "deep/b.conllu.gz", "empty.conllu"]
    assert (tmp_path / "out/a.conllu").read_text() == TEXT.replace("dobj", "obj")
    assert list(map(arcs, read(tmp_path / "out/deep"))) == ["Owls/2/nsubj hunt/0/root mice/2/obj"]
    cli("convert", "in", "--rules", "english-ud", "-o", "trees/")
    assert [own.id for own in read(tmp_path / "trees/deep/c.conllu")] == ["c-1"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("in -o in/", "would replace an input"),
        ("in other -o out/", "would be written to"),
        ("in --in-place -o out/", "not both"),
        ("- --in-place", "standard input"),
        ("in a.ptb --in-place", "not CoNLL-U"),
        ("in --in-place --encoding latin-1", "into UTF-8"),
    ],
)
def test_refusals(cli, file, options, words):
    path = file("in/a.conllu", TEXT)
    file("other/a.conllu", TEXT)
    file("a.ptb", "(S (NN a))\n")
    assert words in cli("convert", *options.split(), "--rules", "first", status=2).stderr
    assert path.read_text() == TEXT


def test_in_place_changes_all_files_or_none_and_each_once(cli, file, tmp_path):
    first, same, bad = (
        file("in/a.conllu", TOUCHED),
        file("in/b.conllu", UNTOUCHED),
        file("in/c.conllu", CYCLE + TOUCHED),
    )
    (tmp_path / "in/link.conllu").symlink_to(first)
    stamp = same.stat().st_mtime_ns
    command = ["convert", "in", "in/a.conllu", "--rules", "second", "--rules", "first", "--in-place"]
    assert cli(*command, status=1).stderr.startswith("in/c.conllu:2: the heads form a cycle")
    assert (first.read_text(), len(os.listdir(tmp_path / "in"))) == (TOUCHED, 4)  # noqa: PTH208
    bad.write_bytes(content := CYCLE.encode() + UNTOUCHED.encode().replace(b"Bees", b"B\xe9es") + TOUCHED.encode())
    cli(*command, "--keep-going", status=1)
    assert (first.read_text(), bad.read_bytes()) == (TOUCHED.replace("dobj", "obj"), content.replace(b"dobj", b"obj"))
    assert (tmp_path / "in/link.conllu").is_symlink()
    assert same.stat().st_mtime_ns == stamp


def test_a_bad_sentence_is_left_out_of_another_file(cli, file, tmp_path):
    file("a.conllu", UNTOUCHED + CYCLE + TOUCHED)
    cli("convert", "a.conllu", "--rules", "first", "-o", "out.conllu", "--keep-going", status=1)
    assert (tmp_path / "out.conllu").read_text() == UNTOUCHED + TOUCHED.replace("dobj", "obj")
    assert CYCLE in (tmp_path / "out.conllu.rejected").read_text()


def test_rules_may_mend_several_roots_and_work_without_heads(cli, file):
    file("a.conllx", "1\tGo\t_\tV\t_\t_\t0\troot\t_\t_\n2\t!\t_\tP\t_\t_\t0\troot\t_\t_\n")
    assert "both have HEAD 0" in cli("convert", "a.conllx", "--rules", "first", status=1).stderr
    file("first/post.yaml", "- {name: r, match: {w: {form: '!'}, v: {}}, do: [{attach: {w: v}}, {relabel: {w: obj}}]}")
    assert list(map(arcs, parse_sentences(cli("convert", "a.conllx", "--rules", "first").stdout))) == [
        "Go/0/root !/1/obj"
    ]
    file("b.conllu", "1\tGo" + "\t_" * 8 + "\n2\t!" + "\t_" * 8 + "\n")
    assert list(map(arcs, parse_sentences(cli("convert", "b.conllu", "--rules", "first").stdout))) == [
        "Go/None/_ !/1/obj"
    ]


def test_a_file_that_is_named_twice_is_not_mirrored(cli, file, tmp_path):
    file("in/sub/a.conllu", TEXT)
    assert "named twice" in cli("convert", "in", "in/sub/a.conllu", "--rules", "first", "-o", "out/", status=2).stderr
    assert not (tmp_path / "out").exists()


def test_a_conversion_leaves_the_caller_s_garbage_collector_as_it_was(tmp_path):
    before = gc.get_threshold()
    with pytest.raises(FileNotFoundError):
        convert_files(tmp_path / "missing.conllu", "ud-repair", tmp_path / "out.conllu")
    assert gc.get_threshold() == before
