"""Taking ids, text, spacing, multiword tokens, lemmas and features from an existing CoNLL-U file."""

from collections import Counter
from collections.abc import Iterable

from ..evaluation.alignment import ended_early, require_same_words
from ..treebanks.errors import DataError
from ..treebanks.sentences import UNSET, Sentence, attributes
from .provenance import Note

_EMPTY_NODES = "empty nodes of the merged file left out"


class Merger:
    """The file must have the same sentences in the same order. Its arcs, basic or enhanced, are not used."""

    def __init__(self, sentences: Iterable[Sentence], notes: Counter[Note]) -> None:
        self._sentences, self._notes, self._count = iter(sentences), notes, 0

    def skip(self) -> None:
        self._count += 1
        next(self._sentences, None)

    def merge(self, converted: Sentence) -> Sentence:
        self._count += 1
        source = next(self._sentences, None)
        if source is None:
            raise ended_early(converted, self._count, "merged")
        require_same_words(source, converted, self._count, "merged")
        for ours, theirs in zip(converted.words, source.words):
            ours.form = theirs.form  # the text comment is spelled as these are
            ours.lemma, ours.feats = (
                b if b != UNSET else a for a, b in [(ours.lemma, theirs.lemma), (ours.feats, theirs.feats)]
            )
            ours.upos = theirs.upos if ours.upos == UNSET else ours.upos
            own = attributes(ours.misc)
            items = [item for item in theirs.misc.split("|") if item.partition("=")[0] not in (*own, "Rules")]
            ours.misc = "|".join(item for item in [*items, ours.misc] if item != UNSET) or UNSET
        rows = source.multiword_tokens
        self._notes.update([(_EMPTY_NODES, "")] * (len(source.extra_rows) - len(rows)))
        rows = sorted(
            rows + [row for row in converted.extra_rows if not row.span], key=lambda row: (row.after, bool(row.span))
        )
        known = source.metadata
        kept = [
            c for c in converted.comments if c not in source.comments and c[1:].partition("=")[0].strip() not in known
        ]
        return Sentence(converted.words, source.comments + kept, rows)

    def finish(self) -> None:
        if surplus := next(self._sentences, None):
            raise DataError(
                surplus.file, surplus.line, "the trees end before this sentence; give files with the same sentences"
            )
