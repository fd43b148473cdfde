"""Parsing without torch."""

import subprocess
import sys

import numpy as np
import onnx
import pytest
from grammar import HELD_OUT, write_split
from helpers import ROOT, SMALL

from treewright.parsers import Parser, train
from treewright.parsers.data.examples import words_of
from treewright.parsers.exported.checking import require_plain
from treewright.parsers.models import modelfile
from treewright.parsers.models.prediction import predict
from treewright.treebanks import DataError, UsageError

STORED = ROOT / "tests/stored"
PLAIN_INSTALL = """
import sys
sys.modules.update(dict.fromkeys(["torch", "numba", "onnx", "sklearn", "gensim", "matplotlib"]))
from treewright.app import main
sys.exit(main())
"""


def plainly(*arguments):
    command = [sys.executable, "-c", PLAIN_INSTALL, *map(str, arguments)]
    return subprocess.run(command, input="بلی سو رہی ہے۔", capture_output=True, encoding="utf-8")


def test_a_plain_install_parses_and_names_the_extra_for_the_rest():
    assert "\tnsubj\t" in plainly("parse", "-", "--model", "urdu-ud").stdout
    assert "(NP-SUBJ (NN بلی))" in plainly("parse", "-", "--model", "urdu", "--to", "ptb").stdout
    for arguments in [
        ["parse", "-", "--model", STORED / "1/graph.model"],
        ["train", "default", "--train", "a", "--dev", "b", "-o", "c"],
    ]:
        assert plainly(*arguments).stderr.endswith('-m pip install "treewright[parsers]"\n')


def test_each_feature_is_exported_as_torch_runs_it(tmp_path):
    """The layers are too small to be rounded to bytes."""
    sizes = [
        "hidden=8",
        "bottleneck=8",
        "output-size=8",
        *(f"{name}-size=4" for name in ("word", "ngram", "character", "unit", "tag")),
    ]
    features = ["features=word,ngrams,characters,syllables,morphemes", "tags=input"]
    files = write_split(tmp_path, "dev")
    train("default", files[0], files[0], tmp_path / "model", [*SMALL, *sizes, *features, "epochs=4"])
    parser = Parser(tmp_path / "model")
    examples = [words_of(sentence, parser.recipe.input_columns) for sentence in HELD_OUT]
    for ours, theirs in zip(parser.analyse(examples), predict(parser.network, examples, ["dependencies"]), strict=True):
        assert (ours.tags, ours.arcs) == (theirs.tags, theirs.arcs)
        assert ours.confidences == pytest.approx(theirs.confidences, abs=1e-4)


def test_a_field_cannot_hide_behind_a_long_key():
    with pytest.raises(ValueError, match="damaged"):
        require_plain(bytes.fromhex("BA 80 80 80 10 00"))


@pytest.mark.parametrize("name", ["upos", "relations"])
def test_a_list_of_labels_must_fit_its_graph(tmp_path, name):
    arrays, record = modelfile.load(STORED / "2/graph.model")
    del record["vocabularies"][name][1:]
    modelfile.save(tmp_path / "model", arrays, record)
    with pytest.raises(DataError, match=f"other {name} than its list"):
        list(Parser(tmp_path / "model").parse("Kedi gördü."))


def test_a_runtime_that_does_not_load_is_no_fault_of_the_model(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(UsageError, match="ONNX Runtime does not load"):
        Parser("urdu")


def refer_to_a_file(model):
    weight = model.graph.initializer[0]
    onnx.external_data_helper.set_external_data(weight, "other.bin")
    weight.ClearField("raw_data")


def add_a_loop(model):
    model.graph.node.append(onnx.helper.make_node("Loop", [], ["never"], body=onnx.GraphProto()))


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (refer_to_a_file, "data in another file"),
        (add_a_loop, "loops or branches"),
        (lambda model: setattr(model.graph.node[0], "domain", "com.microsoft"), "unknown operator"),
        (lambda model: model.graph.node.pop(), "a damaged model"),
    ],
)
def test_a_graph_that_does_more_than_compute_is_refused(tmp_path, spoil, words):
    arrays, record = modelfile.load(STORED / "2/graph.model")
    model = onnx.load_from_string(arrays["onnx/encoder"].tobytes())
    spoil(model)
    arrays["onnx/encoder"] = np.frombuffer(model.SerializeToString(), np.uint8)
    modelfile.save(tmp_path / "model", arrays, record)
    with pytest.raises(DataError, match=words):
        list(Parser(tmp_path / "model").parse("Kedi gördü."))
