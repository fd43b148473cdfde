"""The best tree under a model's scores. In arc scores, [d, h] is the score of head h for word d, and 0 is the root."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Ints = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., Any])


def _compiled(function: Function) -> Function:
    try:
        return cast(Function, njit(cache=True)(function))
    except RuntimeError:  # numba has no folder to write to, so each process compiles anew
        return cast(Function, njit(function))


@_compiled
def is_tree(heads: Ints) -> bool:
    """Whether exactly one word hangs on 0, and all the others under it."""
    visited_from = np.zeros(len(heads), np.int64)
    for start in range(1, len(heads)):
        word = start
        while word and not visited_from[word]:
            visited_from[word], word = start, heads[word]
        if word and visited_from[word] == start:
            return False
    return bool((heads[1:] == 0).sum() == 1)


@_compiled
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
    outermost, enclosing, source = np.arange(n), np.full(2 * n, -1), np.full(2 * n, -1)
    node, nodes = 1, n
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
            entering[nodes] = -np.inf
            while enclosing[member] < 0:
                enclosing[member] = nodes
                for word in range(n):
                    gain = entering[member, word] - entering[member, source[member]]
                    if gain > entering[nodes, word]:
                        entering[nodes, word], target[nodes, word] = gain, target[member, word]
                member = outermost[source[member]]
            for word in range(n):
                if enclosing[outermost[word]] == nodes:
                    outermost[word] = nodes
            nodes += 1
        node += 1
    heads, settled = np.zeros(n, np.int64), np.zeros(2 * n, np.bool_)
    for node in range(nodes - 1, 0, -1):
        if not settled[node]:
            inner = target[node, source[node]]
            heads[inner] = source[node]
            while inner != node:
                settled[inner], inner = True, enclosing[inner]
    return heads


@_compiled
def eisner(scores: Floats) -> Ints:
    """The best projective tree with one root. Charts are indexed [head, far end]."""
    n = len(scores)
    complete, incomplete = np.zeros((n, n)), np.zeros((n, n))
    complete_split, incomplete_split = np.zeros((n, n), np.int64), np.zeros((n, n), np.int64)
    for width in range(1, n - 1):
        for left in range(1, n - width):
            right = left + width
            best, split = -np.inf, left
            for middle in range(left, right):
                if complete[left, middle] + complete[right, middle + 1] > best:
                    best, split = complete[left, middle] + complete[right, middle + 1], middle
            for head, end in ((left, right), (right, left)):
                incomplete[head, end], incomplete_split[head, end] = best + scores[end, head], split
            for head, end, step in ((left, right, 1), (right, left, -1)):
                complete[head, end], complete_split[head, end] = -np.inf, end
                for child in range(head + step, end + step, step):
                    if incomplete[head, child] + complete[child, end] > complete[head, end]:
                        complete[head, end] = incomplete[head, child] + complete[child, end]
                        complete_split[head, end] = child
    root = 1 + int(np.argmax(scores[1:, 0] + complete[1:, 1] + complete[1:, n - 1]))
    heads, pending = np.zeros(n, np.int64), [(root, 1), (root, n - 1)]
    while pending:
        head, end = pending.pop()
        if head != end:
            child = complete_split[head, end]
            heads[child], split = head, incomplete_split[head, child]
            pending.extend([(child, end), (min(head, child), split), (max(head, child), split + 1)])
    return heads


@_compiled
def best_heads(scores: Floats, lengths: Ints, projective: bool) -> Ints:
    """A batch's heads as [sentences, width]. The search runs only where the greedy heads are no tree."""
    heads = np.zeros(scores.shape[:2], np.int64)
    for i, length in enumerate(lengths):
        own = scores[i, : length + 1, : length + 1].astype(np.float64)
        np.fill_diagonal(own, -np.inf)
        for word in range(1, length + 1):
            heads[i, word] = np.argmax(own[word])
        if projective:
            heads[i, : length + 1] = eisner(own)
        elif not is_tree(heads[i, : length + 1]):
            heads[i, : length + 1] = chu_liu_edmonds(own)
    return heads


@_compiled
def span_marginals(scores: Floats, lengths: Ints) -> tuple[Floats, Floats]:
    """Over all sets of spans that do not cross: each sentence's log partition, and each span's probability.

    scores[s, i, j] is that of the words from fencepost i to j. A run of children is its first child and the rest.
    """
    marginals, partitions = np.zeros(scores.shape, np.float32), np.zeros(len(lengths), np.float32)
    for s, n in enumerate(lengths):
        score = scores[s]
        # Log weights of the words from i to j as one child, as two or more, and (indexed [j, i]) as either.
        child, several, run = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1))
        for i in range(n):
            child[i, i + 1] = run[i + 1, i] = np.logaddexp(0.0, score[i, i + 1])  # a bare word, or a phrase over it
        for width in range(2, n + 1):
            for i in range(n + 1 - width):
                j, top, total = i + width, -np.inf, 0.0
                for k in range(i + 1, j):
                    top = max(top, child[i, k] + run[j, k])
                for k in range(i + 1, j):
                    if child[i, k] + run[j, k] > top - 20:
                        total += np.exp(child[i, k] + run[j, k] - top)
                several[i, j] = top + np.log(total)
                child[i, j] = several[i, j] + score[i, j]
                run[j, i] = np.logaddexp(child[i, j], several[i, j])
        partitions[s] = run[n, 0]
        as_child, as_run = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1))
        as_run[n, 0] = 1
        for width in range(n, 0, -1):
            for i in range(n + 1 - width):
                j = i + width
                is_phrase = 1 / (1 + np.exp(-np.float64(score[i, j])))
                used = as_child[i, j] + as_run[j, i]
                marginals[s, i, j] = (used if width == 1 else as_run[j, i]) * is_phrase + as_child[i, j] * (width > 1)
                if used > 1e-9:
                    for k in range(i + 1, j):
                        share = used * np.exp(child[i, k] + run[j, k] - several[i, j])
                        as_child[i, k] += share
                        as_run[j, k] += share
    return partitions, marginals


@_compiled
def cky(scores: Floats, lengths: Ints) -> NDArray[np.bool_]:
    """For each sentence, the spans that do not cross and have the highest total score."""
    chosen = np.zeros(scores.shape, np.bool_)
    for s, n in enumerate(lengths):
        best, splits = np.zeros((n + 1, n + 1)), np.zeros((n + 1, n + 1), np.int64)  # `best` is kept symmetric
        for width in range(1, n + 1):
            for i in range(n + 1 - width):
                j, inside = i + width, -1.0
                for k in range(i + 1, j):
                    if best[i, k] + best[j, k] > inside:
                        inside, splits[i, j] = best[i, k] + best[j, k], k
                best[i, j] = best[j, i] = max(inside, 0.0) + max(scores[s, i, j], 0.0)
        pending = [(0, n)]
        while pending:
            i, j = pending.pop()
            chosen[s, i, j] = scores[s, i, j] > 0
            if j - i > 1:
                pending.extend([(i, splits[i, j]), (splits[i, j], j)])
    return chosen


@_compiled
def best_sides(scores: Floats) -> Ints:
    """The best sides that a binary tree can have. `scores` has a row for each word but the last, and a column for
    each of lL, lR, rL and rR. These change the number of unfinished subtrees by 1, 0, 0 and -1; it must end at 1."""
    changes, count = (1, 0, 0, -1), len(scores)
    best, chosen = np.full((count + 1, count + 3), -np.inf), np.zeros((count + 1, count + 3), np.int8)
    best[0, 0] = 0
    for i in range(count):
        for depth in range(min(i, count + 1 - i) + 1):
            for side in range(4):
                after, score = depth + changes[side], best[i, depth] + scores[i, side]
                if after > 0 and score > best[i + 1, after]:
                    best[i + 1, after], chosen[i + 1, after] = score, side
    sides, depth = np.zeros(count, np.int64), 1
    for i in range(count, 0, -1):
        sides[i - 1] = chosen[i, depth]
        depth -= changes[sides[i - 1]]
    return sides
