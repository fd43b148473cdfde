"""Every leaf is a word, an empty element, metadata, or counted as dropped by a named rule."""

import gzip
import json
from collections import Counter

import pytest
from helpers import arcs, tree, trees
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter, provenance
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import DataError, from_nltk, parse_sentences, parse_trees, read, to_nltk, to_text
from treewright.treebanks.files import blocks
from treewright.treebanks.model.checks import row_problems

PACK = "name: toy\ntags: [N, V, X]\nphrases: [S, NP, PP]\nfunctions: [F]\n"
CLAUSE = "(IP-MAT (VB kom) (CP (C 0) (VB fór)))"


def converter(prepare, settings=""):
    return Converter(parse_pack({"pack": PACK + settings, "prepare": prepare}))


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("( (S (CD 3) (SYM -) (CD 0) (NN 0) (SYM *) (NN *nix)) (ID m-1))", ["3 - 0 0 * *nix"]),
        ("(S (ID badge) (NP (CODE printf) (ID card)) (VBZ works) (ID x))", ["badge printf card works x"]),
        ("( (S (NP (ID badge)) (V works)) (ID m-1))", ["badge works"]),
        ("( (IP (NP-SBJ *pro*) (NUM-A 0) (CD 0) (, *) (N *ur) (TO *) (NP *が*) (CODE x)) (ID a))", ["0 0 * *ur"]),
        (f"( {CLAUSE})\n( {CLAUSE} (ID a))", ["kom fór"] * 2),
        (f"( {CLAUSE} (ID a))\n( {CLAUSE})", ["kom fór"] * 2),
        (f"{CLAUSE}\n(IP (WNP-1 0) (VB sá))", ["kom fór", "sá"]),
        (f"{CLAUSE}\n(S (NP (-NONE- *T*-1)) (VB sá))", ["kom 0 fór", "sá"]),
        ("(IP (NP-SBJ *con*) (VB kom) (ID a))", ["kom"]),
    ],
)
def test_the_style_belongs_to_the_file(text, forms):
    assert [" ".join(own.forms) for own in parse_trees(text)] == forms


def test_a_tree_from_nltk_has_its_id_and_its_silent_words():
    original = tree(f"( {CLAUSE} (ID a))")
    assert from_nltk(to_nltk(original)) == original


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_sign_of_the_style_counts_from_far_below(cli, file, jobs):
    text = f"( {CLAUSE})\n" * 9000 + "( (IP (NP-SBJ *pro*) (VB kom) (VB fór)))\n"
    done = cli("convert", "-", "--rules", "english-ud", "--jobs", jobs, stdin=text)
    assert {" ".join(own.forms) for own in parse_sentences(done.stdout)} == {"kom fór"}


def test_a_sign_of_the_style_that_comes_too_late_is_an_error(monkeypatch):
    monkeypatch.setattr(blocks, "MAX_CHARACTERS", 100)
    with pytest.raises(DataError, match="<text>:6: the Penn historical style starts here"):
        parse_trees(f"{CLAUSE}\n" * 5 + "(IP (NP-SBJ *pro*) (VB kom))")


MARKED = "- {join: [{ends: $}, {starts: $}], remove: $}"


@pytest.mark.parametrize(
    ("prepare", "text", "forms"),
    [
        (MARKED, "(S (PP (X í$) (NP (N $móti) (N mær))))", "ímóti mær"),
        (MARKED, "(S (N stór$) (N $mann$) (NP (X $in)) (X $5))", "stórmannin $5"),
        (MARKED, "(S (N a$) (-NONE- *) (N $b) (N c$) (-NONE- $d))", "ab c$"),
        ("- {split-lemma: /}\n" + MARKED + "\n- {drop: X}", "(S (N a$/a) (NP (X $b/b)) (X c))", "ab"),
        ("- {join: [{tag: N}, {tag: N}], with: _}", "(S (NP (N a) (N b) (N c)) (NP (N d)))", "a_b_c d"),
    ],
)
def test_joins(prepare, text, forms):
    assert converter(prepare).convert(tree(text)).forms == forms.split()


@pytest.mark.parametrize(
    ("later", "text", "ranges"),
    [
        ("", "dogs#s bark", ["1-3"]),
        ("- {drop: X}", "dogss bark", ["1-2"]),
        ("- {drop: [X, V]}", "dogs bark", []),
        ("- {empty: {form: dogs}}", "#s bark", ["1-2"]),
        ("- {split: {form: dogs}, into: [{form: do}, {}]}", "dogs#s bark", ["1-4"]),
    ],
)
def test_a_multiword_token_covers_the_parts_that_are_left(later, text, ranges):
    prepare = "- {split: {ends: '#s'}, into: [{}, {form: '#', tag: X}, {form: s, tag: V}]}\n" + later
    converted = converter(prepare).convert(tree("(S (N dogs#s) (N bark))"))
    assert (converted.metadata["text"], [row.columns[0] for row in converted.extra_rows]) == (text, ranges)


TAGS, PHRASES = st.sampled_from(["N", "V", "X"]), st.sampled_from(["S", "NP", "PP"])
TESTS = st.sampled_from(
    [{"tag": "N"}, {"tag": "X"}, {"starts": "a"}, {"ends": "b"}, {"form": "0"}, {"not": {"tag": "V"}}]
)
STEPS = st.one_of(
    st.fixed_dictionaries({"drop": TAGS | PHRASES | st.just("CODE")}, optional={"word": TESTS}),
    st.fixed_dictionaries({"rename": TAGS | PHRASES, "to": TAGS}, optional={"parent": PHRASES}),
    st.fixed_dictionaries({"mark": TAGS | PHRASES, "with": st.just("-F")}),
    st.fixed_dictionaries({"empty": TESTS}),
    st.fixed_dictionaries({"join": st.lists(TESTS, min_size=2, max_size=3)}, optional={"parent": PHRASES}),
    st.fixed_dictionaries({"split": TESTS, "into": st.just([{}, {"form": "b", "tag": "X"}])}),
)
ANY_TREE = trees(
    PHRASES | st.just(""),
    TAGS | st.sampled_from(["ID", "CODE", "-NONE-", "C", "CD"]),
    st.sampled_from(["a", "b", "ab", "abb", "0", "*", "*T*-1", "*x"]),
)


@settings(max_examples=200)
@given(st.lists(STEPS, max_size=4), st.lists(ANY_TREE, min_size=1, max_size=3), st.booleans())
def test_every_leaf_is_accounted_for(steps, sources, keep):
    named = [step | {"name": f"step-{number}"} for number, step in enumerate(steps)]
    for source in parse_trees("".join(map(to_text, sources))):
        converting = converter(json.dumps(named), "empty-elements: keep" if keep else "")
        try:
            converted = converting.convert(source)
        except DataError as error:
            assert "no words" in error.problem
            continue
        counts = Counter()
        for (topic, label), count in converting.summary.notes.items():
            counts[topic] += count
            assert topic != provenance.DROPPED or label.startswith("step-")
        fired = converting.first_draft(source, tracing=True).trace[0]
        joins = sum("join" in steps[int(origin.name[-1])] for origin in fired)
        leaves = len(source.root.leaves()) + counts[provenance.SPLIT] - counts[provenance.JOINED] + joins
        empty_nodes = len(converted.extra_rows) - len(converted.multiword_tokens)
        left_out = counts[provenance.EMPTIES] + counts[provenance.METADATA] + counts[provenance.DROPPED]
        has_id = bool(source.id_node) and converted.id == source.id
        assert leaves == len(converted.words) + empty_nodes + left_out + has_id, arcs(converted)
        assert not list(row_problems(converted))
        assert converted.metadata["text"].replace(" ", "") == "".join(converted.forms)
        if not any("drop" in step or "empty" in step or "rename" in step for step in steps):
            assert "".join(converted.forms) == "".join(source.forms)


def test_a_folder_gives_every_file_of_the_kind(cli, file, tmp_path):
    for name in "a.ptb", "b.PRD", "c", "d.fid.gz", "../elsewhere/e.mrg", "a.ptb~", "a.ptb.bak", "a.ptb.rejected":
        file(f"in/{name}", gzip.compress(b"(S (N a))\n") if name.endswith(".gz") else "(S (N a))\n")
    file("in/notes.txt", "Notes on the trees\n")
    file("in/picture.jpg", b"\xff\xd8\x00\x10")
    (tmp_path / "in/linked").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "in/loop").symlink_to(tmp_path / "in")
    for options in [], ["--from", "ptb"]:
        done = cli("stats", "in", "--json", *options)
        assert json.loads(done.stdout)["sentences"] == 5
        assert "passed over 5 of 10 files" in done.stderr
    file("in/f.sgml", "Header\n(S (N a))\n")
    assert "f.sgml:1: " in cli("stats", "in", "--from", "ptb", status=1).stderr


def test_a_pattern_that_the_shell_left_is_expanded(cli, file):
    file("a.ptb", "(S (N a))\n")
    file("b.ptb", "(S (N b))\n")
    assert cli("cat", "*.ptb").stdout == "(S (N a))\n(S (N b))\n"
    assert "*.mrg: No such file" in cli("cat", "*.mrg", status=1).stderr


GOOD_ROW = b"1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n"


@pytest.mark.parametrize(
    ("command", "good", "bad"),
    [
        ("convert a.ptb --rules english-ud", b"(S (NN a))\n", b"(S (NN caf\xe9))\n"),
        ("convert a.ptb --rules english-ud --jobs 2", b"(S (NN a))\n", b"(S (NN caf\xe9))\n"),
        ("parse a.txt --model urdu", b"a\n", b"caf\xe9\n"),
        ("cat a.ptb", b"(S (NN a))\n", b"(S (-NONE- *))\n"),
        ("cat a.conllu", GOOD_ROW + b"\n", GOOD_ROW.replace(b"a", b"\xe9") + b"\n"),
        ("cat a.conllu", GOOD_ROW + b"\n", GOOD_ROW.replace(b"0", b"1") + b"\n"),
        ("cat a.conllu", GOOD_ROW + b"\n", GOOD_ROW.replace(b"root\t_", b"root\tgloss") + b"\n"),
        ("cat a.conllx --to conllu", GOOD_ROW + b"\n", GOOD_ROW + GOOD_ROW.replace(b"1", b"2") + b"\n"),
    ],
)
def test_a_bad_sentence_stops_the_work_or_is_set_aside_whole(cli, file, tmp_path, command, good, bad):
    name = file(command.split()[1], good + bad + good).name
    assert cli(*command.split(), "-o", "out", status=1).stderr.startswith(f"{name}:")
    assert not (tmp_path / "out").exists()
    cli(*command.split(), "-o", "out", "--keep-going", status=1)
    assert [own.forms for own in read(tmp_path / "out")] == [["a"], ["a"]]
    assert bad in (tmp_path / "out.rejected").read_bytes()
