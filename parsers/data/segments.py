"""A word's segments: from MISC, and back. In examples, they are the word with tabs at its boundaries."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from ...evaluation.scoring.segmentation import FIELD as FIELD
from ...evaluation.scoring.segmentation import boundaries, with_segments
from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import UNSET, Sentence, comparable

BOUNDARY = "\t"


def cut(word: str, points: Iterable[int]) -> str:
    """The segments of a word that has boundaries after so many letters."""
    return BOUNDARY.join(word[start:end] for start, end in pairwise([0, *sorted(points), len(word)]))


def has_segments(sentence: Sentence) -> bool:
    return any(FIELD in word.attributes for word in sentence.words)


def segments_of(sentence: Sentence) -> list[str]:
    """A word without the field is one morpheme, unless no word of the sentence has it."""
    if not has_segments(sentence):
        return [UNSET] * len(sentence.words)
    return [cut(comparable(word.form), boundaries(word, sentence)) for word in sentence.words]


def set_segments(editor: Editor, word: int, segments: str) -> None:
    editor.set(word, misc=with_segments(editor[word].misc, segments.split(BOUNDARY)))


def segmented(sentence: Sentence, segments_by_word: Mapping[int, str]) -> Sentence:
    editor = Editor(sentence)
    for word, segments in segments_by_word.items():
        set_segments(editor, word, segments)
    return editor.finish()
