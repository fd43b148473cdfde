"""The labels that an edit may use without being asked again, and what keeps a sentence from being done."""

from collections import Counter
from collections.abc import Iterable

from ....converters import Pack
from ....converters.corrections.entries import Correction
from ....converters.tools.scaffold import UD_RELATIONS
from ....treebanks import Sentence
from ....treebanks.model.checks import tree_problem
from ....treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ....treebanks.model.values import Features, parse_enhanced, universal
from .ud_features import UD_FEATURES

FIELDS = ("deprel", "upos", "xpos")
NOUNS = {
    "form": "form", "lemma": "lemma", "upos": "UPOS", "xpos": "XPOS", "feats": "features", "head": "head",
    "deprel": "relation", "deps": "enhanced arcs", "misc": "MISC",
}  # fmt: skip
_NEARLY_ALL = 0.8


class Labels:
    """Those of the files, of the pack and of earlier edits. Files that use UD's relations may use all of them.

    Those of `feats` are single features, as Case=Nom.
    """

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        words = [word for sentence in sentences for word in sentence.words]
        self._used = {field: {getattr(word, field) for word in words} - {UNSET} for field in FIELDS}
        self._used["upos"] |= set(UNIVERSAL_TAGS)
        self._used["feats"] = _single_features({word.feats for word in words})
        self._declared: dict[str, set[str]] = {field: set() for field in self._used}
        self._is_for_trees = False
        roots = Counter(word.deprel for word in words if word.head == 0 and word.deprel != UNSET)
        self.root, count = (roots.most_common(1) or [("root", 0)])[0]
        # In some schemes, such as KLUE's, a root has a relation like any other word's.
        self._has_one_root_relation = count >= _NEARLY_ALL * roots.total() and self.root.lower() == "root"

    def declare(self, pack: Pack, on_trees: bool) -> None:
        self._declared |= {"deprel": {*pack.settings.relations}, "xpos": {*pack.settings.tags}}
        self._declared["feats"] = _single_features(pack.stated_features())
        self._is_for_trees = on_trees
        if on_trees:
            self._declared["deprel"] |= {pack.root_relation, pack.default_relation}
            self.root = pack.root_relation
            self._has_one_root_relation = not pack.settings.label_root

    def add(self, corrections: Iterable[Correction]) -> None:
        for part in (part for correction in corrections for part in correction.parts()):
            for change in part.changes:
                for field in FIELDS:
                    if (label := getattr(change, field)) not in (None, UNSET):
                        self._used[field].add(str(label))
                given = (f"{name}={value}" for name, value in change.feats.items() if value != UNSET)
                self._used["feats"] |= _single_features(given)
            if part.graph:
                arcs = (arc for deps in part.graph.deps for arc in parse_enhanced(deps) or ())
                self._used.setdefault("deps", set()).update(universal(arc.label) for arc in arcs)

    def add_features_of(self, sentence: Sentence) -> None:
        """A pack may also build features, or take them from a lexicon or the trees."""
        self._used["feats"] |= _single_features({word.feats for word in sentence.words})

    def own(self, field: str) -> set[str]:
        """Without those that only UD's inventory has."""
        return self._used[field] | set(map(str, self._declared[field]))

    @property
    def is_universal(self) -> bool:
        plain = set(map(universal, self.own("deprel")))
        return len(plain.intersection(UD_RELATIONS)) >= _NEARLY_ALL * len(plain)

    def choices(self, field: str) -> set[str]:
        """Those of `deps` are without their subtypes, which may be any word."""
        if field == "deps":
            return set(map(universal, self.choices("deprel"))) | self._used.get("deps", set()) | {"ref"}
        labels = self.own(field)
        if field == "feats":
            return labels | UD_FEATURES
        if field != "deprel":
            return labels
        all_of_ud = UD_RELATIONS if self.is_universal and not self._is_for_trees else ()
        return labels | set(map(universal, labels)) | set(all_of_ud)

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


def _single_features(columns: Iterable[str]) -> set[str]:
    features = (pair for column in columns for pair in Features.parse(str(column)).items())
    return {f"{name}={value}" for name, values in features for value in values.split(",") if value}
