"""Each sentence of a treebank as a parser has it that was trained on the other folds."""

import random
import tempfile
import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ...treebanks.files.writing import write
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.parts_of_speech import part_of_speech, pos_column
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ..learning import train
from ..models.parser import Parser
from .asking import parse_with

FOLDS = 4
_RECIPE = Path(__file__).with_name("folds.yaml")
_FEWEST_SENTENCES = 40
_MOST_TRAINING_WORDS = 60_000  # for one fold, so that a large treebank takes no longer to learn
_LONGEST_LEARNT = 100  # words; longer sentences cost the square of their length
_DEV_SHARE = 0.02
_NO_TAG = "untagged"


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
