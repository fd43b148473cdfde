"""Word vectors from a Hugging Face encoder: a learnt mix of some of its layers, averaged over each word's pieces."""

import torch
from torch import Tensor, nn

from ...treebanks.support.errors import UsageError
from ..data.batches import Batch
from ..settings.neural import NeuralSettings
from .dropout import drop
from .pretrained import frozen_encoder, tunable_encoder

_SIZE = 384
_SCALE = 0.15  # to that of the other features


class Contextual(nn.Module):
    """Only the layers that are fine-tuned belong to the model file; the rest is loaded by name."""

    def __init__(self, settings: NeuralSettings) -> None:
        super().__init__()
        self.encoder = tunable_encoder(settings) if settings.tuned_layers else frozen_encoder(settings)
        stack = next((module for module in self.encoder.model.modules() if isinstance(module, nn.ModuleList)), ())
        if settings.tuned_layers and not stack:
            raise UsageError(f"the layers of '{settings.transformer}' cannot be tuned; leave out tuned-layers")
        self.tuned = nn.ModuleList(list(stack)[::-1][: settings.tuned_layers]).requires_grad_(True)
        width = self.encoder.model.config.hidden_size
        self.mix = nn.Parameter(torch.zeros(len(settings.transformer_layers), width))
        self.project = nn.Linear(2 * width if self.encoder.with_last else width, _SIZE)
        self.size = _SIZE
        self.dropout = settings.dropout
        self.remembering = False  # the trainer sets it, since it meets each sentence again

    def _states(self, batch: Batch) -> list[Tensor]:
        sentences = [tuple(example.forms) for example in batch.examples]
        encoder = self.encoder
        if self.tuned or not self.remembering:
            return encoder.states(sentences, batch.device)
        if new := [words for words in sentences if words not in encoder.remembered]:
            with torch.no_grad():
                for words, states in zip(new, encoder.states(new, batch.device)):
                    encoder.remembered[words] = states.to("cpu", torch.float16)
        return [encoder.remembered[words] for words in sentences]

    def forward(self, batch: Batch) -> Tensor:
        states = torch.cat([sentence.float() for sentence in self._states(batch)]).to(batch.device)
        mixed = (torch.unflatten(states, 1, (-1, len(self.mix))) * self.mix.softmax(0)).sum(2).flatten(1)
        return batch.spread(self.project(drop(mixed, self.dropout / 2, self.training)) * _SCALE)
