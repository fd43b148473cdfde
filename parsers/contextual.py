"""Word vectors from a Hugging Face encoder: a learnt mix of some of its layers, averaged over each word's pieces."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ..treebanks.errors import UsageError
from ..treebanks.extras import require
from .batches import Batch
from .encoders import drop
from .recipe import Recipe

_PIECES_PER_WORD = 24
_SIZE = 384


def _load(name: str, depth: int) -> tuple[Any, Any]:
    """The tokenizer, and the encoder without the layers above those that are read."""
    transformers = require("transformers", "transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        config = transformers.AutoConfig.from_pretrained(name)
        if depth > config.num_hidden_layers:
            raise UsageError(f"'{name}' has {config.num_hidden_layers} layers; set transformer-layers to some of them")
        config.num_hidden_layers = max(depth, 1)
        config.attention_probs_dropout_prob = 0.0  # it would rule out the fused attention kernel
        with torch.random.fork_rng(devices=[]):  # what follows must not depend on whether it was loaded already
            model = transformers.AutoModel.from_pretrained(
                name, config=config, use_safetensors=True, dtype=torch.float32
            )
        return transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True), model.requires_grad_(False)
    except OSError as error:
        reason = str(error).splitlines()[0]
        raise UsageError(f"cannot load the encoder '{name}' from a folder or from huggingface.co: {reason}") from None


class Encoder:
    """The layers' states for whole words. A sentence too long for the encoder is read in windows."""

    def __init__(self, name: str, layers: tuple[int, ...], with_last: bool) -> None:
        self.tokenizer, self.model = _load(name, max(layers))
        self.layers, self.with_last = layers, with_last
        self.remembered: dict[tuple[str, ...], Tensor] = {}
        self._room = min(self.tokenizer.model_max_length, self.model.config.max_position_embeddings - 2) - 2
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)

    def _split(self, word: str) -> list[int]:
        pieces: list[int] = self.tokenizer(word, add_special_tokens=False).input_ids[
            : min(_PIECES_PER_WORD, self._room)
        ]
        return pieces or [self.tokenizer.unk_token_id]

    def _windows(self, words: tuple[str, ...]) -> Iterator[list[list[int]]]:
        window: list[list[int]] = []
        used = 0
        for pieces in map(self._pieces, words):
            if used + len(pieces) > self._room:
                yield window
                window, used = [], 0
            window.append(pieces)
            used += len(pieces)
        yield window

    def states(self, sentences: list[tuple[str, ...]], device: torch.device) -> list[Tensor]:
        """For each sentence, [words, layers, size]. With `with_last`, the layers come again, for the last piece."""
        windows, tokenizer = [window for words in sentences for window in self._windows(words)], self.tokenizer
        rows = [[tokenizer.cls_token_id, *(p for pieces in w for p in pieces), tokenizer.sep_token_id] for w in windows]
        ids = pad_sequence([torch.tensor(row) for row in rows], True, tokenizer.pad_token_id).to(device)
        positions, lengths = (
            torch.arange(ids.shape[1], device=device),
            torch.tensor([*map(len, rows)], device=device)[:, None],
        )
        hidden = self.model.to(device)(ids, attention_mask=positions < lengths, output_hidden_states=True).hidden_states
        inner = (positions > 0) & (positions < lengths - 1)
        states = torch.stack([hidden[layer][inner] for layer in self.layers], 1).float()
        counts = torch.tensor([len(pieces) for window in windows for pieces in window], device=device)
        sums = states.new_zeros(len(counts), *states.shape[1:]).index_add(0, torch.repeat_interleave(counts), states)
        if self.with_last:
            sums = torch.cat([sums, states[counts.cumsum(0) - 1]], 1)
        words = nn.functional.layer_norm(sums, sums.shape[-1:])  # which also makes each sum a mean
        return list(torch.split(words, [len(sentence) for sentence in sentences]))


_frozen_encoder = lru_cache(maxsize=1)(Encoder)  # shared by a model's towers and by the runs of an experiment


class Contextual(nn.Module):
    """Only the layers that are fine-tuned belong to the model file; the rest is loaded by name."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        make = Encoder if recipe.tuned_layers else _frozen_encoder
        self.encoder = make(str(recipe.transformer), tuple(recipe.transformer_layers), recipe.pooling != "mean")
        stack = next(module for module in self.encoder.model.modules() if isinstance(module, nn.ModuleList))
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
