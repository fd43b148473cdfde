"""A Hugging Face encoder: loading it, knowing it again, and its states for whole words."""

import hashlib
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from ...treebanks.support.errors import UsageError
from ...treebanks.support.extras import require
from ...treebanks.support.guard import note_input
from ..settings.neural import NeuralSettings

_PIECES_PER_WORD = 24
_END_MARKS = 2
_SKIPPED_POSITIONS = 2  # RoBERTa's positions start after that of its padding
_ADVICE = "name an encoder of the kind of BERT or XLM-R"
_SPELLINGS = ("The", "UNBELIEVABLE", "naïve", "İstanbul'da", "1,984", "کھیل", "고양이가", "汉字")
_SAMPLED_PIECES = 500
_UNSEEN_IN_WEIGHTS = ("model_type", "num_attention_heads", "hidden_act", "layer_norm_eps", "pad_token_id")


def _load(name: str, depth: int) -> tuple[Any, Any, set[str]]:
    """The tokenizer, the encoder without the layers above those that are read, and the weights that its files lack."""
    transformers = require("transformers", "transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    if config.is_encoder_decoder:
        raise UsageError(f"'{name}' is an encoder with a decoder; {_ADVICE}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, add_prefix_space=True, trust_remote_code=False)
    if None in (tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id):
        raise UsageError(f"the tokenizer of '{name}' has no marks for a sentence's ends and for padding; {_ADVICE}")
    if depth > config.num_hidden_layers:
        raise UsageError(f"'{name}' has {config.num_hidden_layers} layers; set transformer-layers to some of them")
    for key, value in config.to_dict().items():
        if isinstance(value, list) and len(value) == config.num_hidden_layers:  # a setting for each layer
            setattr(config, key, value[: max(depth, 1)])
    config.num_hidden_layers = max(depth, 1)
    config.attention_probs_dropout_prob = 0.0  # it would rule out the fused attention kernel
    with torch.random.fork_rng(devices=[]):  # what follows must not depend on whether it was loaded already
        model, loading = transformers.AutoModel.from_pretrained(
            name,
            config=config,
            use_safetensors=True,
            dtype=torch.float32,
            trust_remote_code=False,
            output_loading_info=True,
        )
    return tokenizer, model.requires_grad_(False), set(loading["missing_keys"])


class Encoder:
    """The layers' states for whole words. A sentence too long for the encoder is read in windows.

    `files` are those that it was loaded from, if it is a folder. `digest` covers its weights, settings and tokenizer.
    """

    def __init__(self, name: str, layers: tuple[int, ...], with_last: bool) -> None:
        self.name = name
        self.layers = layers
        self.with_last = with_last
        self.remembered: dict[tuple[str, ...], Tensor] = {}
        self._pieces = lru_cache(maxsize=1 << 16)(self._split)
        try:
            self.tokenizer, self.model, self._missing = _load(name, max(layers))
            positions = self.model.config.max_position_embeddings - _SKIPPED_POSITIONS
            self._room = min(self.tokenizer.model_max_length, positions) - _END_MARKS
            self.states([("a", "b"), ("c",)], torch.device("cpu"))
        except (UsageError, MemoryError):
            raise
        except Exception as error:  # each of the hundreds of architectures fails in a way of its own
            reason = str(error).strip().partition("\n")[0] or type(error).__name__
            raise UsageError(
                f"cannot use the encoder '{name}' ({reason}); {_ADVICE}, as a folder or on huggingface.co"
            ) from None
        vocabularies = self.tokenizer.vocab_files_names.values()
        self.files = [
            file.resolve()
            for file in Path(name).glob("*")
            if file.suffix in (".json", ".safetensors") or file.name in vocabularies
        ]
        self.digest = self._digest()

    def _digest(self) -> str:
        """Of values only, since the names of weights and the layout of files change between releases of the library."""
        weights = sorted(
            (re.findall(r"\d+", name), hashlib.sha256(weight.contiguous().numpy().data).hexdigest())
            for name, weight in self.model.named_parameters()
            if name not in self._missing and "pooler" not in name
        )
        pieces = sorted(self.tokenizer.get_vocab().items())
        words = [piece for piece, _ in pieces if piece.isalpha()]
        sample = [*_SPELLINGS, *words[:: len(words) // _SAMPLED_PIECES + 1]]
        settings = [getattr(self.model.config, name, None) for name in _UNSEEN_IN_WEIGHTS]
        parts = [weights, settings, pieces, list(map(self._split, sample))]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()

    def require_whole(self) -> None:
        """The library makes up what a folder lacks: random weights, and a tokenizer that knows no word."""
        pieces = self.tokenizer.get_vocab()
        if not any(any(map(str.isalnum, piece)) for piece in pieces.keys() - self.tokenizer.all_special_tokens):
            raise UsageError(f"the encoder '{self.name}' has no tokenizer files; save its tokenizer in the same folder")
        last_piece = max(pieces[piece] for piece in pieces.keys() - self.tokenizer.get_added_vocab())
        if last_piece >= self.model.config.vocab_size:
            raise UsageError(f"the tokenizer of '{self.name}' has more pieces than its weights; give it its own")
        if missing := sorted(name for name in self._missing if "pooler" not in name):
            raise UsageError(f"the encoder '{self.name}' lacks weights such as {missing[0]}; save or download it again")

    def _split(self, word: str) -> list[int]:
        pieces: list[int] = self.tokenizer(word, add_special_tokens=False).input_ids
        return pieces[: min(_PIECES_PER_WORD, self._room)] or [self.tokenizer.unk_token_id]

    def _windows(self, words: tuple[str, ...]) -> Iterator[list[list[int]]]:
        window: list[list[int]] = []
        used = 0
        for pieces in map(self._pieces, words):
            if used + len(pieces) > self._room:
                yield window
                window = []
                used = 0
            window.append(pieces)
            used += len(pieces)
        yield window

    def states(self, sentences: list[tuple[str, ...]], device: torch.device) -> list[Tensor]:
        """For each sentence, [words, layers, size]. With `with_last`, the layers come again, for the last piece."""
        tokenizer = self.tokenizer
        windows = [window for words in sentences for window in self._windows(words)]
        rows = [[tokenizer.cls_token_id, *chain(*window), tokenizer.sep_token_id] for window in windows]
        ids = pad_sequence([torch.tensor(row) for row in rows], True, tokenizer.pad_token_id).to(device)
        positions = torch.arange(ids.shape[1], device=device)
        lengths = torch.tensor([len(row) for row in rows], device=device)[:, None]
        mask = (positions < lengths).long()
        hidden = self.model.to(device)(ids, attention_mask=mask, output_hidden_states=True).hidden_states
        inner = (positions > 0) & (positions < lengths - 1)
        states = torch.stack([hidden[layer][inner] for layer in self.layers], 1).float()
        counts = torch.tensor([len(pieces) for window in windows for pieces in window], device=device)
        sums = states.new_zeros(len(counts), *states.shape[1:]).index_add(0, torch.repeat_interleave(counts), states)
        if self.with_last:
            sums = torch.cat([sums, states[counts.cumsum(0) - 1]], 1)
        words = nn.functional.layer_norm(sums, sums.shape[-1:])  # which also makes each sum a mean
        return list(torch.split(words, [len(sentence) for sentence in sentences]))


def _arguments(settings: NeuralSettings) -> tuple[str, tuple[int, ...], bool]:
    return str(settings.transformer), tuple(settings.transformer_layers), settings.pooling != "mean"


def _noted(encoder: Encoder) -> Encoder:
    for file in encoder.files:
        note_input(file)
    return encoder


def tunable_encoder(settings: NeuralSettings) -> Encoder:
    """One that may be fine-tuned."""
    return _noted(Encoder(*_arguments(settings)))


def frozen_encoder(settings: NeuralSettings) -> Encoder:
    """It is shared by a model's towers and by the runs of an experiment, for as long as its folder stays the same."""
    files = (file for file in sorted(Path(settings.transformer).glob("*")) if file.is_file())
    stamps = tuple((file.resolve(), file.stat().st_size, file.stat().st_ctime_ns) for file in files)
    return _noted(_shared_encoder(_arguments(settings), stamps))


@lru_cache(maxsize=1)
def _shared_encoder(arguments: tuple[str, tuple[int, ...], bool], stamps: object) -> Encoder:
    return Encoder(*arguments)
