"""Experiments: a grid of recipe settings and seeds, and the table that compares them."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import evaluation
from ..converters import Converter, built_in_packs
from ..evaluation import Scores
from ..treebanks import yamlfile
from ..treebanks.errors import UsageError
from ..treebanks.files import PathLike
from ..treebanks.reading import read
from ..treebanks.writing import write
from ..treebanks.yamlfile import Spec, place_of
from .assessment import REPORTED, scores_by_structure
from .corpus import Corpus, load_corpus
from .examples import Example, gather, require_tags, to_sentence, to_tree
from .inference import Parser
from .recipe import Recipe, built_in_recipes, load_recipe
from .running import predict
from .training import Progress, Trainer

if TYPE_CHECKING:
    import pandas as pd


class Experiment(Spec, kw_only=True):
    """Each variant is crossed with each point of the grid. Settings are written as for --set."""

    recipe: str
    train: list[str]
    dev: list[str]
    test: list[str] = []  # without it, the table is of dev scores
    rules: str | None = None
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


def run_experiment(
    file: PathLike,
    output: PathLike | None = None,
    settings: list[str] | None = None,
    *,
    device: str = "cpu",
    progress: Callable[[str], Progress] | None = None,
) -> "pd.DataFrame":
    """Train what is not trained yet, and write the table. `output` is a folder, by default named after the file."""
    experiment, home = yamlfile.load(file, Experiment), Path(file).parent
    runs, folder = _runs(experiment, home, settings or []), Path(output or Path(file).stem + "-results")
    train, dev, test = (
        [_path(text, home) for text in own] for own in (experiment.train, experiment.dev, experiment.test)
    )
    rules = experiment.rules and (
        experiment.rules if experiment.rules in built_in_packs() else _path(experiment.rules, home)
    )
    test_items = list(read(test or dev))
    folder.mkdir(parents=True, exist_ok=True)
    results: dict[str, list[dict[str, Scores]]] = {}
    for run in runs:
        corpus = load_corpus(run.recipe, train, dev, rules)
        for item in test_items if corpus.recipe.tags == "input" else ():
            require_tags(item, corpus.recipe.pos)
        # The name holds a hash of the recipe and the data, so that a changed experiment never reuses a stale model.
        stem = re.sub(r"[^\w=+.-]+", "_", f"{run.variant[:100]}-seed{run.recipe.seed}-{corpus.fingerprint()[:8]}")
        if not (model := folder / f"{stem}.model").exists():
            Trainer(corpus, model, device).run(progress and progress(f"{run.variant}, seed {run.recipe.seed}"))
        gold = gather(test_items, corpus.recipe, Converter(rules) if rules else None)
        predicted = predict(Parser(model, device).network, gold, corpus.recipe.structures)
        _write_predictions(gold, predicted, folder / stem, corpus)
        results.setdefault(run.variant, []).append(scores_by_structure(gold, predicted, corpus.recipe.functions))
    table = _table(results)
    signature = f"{evaluation.Settings().signature('experiment')}|on:{'test' if test else 'dev'}"
    evaluation.write_tables({"results": table}, folder, signature)
    return table


def _write_predictions(gold: list[Example], predicted: list[Example], stem: Path, corpus: Corpus) -> None:
    """For `report`: each file has the sentences that its gold file has."""
    if "dependencies" in corpus.recipe.structures:
        write((to_sentence(own) for wanted, own in zip(gold, predicted) if wanted.arcs), f"{stem}.conllu")
    if "phrases" in corpus.recipe.structures:
        pairs = sorted(
            (pair for pair in zip(gold, predicted) if pair[0].chains is not None), key=lambda pair: pair[0].tree_number
        )
        write((to_tree(own, corpus.outer) for _, own in pairs), f"{stem}.ptb")


def _pooled(seeds: list[Scores]) -> Scores:
    """Each sentence's counts, added up over the seeds."""
    rows = [[sum(counts) for counts in zip(*sentence)] for sentence in zip(*(scores.rows for scores in seeds))]
    return replace(seeds[0], rows=rows)


def _table(results: dict[str, list[dict[str, Scores]]]) -> "pd.DataFrame":
    """Intervals are over sentences. Each variant is tested against the first that has the same structure."""
    import pandas as pd

    rows: list[dict[str, Any]] = []
    for structure, keys in REPORTED.items():
        first: Scores | None = None
        for variant, runs in results.items():
            if seeds := [run[structure] for run in runs if structure in run]:
                pooled = _pooled(seeds)
                ranges = evaluation.intervals(pooled)
                tests = evaluation.compare(first, pooled) if first else {}
                first = first or pooled
                for key in (key for key in keys if key not in pooled.unannotated):
                    spread = pd.Series([scores[key] for scores in seeds]).std()
                    figures = {"score": pooled[key], "low": ranges[key][0], "high": ranges[key][1], "seed_sd": spread}
                    comparable = tests and key not in first.unannotated
                    tested = {"difference": tests[key].difference, "p": tests[key].p} if comparable else {}
                    rows.append({"metric": key, "variant": variant, "seeds": len(seeds), **figures, **tested})
    order = [key for keys in REPORTED.values() for key in keys]
    return pd.DataFrame(sorted(rows, key=lambda row: order.index(row["metric"])))
