import pytest

from treewright.converters import Chain, Converter, run_examples
from treewright.converters.packs.example_syntax import item_of
from treewright.converters.packs.syntax.checks import CheckExample
from treewright.converters.tools import coverage, dead_rules, explain, json_schema, new_pack
from treewright.treebanks import DataError, parse_trees

SETTINGS = "name: ours\nformat: 2\nrelations: [nsubj, obj]\nphrases: [S, NP, VP]\ntags: [NN, VB]\n"
CHECKS = """
- name: two-subjects
  why: A predicate has
    one subject.
  match:
    second: {relation: nsubj, head: verb}
    verb: {}
    first: {relation: nsubj, head: verb, before: second}
"""
TWO_SUBJECTS = "Owls/NOUN/2/nsubj hunt/VERB/0/root voles/NOUN/2/nsubj"
MENDING = """
- name: mend
  match: {noun: {relation: nsubj, head: verb, after: verb}, verb: {}}
  do: [{relabel: {noun: obj}}]
"""


def pack(folder, settings=SETTINGS, **files):
    folder.mkdir(exist_ok=True)
    for name, text in {"pack": settings, **files}.items():
        (folder / f"{name}.yaml").write_text(text, encoding="utf-8")
    return folder


def two_subjects():
    return item_of(CheckExample(sentence=TWO_SUBJECTS))


def test_a_check_reports_its_first_node_and_changes_nothing(tmp_path):
    converter = Converter(pack(tmp_path, checks=CHECKS))
    sentence = two_subjects()
    (report,) = converter.check(sentence)
    assert report[:3] == (3, "two-subjects", "A predicate has one subject.")
    assert (report.origin.stage, report.origin.line) == ("checks", 2)
    assert converter.convert(sentence) is sentence


def test_checks_see_the_result_of_their_own_pack(tmp_path):
    checking = pack(tmp_path / "a", checks=CHECKS)
    mending = pack(tmp_path / "b", checks=CHECKS, post=MENDING)
    assert not list(Converter(mending).check(two_subjects()))
    assert not list(Chain([mending, checking]).check(two_subjects()))
    assert [report.word for report in Chain([checking, mending]).check(two_subjects())] == [3]


def test_checks_are_inherited_and_switched_off(tmp_path):
    pack(tmp_path / "parent", checks=CHECKS)
    settings = "name: child\nformat: 2\nextends: ../parent\n"
    assert len(list(Converter(pack(tmp_path / "on", settings)).check(two_subjects()))) == 1
    assert not list(Converter(pack(tmp_path / "off", settings + "off: two-subjects")).check(two_subjects()))


def test_a_converted_tree_is_reported_by_words_and_not_counted(tmp_path):
    checks = "- {name: noun, why: It is one., match: {noun: {tag: NN}}}"
    converter = Converter(pack(tmp_path, checks=checks, heads="S: [{from: right}]"))
    (tree,) = parse_trees("(S (NP (-NONE- *)) (VP (VB hunt) (NP (NN voles))))")
    assert [report.word for report in converter.check(tree)] == [2]
    assert not converter.summary.notes


def test_checks_alone_see_a_tree_as_it_stands(tmp_path):
    checks = """
- name: verbless
  why: A verb phrase has a verb.
  match: {phrase: {phrase: VP}}
  unless: [{verb: {tag: VB, head: phrase}}]
"""
    (tree,) = parse_trees("(S (NP (NN owls)) (VP (NN food) (VP (VB hunt))))")
    assert [report.word for report in Converter(pack(tmp_path, checks=checks)).check(tree)] == [2]
    with pytest.raises(DataError, match=r"checks.yaml:2: .*`relation`.*extend"):
        list(Converter(pack(tmp_path, checks=CHECKS)).check(tree))


@pytest.mark.parametrize(
    ("example", "problems"),
    [
        (f"{{sentence: {TWO_SUBJECTS}}}", []),
        (f"{{sentence: {TWO_SUBJECTS}, words: 3}}", []),
        (f"{{sentence: {TWO_SUBJECTS}, words: 1}}", ["expected word 1 but the check reports word 3"]),
        (f"{{sentence: {TWO_SUBJECTS}, fires: no}}", ["the check fires on word 3, but must not"]),
        ("{sentence: Go/VERB/0/root}", ["the check does not fire on this example"]),
    ],
)
def test_examples_of_checks(tmp_path, example, problems):
    (outcome,) = run_examples(Converter(pack(tmp_path, checks=f"{CHECKS}  examples: [{example}]")))
    assert outcome.problems == problems


@pytest.mark.parametrize(
    ("checks", "named"),
    [
        ("- {name: a, match: {a: {}}}", "why"),
        ("- {name: a, why: '', match: {a: {}}}", "why"),
        ("- {name: a, why: b, match: {a: {}}, do: []}", "do"),
        ("- {name: a, why: b, match: {a: {relation: nsbj}}}", "nsubj"),
    ],
)
def test_mistakes_in_checks_are_placed(tmp_path, checks, named):
    with pytest.raises(DataError, match=rf"checks.yaml:1: .*{named}"):
        Converter(pack(tmp_path, checks=checks))


def test_the_tools_know_checks(tmp_path):
    converter = Converter(pack(tmp_path / "a", checks=CHECKS))
    assert [(row["rule"], row["fired"]) for row in coverage(converter, [two_subjects()]).rules] == [("two-subjects", 1)]
    assert "A predicate has one subject." in explain(converter, two_subjects())
    assert "fired on word 3" in explain(converter, two_subjects(), "two-subjects")
    assert "did not fire" in explain(converter, two_subjects(), "two-subjects", 1)
    assert json_schema("checks")["anyOf"][0]["anyOf"][1]["required"] == ["name", "why", "match"]
    for_trees = Converter(pack(tmp_path / "b", checks=CHECKS, heads="S: [{from: right}]"))
    assert "can never fire" in dead_rules(for_trees.pack)[0].problem
    new_pack(tmp_path / "c", items=[two_subjects()])
    assert (tmp_path / "c" / "checks.yaml").exists()


def test_coverage_counts_spacing_rules_and_lexicons(tmp_path):
    spacing = "spacing: [{name: kept, right: {form: hunt}, gap: space}, {name: glued, left: {upos: [NOUN, VERB]}}]"
    (tmp_path / "words.csv").write_text("form,lemma\nvoles,vole\n", encoding="utf-8")
    converter = Converter(pack(tmp_path, f"{SETTINGS}lexicon: words.csv\n{spacing}"))
    fired = {row["rule"]: row["fired"] for row in coverage(converter, [two_subjects()]).rules}
    assert fired == {"words.csv": 1, "kept": 1, "glued": 1}
