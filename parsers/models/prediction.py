"""Running a network: on which device, in which precision, and in which batches."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

import torch

from ...treebanks.support.errors import DataError, UsageError, require_type
from ...treebanks.support.workers import in_a_worker
from ..data.batches import Batch, by_length
from ..data.examples import Example
from ..data.vocabulary import Vocabulary
from ..families import Network, family_named
from ..layers.contextual import Contextual
from ..layers.pretrained import Encoder
from ..recipes.recipe import Recipe

_BATCH_WORDS = 2500


def device_named(name: str) -> torch.device:
    """cpu, cuda, cuda:1, mps ..."""
    require_type(name, str | torch.device, "a device such as cpu or cuda")
    try:
        trial = torch.zeros(1, device=name)
        trial.cpu()  # not every device holds values
        return trial.device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UsageError(f"the device '{name}' cannot be used ({str(error).splitlines()[0]}); try cpu") from None


def has_bfloat16(device: torch.device) -> bool:
    return device.type != "cpu" or torch.cpu._is_avx512_bf16_supported()


def precision(setting: str, device: torch.device) -> torch.autocast:
    """`auto` is bfloat16 on processors that have instructions for it, where it is about twice as fast.

    Other processors parse in float32, whatever the model was trained in.
    """
    wanted = setting == "bfloat16" or (setting == "auto" and device.type == "cpu")
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_bfloat16(device))


def predict(network: Network, examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
    """The network's analyses, in order. It sees the words, and only those columns that its recipe takes as input."""
    recipe, device = network.recipe, next(network.parameters()).device
    results = [
        Example(example.forms, {name: example.column(name) for name in recipe.input_columns}) for example in examples
    ]
    network.eval()
    with torch.no_grad(), precision(recipe.precision, device):
        for group in by_length([len(example) for example in examples], _BATCH_WORDS):
            for i, result in zip(group, network.predict(Batch([results[i] for i in group], device), structures)):
                results[i] = result
    return results


def encoder_of(network: Network) -> Encoder | None:
    return next((module.encoder for module in network.modules() if isinstance(module, Contextual)), None)


def require_encoder(network: Network, digest: str | None) -> None:
    """The digest is None for a model that does not record one."""
    encoder = encoder_of(network)
    if encoder and digest not in (None, encoder.digest):
        problem = "this encoder has other weights or another tokenizer than the model was trained with"
        raise DataError(encoder.name, 0, f"{problem}; put the first one back, or train the model again")


def share_the_machine() -> None:
    """Workers have a core each, and their threads would only get in each other's way."""
    if in_a_worker():
        torch.set_num_threads(1)


class Model:
    """A network as a function of examples. It is pickled as its parts, so it reaches a worker without any file."""

    def __init__(
        self,
        recipe: Recipe,
        vocabularies: dict[str, list[str]],
        weights: dict[str, Any],
        device: str,
        encoder: str | None,
    ) -> None:
        self.network = family_named(recipe.family)(
            recipe, {name: Vocabulary(own) for name, own in vocabularies.items()}
        )
        require_encoder(self.network, encoder)
        self.network.load_state_dict({name: torch.as_tensor(own) for name, own in weights.items()})
        self.network.to(device_named(device))
        self.device = device
        self._encoder = encoder

    def __reduce__(self) -> tuple[Callable[..., "Model"], tuple[Any, ...]]:
        weights = {name: own.half().cpu().numpy() for name, own in self.network.state_dict().items()}
        vocabularies = {name: own.items for name, own in self.network.vocabularies.items()}
        return _in_worker, (self.network.recipe, vocabularies, weights, self.device, self._encoder)

    def __call__(self, structures: Collection[str], examples: list[Example]) -> list[Example]:
        return predict(self.network, examples, structures)


def _in_worker(*parts: Any) -> Model:
    share_the_machine()
    return Model(*parts)
