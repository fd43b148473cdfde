"""The word-internal parts of the Turkish paper: segmenting (3.1), morphological tagging (3.2) and morphemes (3.3)."""

import random
from collections import Counter
from functools import lru_cache
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cosine_similarity, cross_entropy, embedding, pad

from ....treebanks.model.sentences import UNSET
from ...data.batches import Batch
from ...data.examples import Example
from ...data.segments import cut
from ...data.units import MAX_LETTERS, shortened
from ...data.vocabulary import IGNORED, Vocabulary, of_labels
from ...layers.encoders import BiLSTM, drop, ends, padded
from ...layers.outputs import SMOOTHING
from ...recipes.recipe import Recipe

END = "\tend"  # of a word's morphological tags; it is also what the first tag follows
_LETTER_SIZE = 32
_ATTENTION_SIZE = 32
_CONTEXT_WORDS = 24  # how far to each side a word's tags attend


class Spelling(nn.Module):
    """A BiLSTM over each word's letters."""

    def __init__(self, letters: Vocabulary, hidden: int, dropout: float) -> None:
        super().__init__()
        self.table = nn.Embedding(len(letters), _LETTER_SIZE)
        self.encoder, self.size = BiLSTM(_LETTER_SIZE, hidden, 1, dropout), 2 * hidden
        self._numbers = lru_cache(maxsize=1 << 16)(lambda word: letters.numbers(shortened(word)))

    def forward(self, words: list[str]) -> tuple[Tensor, Tensor]:
        """[words, letters, size], and the words' lengths."""
        numbers, lengths = padded(list(map(self._numbers, words)), self.table.weight.device)
        return self.encoder.read(self.table.weight, numbers, lengths), lengths


class Segmenter(nn.Module):
    """The chance of a boundary after each letter. It sees no context, so it reads each distinct word once."""

    def __init__(self, letters: Vocabulary, recipe: Recipe) -> None:
        super().__init__()
        self.spelling, self.threshold = Spelling(letters, recipe.character_size, recipe.dropout / 3), recipe.threshold
        size = self.spelling.size
        self.mlp = nn.Sequential(nn.Linear(size, size // 2), nn.ReLU(), nn.Linear(size // 2, 1))

    def forward(self, batch: Batch) -> Tensor:
        """Logits as [types, letters], and minus infinity where no boundary can be."""
        states, lengths = self.spelling(batch.types)
        inner = torch.arange(states.shape[1], device=batch.device) < lengths[:, None] - 1
        inner &= batch.tensor([len(word) <= MAX_LETTERS for word in batch.types])[:, None]
        logits: Tensor = self.mlp(states[inner])[:, 0].float()
        return logits.new_full(inner.shape, -torch.inf).index_put((inner,), logits)

    def loss(self, logits: Tensor, batch: Batch) -> Tensor:
        seen = Counter(own for example in batch.examples for own in example.tags.get("segments", ()))
        row_of, targets = (
            {word: row for row, word in enumerate(batch.types)},
            np.zeros((len(seen), logits.shape[1]), "f"),
        )
        for i, own in enumerate(seen):
            points = accumulate(map(len, own.split("\t")[:-1]))
            targets[i, [point - 1 for point in points if point <= logits.shape[1]]] = 1
        logits = logits[batch.tensor([row_of[own.replace("\t", "")] for own in seen]).long()]
        weights = logits.isfinite() * batch.tensor(list(seen.values()))[:, None]
        return binary_cross_entropy_with_logits(
            logits.masked_fill(logits.isinf(), 0), batch.tensor(targets), weights.float(), reduction="sum"
        )

    def segments(self, logits: Tensor, batch: Batch) -> dict[str, str]:
        """Boundaries are sampled in training, and taken above the threshold in parsing."""
        chances = logits.detach().sigmoid()
        points: list[list[int]] = [[] for _ in batch.types]
        for row, at in (chances > (torch.rand_like(chances) if self.training else self.threshold)).nonzero().tolist():
            points[row].append(at + 1)
        return {word: "\t".join(cut(word, own)) for word, own in zip(batch.types, points)}


def morphemes_of(segments: str) -> list[str]:
    """Suffixes are told apart from stems that are spelt alike."""
    stem, *suffixes = segments.lower().split("\t")
    return [stem, *(f"-{suffix}" for suffix in suffixes[:MAX_LETTERS])]


class Morphemes(nn.Module):
    """A BiLSTM over the vectors of a word's morphemes. An unknown morpheme's vector comes from its letters."""

    def __init__(self, morphemes: Vocabulary, letters: Vocabulary, recipe: Recipe) -> None:
        super().__init__()
        self.vocabulary, hidden = morphemes, recipe.unit_size // 2
        self.table = nn.Embedding(len(morphemes), 2 * hidden)
        nn.init.normal_(self.table.weight, std=0.3)
        self.fallback = Spelling(letters, hidden, 0)
        self.encoder, self.size = BiLSTM(2 * hidden, hidden, 1, recipe.dropout / 3), 2 * hidden

    def forward(self, words: list[str]) -> Tensor:
        """[words, size], from each word's segments."""
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(part, len(numbers)) for part in morphemes_of(word)] for word in words]
        device, known = self.table.weight.device, self.vocabulary.numbers(numbers)
        table = self.table(torch.tensor(known, device=device))
        if unknown := {part: row for (part, row), number in zip(numbers.items(), known) if not number}:
            spelt = ends(*self.fallback(list(unknown))).to(table.dtype)
            table = table.index_put((torch.tensor([*unknown.values()], device=device),), spelt)
        sequences, lengths = padded(rows, device)
        return ends(self.encoder.read(table, sequences, lengths), lengths)

    def pretrain(self, vectors: dict[str, Tensor], epochs: int) -> None:
        """After morph2vec (Üstün et al. 2018): a word's morphemes learn to point the way of its word2vec vector."""
        words = list(vectors)
        output = nn.Linear(self.size, len(vectors[words[0]]))
        optimizer = torch.optim.Adam([*self.parameters(), *output.parameters()], 0.003)
        for epoch in range(epochs):
            random.Random(epoch).shuffle(words)
            for own in (words[start : start + 256] for start in range(0, len(words), 256)):
                optimizer.zero_grad()
                similarity = cosine_similarity(output(self(own)), torch.stack([vectors[word] for word in own]))
                (-similarity.mean()).backward()  # type: ignore[no-untyped-call]
                optimizer.step()


def tags_of(feats: str) -> list[str]:
    """In UD's order."""
    return [] if feats == UNSET else sorted(feats.split("|"), key=_name)


def _name(tag: str) -> str:
    return tag.partition("=")[0].lower()


def tag_vocabulary(examples: list[Example]) -> Vocabulary:
    tags = of_labels(tag for example in examples for feats in example.tags.get("feats", ()) for tag in tags_of(feats))
    return Vocabulary([END, *tags.items])


class Attention(nn.Module):
    """Additive attention: v . tanh(W1 item + W2 query)."""

    def __init__(self, size: int, query_size: int) -> None:
        super().__init__()
        self.keys, self.query = nn.Linear(size, _ATTENTION_SIZE), nn.Linear(query_size, _ATTENTION_SIZE, bias=False)
        self.score = nn.Linear(_ATTENTION_SIZE, 1, bias=False)

    def forward(self, keys: Tensor, query: Tensor, absent: Tensor) -> Tensor:
        """The weights of [..., items, size] keys, for a [..., size] query."""
        scores: Tensor = self.score(torch.tanh(keys + self.query(query)[..., None, :]))[..., 0]
        return scores.masked_fill(absent, -torch.inf).softmax(-1)


class _Memory:
    """What each word attends to: some rows of a table of states. The words are in the decoder's order."""

    def __init__(self, attention: Attention, states: Tensor, rows: Tensor, absent: Tensor) -> None:
        self.attention, self.absent = attention, absent
        self.keys, self.states = embedding(rows, attention.keys(states)), embedding(rows, states)

    def keep(self, words: Tensor | slice) -> None:
        self.keys, self.states, self.absent = self.keys[words], self.states[words], self.absent[words]

    def __call__(self, query: Tensor) -> Tensor:
        weights = self.attention(self.keys, query, self.absent)
        return (weights[:, None] @ self.states)[:, 0]  # type: ignore[no-any-return]


def _full_precision() -> torch.autocast:
    """bfloat16 compiles a kernel for each shape, and each step of the decoder has a new one."""
    return torch.autocast("cpu", enabled=False)


class TagDecoder(nn.Module):
    """An LSTM that writes a word's morphological tags in turn, attending to its letters and to the words round it."""

    def __init__(self, tags: Vocabulary, word_size: int, letter_size: int, recipe: Recipe) -> None:
        super().__init__()
        self.tags, self.dropout, hidden, size = tags, recipe.dropout, recipe.output_size, _ATTENTION_SIZE
        self.context = BiLSTM(word_size, recipe.hidden // 2, 1, recipe.dropout)
        self.own = nn.Linear(word_size + self.context.size, 2 * hidden)
        self.letter_values, self.word_values = nn.Linear(letter_size, size), nn.Linear(self.context.size, size)
        self.to_letters, self.to_words = Attention(size, hidden), Attention(size, hidden)
        self.table, self.cell = nn.Embedding(len(tags), size), nn.LSTMCell(3 * size, hidden)
        self.mlp = nn.Sequential(nn.Linear(2 * hidden, hidden), nn.ReLU(), nn.Linear(hidden, len(tags)))
        # Each feature comes once, and in UD's order. So every output is valid FEATS, and has an end.
        names = list(map(_name, tags.items))
        self.may_follow: Tensor
        follows = [[after == END or after > before for after in names] for before in names]
        self.register_buffer("may_follow", torch.tensor(follows), persistent=False)
        self._numbers = lru_cache(maxsize=1 << 14)(lambda feats: [*tags.numbers(tags_of(feats)), 0])

    def encode(self, words: Tensor, letters: Tensor, lengths: Tensor, batch: Batch) -> list[Tensor]:
        """For each word: its own vector, and the rows that it may attend to among the letters and the words."""
        context = self.context(words, batch)
        sentence, position = torch.where(batch.is_word)
        own = self.own(torch.cat([drop(words, self.dropout / 2, self.training), context], -1)[sentence, position])
        types, at = batch.type_of[sentence, position] - 1, torch.arange(letters.shape[1], device=batch.device)
        reach = min(batch.width - 2, 2 * _CONTEXT_WORDS + 1)
        first = (position - _CONTEXT_WORDS).clamp(1, batch.width - 1 - reach)
        near = first[:, None] + torch.arange(reach, device=batch.device)
        return [
            own.float(),
            self.letter_values(letters).flatten(0, 1).float(),
            types[:, None] * len(at) + at,
            at >= lengths[types, None],
            self.word_values(context).flatten(0, 1).float(),
            sentence[:, None] * batch.width + near,
            near > batch.lengths[sentence, None],
        ]

    def _run(self, encoded: list[Tensor], gold: Tensor | None) -> tuple[Tensor, Tensor]:
        """The loss on the gold tags, which are then fed back; or else which tags each word got, as [words, tags]."""
        own = encoded[0]
        memories = [_Memory(self.to_letters, *encoded[1:4]), _Memory(self.to_words, *encoded[4:])]
        state, own = torch.tanh(own).chunk(2, -1)
        cell, words = torch.zeros_like(state), torch.arange(len(own), device=own.device)
        previous, loss = torch.zeros_like(words), torch.zeros((), device=own.device)
        chosen = torch.zeros(len(own), len(self.tags), device=own.device)
        for step in range(len(self.tags) if gold is None else gold.shape[1]):
            inputs = torch.cat([*(memory(state) for memory in memories), self.table(previous)], -1)
            state, cell = self.cell(inputs, (state, cell))
            scores = self.mlp(drop(torch.cat([state, own], -1), self.dropout / 3, self.training))
            if gold is None:
                previous = scores.masked_fill(~self.may_follow[previous], -torch.inf).argmax(-1)
                chosen[words, previous] = 1
            else:
                previous = gold[words, step]
                loss = loss + cross_entropy(scores, previous, reduction="sum", label_smoothing=SMOOTHING / 3)
            if not len(going := torch.where(previous > 0)[0]):
                break
            words, previous, state, cell, own = words[going], previous[going], state[going], cell[going], own[going]
            for memory in memories:
                memory.keep(going)
        return loss, chosen

    def _gold(self, batch: Batch) -> Tensor:
        rows = [
            self._numbers(feats) if feats else [IGNORED]
            for example in batch.examples
            for feats in example.tags.get("feats") or [""] * len(example)
        ]
        return padded(rows, batch.device)[0]

    def loss(self, encoded: list[Tensor], batch: Batch) -> Tensor:
        with _full_precision():
            return self._run(encoded, self._gold(batch))[0]

    def predict(self, encoded: list[Tensor]) -> Tensor:
        with _full_precision(), torch.no_grad():
            return self._run(encoded, None)[1]

    def names(self, chosen: Tensor, batch: Batch) -> list[list[str]]:
        tags: list[list[str]] = [[] for _ in chosen]
        for word, tag in pad(chosen[:, 1:], (1, 0)).nonzero().tolist():
            tags[word].append(self.tags.items[tag])
        feats = iter(["|".join(sorted(own, key=_name)) or UNSET for own in tags])
        return [[next(feats) for _ in example.forms] for example in batch.examples]
