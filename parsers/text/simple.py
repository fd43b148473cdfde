"""The tokenizer that has learnt nothing: it splits at spaces and punctuation."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import lru_cache

from ...treebanks.model.sentences import Sentence
from .spans import ADDRESS, EMOJI, STOPS, Span, sentence_of

_DOTS = ".۔"  # the stops that also shorten a word
_MARKS = dict.fromkeys("'’-_", "'") | dict.fromkeys(f"{_DOTS}:/", ".") | dict.fromkeys(",٫٬", ",")
# Over a text's character classes: w letter or mark, r the same from right to left, 9 digit, ' inner apostrophe or
# hyphen, . stop or colon, and , comma. Digits run the other way than r, so they look apart without a space.
# A + is the rest of an emoji.
_TOKEN = re.compile(r"[wr9](?:w|(?<!9)r|(?<!r)9|(?<=[wr9])'(?=[wr9])|(?<=9)[.,](?=9))*|\S\+*")
# Where sentences end in the stop of the Arabic script, a dot after Latin letters shortens them.
_LATIN_WITH_DOTS = re.compile(r"(?<![A-Za-z])(?:[A-Za-z]+\.(?!\.|$))+")
_ITEM_NUMBER = re.compile(r"(?:\d{1,3}[a-z]?|[a-z]|[ivx]{2,4})[.۔]")
_DOUBLED = ".۔-`'’‘"  # ... and -- are one word, as are two single quotation marks
_QUOTES = "\"'"


@lru_cache(maxsize=1 << 12)
def _class_of(letter: str) -> str:
    category = unicodedata.category(letter)
    if letter.isspace():
        return " "
    if category == "Nd":
        return "9"
    if category[0] in "LMN" or category == "Cf":  # Cf has the joiners that Urdu writes inside words
        return "r" if unicodedata.bidirectional(letter) in ("R", "AL") else "w"
    return _MARKS.get(letter, "!")


class SimpleTokenizer:
    """A sentence ends after a final stop and whatever closes right after it.

    One of the `abbreviations` takes its stop into the word. So does one of the `initials`, which are words too, if
    another stands beside it.
    """

    def __init__(
        self, abbreviations: Collection[str] = (), initials: Collection[str] = (), fold: Callable[[str], str] = str
    ) -> None:
        self._abbreviations = frozenset(map(fold, abbreviations))
        self._initials = self._abbreviations | frozenset(map(fold, initials))
        self._fold = fold

    def __call__(self, text: str) -> list[Sentence]:
        spans = _token_spans(text)
        if self._initials:
            spans = self._with_abbreviations(text, spans)
        sentences = []
        first = 0
        ended = False
        for i, (start, _) in enumerate(spans):
            after_initial = i > 0 and text[start] == "." and start - spans[i - 1][0] == 1 and text[start - 1].isupper()
            ended = (text[start] in STOPS and not after_initial) or (ended and _class_of(text[start]) not in "wr9")
            if i == first + 1 and _ITEM_NUMBER.fullmatch(text, spans[first][0], spans[i][1]):
                ended = False
            if i + 1 == len(spans) or (ended and _starts_sentence(text, spans[i + 1], spans[i])):
                sentences.append(sentence_of(text, spans[first : i + 1]))
                first = i + 1
                ended = False
        return sentences

    def _with_abbreviations(self, text: str, spans: list[Span]) -> list[Span]:
        """Initials without spaces between them are one token."""
        joined: list[Span] = []
        after_short = False  # whether the last token ends in a stop that shortens it
        for i, (start, end) in enumerate(spans):
            if end - start == 1 and text[start] in _DOTS and self._shortens(text, spans, i):
                joined[-1] = (joined[-1][0], end)
                after_short = True
                continue
            if after_short and joined[-1][1] == start and self._is_initial(text, spans, i):
                joined[-1] = (joined[-1][0], end)
            else:
                joined.append((start, end))
            after_short = False
        return joined

    def _is_initial(self, text: str, spans: list[Span], i: int) -> bool:
        return 0 <= i < len(spans) and self._fold(text[slice(*spans[i])]) in self._initials

    def _is_abbreviation(self, text: str, spans: list[Span], i: int) -> bool:
        return 0 <= i < len(spans) and self._fold(text[slice(*spans[i])]) in self._abbreviations

    def _has_stop(self, text: str, spans: list[Span], i: int) -> bool:
        return self._is_initial(text, spans, i) and text[spans[i][1] : spans[i][1] + 1] in tuple(_DOTS)

    def _shortens(self, text: str, spans: list[Span], stop: int) -> bool:
        """The text's last stop ends it, whatever it follows."""
        if stop + 1 == len(spans) or not self._has_stop(text, spans, stop - 1):
            return False
        if self._has_stop(text, spans, stop - 3):
            return True
        following, end = spans[stop + 1]
        if self._is_abbreviation(text, spans, stop - 1):  # after another without a stop, it is written without one
            return not self._is_abbreviation(text, spans, stop - 2) or self._has_stop(text, spans, stop + 1)
        if following == spans[stop][1]:
            return self._is_abbreviation(text, spans, stop + 1) or self._has_stop(text, spans, stop + 1)
        return self._has_stop(text, spans, stop + 1) and text[end + 1 : end + 2] == " "


def _token_spans(text: str) -> list[Span]:
    classes = list(map(_class_of, text))
    for emoji in EMOJI.finditer(text):
        classes[emoji.start() + 1 : emoji.end()] = "+" * (len(emoji[0]) - 1)
    for pattern in (ADDRESS, _LATIN_WITH_DOTS) if "۔" in text else (ADDRESS,):
        for word in pattern.finditer(text):
            classes[word.start() : word.end()] = "w" * len(word[0])
    spans: list[Span] = []
    for token in _TOKEN.finditer("".join(classes)):
        start, end = token.span()
        repeated = start > 0 and text[start] in _DOUBLED and text[start - 1] == text[start]
        if repeated and "w" not in classes[start - 1 : start + 1]:
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _starts_sentence(text: str, token: Span, previous: Span) -> bool:
    """Whether a token after a final stop does. Languages differ in which quotation marks open, so spacing decides."""
    start, end = token
    letter = text[start]
    category = unicodedata.category(letter)
    is_glued = start == previous[1]
    leans_forward = bool(text[end : end + 1].strip())
    if letter in STOPS or category == "Pe":
        return False
    if category == "Pf" or letter in _QUOTES:
        return not is_glued and leans_forward
    if category == "Pi" and not leans_forward and letter != "«":
        return False
    if is_glued and not letter.isalnum():
        return False
    is_cased = text[previous[0]] not in "۔؟।。！？" and _class_of(text[previous[0] - 1]) != "r"
    return not (is_cased and (letter.islower() or (is_glued and text[previous[0]] == ".")))
