import json
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import INPUTS, SAMPLE, SMALL, conllu_text, yaml_pairs
from safetensors.torch import load_file

from treewright.converters import Converter
from treewright.evaluation import score_sentences, score_trees
from treewright.parsers import Parser, describe_model, load_recipe, run_experiment, train
from treewright.treebanks import DataError, UsageError, read

TREES = list(read(SAMPLE))
SENTENCES = list(Converter("urdu-cle").convert_all(TREES))


def fit(path, recipe="default", *settings, files=SAMPLE, rules="urdu-cle", **options):
    train(recipe, files, files, path, [*SMALL, *settings], rules=rules, **options)
    return Parser(path)


@pytest.mark.parametrize(
    "recipe",
    [
        "default",
        "default tags=input decoder=eisner",
        "accurate",
        "accurate tuned-layers=1 features=contextual transformer-learning-rate=0.003",
        "urdu-multitask phrase-scheme=cle",
        "urdu-single",
        "urdu-multitask tags=predicted phrase-scheme=tetra dependency-scheme=hexa features=ngrams",
        "urdu-single phrase-scheme=relative dependency-scheme=bracket features=characters",
    ],
)
def test_each_recipe_learns_the_sample(tmp_path, encoder, recipe):
    parser = fit(tmp_path / "model", *recipe.split(), "epochs=90", *encoder)
    dependencies = score_sentences(SENTENCES, parser.parse(SENTENCES))
    phrases = score_trees(TREES, parser.parse_trees(TREES))
    assert min(dependencies["las"], dependencies["xpos"], phrases["f1"], phrases["function_accuracy"]) > 90
    record = describe_model(tmp_path / "model")
    assert record["curve"][record["best_epoch"] - 1]["las"] == pytest.approx(dependencies["las"], abs=0.5)


def test_crossing_arcs_features_and_universal_tags_are_learnt(file, tmp_path):
    text = conllu_text(
        *["Owls/NOUN/2/nsubj came/VERB/0/root hooting/VERB/1/acl", "Mice/NOUN/2/nsubj hid/VERB/0/root"] * 3
    )
    path = file("a.conllu", text.replace("NOUN\t_\t_", "NOUN\t_\tNumber=Plur"))
    parser = fit(tmp_path / "model", "default", "epochs=60", files=path, rules=None)
    assert [own.words for own in parser.parse(own.forms for own in read(path))] == [own.words for own in read(path)]
    with pytest.raises(UsageError, match="no phrase trees"):
        list(parser.parse_trees([["Owls"]]))


def test_without_functions(tmp_path):
    parser = fit(tmp_path / "model", "default", "epochs=20", "functions=no", rules=None)
    labels = {node.label for own in parser.parse_trees(TREES) for node in own.root.walk() if node}
    assert "NP" in labels
    assert {label for label in labels if "-" in label} <= {"PP-G"}


def test_input_tags_must_be_there(tmp_path):
    parser = fit(tmp_path / "model", "default", "epochs=1", "tags=input")
    with pytest.raises(DataError, match=r"unparsed-heads\.conllu:3: this model takes XPOS"):
        list(parser.parse(read(INPUTS / "unparsed-heads.conllu")))


def weights(path):
    return {name: tensor.tolist() for name, tensor in load_file(path).items()}


def test_a_seed_repeats_and_a_killed_run_resumes(cli, tmp_path):
    settings = [part for setting in [*SMALL, "dropout=0.2", "epochs=40"] for part in ("--set", setting)]
    command = ["train", "default", "--train", SAMPLE, SAMPLE, "--dev", SAMPLE, "--rules", "urdu-cle", *settings, "-o"]
    cli(*command, "whole", "--plot", "curve.svg")
    process = subprocess.Popen(
        [Path(sys.executable).with_name("treewright"), *command, "resumed"], cwd=tmp_path, stderr=subprocess.PIPE
    )
    assert process.stderr.readline().startswith(b"epoch 1 ")
    process.kill()
    process.wait()
    assert "another recipe or other data" in cli(*command, "resumed", "--set", "seed=2", status=2).stderr
    assert not cli(*command, "resumed").stderr.startswith("epoch 1 ")
    assert weights(tmp_path / "resumed") == weights(tmp_path / "whole")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["curve.svg", "resumed", "whole"]
    record = json.loads(cli("model", "resumed", "--json").stdout)
    assert (record["recipe"]["epochs"], len(record["curve"]), len(record["data"]["train"][1]["sha256"])) == (40, 40, 64)
    (tmp_path / "again.yaml").write_text(cli("model", "resumed").stdout)
    assert load_recipe(tmp_path / "again.yaml").as_dict() == record["recipe"]


def test_vectors_from_a_file(file, tmp_path):
    vectors = file("vectors.txt", "2 3\nبلی 1 0 0\nnew 0 1 0\n")
    parser = fit(tmp_path / "model", "default", "epochs=1", "features=word2vec", f"vectors={vectors}")
    assert (parser.recipe.vector_size, set(parser.network.vocabularies["word2vec"].items[2:])) == (3, {"بلی", "new"})


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("epoch=3", "did you mean 'epochs'"),
        ("epochs=0", "more than 0"),
        ("dropout=1", "under 1"),
        ("tags=gold", "not allowed"),
        ("phrase-scheme=hexa", "no scheme for phrase"),
    ],
)
def test_bad_settings(setting, words):
    with pytest.raises(UsageError, match=words):
        load_recipe("default", [setting])


def test_training_refuses_before_it_starts(file, tmp_path):
    with pytest.raises(DataError, match="word 1 has no HEAD"):
        fit(tmp_path / "model", files=INPUTS / "unparsed-heads.conllu")
    with pytest.raises(DataError, match="not a whole Treewright model"):
        fit(file("notes.txt", "precious"))
    with pytest.raises(FileNotFoundError):
        fit(tmp_path / "nowhere/model")
    with pytest.raises(UsageError, match="cannot be used"):
        fit(tmp_path / "model", device="cuda:99")


def test_an_experiment_compares_and_resumes(file, tmp_path):
    settings = yaml_pairs(SMALL)
    text = f"recipe: default\ntrain: {SAMPLE}\ndev: {SAMPLE}\nrules: urdu-cle\nset: {{{settings}}}\nseeds: [1, 2]\n"
    path, folder, started = (
        file("e.yaml", text + "grid: {epochs: [1, 20], features: [[word, ngrams]]}"),
        tmp_path / "results",
        [],
    )
    table = run_experiment(path, folder, progress=started.append)
    brief, longer = table.query("metric == 'las'").itertuples()
    assert (longer.variant, longer.seeds, len(started)) == ("epochs=20 features=word+ngrams", 2, 4)
    assert brief.high < longer.low <= longer.score
    assert longer.p < 0.01
    next(folder.glob("epochs=1_*seed2*.model")).unlink()
    assert run_experiment(path, folder, progress=started.append).equals(table)
    assert started[4:] == ["epochs=1 features=word+ngrams, seed 2"]
    assert (folder / "results.tex").exists()
    with pytest.raises(DataError, match=r"e\.yaml:7: .*did you mean 'epochs'"):
        run_experiment(file("e.yaml", text + "grid: {epoch: [1]}"), folder)


def test_a_model_without_functions_gets_no_score_for_them(tmp_path):
    fit(tmp_path / "model", "default", "epochs=1", "functions=no")
    (epoch,) = describe_model(tmp_path / "model")["curve"]
    assert ("f1" in epoch, "function_accuracy" in epoch) == (True, False)
