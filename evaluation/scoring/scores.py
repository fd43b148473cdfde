"""A system's scores, kept as counts for each gold sentence so that they can be resampled."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ...treebanks.pairing.sameness import Share
from ...treebanks.support.errors import UsageError

_COMPARED = "   {difference:+6.2f} against the first, p = {p:.4f}, difference in [{low:+.2f}, {high:+.2f}]"


class Metric(NamedTuple):
    """scale * 2 * correct / (gold + system): an F1, or an accuracy where both totals are one column."""

    title: str
    correct: str
    gold: str
    system: str
    scale: float = 100

    @property
    def is_percentage(self) -> bool:
        return self.scale == 100


def accuracy(title: str, correct: str, total: str, scale: float = 100) -> Metric:
    return Metric(title, correct, total, total, scale)


def precision_recall_f1(what: str, prefix: str, correct: str, gold: str, system: str) -> dict[str, Metric]:
    return {
        f"{prefix}precision": accuracy(f"{what} precision", correct, system),
        f"{prefix}recall": accuracy(f"{what} recall", correct, gold),
        f"{prefix}f1": Metric(f"{what} F1", correct, gold, system),
    }


@dataclass
class Scores:
    """`scores["las"]` is a percentage. `scored` names the metrics that have one."""

    metrics: dict[str, Metric]
    columns: Sequence[str]
    rows: Sequence[Sequence[int]]
    signature: str
    facts: dict[str, int] = field(default_factory=dict)  # sizes, such as the number of words
    unannotated: Sequence[str] = ()  # the metrics for which the gold file has nothing to compare
    unpredicted: Sequence[str] = ()  # those that need a column which the system only copied from its input
    shared: dict[str, Share] = field(default_factory=dict)  # where only a part was scored: that of each file

    @property
    def scored(self) -> list[str]:
        """The metrics for which the gold file and the system both have something to compare."""
        return [key for key in self.metrics if key not in self.unannotated and key not in self.unpredicted]

    def why_unscored(self, key: str) -> str:
        return "not predicted" if key in self.unpredicted else "not in the gold file"

    def _metric(self, key: str) -> Metric:
        if key in self.unpredicted:
            raise UsageError(f"'{key}' has no score, since the system did not predict what it needs; see `scored`")
        return self.metrics[key]

    @cached_property
    def totals(self) -> dict[str, int]:
        return dict.fromkeys(self.columns, 0) | dict(zip(self.columns, map(sum, zip(*self.rows))))

    def _ratio(self, metric: Metric, first: str, second: str) -> float:
        total = self.totals[first] + self.totals[second]
        return metric.scale * (2 * self.totals[metric.correct] / total) if total else 0.0

    def __getitem__(self, key: str) -> float:
        metric = self._metric(key)
        return self._ratio(metric, metric.gold, metric.system)

    def precision_and_recall(self, key: str) -> tuple[float, float]:
        metric = self._metric(key)
        return self._ratio(metric, metric.system, metric.system), self._ratio(metric, metric.gold, metric.gold)

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON. `counts` gives the exact fractions."""
        scores: dict[str, float | None] = dict.fromkeys(self.metrics)
        counts: dict[str, dict[str, int] | None] = dict.fromkeys(self.metrics)
        for key, metric in self.metrics.items():
            if key not in self.unpredicted:
                scores[key] = round(self[key], 4)
                counts[key] = {side: self.totals[getattr(metric, side)] for side in ("correct", "gold", "system")}
        more: dict[str, Any] = {
            "unannotated": list(self.unannotated),
            "unpredicted": list(self.unpredicted),
            "counts": counts,
            "signature": self.signature,
        }
        if self.shared:
            more["shared"] = {side: share._asdict() for side, share in self.shared.items()}
        return {**scores, **self.facts, **more}

    def table(
        self,
        intervals: dict[str, tuple[float, float]] | None = None,
        against_first: dict[str, dict[str, float]] | None = None,
    ) -> str:
        """Precision and recall are shown too where the files differ in their words."""
        retokenized = "words_f1" in self.metrics and self["words_f1"] < 100
        lines = [f"{'':<28}{'F1':>7}{'precision':>11}{'recall':>8}"] if retokenized else []
        for key, metric in self.metrics.items():
            if key not in self.scored:
                lines.append(f"{metric.title:<28}{'-':>7}   {self.why_unscored(key)}")
                continue
            line = f"{metric.title:<28}{self[key]:7.2f}"
            if retokenized:
                line += "{:11.2f}{:8.2f}".format(*self.precision_and_recall(key))
            if intervals:
                line += "   [{:6.2f}, {:6.2f}]".format(*intervals[key])
            if against_first and key in against_first:
                line += _COMPARED.format(**against_first[key])
            lines.append(line)
        shares = [f"shared, of the {side} file: {share}" for side, share in self.shared.items()]
        sizes = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in self.facts.items())
        return "\n".join([*lines, "", *shares, sizes, self.signature])

    def __str__(self) -> str:
        return self.table()
