"""Taking ids, text, spacing, multiword tokens, lemmas and features from an existing CoNLL-U file."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from ..treebanks.files.writing import to_text
from ..treebanks.formats import conll
from ..treebanks.model.sentences import UNSET, Sentence, Word, attributes, feats_column
from ..treebanks.pairing.by_characters import ended_early, require_same_words
from ..treebanks.support.errors import DataError
from .provenance import Note

NormalForm = Literal["NFC", "NFD", "NFKC", "NFKD"]
_EMPTY_NODES = "empty nodes of the merged file left out"
_OTHER_CLASS = "words whose features were not merged, since the merged file gives them another UPOS"
# What speaks of the merged file's own arcs
_ARC_ATTRIBUTES = ("Rules", "Confidence", "Subject", "Promoted", "Cxn", "CxnElt")
_ARC_COMMENTS = ("parser", "predicted")
_SPACING = ("SpaceAfter", "SpacesAfter", "SpacesBefore")
_LICENSING_FEATURES = ("ExtPos", "Typo", "Poss", "Polarity")  # UD allows some arcs only where a word has these


class Merger:
    """The file must have the same sentences in the same order. Its arcs, basic or enhanced, are not used."""

    def __init__(self, sentences: Iterable[Sentence], notes: Counter[Note], normal_form: NormalForm | None) -> None:
        self._sentences = iter(sentences)
        self._notes = notes
        self._normal_form = normal_form
        self._count = 0

    def skip(self) -> None:
        self._count += 1
        next(self._sentences, None)

    def merge(self, converted: Sentence) -> Sentence:
        self._count += 1
        source = next(self._sentences, None)
        if source is None:
            raise ended_early(converted, self._count, "merged")
        if self._normal_form or source.forms != converted.forms:
            source = _normalized(source, self._normal_form or "NFC")
        require_same_words(source, converted, self._count, "merged")
        has_spacing = _has_spacing(source)
        tokens = source.multiword_tokens if has_spacing else converted.multiword_tokens
        for ours, theirs in zip(converted.words, source.words):
            ours.form = theirs.form
            ours.misc = _merged_misc(ours, theirs, has_spacing)
            if ours.deprel != "goeswith":  # the first part of a broken word has its lemma and features
                self._merge_morphology(ours, theirs)
        self._notes[_EMPTY_NODES, ""] += len(source.extra_rows) - len(source.multiword_tokens)
        empty_nodes = [row for row in converted.extra_rows if not row.span]
        rows = sorted(tokens + empty_nodes, key=lambda row: (row.after, bool(row.span)))
        merged = Sentence(converted.words, _merged_comments(converted, source), rows)
        if "text" not in source.metadata:
            merged.comments = [f"# text = {merged.text()}" if _key(c) == "text" else c for c in merged.comments]
        return merged

    def _merge_morphology(self, ours: Word, theirs: Word) -> None:
        """Features belong to a word class, and the lemma of an auxiliary or copula to that use of the word."""
        if ours.upos == UNSET:
            ours.upos = theirs.upos
        same_class = theirs.upos in (UNSET, ours.upos)
        if theirs.lemma != UNSET and _lemma_fits(ours, theirs, same_class):
            ours.lemma = theirs.lemma
        if same_class and theirs.feats != UNSET:
            ours.feats = _merged_features(ours, theirs)
        elif theirs.feats != UNSET:
            self._notes[_OTHER_CLASS, ""] += 1
        if not (same_class and theirs.feats != UNSET) and "Lang" in attributes(theirs.misc):
            ours.feats = feats_column(_licensing(ours).items())  # the pack's features are another language's

    def finish(self) -> None:
        if surplus := next(self._sentences, None):
            raise DataError(
                surplus.file, surplus.line, "the trees end before this sentence; give files with the same sentences"
            )


def _normalized(sentence: Sentence, normal_form: NormalForm) -> Sentence:
    text = to_text(sentence, "conllu")
    if unicodedata.is_normalized(normal_form, text):
        return sentence
    (normal,) = conll.parse(unicodedata.normalize(normal_form, text).rstrip("\n"), sentence.file)
    return replace(normal, line=sentence.line)


def _has_spacing(sentence: Sentence) -> bool:
    """If so, its tokens and spaces replace the pack's as a whole, so that they fit its text."""
    if "text" in sentence.metadata or sentence.multiword_tokens:
        return True
    return any("SpaceAfter" in attributes(word.misc) for word in sentence.words)


def _relation(word: Word) -> str:
    return word.deprel.partition(":")[0]


def _lemma_fits(ours: Word, theirs: Word, same_class: bool) -> bool:
    if _relation(ours) == "cop" and _relation(theirs) not in ("cop", UNSET):
        return False
    return same_class or (ours.lemma == UNSET and ours.upos != "AUX")


def _licensing(word: Word) -> dict[str, str]:
    return {name: value for name, value in attributes(word.feats).items() if name in _LICENSING_FEATURES}


def _merged_features(ours: Word, theirs: Word) -> str:
    given = attributes(theirs.feats)
    features = given | _licensing(ours)
    if "ExtPos" not in attributes(ours.feats) and _relation(theirs) not in (_relation(ours), UNSET):
        features.pop("ExtPos", None)
    return theirs.feats if features == given else feats_column(features.items())


def _merged_misc(ours: Word, theirs: Word, has_spacing: bool) -> str:
    own = _without(ours.misc.split("|"), _SPACING if has_spacing else ())
    taken = _without(theirs.misc.split("|"), (*_ARC_ATTRIBUTES, *(item.partition("=")[0] for item in own)))
    return "|".join(taken + own) or UNSET


def _without(items: list[str], keys: tuple[str, ...]) -> list[str]:
    return [item for item in items if item != UNSET and item.partition("=")[0] not in keys]


def _key(comment: str) -> str:
    """`# newdoc` and `# newdoc id = ...` say the same thing."""
    return re.sub(r"^(newdoc|newpar) id$", r"\1", comment[1:].partition("=")[0].strip())


def _merged_comments(converted: Sentence, source: Sentence) -> list[str]:
    taken = [comment for comment in source.comments if _key(comment) not in _ARC_COMMENTS]
    keys = set(map(_key, taken))
    return taken + [comment for comment in converted.comments if _key(comment) not in keys]
