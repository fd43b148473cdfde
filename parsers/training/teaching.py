"""Distilling: a better model gives its chances for each choice in training, and those are learnt with the gold ones."""

import warnings
from itertools import accumulate

import torch
from torch import Tensor

from ...treebanks.support.errors import UsageError
from ..data.batches import Batch
from ..data.examples import Example
from ..data.grouping import BATCH_WORDS, by_length
from ..data.vocabulary import Vocabularies
from ..families.graph.network import GraphNetwork
from ..models.devices import precision
from ..models.parser import Parser
from ..settings.base import TAG_COLUMNS

# For each vocabulary of labels, the choice of the things that it labels
_STRUCTURES = {"relations": "heads", "chains": "spans"}


class Teacher:
    """It reads each training sentence once, and keeps its words' vectors; a varied sentence is pieced from those.

    So its encoder, which is most of its cost, does not run in the epochs.
    """

    def __init__(self, name: str, examples: list[Example], vocabularies: Vocabularies, device: str) -> None:
        network = Parser(name, device).network
        if not isinstance(network, GraphNetwork) or network.settings.input_columns:
            raise UsageError(f"'{name}' cannot be a teacher; name a model of the graph family that reads only words")
        self._network = network.eval()
        self._columns = _shared_labels(name, network.vocabularies, vocabularies)
        self._vectors = self._read(examples)

    @torch.no_grad()
    def _read(self, examples: list[Example]) -> Tensor:
        """Row 0 is the edge's. The words of all examples follow, as `Example.origins` counts them."""
        features = self._network.features
        device = next(self._network.parameters()).device
        fold_all = self._network.settings.spelling().fold_all
        sizes = list(map(len, examples))
        starts = list(accumulate(sizes, initial=1))
        vectors = torch.empty(starts[-1], features.size, dtype=torch.float16, device=device)
        for group in by_length(sizes, BATCH_WORDS):
            with precision(self._network.settings, device):
                words = features(Batch([Example(fold_all(examples[i].forms)) for i in group], device))
            vectors[0] = words[0, 0]
            for i, of_sentence in zip(group, words):
                vectors[starts[i] : starts[i + 1]] = of_sentence[1 : sizes[i] + 1]
        return vectors

    @torch.no_grad()
    def chances(self, batch: Batch) -> dict[str, Tensor]:
        """By the names of `GraphNetwork.choices`, and with the labels in the pupil's order."""
        words = self._vectors[batch.by_word((example.origins for example in batch.examples), 0)].float()
        choices = self._network.choices(words, batch)
        chances = {}
        for name, columns in self._columns.items():
            chances[name] = choices[name].chances()[:, columns]
            if name in _STRUCTURES:
                chances[_STRUCTURES[name]] = choices[_STRUCTURES[name]].chances()
        return chances


def _shared_labels(name: str, theirs: Vocabularies, ours: Vocabularies) -> dict[str, list[int]]:
    """The teacher's number for each of the pupil's labels. If it lacks one, it has learnt another scheme there."""
    outputs = [output for output in (*TAG_COLUMNS, *_STRUCTURES) if output in ours]
    shared = {
        output: theirs[output].numbers(ours[output].items)
        for output in outputs
        if output in theirs and set(ours[output].items) <= set(theirs[output].items)
    }
    if not shared:
        raise UsageError(f"the teacher '{name}' lacks labels that these files have; train it on the same files")
    if untaught := [output for output in outputs if output not in shared]:
        names = ", ".join("phrases" if output == "chains" else output for output in untaught)
        warnings.warn(
            f"the teacher '{name}' lacks some labels of these, and does not teach them: {names}", stacklevel=2
        )
    return shared
