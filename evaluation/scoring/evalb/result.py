"""The figures, summed and printed as EVALB does it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ....treebanks.support.errors import DataError

VALID = 0
ERROR = 1
SKIPPED = 2
_RULE = "=" * 76
_TITLES = [
    "Number of sentence", "Number of Error sentence", "Number of Skip  sentence", "Number of Valid sentence",
    "Bracketing Recall", "Bracketing Precision", "Bracketing FMeasure", "Complete match", "Average crossing",
    "No crossing", "2 or less crossing", "Tagging accuracy",
]  # fmt: skip


class Row(NamedTuple):
    """One sentence's line in EVALB's table."""

    length: int
    status: int
    matched: int = 0
    gold: int = 0
    system: int = 0
    crossing: int = 0
    words: int = 0
    tags: int = 0

    @property
    def recall(self) -> float:
        return _percent(self.matched, self.gold)

    @property
    def precision(self) -> float:
        return _percent(self.matched, self.system)


def _percent(part: float, whole: float) -> float:
    return 100.0 * part / whole if whole else 0.0


def _total(rows: list[Row]) -> Row:
    """Of the valid sentences."""
    return Row(*map(sum, zip(Row(0, 0), *(row for row in rows if row.status == VALID))))


def _summary(rows: list[Row], has_tags: bool) -> dict[str, Any]:
    valid = [row for row in rows if row.status == VALID]
    total = _total(rows)
    recall = total.recall
    precision = total.precision
    return {
        "sentences": len(rows),
        "error_sentences": sum(row.status == ERROR for row in rows),
        "skipped_sentences": sum(row.status == SKIPPED for row in rows),
        "valid_sentences": len(valid),
        "recall": recall,
        "precision": precision,
        "f1": 2 * precision * recall / (precision + recall) if total.matched else 0.0,
        "exact_match": _percent(sum(row.matched == row.gold == row.system for row in valid), len(valid)),
        "average_crossing": total.crossing / len(valid) if valid else 0.0,
        "no_crossing": _percent(sum(not row.crossing for row in valid), len(valid)),
        "two_or_less_crossing": _percent(sum(row.crossing <= 2 for row in valid), len(valid)),
        "tagging": _percent(total.tags, total.words) if has_tags else None,
    }


@dataclass
class EvalbResult:
    """As text, this is what EVALB prints. `problems` says why each error sentence was left out."""

    cutoff: int
    signature: str
    rows: list[Row] = field(default_factory=list)
    problems: list[DataError] = field(default_factory=list)
    has_tags: bool = True  # whether the system predicted its tags

    def _tagging(self, row: Row, width: int) -> str:
        if not self.has_tags:
            return f"{'-':>{width}}   {'-':>6}"
        return f"{row.tags:{width}}   {_percent(row.tags, row.words):6.2f}"

    def _short_rows(self) -> list[Row]:
        return [row for row in self.rows if row.length <= self.cutoff]

    def as_dict(self) -> dict[str, Any]:
        short = {"max_length": self.cutoff, **_summary(self._short_rows(), self.has_tags)}
        rows = [row._asdict() | {"tags": row.tags if self.has_tags else None} for row in self.rows]
        more = {"unpredicted": [] if self.has_tags else ["tagging"], "signature": self.signature}
        return {**_summary(self.rows, self.has_tags), "short": short, "per_sentence": rows, **more}

    def __str__(self) -> str:
        lines = [
            "  Sent.                        Matched  Bracket   Cross        Correct Tag",
            " ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy",
            _RULE,
        ]
        for number, row in enumerate(self.rows, 1):
            lines.append(
                f"{number:4}  {row.length:3}    {row.status}  {row.recall:6.2f} {row.precision:6.2f}   {row.matched:3}"
                f"    {row.gold:3}  {row.system:3}    {row.crossing:3}   {row.words:4}  {self._tagging(row, 4)}"
            )
        lines += [_RULE, self._total_line(), "=== Summary ==="]
        for name, rows in [("All", self.rows), (f"len<={self.cutoff}", self._short_rows())]:
            lines += ["", f"-- {name} --"]
            for title, value in zip(_TITLES, _summary(rows, self.has_tags).values()):
                lines.append(f"{title:<26}= {_shown(value)}")
        return "\n".join(lines)

    def _total_line(self) -> str:
        total = _total(self.rows)
        brackets = ""
        if total.gold and total.system:
            brackets = (
                f"{total.recall:22.2f} {total.precision:6.2f} {total.matched:6} {total.gold:5} {total.system:5}"
                f"  {total.crossing:5}"
            )
        return f"{brackets}  {total.words:5} {self._tagging(total, 5)}"


def _shown(value: float | None) -> str:
    if value is None:
        return "not predicted"
    return f"{value:6.2f}" if isinstance(value, float) else f"{value:6}"
