"""The best projective trees with one root (Eisner 1996), for many sentences at once."""

import numpy as np

from .arrays import Floats, Ints


def eisner(scores: Floats, sizes: Ints) -> list[list[int]]:
    """Each sentence's heads, after a 0 for the root. scores[s, d, h] is that of head h for word d."""
    end = int(sizes.max()) + 1
    charts = _Charts(scores[:, 1:end, 1:end])
    return [
        [0, *charts.heads(sentence, scores[sentence, 1 : size + 1, 0])] for sentence, size in enumerate(sizes.tolist())
    ]


class _Charts:
    """A chart is indexed [width, word, sentence], where the word is the span's first (`from`) or its last (`to`).

    So all the ways to split all spans of one width are two slices. The head of a `right` span is its first word, and
    that of a `left` span its last. An `arc` span has an arc between its ends.
    """

    def __init__(self, scores: Floats) -> None:
        count, n, _ = scores.shape
        charts = np.zeros((6, n, n, count), np.float32)
        self.right_from, self.right_to, self.left_from, self.left_to, self.arc_from, self.arc_to = charts
        for width in range(1, n):
            starts = n - width
            below = slice(width - 1, None, -1)
            halves = (self.right_from[:width, :starts] + self.left_to[below, width:]).max(0)
            self.arc_from[width, :starts] = halves + scores.diagonal(-width, 1, 2).T
            self.arc_to[width, width:] = halves + scores.diagonal(width, 1, 2).T
            right = (self.arc_from[1 : width + 1, :starts] + self.right_to[below, width:]).max(0)
            left = (self.left_from[:width, :starts] + self.arc_to[width:0:-1, width:]).max(0)
            self.right_from[width, :starts] = right
            self.right_to[width, width:] = right
            self.left_from[width, :starts] = left
            self.left_to[width, width:] = left

    def heads(self, sentence: int, root_scores: Floats) -> list[int]:
        """The splits are found again on the way down, which is cheaper than keeping all of them."""
        n = len(root_scores)
        totals = root_scores + self.left_from[:n, 0, sentence] + self.right_to[n - 1 :: -1, n - 1, sentence]
        root = int(totals.argmax())
        heads = [0] * n
        pending = [(root, 0), (root, n - 1)]
        while pending:
            head, end = pending.pop()
            if head != end:
                child = self._outermost_child(sentence, head, end)
                heads[child] = head + 1
                first, last = sorted((head, child))
                split = self._split(sentence, first, last)
                pending += [(child, end), (first, split), (last, split + 1)]
        return heads

    def _outermost_child(self, sentence: int, head: int, end: int) -> int:
        width = abs(end - head)
        if width == 1:
            return end
        if head < end:
            totals = self.arc_from[1 : width + 1, head, sentence] + self.right_to[width - 1 :: -1, end, sentence]
            return head + 1 + int(totals.argmax())
        totals = self.left_from[:width, end, sentence] + self.arc_to[width:0:-1, head, sentence]
        return end + int(totals.argmax())

    def _split(self, sentence: int, first: int, last: int) -> int:
        width = last - first
        if width == 1:
            return first
        totals = self.right_from[:width, first, sentence] + self.left_to[width - 1 :: -1, last, sentence]
        return first + int(totals.argmax())
