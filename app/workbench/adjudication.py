"""Several annotators' files as one source, whose disputed arcs are empty."""

from collections import Counter
from collections.abc import Mapping
from math import isfinite

from ...converters.corrections.entries import Change, Correction, spelled_arc
from ...treebanks import DataError, Sentence, Word, read_sentences
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import UNSET
from ...treebanks.pairing.by_words import group_by_words
from ...treebanks.pairing.ordering import in_one_order
from ...treebanks.support.errors import first_few, plural
from .messages import Agreement, Kappa
from .sources import Source

Group = dict[str, Sentence]  # one sentence's versions, by annotator
_IDS_SHOWN = 5


def is_open(word: Word) -> bool:
    return word.head is None or word.deprel == UNSET


def _annotated(group: Group) -> Group:
    return {name: version for name, version in group.items() if any(word.head is not None for word in version.words)}


class Adjudication(Source):
    """Every sentence of any file, once and in the files' order. `groups` have the versions that were annotated."""

    def _read(self) -> list[Sentence]:
        from ...evaluation.reading import named

        self._files = named(self.paths)
        files = {name: list(read_sentences(path)) for name, path in self._files.items()}
        chosen = list(map(self._one_wording, in_one_order(group_by_words(files), files)))
        self.groups = list(map(_annotated, chosen))
        agreed = [_agreed(list((annotated or group).values())) for annotated, group in zip(self.groups, chosen)]
        self._remark("that nobody has annotated", [s for s, group in zip(agreed, self.groups) if not group])
        self._remark("that only one annotator has", [s for s, group in zip(agreed, self.groups) if len(group) == 1])
        unfinished = [version for group in self.groups for version in group.values() if tree_problem(version)]
        self._remark("that an annotator has left without a whole tree, and that kappa leaves out", unfinished)
        self._open_words = [[word.id for word in sentence.words if is_open(word)] for sentence in agreed]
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
        from ...evaluation import Settings
        from ...evaluation.agreement.annotators import agreement_of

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

    def disputed(self, number: int) -> list[int]:
        return self._open_words[number]

    def arcs_of(self, number: int, word: int) -> list[str]:
        """The different ones that the annotators gave it."""
        versions = (version.words[word - 1] for version in self.groups[number].values())
        return sorted({spelled_arc(version.head, version.deprel) for version in versions})

    def corrected(self, sentence: Sentence, correction: Correction) -> Sentence:
        """Only decisions count, so that what the annotators change later still arrives."""
        return correction.apply(sentence, only_changes=True)

    def doubt(self, number: int, correction: Correction) -> str:
        for change in correction.changes:
            if change.among and change.among != self.arcs_of(number, change.word):
                return f"An annotator has changed word {change.word} since you decided it. Decide it again"
            agreed = self.items[number].words[change.word - 1]
            is_overruled = _is_whole(change) and (agreed.head, agreed.deprel) != (change.head, change.deprel)
            if is_overruled and not change.among and not is_open(agreed):
                return f"The annotators agree on word {change.word}, and an earlier decision overrules them"
        if correction.status == "done":
            words = self.corrected(self.items[number], correction).words
            if [spelled_arc(word.head, word.deprel) for word in words] != correction.arcs:
                return "An annotator has changed this sentence since you marked it done"
        return ""

    def agreement(self, corrections: Mapping[int, Correction]) -> Agreement:
        """With the number of decisions, and how many of them each annotator had."""
        upheld = Counter(dict.fromkeys(self._files, 0))
        decided = 0
        for number, correction in corrections.items():
            for change in filter(_is_whole, correction.changes):
                if change.word in self._open_words[number]:
                    decided += 1
                    for name, version in self.groups[number].items():
                        word = version.words[change.word - 1]
                        upheld[name] += word.head == change.head and word.deprel == change.deprel
        return Agreement(self._kappas, self._signature, sum(map(len, self._open_words)), decided, dict(upheld))


def _is_whole(change: Change) -> bool:
    return change.head is not None and change.deprel not in (None, UNSET)


def _agreed(versions: list[Sentence]) -> Sentence:
    editor = Editor(versions[0])
    for words in zip(*(version.words for version in versions)):
        if len({(word.head, word.deprel) for word in words}) > 1:
            editor.set_arcs({words[0].id: (None, UNSET)})
    return editor.finish()
