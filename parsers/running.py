"""Running a network: on which device, in which precision, and in which batches."""

from collections.abc import Collection, Sequence

import torch

from ..treebanks.errors import UsageError
from .batches import Batch, by_length
from .examples import Example
from .families import Network

_BATCH_WORDS = 2500


def device_named(name: str) -> torch.device:
    """cpu, cuda, cuda:1, mps ..."""
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError) as error:
        raise UsageError(f"the device '{name}' cannot be used ({str(error).splitlines()[0]}); try cpu") from None


def precision(setting: str, device: torch.device) -> torch.autocast:
    """`auto` is bfloat16 on processors that have instructions for it, where it is about twice as fast."""
    native = device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=setting == "bfloat16" or (setting == "auto" and native))


def predict(network: Network, examples: Sequence[Example], structures: Collection[str]) -> list[Example]:
    """The network's analyses, in order. It sees the words, and tags only if its recipe takes them as input."""
    recipe, device = network.recipe, next(network.parameters()).device
    given = [recipe.pos] if recipe.tags == "input" else []
    results = [Example(example.forms, {name: example.tags[name] for name in given}) for example in examples]
    network.eval()
    with torch.no_grad(), precision(recipe.precision, device):
        for group in by_length([len(example) for example in examples], _BATCH_WORDS):
            for i, result in zip(group, network.predict(Batch([results[i] for i in group], device), structures)):
                results[i] = result
    return results
