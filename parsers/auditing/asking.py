"""Each sentence of a treebank as a given parser has it. This needs no training."""

import warnings
from collections.abc import Sequence

from msgspec.structs import replace

from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.support.errors import DataError, plural
from ..models.parser import Parser

_LEAST_AGREEMENT = 0.3  # of the arcs, below which a model is taken to follow another scheme


def parse_with(parser: Parser, sentences: Sequence[Sentence]) -> list[Sentence | None]:
    """None stands for a sentence that the parser cannot take."""
    refused: list[DataError] = []
    numbered = [
        Sentence(
            [replace(word, head=None, deps=UNSET) for word in sentence.words],
            [f"# sent_id = {number}"],
            file=sentence.file,
            line=sentence.line,
        )
        for number, sentence in enumerate(sentences)
    ]
    confidence = parser.recipe.settings.gives_confidences
    parses = {parse.id: parse for parse in parser.parse(numbered, confidence, refused.append)}
    if refused and not parses:
        raise refused[0]
    if refused:
        warnings.warn(f"the parser passed over {plural(len(refused), 'sentence')}: {refused[0]}", stacklevel=2)
    return [parses.get(sentence.id) for sentence in numbered]


def parse_with_model(parser: Parser, sentences: Sequence[Sentence]) -> list[Sentence | None] | None:
    """None if the model so seldom agrees with the treebank that its dissent means nothing."""
    parses = parse_with(parser, sentences)
    agreements = [
        (word.head, word.deprel) == (parsed.head, parsed.deprel)
        for sentence, parse in zip(sentences, parses)
        for word, parsed in zip(sentence.words, parse.words if parse else ())
        if word.head is not None
    ]
    if sum(agreements) < _LEAST_AGREEMENT * len(agreements):
        share = f"{sum(agreements) / len(agreements):.0%}"
        note = f"the model has only {share} of these arcs, so it is for another language or scheme, and is left out"
        warnings.warn(note, stacklevel=2)
        return None
    return parses
