"""Arc-eager in reverse (II of the Korean paper).

A sentence is read from its end, so each word's head is already on the stack, and of the four moves two are needed:
reduce until the head is on top, then right-arc.
"""

from itertools import accumulate

# The actions of a history. Right-arc with relation r is RIGHT_ARC + r.
REDUCE = 0
START = 1
RIGHT_ARC = 2
History = tuple[int, ...]


def reductions(heads: list[int]) -> list[int] | None:
    """The oracle: for each word from the last, how often to reduce before its right-arc. None if it cannot be done."""
    stack = [0]
    counts = []
    for word in range(len(heads), 0, -1):
        if heads[word - 1] not in stack:
            return None
        count = len(stack) - 1 - stack.index(heads[word - 1])
        stack[len(stack) - count :] = [word]
        counts.append(count)
    return counts


def best_run(reducing: list[float]) -> tuple[int, float]:
    """How often to reduce, and the chance of that, from each configuration's chance of a reduction."""
    reached = accumulate(reducing[:-1], float.__mul__, initial=1.0)
    chances = [here * (1 - going_on) for here, going_on in zip(reached, [*reducing[:-1], 0])]
    return chances.index(max(chances)), max(chances)


class Derivation:
    """One sentence's stack and its latest actions. Words are rows of the batch's flattened states."""

    def __init__(self, root: int, size: int, horizon: int) -> None:
        self.root = root
        self.front = root + size
        self.stack = [root]
        self.history: History = (START,)
        self.horizon = horizon

    @property
    def most_reductions(self) -> int:
        """The sentence's root word is never reduced."""
        return max(len(self.stack) - 2, 0)

    def advance(self, count: int, relation: int) -> int:
        """Reduce so often, and attach the front of the buffer. Gives its head's number in the sentence."""
        head = self.stack[-1 - count] - self.root
        self.history = (*self.history, *[REDUCE] * count, RIGHT_ARC + relation)[-self.horizon :]
        self.stack[len(self.stack) - count :] = [self.front]
        self.front -= 1
        return head


class Configurations:
    """Many configurations, to be scored at once."""

    def __init__(self) -> None:
        self.histories: dict[History, int] = {}
        self.rows: list[tuple[int, int, int]] = []  # the top of the stack, the front of the buffer, the history

    def add(self, derivation: Derivation, count: int) -> None:
        """The derivation as it is, and after each of `count` reductions."""
        history = derivation.history
        for done in range(count + 1):
            if done:
                history = (*history, REDUCE)[-derivation.horizon :]
            number = self.histories.setdefault(history, len(self.histories))
            self.rows.append((derivation.stack[-1 - done], derivation.front, number))
