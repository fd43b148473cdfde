"""Running an experiment: its models, their predictions, and the table that compares them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from ... import evaluation
from ...converters import Converter, built_in_packs
from ...evaluation import Scores
from ...evaluation.report.export_folder import require_own_folder
from ...treebanks.files.reading import read
from ...treebanks.model.sentences import Sentence
from ...treebanks.support import yamlfile
from ...treebanks.support.guard import check_output, keeping_inputs
from ...treebanks.support.streams import PathLike, as_path
from ...treebanks.support.yamlfile import place_of
from ..arguments import listed_settings, require_function, require_workers
from ..models.devices import device_named
from ..training.model_making import checkpoint_of
from ..training.trainer import Progress
from ..training.writable import require_writable
from .comparison import results_table
from .leftovers import REPORT, remove_leftovers, table_files
from .plan import Experiment, Run, path_in, plan_runs, require_shared_honoured
from .splits import splits_of
from .trials import Trial, train_all

if TYPE_CHECKING:
    import pandas as pd


def run_experiment(
    file: PathLike,
    output: PathLike | None = None,
    settings: Iterable[str] | None = None,
    *,
    device: str = "cpu",
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Callable[[str], Progress] | None = None,
) -> "pd.DataFrame":
    """Train what is not trained yet, and write the table. `output` is a folder, by default named after the file."""
    require_function(progress)
    require_workers(jobs or 0, scheduler)
    settings = listed_settings(settings)
    here = "cpu" if scheduler else device
    device_named(here)
    folder = Path(as_path(output or Path(as_path(file)).stem + "-results"))
    with keeping_inputs(folder):
        experiment = yamlfile.load(file, Experiment)
        home = Path(file).parent
        runs = plan_runs(experiment, home, settings)
        converter = _converter(experiment, home)
        splits = splits_of(experiment, runs, home, folder)
        trials = [Trial.of(run, splits, converter, folder) for run in runs]
        require_shared_honoured(runs, [trial.corpus.recipe for trial in trials])
        _check_breakdowns(experiment, splits.test, trials)
        signature = _signature(experiment, runs, settings)
        require_own_folder(folder, signature)
        outputs = _outputs(experiment, trials, folder)
        train_all([trial for trial in trials if not trial.model.exists()], device, jobs, scheduler, progress)

        results: dict[str, list[dict[str, Scores]]] = {}
        systems: dict[str, Path] = {}
        for trial in trials:
            results.setdefault(trial.variant, []).append(trial.tested(here))
            systems.setdefault(trial.variant, trial.predictions("dependencies"))
        remove_leftovers(folder, outputs)
        tables = {"results": results_table(results)}
        if experiment.by:
            analysis = evaluation.analyze(splits.test, systems, train=splits.train)
            tables |= {_table_name(by): analysis.breakdown(*by.split(",")) for by in experiment.by}
            evaluation.write_report(analysis, folder / REPORT, experiment.by)
        evaluation.write_tables(tables, folder, signature)
    return tables["results"]


def _converter(experiment: Experiment, home: Path) -> Converter | None:
    rules = experiment.rules
    if not rules:
        return None
    return Converter(rules if rules in built_in_packs() else path_in(rules, home))


def _check_breakdowns(experiment: Experiment, test: list[PathLike], trials: list[Trial]) -> None:
    """A mistake shows now, not after the training."""
    if not experiment.by:
        return
    place = place_of(experiment.by[0])
    if len(test) > 1 or not isinstance(next(read(test), None), Sentence):
        place.fail("breakdowns need one test file, of dependencies")
    if not all("dependencies" in trial.corpus.recipe.structures for trial in trials):
        place.fail("breakdowns need dependencies from every run; check `structures`")
    analysis = evaluation.analyze(test, {"gold": test[0]})
    for dimensions in experiment.by:
        analysis.breakdown(*dimensions.split(","))


def _table_name(dimensions: str) -> str:
    return re.sub(r"\W+", "-", f"by-{dimensions}")


def _outputs(experiment: Experiment, trials: list[Trial], folder: Path) -> list[Path]:
    """The results that this run will write. None is an input, and all can be written."""
    outputs = [trial.predictions(structure) for trial in trials for structure in trial.corpus.recipe.structures]
    outputs.append(folder / "signature.txt")
    for name in ["results", *map(_table_name, experiment.by)]:
        outputs += table_files(folder, name)
    if experiment.by:
        outputs.append(folder / REPORT)
    for output in outputs:
        require_writable(output)
    for trial in trials:
        check_output(checkpoint_of(trial.model))
    return outputs


def _signature(experiment: Experiment, runs: list[Run], settings: list[str]) -> str:
    seeds = ",".join(dict.fromkeys(str(run.request.recipe.seed) for run in runs))
    parts = [evaluation.Settings().signature("experiment"), f"on:{'test' if experiment.test else 'dev'}"]
    return "|".join([*parts, f"seeds:{seeds}", *(f"set:{setting}" for setting in settings)])
