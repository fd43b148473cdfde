"""Pairing phrase trees with gold dependency sentences, by their words."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ...treebanks.errors import DataError
from ...treebanks.sentences import Sentence, comparable
from ...treebanks.trees import Tree
from ...treebanks.validation import require_tree


class GoldIndex:
    """Hands out each gold sentence once, so the files need not have the same order or the same number."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.sentences = list(map(require_tree, sentences))
        self.unpaired: list[DataError] = []
        self._waiting: defaultdict[tuple[str, ...], deque[int]] = defaultdict(deque)
        self._next = 0
        for number, sentence in enumerate(self.sentences):
            self._waiting[tuple(map(comparable, sentence.forms))].append(number)

    def take(self, tree: Tree, forms: Sequence[str]) -> Sentence | None:
        """The gold sentence with these words. A tree without one is listed in `unpaired`."""
        if waiting := self._waiting.get(tuple(map(comparable, forms))):
            self._next = waiting[0] + 1
            return self.sentences[waiting.popleft()]
        problem = "no gold sentence has this tree's words"
        for near in self.sentences[self._next : self._next + 1]:
            pairs = zip_longest(forms, near.forms, fillvalue="(the end)")
            differing = next(((a, b) for a, b in pairs if comparable(a) != comparable(b)), None)
            if differing and 2 * len(set(forms) & set(near.forms)) >= len(set(forms)):
                problem += f"; the one at {near.file}:{near.line} has '{differing[1]}' for '{differing[0]}'"
                self._next += 1
        self.unpaired.append(DataError(tree.file, tree.line, problem))
        return None

    def require_pairs(self, count: int) -> None:
        if not count:
            first = self.unpaired[0] if self.unpaired else DataError("", 0, "there are no trees")
            raise DataError(first.file, first.line, f"no tree pairs with a gold sentence: {first.problem}")
