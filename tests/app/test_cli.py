import gzip
import os
from importlib import import_module

import pytest
from helpers import INPUTS, ROOT

from treewright.app.cli import COMMANDS
from treewright.treebanks import parse_sentences, read

GOOD = "(S (NP-SUBJ (NN بلی)) (VC (VBF سوئی)))\n"
BAD = "(S (NP (NN بلی) (VC (VBF سوئی)))\n"


def test_convert_from_standard_input_in_a_c_locale(cli):
    done = cli("convert", "-", "--rules", "urdu-cle", stdin=GOOD, env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"})
    assert (
        done.stdout == "# sent_id = stdin-1\n# text = بلی سوئی\n"
        "1\tبلی\t_\t_\tNN\t_\t2\tnsubj\t_\t_\n2\tسوئی\t_\t_\tVBF\t_\t0\troot\t_\t_\n\n"
    )
    assert done.stderr == "Converted 1 sentence, 2 words.\n"


def test_folders_gzip_and_ids(cli, file, tmp_path):
    file("in/a/نئی فائل.ptb", GOOD)
    file("in/b/نئی فائل.mrg.gz", gzip.compress(GOOD.encode(), mtime=0))
    file("in/README.txt", "Notes.\n")
    done = cli("convert", "in", "--rules", "urdu-cle", "-o", "out.conllu.gz")
    assert [own.id for own in read(tmp_path / "out.conllu.gz")] == ["نئی_فائل-1", "نئی_فائل-2"]
    assert "passed over 1 of 3 files: README.txt" in done.stderr


def test_another_encoding(cli, file):
    assert cli("cat", file("a.ptb", GOOD.encode("utf-16")), "--encoding", "utf-16").stdout == GOOD


def test_failure_leaves_the_old_file_whole(cli, file, tmp_path):
    path = file("a.ptb", GOOD + BAD)
    assert cli("cat", "a.ptb", "-o", "a.ptb", status=1).stderr.startswith("a.ptb:2: ")
    assert path.read_text(encoding="utf-8") == GOOD + BAD
    assert os.listdir(tmp_path) == ["a.ptb"]  # noqa: PTH208


@pytest.mark.parametrize("jobs", [1, 2])
def test_keep_going_sets_bad_trees_aside(cli, file, tmp_path, jobs):
    file("a.ptb", GOOD + BAD + GOOD * 1200)
    for name in "out.conllu.rejected", "out.conllu.rejected-2":
        cli("convert", "a.ptb", "--rules", "urdu-cle", "-o", "out.conllu", "--keep-going", "--jobs", jobs, status=1)
        assert BAD in (tmp_path / name).read_text(encoding="utf-8")
    assert [own.id for own in read(tmp_path / "out.conllu")] == ["a-1", *(f"a-{i}" for i in range(3, 1203))]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("convert a.ptb --rules urdu-cel", 2, "did you mean 'urdu-cle'"),
        ("convert a.ptb --rules urdu-cle -o a.ptb", 2, "would replace an input"),
        ("convert missing.ptb --rules urdu-cle", 1, "missing.ptb: No such file"),
        ("convert a.ptb --rules urdu-cle -o nowhere/a.conllu", 1, "nowhere/a.conllu: No such file"),
        ("convert a.ptb --rules urdu-cle -o /dev/full", 1, "No space left"),
        ("cat a.ptb --to conllu", 1, "treewright convert"),
        ("cat a.ptb --to conl", 2, "did you mean"),
        ("cat a.ptb --encoding utf-9", 2, "unknown encoding"),
        ("show a.ptb --sentence 7", 1, "the file has 1"),
        ("convert a.ptb", 2, "--rules"),
    ],
)
def test_refusals(cli, file, arguments, status, words):
    file("a.ptb", GOOD)
    assert words in cli(*arguments.split(), status=status).stderr


def test_a_poorer_format_says_what_it_leaves_out(cli):
    done = cli("cat", INPUTS / "mwt-and-empty-node.conllu", "--to", "conllx")
    assert "4 multiword tokens and empty nodes" in done.stderr
    assert "6 comments" in done.stderr
    assert [len(own.words) for own in parse_sentences(done.stdout)] == [4, 3, 6]


def test_unknown_labels_are_named_in_the_summary(cli):
    summary = cli("convert", INPUTS / "unknown-phrase-label.ptb", "--rules", "urdu-cle").stderr
    assert all(label in summary for label in ["phrase ZP 1", "phrase YP*PRED 1", "tag NNG+JKS 1", "default head"])


def test_rules_commands(cli, file):
    listed = [line.split("\t")[0] for line in cli("rules", "list").stdout.splitlines()]
    assert listed == sorted(folder.name for folder in (ROOT / "rules").iterdir() if (folder / "pack.yaml").exists())
    assert "no errors" in cli("rules", "check", "urdu-cle").stderr
    file("mine/pack.yaml", "name: mine\nextends: urdu-cle\n")
    file("mine/labels.yaml", "- {child: -SUBJ, label: obj}\n- {child: PUC, label: dep}\n")
    assert "expected nsubj(5, 1) but found obj(5, 1)" in cli("rules", "test", "mine", status=1).stderr


@pytest.mark.parametrize("arguments", ["convert a.ptb --rules urdu-cle", "cat a.ptb", "score a.ptb a.ptb"])
def test_light_commands_import_no_heavy_library(cli, file, arguments):
    file("a.ptb", GOOD)
    lines = cli(*arguments.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "msgspec" in imported
    assert not imported & {"torch", "pandas", "sklearn", "numpy", "nltk", "networkx"}
    assert ("yaml" in imported) == ("--rules" in arguments)


def test_every_command_of_every_module_is_listed():
    modules = [import_module(f"treewright.app.commands.{file.stem}") for file in (ROOT / "app/commands").glob("*.py")]
    groups = [module.commands for module in modules if hasattr(module, "commands")]
    defined = {name: member for group in groups if not group.help for name, member in group.members.items()}
    assert defined | {"rules": COMMANDS.members["rules"]} == dict(COMMANDS.members)


@pytest.mark.parametrize(
    "arguments",
    [
        "cat a.ptb --encoding utf-8 --encoding latin-1",
        "convert a.ptb --rules urdu-cle --merge=",
        "encode a.ptb --scheme cle --json",
        "encode a.ptb --scheme cle --unseen a.ptb",
        "encode a.ptb --scheme cle --pos upos",
        "encode a.ptb --scheme rel-pos --rules urdu-cle --no-functions",
        "encode a.ptb --stats --jobs 2",
        "encode a.ptb --stats --pos xpos",
        "decode a.ptb --scheme cle --pos xpos",
    ],
)
def test_an_option_that_would_be_ignored_is_refused(cli, file, arguments):
    file("a.ptb", GOOD)
    assert not cli(*arguments.split(), status=2).stdout


def test_encode_counts_the_columns_that_it_leaves_out(cli, file):
    file("a.conllu", "# sent_id = 1\n1\ta\ta\tX\tFW\tForeign=Yes\t0\troot\t0:root\tGloss=b\n")
    said = cli("encode", "a.conllu", "--scheme", "rel-pos").stderr
    assert [
        what for what in ["LEMMA", "UPOS", "XPOS", "FEATS", "DEPS", "MISC"] if f"{what} values, left out: 1" not in said
    ] == ["UPOS"]
    assert "comments, left out: 1" in said


def test_a_conll_file_is_of_the_format_that_its_text_shows(cli, file):
    row = "1\ta\t_\tX\t_\t_\t0\troot\t{}\t{}\n\n"
    file("u.conll", "# sent_id = 1\n" + row.format("0:root", "Gloss=b"))
    assert cli("cat", "u.conll").stdout == "# sent_id = 1\n" + row.format("0:root", "Gloss=b")
    assert cli("cat", "u.conll", "--to", "conllx").stdout == row.format("_", "_")
    file("x.txt", row.format("0", "root"))
    assert cli("cat", "x.txt", "--to", "conllu").stdout == row.format("_", "PHead=0|PDeprel=root")
