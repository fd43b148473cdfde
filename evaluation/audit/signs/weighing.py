"""From weighted signs to ranked doubts."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..findings import Suggestion
from ..tallies import Flags, Floats

_MOST_REASONS = 3
_WORTH_SAYING = 0.25  # a further reason must add so much to the log odds


class Remark(NamedTuple):
    text: str
    suggestion: Suggestion | None = None
    needs_more: bool = False  # than a change to this one word, so that no suggestion would do


class Sign(NamedTuple):
    """`remark` gives None for a row of which there is nothing to say."""

    strength: Floats | Flags
    remark: Callable[[int], Remark | None]


def times(count: int | np.integer) -> str:
    return {1: "once", 2: "twice"}.get(int(count), f"{count:,} times")


def percent(chance: float) -> str:
    return f"{min(chance, 0.99):.0%}" if chance >= 0.01 else "under 1%"


class Evidence:
    """Each sign's strength times its weight is added to the log odds of an error."""

    def __init__(self, log_odds: float | Floats, signs: list[tuple[float, Sign]]) -> None:
        self._signs = [(weight, sign, float(sign.strength.mean())) for weight, sign in signs]
        total = log_odds + sum(weight * sign.strength for weight, sign in signs)
        self.scores: Floats = 1 / (1 + np.exp(-total))

    def ranked(self, among: Flags) -> Iterator[tuple[float, int]]:
        """Scores and rows, the likeliest error first."""
        rows = np.flatnonzero(among)
        for row in rows[np.argsort(-self.scores[rows], kind="stable")]:
            yield float(self.scores[row]), int(row)

    def remarks(self, row: int) -> tuple[list[str], Suggestion | None]:
        """Those of the signs that set the row apart most, and the first suggestion among them."""
        excesses = [(weight * (sign.strength[row] - mean), sign) for weight, sign, mean in self._signs]
        found: list[Remark] = []
        for excess, sign in sorted(excesses, key=lambda pair: -pair[0]):
            if excess <= (_WORTH_SAYING if found else 0):
                break
            if remark := sign.remark(row):
                found.append(remark)
        suggesting = next((remark for remark in found if remark.suggestion), None)
        if any(remark.needs_more for remark in found):
            suggesting = None
        shown = found[:_MOST_REASONS]
        if suggesting and suggesting not in shown:
            shown[-1] = suggesting
        return [remark.text for remark in shown], suggesting.suggestion if suggesting else None
