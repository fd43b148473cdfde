"""Numbering words and labels."""

from collections import Counter
from collections.abc import Iterable

# The numbers that a vocabulary of inputs reserves
UNKNOWN = 0
EDGE = 1  # it stands before and after each sentence
RESERVED = ["\tunknown", "\tedge"]
IGNORED = -100  # a target that the loss passes over


class Vocabulary:
    def __init__(self, items: list[str]) -> None:
        self.items = items
        self._numbers = {item: number for number, item in enumerate(items)}

    def __len__(self) -> int:
        return len(self.items)

    def numbers(self, items: Iterable[str], missing: int = UNKNOWN) -> list[int]:
        get = self._numbers.get
        return [get(item, missing) for item in items]

    def known_numbers(self, items: Iterable[str]) -> list[int]:
        """Of inputs, where the number 0 is that of the unknown."""
        return list(filter(None, map(self._numbers.get, items)))

    def names(self, numbers: Iterable[int]) -> list[str]:
        items = self.items
        return [items[number] for number in numbers]


Vocabularies = dict[str, Vocabulary]


def of_inputs(items: Iterable[str], limit: int | None = None, min_count: int = 1) -> Vocabulary:
    """The commonest items, after the two reserved numbers. No word has a tab, so those cannot clash."""
    common = [item for item, count in Counter(items).most_common(limit) if count >= min_count]
    return Vocabulary([*RESERVED, *common])


def of_labels(items: Iterable[str]) -> Vocabulary:
    return Vocabulary([item for item, _ in Counter(items).most_common()])
