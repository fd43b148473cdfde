"""Running a network's exported parts, with ONNX Runtime on one core."""

import os
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...treebanks.support.errors import UsageError
from .checking import require_plain

Array = NDArray[Any]
Run = Callable[..., list[Array]]  # a part's name and its inputs give its outputs
GRAPHS = "onnx/"  # it starts the names under which a model's file has its graphs, as bytes
_ONLY_FATAL = 4  # a level of logging; errors are raised as well


def import_runtime() -> Any:
    """Its official builds report their use to their maker, unless they are told not to before they start."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        raise UsageError(f"ONNX Runtime does not load ({error}); install the package onnxruntime again") from None
    onnxruntime.disable_telemetry_events()
    return onnxruntime


def has_graphs(arrays: Mapping[str, Array]) -> bool:
    return any(name.startswith(GRAPHS) for name in arrays)


class Graphs:
    """A `Run`. It raises ValueError for a graph that is damaged, or that does more than compute."""

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self._graphs = {name: array.tobytes() for name, array in arrays.items() if name.startswith(GRAPHS)}
        for graph in self._graphs.values():
            require_plain(graph)
        self._runtime = import_runtime()
        self._parts: dict[str, _Part] = {}

    def __call__(self, name: str, *inputs: Array) -> list[Array]:
        try:
            if name not in self._parts:
                self._parts[name] = _Part(self._runtime, self._graphs[GRAPHS + name], self._arrays)
            return self._parts[name](inputs)
        except MemoryError:
            raise
        except Exception as error:  # the runtime's errors have no class in common
            raise DamagedGraph(str(error)) from error


class DamagedGraph(ValueError):
    pass


class _Part:
    """The tables of vectors stand in the file once, as weights. A graph has them as inputs, under their names."""

    def __init__(self, runtime: Any, graph: bytes, weights: Mapping[str, Array]) -> None:
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = _ONLY_FATAL
        options.enable_mem_pattern = False  # no two batches have one shape
        options.add_session_config_entry("session.load_model_format", "ONNX")
        self._session = runtime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        names = [value.name for value in self._session.get_inputs()]
        self._tables = {name: weights[name].astype(np.float32) for name in names if name in weights}
        self._names = [name for name in names if name not in weights]

    def __call__(self, inputs: tuple[Array, ...]) -> list[Array]:
        outputs: list[Array] = self._session.run(None, self._tables | dict(zip(self._names, inputs, strict=True)))
        return outputs
