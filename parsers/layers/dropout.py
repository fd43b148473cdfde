"""Dropout of values, and of whole vectors."""

import torch
from torch import Tensor

_MAX_HIDDEN = 0.9


def drop(values: Tensor, rate: float, training: bool) -> Tensor:
    """On [sentences, words, size], a sentence's words share one mask, which suits LSTMs and is cheap."""
    if not training or not rate:
        return values
    shape = (values.shape[0], 1, values.shape[2]) if values.dim() == 3 else values.shape
    return values * ((torch.rand(shape, device=values.device) >= rate) / (1 - rate)).to(values.dtype)


def hide(values: Tensor, rate: float, training: bool) -> Tensor:
    """Dropout of whole vectors."""
    if not training:
        return values
    rate = min(rate, _MAX_HIDDEN)
    return values * ((torch.rand(*values.shape[:-1], 1, device=values.device) >= rate) / (1 - rate))
