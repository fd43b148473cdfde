"""Word vectors from a Hugging Face encoder: a learnt mix of some of its layers, averaged over each word's pieces."""

import torch
from torch import Tensor, nn

from ...treebanks.support.errors import UsageError
from ..data.batches import Batch
from ..recipes.recipe import Recipe
from .encoders import drop
from .pretrained import frozen_encoder, own_encoder

_SIZE = 384


class Contextual(nn.Module):
    """Only the layers that are fine-tuned belong to the model file; the rest is loaded by name."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.encoder = own_encoder(recipe) if recipe.tuned_layers else frozen_encoder(recipe)
        stack = next((module for module in self.encoder.model.modules() if isinstance(module, nn.ModuleList)), ())
        if recipe.tuned_layers and not stack:
            raise UsageError(f"the layers of '{recipe.transformer}' cannot be tuned; leave out tuned-layers")
        self.tuned = nn.ModuleList(list(stack)[::-1][: recipe.tuned_layers]).requires_grad_(True)
        width = self.encoder.model.config.hidden_size
        self.mix = nn.Parameter(torch.zeros(len(recipe.transformer_layers), width))
        self.project = nn.Linear(width * (1 + self.encoder.with_last), _SIZE)
        self.size, self.dropout = _SIZE, recipe.dropout
        self.remembering = False  # the trainer sets it, since it meets each sentence again

    def _states(self, batch: Batch) -> list[Tensor]:
        sentences, encoder = [tuple(example.forms) for example in batch.examples], self.encoder
        if self.tuned or not self.remembering:
            return encoder.states(sentences, batch.device)
        if new := [words for words in sentences if words not in encoder.remembered]:
            with torch.no_grad():
                encoder.remembered |= zip(
                    new, (states.to("cpu", torch.float16) for states in encoder.states(new, batch.device))
                )
        return [encoder.remembered[words] for words in sentences]

    def forward(self, batch: Batch) -> Tensor:
        states = torch.cat([own.float() for own in self._states(batch)]).to(batch.device)
        mixed = (torch.unflatten(states, 1, (-1, len(self.mix))) * self.mix.softmax(0)).sum(2).flatten(1)
        words: Tensor = (
            self.project(drop(mixed, self.dropout / 2, self.training)) * 0.15
        )  # to the scale of the other features
        return batch.spread(words)
