"""An experiment's rows are what their names say, and its folder holds one run's results."""

import pytest
from grammar import write_split

from treewright.evaluation import analyze, export_tables
from treewright.parsers import describe_model, run_experiment
from treewright.treebanks import DataError, UsageError, read

START = "recipe: malt-eager\ntrain: train.conllu\ndev: dev.conllu\n"


@pytest.fixture
def run(file, tmp_path):
    """Gives the table."""
    write_split(tmp_path, "train", 12)
    write_split(tmp_path, "dev")

    def run(text, *settings, start=START, output="out"):
        return run_experiment(file("e.yaml", start + text), tmp_path / output, settings)

    return run


def used(folder, key):
    """The key's value in each model, by the name of its row."""
    models = sorted(folder.glob("*.model"))
    return [(path.name.rsplit("-seed", 1)[0], describe_model(path)["recipe"].get(key)) for path in models]


@pytest.mark.parametrize(
    ("text", "settings", "key", "wanted"),
    [
        ("grid: {seed: [2, 3]}", [], "seed", [("seed=2", 2), ("seed=3", 3)]),
        ("set: {seed: 4}", [], "seed", [("malt-eager", 4)]),
        ("variants: {a: {seed: 4}, b: {}}", [], "seed", [("a", 4), ("b", 1)]),
        ("variants: {a: {recipe: seeded.yaml}}", [], "seed", [("a", 7)]),
        ("variants: {a: {recipe: seeded.yaml}}\nseeds: [2]", [], "seed", [("a", 2)]),
        ("seeds: [1, 2]", ["seed=5"], "seed", [("malt-eager", 5)]),
        ("grid: {cost: [0.001, 1]}", ["cost=0.1"], "cost", [("cost=0.1", 0.1)]),
        ("variants: {a: {cost: 1}, b: {}}", ["cost=0.1"], "cost", [("a_cost=0.1", 0.1), ("b", 0.1)]),
        ("set: {epochs: 1}\nvariants: {a: {}, b: {recipe: korean}}", [], "epochs", [("a", None), ("b", 1)]),
        ("set: {recipe: default, epochs: 1, folding: '{a: b}'}", [], "folding", [("default", {"a": "b"})]),
    ],
)
def test_rows_are_named_by_what_was_used(run, file, tmp_path, text, settings, key, wanted):
    file("seeded.yaml", "extends: malt-eager\nseed: 7\n")
    table = run(text, *settings)
    assert used(tmp_path / "out", key) == wanted
    assert [name.replace(" ", "_") for name in table["variant"].unique()] == [name for name, _ in wanted]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("grid: {seed: [1, 2]}\nseeds: [3]", "4: the seed is set here and by `seeds`"),
        ("seeds: [1, 1]", "a seed is twice"),
        ("grid: {cost: [1, 1]}", "two rows would be called"),
        ("grid: {cost: []}", "4: the grid has no value"),
        ("grid: {epochs: [1, 2]}", "4: epochs would have no effect"),
        ("set: {hidden: 8}", "4: hidden would have no effect"),
        ("set: {recipe: default, functions: no}", "4: functions would have no effect on these files"),
        ("set: {recipe: turkish-joint, tasks: feats, threshold: 0.5}", "4: threshold would have no effect"),
        ("variants: {a: {cost: 1}}\ngrid: {cost: [2]}", "4: cost is in a variant and in the grid"),
        ("set: {recipe: [korean, default]}", "a run has one recipe"),
        ("set: {extends: korean}", "4: only a recipe's file"),
        ("segment: yes", "segment would have no effect"),
        ("variants: {a: {recipe: default, functions: no}}", "4: functions would have no effect on these files"),
    ],
)
def test_a_key_that_would_be_ignored_is_refused(run, tmp_path, text, words):
    with pytest.raises(DataError, match=words):
        run(text)
    assert not list(tmp_path.glob("out/*"))


def test_a_setting_that_no_run_uses_is_refused(run):
    with pytest.raises(UsageError, match="epochs would have no effect"):
        run("", "epochs=2")


def test_paths_in_settings_start_at_the_file(run, file, tmp_path):
    vectors = file("v.txt", "kedi 1 0\ngöl 0 1\n")
    run("set: {recipe: korean, epochs: 1, hidden: 8, vectors: v.txt}")
    assert used(tmp_path / "out", "vectors") == [("korean", str(vectors.resolve()))]


def test_a_rerun_leaves_only_its_own_results(run, file, tmp_path):
    mine = [file("out/by-hand.csv", "mine"), file("out/notes.conllu", "mine")]
    run("grid: {cost: [0.1, 1]}\nby: length")
    assert {"report.html", "by-length.md"} <= {path.name for path in tmp_path.glob("out/*")}
    table = run("grid: {cost: [0.1, 2]}")
    assert set(table["metric"]) == {"uas", "las"}  # the tags are input
    names = {path.name.split("-seed")[0] for path in tmp_path.glob("out/[!.]*") if path.suffix != ".model"}
    tables = {f"results.{extension}" for extension in ("csv", "json", "md", "tex")}
    assert names == {"cost=0.1", "cost=2", "signature.txt", *tables, *(path.name for path in mine)}
    (predictions,) = tmp_path.glob("out/cost=2*.conllu")
    comments = [f"# parser = {predictions.stem}.model", "# predicted = HEAD DEPREL"]
    assert all(own.comments == comments for own in read(predictions))


def test_work_files_are_made_again_but_never_over_an_input(run, tmp_path):
    start = "recipe: malt-eager\ntrain: train.conllu\n"
    assert run("", start=start).equals(run("", start=start))
    split = tmp_path / "out/split-train.conllu"
    before = split.read_bytes()
    with pytest.raises(UsageError, match="would replace an input"):
        run("test: out/split-train.conllu", start=start)
    assert split.read_bytes() == before
    with pytest.raises(UsageError, match="be read as its data"):
        run("", start="recipe: malt-eager\ntrain: out\n", output="out/inner")


def test_earlier_predictions_stay_if_they_are_an_input(run, tmp_path):
    run("set: {inputs: []}")
    (predictions,) = tmp_path.glob("out/*.conllu")
    before = predictions.read_bytes()
    with pytest.raises(UsageError, match="would replace an input"):
        run(f"test: {predictions}", "inputs=[]")
    run(f"test: {predictions}", "inputs=[]", "cost=1")
    assert predictions.read_bytes() == before


def test_an_experiment_and_a_report_keep_out_of_each_other_s_folders(run, tmp_path):
    analysis = analyze(tmp_path / "dev.conllu", {"gold": tmp_path / "dev.conllu"})
    export_tables(analysis, tmp_path / "report", samples=2)
    run("")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(UsageError, match="holds the results of an experiment"):
        export_tables(analysis, tmp_path / "out", samples=2)
    with pytest.raises(UsageError, match="holds the results of another command"):
        run("", output="report")
    assert sorted(tmp_path.rglob("*")) == before
