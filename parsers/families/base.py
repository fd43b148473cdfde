"""What a family's network provides."""

from collections.abc import Callable, Collection
from typing import Any, Generic, NamedTuple, TypeVar

from torch import Tensor, nn

from ..data.batches import Batch
from ..data.examples import Example
from ..data.vocabulary import Vocabularies
from ..settings.base import Settings

FamilySettings = TypeVar("FamilySettings", bound=Settings)
Part = Callable[..., tuple[Tensor, ...]]  # some layers, as a function of tensors


class EarlierModel(NamedTuple):
    """A model to start from, in place of random weights."""

    name: str
    weights: dict[str, Tensor]
    vocabularies: dict[str, list[str]]  # its words are folded as the new model folds them
    recipe: dict[str, Any]


class Network(nn.Module, Generic[FamilySettings]):
    """It is built from its settings and its vocabularies alone, so those and the weights are the whole model."""

    def __init__(self, settings: FamilySettings, vocabularies: Vocabularies) -> None:
        super().__init__()
        self.settings = settings
        self.vocabularies = vocabularies

    @classmethod
    def learnable(cls, examples: list[Example], settings: FamilySettings, file: str) -> list[Example]:
        """The examples that this family can learn from. It says so if that is not all."""
        return examples

    @classmethod
    def vocabularies_of(cls, examples: list[Example], settings: FamilySettings) -> Vocabularies:
        """Those of the inputs, and the labels to predict. One with no labels is dropped, and its output not built."""
        raise NotImplementedError

    def start_from(self, earlier: EarlierModel) -> None:
        """Take an earlier model's weights. Only a family whose settings can name one needs this."""
        raise NotImplementedError

    def prepare(self, examples: list[Example]) -> None:
        """Learn what is not learnt by the trainer's updates, before those start."""

    def loss(self, batch: Batch) -> Tensor:
        """Summed over the batch."""
        raise NotImplementedError

    def predict(self, batch: Batch, structures: Collection[str]) -> list[Example]:
        """Tags, and those of "phrases" and "dependencies" that are asked for."""
        raise NotImplementedError

    def traced_parts(self, batch: Batch) -> dict[str, tuple[Part, tuple[Tensor, ...]]]:
        """The parts to export, each with its inputs for this batch. The family's `light` class parses with them."""
        return {}
