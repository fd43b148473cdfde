"""Grouping sentences of like length, so that batches have little padding."""

import random
from collections.abc import Sequence

BATCH_WORDS = 1200  # in parsing; larger batches have more padding
_JITTER = (0.85, 1.15)  # factors on the lengths, so that each epoch has other batches


def by_length(lengths: Sequence[int], words: int, shuffler: random.Random | None = None) -> list[list[int]]:
    """Groups of indices, each of about this many words with its padding."""
    blurred = [length * shuffler.uniform(*_JITTER) if shuffler else length for length in lengths]
    groups: list[list[int]] = []
    longest = words
    for i in sorted(range(len(lengths)), key=blurred.__getitem__):
        if lengths[i] > longest:
            longest = lengths[i]
        if not groups or longest * (len(groups[-1]) + 1) > words:
            groups.append([])
            longest = lengths[i]
        groups[-1].append(i)
    if shuffler:
        shuffler.shuffle(groups)
    return groups
