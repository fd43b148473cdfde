import json
import random
import subprocess
import sys
from itertools import product
from pathlib import Path

import pytest
from grammar import HELD_OUT, HELD_OUT_TREES, ROLES, small, write_split
from helpers import INPUTS, SAMPLE, SMALL, conllu_text, yaml_pairs
from safetensors.torch import load_file

from treewright.evaluation import score_sentences, score_trees
from treewright.parsers import Parser, Recipe, describe_model, load_recipe, run_experiment, train
from treewright.parsers.data.coining import Coiner
from treewright.parsers.data.examples import Example, to_sentence
from treewright.parsers.data.vocabulary import Vocabulary
from treewright.parsers.training.gold import gold_examples
from treewright.parsers.training.inheriting import with_earlier_vocabularies
from treewright.parsers.training.substitution import Substituter
from treewright.treebanks import DataError, UsageError, read, require_tree, to_text

TREES = list(read(SAMPLE))


def fit(path, recipe="default", *settings, files=SAMPLE, rules="urdu-cle", **options):
    train(recipe, files, files, path, [*SMALL, *settings], rules=rules, **options)
    return Parser(path)


def held_out_scores(folder, recipe, settings, further=()):
    files = [write_split(folder, name) for name in ("train", "dev")]
    train(
        recipe,
        *files,
        folder / "model",
        small(recipe, settings, ["epochs=30" if recipe.startswith("urdu") else "epochs=14", *further]),
    )
    parser = Parser(folder / "model")
    given = HELD_OUT if parser.recipe.input_columns else [own.forms for own in HELD_OUT]
    dependencies = score_sentences(HELD_OUT, parser.parse(given))
    phrases = score_trees(HELD_OUT_TREES, parser.parse_trees(given))
    scores = [dependencies["las"], phrases["f1"]]
    if not parser.recipe.input_columns:
        scores.append(dependencies["xpos"])
    return scores, phrases["function_accuracy"]


def test_a_model_that_has_learnt_nothing_misses_by_far(tmp_path):
    scores, _ = held_out_scores(tmp_path, "default", ["learning-rate=1e-9", "epochs=1"])
    assert max(scores) < 60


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
def test_each_recipe_parses_held_out_sentences(tmp_path, encoder, recipe):
    name, *settings = recipe.split()
    scores, functions = held_out_scores(tmp_path, name, settings, encoder)
    assert min(*scores, functions) > 90
    record, dev = describe_model(tmp_path / "model"), list(read(tmp_path / "dev.conllu"))
    las = score_sentences(dev, Parser(tmp_path / "model").parse(dev))["las"]
    assert record["curve"][record["best_epoch"] - 1]["las"] == pytest.approx(las, abs=0.5)
    assert ("xpos" in record["curve"][0]) == (record["recipe"]["tags"] == "predicted")


def test_crossing_arcs_features_and_universal_tags_are_learnt(file, tmp_path):
    def sentences(name, pairs):
        clauses = [f"{noun}/NOUN/2/nsubj {verb}/VERB/0/root" for noun, verb in pairs]
        text = conllu_text(*clauses, *(f"{clause} hooting/VERB/1/acl" for clause in clauses))
        return file(name, text.replace("NOUN\t_\t_", "NOUN\t_\tNumber=Plur"))

    pairs = list(product(["Owls", "Mice", "Bats"], ["came", "hid", "left"]))
    held_out = list(read(sentences("test.conllu", pairs[::4])))
    path = sentences("a.conllu", [pair for pair in pairs if pair not in pairs[::4]])
    parser = fit(tmp_path / "model", "default", "epochs=60", files=path, rules=None)
    assert [own.words for own in parser.parse(own.forms for own in held_out)] == [own.words for own in held_out]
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
    settings = [part for setting in [*SMALL, "dropout=0.2", "epochs=16"] for part in ("--set", setting)]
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
    assert (record["recipe"]["epochs"], len(record["curve"]), len(record["data"]["train"][1]["sha256"])) == (16, 16, 64)
    (tmp_path / "again.yaml").write_text(cli("model", "resumed").stdout)
    assert load_recipe(tmp_path / "again.yaml").as_dict() == record["recipe"]


def test_training_starts_from_a_wider_model(tmp_path):
    sentences, _ = write_split(tmp_path, "train")
    first = train("default", sentences, sentences, tmp_path / "wide", [*SMALL, "epochs=8"])
    settings = [*SMALL, "epochs=1", "learning-rate=1e-9", f"start={tmp_path / 'wide'}"]
    record = train("default", sentences, sentences, tmp_path / "narrow", [*settings, "hidden=40", "bottleneck=40"])
    assert record["curve"][0]["las"] > 80
    assert len(record["earlier_model"]) == 64
    again = train("default", sentences, sentences, tmp_path / "again", [*settings, 'folding={" ": ""}'])
    assert again["curve"][0]["las"] == pytest.approx(first["curve"][first["best_epoch"] - 1]["las"], abs=0.01)
    with pytest.raises(UsageError, match="fewer layers or units"):
        train("default", sentences, sentences, tmp_path / "wider", [*settings, "hidden=64"])


def test_a_few_new_sentences_make_a_model_forget_nothing(file, tmp_path):
    def columns(model):
        return [sentence.words for sentence in Parser(model).parse("بچے باغ میں کھیل رہے ہیں۔ وہ کتابیں نہیں پڑھتے۔")]

    mine = file("mine.conllu", to_text(next(Parser("urdu-ud").parse("بلی سو رہی ہے۔"))))
    train("urdu", mine, mine, tmp_path / "model", ["start=urdu-ud", "epochs=1", "learning-rate=1e-9"])
    assert columns(tmp_path / "model") == columns("urdu-ud")
    ours = {"relations": Vocabulary(["k1", "root", "punct"])}
    assert with_earlier_vocabularies(ours, "urdu-ud", Recipe().settings.spelling()) == ours


def test_a_teacher_outweighs_wrong_annotation(tmp_path):
    files = write_split(tmp_path, "train")
    train("default", files, files, tmp_path / "teacher", [*SMALL, "epochs=10"])
    text = files[0].read_text(encoding="utf-8")
    wrong = tmp_path / "wrong.conllu"
    wrong.write_text(text.replace("nsubj", "*").replace("\tobj", "\tnsubj").replace("*", "obj"), encoding="utf-8")
    settings = [*SMALL, "epochs=10", "coining=0.5", f"teacher={tmp_path / 'teacher'}"]
    record = train("default", wrong, files[0], tmp_path / "pupil", settings)
    assert len(record["teacher"]) == 64
    parsed = Parser(tmp_path / "pupil").parse(HELD_OUT)
    pairs = [pair for gold, ours in zip(HELD_OUT, parsed) for pair in zip(gold.words, ours.words)]
    swapped = [gold.deprel == ours.deprel for gold, ours in pairs if gold.deprel in ("nsubj", "obj")]
    assert sum(swapped) > len(swapped) / 2  # the annotation alone would give none
    wrong.write_text(text.replace("nsubj", "subject"), encoding="utf-8")
    with pytest.warns(UserWarning, match="does not teach them: relations"):
        train("default", wrong, wrong, tmp_path / "pupil", [*settings, "epochs=1"])
    with pytest.raises(UsageError, match="lacks labels that these files have"):
        train("default", SAMPLE, SAMPLE, tmp_path / "pupil", settings)


def test_coined_words_keep_their_endings_and_their_tags():
    tags = {"upos": ["NOUN", "VERB"]}
    examples = [Example(["owls", "hunted"], tags), Example(["mice", "hid"], tags), Example(["bats", "soared"], tags)]
    chance = random.Random(1)
    varied = [new for _ in range(30) for new in Coiner(examples).varied(examples, 0.9, chance)]
    assert {new.forms[0] for new in varied} == set(map("".join, product(["ow", "mi", "ba"], ["ls", "ce", "ts"])))
    assert {new.forms[1] for new in varied} == {"hunted", "hid", "soared", "hunred", "soated"}
    assert examples[0].forms == ["owls", "hunted"]


def test_swapped_subtrees_leave_sentences_of_the_language():
    gold = gold_examples([*HELD_OUT, *HELD_OUT_TREES], Recipe().settings, None)
    varied = Substituter(gold).varied(0.99, random.Random(1))
    assert sum(new.forms != old.forms for new, old in zip(varied, gold)) > len(gold) / 2
    for example in varied:
        words = require_tree(to_sentence(example)).words
        assert all(word.head > word.id for word in words[:-1])
        phrases = {end: label for (_, end), label in example.chains.items() if label != "S"}
        assert phrases == {word.id: ROLES[word.deprel][-1] for word in words if word.deprel in ROLES}
        assert all(word.feats == f"Case={ROLES[word.deprel][0]}" for word in words if word.deprel in ROLES)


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
        ("cost=1", "a setting of the malt family"),
    ],
)
def test_bad_settings(setting, words):
    with pytest.raises(UsageError, match=words):
        load_recipe("urdu-single", [setting])


def test_training_refuses_before_it_starts(file, tmp_path):
    with pytest.raises(DataError, match="word 1 has no HEAD"):
        fit(tmp_path / "model", files=INPUTS / "unparsed-heads.conllu")
    with pytest.raises(DataError, match="not a whole Treewright model"):
        fit(file("notes.txt", "precious"))
    with pytest.raises(FileNotFoundError):
        fit(tmp_path / "nowhere/model")
    with pytest.raises(UsageError, match="cannot be used"):
        fit(tmp_path / "model", device="cuda:99")


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"plot": "curve.jpg"}, UsageError, "end the plot's name"),
        ({"plot": "nowhere/curve.svg"}, FileNotFoundError, "nowhere"),
        ({"output": "m.svg", "plot": "m.svg"}, UsageError, "two results"),
        ({"output": "-"}, UsageError, "a model is one file"),
        ({"output": "data/a.ptb"}, UsageError, "would replace an input"),
        ({"output": "v.svg"}, UsageError, "would replace an input"),
        ({"plot": "v.svg"}, UsageError, "would replace an input"),
        ({"output": "r.yaml"}, UsageError, "would replace an input"),
        ({"output": "b", "dev": "b.checkpoint"}, UsageError, "would replace an input"),
        ({"device": "meta"}, UsageError, "cannot be used"),
        *(
            ({name: 3.5}, UsageError, "expected")
            for name in "recipe train dev output settings rules plot device format encoding progress".split()  # noqa: SIM905
        ),
        ({"settings": {"epochs": 1}}, UsageError, "key=value"),
        ({"train": []}, UsageError, "at least one"),
    ],
)
def test_nothing_is_trained_for_a_call_that_must_fail(file, tmp_path, monkeypatch, options, error, words):
    monkeypatch.chdir(tmp_path)
    inputs = [file(name, SAMPLE.read_bytes()) for name in ("data/a.ptb", "b.checkpoint")]
    inputs += [file("v.svg", "a 1 2\nb 2 1\n"), file("r.yaml", "vectors: v.svg\nepochs: 1\n")]
    before = {path: path.read_bytes() for path in inputs}
    steps = []
    arguments = {"recipe": "r.yaml", "train": "data", "dev": "data", "output": "model"}
    with pytest.raises(error, match=words):
        train(**arguments | {"progress": lambda *step: steps.append(step)} | options)
    assert not steps
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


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
