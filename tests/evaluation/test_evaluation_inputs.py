"""Reports, exports and packs replace no input, and the Python functions check their arguments."""

import pytest
from helpers import conllu_text, tree

from treewright import evaluation
from treewright.converters import Converter, tools
from treewright.converters.induction import induce_pack
from treewright.evaluation import Settings, agree, analyze, export_tables, score, write_report, write_tables
from treewright.treebanks import UsageError

TEXT = conllu_text("Owls/NOUN/2/nsubj hunt/VERB/0/root")
TREE = "(S (NP (NNS Owls)) (VP (VBP hunt)))"
INPUTS = {
    "bank/gold.conllu": TEXT,
    "system.conllu": TEXT,
    "train.conllu": TEXT,
    "patterns.yaml": "noun: {match: {w: {upos: NOUN}}}",
    "own.yaml": "punctuation: [X]",
}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def analysis(file, tmp_path, monkeypatch):
    for name, text in INPUTS.items():
        file(name, text)
    monkeypatch.chdir(tmp_path)
    settings = Settings(tagset_file="own.yaml")
    return analyze("bank", "system.conllu", settings, train="train.conllu", patterns="patterns.yaml")


@pytest.mark.parametrize("name", INPUTS)
def test_an_analysis_keeps_its_inputs(analysis, tmp_path, monkeypatch, name):
    (tables := tmp_path / "tables").mkdir()
    (tables / "by-pos.json").symlink_to(tmp_path / name)
    monkeypatch.chdir(tables)
    before = contents(tmp_path)
    for write in [
        lambda: write_report(analysis, tmp_path / name),
        lambda: write_report(analysis, "report.html", export=tables),
        lambda: export_tables(analysis, tables),
        lambda: write_tables({"by-pos": analysis.breakdown("pos")}, tables, "signature"),
    ]:
        with pytest.raises(UsageError, match="would replace an input"):
            write()
    assert contents(tmp_path) == before


def test_commands_write_nothing_if_one_file_would_replace_an_input(cli, file, tmp_path):
    for name in "a.conllu", "out/signature.txt":
        file(name, TEXT)
    file("trees/a.ptb", TREE)
    before = contents(tmp_path)
    cli("report", "a.conllu", "out/signature.txt", "-o", "report.html", "--export", "out", status=2)
    cli("report", "a.conllu", "a.conllu", "-o", "out/scores.csv", "--export", "out", status=2)
    cli("agree", "a.conllu", "out/signature.txt", "--export", "out", status=2)
    cli("rules", "new", "trees", "trees", status=2)
    cli("rules", "induce", "trees", "a.conllu", "-o", "trees", status=2)
    with pytest.raises(UsageError, match="would replace an input"):
        write_tables(agree([tmp_path / "a.conllu", tmp_path / "out/signature.txt"]).tables(), tmp_path / "out", "")
    assert contents(tmp_path) == before


def test_a_second_export_removes_only_the_first_ones_tables(analysis, file, tmp_path):
    export_tables(analysis, "fresh")
    export_tables(analysis, "out", "length:3")
    assert (tmp_path / "out/by-length_3.svg").exists()
    file("out/by-hand.csv", "mine")
    export_tables(analysis, "out")
    names = [{path.name for path in (tmp_path / folder).iterdir()} for folder in ("out", "fresh")]
    assert names[0] == names[1] | {"by-hand.csv"}


@pytest.mark.parametrize("change", ["edited", "unrecorded"])
def test_an_earlier_table_that_may_be_the_users_is_not_removed(analysis, file, tmp_path, change):
    export_tables(analysis, "out", "length:3")
    if change == "edited":
        file("out/by-length_3.csv", "mine")
    else:
        (tmp_path / "out/.treewright-export").unlink()
    before = contents(tmp_path)
    with pytest.raises(UsageError, match=r"by-length_3\.csv' is from an earlier export"):
        export_tables(analysis, "out")
    assert contents(tmp_path) == before


def test_a_string_is_one_item(analysis, tmp_path):
    assert analysis.systems == ["system"]
    write_report(analysis, "report.html", by="pos,depth")
    assert "By pos and depth" in (tmp_path / "report.html").read_text()
    with pytest.raises(UsageError, match="two files or more"):
        agree("system.conllu")


FILE = "system.conllu"
WRONG_CALLS = [
    lambda _: score(None, FILE),
    lambda _: score(FILE, [3]),
    lambda _: score(FILE, FILE, "no-punct"),
    lambda _: Settings(punctuation="no"),
    lambda _: Settings(function_separator="x"),
    lambda _: evaluation.score_sentences(FILE, FILE),
    lambda _: evaluation.score_sentences([tree(TREE)], [tree(TREE)]),
    lambda _: evaluation.score_trees([TREE], None),
    lambda _: evaluation.score_like_evalb(FILE, FILE, None),
    lambda _: evaluation.intervals({"las": 1}),
    lambda _: evaluation.intervals(score(FILE, FILE), samples=0),
    lambda _: evaluation.compare(score(FILE, FILE), FILE),
    lambda _: evaluation.to_markdown([]),
    lambda _: analyze(FILE, None),
    lambda _: analyze(FILE, FILE, bin_width="5"),
    lambda _: agree([FILE, FILE], seed=-1),
    lambda _: agree([FILE, FILE], bands=[]),
    lambda _: write_report(FILE, "report.html"),
    lambda _: write_tables([], "out", ""),
    lambda analysis: write_report(analysis, 1),
    lambda analysis: export_tables(analysis, None),
    lambda analysis: export_tables(analysis, "out", by=[1]),
    lambda analysis: analysis.breakdown(["pos"]),
    lambda analysis: analysis.confusion(["pos"]),
    lambda _: tools.coverage("english-ud", [tree(TREE)]),
    lambda _: tools.coverage(Converter("english-ud"), [tree(TREE)], FILE),
    lambda _: tools.diff(Converter("english-ud"), Converter("english-ud"), "trees.ptb"),
    lambda _: tools.explain(Converter("english-ud"), TREE),
    lambda _: tools.dead_rules("english-ud"),
    lambda _: tools.json_schema(["pack"]),
    lambda _: tools.new_pack("new", None, "trees.ptb"),
    lambda _: list(tools.search("tag=NNS", FILE)),
    lambda _: list(tools.search_files(None, FILE)),
    lambda _: tools.validate_ud(FILE, None),
    lambda _: tools.validate_ud(FILE, "en", level="5"),
    lambda _: induce_pack("trees.ptb", FILE, "new"),
    lambda _: induce_pack([], [], "new", hold_out=90),
]


def test_a_wrong_argument_is_a_usage_error(analysis):
    for call in WRONG_CALLS:
        with pytest.raises(UsageError):
            call(analysis)
