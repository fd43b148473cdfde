"""The best heads of a batch. scores[s, d, h] is that of head h for word d, and position 0 is the root's."""

import numpy as np

from .arrays import Bools, Floats, Ints, word_mask
from .projective import eisner
from .spanning import chu_liu_edmonds


def best_heads(scores: Floats, sizes: Ints, projective: bool) -> Ints:
    """As [sentences, width]. The search runs only where the greedy heads are no tree of the wanted kind."""
    is_word = word_mask(sizes, scores.shape[1])
    heads: Ints = np.where(is_word, scores.argmax(-1), 0)
    is_sound = _are_trees(heads, is_word)
    if projective:
        is_sound &= ~_have_crossings(heads, is_word)
    faulty = np.flatnonzero(~is_sound)
    if projective and len(faulty):
        trees = eisner(scores[faulty], sizes[faulty])
    else:
        trees = [chu_liu_edmonds(scores[i, : sizes[i] + 1, : sizes[i] + 1]) for i in faulty]
    for i, tree in zip(faulty, trees):
        heads[i, : len(tree)] = tree
    return heads


def _are_trees(heads: Ints, is_word: Bools) -> Bools:
    """Whether exactly one word hangs on 0, and all the others under it. Each round looks twice as far up."""
    ancestors = heads
    for _ in range(heads.shape[1].bit_length()):
        ancestors = np.take_along_axis(ancestors, ancestors, 1)
    are_trees: Bools = ~ancestors.any(1) & (((heads == 0) & is_word).sum(1) == 1)
    return are_trees


def _have_crossings(heads: Ints, is_word: Bools) -> Bools:
    words = np.arange(heads.shape[1]) * is_word
    left = np.minimum(words, heads).astype(np.int16)
    right = np.maximum(words, heads).astype(np.int16)
    starts_inside = (left[:, :, None] < left[:, None]) & (left[:, None] < right[:, :, None])
    return np.asarray((starts_inside & (right[:, :, None] < right[:, None])).any((1, 2)))
