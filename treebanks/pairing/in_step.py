"""Pairing two files that have the same sentences in the same order. Both stream."""

from collections.abc import Iterable, Iterator
from typing import Generic, TypeVar

from .sameness import Item, ended_early, require_same_words

First = TypeVar("First", bound=Item)
Second = TypeVar("Second", bound=Item)


class InStep(Generic[Second]):
    """Hands out a file's sentences, one for each of another file's. Errors call this file by its `role`."""

    def __init__(self, items: Iterable[Second], role: str) -> None:
        self._items = (item for item in items if not item.is_metadata)
        self._role = role
        self.number = 0  # of the last sentence that was taken or skipped, from 1

    def take(self, seeker: Item) -> Second:
        """The next sentence, whatever its words are."""
        self.number += 1
        partner = next(self._items, None)
        if partner is None:
            raise ended_early(seeker, self.number, self._role)
        return partner

    def skip(self) -> None:
        """Pass over the partner of a sentence that was set aside."""
        self.number += 1
        next(self._items, None)

    def require_same_words(self, partner: Item, seeker: Item) -> None:
        """For the pair last taken. The error stands at the seeker's line."""
        require_same_words(partner, seeker, self.number, self._role)

    def finish(self, other_role: str) -> None:
        """The other file has ended, so this one must have too."""
        surplus = next(self._items, None)
        if surplus is not None:
            raise ended_early(surplus, self.number + 1, other_role)


def in_step(
    first: Iterable[First],
    second: Iterable[Second],
    roles: tuple[str, str] = ("gold", "system"),
    *,
    check_words: bool = True,
) -> Iterator[tuple[First, Second]]:
    """Each sentence with its partner. Trees that hold only metadata are passed over."""
    first_role, second_role = roles
    partners = InStep(second, second_role)
    for item in first:
        if item.is_metadata:
            continue
        partner = partners.take(item)
        if check_words:
            require_same_words(item, partner, partners.number, first_role)
        yield item, partner
    partners.finish(first_role)
