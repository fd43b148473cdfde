import csv
import json
from xml.etree import ElementTree

import pytest
from helpers import SAMPLE, conllu_text

from treewright.converters import convert_files
from treewright.evaluation import Settings, analyze, export_tables
from treewright.evaluation.analysis.standard_tables import standard_tables
from treewright.treebanks import UsageError

GOLD = [
    "Ada/PROPN/2/nsubj said/VERB/0/root owls/NOUN/4/nsubj hunt/VERB/2/ccomp ./PUNCT/2/punct",
    "Owls/NOUN/2/nsubj came/VERB/0/root hooting/VERB/1/acl",
]
GUESS = [
    "Ada/NOUN/2/nsubj said/VERB/0/root owls/NOUN/2/obj hunt/VERB/2/xcomp ./PUNCT/4/punct",
    "Owls/NOUN/2/nsubj came/VERB/0/root hooting/VERB/2/advcl",
]


@pytest.fixture
def analysis(file):
    gold = (
        conllu_text(*GOLD)
        .replace("# sent_id = s2", "# sent_id = s2\n# genre = tale")
        .replace("ccomp\t_\t_", "ccomp\t_\tKind=x")
    )
    patterns = file(
        "p.yaml", "subject-of-clause:\n  match: {w: {relation: nsubj, head: v}, v: {upos: VERB, relation: ccomp}}"
    )
    systems = [file("guess.conllu", conllu_text(*GUESS)), file("gold.conllu", gold)]
    return analyze(
        systems[1], systems, bin_width=4, train=file("train.conllu", conllu_text(GOLD[1])), patterns=patterns
    )


@pytest.mark.parametrize(
    ("dimension", "expected"),
    [
        ("length", {"1–4": (3, 1), "5–8": (5, 3)}),
        ("length:5", {"1–5": (8, 4)}),
        ("projectivity", {"projective": (5, 3), "non-projective": (3, 1)}),
        ("arc-projectivity", {"projective": (7, 3), "non-projective": (1, 1)}),
        ("coarse-pos", {"VERB": (4, 2), "NOUN": (3, 1), "PUNCT": (1, 1)}),
        ("head-pos", {"VERB": (5, 3), "(root)": (2, 0), "NOUN": (1, 1)}),
        ("arc-length", {"(root)": (2, 0), "1": (3, 1), "2": (2, 2), "3": (1, 1)}),
        ("direction", {"(root)": (2, 0), "head before": (3, 3), "head after": (3, 1)}),
        ("depth", {"(root)": (2, 0), "1": (4, 2), "2": (2, 2)}),
        ("range", {"bounded": (6, 2), "long-range": (2, 2)}),
        (
            "construction",
            {
                "core arguments": (3, 1),
                "root": (2, 0),
                "subordination": (1, 1),
                "punctuation": (1, 1),
                "relativization": (1, 1),
            },
        ),
        ("proper-nouns", {"without": (3, 1), "with": (5, 3)}),
        ("seen", {"seen": (3, 1), "unseen": (5, 3)}),
        ("comment:genre", {"(none)": (5, 3), "tale": (3, 1)}),
        ("misc:Kind", {"(none)": (7, 3), "x": (1, 1)}),
        ("pattern:subject-of-clause", {"other": (7, 3), "matched": (1, 1)}),
    ],
)
def test_words_and_errors_in_each_group(analysis, dimension, expected):
    table = analysis.breakdown(dimension).query("system == 'guess'")
    assert dict(zip(table[dimension], zip(table["words"], table["errors"]))) == expected


def test_relations_confusions_and_changes(analysis):
    relations = analysis.relations().query("system == 'guess'").set_index("relation")
    assert list(relations.loc["nsubj", ["precision", "recall", "f1"]]) == pytest.approx([100, 200 / 3, 80])
    assert list(relations.loc["obj", ["gold", "predicted", "correct"]]) == [0, 1, 0]
    assert analysis.confusion("relation").loc["nsubj", "obj"] == analysis.confusion("pos").loc["PROPN", "NOUN"] == 1
    assert analysis.confusion("head-pos").loc["NOUN", "VERB"] == 1
    assert list(analysis.changes("relation")[["fixed", "broke"]].sum()) == [4, 0]
    with pytest.raises(UsageError, match="did you mean 'depth'"):
        analysis.breakdown("dept")


def test_by_the_rule_that_made_the_arc(tmp_path):
    convert_files(SAMPLE, "urdu-cle", tmp_path / "gold.conllu")
    convert_files(SAMPLE, SAMPLE.with_name("fewer-rules"), tmp_path / "system.conllu", trace=True)
    table = analyze(tmp_path / "gold.conllu", [tmp_path / "system.conllu"]).breakdown("rule").set_index("rule")
    assert (table.loc["subject", "errors"], table.loc["clause-in-clause", "errors"]) == (0, 2)


@pytest.mark.parametrize("punctuation", [True, False])
def test_real_dependency_tables_add_up(data, punctuation):
    gum = data / "english-gum"
    analysis = analyze(gum / "dev.conllu", [gum / "dev.corenlp.conllu"], Settings(punctuation), train=gum / "as-saved")
    totals = analysis.scores["dev.corenlp"].totals
    for table in standard_tables(analysis, ["depth,direction"]):
        sums = table.frame.sum(numeric_only=True)
        if "words" in sums:
            assert (sums["words"], sums["words"] - sums["errors"]) == (totals["gold"], totals["las"]), table.name
        else:
            assert list(sums[["gold", "predicted", "correct"]]) == [totals["gold"], totals["system"], totals["las"]]
    assert {analysis.confusion(name).to_numpy().sum() for name in analysis.CONFUSIONS} == {totals["gold"]}


@pytest.mark.parametrize("punctuation", [True, False])
def test_real_bracket_tables_add_up(data, punctuation):
    folder = data / "evalb/urdu-predicted-tags"
    analysis = analyze(folder / "gold.ptb", [folder / "system.ptb"], Settings(punctuation))
    totals = analysis.scores["system"].totals
    for table in standard_tables(analysis, ["label,width"]):
        assert list(table.frame[["gold", "predicted", "correct"]].sum()) == [
            totals["gold"],
            totals["system"],
            totals["labelled"],
        ]
    assert analysis.confusion("pos").to_numpy().trace() == totals["tags"]


def test_exports_keep_labels_as_text(file, tmp_path):
    path = file("a.conllu", conllu_text(r"a/=1+1/0/root b/<b>&_\x|/1/dep"))
    export_tables(analyze(path, [path]), out := tmp_path / "tables")
    with (out / "by-pos.csv").open(encoding="utf-8-sig") as stream:
        assert [row["pos"] for row in csv.DictReader(stream)] == ["'=1+1", r"<b>&_\x|"]
    assert [row["pos"] for row in json.loads((out / "by-pos.json").read_text())] == ["=1+1", r"<b>&_\x|"]
    assert r"\textless{}b\textgreater{}\&\_\textbackslash{}x\textbar{} & a & 1" in (out / "by-pos.tex").read_text()
    assert r"| \<b\>\&\_\\x\| | a | 1" in (out / "by-pos.md").read_text()
    assert r"<b>&_\x|" in ElementTree.parse(out / "by-pos.svg").getroot().itertext()


def test_a_faultless_system_with_many_tags(file):
    path = file("a.conllu", conllu_text(*(f"w/T{number}/0/root" for number in range(300))))
    assert set(analyze(path, [path]).breakdown("pos")["exact_match"]) == {100}
