"""What an output chooses in training, and its loss: against the treebank, and against a teacher if there is one."""

from typing import NamedTuple, Protocol

from torch import Tensor
from torch.nn.functional import cross_entropy

from ..data.vocabulary import IGNORED

SMOOTHING = 0.03
TEACHERS_SHARE = 0.7  # of each target; the rest is the treebank's


class Choices(Protocol):
    def chances(self) -> Tensor:
        """As a teacher gives them."""

    def loss(self, taught: Tensor | None = None) -> Tensor:
        """Summed. `taught` are a teacher's chances."""


class OneOfMany(NamedTuple):
    """Each row of the scores chooses one column. Minus infinity rules one out."""

    scores: Tensor
    gold: Tensor
    smoothing: float = SMOOTHING

    def chances(self) -> Tensor:
        return self.scores.softmax(-1)

    def loss(self, taught: Tensor | None = None) -> Tensor:
        loss = cross_entropy(self.scores, self.gold, reduction="sum", label_smoothing=self.smoothing)
        if taught is None:
            return loss
        logs = self.scores.log_softmax(-1).masked_fill(taught == 0, 0)
        of_teacher = -(taught * logs)[self.gold != IGNORED].sum()
        return (1 - TEACHERS_SHARE) * loss + TEACHERS_SHARE * of_teacher
