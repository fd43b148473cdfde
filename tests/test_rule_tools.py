import json

import pytest
from helpers import SAMPLE, arcs, conllu_text, tree

from treewright.converters import Converter, built_in_packs, load_pack, tools
from treewright.treebanks import read

TREES = """(S (NP-SBJ (D the) (N owl)) (VP (V sees) (NP (N mice))))
(S (NP-SBJ (N bats)) (VP (V fly) (NP (N today))))
"""
GOLD = conllu_text(
    "the/DET/2/det owl/NOUN/3/nsubj sees/VERB/0/root mice/NOUN/3/obj",
    "bats/NOUN/2/nsubj fly/VERB/0/root today/NOUN/2/obl",
)
LABELS = """- {name: subject, child: -SBJ, label: nsubj}
- {name: object, child: NP, parent: VP, label: obj}
- {name: idle, child: V, label: aux}
"""
TIME_RULE = """- name: time
  match: {word: {form: today, relation: obj}}
  do: [relabel: {word: obl}]
"""


@pytest.fixture
def toy(cli, file):
    """A pack without a rule for determiners, and one that extends it."""
    file("trees.ptb", TREES)
    file("gold.conllu", GOLD)
    tools.new_pack(file("trees.ptb", TREES).with_name("toy"), None, read(file("trees.ptb", TREES)))
    file("toy/heads.yaml", "S: {from: left, any: VP}\nVP: {from: left, any: V}\nNP: {from: right, any: N}\n")
    file("better/pack.yaml", "name: better\nextends: ../toy\n")
    file("better/post.yaml", TIME_RULE)
    return file("toy/labels.yaml", LABELS).parent


def test_a_new_pack_declares_the_labels_and_replaces_nothing(cli, toy):
    settings = load_pack(toy).settings
    assert (set(settings.tags), set(settings.phrases), settings.functions) == ({*"DNV"}, {"S", "NP", "VP"}, ["SBJ"])
    cli("rules", "new", "toy", status=2)
    assert (toy / "labels.yaml").read_text() == LABELS


def test_a_new_pack_that_extends_converts_like_its_parent(tmp_path):
    tools.new_pack(tmp_path / "mine", "urdu-cle", [])
    mine, parent = (list(Converter(pack).convert_all(read(SAMPLE))) for pack in (tmp_path / "mine", "urdu-cle"))
    assert list(map(arcs, mine)) == list(map(arcs, parent))


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("labels", "- {child: NP, label: obj}\n- {child: NP, parent: S, label: nsubj}\n", 2),
        ("labels", "- {child: NP, parent: S, label: nsubj}\n- {child: NP, label: obj}\n", None),
        ("heads", "NP:\n  - {from: left, any: [N, D]}\n  - {from: right, any: [N]}\n", 3),
        ("heads", "NP:\n  - {from: left, any: [N], if: [D]}\n  - {from: right, any: [N]}\n", None),
        ("tags", "- {word: {tag: N}, set: {upos: NOUN}}\n- {word: {tag: N, form: a}, set: {upos: X}}\n", 2),
        ("tags", "- {word: {tag: N}, set: {upos: NOUN}}\n- {word: {tag: N, form: a}, set: {lemma: a}}\n", None),
        ("post", "- name: r\n  match: {w: {relation: expl}}\n  do: [relabel: {w: obj}]\n", 1),
    ],
)
def test_rules_that_can_never_fire(toy, file, name, text, line):
    file(f"toy/{name}.yaml", text)
    assert [error.line for error in tools.dead_rules(load_pack(toy))] == ([line] if line else [])


@pytest.mark.parametrize("name", built_in_packs())
def test_built_in_packs_have_no_dead_rule(name):
    assert tools.dead_rules(load_pack(name)) == []


def test_the_schema_names_the_keys_and_refuses_others(cli):
    schema = cli("rules", "schema", "labels.yaml").stdout
    assert '"head-word"' in schema
    assert '"additionalProperties": false' in json.dumps(json.loads(schema))


def test_explain_names_rules_by_file_and_line_and_says_what_failed(toy):
    converter = Converter(toy.with_name("better"))
    first, second = TREES.splitlines()
    assert "object (toy/labels.yaml:2), time (better/post.yaml:1)" in tools.explain(converter, tree(second))
    assert "fails `form: today`" in tools.explain(converter, tree(first), "time")
    assert "fired on word 3" in tools.explain(converter, tree(second), "time")


def test_coverage_counts_firings_defaults_and_mistakes(cli, toy):
    text = " ".join(cli("rules", "coverage", "trees.ptb", "--rules", "toy", "--gold", "gold.conllu").stdout.split())
    assert "object toy/labels.yaml:2 2 1 50.0" in text
    assert "idle" in text.partition("never")[2]
    assert "1 label of D NP-SBJ -> D *N" in text
    assert text.endswith("LAS 71.43")


def test_diff_groups_changes_by_rule_and_judges_them(cli, toy):
    text = " ".join(cli("rules", "diff", "toy", "better", "trees.ptb", "--gold", "gold.conllu").stdout.split())
    assert "time (better/post.yaml:1) obj -> obl 1 1 0 trees-2 word 3" in text
    assert "fixed 0, broken 1" in cli("rules", "diff", "better", "toy", "trees.ptb", "--gold", "gold.conllu").stdout
    assert "changed words 0" in cli("rules", "diff", "toy", "toy", "trees.ptb").stdout


@pytest.mark.parametrize(
    ("pattern", "arguments", "shown"),
    [
        ("n: relation=obj head=v; v: form=sees", ["gold.conllu"], "the owl [v sees] [n mice]"),
        ("{n: {relation: obl}}", ["gold.conllu"], "bats fly [n today]"),
        ("n: relation=nsubj; unless d: head=n", ["gold.conllu"], "[n bats] fly today"),
        ("n: relation=obl", ["trees.ptb", "--rules", "better"], "bats fly [n today]"),
        ("d: tag=D parent=-SBJ", ["trees.ptb"], "[d the] owl sees mice"),
    ],
)
def test_search(cli, toy, pattern, arguments, shown):
    done = cli("search", pattern, *arguments)
    assert [line.rpartition(": ")[2] for line in done.stdout.splitlines()] == [shown]


def test_merge_keeps_all_but_the_arcs(cli, file, toy):
    file("one.ptb", "(S (NP-SBJ (N I)) (VP (V 'm) (NP (N here))))\n")
    lines = [
        "# sent_id = old-7",
        "# text = I'm here",
        "1-2\tI'm\t_\t_\t_\t_\t_\t_\t_\t_",
        "1\tI\tI\tPRON\tN\tCase=Nom\t{}\t{}\t_\t_",
        "2\t'm\tbe\tAUX\tV\t_\t{}\t{}\t_\t_",
        "3\there\there\tADV\tN\t_\t{}\t{}\t_\tSpaceAfter=No\n\n",
    ]
    text = "\n".join(lines)
    file("old.conllu", text.format(3, "x", 3, "y", 0, "root"))
    merged = cli("convert", "one.ptb", "--rules", "toy", "--merge", "old.conllu").stdout
    assert merged == text.format(2, "nsubj", 0, "root", 2, "obj")
    assert "gold.conllu:" in cli("convert", "one.ptb", "--rules", "toy", "--merge", "gold.conllu", status=1).stderr


def test_the_validator_is_not_run_without_upos(cli, toy):
    assert "has no UPOS" in cli("validate", "trees.ptb", "--rules", "toy", "--ud", "en", status=1).stderr


def test_the_sample_is_valid_ud(cli):
    assert "level 5: 30 of 30" in cli("validate", SAMPLE, "--rules", "urdu-ud", "--ud", "ur").stdout


def test_uncross_and_next(toy, file):
    file("toy/heads.yaml", "S: {from: left, any: V}\nNP: [{from: left, any: N, next: V}, {from: right, any: N}]\n")
    assert arcs(Converter(toy).convert(tree("(NP (N a) (N b) (V c) (N d))"))).startswith("a/2/dep b/0/root")
    far = "- {name: far, match: {a: {form: a}, d: {form: d}}, do: [attach: {a: d}, relabel: {a: obj}]}\n"
    file("toy/post.yaml", far + "- {name: mark, match: {m: {form: c}}, do: [relabel: {m: punct}, uncross: m]}\n")
    converted = Converter(toy).convert(tree("(S (N a) (D c) (N d) (V v))"))
    assert [word.head for word in converted.words] == [3, 3, 4, 0]
