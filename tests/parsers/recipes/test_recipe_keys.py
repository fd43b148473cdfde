"""Each setting is honoured or refused."""

import re
import warnings
from functools import cache

import pytest
import torch
from grammar import HELD_OUT, small, write_split
from helpers import SAMPLE, conllu_text
from msgspec.structs import replace
from safetensors.torch import load_file

from treewright.parsers import Parser, Recipe, built_in_recipes, describe_model, load_recipe, train
from treewright.parsers.models.devices import has_bfloat16
from treewright.treebanks import DataError, UsageError, to_text
from treewright.treebanks.files.reading import Numbering
from treewright.treebanks.support.yamlfile import fields_of

FAMILIES = {
    "graph": "default",
    "labelling": "urdu-multitask features=word tags=predicted",
    "joint": "turkish-joint",
    "transition": "korean features=word",
    "malt": "malt-eager",
}
TINY = ["epochs=2", "hidden=8", "output-size=8", "character-size=4", "unit-size=4", "vector-size=4", "batch-words=999"]
CONTEXTUAL = "features=contextual"
# For each key: a changed value, then the settings under which it counts in some family
CHANGES = {
    "tags": "input",
    "pos": "upos tags=input",
    "inputs": "feats",
    "structures": "phrases",
    "functions": "no",
    "lemmas": "no",
    "tokens": "no",
    "abbreviations": "kedi",
    "initials": "kedi",
    "nfkc": "no",
    "folding": "{e: a}",
    "inner-folding": "{e: a}",
    "lookalikes": "{e: a}",
    "endings": "{e: i}",
    "substitution": "0.1",
    "coining": "0.9",
    "start": "earlier",
    "teacher": "earlier",
    "features": "characters",
    "word-size": "5",
    "ngram-size": "5",
    "character-size": "6 features=characters",
    "unit-size": "6 features=syllables",
    "tag-size": "5 tags=input",
    "max-words": "1",
    "max-ngrams": "2",
    "vectors": "vectors.txt",
    "vector-size": "5 features=word2vec",
    "transformer": f"other {CONTEXTUAL}",
    "transformer-layers": f"0,1 {CONTEXTUAL}",
    "pooling": f"mean-and-last {CONTEXTUAL} pooling=mean",
    "tuned-layers": f"1 {CONTEXTUAL}",
    "layers": "1",
    "hidden": "12",
    "bottleneck": "4",
    "output-size": "12",
    "decoder": "eisner",
    "sharing": "none",
    "phrase-scheme": "absolute",
    "dependency-scheme": "hexa",
    "tasks": "feats",
    "lexicon": "lexicon.txt",
    "morpheme-epochs": "1",
    "threshold": "0.01",
    "flow": "sum",
    "window": "1,1 flow=sum",
    "long-window": "1,1 flow=sum",
    "long-sentence": "2 flow=sum long-window=1,1",
    "stacking": "separate",
    "masking": "no",
    "proper-nouns": "NNG",
    "ensemble": "yes features=syllables,morphemes",
    "horizon": "1",
    "max-underivable": "0",
    "system": "arc-standard",
    "cost": "1",
    "epochs": "3",
    "min-steps": "3",
    "batch-words": "40",
    "learning-rate": "0.1",
    "schedule": "restarts",
    "restart-epochs": "1 schedule=restarts",
    "patience": "1",
    "transformer-learning-rate": f"0.1 {CONTEXTUAL} tuned-layers=1",
    "weight-decay": "9",
    "dropout": "0.5",
    "word-dropout": "0.4",
    "averaging": "0.9",
    "seed": "2",
    "precision": "bfloat16",
    "family": "labelling",
}
# Where the family's recipe has that value already
OTHERWISE = {"tags": "predicted", "pos": "xpos", "decoder": "mst", "family": "graph", "pooling": "mean"}
OTHERWISE |= {"lemmas": "yes", "tokens": "yes"}
# A limit shows only in a run that reaches it.
REACHING = {"patience": ["epochs=3", "learning-rate=1e-9"], "restart-epochs": ["epochs=3"]}


@pytest.fixture(scope="module")
def outcome(tmp_path_factory, encoder):
    """All that a training makes, apart from the recipe that it records."""
    import transformers

    folder = tmp_path_factory.mktemp("keys")
    sentences, trees = write_split(folder, "train", 8)
    head_first_with_a_glued_comma = (
        "1\tgör\tgör\tVERB\tVV\t_\t0\troot\t_\tSpaceAfter=No\n"
        "2\t,\t,\tPUNCT\tSP\t_\t1\tpunct\t_\t_\n"
        "3\tkedi\tkedi\tNOUN\tNNG\t_\t1\tnsubj\t_\t_\n\n"
    )
    with sentences.open("a", encoding="utf-8") as stream:
        stream.write(head_first_with_a_glued_comma)
    (folder / "vectors.txt").write_text("kedi 1 0 0 0\ngöl 0 1 0 0\n", encoding="utf-8")
    (folder / "lexicon.txt").write_text("ke-di\n", encoding="utf-8")
    first = encoder[0].removeprefix("transformer=")
    transformers.AutoTokenizer.from_pretrained(first).save_pretrained(folder / "other")
    transformers.BertModel(transformers.AutoConfig.from_pretrained(first)).save_pretrained(folder / "other")

    @cache
    def run(recipe, settings, further):
        settings = small(recipe, settings, [*TINY, *encoder, *further])
        files = [sentences, trees] if recipe in ("default", "urdu-multitask") else sentences
        with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(action="ignore"):
            patch.chdir(folder)
            patch.setattr(
                "treewright.parsers.training.model_making.exported", lambda *_: {}
            )  # it takes most of the time
            record = train(recipe, files, files, "model", settings)
            parser = Parser("model")
        weights = {name: tensor.numpy().tobytes() for name, tensor in load_file(folder / "model").items()}
        parsed = list(parser.parse(HELD_OUT[:8])) if "dependencies" in parser.recipe.structures else []
        text = parser.splitter.split(["kedi. kedi. Gör"], "text", parser.splitter.tokenizer(None), Numbering())
        simple = parser.splitter.tokenizer("simple")("kedi.kedi. Gör")
        folded = parser.recipe.settings.spelling(["kedi"]).fold_all(["kede", "ﬁl"])
        losses = [epoch.get("loss") for epoch in record["curve"]]  # the weights show nothing after the best epoch
        return weights, losses, folded, list(map(to_text, [*parsed, *text, *simple]))

    run("default", (), ())
    (folder / "model").rename(folder / "earlier")
    return run


def test_every_key_has_a_change_to_try():
    assert set(CHANGES) == set(fields_of(Recipe)) - {"extends"}


@pytest.mark.parametrize("key", CHANGES)
def test_a_changed_value_is_refused_or_changes_the_run(outcome, key):
    value, *enabling = re.split(r"(?<!:) ", CHANGES[key])
    further = tuple(REACHING.get(key, ()))
    honoured = []
    for family, description in FAMILIES.items():
        recipe, *own = description.split()
        for context in dict.fromkeys([tuple(own), (*own, *enabling)]):
            try:
                load_recipe(recipe, context)
            except UsageError:
                continue
            before = load_recipe(recipe, context).as_dict().get(key)
            if key == "pos" and before == "auto":
                before = "upos" if family in ("joint", "malt") else "xpos"
            is_so = before == value or (before is False and value == "no")
            change = f"{key}={OTHERWISE[key] if is_so else value}"
            try:
                changed = outcome(recipe, (*context, change), further)
            except UsageError:
                continue
            except DataError as error:  # the run stops, and names the key or the value
                assert key in error.problem or value.upper() in error.problem
                honoured.append(family)
                continue
            assert changed != outcome(recipe, context, further), (family, context, change)
            honoured.append(family)
    assert honoured or (key == "precision" and not has_bfloat16(torch.device("cpu")))


@pytest.mark.parametrize("name", built_in_recipes())
def test_a_loaded_recipe_is_taken_as_it_is(name):
    assert load_recipe(load_recipe(name)).as_dict() == load_recipe(name).as_dict()


def test_settings_go_with_a_recipe_object(tmp_path):
    sentences, _ = write_split(tmp_path, "dev")
    recipe = load_recipe("malt-eager")
    for settings in ["cost=1"], "cost=1":
        assert train(recipe, sentences, sentences, tmp_path / "model", settings)["recipe"]["cost"] == 1
    assert "epochs" not in describe_model(tmp_path / "model")["recipe"]
    with pytest.raises(UsageError, match="epochs would have no effect"):
        train(replace(recipe, epochs=3), sentences, sentences, tmp_path / "model")
    with pytest.raises(UsageError, match="wrong value"):
        train(replace(recipe, cost="high"), sentences, sentences, tmp_path / "model")


def test_a_recipe_s_file_is_held_to_its_keys(file):
    path = file("r.yaml", "extends: default\ntransformer: bert\n")
    with pytest.raises(DataError, match=r"r\.yaml:2: transformer would have no effect: it needs contextual"):
        load_recipe(path)
    assert load_recipe(path, ["features=contextual"]).transformer == "bert"
    path = file("r.yaml", "extends: accurate\ntransformer: bert\n")
    assert "transformer" not in load_recipe(path, ["features=word"]).as_dict()


def test_paths_in_a_recipe_start_at_its_file(file, tmp_path):
    file("base/encoder/config.json", "{}")
    file("base/r.yaml", "extends: turkish-accurate\nvectors: v.txt\ntransformer: encoder\n")
    recipe = load_recipe(file("own/r.yaml", "extends: ../base/r.yaml\nlexicon: l.txt\n"))
    paths = [str(tmp_path.resolve() / name) for name in ("base/v.txt", "base/encoder", "own/l.txt")]
    assert [recipe.vectors, recipe.transformer, recipe.lexicon] == paths


def test_the_epochs_that_are_asked_for_are_trained(tmp_path):
    assert len(train("default", SAMPLE, SAMPLE, tmp_path / "model", ["epochs=2", "hidden=8"])["curve"]) == 2
    assert load_recipe("default", ["min-steps=9", "epochs=2"]).min_steps == 9


@pytest.mark.parametrize(
    ("recipe", "setting", "words"),
    [
        ("default", "functions=no", "no effect on these files: no phrases"),
        ("default", "structures=phrases,dependencies", "the files make it"),
        ("malt-eager", "inputs=lemma", "the files make it"),
        ("turkish-joint", "threshold=0.5", "no effect on these files: it needs segments"),
    ],
)
@pytest.mark.filterwarnings("ignore:the training files have no", "ignore:no word vectors")
def test_what_the_files_rule_out_is_refused(file, tmp_path, recipe, setting, words):
    path = file("a.conllu", conllu_text("Owls/NOUN/2/nsubj hoot/VERB/0/root"))
    with pytest.raises(UsageError, match=words):
        train(recipe, path, path, tmp_path / "model", [setting])


def test_rules_win_over_a_tree_s_other_dependencies_and_are_recorded(cli, file, tmp_path):
    sentences = file("old.conllu", "1\tOwls\t_\t_\tNNS\t_\t2\tOLD\t_\t_\n2\thunt\t_\t_\tVBP\t_\t0\troot\t_\t_\n\n")
    files = [file("t.ptb", "(S (NP-SBJ (NNS Owls)) (VP (VBP hunt)))\n"), sentences]
    with pytest.warns(UserWarning, match="take the pack's dependencies for their own: 1"):
        train("malt-eager", files, files, tmp_path / "model", rules="english-ud")
    assert set(Parser(tmp_path / "model").network.vocabularies["relations"].items) == {"nsubj", "root"}
    assert "# rules: english-ud (sha256 " in cli("model", "model").stdout
    with pytest.raises(UsageError, match="these files have none"):
        train("malt-eager", sentences, sentences, tmp_path / "model", rules="english-ud")
