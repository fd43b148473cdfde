"""Several annotators' files as one source, in which whatever they dispute is empty."""

from collections import Counter
from collections.abc import Mapping
from math import isfinite

from ....converters.corrections.changes import Change, feature_changes
from ....converters.corrections.entries import Correction, spelled_arc, spelled_arcs
from ....converters.corrections.runs import Reviser
from ....treebanks import DataError, Sentence, Word, read_sentences
from ....treebanks.model.checks import tree_problem
from ....treebanks.model.editor import Editor
from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from ....treebanks.pairing.by_words import group_by_words
from ....treebanks.pairing.ordering import in_one_order
from ....treebanks.support.errors import first_few, plural
from ..messages import Agreement, Aspect, Kappa
from .labels import NOUNS
from .sources import Source

Group = dict[str, Sentence]  # one sentence's versions, by annotator
Disputes = dict[int, list[Aspect]]  # by word
COLUMNS: tuple[Aspect, ...] = ("upos", "xpos", "lemma", "feats")
_IDS_SHOWN = 5


def is_open(word: Word) -> bool:
    return word.head is None or word.deprel == UNSET


def _annotated(group: Group) -> Group:
    return {name: version for name, version in group.items() if any(word.head is not None for word in version.words)}


class Adjudication(Source):
    """Every sentence of any file, once and in the files' order. `groups` have the versions that were annotated."""

    def _read(self) -> list[Sentence]:
        from ....evaluation.reading import named

        self._files = named(self.paths)
        files = {name: list(read_sentences(path)) for name, path in self._files.items()}
        chosen = list(map(self._one_wording, in_one_order(group_by_words(files), files)))
        self.groups = list(map(_annotated, chosen))
        self._annotators_of = {column: _those_with(column, files) for column in COLUMNS}
        self._disputes: list[Disputes] = []
        agreed = [self._agreed(annotated or group) for annotated, group in zip(self.groups, chosen)]
        self._remark("that nobody has annotated", [s for s, group in zip(agreed, self.groups) if not group])
        self._remark("that only one annotator has", [s for s, group in zip(agreed, self.groups) if len(group) == 1])
        unfinished = [version for group in self.groups for version in group.values() if tree_problem(version)]
        self._remark("that an annotator has left without a whole tree, and that kappa leaves out", unfinished)
        self._measure()
        return agreed

    def _one_wording(self, wordings: list[Group]) -> Group:
        """The one that most have annotated."""
        chosen = max(wordings, key=lambda group: len(_annotated(group)))
        for version in (version for group in wordings if group is not chosen for version in group.values()):
            place = f"{version.file}:{version.line}"
            self.remarks.append(f"{place} has other words than {next(iter(chosen))} has there, so it is left out")
        return chosen

    def _remark(self, kind: str, sentences: list[Sentence]) -> None:
        if sentences:
            names = first_few([sentence.id or f"{sentence.file}:{sentence.line}" for sentence in sentences], _IDS_SHOWN)
            self.remarks.append(f"{plural(len(sentences), 'sentence')} {kind}: {names}")

    def _measure(self) -> None:
        """As `agree` does by default."""
        from ....evaluation import Settings
        from ....evaluation.agreement.annotators import agreement_of

        whole = [{name: tree for name, tree in group.items() if not tree_problem(tree)} for group in self.groups]
        settings = Settings().for_dependencies()
        self._signature = settings.signature("agreement", heads="offsets")
        self._kappas: list[Kappa] = []
        try:
            pairs = agreement_of(list(filter(None, whole)), self._files, settings, samples=1).pairs
        except DataError as error:
            self.remarks.append(f"There is no kappa: {error}")
            return
        for row in pairs.to_dict("records"):
            agreement, kappa = (float(row[key]) if isfinite(row[key]) else None for key in ("agreement", "kappa"))
            self._kappas.append(Kappa(row["first"], row["second"], row["aspect"], agreement, kappa, str(row["band"])))

    def _agreed(self, group: Group) -> Sentence:
        """Of disputed features, those that all have given stay."""
        editor = Editor(next(iter(group.values())))
        disputes: Disputes = {}
        for words in zip(*(version.words for version in group.values())):
            if len({(word.head, word.deprel) for word in words}) > 1:
                editor.set_arcs({words[0].id: (None, UNSET)})
            if is_open(editor[words[0].id]):
                disputes[words[0].id] = ["arc"]
        for column in COLUMNS:
            versions = [version.words for name, version in group.items() if name in self._annotators_of[column]]
            for words in zip(*versions):
                agreed, is_disputed = _agreed_value(words, column)
                if agreed != getattr(editor[words[0].id], column):
                    editor.set(words[0].id, **{column: agreed})
                if is_disputed:
                    disputes.setdefault(words[0].id, []).append(column)
        self._disputes.append(disputes)
        return editor.finish()

    def silent_columns(self, annotator: str) -> list[Aspect]:
        """Those in which this one has no say."""
        return [column for column in COLUMNS if annotator not in self._annotators_of[column]]

    def disputes(self, number: int) -> Disputes:
        return self._disputes[number]

    def undecided(self, number: int, correction: Correction | None) -> Disputes:
        changes = {change.word: change for change in correction.changes} if correction else {}
        left = {
            word: [aspect for aspect in aspects if not self._is_decided(number, changes.get(word), aspect)]
            for word, aspects in self._disputes[number].items()
        }
        return {word: aspects for word, aspects in sorted(left.items()) if aspects}

    def _is_decided(self, number: int, change: Change | None, aspect: Aspect) -> bool:
        if not change or aspect != "arc":
            return bool(change and getattr(change, aspect))
        agreed = self.items[number].words[change.word - 1]
        return (change.head, agreed.head) != (None, None) and (change.deprel or agreed.deprel) != UNSET

    def offers(self, number: int, word: int, aspect: Aspect) -> list[str]:
        """The different values that the annotators gave it."""
        return sorted(set(self._values(number, word, aspect).values()))

    def _values(self, number: int, word: int, aspect: Aspect) -> dict[str, str]:
        """By annotator."""
        words = {name: version.words[word - 1] for name, version in self.groups[number].items()}
        if aspect == "arc":
            return {name: spelled_arc(own.head, own.deprel) for name, own in words.items()}
        return {name: getattr(own, aspect) for name, own in words.items() if name in self._annotators_of[aspect]}

    def reviser(self) -> Reviser:
        """Only decisions count, so that what the annotators change later still arrives."""
        return Reviser(only_changes=True)

    def problem(self, number: int, correction: Correction | None) -> str:
        for word, aspects in self.undecided(number, correction).items():
            for aspect in (aspect for aspect in aspects if aspect != "arc"):
                return f"the annotators differ on the {NOUNS[aspect]} of word {word}"
        return ""

    def doubt(self, number: int, correction: Correction) -> str:
        for change in correction.changes:
            if doubt := self._doubt_about(number, change):
                return doubt
        if correction.status != "done":
            return ""
        if spelled_arcs(correction.apply(self.items[number], only_changes=True)) != correction.arcs:
            return "An annotator has changed this sentence since you marked it done"
        problem = self.problem(number, correction)
        return problem and f"You have marked this sentence done, but {problem}"

    def _doubt_about(self, number: int, change: Change) -> str:
        for aspect in ("arc", *COLUMNS):
            then = change.among if aspect == "arc" else change.offered.get(aspect)
            if then and then != self.offers(number, change.word, aspect):
                return f"An annotator has changed word {change.word} since you decided it. Decide it again"
        agreed = self.items[number].words[change.word - 1]
        is_overruled = _is_whole(change) and (agreed.head, agreed.deprel) != (change.head, change.deprel)
        if is_overruled and not change.among and not is_open(agreed):
            return f"The annotators agree on word {change.word}, and an earlier decision overrules them"
        return ""

    def agreement(self, corrections: Mapping[int, Correction]) -> Agreement:
        """With the number of decisions, and how many of them each annotator had."""
        upheld = Counter(dict.fromkeys(self._files, 0))
        decided = 0
        for number, correction in corrections.items():
            for change in correction.changes:
                for aspect in self._disputes[number].get(change.word, []):
                    if self._is_decided(number, change, aspect):
                        decided += 1
                        ours = _decision(change, self.items[number].words[change.word - 1], aspect)
                        theirs = self._values(number, change.word, aspect)
                        upheld.update(name for name, value in theirs.items() if value == ours)
        disputed = sum(len(aspects) for disputes in self._disputes for aspects in disputes.values())
        return Agreement(self._kappas, self._signature, disputed, decided, dict(upheld))


def _is_whole(change: Change) -> bool:
    return change.head is not None and change.deprel not in (None, UNSET)


def _decision(change: Change, agreed: Word, aspect: Aspect) -> str:
    if aspect == "arc":
        return spelled_arc(agreed.head if change.head is None else change.head, change.deprel or agreed.deprel)
    if aspect == "feats":
        return str(agreed.features.changed(feature_changes(change.feats)))
    return str(getattr(change, aspect))


def _those_with(column: str, files: Mapping[str, list[Sentence]]) -> set[str]:
    """An annotator who has filled in none of a column has no opinion on it."""
    return {
        name
        for name, sentences in files.items()
        if any(getattr(word, column) != UNSET for sentence in sentences for word in sentence.words)
    }


def _agreed_value(words: tuple[Word, ...], column: str) -> tuple[str, bool]:
    """And whether it is disputed. Features in another order are the same."""
    first: str = getattr(words[0], column)
    if all(getattr(word, column) == first for word in words):
        return first, False
    if column != "feats":
        return UNSET, True
    shared = {
        name: value for name, value in words[0].features.items() if all(w.features.get(name) == value for w in words)
    }
    return str(Features().changed(shared)), any(len(word.features) > len(shared) for word in words)
