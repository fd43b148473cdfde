"""The arc-eager and arc-standard systems, with their static oracles. Any run of legal moves ends in one tree."""

SHIFT, REDUCE, LEFT, RIGHT, ROOT = MOVES = range(5)
# The words that features can name: the stack's top three, the buffer's first four, the word after the top, and so on.
# h is a head; l and r are the leftmost and rightmost dependents.
SLOTS = ["s0", "s1", "s2", "b0", "b1", "b2", "b3", "a", "a-1", "a+1", "b", "b-1", "ah", "al", "ar", "bl", "br"]


class Configuration:
    """Words count from 1, and 0 stands for none. `a` and `b` are the left and right word that an arc would join."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.front = 1
        self.done = False
        self.stack: list[int] = []
        self.heads = [0] * (size + 1)
        self.relations = [0] * (size + 1)
        self.leftmost = [0] * (size + 1)
        self.rightmost = [0] * (size + 1)
        self.dependents = [0] * (size + 1)

    def pair(self) -> tuple[int, int]:
        raise NotImplementedError

    def legal(self) -> tuple[bool, ...]:
        raise NotImplementedError

    def apply(self, move: int, relation: int) -> None:
        raise NotImplementedError

    def oracle(self, heads: list[int], dependents: list[int]) -> int:
        """The move towards a projective tree with these heads and numbers of dependents."""
        raise NotImplementedError

    def dependent(self, move: int) -> int:
        """The word that the move attaches, if any."""
        if move == LEFT:
            return self.pair()[0]
        if move == RIGHT:
            return self.pair()[1]
        return self.stack[0] if move == ROOT else 0

    def slots(self) -> list[int]:
        """The word in each of SLOTS."""
        a, b = self.pair()
        size = self.size
        third, second, top = [0, 0, 0, *self.stack[-3:]][-3:]
        return [
            *(top, second, third),
            *[word if word <= size else 0 for word in range(self.front, self.front + 4)],
            *(a, a - 1 if a else 0, a + 1 if 0 < a < size else 0, b, b - 1 if b else 0),
            *(self.heads[a], self.leftmost[a], self.rightmost[a], self.leftmost[b], self.rightmost[b]),
        ]

    def _shift(self) -> None:
        self.stack.append(self.front)
        self.front += 1

    def _attach(self, move: int, relation: int) -> None:
        """Make the arc of LEFT, RIGHT or ROOT."""
        a, b = self.pair()
        self.relations[self.dependent(move)] = relation
        if move == LEFT:
            self.heads[a] = b
            self.leftmost[b] = a
            self.dependents[b] += 1
        elif move == RIGHT:
            self.heads[b] = a
            self.rightmost[a] = b
            self.dependents[a] += 1
        else:
            self.done = True


class ArcEager(Configuration):
    """The last word is not pushed while that would leave two words without a head."""

    headless = 0  # on the stack

    def pair(self) -> tuple[int, int]:
        a = self.stack[-1] if self.stack else 0
        b = self.front if self.front <= self.size else 0
        return a, b

    def legal(self) -> tuple[bool, ...]:
        a, b = self.pair()
        if not b:
            return False, False, False, False, True
        is_last = b == self.size
        attached = self.heads[a] > 0
        shift = not (is_last and a)
        left = a > 0 and not attached
        right = a > 0 and not (is_last and self.headless > 1)
        return shift, attached, left, right, False

    def apply(self, move: int, relation: int) -> None:
        if move in (LEFT, RIGHT, ROOT):
            self._attach(move, relation)
        if move == SHIFT:
            self.headless += 1
        elif move == LEFT:
            self.headless -= 1
        if move in (SHIFT, RIGHT):
            self._shift()
        elif move != ROOT:
            self.stack.pop()

    def oracle(self, heads: list[int], dependents: list[int]) -> int:
        a, b = self.pair()
        if not a or not b:
            return SHIFT if b else ROOT
        if heads[a] == b or heads[b] == a:
            return LEFT if heads[a] == b else RIGHT
        return REDUCE if any(heads[word] == b or heads[b] == word for word in self.stack) else SHIFT


class ArcStandard(Configuration):
    def pair(self) -> tuple[int, int]:
        a, b = [0, 0, *self.stack[-2:]][-2:]
        return a, b

    def legal(self) -> tuple[bool, ...]:
        more = self.front <= self.size
        two = len(self.stack) > 1
        return more, False, two, two, not (more or two)

    def apply(self, move: int, relation: int) -> None:
        if move == SHIFT:
            self._shift()
        else:
            self._attach(move, relation)
            self.stack.pop(-2 if move == LEFT else -1)

    def oracle(self, heads: list[int], dependents: list[int]) -> int:
        a, b = self.pair()
        if a and heads[a] == b:
            return LEFT
        if a and heads[b] == a and self.dependents[b] == dependents[b]:
            return RIGHT
        return SHIFT if self.front <= self.size else ROOT


SYSTEMS: dict[str, type[Configuration]] = {"arc-eager": ArcEager, "arc-standard": ArcStandard}
