"""A tokenizer that cuts text as a treebank does."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from ....treebanks.model.sentences import Sentence, comment_key, comparable
from ..spans import STOPS, Span, sentence_of
from .boundaries import Boundaries, BoundaryTables, Passage, learn_boundaries
from .multiwords import Multiwords, MultiwordTables, learn_multiwords

# Most treebanks have only the straight ones, and most keyboards give the others.
_STRAIGHT_QUOTES = str.maketrans("’‘“”„", '\'\'"""')
_CLOSING = frozenset(",;:)" + STOPS)
_GLUED_SHARE = 0.2


class TokenTables(Struct):
    boundaries: BoundaryTables
    multiwords: MultiwordTables


class LearntTokenizer:
    def __init__(self, tables: TokenTables) -> None:
        self._boundaries = Boundaries(tables.boundaries)
        self._multiwords = Multiwords(tables.multiwords)

    def __call__(self, text: str) -> list[Sentence]:
        text = " ".join(text.split())
        if not text:
            return []
        seen = text.translate(_STRAIGHT_QUOTES)
        return [
            sentence_of(text, spans, self._multiwords.words([text[start:end] for start, end in spans]))
            for spans in self._boundaries.sentences(seen, self._boundaries.tokens(seen))
        ]


def shows_spacing(sentences: Iterable[Sentence]) -> bool:
    """Whether the treebank says how its text was typed. If its commas and stops stand apart, it does not."""
    gaps = [
        (token.space_after, following.form) for sentence in sentences for token, following in pairwise(sentence.tokens)
    ]
    spaces = [has_space for has_space, form in gaps if form in _CLOSING] or [has_space for has_space, _ in gaps]
    return spaces.count(False) > _GLUED_SHARE * len(spaces)


def learn_tokens(sentences: list[Sentence]) -> TokenTables:
    words = [
        [
            (_tidy(token.form), tuple(_tidy(word.form) for word in sentence.words[token.first - 1 : token.last]))
            for token in sentence.tokens
        ]
        for sentence in sentences
    ]
    passages = [_passage(paragraph) for paragraph in _paragraphs(sentences)]
    return TokenTables(learn_boundaries(passages), learn_multiwords(list(words)))


def _tidy(form: str) -> str:
    return " ".join(comparable(form).split()) or "_"


def _paragraphs(sentences: list[Sentence]) -> Iterator[list[Sentence]]:
    """If nearly every sentence is one, they would show no boundary; so then they are all read as one."""
    starts = [
        place
        for place, sentence in enumerate(sentences)
        if place and any(comment_key(comment).startswith(("newpar", "newdoc")) for comment in sentence.comments)
    ]
    if 10 * len(starts) > 8 * len(sentences):
        starts = []
    for start, end in zip([0, *starts], [*starts, len(sentences)]):
        yield sentences[start:end]


def _passage(sentences: list[Sentence]) -> Passage:
    """Some treebanks put SpaceAfter=No on every last token; so sentences are spaced wherever their words are."""
    pieces = []
    spans: list[Span] = []
    ends = set()
    place = 0
    for sentence in sentences:
        tokens = sentence.tokens
        is_spaced = any(token.space_after for token in tokens[:-1])
        for token in tokens:
            form = _tidy(token.form)
            spans.append((place, place + len(form)))
            has_space = token.space_after or (is_spaced and token is tokens[-1])
            pieces.append(f"{form} " if has_space else form)
            place += len(pieces[-1])
        ends.add(len(spans) - 1)
    return Passage("".join(pieces).rstrip().translate(_STRAIGHT_QUOTES), spans, ends)
