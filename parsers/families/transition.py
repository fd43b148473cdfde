"""The Korean paper's parser. It reads a sentence from its end, so each word's head is already on the stack, and of
arc-eager's four moves it needs two: reduce until the head is on top, then right-arc.
"""

import warnings
from collections.abc import Collection
from itertools import accumulate

import numpy as np
import torch
from msgspec.structs import replace
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from ...converters.linearizers import Arcs
from ...treebanks.support.errors import DataError
from ..data.batches import Batch
from ..data.examples import Example
from ..data.units import has_any, masked
from ..data.vocabulary import Vocabularies
from ..layers.encoders import BiLSTM, drop, ends, padded
from ..layers.features import WordFeatures, input_vocabularies
from ..layers.outputs import SMOOTHING, allowed_relations, relation_vocabularies
from ..recipes.recipe import Recipe
from .base import Network

REDUCE, START = 0, 1  # in the history; right-arc with relation r is 2 + r
_ACTION_SIZE = 32
_REACH = 12  # longer distances share one vector
History = tuple[int, ...]


def reductions(heads: list[int]) -> list[int] | None:
    """The oracle: for each word from the last, how often to reduce before its right-arc. None if it cannot be done."""
    stack, counts = [0], []
    for word in range(len(heads), 0, -1):
        if heads[word - 1] not in stack:
            return None
        counts.append(len(stack) - 1 - stack.index(heads[word - 1]))
        stack[len(stack) - counts[-1] :] = [word]
    return counts


class _Configurations:
    """Many configurations, to be scored at once. Words are rows of the batch's flattened states."""

    def __init__(self, horizon: int) -> None:
        self.horizon = horizon
        self.histories: dict[History, int] = {}
        self.rows: list[tuple[int, int, int]] = []  # the top of the stack, the front of the buffer, the history

    def add(self, stack: list[int], front: int, history: History, count: int) -> History:
        """The configuration, and those after each of `count` reductions. Gives the last one's history."""
        for done in range(count + 1):
            history = (*history, REDUCE)[-self.horizon :] if done else history[-self.horizon :]
            self.rows.append((stack[-1 - done], front, self.histories.setdefault(history, len(self.histories))))
        return history


class TransitionParser(nn.Module):
    """The buffer's BiLSTM runs once, and words take their states with them to the stack. The stack's and the
    history's BiLSTMs read the `horizon` latest items; a stack is read once, when its top word is pushed.
    """

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__()
        self.recipe, self.relations = recipe, vocabularies["relations"]
        self.features = WordFeatures(recipe, vocabularies)
        joined, size, dropout = recipe.stacking == "joined", recipe.output_size, recipe.dropout
        self.buffer = BiLSTM(self.features.size, recipe.hidden, recipe.layers, dropout, joined)
        self.views = nn.Linear(self.buffer.size + self.features.size, 3 * size)
        self.stack = BiLSTM(size, size // 4, recipe.layers, dropout / 2, joined)
        self.actions = nn.Embedding(2 + len(self.relations), _ACTION_SIZE)
        self.history = BiLSTM(_ACTION_SIZE, _ACTION_SIZE // 2, recipe.layers, dropout / 2, joined)
        self.distances = nn.Embedding(_REACH + 2, _ACTION_SIZE)
        self.hidden = nn.Linear(3 * size + self.stack.size + 2 * _ACTION_SIZE, size)
        self.output = nn.Linear(size, 1 + len(self.relations))
        self.allowed: Tensor
        self.register_buffer("allowed", allowed_relations(vocabularies), persistent=False)

    def _words(self, batch: Batch) -> tuple[Tensor, ...]:
        """Each position's vector in the buffer, on top of the stack, and in the stack."""
        if self.recipe.masking:
            batch = Batch([masked(e, self.recipe.pos, self.recipe.proper_nouns) for e in batch.examples], batch.device)
        states = self.buffer(words := self.features(batch), batch)
        views = self.views(torch.cat([states, drop(words, self.recipe.dropout, self.training).to(states.dtype)], -1))
        return drop(views, self.recipe.dropout / 2, self.training).flatten(0, 1).chunk(3, -1)

    def _stacks(self, words: Tensor, stacks: list[list[int]]) -> Tensor:
        rows, lengths = padded(stacks, words.device)
        return ends(self.stack.read(words, rows, lengths), lengths)

    def _scores(self, words: tuple[Tensor, ...], stacks: Tensor, found: _Configurations) -> Tensor:
        """[configurations, actions]: reduce, then right-arc with each relation. `stacks` has a row for each top."""
        top, front, history = torch.as_tensor(np.array(found.rows), device=stacks.device).T
        rows, lengths = padded(list(found.histories), stacks.device)
        histories = ends(self.history.read(self.actions.weight, rows, lengths), lengths)
        a, b = embedding(front, words[0]), embedding(top, words[1])
        distances = self.distances((top - front).clamp(0, _REACH)).to(a.dtype)
        parts = [a, b, a * b, embedding(top, stacks), embedding(history, histories), distances]
        hidden = drop(self.hidden(torch.cat(parts, -1)).relu(), self.recipe.dropout / 2, self.training)
        return self.output(hidden).float()  # type: ignore[no-any-return]

    def loss(self, batch: Batch) -> Tensor:
        horizon, targets = self.recipe.horizon, []
        found, stacks = _Configurations(horizon), {}
        for number, example in enumerate(batch.examples):
            assert example.arcs
            root, relations = number * batch.width, self.relations.numbers(example.arcs.relations)
            stack, history = [root], (START,)  # type: list[int], History
            stacks[root] = [root]
            for word, count in zip(range(len(example), 0, -1), reductions(example.arcs.heads) or ()):
                history = (*found.add(stack, root + word, history, count), 2 + relations[word - 1])
                targets += [REDUCE] * count + [1 + relations[word - 1]]
                stack[len(stack) - count :] = [root + word]
                stacks[root + word] = stack[-horizon:]
        words = self._words(batch)
        encoded = self._stacks(words[2], list(stacks.values()))
        by_top = encoded.new_zeros(len(words[2]), self.stack.size).index_put((batch.tensor(list(stacks)),), encoded)
        scores = self._scores(words, by_top, found)
        return cross_entropy(scores, batch.tensor(targets), reduction="sum", label_smoothing=SMOOTHING)

    def predict(self, batch: Batch) -> list[Example]:
        """All sentences take their next word together. Each takes the likeliest run of reductions and a right-arc."""
        words, sizes, horizon = self._words(batch), batch.sizes.tolist(), self.recipe.horizon
        stacks = [[number * batch.width] for number in range(len(sizes))]
        histories: list[History] = [(START,)] * len(sizes)
        steps: list[list[tuple[int, str, float]]] = [[] for _ in sizes]
        by_top = words[2].new_zeros(len(words[2]), self.stack.size)
        for step in range(max(sizes)):
            active, found = [i for i, size in enumerate(sizes) if size > step], _Configurations(horizon)
            pushed = self._stacks(words[2], [stacks[i][-horizon:] for i in active])
            by_top[batch.tensor([stacks[i][-1] for i in active])] = pushed.to(by_top.dtype)
            choices = [max(len(stacks[i]) - 1, 1) for i in active]  # the sentence's root is never reduced
            for i, count in zip(active, choices):
                found.add(stacks[i], stacks[i][0] + sizes[i] - step, histories[i], count - 1)
            chances = self._scores(words, by_top, found).softmax(-1)
            best, relations = (chances[:, 1:] * self.allowed[min(step, 1)]).max(-1)
            reducing, labelling, relation_of = chances[:, 0].tolist(), best.tolist(), relations.tolist()
            for i, count, end in zip(active, choices, accumulate(choices)):
                count, chance = _best_run(reducing[end - count : (start := end - count) + count])
                stack, relation = stacks[i], relation_of[start + count]
                sure = chance * labelling[start + count] / max(1 - reducing[start + count], 1e-6)
                steps[i].append((stack[-1 - count] - stack[0], self.relations.items[relation], min(sure, 1)))
                histories[i] = (*histories[i], *[REDUCE] * count, 2 + relation)[-horizon:]
                stack[len(stack) - count :] = [stack[0] + sizes[i] - step]
        results = []
        for example, own in zip(batch.examples, steps):
            heads, names, confidences = map(list, zip(*reversed(own)))
            results.append(Example(example.forms, example.tags, Arcs(heads, names), confidences=confidences))
        return results


def _best_run(reducing: list[float]) -> tuple[int, float]:
    """How often to reduce, and the chance of that, from each configuration's chance of a reduction."""
    reached = accumulate(reducing[:-1], float.__mul__, initial=1.0)
    chances = [here * (1 - on) for here, on in zip(reached, [*reducing[:-1], 0])]
    return chances.index(max(chances)), max(chances)


class TransitionNetwork(Network):
    """One parser; or the ensemble: masked syllables for sentences with a proper noun, and morphemes for the rest."""

    def __init__(self, recipe: Recipe, vocabularies: Vocabularies) -> None:
        super().__init__(recipe, vocabularies)
        recipes = [recipe]
        if recipe.ensemble:
            recipes = [
                replace(recipe, features=[name for name in recipe.features if name != other], masking=masking)
                for other, masking in (("syllables", False), ("morphemes", True))
            ]
        self._parsers = [TransitionParser(own, vocabularies) for own in recipes]
        self.parsers = nn.ModuleList(self._parsers)

    @classmethod
    def learnable(cls, examples: list[Example], recipe: Recipe, file: str) -> list[Example]:
        kept = [example for example in examples if example.arcs and reductions(example.arcs.heads)]
        lost = len(examples) - len(kept)
        fact = (
            f"this parser cannot derive {lost:,} of the {len(examples):,} training sentences, in which a head "
            "precedes its dependent or arcs cross; the recipe `default` can derive any tree"
        )
        if lost > recipe.max_underivable * len(examples):
            raise DataError(file, 0, f"{fact}. To train on the rest anyway, --set max-underivable=0.99")
        if lost:
            warnings.warn(f"{fact}. They are left out", stacklevel=2)
        return kept

    @classmethod
    def vocabularies_of(cls, examples: list[Example], recipe: Recipe) -> Vocabularies:
        hidden = (
            [masked(example, recipe.pos, recipe.proper_nouns) for example in examples]
            if recipe.masking or recipe.ensemble
            else examples
        )
        vocabularies = input_vocabularies(hidden, recipe) | relation_vocabularies(examples)
        if recipe.ensemble:
            vocabularies["morphemes"] = input_vocabularies(examples, recipe)["morphemes"]
        return vocabularies

    def loss(self, batch: Batch) -> Tensor:
        return torch.stack([parser.loss(batch) for parser in self._parsers]).sum()

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        recipe = self.recipe
        routes = [recipe.ensemble and has_any(example, recipe.pos, recipe.proper_nouns) for example in batch.examples]
        results = {}
        for route in set(routes):
            own = [example for example, taken in zip(batch.examples, routes) if taken == route]
            results[route] = iter(self._parsers[route].predict(Batch(own, batch.device)))
        return [next(results[route]) for route in routes]
