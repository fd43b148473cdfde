"""Morphological tagging (3.2 of the Turkish paper). A tag is one feature with its value, such as Case=Acc."""

from functools import lru_cache
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from ....treebanks.model.values import Features
from ...data.batches import Batch
from ...data.examples import Example
from ...data.vocabulary import IGNORED, Vocabulary, of_labels
from ...layers.bilstm import BiLSTM, padded
from ...layers.choices import SMOOTHING
from ...layers.dropout import drop
from .attention import ATTENTION_SIZE, Attention
from .settings import JointSettings
from .spelling import INNER_DROPOUT_DIVISOR

END = "\tend"  # of a word's tags; it is also what the first tag follows
_END_NUMBER = 0
_CONTEXT_WORDS = 24  # how far to each side a word's tags attend
_TAG_SMOOTHING = SMOOTHING / 3  # a word has several


def tags_of(feats: str) -> list[str]:
    """In UD's order."""
    tags = (f"{name}={value}" if value else name for name, value in Features.parse(feats).items())
    return sorted(tags, key=_sorting_name)


def _sorting_name(tag: str) -> str:
    (name,) = Features([tag])
    return name.lower()


def tag_vocabulary(examples: list[Example]) -> Vocabulary:
    tags = of_labels(tag for example in examples for feats in example.tags.get("feats", ()) for tag in tags_of(feats))
    return Vocabulary([END, *tags.items])


class _Attended(NamedTuple):
    """A table of states; and for each word, the rows that it attends to, and which of those are only padding."""

    states: Tensor
    rows: Tensor
    absent: Tensor


class Encoded(NamedTuple):
    vectors: Tensor  # each word's own
    letters: _Attended
    neighbours: _Attended


class _Memory:
    """What the words attend to that have not yet ended."""

    def __init__(self, attention: Attention, attended: _Attended) -> None:
        self.attention = attention
        self.absent = attended.absent
        self.keys = embedding(attended.rows, attention.keys(attended.states))
        self.states = embedding(attended.rows, attended.states)

    def keep(self, words: Tensor) -> None:
        self.keys = self.keys[words]
        self.states = self.states[words]
        self.absent = self.absent[words]

    def __call__(self, query: Tensor) -> Tensor:
        weights: Tensor = self.attention(self.keys, query, self.absent)
        return (weights[:, None] @ self.states)[:, 0]


def _full_precision() -> torch.autocast:
    """bfloat16 compiles a kernel for each shape, and each step of the decoder has a new one."""
    return torch.autocast("cpu", enabled=False)


class TagDecoder(nn.Module):
    """An LSTM that writes a word's morphological tags in turn, attending to its letters and to the words round it."""

    may_follow: Tensor

    def __init__(self, tags: Vocabulary, word_size: int, letter_size: int, settings: JointSettings) -> None:
        super().__init__()
        hidden = settings.output_size
        self.tags = tags
        self.dropout = settings.dropout
        self.context = BiLSTM(word_size, settings.hidden // 2, 1, settings.dropout)
        self.own = nn.Linear(word_size + self.context.size, 2 * hidden)  # model files name its weights so
        self.letter_values = nn.Linear(letter_size, ATTENTION_SIZE)
        self.word_values = nn.Linear(self.context.size, ATTENTION_SIZE)
        self.to_letters = Attention(ATTENTION_SIZE, hidden)
        self.to_words = Attention(ATTENTION_SIZE, hidden)
        self.table = nn.Embedding(len(tags), ATTENTION_SIZE)
        self.cell = nn.LSTMCell(3 * ATTENTION_SIZE, hidden)  # it reads the letters, the neighbours and the last tag
        self.mlp = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, len(tags)))
        # Each feature comes once, and in UD's order. So every output is valid FEATS, and has an end.
        self._names = list(map(_sorting_name, tags.items))
        follows = [[after == END or after > before for after in self._names] for before in self._names]
        self.register_buffer("may_follow", torch.tensor(follows), persistent=False)
        self._numbers = lru_cache(maxsize=1 << 14)(lambda feats: [*tags.numbers(tags_of(feats)), _END_NUMBER])
        self._feats = lru_cache(maxsize=1 << 14)(self._spelled)

    def encode(self, words: Tensor, letters: Tensor, lengths: Tensor, batch: Batch) -> Encoded:
        context = self.context(words, batch)
        sentence, position = torch.where(batch.is_word)
        vectors = self.own(torch.cat([drop(words, self.dropout / 2, self.training), context], -1)[sentence, position])
        vectors = vectors.float()

        types = batch.type_of[sentence, position] - 1
        places = torch.arange(letters.shape[1], device=batch.device)
        letter_states = self.letter_values(letters).flatten(0, 1).float()
        its_letters = _Attended(letter_states, types[:, None] * len(places) + places, places >= lengths[types, None])

        reach = min(batch.width - 2, 2 * _CONTEXT_WORDS + 1)
        first = (position - _CONTEXT_WORDS).clamp(1, batch.width - 1 - reach)
        near = first[:, None] + torch.arange(reach, device=batch.device)
        word_states = self.word_values(context).flatten(0, 1).float()
        neighbours = _Attended(
            word_states, sentence[:, None] * batch.width + near, near > batch.lengths[sentence, None]
        )
        return Encoded(vectors, its_letters, neighbours)

    def _run(self, encoded: Encoded, gold: Tensor | None) -> tuple[Tensor, Tensor]:
        """The loss on the gold tags, which are then fed back; or else which tags each word got, as [words, tags]."""
        device = encoded.vectors.device
        memories = [_Memory(self.to_letters, encoded.letters), _Memory(self.to_words, encoded.neighbours)]
        state, vectors = torch.tanh(encoded.vectors).chunk(2, -1)
        cell = torch.zeros_like(state)
        words = torch.arange(len(vectors), device=device)
        previous = torch.full_like(words, _END_NUMBER)
        loss = torch.zeros((), device=device)
        chosen = torch.zeros(len(words), len(self.tags), device=device)
        for step in range(len(self.tags) if gold is None else gold.shape[1]):
            inputs = torch.cat([*(memory(state) for memory in memories), self.table(previous)], -1)
            state, cell = self.cell(inputs, (state, cell))
            hidden = drop(torch.cat([state, vectors], -1), self.dropout / INNER_DROPOUT_DIVISOR, self.training)
            scores = self.mlp(hidden)
            if gold is None:
                previous = scores.masked_fill(~self.may_follow[previous], -torch.inf).argmax(-1)
                chosen[words, previous] = 1
            else:
                previous = gold[words, step]
                loss = loss + cross_entropy(scores, previous, reduction="sum", label_smoothing=_TAG_SMOOTHING)
            going = torch.where(previous > _END_NUMBER)[0]
            if not len(going):
                break
            words, previous, state, cell, vectors = (rows[going] for rows in (words, previous, state, cell, vectors))
            for memory in memories:
                memory.keep(going)
        return loss, chosen

    def _gold(self, batch: Batch) -> Tensor:
        rows: list[list[int]] = []
        for example in batch.examples:
            if "feats" in example.tags:
                rows += map(self._numbers, example.tags["feats"])
            else:
                rows += [[IGNORED]] * len(example)
        return padded(rows, batch.device)[0]

    def loss(self, encoded: Encoded, batch: Batch) -> Tensor:
        with _full_precision():
            return self._run(encoded, self._gold(batch))[0]

    def predict(self, encoded: Encoded) -> Tensor:
        with _full_precision(), torch.no_grad():
            return self._run(encoded, None)[1]

    def feats(self, chosen: Tensor, batch: Batch) -> list[list[str]]:
        """Each word's column."""
        numbers: list[list[int]] = [[] for _ in range(len(chosen))]
        for word, tag in chosen.nonzero().tolist():
            if tag != _END_NUMBER:
                numbers[word].append(tag)
        columns = (self._feats(tuple(tags)) for tags in numbers)
        return [[next(columns) for _ in example.forms] for example in batch.examples]

    def _spelled(self, numbers: tuple[int, ...]) -> str:
        return str(Features(self.tags.names(sorted(numbers, key=self._names.__getitem__))))
