"""Running a network in torch."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import torch

from ...treebanks.support.errors import DataError
from ..data.batches import Batch
from ..data.examples import Example
from ..data.grouping import BATCH_WORDS, by_length
from ..data.vocabulary import Vocabularies
from ..exported.running import GRAPHS, Array
from ..families.base import Network
from ..families.table import FAMILIES
from ..layers.contextual import Contextual
from ..layers.pretrained import Encoder
from ..settings.base import Settings
from .devices import device_named, precision, share_the_machine


def predict(network: Network[Any], examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
    """The network's analyses, in order. It sees the words, and only those columns that its recipe takes as input."""
    device = next(network.parameters()).device
    columns = network.settings.input_columns
    results = [
        Example(example.forms, {name: example.column(name) for name in columns}, given=example.given)
        for example in examples
    ]
    network.eval()
    with torch.no_grad(), precision(network.settings, device):
        for group in by_length([len(example) for example in examples], BATCH_WORDS):
            for i, result in zip(group, network.predict(Batch([results[i] for i in group], device), structures)):
                results[i] = result
    return results


def encoder_of(network: Network[Any]) -> Encoder | None:
    return next((module.encoder for module in network.modules() if isinstance(module, Contextual)), None)


def require_encoder(network: Network[Any], digest: str | None) -> None:
    """The digest is None for a model that does not record one."""
    encoder = encoder_of(network)
    if encoder and digest not in (None, encoder.digest):
        problem = "this encoder has other weights or another tokenizer than the model was trained with"
        raise DataError(encoder.name, 0, f"{problem}; put the first one back, or train the model again")


def weights_among(arrays: Mapping[str, Array]) -> dict[str, torch.Tensor]:
    """A model file's arrays, less its exported graphs."""
    return {name: torch.tensor(array) for name, array in arrays.items() if not name.startswith(GRAPHS)}


def loaded_network(
    settings: Settings, vocabularies: Vocabularies, arrays: Mapping[str, Array], device: str, encoder: str | None
) -> Network[Any]:
    share_the_machine()
    network = FAMILIES[settings.family].network_class()(settings, vocabularies)
    require_encoder(network, encoder)
    network.load_state_dict(weights_among(arrays))
    return network.to(device_named(device))
