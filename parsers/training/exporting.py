"""Exporting a network's parts as ONNX graphs, with the large layers in whole numbers of a byte each."""

import io
import logging
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ...treebanks.support.extras import require
from ..data.batches import Batch
from ..data.examples import Example
from ..exported.running import GRAPHS, Array, import_runtime
from ..families.base import Network, Part

_OPSET = 17
_SAMPLES = 3  # sentences with which the parts are traced
_WORTH_QUANTIZING = 20_000  # weights in one part
_TABLE = ".table.weight"


def exported(network: Network[Any], examples: list[Example]) -> dict[str, Array]:
    """The graphs as bytes, under their names in a model's file. There are none if the family exports nothing."""
    network.cpu().eval()
    with torch.no_grad():
        parts = network.traced_parts(Batch(examples[:_SAMPLES], torch.device("cpu")))
        return {GRAPHS + name: np.frombuffer(_graph(network, *part), np.uint8) for name, part in parts.items()}


class _AsModule(nn.Module):
    def __init__(self, network: Network[Any], part: Part) -> None:
        super().__init__()
        self.network = network
        self._part = part

    def forward(self, *inputs: Tensor) -> tuple[Tensor, ...]:
        return self._part(*inputs)


def _graph(network: Network[Any], part: Part, inputs: tuple[Tensor, ...]) -> bytes:
    onnx = require("onnx", "parsers")
    names = [f"input{number}" for number in range(len(inputs))]
    # Every axis may change, but for the last one of vectors.
    axes = {name: range(value.dim() - value.is_floating_point()) for name, value in zip(names, inputs)}
    stream = io.BytesIO()
    # torch's newer exporter needs a further package, and takes longer than a small model's training.
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            _AsModule(network, part).eval(),
            inputs,
            stream,  # type: ignore[arg-type]
            input_names=names,
            dynamic_axes={name: {axis: f"{name}_{axis}" for axis in axes[name]} for name in names},
            opset_version=_OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(stream.getvalue())
    for table in [weight for weight in model.graph.initializer if weight.name.endswith(_TABLE)]:
        _make_input(model.graph, table, onnx)
    if sum(np.prod(weight.dims) for weight in model.graph.initializer) >= _WORTH_QUANTIZING:
        return _quantized(model)
    return bytes(model.SerializeToString())


def _make_input(graph: Any, table: Any, onnx: Any) -> None:
    """Under the name that the table has among the weights."""
    name = table.name.removeprefix("network.")
    graph.input.append(onnx.helper.make_tensor_value_info(name, table.data_type, table.dims))
    for node in graph.node:
        node.input[:] = [name if value == table.name else value for value in node.input]
    graph.initializer.remove(table)


def _quantized(model: Any) -> bytes:
    """Weights have seven bits, since sums of eight overflow on processors without VNNI instructions."""
    import_runtime()
    from onnxruntime.quantization import quantize_dynamic

    silenced = logging.root.manager.disable
    logging.disable(logging.WARNING)  # it logs advice
    try:
        with TemporaryDirectory() as folder:
            path = Path(folder, "quantized.onnx")
            quantize_dynamic(model, path, op_types_to_quantize=["LSTM", "MatMul"], per_channel=True, reduce_range=True)
            return path.read_bytes()
    finally:
        logging.disable(silenced)
