"""The best dependency tree. In the scores, [d, h] is that of head h for word d, and 0 is the root."""

import numpy as np

from .compiling import Floats, Ints, compiled


@compiled
def is_tree(heads: Ints) -> bool:
    """Whether exactly one word hangs on 0, and all the others under it."""
    visited_from = np.zeros(len(heads), np.int64)
    for start in range(1, len(heads)):
        word = start
        while word and not visited_from[word]:
            visited_from[word] = start
            word = heads[word]
        if word and visited_from[word] == start:
            return False
    return bool((heads[1:] == 0).sum() == 1)


@compiled
def chu_liu_edmonds(scores: Floats) -> Ints:
    """The best tree with one root, in quadratic time. Each cycle of best heads becomes a new node."""
    n = len(scores)
    entering = np.empty((2 * n, n))  # the best score of an arc from each word into each node
    target = np.empty((2 * n, n), np.int64)  # the word of that node at which the arc ends
    entering[:n] = scores
    # A charge on root arcs that no tree can earn back leaves just one of them.
    finite = scores.ravel()[np.isfinite(scores.ravel())]
    entering[:n, 0] -= n * (finite.max() - finite.min() + 1.0)
    for word in range(n):
        target[word] = word
    outermost = np.arange(n)  # the largest node that has each word
    enclosing = np.full(2 * n, -1)  # the cycle that each node is a member of
    source = np.full(2 * n, -1)  # the head that each node has chosen
    node = 1
    nodes = n
    while node < nodes:
        best = 0
        for word in range(1, n):
            if outermost[word] != node and entering[node, word] > entering[node, best]:
                best = word
        source[node] = best
        member = outermost[best]
        while member != node and source[member] >= 0:
            member = outermost[source[member]]
        if member == node:
            _contract(member, nodes, entering, target, outermost, enclosing, source)
            nodes += 1
        node += 1
    return _expanded(nodes, target, enclosing, source)


@compiled
def _contract(
    member: int, cycle: int, entering: Floats, target: Ints, outermost: Ints, enclosing: Ints, source: Ints
) -> None:
    """Make the new node `cycle` of the cycle through `member`."""
    entering[cycle] = -np.inf
    while enclosing[member] < 0:
        enclosing[member] = cycle
        for word in range(len(outermost)):
            gain = entering[member, word] - entering[member, source[member]]
            if gain > entering[cycle, word]:
                entering[cycle, word] = gain
                target[cycle, word] = target[member, word]
        member = outermost[source[member]]
    for word in range(len(outermost)):
        if enclosing[outermost[word]] == cycle:
            outermost[word] = cycle


@compiled
def _expanded(nodes: int, target: Ints, enclosing: Ints, source: Ints) -> Ints:
    """The words' heads. The arc into a cycle takes the place of the one that its target had there."""
    heads = np.zeros(target.shape[1], np.int64)
    settled = np.zeros(len(target), np.bool_)
    for node in range(nodes - 1, 0, -1):
        if not settled[node]:
            inner = target[node, source[node]]
            heads[inner] = source[node]
            while inner != node:
                settled[inner] = True
                inner = enclosing[inner]
    return heads


@compiled
def eisner(scores: Floats) -> Ints:
    """The best projective tree with one root. Charts are indexed [head, far end]."""
    n = len(scores)
    complete = np.zeros((n, n))
    incomplete = np.zeros((n, n))
    complete_split = np.zeros((n, n), np.int64)
    incomplete_split = np.zeros((n, n), np.int64)
    for width in range(1, n - 1):
        for left in range(1, n - width):
            right = left + width
            best = -np.inf
            split = left
            for middle in range(left, right):
                if complete[left, middle] + complete[right, middle + 1] > best:
                    best = complete[left, middle] + complete[right, middle + 1]
                    split = middle
            for head, end in ((left, right), (right, left)):
                incomplete[head, end] = best + scores[end, head]
                incomplete_split[head, end] = split
            for head, end, step in ((left, right, 1), (right, left, -1)):
                complete[head, end] = -np.inf
                complete_split[head, end] = end
                for child in range(head + step, end + step, step):
                    if incomplete[head, child] + complete[child, end] > complete[head, end]:
                        complete[head, end] = incomplete[head, child] + complete[child, end]
                        complete_split[head, end] = child
    root = 1 + int(np.argmax(scores[1:, 0] + complete[1:, 1] + complete[1:, n - 1]))
    return _read_off(root, complete_split, incomplete_split)


@compiled
def _read_off(root: int, complete_split: Ints, incomplete_split: Ints) -> Ints:
    heads = np.zeros(len(complete_split), np.int64)
    pending = [(root, 1), (root, len(heads) - 1)]
    while pending:
        head, end = pending.pop()
        if head != end:
            child = complete_split[head, end]
            split = incomplete_split[head, child]
            heads[child] = head
            pending.extend([(child, end), (min(head, child), split), (max(head, child), split + 1)])
    return heads


@compiled
def best_heads(scores: Floats, lengths: Ints, projective: bool) -> Ints:
    """A batch's heads as [sentences, width]. The search runs only where the greedy heads are no tree."""
    heads = np.zeros(scores.shape[:2], np.int64)
    for i, length in enumerate(lengths):
        arcs = scores[i, : length + 1, : length + 1].astype(np.float64)
        np.fill_diagonal(arcs, -np.inf)
        for word in range(1, length + 1):
            heads[i, word] = np.argmax(arcs[word])
        if projective:
            heads[i, : length + 1] = eisner(arcs)
        elif not is_tree(heads[i, : length + 1]):
            heads[i, : length + 1] = chu_liu_edmonds(arcs)
    return heads
