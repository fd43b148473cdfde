"""The best tree, whose arcs may cross. In the scores, [d, h] is that of head h for word d, and 0 is the root."""

import numpy as np

from .arrays import Floats


def chu_liu_edmonds(scores: Floats) -> list[int]:
    """The best tree with one root, in quadratic time. Each cycle of best heads becomes a new node."""
    if (scores[1:].argmax(1) == 0).sum() <= 1:
        heads = _Graph(scores, root_charge=0).best_tree()
        if heads.count(0) == 2:  # the root's own place, and one word
            return heads
    # A charge on root arcs that no tree can earn back leaves just one of them. It makes many more cycles.
    finite = scores[np.isfinite(scores)]
    return _Graph(scores, len(scores) * (float(finite.max() - finite.min()) + 1)).best_tree()


class _Graph:
    def __init__(self, scores: Floats, root_charge: float) -> None:
        n = len(scores)
        self._nodes = n
        self._entering = np.empty((2 * n, n))  # the best score of an arc from each word into each node
        self._entering[:n] = scores
        np.fill_diagonal(self._entering[:n], -np.inf)
        self._entering[:n, 0] -= root_charge
        self._target = np.empty((2 * n, n), np.int64)  # the word of that node at which the arc ends
        self._target[:n] = np.arange(n)[:, None]
        self._best: list[int] = self._entering[:n].argmax(1).tolist()  # for each node
        self._outermost = list(range(n))  # the largest node that has each word
        self._enclosing = [-1] * (2 * n)  # the cycle that each node is a member of
        self._source = [-1] * (2 * n)  # the head that each node has chosen

    def best_tree(self) -> list[int]:
        node = 1
        while node < self._nodes:
            self._choose_head(node)
            node += 1
        return self._heads()

    def _choose_head(self, node: int) -> None:
        self._source[node] = self._best[node]
        member = self._outermost[self._source[node]]
        while member != node and self._source[member] >= 0:
            member = self._outermost[self._source[member]]
        if member == node:
            self._contract(node)

    def _contract(self, member: int) -> None:
        """Make a new node of the cycle through `member`."""
        cycle = self._nodes
        self._nodes += 1
        members = []
        while self._enclosing[member] < 0:
            self._enclosing[member] = cycle
            members.append(member)
            member = self._outermost[self._source[member]]
        chosen = self._entering[members, [self._source[member] for member in members]]
        gains = self._entering[members] - chosen[:, None]
        self._entering[cycle] = gains.max(0)
        self._target[cycle] = self._target[members][gains.argmax(0), np.arange(gains.shape[1])]
        inside = [word for word, node in enumerate(self._outermost) if self._enclosing[node] == cycle]
        for word in inside:
            self._outermost[word] = cycle
        self._entering[cycle, inside] = -np.inf
        self._best.append(int(self._entering[cycle].argmax()))

    def _heads(self) -> list[int]:
        """The arc into a cycle takes the place of the one that its target had there."""
        heads = [0] * len(self._outermost)
        settled = set()
        for node in range(self._nodes - 1, 0, -1):
            if node not in settled:
                inner = int(self._target[node, self._source[node]])
                heads[inner] = self._source[node]
                while inner != node:
                    settled.add(inner)
                    inner = self._enclosing[inner]
        return heads
