"""One model of an experiment: its data, its training, and its test."""

import os
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from ...converters import Converter
from ...evaluation import Scores
from ...treebanks.files.reading import read
from ...treebanks.files.writing import write
from ...treebanks.support.errors import DataError
from ...treebanks.support.parallel import in_order
from ...treebanks.support.streams import replacing
from ..data.examples import Example, to_sentence, to_tree
from ..models.devices import share_the_machine
from ..models.parser import Parser
from ..models.provenance import predicted_in_sentence, predicted_in_tree, signed
from ..training.corpus import Corpus, load_corpus
from ..training.gold import gold_examples
from ..training.model_making import train_model
from ..training.scoring import scores_by_structure
from ..training.trainer import Progress
from .plan import Run
from .splits import Splits

_EXTENSIONS = {"dependencies": ".conllu", "phrases": ".ptb"}
# In the names of files
_VARIANT_LETTERS = 100
_HASH_DIGITS = 8


class Trial(NamedTuple):
    """A run with its data, and the file that has or will have its model."""

    variant: str
    corpus: Corpus
    gold: list[Example]
    model: Path

    @classmethod
    def of(cls, run: Run, splits: Splits, converter: Converter | None, folder: Path) -> "Trial":
        corpus = load_corpus(run.request, splits.train, splits.dev, converter)
        items = list(read(splits.test))
        if not items:
            raise DataError(os.fspath(splits.test[0]), 0, "there is no sentence here; give a treebank")
        gold = gold_examples(items, corpus.recipe.settings, converter)
        # The name has a hash of all that makes the model, so that a changed experiment never reuses a stale one.
        name = f"{run.variant[:_VARIANT_LETTERS]}-seed{corpus.recipe.seed}-{corpus.fingerprint()[:_HASH_DIGITS]}.model"
        return cls(run.variant, corpus, gold, folder / re.sub(r"[^\w=+.-]+", "_", name))

    def predictions(self, structure: str) -> Path:
        return self.model.with_suffix(_EXTENSIONS[structure])

    def tested(self, device: str) -> dict[str, Scores]:
        """The scores. The predictions are written for `report`: each file has the sentences that its gold file has."""
        settings = self.corpus.recipe.settings
        parser = Parser(self.model, device)
        predicted = parser.analyse(self.gold)
        if "dependencies" in settings.structures:
            comments = signed([], parser.name, predicted_in_sentence(predicted[0], settings.input_columns))
            sentences = (
                replace(to_sentence(result), comments=comments, extra_rows=gold.multiword_tokens)
                for gold, result in zip(self.gold, predicted)
                if gold.arcs
            )
            write(sentences, self.predictions("dependencies"))
        if "phrases" in settings.structures:
            comments = signed([], parser.name, predicted_in_tree(predicted[0], settings.input_columns))
            results = {
                gold.tree_number: result for gold, result in zip(self.gold, predicted) if gold.chains is not None
            }
            trees = (to_tree(results[number], self.corpus.outer) for number in sorted(results))
            write((replace(tree, comments=comments) for tree in trees), self.predictions("phrases"))
        return scores_by_structure(self.gold, predicted, settings)


def train_all(
    trials: list[Trial], device: str, jobs: int, scheduler: str | None, progress: Callable[[str], Progress] | None
) -> None:
    if jobs > 1 or scheduler:
        models = in_order(partial(_train_elsewhere, device), (trial.corpus for trial in trials), jobs, scheduler)
        with closing(models):
            for trial, model in zip(trials, models):
                with replacing(trial.model) as stream:
                    stream.write(model)
    else:
        for trial in trials:
            name = f"{trial.variant}, seed {trial.corpus.recipe.seed}"
            train_model(trial.corpus, trial.model, device, progress(name) if progress else None)


def _train_elsewhere(device: str, corpus: Corpus) -> bytes:
    """The model comes back as bytes, so that a worker needs no shared disk."""
    share_the_machine()
    with TemporaryDirectory() as folder:
        model = Path(folder, "model")
        train_model(corpus, model, device)
        return model.read_bytes()
