import json

import pytest
from helpers import SAMPLE, arcs, conllu_text, sentence, tree
from hypothesis import given
from hypothesis import strategies as st

from treewright.converters import Converter, built_in_packs, load_pack, tools
from treewright.converters.tools.checking.overlaps import Comparer, EarlierRules
from treewright.treebanks import read, write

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


def coverage_rows(cli, gold):
    result = json.loads(cli("rules", "coverage", "trees.ptb", "--rules", "toy", "--gold", gold, "--json").stdout)
    return {row["rule"]: (row["wrong"], row["precision"], row["wrong_in"]) for row in result["rules"]}


def test_coverage_judges_each_field_that_a_rule_really_set(cli, toy, file):
    file(
        "toy/tags.yaml",
        """- {name: plural, word: {form: [mice, bats]}, set: {features: {Number: Plur}}}
- {name: noun, word: {tag: N}, set: {upos: NOUN, features: {Number: Dual}}}
- {name: verb, word: {tag: V}, set: {upos: X, lemma: see}}
- {name: article, word: {tag: D}, set: {xpos: D}}
""",
    )
    file(
        "toy/post.yaml",
        """- {name: finite, match: {v: {tag: V}}, do: [set: {v: {upos: VERB}}]}
- {name: case, match: {w: {relation: obj}}, do: [set: {w: {features: {Case: Acc}}}]}
""",
    )
    gold = list(read(file("gold.conllu", GOLD)))
    feats = {"owl": "Number=Sing", "mice": "Case=Acc|Number=Plur", "bats": "Number=Plur", "today": "Number=Dual"}
    for word in (word for own in gold for word in own.words):
        word.feats = feats.get(word.form, "_")
        word.lemma = "see" if word.form == "sees" else "_"
    gold[0].words[0].xpos = "DT"
    write(gold, toy.with_name("full.conllu"))
    rows = coverage_rows(cli, "full.conllu")
    assert rows["plural"] == rows["finite"] == rows["verb"] == (0, 100, "")
    assert rows["noun"] == (1, 75, "Number 1")
    assert rows["article"] == (1, 0, "xpos 1")
    assert rows["case"] == (1, 50, "Case 1")
    assert rows["object"] == (1, 50, "arc 1")  # a later `set` does not take the arc from it
    rows = coverage_rows(cli, "gold.conllu")
    assert rows["plural"] == rows["case"] == rows["verb"] == rows["article"] == (0, None, "")
    assert rows["noun"] == (0, 100, "")


def test_a_gold_sentence_goes_to_the_twin_with_its_id(toy, file):
    trees = file("twins.ptb", "(S (NP-SBJ (N bats)) (VP (V fly)))\n(NP (N bats) (N fly))\n")
    result = tools.coverage(Converter(toy), read(trees), [sentence("bats/N/2/dep fly/N/0/root", "twins-2")])
    assert (result.las, [error.line for error in result.unpaired]) == (100, [1])


def test_diff_does_not_judge_a_field_that_gold_lacks(cli, toy, file):
    file("better/tags.yaml", "- {word: {tag: N}, set: {lemma: x, features: {Number: Plur}}}\n")
    assert "fixed 1, broken 0" in cli("rules", "diff", "toy", "better", "trees.ptb", "--gold", "gold.conllu").stdout


def test_diff_names_for_each_column_the_rule_that_set_it(cli, toy, file):
    rules = "- {name: many, word: {tag: N}, set: {features: {Number: Plur}}}\n"
    file("better/tags.yaml", rules + "- {name: stem, word: {tag: N}, set: {lemma: x}}\n")
    text = " ".join(cli("rules", "diff", "toy", "better", "trees.ptb").stdout.split())
    assert "many (better/tags.yaml:1) FEATS" in text
    assert "stem (better/tags.yaml:2) LEMMA" in text


def test_check_fails_on_an_example(cli, toy, file):
    example = "  examples:\n    - tree: (S (VP (V fly) (NP (N today))))\n      has: ['{}(1, 2)']\n"
    file("better/post.yaml", TIME_RULE + example.format("obl"))
    assert "1 example, no errors" in cli("rules", "check", "better").stderr
    file("better/post.yaml", TIME_RULE + example.format("obj"))
    said = cli("rules", "check", "better", status=1).stderr
    assert "post.yaml:5: time: expected obj(1, 2)" in said
    assert "1 example failed" in said


patterns = st.lists(st.sampled_from(["NP", "N", "N*", "*", "NP-A", "-A", "-B", "NP-A-B", "S"]), min_size=1, max_size=3)
paths = st.sampled_from([("child",), ("parent",), ("not", "sister"), ("word", "form"), ("word", "not", "form")])


@given(st.lists(st.dictionaries(paths, patterns, max_size=3), max_size=12))
def test_the_index_finds_what_trying_each_earlier_rule_does(rules):
    comparer = Comparer("-")
    earlier = EarlierRules(comparer)
    for number, tests in enumerate(rules):
        expected = next((i for i in range(number) if comparer.implied(rules[i], tests)), None)
        assert earlier.first_taker(tests, "label") == expected
        earlier.add(tests, ["label"])


def test_dead_rules_are_found_without_comparing_each_pair(toy, file, monkeypatch):
    words = [f"w{number}" for number in range(500)] + ["w7"]
    file("toy/labels.yaml", "".join(f"- {{child: NP, word: {{form: {word}}}, label: obj}}\n" for word in words))
    file(
        "toy/tags.yaml", "".join(f"- {{word: {{tag: N, not: {{form: {word}}}}}, set: {{upos: X}}}}\n" for word in words)
    )
    compared = []
    implied = Comparer.implied
    monkeypatch.setattr(Comparer, "implied", lambda *arguments: compared.append(1) or implied(*arguments))
    assert [error.line for error in tools.dead_rules(load_pack(toy))] == [501, 501]
    assert len(compared) < len(words)


def test_the_sample_is_valid_ud(cli):
    assert "level 5: 30 of 30" in cli("validate", SAMPLE, "--rules", "urdu-ud", "--ud", "ur").stdout


def test_uncross_and_next(toy, file):
    file("toy/heads.yaml", "S: {from: left, any: V}\nNP: [{from: left, any: N, next: V}, {from: right, any: N}]\n")
    assert arcs(Converter(toy).convert(tree("(NP (N a) (N b) (V c) (N d))"))).startswith("a/2/dep b/0/root")
    far = "- {name: far, match: {a: {form: a}, d: {form: d}}, do: [attach: {a: d}, relabel: {a: obj}]}\n"
    file("toy/post.yaml", far + "- {name: mark, match: {m: {form: c}}, do: [relabel: {m: punct}, uncross: m]}\n")
    converted = Converter(toy).convert(tree("(S (N a) (D c) (N d) (V v))"))
    assert [word.head for word in converted.words] == [3, 3, 4, 0]
