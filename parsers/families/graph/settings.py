"""The graph family's settings."""

from collections.abc import Iterator, Sequence

from ....treebanks.support.errors import UsageError
from ...settings.base import Condition
from ...settings.neural import ArcScoringSettings
from ...text.spelling import Spelling


class GraphSettings(ArcScoringSettings, kw_only=True):
    can_learn = ("phrases", "dependencies")
    shares = (*ArcScoringSettings.shares, "substitution", "coining")
    may_be_zero = (*ArcScoringSettings.may_be_zero, "bottleneck")
    model_fields = ("start", "teacher")

    bottleneck: int = 0
    nfkc: bool = False
    folding: dict[str, str] = {}
    inner_folding: dict[str, str] = {}
    lookalikes: dict[str, list[str]] = {}
    endings: dict[str, str] = {}
    substitution: float = 0.0
    coining: float = 0.0
    start: str | None = None
    teacher: str | None = None

    @property
    def earlier_model(self) -> str | None:
        return self.start

    @property
    def teaching_model(self) -> str | None:
        return self.teacher

    @property
    def coined_share(self) -> float:
        return self.coining

    @property
    def substituted_share(self) -> float:
        return self.substitution

    def spelling(self, known: Sequence[str] = (), hosts: Sequence[str] = ()) -> Spelling:
        return Spelling(self.folding, self.inner_folding, self.lookalikes, self.endings, self.nfkc, known, hosts)

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        yield Condition("substitution", self.learns("dependencies"), "subtrees are found by their dependencies")
        yield Condition("substitution coining", not self.encoder, "the encoder would have to read each new sentence")

    def check(self) -> None:
        super().check()
        for letter in [*self.folding, *self.inner_folding, *self.lookalikes]:
            if len(letter) != 1:
                raise UsageError(f"spelling is folded letter by letter, and '{letter}' is not one; list each by itself")
        if not all(readings and all(readings) for readings in self.lookalikes.values()):
            raise UsageError("give each of the lookalikes the letters that it may stand for")
