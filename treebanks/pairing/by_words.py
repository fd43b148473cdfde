"""Pairing phrase trees with gold dependency sentences, by their words, and among equals by their ids."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import zip_longest

from ...converters.tools.authorship import FEATURE
from ...evaluation.arguments import each
from ..files.reading import Numbering
from ..model.checks import require_tree
from ..model.sentences import UNSET, Sentence, Word, comparable
from ..model.trees import Tree
from ..support.errors import DataError


class GoldIndex:
    """Hands out each gold sentence once, so the files need not have the same order or the same number."""

    def __init__(self, sentences: Iterable[Sentence], trees: Sequence[Tree]) -> None:
        self.sentences = list(map(require_tree, each(sentences, Sentence, "gold")))
        self._has_features = any(word.feats != UNSET for sentence in self.sentences for word in sentence.words)
        self.unpaired: list[DataError] = []
        self._waiting: defaultdict[tuple[str, ...], deque[int]] = defaultdict(deque)
        self._next = 0
        numbering = Numbering()
        owners: dict[str | None, Tree] = {}  # by the id that a conversion gives
        for tree in trees:
            name = numbering.next(tree.file)
            owners.setdefault(tree.id or name, tree)
        uses = Counter(sentence.id for sentence in self.sentences)  # an id that repeats tells nothing
        self._owners = [owners.get(own.id) if uses[own.id] == 1 else None for own in self.sentences]
        for number, sentence in enumerate(self.sentences):
            self._waiting[tuple(map(comparable, sentence.forms))].append(number)

    def can_judge(self, gold: Word, field: str) -> bool:
        """Whether a gold word has a field. In a file with features, a word without one is meant to lack it."""
        if field == "feats" or field.startswith(FEATURE):
            return self._has_features
        return field in ("upos", "xpos", "lemma") and getattr(gold, field) != UNSET

    def _choose(self, tree: Tree, waiting: deque[int]) -> int | None:
        """The sentence with the tree's id, else the first that does not have the id of a tree with the same words."""
        for number in waiting:
            if self._owners[number] is tree:
                return number
        for number in waiting:
            owner = self._owners[number]
            if owner is None or owner.forms != tree.forms:
                return number
        return None

    def take(self, tree: Tree, forms: Sequence[str]) -> Sentence | None:
        """The gold sentence with these words. A tree without one is listed in `unpaired`."""
        if waiting := self._waiting.get(tuple(map(comparable, forms))):
            number = self._choose(tree, waiting)
            if number is None:
                problem = "the gold sentence with these words has the id of another tree"
                self.unpaired.append(DataError(tree.file, tree.line, problem))
                return None
            waiting.remove(number)
            self._next = number + 1
            return self.sentences[number]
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


def with_index(trees: Iterable[Tree], gold: Iterable[Sentence] | None) -> tuple[Iterable[Tree], GoldIndex | None]:
    """The trees that are sentences, and the index of their gold sentences. Without gold, the trees stream."""
    sentences = (tree for tree in each(trees, Tree, "trees") if not tree.is_metadata)
    if gold is None:
        return sentences, None
    kept = list(sentences)
    return kept, GoldIndex(gold, kept)
