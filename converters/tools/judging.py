"""Going through a treebank beside its gold file, and saying whether a word's arc or field is right."""

from collections.abc import Iterable, Iterator

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import UNSET, Sentence, Word, comparable
from ...treebanks.model.trees import Tree
from ...treebanks.model.values import universal
from ...treebanks.pairing.by_words import GoldIndex
from ...treebanks.support.errors import DataError, several
from ..engine import Converter, Item
from .authorship import ARC, DEPS, FEATURE


def is_right(word: Word, gold: Word, field: str = ARC) -> bool:
    """Relations are compared as by `score`, without subtypes. The order of a feature's values says nothing."""
    if field == ARC:
        return word.head == gold.head and universal(word.deprel) == universal(gold.deprel)
    if field == DEPS:  # as in ELAS, arcs from empty nodes do not count
        return all(arc.head.empty for arc in set(word.enhanced) ^ set(gold.enhanced))
    if field == "form":
        return comparable(word.form) == comparable(gold.form)
    if field.startswith(FEATURE):
        name = field.removeprefix(FEATURE)
        return set(word.features.get(name, UNSET).split(",")) == set(gold.features.get(name, UNSET).split(","))
    return bool(getattr(word, field) == getattr(gold, field))


class Judge:
    """Gives each tree or sentence with its id, and then its gold sentence. Without gold, the treebank streams."""

    def __init__(self, converter: Converter, items: Iterable[Item], gold: Iterable[Sentence] | None) -> None:
        checked = converter.group(several(items, Item, "phrase trees or sentences for `items`"))
        self._items: Iterable[Item] = (item for item in checked if not item.is_metadata)
        self._index = None
        self._pairs = 0
        self.has_gold = gold is not None
        self.only_dependencies = False  # of all that have been given so far
        if gold is not None:
            self._items = kept = list(self._items)
            self._index = GoldIndex(gold, kept)

    def __iter__(self) -> Iterator[tuple[str, Item]]:
        numbering = Numbering()
        has_trees = False
        for item in self._items:
            has_trees |= isinstance(item, Tree)
            self.only_dependencies = not has_trees
            given_id = numbering.next(item.file)
            yield item.id or given_id, item

    def gold_words(self, item: Item, result: list[Word]) -> list[Word] | None:
        """Where rules have respelled a dependency sentence, the gold file may have either spelling."""
        if self._index is None:
            return None
        forms = [word.form for word in result]
        partner = self._index.take(item, forms)
        if partner is None and isinstance(item, Sentence) and item.forms != forms:
            self._index.unpaired.pop()
            partner = self._index.take(item)
        if partner is None:
            return None
        self._pairs += 1
        return partner.words

    def can_judge(self, gold: Word, field: str) -> bool:
        if field == DEPS:
            return gold.deps != UNSET
        return self._index is not None and (field in (ARC, "form") or self._index.can_judge(gold, field))

    def finish(self) -> list[DataError]:
        """Those that found no gold sentence. It is an error if none did."""
        if self._index is None:
            return []
        unpaired = self._index.unpaired
        if self.only_dependencies and not self._pairs:
            first = unpaired[0]
            raise DataError(first.file, first.line, f"no sentence pairs with a gold sentence: {first.problem}")
        self._index.require_pairs(self._pairs)
        return unpaired
