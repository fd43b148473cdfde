"""What may be typed at a place in a cell of the table."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ....treebanks import Sentence
from ....treebanks.model.values import UNSET, parse_enhanced
from ..messages import Completions, TypingInCell
from ..work.corrected import CorrectedSentence, CorrectedSource

_MOST = 12
_USUAL_ATTRIBUTES = ("SpaceAfter=No", "CorrectForm=", "Gloss=", "Lang=", "LTranslit=", "Translit=")
_HEAD = re.compile(r"\s*[0-9.]+:")


class Choices:
    """Lemmas, attributes and enhanced labels are those of the files, and of the sentences that have been opened."""

    def __init__(self, work: CorrectedSource) -> None:
        self._work = work
        self._unread = [item for item in work.source.items if isinstance(item, Sentence)]
        self._lemmas: defaultdict[str, Counter[str]] = defaultdict(Counter)  # by form
        self._attributes: set[str] = set()
        self._deps: set[str] = set()

    def note(self, sentence: CorrectedSentence) -> None:
        """One that is opened. Its lemmas become known, but do not rise among the choices."""
        self._add([sentence.after], weight=0)

    def _add(self, sentences: Iterable[Sentence], weight: int) -> None:
        for word in (word for sentence in sentences for word in sentence.words):
            self._lemmas[word.form.casefold()][word.lemma] += weight
            self._attributes.update(word.attributes)
            self._deps.add(word.deps)

    def of(self, typing: TypingInCell) -> Completions:
        """The likeliest come first."""
        typed = typing.before
        if typing.column in ("feats", "misc", "deps"):
            typed = re.split(r"\|" if typing.column == "misc" else r"[|\s]", typed)[-1].lstrip()
        if typing.column == "deps":
            if not (head := _HEAD.match(typed)):
                return Completions(typed, [])
            typed = typed[head.end() :]
        choices = self._choices(typing, typed)
        fitting = [choice for choice in dict.fromkeys(choices) if choice.casefold().startswith(typed.casefold())]
        return Completions(typed, [] if fitting == [typed] else fitting[:_MOST])

    def _choices(self, typing: TypingInCell, typed: str) -> list[str]:
        labels = self._work.labels
        if typing.column in ("upos", "xpos", "deprel"):
            return sorted(labels.choices(typing.column))
        if typing.column == "feats":
            features = sorted(labels.own("feats"))
            if "=" not in typed or not any(own.casefold().startswith(typed.casefold()) for own in features):
                features += sorted(labels.choices("feats"))
            return features if "=" in typed else [f"{feature.partition('=')[0]}=" for feature in features]
        self._add(self._unread, weight=1)
        self._unread = []
        if typing.column == "lemma":
            return self._lemmas_for(typing.form, typed)
        if typing.column == "deps":
            used = {arc.label for deps in self._deps for arc in parse_enhanced(deps) or ()}
            return sorted(used | labels.choices("deprel") | labels.choices("deps"), key=lambda own: (len(own), own))
        if typing.column == "misc":
            return [*_USUAL_ATTRIBUTES, *(f"{name}=" for name in sorted(self._attributes - {"SpaceAfter"}))]
        return []

    def _lemmas_for(self, form: str, typed: str) -> list[str]:
        own = [lemma for lemma, _ in self._lemmas.get(form.casefold(), Counter()).most_common()]
        start = typed.casefold()
        others = (lemmas for other, lemmas in self._lemmas.items() if start and other.startswith(start[0]))
        known = sorted({lemma for lemmas in others for lemma in lemmas})
        return [lemma for lemma in [*own, form.lower(), form, *known] if lemma != UNSET]
