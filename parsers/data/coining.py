"""New words from rare ones, so that a model meets unknown words in every epoch, and cannot learn them by heart."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable

from msgspec.structs import replace

from .examples import Example

_SHORTEST = 4  # letters of a word that is changed, or that lends its beginning


class Coiner:
    """A word keeps its second half, and takes the first half of another word with the same tags."""

    def __init__(self, examples: list[Example]) -> None:
        self._counts = Counter(form for example in examples for form in example.forms)
        words = dict.fromkeys(
            (form, _kind(example, place))
            for example in examples
            for place, form in enumerate(example.forms)
            if len(form) >= _SHORTEST
        )
        self._beginnings: dict[Hashable, list[str]] = defaultdict(list)
        for form, kind in words:
            self._beginnings[kind].append(form[: len(form) // 2])

    def varied(self, examples: list[Example], share: float, chance: random.Random) -> list[Example]:
        """`share` is that of the words that training has once. One that it has twice is changed half as often."""
        return [replace(example, forms=self._forms(example, share, chance)) for example in examples]

    def _forms(self, example: Example, share: float, chance: random.Random) -> list[str]:
        forms = list(example.forms)
        for place, form in enumerate(forms):
            if len(form) < _SHORTEST or chance.random() * self._counts[form] >= share:
                continue
            if beginnings := self._beginnings.get(_kind(example, place)):
                forms[place] = chance.choice(beginnings) + form[len(form) // 2 :]
        return forms


def _kind(example: Example, place: int) -> Hashable:
    first = example.forms[place][0]
    return tuple(example.tags[column][place] for column in sorted(example.tags)), first.isupper(), first.isalpha()
