"""Sets of small numbers, such as those of rules, kept as the bits of an integer. `&` and `|` work as on sets."""

from collections.abc import Iterable, Iterator

Bits = int


def only(number: int) -> Bits:
    return 1 << number


def set_of(numbers: Iterable[int]) -> Bits:
    return sum(map(only, set(numbers)))


def lowest(numbers: Bits) -> int:
    """There must be one."""
    return (numbers & -numbers).bit_length() - 1


def up_to(number: int) -> Bits:
    """From 0, and with the number itself."""
    return (2 << number) - 1


def in_order(numbers: Bits) -> Iterator[int]:
    while numbers:
        first = numbers & -numbers
        yield first.bit_length() - 1
        numbers ^= first
