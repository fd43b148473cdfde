"""Starting from the weights of an earlier model, in place of random ones."""

import re
import warnings

import torch
from torch import Tensor
from torch.nn.functional import pad

from ....treebanks.support.errors import UsageError
from ...data.vocabulary import Vocabularies
from ..base import EarlierModel, Network
from .settings import GraphSettings

# The weights that have a row for each item of a vocabulary, whose name is the pattern's group or is given.
_ROWS = {
    r"features\.parts\.tags\.table\.": "input-tags",
    r"features\.parts\.(\w+)\.table\.": r"\1",
    r"taggers\.columns\.(\w+)\.": r"\1",
    r"structures\.dependencies\.classify\.": "relations",
    r"structures\.phrases\.classify\.": "chains",
}
_GATES = 4  # of an LSTM
_DIRECTIONS = ("forwards", "backwards")


def take_weights(network: Network[GraphSettings], earlier: EarlierModel) -> None:
    """Take each weight that has a place in the network. Words and labels are matched by name; new ones stay random."""
    name, weights, known, recipe = earlier
    if "encoder.forwards.0.weight_hh_l0" in weights:
        _multiply_out(weights)
        _narrow(weights, network.settings.hidden)
        if network.settings.bottleneck:
            _factor(weights, network.settings.bottleneck)
    for key, ours in network.state_dict().items():
        theirs = weights.get(key)
        fits = theirs is not None and _copy(key, ours, theirs, network.vocabularies, known)
        if key.startswith("encoder.") and not fits:
            problem = f"the model '{name}' has other features or fewer layers or units than this recipe"
            raise UsageError(f"{problem}; set them as `treewright model {name}` shows them, or leave out start")
    if recipe.get("output-size") != network.settings.output_size:
        warnings.warn(f"the model '{name}' has another output-size, so those layers start anew", stacklevel=2)


def _copy(key: str, ours: Tensor, theirs: Tensor, vocabularies: Vocabularies, known: dict[str, list[str]]) -> bool:
    """Whether the weight had a place."""
    for pattern, template in _ROWS.items():
        match = re.match(pattern, key)
        if match and ours.shape[1:] == theirs.shape[1:] and "word2vec" not in key:
            name = match.expand(template)
            rows = {item: row for row, item in reversed(list(enumerate(known[name])))}
            shared = [(row, rows[item]) for row, item in enumerate(vocabularies[name].items) if item in rows]
            ours[[row for row, _ in shared]] = theirs[[row for _, row in shared]]
            return True
        if match:
            return False
    if ours.shape == theirs.shape:
        ours.copy_(theirs)
    return ours.shape == theirs.shape


def _layers(weights: dict[str, Tensor]) -> int:
    return sum(bool(re.fullmatch(r"encoder\.forwards\.\d+\.weight_hh_l0", key)) for key in weights)


def _input_weights(layer: int) -> list[str]:
    return [f"encoder.{direction}.{layer}.weight_ih_l0" for direction in _DIRECTIONS]


def _multiply_out(weights: dict[str, Tensor]) -> None:
    """Make them those of the same network without a bottleneck."""
    for layer in range(_layers(weights)):
        projection = weights.pop(f"encoder.projections.{layer}.weight", None)
        if projection is not None:
            for key in _input_weights(layer):
                weights[key] = weights[key] @ projection


def _factor(weights: dict[str, Tensor], bottleneck: int) -> None:
    """Project each layer's input on the directions to which that layer is most alive."""
    for layer in range(_layers(weights)):
        directions = torch.linalg.svd(torch.cat([weights[key] for key in _input_weights(layer)]))[2][:bottleneck]
        projection = pad(directions, (0, 0, 0, bottleneck - len(directions)))
        weights[f"encoder.projections.{layer}.weight"] = projection
        for key in _input_weights(layer):
            weights[key] = weights[key] @ projection.T


def _narrow(weights: dict[str, Tensor], hidden: int) -> None:
    """Of each LSTM, keep so many units: those on which the layers above lean most."""
    width = weights["encoder.forwards.0.weight_hh_l0"].shape[1]
    layers = _layers(weights)
    for layer in range(layers if hidden < width else 0):
        if layer + 1 < layers:
            readers = _input_weights(layer + 1)
        else:
            readers = [key for key in weights if key.endswith((".views.weight", ".linear.weight"))]
        use = torch.cat([weights[key][:, -2 * width :] for key in readers]).norm(dim=0)
        ahead, back = (half.topk(hidden).indices.sort().values for half in use.chunk(2))
        for direction, units in zip(_DIRECTIONS, (ahead, back)):
            prefix = f"encoder.{direction}.{layer}."
            rows = torch.cat([units + gate * width for gate in range(_GATES)])
            for key in [key for key in weights if key.startswith(prefix)]:
                weights[key] = weights[key][rows]
            weights[f"{prefix}weight_hh_l0"] = weights[f"{prefix}weight_hh_l0"][:, units]
        for key in readers:
            others, states = weights[key].tensor_split([-2 * width], dim=1)
            weights[key] = torch.cat([others, states[:, ahead], states[:, width + back]], 1)
