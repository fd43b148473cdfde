"""Each sentence of a treebank as a parser has it: a given one, or one trained on the other folds."""

import random
import tempfile
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec.structs import replace

from ...treebanks.files.writing import write
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.parts_of_speech import part_of_speech, pos_column
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.support.errors import DataError, plural
from ..commands import train
from ..models.parser import Parser

FOLDS = 4
_RECIPE = Path(__file__).with_name("folds.yaml")
_FEWEST_SENTENCES = 40
_MOST_TRAINING_WORDS = 60_000  # for one fold, so that a large treebank takes no longer to learn
_LONGEST_LEARNT = 100  # words; longer sentences cost the square of their length
_DEV_SHARE = 0.02
_NO_TAG = "untagged"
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


def parse_in_folds(
    sentences: Sequence[Sentence], progress: Callable[[int, int], None] | None = None
) -> list[Sentence | None] | None:
    """None if there is too little to learn from. `progress` gets the number of each fold, and that of all."""
    column = pos_column(sentences)
    plain = [_plain(sentence, column) for sentence in sentences]
    learnable = [number for number, sentence in enumerate(plain) if _is_learnable(sentence)]
    if len(learnable) < _FEWEST_SENTENCES:
        return None
    fold_of = {number: place % FOLDS for place, number in enumerate(learnable)}
    random.Random(0).shuffle(learnable)
    parses: list[Sentence | None] = [None] * len(plain)
    for fold in range(FOLDS):
        if progress:
            progress(fold + 1, FOLDS)
        held_out = [number for number in range(len(plain)) if fold_of.get(number, 0) == fold]
        parser = _trained(_capped(plain[number] for number in learnable if fold_of[number] != fold))
        for number, parse in zip(held_out, parse_with(parser, [plain[number] for number in held_out])):
            parses[number] = parse
    return parses


def _plain(sentence: Sentence, column: str) -> Sentence:
    """With only what the parser reads and learns. Its tags stand in XPOS, whichever column had them."""
    words = []
    for word in sentence.words:
        tag = part_of_speech(word, column)
        words.append(
            Word(word.id, word.form, xpos=_NO_TAG if tag == UNSET else tag, head=word.head, deprel=word.deprel)
        )
    return Sentence(words, file=sentence.file, line=sentence.line)


def _is_learnable(sentence: Sentence) -> bool:
    is_labelled = all(word.deprel != UNSET for word in sentence.words)
    return is_labelled and len(sentence.words) <= _LONGEST_LEARNT and not tree_problem(sentence)


def _capped(sentences: Iterable[Sentence]) -> list[Sentence]:
    taken: list[Sentence] = []
    words = 0
    for sentence in sentences:
        words += len(sentence.words)
        if words > _MOST_TRAINING_WORDS:
            break
        taken.append(sentence)
    return taken


def _trained(sentences: list[Sentence]) -> Parser:
    cut = max(1, round(_DEV_SHARE * len(sentences)))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write(sentences[:cut], folder / "dev.conllu")
        write(sentences[cut:], folder / "train.conllu")
        with warnings.catch_warnings(action="ignore"):  # they would speak of these scratch files
            train(_RECIPE, folder / "train.conllu", folder / "dev.conllu", folder / "fold.model")
        return Parser(folder / "fold.model")
