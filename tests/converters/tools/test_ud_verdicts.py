"""`validate --ud` against the official validator on the same bytes."""

import gzip
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from treewright.converters.tools import validate_ud

VALID = """# sent_id = one
# text = The owls hunt café
1\tThe\tthe\tDET\tDT\tDefinite=Def|PronType=Art\t2\tdet\t_\t_
2\towls\towl\tNOUN\tNNS\tNumber=Plur\t3\tnsubj\t_\t_
3\thunt\thunt\tVERB\tVBP\t_\t0\troot\t_\t_
4\tcafé\tcafé\tNOUN\tNN\tNumber=Sing\t3\tobj\t_\t_

"""
TWO = VALID + VALID.replace("= one", "= two")
WRONG = VALID.replace("nsubj", "nsubjj")
VARIANTS = {
    "valid": TWO,
    "empty": "",
    "crlf": TWO.replace("\n", "\r\n"),
    "bom": "\ufeff" + TWO,
    "no final blank line": TWO[:-1],
    "doubled blank lines": "\n" + TWO.replace("\n\n", "\n\n\n"),
    "spaces on the blank line": TWO.replace("\n\n", "\n \n"),
    "padded cells": TWO.replace("\towl\t", "\t owl \t"),
    "nfd": TWO.replace("é", "e\u0301"),
    "odd ids": "".join(
        WRONG.replace("= one", f"= {name}") for name in ["doc[1]", "]:", "a b", "a/b/c", "a\u2028b", ""]
    ),
    "one id twice": VALID * 2,
    "no comments": re.sub("#.*\n", "", TWO),
    "a comment alone": TWO + "# note\n\n",
    "nine columns": TWO.replace("det\t_\t_", "det\t_"),
    "id": TWO.replace("4\tcafé", "7\tcafé"),
    "form": TWO.replace("\towls\t", "\tTraceback (most recent call last):\t"),
    "lemma": TWO.replace("\towl\t", "\t\t"),
    "upos": TWO.replace("VERB", "VERBB"),
    "no upos": TWO.replace("NOUN", "_"),
    "xpos": TWO.replace("NNS", "N S"),
    "feats": TWO.replace("Number=Plur", "Number=Many").replace("Number=Sing", "sing", 1),
    "head": TWO.replace("3\tobj", "9\tobj", 1).replace("3\tnsubj", "1\tnsubj"),
    "deps": TWO.replace("obj\t_", "obj\tcoffee"),
    "misc": TWO.replace("det\t_\t_", "det\t_\tSpaceAfter=Yes|"),
    "warnings only": TWO.replace("|PronType=Art", ""),
    "many errors": "".join(WRONG.replace("= one", f"= s{number}") for number in range(30)),
}


def official(*files):
    """The exit status, and the count of each test's errors and warnings."""
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "en", "--max-err", "0", *files]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    found = re.findall(r"\]: \[L\d ([A-Z]+) ([^ ]+)\] ", done.stderr)
    return done.returncode, Counter((test, kind == "WARNING") for kind, test in found)


def counts(text):
    found = re.findall(r"(?m)^(\S+) \(level \d(, warning)?\): (\d+)$", text)
    return {(test, bool(warning)): int(count) for test, warning, count in found}


@pytest.mark.parametrize("name", VARIANTS)
def test_each_variant_gets_the_official_verdict(cli, file, name):
    path = file("a.conllu", VARIANTS[name])
    status, expected = official(path)
    assert status == (name not in ("valid", "empty", "warnings only"))
    assert counts(cli("validate", path, "--ud", "en", status=status).stdout) == expected


def test_packed_and_piped_bytes_are_not_repaired(cli, file):
    text = VARIANTS["crlf"][:-2]
    _, expected = official(file("a.conllu", text))
    packed = file("a.conllu.gz", gzip.compress(text.encode(), mtime=0))
    assert counts(cli("validate", packed, "--ud", "en", status=1).stdout) == expected
    assert counts(cli("validate", "-", "--ud", "en", stdin=text, status=1).stdout) == expected


def test_several_files_are_one_treebank(cli, file):
    paths = [file("bank/x y/a.conllu", VALID[:-1]), file("bank/z/a.conllu", "\n" + WRONG)]
    _, expected = official(*paths)
    assert counts(cli("validate", *paths, "--ud", "en", status=1).stdout) == expected
    text = cli("validate", "bank", "--ud", "en", status=1).stdout
    assert counts(text) == expected
    assert "bank/z/a.conllu:5: one word 2" in text


def test_every_missing_upos_is_reported_where_the_validator_would_crash(file):
    path = file("a.conllu", TWO.replace("DET", "_").replace("\tVERB", "\t_") + WRONG.replace("= one", "= three"))
    problems = {problem.test: problem for problem in validate_ud(path, "en").problems}
    assert [place.split(":")[-2] for place in problems["unknown-upos"].places] == ["3", "5", "10", "12"]
    assert problems["unknown-upos"].message == "Unknown UPOS tag: '_'."
    assert problems["unknown-udeprel"].places == [f"{path}:18: three word 2"]


def test_bytes_that_are_no_text_fail_at_their_line(cli, file):
    path = file("a.conllu", TWO.encode("latin-1"))
    text = cli("validate", path, "--ud", "en", status=official(path)[0]).stdout
    assert f"not UTF-8 text; save the file as UTF-8.\n  {path}:2" in text
    assert "sentences pass" not in text


@pytest.fixture
def blamed(file):
    """The rules that each test blames, under a pack with these further tag rules and post rules."""
    file("p/pack.yaml", "name: p\ntags: [A, N, V]\nphrases: [S]\nrelations: [det, amod, nsubj, obl, case]\n")
    file("p/heads.yaml", "S: {from: right}\n")
    file("p/labels.yaml", "- {name: article, child: A, label: det}\n- {name: subject, child: N, label: nsubj}\n")

    def run(tree, tags="", post=""):
        file("p/post.yaml", post)
        usual = "- {name: noun, word: {tag: N}, set: {upos: NOUN}}\n- {name: adj, word: {tag: A}, set: {upos: ADJ}}\n"
        result = validate_ud(file("t.ptb", tree), "en", rules=file("p/tags.yaml", tags + usual).parent)
        return {
            problem.test: [re.sub(r" \(.*?\)", "", rules) for rules in problem.rules]
            for problem in result.problems + result.warnings
        }

    return run


def test_the_rule_that_set_the_field_is_blamed(blamed):
    tags = """- {name: degree, word: {tag: A}, set: {features: {Degree: Pos}}}
- {name: odd, word: {tag: A}, set: {features: {Odd: "Yes"}}}
"""
    lemma = "- {name: lemma, match: {w: {tag: A}}, do: [set: {w: {lemma: x}}]}\n"
    assert blamed("(S (A big) (N dog))", tags, lemma) == {
        "rel-upos-det": ["article with adj"],
        "feature-unknown": ["odd"],
    }
    retag = "- {name: retag, match: {w: {tag: A}}, do: [set: {w: {upos: VERB}}]}\n"
    assert blamed("(S (A big) (N dog))", post=retag + lemma) == {"rel-upos-det": ["article with retag"]}


def test_the_rules_of_the_head_and_the_children_are_blamed(blamed):
    assert blamed("(S (N a) (N b) (V c))") == {"too-many-subjects": ["subject"], "unknown-upos": ["no UPOS rule for V"]}
    post = """- {name: marker, match: {w: {form: b}}, do: [relabel: {w: case}]}
- {name: lower, match: {w: {form: a}, h: {form: b}}, do: [attach: {w: h}]}
"""
    assert blamed("(S (N a) (N b) (N c))", post=post) == {"leaf-mark-case": ["lower with subject with marker"]}
