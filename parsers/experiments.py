"""Experiments: a grid of recipe settings and seeds, and the table that compares them."""

import json
import os
import re
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from .. import evaluation
from ..converters import Converter, built_in_packs
from ..evaluation import Scores
from ..treebanks import yamlfile
from ..treebanks.errors import UsageError
from ..treebanks.files import PathLike, replacing
from ..treebanks.parallel import in_order
from ..treebanks.reading import read, read_sentences
from ..treebanks.sentences import Sentence
from ..treebanks.writing import write
from ..treebanks.yamlfile import Spec, place_of
from .assessment import scores_by_structure
from .comparison import results_table
from .corpus import Corpus, load_corpus, make_ready
from .examples import Example, gather, to_sentence, to_tree
from .inference import Parser
from .recipe import Recipe, built_in_recipes, load_recipe
from .running import predict, share_the_machine
from .training import Progress, train_model
from .zemberek import Segmenter

if TYPE_CHECKING:
    import pandas as pd

_HELD_OUT = 10


class Experiment(Spec, kw_only=True):
    """Each variant is crossed with each point of the grid. Settings are written as for --set."""

    recipe: str
    train: list[str]
    dev: list[str] = []  # without it, every tenth training sentence
    test: list[str] = []  # without it, the table is of dev scores
    rules: str | None = None
    segment: bool = False  # give the words automatic Turkish segments first
    by: list[str] = []  # breakdowns of the first seed's dependencies, which also get an error analysis
    set: dict[str, list[str]] = {}
    variants: dict[str, dict[str, list[str]]] = {}
    grid: dict[str, list[list[str]]] = {}
    seeds: list[int] | None = None


class _Run(NamedTuple):
    variant: str
    recipe: Recipe


def _path(text: str, folder: Path) -> Path:
    """Relative to the experiment's file, with $NAMES from the environment."""
    expanded = os.path.expandvars(text)
    if "$" in expanded:
        place_of(text).fail(f"set the environment variable in '{text}', or write the path out")
    return folder / expanded


def _runs(experiment: Experiment, folder: Path, more: list[str]) -> list[_Run]:
    """All of them, so that a mistake in the last is found before the first starts."""
    runs = []
    points = [dict(zip(experiment.grid, values)) for values in product(*experiment.grid.values())]
    for (variant, own), point in product(experiment.variants.items() or [("", {})], points):
        settings = experiment.set | own | point
        name = settings.pop("recipe", [experiment.recipe])[0]
        recipe = name if name in built_in_recipes() else _path(name, folder)
        label = " ".join([variant, *(f"{key}={'+'.join(values)}" for key, values in point.items())]).strip() or name
        written = {
            key: f"{key}={json.dumps(values[0] if len(values) == 1 else values)}" for key, values in settings.items()
        }
        for key in [name, *written]:
            try:
                load_recipe(recipe, [written[key]] if key in written else [])
            except UsageError as error:
                place_of(key).fail(str(error).partition(f"{written.get(key)}: ")[2] or str(error))
        for seed in experiment.seeds or [1]:
            runs.append(_Run(label, load_recipe(recipe, [*written.values(), *more, f"seed={seed}"])))
    return runs


def _files(experiment: Experiment, home: Path, folder: Path) -> list[list[Path]]:
    """The train, dev and test files. Those that have to be made first are written to the folder."""
    files = {name: [_path(text, home) for text in getattr(experiment, name)] for name in ("train", "dev", "test")}
    if not files["dev"]:
        items = list(read(files["train"]))
        if len(items) < _HELD_OUT or not all(isinstance(item, Sentence) for item in items):
            experiment.place.fail(f"name the dev files; only dependencies, of {_HELD_OUT} sentences or more, are split")
        files |= {name: [folder / f"split-{name}.conllu"] for name in ("train", "dev")}
        write((item for number, item in enumerate(items, 1) if number % _HELD_OUT), files["train"][0])
        write(items[_HELD_OUT - 1 :: _HELD_OUT], files["dev"][0])
    if experiment.segment:
        segmenter = Segmenter()
        for name in filter(files.get, files):
            write(segmenter.segment(read_sentences(files[name])), segmented := folder / f"segmented-{name}.conllu")
            files[name] = [segmented]
    return [files["train"], files["dev"], files["test"] or files["dev"]]


def _train_elsewhere(device: str, corpus: Corpus) -> bytes:
    """The model comes back as bytes, so that a worker needs no shared disk."""
    share_the_machine()
    with TemporaryDirectory() as folder:
        train_model(corpus, model := Path(folder, "model"), device)
        return model.read_bytes()


def run_experiment(
    file: PathLike,
    output: PathLike | None = None,
    settings: list[str] | None = None,
    *,
    device: str = "cpu",
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[str], Progress] | None = None,
) -> "pd.DataFrame":
    """Train what is not trained yet, and write the table. `output` is a folder, by default named after the file."""
    experiment, home = yamlfile.load(file, Experiment), Path(file).parent
    runs, folder = _runs(experiment, home, settings or []), Path(output or Path(file).stem + "-results")
    rules = experiment.rules and (
        experiment.rules if experiment.rules in built_in_packs() else _path(experiment.rules, home)
    )
    folder.mkdir(parents=True, exist_ok=True)
    train, dev, test = _files(experiment, home, folder)
    if experiment.by and (len(test) > 1 or not isinstance(next(read(test), None), Sentence)):
        place_of(experiment.by[0]).fail("breakdowns need one test file, of dependencies")
    if experiment.by:  # a mistake shows now, not after the training
        trial = evaluation.analyze(test, {"gold": test[0]})
        for dimensions in experiment.by:
            trial.breakdown(*dimensions.split(","))
        del trial  # not held through the training
    trained = [_Trained.of(run, load_corpus(run.recipe, train, dev, rules), test, rules, folder) for run in runs]
    missing = [own for own in trained if not own.model.exists()]
    if jobs > 1 or scheduler:
        models = in_order(partial(_train_elsewhere, device), (own.corpus for own in missing), jobs, scheduler)
        with closing(models):
            for own, model in zip(missing, models):
                with replacing(own.model) as stream:
                    stream.write(model)
    else:
        for own in missing:
            train_model(
                own.corpus, own.model, device, progress and progress(f"{own.variant}, seed {own.corpus.recipe.seed}")
            )
    results: dict[str, list[dict[str, Scores]]] = {}
    for own in trained:
        results.setdefault(own.variant, []).append(own.tested("cpu" if scheduler else device))
    tables = {"results": results_table(results)}
    if experiment.by:
        systems = {
            variant: next(own for own in trained if own.variant == variant).model.with_suffix(".conllu")
            for variant in results
        }
        analysis = evaluation.analyze(test, systems, train=train)
        tables |= {re.sub(r"\W+", "-", f"by-{own}"): analysis.breakdown(*own.split(",")) for own in experiment.by}
        evaluation.write_report(analysis, folder / "report.html", experiment.by)
    signature = f"{evaluation.Settings().signature('experiment')}|on:{'test' if experiment.test else 'dev'}"
    evaluation.write_tables(tables, folder, signature)
    return tables["results"]


class _Trained(NamedTuple):
    """A run with its data, and the file that has or will have its model."""

    variant: str
    corpus: Corpus
    gold: list[Example]
    model: Path

    @classmethod
    def of(cls, run: _Run, corpus: Corpus, test: list[Path], rules: PathLike | None, folder: Path) -> "_Trained":
        items = list(read(test))
        make_ready(items, corpus.recipe)
        # The name holds a hash of the recipe and the data, so that a changed experiment never reuses a stale model.
        stem = re.sub(r"[^\w=+.-]+", "_", f"{run.variant[:100]}-seed{run.recipe.seed}-{corpus.fingerprint()[:8]}")
        return cls(
            run.variant,
            corpus,
            gather(items, corpus.recipe, Converter(rules) if rules else None),
            folder / f"{stem}.model",
        )

    def tested(self, device: str) -> dict[str, Scores]:
        """The scores. The predictions are written for `report`: each file has the sentences that its gold file has."""
        recipe = self.corpus.recipe
        predicted = predict(Parser(self.model, device).network, self.gold, recipe.structures)
        pairs = list(zip(self.gold, predicted))
        if "dependencies" in recipe.structures:
            sentences = (
                replace(to_sentence(own), extra_rows=gold.multiword_tokens) for gold, own in pairs if gold.arcs
            )
            write(sentences, self.model.with_suffix(".conllu"))
        if "phrases" in recipe.structures:
            trees = sorted((pair for pair in pairs if pair[0].chains is not None), key=lambda pair: pair[0].tree_number)
            write((to_tree(own, self.corpus.outer) for _, own in trees), self.model.with_suffix(".ptb"))
        return scores_by_structure(self.gold, predicted, recipe)
