import gzip
import json

import pytest
from helpers import INPUTS, conllu_text

from treewright import treebanks as tb

EXPECTED = [line.split("\t") for line in (INPUTS / "expected.tsv").read_text(encoding="utf-8").splitlines()[1:]]
TREES = "(S (NP (N Owls)) (VP (V hunt)))\n( (S (NP (N Mice))\n     (VP (V hide))))\n"
ROWS = conllu_text("Owls/N/2/nsubj hunt/V/0/root", "Hide/V/0/root")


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
        ("a.ptb.gz", gzip.compress(TREES.encode(), mtime=0)[:-9], 1, "gzip"),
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
