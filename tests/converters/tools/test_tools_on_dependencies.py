"""The rule tools on dependency files."""

import json
import re

import pytest
from helpers import conllu_text, rows

from treewright.converters import Converter, load_pack, tools
from treewright.treebanks import read, to_text

OWLS = """# sent_id = owls
# text = Owls hunts today
1 Owls owl NOUN NNS Number=Plur 2 nsubj _ Gloss=birds
2 hunts _ VERB VBZ Mood=Ind 0 root _ _
3 today today NOUN NN _ 2 obj _ _"""
BATS = """# sent_id = bats
# text = Bats fly
1 Bats bat NOUN NNS _ 2 nsubj _ _
2 fly fly VERB VBP _ 0 root _ _"""
POST = """- name: time
  match: {word: {form: today, relation: obj}}
  do: [relabel: {word: obl}]
- name: agree
  match: {verb: {upos: VERB}, subject: {relation: nsubj, head: verb}}
  do: [set: {verb: {copy: {Number: subject}, remove: [Mood]}}]
- name: plural-verb
  match: {verb: {feature: Number=Plur, upos: VERB, matches: {form: (.+)s}}}
  do: [set: {verb: {build: {form: "{verb.1}"}}}]
"""
TAGS = """- {name: no-gloss, word: {misc: Gloss}, set: {remove: [misc.Gloss]}}
- {name: lemma, word: {upos: VERB}, set: {copy: {lemma: word.form}}}
"""


@pytest.fixture
def mend(cli, file):
    file("data/in.conllu", to_text(rows(OWLS)) + to_text(rows(BATS)))
    file("data/in.ptb", "(S (NP (NNS Bats)) (VP (VBP fly)))\n")
    gold = OWLS.replace("2 obj", "2 obl").replace("hunts _", "hunt hunt").replace("Mood=Ind", "Mood=Ind|Number=Plur")
    file("gold.conllu", to_text(rows(gold)) + to_text(rows(BATS)))
    file("mend/pack.yaml", "name: mend\nformat: 2\nrelations: [nsubj, obj, obl]\n")
    file("mend/tags.yaml", TAGS)
    return file("mend/post.yaml", POST).parent


def changes(cli, *arguments):
    result = json.loads(cli("rules", "diff", *arguments, "--json").stdout)
    return result, {row["change"]: row["rule"].partition(" (")[0] for row in result["changes"]}


def test_one_pack_previews_each_change_with_its_rule(cli, mend):
    result, rules = changes(cli, "mend", "data", "--gold", "gold.conllu")
    assert rules == {
        "MISC Gloss removed": "no-gloss",
        "FORM": "plural-verb",
        "LEMMA": "lemma",
        "FEATS Mood Ind -> _": "agree",
        "FEATS Number _ -> Plur": "agree",
        "obj -> obl": "time",
    }
    totals = [result[key] for key in ("sentences", "changed_sentences", "changed_words", "fixed", "broken")]
    assert totals == [2, 1, 3, 1, 1]


def test_the_gold_file_may_have_the_spelling_before_the_rules(cli, mend):
    result, _ = changes(cli, "mend", "data/in.conllu", "--gold", "data/in.conllu")
    assert not result["unpaired"]
    assert [row["broken"] for row in result["changes"] if row["change"] == "FORM"] == [1]


def test_a_change_to_a_multiword_token_is_previewed(cli, mend, file):
    text = "1-2 cannot _ _ _ _ _ _ _ _\n1 can _ AUX _ _ 0 root _ _\n2 not _ PART _ _ 1 obj _ _\n3 . _ X _ _ 1 obj _ _"
    file("token.conllu", to_text(rows(text)))
    file("mend/tags.yaml", "- {name: close, word: {form: not}, set: {misc: {SpaceAfter: No}}}\n")
    assert changes(cli, "mend", "token.conllu")[1] == {"MISC SpaceAfter added, in a multiword token": "close"}


def test_two_packs_are_told_from_one(cli, mend, file):
    file("less/pack.yaml", "name: less\nformat: 2\nextends: ../mend\noff: [time]\n")
    assert changes(cli, "mend", "less", "data")[1] == {"obl -> obj": "no longer time"}
    assert changes(cli, "mend", "data", "gold.conllu")[0]["sentences"] == 4
    assert "name the treebank" in cli("rules", "diff", "mend", "less", status=2).stderr
    assert "neither a folder nor" in cli("rules", "diff", "mend", "lesss", "data", status=2).stderr
    assert "name two packs" in cli("rules", "diff", "urdu-cle", "data/in.ptb", status=1).stderr


def test_coverage_knows_who_copied_built_and_removed(cli, mend, file):
    arguments = "rules", "coverage", "data", "--rules", "mend"
    result = json.loads(cli(*arguments, "--gold", "gold.conllu", "--json").stdout)
    assert {row["rule"]: (row["fired"], row["precision"], row["wrong_in"]) for row in result["rules"]} == {
        "time": (1, 100, ""),
        "agree": (2, 50, "Mood 1"),
        "plural-verb": (1, 100, ""),
        "no-gloss": (1, None, ""),
        "lemma": (2, 100, ""),
    }
    file("part.conllu", to_text(rows(BATS.replace("nsubj", "obj"))))
    text = cli(*arguments, "--gold", "part.conllu").stdout
    assert "1 NOUN VERB nsubj obj the same bats word 1" in " ".join(text.split())
    assert not re.search("tree|production", text + cli(*arguments).stdout, re.IGNORECASE)


def test_explain_shows_the_sentence_and_what_each_rule_set(cli, mend):
    text = cli("rules", "explain", "data", "--rules", "mend", "--sentence", "owls").stdout
    assert "no Mood, Number=Plur" in text
    assert "form=hunt" in text
    assert not re.search("tree|heads.yaml", text)


@pytest.mark.parametrize(
    ("stage", "rule", "reason"),
    [
        (
            "post",
            "match: {n: {upos: NOUN, head: v}, v: {same: {Number: n}}}, do: [relabel: {n: obl}]",
            "v fails `same: {Number: n}` (with n = word 1 'Owls'): "
            "word 2 'hunts' has no Number, and word 1 'Owls' has Number=Plur",
        ),
        (
            "post",
            "match: {n: {matches: {form: O.*, lemma: b.*}}}, do: [relabel: {n: obl}]",
            "n fails `matches: {lemma: b.*}` (with n = word 1 'Owls'): word 1 'Owls' has lemma=owl",
        ),
        ("post", "match: {n: {comment: newdoc}}, do: [relabel: {n: obl}]", "n fails `comment: newdoc`"),
        (
            "tags",
            "word: {lemma: hunts, matches: {form: (x)}}, set: {build: {xpos: '{word.1}'}}",
            "matches: {form: (x)}`",
        ),
        ("tags", "word: {lemma: hunts}, set: {lemma: hunt}", "word 2, but lemma (mend/tags.yaml:2) came first"),
        ("tags", "word: {upos: VERB}, set: {copy: {Case: word.Number}}", "copies or builds from has no value"),
    ],
)
def test_why_a_rule_did_not_fire(mend, file, stage, rule, reason):
    file("mend/post.yaml", "")
    file(f"mend/{stage}.yaml", f"{TAGS if stage == 'tags' else ''}- {{name: tried, {rule}}}\n")
    assert reason in tools.explain(Converter(mend), rows(OWLS), "tried")


@pytest.mark.parametrize(
    ("rules", "dead"),
    [
        (["{upos: X}|{lemma: a}", "{upos: X}|{lemma: b}"], [2]),
        (["{upos: X}|{lemma: a}", "{form: a}|{upos: X}", "{upos: X}|{lemma: b}"], []),
        (["{matches: {Case: A}}|{lemma: a}", "{form: a}|{features: {Case: A}}", "{matches: {Case: A}}|{lemma: b}"], []),
        (["{upos: X}|{copy: {lemma: word.Case}}", "{upos: X}|{lemma: b}"], []),
        (["{upos: X}|{lemma: a}", "{upos: X}|{lemma: b, copy: {Case: word.Number}}"], []),
        (["{upos: X}|{remove: [lemma]}", "{upos: X}|{copy: {lemma: word.form}}"], [2]),
        (["{upos: X}|{features: {Case: A}}", "{upos: X}|{misc: {Case: A}}"], []),
        (["{matches: {relation: o*}}|{lemma: a}", "{matches: {relation: obj}}|{lemma: b}"], []),
        (["{matches: {form: a.}}|{lemma: a}", "{matches: {form: a., lemma: b}}|{form: c}"], []),
        (["{matches: {form: a.}}|{upos: X}", "{matches: {form: a., lemma: b}}|{upos: SYM}"], [2]),
    ],
)
def test_dead_tag_rules_are_certain(mend, file, rules, dead):
    file("mend/tags.yaml", "".join("- {{word: {}, set: {}}}\n".format(*rule.split("|")) for rule in rules))
    assert [error.line for error in tools.dead_rules(load_pack(mend))] == dead


def test_search_sees_the_result_of_the_rules(cli, mend):
    assert cli("search", "w: relation=obl", "data", "--rules", "mend").stdout.endswith("owls: Owls hunt [w today]\n")
    assert "not in a dependency file" in cli("search", "w: parent=*", "data", "--rules", "mend", status=2).stderr


def test_validation_blames_the_pack_that_had_the_last_say(cli, mend, file):
    file("then/pack.yaml", "name: then\nformat: 2\nrelations: [obl, det]\n")
    file("then/post.yaml", "- {name: spoil, match: {w: {relation: obl}}, do: [relabel: {w: det}]}\n")
    arguments = "validate", "data", "--ud", "en", "--level", "3", "--rules", "mend"
    assert "PASSED" in cli(*arguments).stdout
    text = cli(*arguments, "--rules", "then", status=1).stdout
    assert "rules: spoil (then/post.yaml:1) 1\n  data/in.conllu:5: owls word 3" in text
    assert "rules:mend,then" in text


def test_validation_sees_the_bytes_that_convert_keeps(cli, mend, file):
    file("windows.conllu", to_text(rows(BATS)).replace("\n", "\r\n").encode())
    assert "newline" in cli("validate", "windows.conllu", "--ud", "en", "--rules", "mend", status=1).stdout


def uncommented(path):
    """The sample that ends a template."""
    sample = path.read_text().partition("For example:\n")[2]
    path.write_text(re.sub("^#   ", "", sample, flags=re.MULTILINE))


def test_a_new_pack_for_dependencies_has_samples_that_work(cli, mend, file):
    source = file("more.conllu", conllu_text("It/PRON/3/nsubj is/VERB/3/cop so/ADV/0/root"))
    assert "post.yaml and tags.yaml" in cli("rules", "new", "fresh", "data/in.conllu", source).stderr
    folder = source.with_name("fresh")
    assert sorted(path.stem for path in folder.glob("*.yaml")) == ["checks", "pack", "post", "tags"]
    settings = load_pack(folder).settings
    assert (settings.format, set(settings.relations)) == (2, {"nsubj", "root", "obj", "cop"})
    assert {"NNS", "VBZ"} < set(settings.tags)
    uncommented(folder / "post.yaml")
    uncommented(folder / "tags.yaml")
    assert "4 rules, 1 example, no errors" in cli("rules", "check", "fresh").stderr
    assert Converter(folder).convert(next(read(source))).words[1].upos == "AUX"


def test_a_new_pack_is_for_one_kind_of_treebank(cli, mend):
    assert "not both" in cli("rules", "new", "mixed", "data/in.ptb", "data/in.conllu", status=2).stderr
    assert "post.yaml and tags.yaml" in cli("rules", "new", "child", "data", "--extends", "mend").stderr
    assert "heads.yaml" in cli("rules", "new", "trees", "data").stderr


def test_the_schema_has_the_keys_of_format_2(cli):
    schema = cli("rules", "schema", "post").stdout
    assert all(f'"{key}"' in schema for key in ("matches", "same", "copy", "build", "remove", "sees-tags", "sentence"))
