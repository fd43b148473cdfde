"""Where a network runs, and in which precision."""

import torch

from ...treebanks.support.errors import UsageError, require_type
from ...treebanks.support.workers import in_a_worker
from ..settings.base import Settings
from ..settings.neural import NeuralSettings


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


def precision(settings: Settings, device: torch.device) -> torch.autocast:
    """`auto` is bfloat16 on processors that have instructions for it, where it is about twice as fast.

    Other processors parse in float32, whatever the model was trained in.
    """
    choice = settings.precision if isinstance(settings, NeuralSettings) else "float32"
    wanted = choice == "bfloat16" or (choice == "auto" and device.type == "cpu")
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_bfloat16(device))


def share_the_machine() -> None:
    """Workers have a core each, and their threads would only get in each other's way."""
    if in_a_worker():
        torch.set_num_threads(1)
