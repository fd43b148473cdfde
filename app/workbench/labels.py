"""The labels that an edit may use without being asked again, and what keeps a sentence from being done."""

from collections import Counter
from collections.abc import Iterable

from ...converters import Pack
from ...converters.corrections.entries import Correction
from ...converters.tools.scaffold import UD_RELATIONS
from ...treebanks import Sentence
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ...treebanks.model.values import universal

FIELDS = ("deprel", "upos", "xpos")
_NEARLY_ALL = 0.8


class Labels:
    """Those of the files, of the pack and of earlier edits. Files that use UD's relations may use all of them."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        words = [word for sentence in sentences for word in sentence.words]
        self._used = {field: {getattr(word, field) for word in words} - {UNSET} for field in FIELDS}
        self._used["upos"] |= set(UNIVERSAL_TAGS)
        self._declared: dict[str, set[str]] = {field: set() for field in FIELDS}
        self._is_for_trees = False
        roots = Counter(word.deprel for word in words if word.head == 0 and word.deprel != UNSET)
        self.root, count = (roots.most_common(1) or [("root", 0)])[0]
        # In some schemes, such as KLUE's, a root has a relation like any other word's.
        self._has_one_root_relation = count >= _NEARLY_ALL * roots.total() and self.root.lower() == "root"

    def declare(self, pack: Pack, on_trees: bool) -> None:
        self._declared |= {"deprel": {*pack.settings.relations}, "xpos": {*pack.settings.tags}}
        self._is_for_trees = on_trees
        if on_trees:
            self._declared["deprel"] |= {pack.root_relation, pack.default_relation}
            self.root = pack.root_relation
            self._has_one_root_relation = not pack.settings.label_root

    def add(self, corrections: Iterable[Correction]) -> None:
        for change in (change for correction in corrections for change in correction.changes):
            for field in FIELDS:
                if (label := getattr(change, field)) not in (None, UNSET):
                    self._used[field].add(str(label))

    def choices(self, field: str) -> set[str]:
        labels = self._used[field] | set(map(str, self._declared[field]))
        if field != "deprel":
            return labels
        plain = set(map(universal, labels))
        is_universal = not self._is_for_trees and len(plain.intersection(UD_RELATIONS)) >= _NEARLY_ALL * len(plain)
        return labels | plain | set(UD_RELATIONS if is_universal else ())

    def arc_problem(self, word: int, head: int | None, relation: str) -> str:
        if self._has_one_root_relation and head is not None and (head == 0) != (universal(relation) == self.root):
            if head:
                return f"word {word} has a head, so it needs a relation other than {self.root}"
            return f"word {word} is the root, so its relation is {self.root}"
        return ""

    def problem_of(self, sentence: Sentence) -> str:
        """Why it is not a whole tree yet; empty if it is."""
        if error := tree_problem(sentence):
            return error.problem.partition(";")[0].replace("HEAD", "head")
        for word in sentence.words:
            if word.deprel == UNSET:
                return f"word {word.id} needs a relation"
            if problem := self.arc_problem(word.id, word.head, word.deprel):
                return problem
        return ""
