"""Which sentences are learnt from, and which measure the result."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Generic, NamedTuple, Protocol, TypeVar

from ....treebanks.model.checks import tree_problem
from ....treebanks.model.sentences import UNSET, Sentence, Word
from ....treebanks.support.errors import DataError, UsageError, plural
from .sketch import Sketch

MAX_RULES = 400
MAX_WORDS = 120_000  # more would take time and memory, and find few further rules
HOLD_OUT = 10  # percent
MAX_HOLD_OUT = 50
SEED = 1


class _WithGold(Protocol):
    @property
    def gold(self) -> list[Word]: ...


Pair = TypeVar("Pair", bound=_WithGold)


class Plan(NamedTuple):
    """What the user asked for. None is the default."""

    hold_out: int | None
    max_rules: int | None


def sound(gold: Iterable[Sentence], set_aside: list[DataError]) -> list[Sentence]:
    """Those that are whole trees."""
    kept = []
    for sentence in gold:
        unfit = (word for word in sentence.words if word.deprel == UNSET or word.deprel.split() != [word.deprel])
        if problem := tree_problem(sentence):
            set_aside.append(problem)
        elif word := next(unfit, None):
            set_aside.append(sentence.error(word, f"word {word.id} has no relation, or one with a space"))
        else:
            kept.append(sentence)
    return kept


def within(pairs: Sequence[Pair], words: int | None = None) -> list[Pair]:
    """The first ones, up to so many words."""
    totals = accumulate(len(pair.gold) for pair in pairs)
    return [pair for pair, total in zip(pairs, totals) if total <= (words or MAX_WORDS)]


@dataclass
class Parts(Generic[Pair]):
    held_out: list[Pair]
    measured: list[Pair]  # what the pack that is measured on those is learnt from
    final: list[Pair]  # the very same list, where there is more than can be used

    def learn(self, learn: Callable[[list[Pair]], Sketch], say: Callable[[str], None]) -> tuple[Sketch | None, Sketch]:
        """The pack to measure, if any, and the one to write."""
        measured = None
        if self.held_out:
            say(f"Learning from {len(self.measured):,} sentences, to measure on {len(self.held_out):,} others ...")
            measured = learn(self.measured)
            if self.final is self.measured:
                return measured, measured
        say(f"Learning from {plural(len(self.final), 'sentence')} ...")
        return measured, learn(self.final)


def planned(pairs: list[Pair], hold_out: int | None) -> Parts[Pair]:
    count = len(pairs) * (HOLD_OUT if hold_out is None else hold_out) // 100
    if hold_out and not count:
        raise UsageError(f"{hold_out}% of {len(pairs)} sentences is less than one; hold out more, or 0")
    shuffled = random.Random(SEED).sample(pairs, len(pairs))
    measured = within(shuffled[count:])
    is_sampled = len(within(shuffled)) < len(pairs)
    return Parts(shuffled[:count], measured, measured if is_sampled else pairs)
