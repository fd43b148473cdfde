"""Running an experiment: its models, their predictions, and the table that compares them."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from ... import evaluation
from ...converters import Converter, built_in_packs
from ...evaluation import Scores
from ...treebanks.files.reading import find_files, read, read_sentences
from ...treebanks.files.writing import write
from ...treebanks.model.sentences import Sentence
from ...treebanks.support import yamlfile
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.guard import check_output, keeping_inputs, note_input
from ...treebanks.support.parallel import in_order
from ...treebanks.support.streams import PathLike, as_path, replacing
from ...treebanks.support.yamlfile import place_of
from ..arguments import listed_settings, require_function, require_workers
from ..data.corpus import Corpus, load_corpus, make_ready
from ..data.examples import Example, gather, to_sentence, to_tree
from ..models.parser import Parser
from ..models.prediction import device_named, predict, share_the_machine
from ..models.provenance import predicted_in_sentence, predicted_in_tree, signed
from ..text.zemberek import Segmenter
from ..training.assessment import scores_by_structure
from ..training.trainer import Progress, checkpoint_of, train_model
from ..training.writable import require_writable
from .comparison import results_table
from .leftovers import REPORT, remove_leftovers, table_files
from .plan import Experiment, Run, path_in, plan_runs, require_shared_honoured

if TYPE_CHECKING:
    import pandas as pd

_HELD_OUT = 10
_EXTENSIONS = {"dependencies": ".conllu", "phrases": ".ptb"}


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
        runs = _runs(experiment, home, settings)
        converter = _converter(experiment, home)
        train, dev, test = _files(experiment, runs, home, folder)
        trained = [_Trained.of(run, train, dev, test, converter, folder) for run in runs]
        require_shared_honoured(runs, [own.corpus.recipe for own in trained])
        _check_breakdowns(experiment, test, trained)
        outputs = _outputs(experiment, trained, folder)
        _train([own for own in trained if not own.model.exists()], device, jobs, scheduler, progress)

        results: dict[str, list[dict[str, Scores]]] = {}
        systems: dict[str, Path] = {}
        for own in trained:
            results.setdefault(own.variant, []).append(own.tested(here))
            systems.setdefault(own.variant, own.predictions("dependencies"))
        remove_leftovers(folder, outputs)
        tables = {"results": results_table(results)}
        if experiment.by:
            analysis = evaluation.analyze(test, systems, train=train)
            tables |= {_table_name(by): analysis.breakdown(*by.split(",")) for by in experiment.by}
            evaluation.write_report(analysis, folder / REPORT, experiment.by)
        evaluation.write_tables(tables, folder, _signature(experiment, runs, settings))
    return tables["results"]


def _runs(experiment: Experiment, home: Path, settings: list[str]) -> list[Run]:
    runs = plan_runs(experiment, home, settings)
    recipes = [run.request.recipe for run in runs]
    if experiment.segment and not any("segments" in recipe.as_dict().get("tasks", ()) for recipe in recipes):
        experiment.place.fail("segment would have no effect: no run has segments among its tasks; leave it out")
    return runs


def _converter(experiment: Experiment, home: Path) -> Converter | None:
    if not (rules := experiment.rules):
        return None
    return Converter(rules if rules in built_in_packs() else path_in(rules, home))


def _inputs(texts: list[str], home: Path, folder: Path) -> list[PathLike]:
    paths = [path_in(text, home) for text in texts]
    for path in paths:
        if path.is_dir() and folder.resolve().is_relative_to(path.resolve()):
            raise UsageError(f"the results would lie in '{path}', and be read as its data; name another folder")
    return find_files(paths)


def _files(experiment: Experiment, runs: list[Run], home: Path, folder: Path) -> list[list[PathLike]]:
    """The train, dev and test files. Those that have to be made first are written to the folder."""
    files = {name: _inputs(getattr(experiment, name), home, folder) for name in ("train", "dev", "test")}
    for run in runs:  # these are read only after the files below are written
        recipe = run.request.recipe.in_effect()
        for path in filter(None, (recipe.vectors, recipe.lexicon)):
            note_input(path)
    folder.mkdir(parents=True, exist_ok=True)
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


def _check_breakdowns(experiment: Experiment, test: list[PathLike], trained: list["_Trained"]) -> None:
    """A mistake shows now, not after the training."""
    if not experiment.by:
        return
    place = place_of(experiment.by[0])
    if len(test) > 1 or not isinstance(next(read(test), None), Sentence):
        place.fail("breakdowns need one test file, of dependencies")
    if not all("dependencies" in own.corpus.recipe.structures for own in trained):
        place.fail("breakdowns need dependencies from every run; check `structures`")
    trial = evaluation.analyze(test, {"gold": test[0]})
    for dimensions in experiment.by:
        trial.breakdown(*dimensions.split(","))


def _table_name(dimensions: str) -> str:
    return re.sub(r"\W+", "-", f"by-{dimensions}")


def _outputs(experiment: Experiment, trained: list["_Trained"], folder: Path) -> list[Path]:
    """The results that this run will write. None is an input, and all can be written."""
    outputs = [own.predictions(structure) for own in trained for structure in own.corpus.recipe.structures]
    outputs.append(folder / "signature.txt")
    for name in ["results", *map(_table_name, experiment.by)]:
        outputs += table_files(folder, name)
    if experiment.by:
        outputs.append(folder / REPORT)
    for output in outputs:
        require_writable(output)
    for own in trained:
        check_output(checkpoint_of(own.model))
    return outputs


def _signature(experiment: Experiment, runs: list[Run], settings: list[str]) -> str:
    seeds = ",".join(dict.fromkeys(str(run.request.recipe.seed) for run in runs))
    parts = [evaluation.Settings().signature("experiment"), f"on:{'test' if experiment.test else 'dev'}"]
    return "|".join([*parts, f"seeds:{seeds}", *(f"set:{setting}" for setting in settings)])


def _train(
    missing: list["_Trained"], device: str, jobs: int, scheduler: str | None, progress: Callable[[str], Progress] | None
) -> None:
    if jobs > 1 or scheduler:
        models = in_order(partial(_train_elsewhere, device), (own.corpus for own in missing), jobs, scheduler)
        with closing(models):
            for own, model in zip(missing, models):
                with replacing(own.model) as stream:
                    stream.write(model)
    else:
        for own in missing:
            name = f"{own.variant}, seed {own.corpus.recipe.seed}"
            train_model(own.corpus, own.model, device, progress(name) if progress else None)


def _train_elsewhere(device: str, corpus: Corpus) -> bytes:
    """The model comes back as bytes, so that a worker needs no shared disk."""
    share_the_machine()
    with TemporaryDirectory() as folder:
        train_model(corpus, model := Path(folder, "model"), device)
        return model.read_bytes()


class _Trained(NamedTuple):
    """A run with its data, and the file that has or will have its model."""

    variant: str
    corpus: Corpus
    gold: list[Example]
    model: Path

    @classmethod
    def of(
        cls,
        run: Run,
        train: list[PathLike],
        dev: list[PathLike],
        test: list[PathLike],
        converter: Converter | None,
        folder: Path,
    ) -> "_Trained":
        corpus = load_corpus(run.request, train, dev, converter)
        items = list(read(test))
        if not items:
            raise DataError(os.fspath(test[0]), 0, "there is no sentence here; give a treebank")
        make_ready(items, corpus.recipe)
        # The name has a hash of all that makes the model, so that a changed experiment never reuses a stale one.
        stem = re.sub(r"[^\w=+.-]+", "_", f"{run.variant[:100]}-seed{corpus.recipe.seed}-{corpus.fingerprint()[:8]}")
        return cls(run.variant, corpus, gather(items, corpus.recipe, converter), folder / f"{stem}.model")

    def predictions(self, structure: str) -> Path:
        return self.model.with_suffix(_EXTENSIONS[structure])

    def tested(self, device: str) -> dict[str, Scores]:
        """The scores. The predictions are written for `report`: each file has the sentences that its gold file has."""
        recipe = self.corpus.recipe
        parser = Parser(self.model, device)
        predicted = predict(parser.network, self.gold, recipe.structures)
        pairs = list(zip(self.gold, predicted))
        if "dependencies" in recipe.structures:
            comments = signed([], parser.name, predicted_in_sentence(predicted[0], recipe))
            sentences = (
                replace(to_sentence(own), comments=comments, extra_rows=gold.multiword_tokens)
                for gold, own in pairs
                if gold.arcs
            )
            write(sentences, self.predictions("dependencies"))
        if "phrases" in recipe.structures:
            comments = signed([], parser.name, predicted_in_tree(predicted[0], recipe))
            pairs = sorted((pair for pair in pairs if pair[0].chains is not None), key=lambda pair: pair[0].tree_number)
            trees = (replace(to_tree(own, self.corpus.outer), comments=comments) for _, own in pairs)
            write(trees, self.predictions("phrases"))
        return scores_by_structure(self.gold, predicted, recipe)
