"""Which marks part a phrase's category from its functions, as in NP-SBJ, NP*SBJ and NP_SBJ."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

from ..treebanks.model.labels import Label, split_label
from ..treebanks.model.spans import Bracket
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import DataError

USUAL = "-"
_MARKED = re.compile(r"([^\W_]+)([\W_])(.*[^\W\d_].*)")  # a category, a mark, and something with a letter
_EVIDENT_SHARE = 0.01  # of the gold phrases; rarer marks belong to odd labels, such as ADVP|PRT
_EVIDENT_COUNT = 2
_HARMFUL_SHARE = 0.02  # of the gold phrases; if another mark spoils so many, the score would mislead


def are_separators(marks: object) -> bool:
    return isinstance(marks, str) and re.fullmatch(r"([^\w\s()]|_)+", marks) is not None


@lru_cache(maxsize=1 << 14)
def parts_of(label: str, marks: str) -> Label:
    """Each of the marks separates functions."""
    if label.startswith(tuple(marks)):
        return Label(label)
    if len(marks) == 1:
        return split_label(label, marks)
    separator = USUAL if USUAL in marks else marks[0]
    return split_label(label.translate(dict.fromkeys(map(ord, marks), separator)), separator)


class SeparatorEvidence:
    """What the gold labels show, and how many of a system's brackets are wrong only by some other mark."""

    def __init__(self, labels: Iterable[str]) -> None:
        self._categories = Counter[str]()
        for label, count in Counter(labels).items():
            self._categories[split_label(label).category] += count
        self._spoiled: Counter[str] = Counter()
        self._examples: dict[str, tuple[Tree, str, str]] = {}
        self.marks = self._evident_marks() + USUAL

    def _cut(self, category: str) -> tuple[str, str]:
        """What stands before a mark, and the mark. Two categories joined, as in S+VP, are no case of it."""
        match = _MARKED.fullmatch(category)
        if not match or match[3].partition(match[2])[0] in self._categories:
            return category, ""
        return match[1], match[2]

    def _evident_marks(self) -> str:
        """A mark separates functions if it is common, and the category before it also occurs in another label."""
        labels_of: defaultdict[str, list[str]] = defaultdict(list)
        for category in self._categories:
            labels_of[self._cut(category)[0]].append(category)
        uses: Counter[str] = Counter()
        for category, count in self._categories.items():
            stem, mark = self._cut(category)
            if are_separators(mark) and len(labels_of[stem]) > 1:
                uses[mark] += count
        least = max(_EVIDENT_COUNT, _EVIDENT_SHARE * self._categories.total())
        return "".join(sorted(mark for mark, count in uses.items() if count >= least))

    def note(self, system: Tree, missed: list[Bracket], spurious: list[Bracket]) -> None:
        guesses = {span[1:]: span[0] for span in spurious}
        for span in missed:
            label = span[0]
            if guess := guesses.get(span[1:]):
                stem, mark = self._cut(parts_of(label, self.marks).category)
                guessed_stem, guessed_mark = self._cut(parts_of(guess, self.marks).category)
                mark = mark or guessed_mark
                if stem == guessed_stem and are_separators(mark):
                    self._spoiled[mark] += 1
                    self._examples.setdefault(mark, (system, guess, label))

    def require_no_other(self, gold_brackets: int) -> None:
        for mark, count in self._spoiled.most_common(1):
            if count >= _HARMFUL_SHARE * gold_brackets:
                tree, guess, label = self._examples[mark]
                raise DataError(
                    tree.file,
                    tree.line,
                    f"{guess} here and the gold {label} differ only from the mark '{mark}' on; if functions follow it, "
                    f"give --function-separator='{mark}{self.marks}', and if not, --function-separator='{self.marks}'",
                )
