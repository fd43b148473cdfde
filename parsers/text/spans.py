"""Tokens as places in a text, and the sentence that they make."""

import re
from collections.abc import Sequence

from ...treebanks.model.sentences import UNSET, ExtraRow, Sentence, Word

Span = tuple[int, int]
STOPS = ".!?۔؟।。！？…"
# An address ends before the punctuation of any other script.
ADDRESS = re.compile(r"(?:https?://|www\.)[^\s۔؟،؛।。！？，]*[\w/]|(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
# A flag, or a picture with what changes it or is joined to it
EMOJI = re.compile(
    r"[\U0001f1e6-\U0001f1ff]{2}|[^\w\s]"
    r"(?:[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[\u2190-\u2bff\U0001f000-\U0001faff])+"
)
GLUED = "SpaceAfter=No"


def sentence_of(text: str, spans: Sequence[Span], words_of_tokens: Sequence[Sequence[str]] = ()) -> Sentence:
    """Without `words_of_tokens`, each token is one word."""
    words: list[Word] = []
    rows = []
    for place, (start, end) in enumerate(spans):
        misc = GLUED if text[end : end + 1].strip() else UNSET
        parts = words_of_tokens[place] if words_of_tokens else ()
        if len(parts) > 1:
            rows.append(ExtraRow.multiword(len(words) + 1, len(words) + len(parts), text[start:end]).changed(misc=misc))
            words += [Word(number, part) for number, part in enumerate(parts, len(words) + 1)]
        else:
            words.append(Word(len(words) + 1, text[start:end], misc=misc))
    return Sentence(words, [f"# text = {' '.join(text[spans[0][0] : spans[-1][1]].split())}"], rows)
