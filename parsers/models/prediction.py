"""Running a network: in batches, here or in a worker."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch

from ...treebanks.support.errors import DataError
from ..data.batches import Batch, by_length
from ..data.examples import Example
from ..data.vocabulary import Vocabulary
from ..families.base import Network
from ..families.table import FAMILIES
from ..layers.contextual import Contextual
from ..layers.pretrained import Encoder
from ..settings.base import Settings
from .devices import device_named, precision, share_the_machine

_BATCH_WORDS = 2500


def predict(network: Network[Any], examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
    """The network's analyses, in order. It sees the words, and only those columns that its recipe takes as input."""
    device = next(network.parameters()).device
    columns = network.settings.input_columns
    results = [Example(example.forms, {name: example.column(name) for name in columns}) for example in examples]
    network.eval()
    with torch.no_grad(), precision(network.settings, device):
        for group in by_length([len(example) for example in examples], _BATCH_WORDS):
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


class Model:
    """A network as a function of examples. It is pickled as its parts, so it reaches a worker without any file."""

    def __init__(
        self,
        settings: Settings,
        vocabularies: dict[str, list[str]],
        weights: dict[str, Any],
        device: str,
        encoder: str | None,
    ) -> None:
        network_class = FAMILIES[settings.family].network_class()
        self.network = network_class(settings, {name: Vocabulary(items) for name, items in vocabularies.items()})
        require_encoder(self.network, encoder)
        self.network.load_state_dict({name: torch.as_tensor(weight) for name, weight in weights.items()})
        self.network.to(device_named(device))
        self.device = device
        self._encoder = encoder

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[Any, ...]]:
        weights = {name: weight.half().cpu().numpy() for name, weight in self.network.state_dict().items()}
        vocabularies = {name: vocabulary.items for name, vocabulary in self.network.vocabularies.items()}
        return _in_worker, (self.network.settings, vocabularies, weights, self.device, self._encoder)

    def __call__(self, structures: Collection[str], examples: list[Example]) -> list[Example]:
        return predict(self.network, examples, structures)


def _in_worker(*parts: Any) -> Model:
    share_the_machine()
    return Model(*parts)
