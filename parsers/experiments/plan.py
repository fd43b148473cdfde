"""An experiment's file, and the runs that it asks for."""

import json
import os
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.yamlfile import Place, Spec, place_of
from ..recipes.assignments import anchored, parse_settings, parse_value
from ..recipes.loading import built_in_recipes, read_recipe
from ..recipes.recipe import FILE_FIELDS, Recipe
from ..recipes.requests import Request, Values, refuse, switched_off
from ..settings.base import field_of, key_of

Written = dict[str, list[str]]  # settings as the file has them
_PATHS = (*FILE_FIELDS, "transformer")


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


class Run(NamedTuple):
    """`shared` has the settings for all runs. Each must take effect in one of them, not in every one."""

    variant: str
    request: Request
    shared: dict[str, Place]


def path_in(text: str, folder: Path) -> Path:
    """Relative to the experiment's file."""
    return folder / _expanded(text)


def _expanded(text: str) -> str:
    """With $NAMES from the environment."""
    expanded = os.path.expandvars(text)
    if "$" in expanded:
        place_of(text).fail(f"set the environment variable in '{text}', or write the path out")
    return expanded


def plan_runs(experiment: Experiment, folder: Path, settings: list[str]) -> list[Run]:
    """All of them, so that a mistake in the last is found before the first starts. `settings` win over the file."""
    overrides = parse_settings(settings)
    _check_keys(experiment)
    grid = {key: values for key, values in experiment.grid.items() if field_of(key) not in overrides}
    seeds = experiment.seeds or []
    if "seed" in overrides:
        seeds = []
    runs: list[Run] = []
    for variant, of_variant in experiment.variants.items() or [("", {})]:
        for values in product(*grid.values()):
            run = _run(experiment, folder, variant, of_variant, dict(zip(grid, values)), overrides)
            if any(run.variant == earlier.variant for earlier in runs):
                experiment.place.fail(f"two rows would be called '{run.variant}'; give each value and name once")
            seeded = [run.request.changed({"seed": seed}, {}).checked() for seed in seeds]
            runs += [run._replace(request=request) for request in seeded or [run.request]]
    require_shared_honoured(runs, [run.request.recipe for run in runs])
    if experiment.segment and not any("segments" in run.request.recipe.settings.gold_columns for run in runs):
        experiment.place.fail("segment would have no effect: no run has segments among its tasks; leave it out")
    return runs


def require_shared_honoured(runs: list[Run], used: list[Recipe]) -> None:
    ignored = [run.request.ignored(recipe) for run, recipe in zip(runs, used)]
    for name, place in runs[0].shared.items():
        if all(name in reasons and name in run.shared for run, reasons in zip(runs, ignored)):
            refuse(place, f"{ignored[0][name]}; leave it out")


def _check_keys(experiment: Experiment) -> None:
    """No key of the file may silently win over another."""
    of_variants = [key for settings in experiment.variants.values() for key in settings]
    for key, values in experiment.grid.items():
        if not values:
            place_of(key).fail(f"the grid has no value for {key}; give some, or remove it")
    for key in of_variants:
        if field_of(key) in map(field_of, experiment.grid):
            place_of(key).fail(f"{key} is in a variant and in the grid; keep it in one of them")
    if seeds := experiment.seeds:
        if len(set(seeds)) < len(seeds):
            experiment.place.fail("a seed is twice among the seeds; give each once")
        for key in [*experiment.set, *experiment.grid, *of_variants]:
            if key == "seed":
                place_of(key).fail("the seed is set here and by `seeds`; keep one of them")


def _run(
    experiment: Experiment, folder: Path, variant: str, of_variant: Written, point: Written, overrides: Values
) -> Run:
    names = (experiment.set | of_variant | point).get("recipe", [experiment.recipe])
    if len(names) != 1:
        experiment.place.fail("a run has one recipe; compare several in the grid, or as variants")
    name = names[0]
    try:
        request = read_recipe(name if name in built_in_recipes() else path_in(name, folder))
    except UsageError as error:
        place_of(name).fail(str(error))

    # `set` is common ground, so its keys need only take effect in one run.
    values, shared = _layer(experiment.set, folder)
    common = request.changed(values, {})

    # What tells the rows apart must take effect in each, and the row's name has any of it that is overridden.
    values, places = _layer(of_variant | point, folder)
    labelled = [field for field in overrides if field in values or field in map(field_of, experiment.grid)]
    places |= dict.fromkeys(labelled, Place())
    written = common.changed(values, {})
    request = written.changed(overrides, {})
    request = request._replace(demands=request.demands | places).checked()
    for field in switched_off(written.recipe, request.recipe):
        shared.pop(field, None)
    shared |= dict.fromkeys(overrides, Place())
    parts = [f"{key}={'+'.join(texts)}" for key, texts in point.items()]
    parts += [f"{key_of(field)}={_shown(overrides[field])}" for field in labelled]
    return Run(" ".join([variant, *parts]).strip() or str(name), request, shared)


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "+".join(map(str, value)) if isinstance(value, list) else str(value)


def _layer(settings: Written, folder: Path) -> tuple[Values, dict[str, Place]]:
    values: Values = {}
    places = {}
    for key, texts in settings.items():
        if key == "extends":
            place_of(key).fail("only a recipe's file can extend another; write `recipe` here")
        if key != "recipe":
            texts = list(map(_expanded, texts)) if field_of(key) in _PATHS else texts
            try:
                values |= parse_value(key, _as_yaml(texts))
            except DataError as error:
                place_of(key).fail(error.problem)
            places[field_of(key)] = place_of(key)
    return anchored(values, folder), places


def _as_yaml(texts: list[str]) -> str:
    """A table, such as that of `folding`, stands in quotes in the file."""
    if len(texts) == 1 and texts[0].startswith("{"):
        return texts[0]
    return json.dumps(texts[0] if len(texts) == 1 else texts, ensure_ascii=False)
