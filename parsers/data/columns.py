"""The columns of a sentence that models read, and refusing input that lacks one. Segments count as a column."""

from collections.abc import Iterable

from ...treebanks.model.sentences import UNSET, Sentence, comparable
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import DataError
from ..settings.base import Settings
from .segments import has_segments, segments_of

_NAMES = {"lemma": "lemmas or morphemes (LEMMA)", "segments": "segments (MSeg in MISC)", "feats": "FEATS"}


def column_of(sentence: Sentence, name: str) -> list[str]:
    if name == "segments":
        return segments_of(sentence)
    values = [getattr(word, name) for word in sentence.words]
    return list(map(comparable, values)) if name == "lemma" else values


def is_annotated(sentences: Iterable[Sentence], column: str) -> bool:
    """Whether any word has a value there."""
    if column == "segments":
        return any(map(has_segments, sentences))
    return any(getattr(word, column) != UNSET for sentence in sentences for word in sentence.words)


def require_inputs(item: Tree | Sentence, settings: Settings) -> None:
    """Every word needs its POS. Any word may lack the other columns, but a whole sentence may lack only FEATS."""
    for column in settings.input_columns:
        if isinstance(item, Tree):
            if column != "xpos":
                raise DataError(item.file, item.line, lacking(column, "a phrase tree has only XPOS"))
        elif column != "feats":
            values = column_of(item, column)
            missing = [word for word, value in zip(item.words, values) if value == UNSET and word.form != UNSET]
            if missing and (column == settings.pos or len(missing) == len(item.words)):
                raise item.error(missing[0], lacking(column, f"'{missing[0].form}' has none"))


def lacking(column: str, fact: str) -> str:
    name = _NAMES.get(column, f"{column.upper()} tags")
    return f"this model takes {name} as input, and {fact}; tag the text first, or use a model that predicts its tags"
