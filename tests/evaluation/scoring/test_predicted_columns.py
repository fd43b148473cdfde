"""A column that a system only copied gets no score."""

import json

import pytest
from helpers import conllu_text, tree

from treewright.converters import Converter
from treewright.evaluation import analyze, compare, intervals, score, score_like_evalb, score_sentences, write_report
from treewright.treebanks import DataError, UsageError, read

GOLD = conllu_text(*["Owls/NOUN/2/nsubj hunt/VERB/0/root"] * 2).replace("_\tNOUN\t_\t_", "owl\tNOUN\tNNS\tNumber=Plur")
TREE = "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))\n"
COPIED = {"upos", "pos", "feats", "all_tags", "lemmas", "mlas", "blex"}


def predicting(columns, count=-1):
    return GOLD.replace("# sent_id", f"# predicted = {columns}\n# sent_id", count)


@pytest.fixture
def files(file):
    return file("gold.conllu", GOLD), file("system.conllu", predicting("XPOS HEAD DEPREL"))


@pytest.mark.parametrize(
    ("text", "unpredicted"),
    [
        (GOLD, set()),
        (predicting("XPOS HEAD DEPREL"), COPIED),
        (predicting("XPOS HEAD DEPREL", count=1), COPIED),
        (predicting("UPOS FEATS HEAD DEPREL"), {"xpos", "all_tags", "lemmas", "blex"}),
        (predicting("LEMMA UPOS XPOS FEATS HEAD"), {"las", "la", "exact_match", "clas", "mlas", "blex"}),
    ],
)
def test_which_metrics_have_a_score(file, text, unpredicted):
    scores = score(file("gold.conllu", GOLD), file("system.conllu", text))
    assert (set(scores.unpredicted), list(scores.unannotated)) == (unpredicted, ["elas", "eulas"])
    assert {*scores.scored, "elas", "eulas"} == set(intervals(scores)) == set(scores.metrics) - unpredicted


def test_no_figure_in_python(files):
    full, partial = (score(files[0], system) for system in files)
    with pytest.raises(UsageError, match="did not predict"):
        partial["upos"]
    assert set(compare(full, partial)) == set(compare(partial, full)) == set(full.metrics) - COPIED


def test_no_figure_in_text_or_json(cli, files):
    text = cli("score", files[0], files[1], files[0], "--intervals").stdout
    assert " ".join(text.split()).count("UPOS - not predicted") == 1
    result = json.loads(cli("score", *files, "--json").stdout)
    assert {key for key, value in result.items() if value is None} == set(result["unpredicted"]) == COPIED
    assert (result["counts"]["mlas"], result["xpos"]) == (None, 100)
    assert json.loads(cli("score", *files, "--json", "--pos", "xpos").stdout)["pos"] == 100


@pytest.mark.parametrize("order", [1, -1])
def test_no_figure_in_the_report_or_its_export(files, tmp_path, order):
    analysis = analyze(files[0], files[::order])
    write_report(analysis, tmp_path / "report.html", export=tmp_path / "tables")
    assert (tmp_path / "report.html").read_text().count(">not predicted<") == len(COPIED)
    rows = json.loads((tmp_path / "tables/scores.json").read_text())
    assert {row["system"] for row in rows if row["metric"] in COPIED} == {"gold"}
    assert [path.stem.rpartition("-")[2] for path in tmp_path.glob("tables/confusion-pos-*.csv")] == ["gold"]
    with pytest.raises(UsageError, match="did not predict"):
        analysis.confusion("pos", "system")


def test_copied_arcs_get_no_report(file):
    with pytest.raises(DataError, match="was copied"):
        analyze(file("gold.conllu", GOLD), file("system.conllu", predicting("UPOS")))


def test_trees_with_copied_tags(file):
    gold, system = file("gold.ptb", TREE), file("system.ptb", "# predicted = PHRASES\n" + TREE)
    assert score(gold, system).unpredicted == ["tagging"]
    assert score(gold, file("tagged.ptb", "# predicted = TAGS PHRASES\n" + TREE))["tagging"] == 100
    assert analyze(gold, system).confusions() == [("function", "system")]
    result = score_like_evalb(gold, system, file("a.prm", ""))
    assert (result.as_dict()["f1"], result.as_dict()["tagging"]) == (100, None)
    assert str(result).endswith("Tagging accuracy          = not predicted")


def test_arcs_converted_from_predicted_phrases_are_scored(file):
    converter = Converter("english-ud")
    converted = converter.convert_all(read(file("system.ptb", "# predicted = PHRASES\n" + TREE)))
    scores = score_sentences([converter.convert(tree(TREE))], converted)
    assert (scores["las"], "xpos" in scores.unpredicted) == (100, True)


@pytest.mark.parametrize(("columns", "f1"), [("HEAD DEPREL", None), ("MSeg", 100)])
def test_copied_segments(cli, file, columns, f1):
    path = file("a.conllu", predicting(columns).replace("nsubj\t_\t_", "nsubj\t_\tMSeg=Owl-s"))
    assert json.loads(cli("score", path, path, "--segments", "--json").stdout)["f1"] == f1
