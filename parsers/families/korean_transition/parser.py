"""One parser: BiLSTMs over the buffer, the stack and the history, under a choice of the next move."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, embedding

from ....converters.linearizers import Arcs
from ...data.batches import Batch
from ...data.examples import Example
from ...data.relations import allowed_relations
from ...data.vocabulary import Vocabularies
from ...layers.bilstm import BiLSTM, ends, padded
from ...layers.choices import SMOOTHING
from ...layers.dropout import drop
from ...layers.word_features import WordFeatures
from .masking import masked
from .settings import TransitionSettings
from .transitions import REDUCE, RIGHT_ARC, Configurations, Derivation, best_run, reductions

_ACTION_SIZE = 32
_REACH = 12  # longer distances share one vector
_FIRST_RELATION = 1  # among the scores, after that of reducing
_LEAST_CHANCE = 1e-6


class _Views(NamedTuple):
    """Each position's vectors, for its three places."""

    in_buffer: Tensor
    on_top: Tensor
    in_stack: Tensor


class TransitionParser(nn.Module):
    """The buffer's BiLSTM runs once, and words take their states with them to the stack. The stack's and the
    history's BiLSTMs read the `horizon` latest items; a stack is read once, when its top word is pushed.
    """

    allowed: Tensor

    def __init__(self, settings: TransitionSettings, vocabularies: Vocabularies) -> None:
        super().__init__()
        self.settings = settings
        self.relations = vocabularies["relations"]
        joined = settings.stacking == "joined"
        size = settings.output_size
        self.features = WordFeatures(settings, vocabularies)
        self.buffer = BiLSTM(self.features.size, settings.hidden, settings.layers, settings.dropout, joined)
        self.views = nn.Linear(self.buffer.size + self.features.size, 3 * size)
        self.stack = BiLSTM(size, size // 4, settings.layers, settings.dropout / 2, joined)
        self.actions = nn.Embedding(RIGHT_ARC + len(self.relations), _ACTION_SIZE)
        self.history = BiLSTM(_ACTION_SIZE, _ACTION_SIZE // 2, settings.layers, settings.dropout / 2, joined)
        self.distances = nn.Embedding(_REACH + 2, _ACTION_SIZE)
        self.hidden = nn.Linear(3 * size + self.stack.size + 2 * _ACTION_SIZE, size)
        self.output = nn.Linear(size, _FIRST_RELATION + len(self.relations))
        self.register_buffer("allowed", torch.as_tensor(allowed_relations(vocabularies)), persistent=False)

    def _derivations(self, batch: Batch) -> list[Derivation]:
        sizes = batch.sizes.tolist()
        return [Derivation(number * batch.width, size, self.settings.horizon) for number, size in enumerate(sizes)]

    def _views(self, batch: Batch) -> _Views:
        settings = self.settings
        if settings.masking:
            examples = [masked(example, settings.pos, settings.proper_nouns) for example in batch.examples]
            batch = Batch(examples, batch.device)
        words = self.features(batch)
        states = self.buffer(words, batch)
        views = self.views(torch.cat([states, drop(words, settings.dropout, self.training).to(states.dtype)], -1))
        return _Views(*drop(views, settings.dropout / 2, self.training).flatten(0, 1).chunk(3, -1))

    def _stacks(self, views: _Views, stacks: list[list[int]]) -> Tensor:
        rows, lengths = padded([stack[-self.settings.horizon :] for stack in stacks], views.in_stack.device)
        return ends(self.stack.read(views.in_stack, rows, lengths), lengths)

    def _scores(self, views: _Views, stack_by_top: Tensor, configurations: Configurations) -> Tensor:
        """[configurations, actions]: reduce, then right-arc with each relation."""
        device = stack_by_top.device
        top, front, history = torch.as_tensor(np.array(configurations.rows), device=device).T
        rows, lengths = padded(list(configurations.histories), device)
        histories = ends(self.history.read(self.actions.weight, rows, lengths), lengths)
        fronts = embedding(front, views.in_buffer)
        tops = embedding(top, views.on_top)
        distances = self.distances((top - front).clamp(0, _REACH)).to(fronts.dtype)
        parts = [fronts, tops, fronts * tops, embedding(top, stack_by_top), embedding(history, histories), distances]
        hidden = drop(self.hidden(torch.cat(parts, -1)).relu(), self.settings.dropout / 2, self.training)
        scores: Tensor = self.output(hidden)
        return scores.float()

    def loss(self, batch: Batch) -> Tensor:
        configurations = Configurations()
        stacks = []
        targets = []
        for example, derivation in zip(batch.examples, self._derivations(batch)):
            assert example.arcs
            relations = self.relations.numbers(example.arcs.relations)
            stacks.append(derivation.stack.copy())
            for count, relation in zip(reductions(example.arcs.heads) or (), reversed(relations)):
                configurations.add(derivation, count)
                derivation.advance(count, relation)
                targets += [REDUCE] * count + [_FIRST_RELATION + relation]
                stacks.append(derivation.stack.copy())
        views = self._views(batch)
        encoded = self._stacks(views, stacks)
        tops = batch.tensor([stack[-1] for stack in stacks])
        stack_by_top = encoded.new_zeros(len(views.in_stack), self.stack.size).index_put((tops,), encoded)
        scores = self._scores(views, stack_by_top, configurations)
        return cross_entropy(scores, batch.tensor(targets), reduction="sum", label_smoothing=SMOOTHING)

    def predict(self, batch: Batch) -> list[Example]:
        """All sentences take their next word together."""
        views = self._views(batch)
        stack_by_top = views.in_stack.new_zeros(len(views.in_stack), self.stack.size)
        derivations = self._derivations(batch)
        arcs: dict[int, tuple[int, int, float]] = {}  # by row: the head, the relation, and the chance of both
        for step in range(batch.sizes.max()):
            active = [derivation for derivation in derivations if derivation.front > derivation.root]
            pushed = self._stacks(views, [derivation.stack for derivation in active])
            stack_by_top[batch.tensor([derivation.stack[-1] for derivation in active])] = pushed.to(stack_by_top.dtype)
            configurations = Configurations()
            for derivation in active:
                configurations.add(derivation, derivation.most_reductions)
            chances = self._scores(views, stack_by_top, configurations).softmax(-1)
            arcs |= _advanced(active, chances, self.allowed[min(step, 1)])
        results = []
        for example, derivation in zip(batch.examples, derivations):
            words = range(derivation.root + 1, derivation.root + 1 + len(example))
            heads, relations, confidences = map(list, zip(*(arcs[word] for word in words)))
            tree = Arcs(heads, self.relations.names(relations))
            results.append(Example(example.forms, example.tags, tree, confidences=confidences))
        return results


def _advanced(derivations: list[Derivation], chances: Tensor, allowed: Tensor) -> dict[int, tuple[int, int, float]]:
    """Each takes its likeliest run of reductions, and a right-arc. Gives those arcs."""
    reducing = chances[:, REDUCE].tolist()
    labelling, relations = (best.tolist() for best in (chances[:, _FIRST_RELATION:] * allowed).max(-1))
    arcs = {}
    start = 0
    for derivation in derivations:
        end = start + derivation.most_reductions + 1
        count, chance = best_run(reducing[start:end])
        chosen = start + count
        confidence = chance * labelling[chosen] / max(1 - reducing[chosen], _LEAST_CHANCE)
        word = derivation.front
        head = derivation.advance(count, relations[chosen])
        arcs[word] = (head, relations[chosen], min(confidence, 1))
        start = end
    return arcs
