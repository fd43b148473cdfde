"""`audit` from the command line."""

import json
import subprocess
import sys

import planted
import pytest
from helpers import SAMPLE

from treewright.app.cli import COMMANDS
from treewright.treebanks import DataError, Sentence, UsageError, Word, write

PACK = {
    "pack.yaml": "name: toy\nformat: 2\nrelations: [obl]\n",
    "post.yaml": "- name: wrens-are-oblique\n  match: {noun: {form: prey, head: wren}, wren: {form: wren}}\n"
    "  do: [{relabel: {noun: obl}}]\n",
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write(planted.with_error(1, 7, deprel="obl"), "a.conllu")

    def in_process(line):
        COMMANDS.run("treewright", line.split())
        return capsys.readouterr()

    return in_process


def test_json_names_the_line_of_the_word(run, tmp_path):
    first, *rest = json.loads(run("audit a.conllu --json --top 3").out)
    assert len(rest) == 2
    assert list(first)[:8] == ["sent_id", "word", "kind", "file", "line", "score", "reason", "suggestion"]
    assert (first["sent_id"], first["word"], first["kind"]) == ("s2", 7, "arc")
    assert first["suggestion"] == {"deprel": "nmod"}
    assert (tmp_path / first["file"]).read_text().splitlines()[first["line"] - 1].split("\t")[7] == "obl"


def test_the_name_of_the_output_decides_its_shape(run, tmp_path):
    for name, start in [
        ("o.json", "["),
        ("o.html", "<!doctype"),
        ("o.txt", "The likeliest"),
        ("o.csv", "\ufeffscore,"),
    ]:
        assert "1 finding (arc 1) in 144 sentences" in run(f"audit a.conllu --top 1 -o {name}").err
        assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


def test_the_page_names_all_the_files_that_were_audited(run):
    write(planted.sentences()[:2], "b.conllu")
    assert "Audit of a.conllu, b.conllu" in run("audit a.conllu b.conllu --top 1 --html").out


def test_findings_are_grouped_by_the_rule_behind_them(run, file):
    for name, text in PACK.items():
        file(f"toy/{name}", text)
    table = run("audit a.conllu --rules toy --top 25").out
    assert table.partition("By rule")[2].split()[4:6] == ["24", "wrens-are-oblique"]


def test_findings_in_converted_trees_are_placed_at_the_trees(run):
    findings = json.loads(run(f"audit {SAMPLE} --rules urdu-cle --kind arc --json").out)
    lines = SAMPLE.read_text(encoding="utf-8").splitlines()
    assert findings
    assert all(finding["rules"] and lines[finding["line"] - 1].startswith("(") for finding in findings)


CHECK = "- {name: no-obliques, why: This treebank has none., match: {word: {relation: obl}}}\n"


@pytest.fixture
def checks(file):
    file("house/pack.yaml", PACK["pack.yaml"])
    file("house/checks.yaml", CHECK)


def test_a_packs_checks_come_first(run, checks):
    first, second = json.loads(run("audit a.conllu --rules house --top 2 --json").out)
    assert (first["kind"], first["line"], first["reason"]) == ("check", 18, "no-obliques: This treebank has none.")
    assert (second["kind"], second["line"]) == ("arc", 18)


def test_validate_runs_them_too(run, checks, capsys):
    write(planted.sentences(), "clean.conllu")
    for name, status, message in [("a", 1, "a.conllu:18: s2 word 7: no-obliques: This"), ("clean", 0, "fired 0 times")]:
        with pytest.raises(SystemExit, match=str(status)):
            run(f"validate {name}.conllu --rules house")
        assert message in capsys.readouterr().err
    with pytest.raises(UsageError, match="save it as a file"):
        run("validate - --rules house")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--json -o o.html", "not both"),
        ("--model urdu --no-parser", "--model has no effect"),
        ("--model urdu --kind tag", "--model has no effect"),
        ("--kind lemmas", "did you mean 'lemma'"),
        ("--kind check", "name one with --rules"),
        ("--kind check --rules ud-enhanced", "name one with --rules"),
        ("--kind phrase", "dependencies have no phrases"),
        ("-o b.conllu", "the result is no treebank"),
        ("-o o.xlsx", "end the name in .csv"),
    ],
)
def test_slips(run, options, message):
    with pytest.raises(UsageError, match=message):
        run(f"audit a.conllu {options}")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"audit {SAMPLE} --kind arc", "phrase trees have no arcs"),
        (f"audit {SAMPLE} --rules ud-repair", "no rules that convert them"),
        (f"validate {SAMPLE} --rules ud-repair", "no rules that convert them"),
        (f"rules induce {SAMPLE} a.conllu -o more --extends ud-repair", "no rules that convert them"),
        ("search __ a.conllu --group-by form -o b.conllu", "the result is no treebank"),
        ("search __ a.conllu --group-by case", "did you mean 'Case'"),
        ("search __ a.conllu --group-by deprel", "write relation"),
        ("search a.conllu __", "the pattern comes first"),
    ],
    ids=range(8),
)
def test_what_could_only_mislead_is_refused(run, line, message):
    with pytest.raises(UsageError, match=message):
        run(line)


def test_an_empty_gold_file_is_named(run, file):
    file("empty.conllu", "")
    with pytest.raises(DataError, match=r"empty\.conllu: there is no sentence"):
        run("rules induce a.conllu empty.conllu -o more")


def test_arcs_are_not_audited_where_there_are_none(run):
    write([Sentence([Word(1, "unparsed")])], "b.conllu")
    with pytest.raises(UsageError, match="no word here has a head"):
        run("audit b.conllu --kind arc")


def test_a_file_that_is_named_twice_counts_once(run):
    assert run("audit a.conllu ./a.conllu --top 3") == run("audit a.conllu --top 3")


def test_validate_says_that_the_rules_ran_before_the_checks(run, capsys):
    with pytest.raises(SystemExit):
        run("validate a.conllu --rules ud-repair")
    assert "not as they stand in the files" in capsys.readouterr().err


def test_the_plain_install_is_enough(tmp_path):
    write(planted.sentences() * 2, tmp_path / "a.conllu")
    program = "import sys; sys.modules.update(torch=None, pandas=None); from treewright.app import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "audit", tmp_path, "--html"], capture_output=True, text=True)
    assert done.stderr.endswith("2,304 words, without a parser.\n")
