"""Hugging Face encoders: tiny untrained ones, of several architectures."""

import json
import shutil

import pytest
import transformers
from helpers import SAMPLE, SMALL, yaml_pairs
from safetensors.torch import load_file, save_file

from treewright.parsers import Parser, parse_files, run_experiment, train
from treewright.parsers.models import modelfile
from treewright.treebanks import DataError, UsageError, read

SETTINGS = [*SMALL, "epochs=1", "features=contextual", "transformer=encoder", "transformer-layers=1"]


@pytest.fixture
def folder(encoder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return shutil.copytree(encoder[0].removeprefix("transformer="), tmp_path / "encoder")


def fit(*settings, output="model"):
    train("default", SAMPLE, SAMPLE, output, [*SETTINGS, *settings])
    return parsed(output)


def parsed(model):
    return list(Parser(model).parse_trees(read(SAMPLE)))


def change_weights(folder):
    weights = load_file(folder / "model.safetensors")
    save_file({name: -weight for name, weight in weights.items()}, folder / "model.safetensors")


def change_tokenizer(folder):
    pieces = transformers.AutoTokenizer.from_pretrained(folder).get_vocab()
    pieces["a"], pieces["e"] = pieces["e"], pieces["a"]
    transformers.BertTokenizer(vocab=pieces, do_lower_case=False).save_pretrained(folder)


def change_activation(folder):
    settings = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(settings | {"hidden_act": "relu"}))


@pytest.mark.parametrize("tuned", [0, 1])
@pytest.mark.parametrize("change", [change_weights, change_tokenizer, change_activation])
def test_another_encoder_under_the_same_name_is_refused(folder, change, tuned):
    before = fit(f"tuned-layers={tuned}")
    transformers.AutoModel.from_pretrained(folder).save_pretrained(folder)
    assert parsed("model") == before
    change(folder)
    with pytest.raises(DataError, match="other weights or another tokenizer"):
        Parser("model")


def test_an_experiment_trains_again_with_another_encoder(folder, file, tmp_path):
    path = file("e.yaml", f"recipe: default\ntrain: {SAMPLE}\ndev: {SAMPLE}\nset: {{{yaml_pairs(SETTINGS)}}}\n")
    started = []
    for _ in range(2):
        run_experiment(path, progress=started.append)
    assert len(started) == 1
    change_weights(folder)
    run_experiment(path, progress=started.append)
    assert len(started) == 2
    (predictions,) = tmp_path.glob("e-results/*.ptb")
    assert next(read(predictions)).comments[-1] == "# predicted = TAGS PHRASES"


def test_a_relative_folder_is_found_from_elsewhere_and_after_a_move(folder, tmp_path, monkeypatch):
    before = fit()
    (tmp_path / "moved").mkdir()
    monkeypatch.chdir(tmp_path / "moved")
    assert parsed("../model") == before
    for name in "model", "encoder":
        shutil.move(tmp_path / name, name)
    monkeypatch.chdir(tmp_path)
    assert parsed("moved/model") == before


def test_a_model_without_a_digest_opens(folder, tmp_path, monkeypatch):
    before = fit()
    tensors, record = modelfile.load("model")
    del record["encoder"], record["rules"]
    record["recipe"]["transformer"] = "encoder"
    modelfile.save("model", tensors, record)
    monkeypatch.chdir(folder)
    assert parsed(tmp_path / "model") == before


def test_an_encoder_s_files_are_inputs(folder):
    fit()
    with pytest.raises(UsageError, match="would replace an input"):
        fit(output=folder / "model.safetensors")
    with pytest.raises(UsageError, match="would replace an input"):
        parse_files(SAMPLE, Parser("model"), folder / "tokenizer.json", "ptb")


def test_an_encoder_s_own_code_is_never_offered(folder, capsys, monkeypatch):
    asked = []
    monkeypatch.setattr("builtins.input", lambda question: asked.append(question) or "n")
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}))
    with pytest.raises(UsageError, match="custom code"):
        fit()
    assert (asked, capsys.readouterr().out) == ([], "")


def test_a_folder_that_lacks_a_part_is_refused(folder):
    weights = load_file(folder / "model.safetensors")
    save_file({name: own for name, own in weights.items() if "query" not in name}, folder / "model.safetensors")
    with pytest.raises(UsageError, match="lacks weights"):
        fit()
    for path in folder.glob("tokenizer*"):
        path.unlink()
    with pytest.raises(UsageError, match="no tokenizer files"):
        fit()


def test_other_architectures_work_or_are_refused(folder):
    size = transformers.AutoConfig.from_pretrained(folder).vocab_size
    sizes = {"vocab_size": size, "hidden_size": 8, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = transformers.LongformerConfig(**sizes, intermediate_size=8, attention_window=[4, 4], pad_token_id=0)
    transformers.LongformerModel(config).save_pretrained(folder)
    assert [own.forms for own in fit()] == [own.forms for own in read(SAMPLE)]
    transformers.T5Config(**sizes).save_pretrained(folder)
    with pytest.raises(UsageError, match="with a decoder; name an encoder"):
        fit()
    transformers.GPT2Config(**sizes).save_pretrained(folder)
    transformers.GPT2Tokenizer(vocab={"a": 0, "<|endoftext|>": 1}, merges=[]).save_pretrained(folder)
    with pytest.raises(UsageError, match="no marks for a sentence's ends"):
        fit()
