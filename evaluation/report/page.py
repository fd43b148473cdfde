"""The HTML report, as one file."""

from collections.abc import Iterable, Iterator

from ...treebanks.drawing import shapes
from ...treebanks.support.arguments import each, require, require_path
from ...treebanks.support.streams import PathLike, open_output
from ..analysis.breakdowns import Analysis
from ..analysis.standard_tables import standard_tables
from ..scoring.significance import SAMPLES, SEED
from .export import report_files
from .export_folder import Export, keeping
from .script_data import script_data
from .templating import TEMPLATES, shown_number, template, title_of
from .views import heat_map, score_rows, table_view

_ALSO_MAIN = ("elas", "discontinuous_f1")  # shown at the top, where every system has them


def write_report(
    analysis: Analysis,
    output: PathLike | None,
    by: Iterable[str] = (),
    *,
    samples: int = SAMPLES,
    seed: int = SEED,
    export: PathLike | None = None,
) -> None:
    """One HTML file that needs nothing else. `by` adds breakdowns: a dimension, or several joined by commas.

    With `export`, that folder gets what `export_tables` writes. Nothing is written if any file would replace an input.
    """
    require(analysis, Analysis, "analysis")
    if output is not None:
        require_path(output, "output")
    by = list(each(by, str, "by"))
    tables = None if export is None else Export(report_files(analysis, by, samples, seed), export)
    exported = tables.touched() if tables else []
    with keeping(analysis.inputs, [output, *exported]):
        with open_output(output) as stream:
            stream.writelines(_page(analysis, by, samples, seed))
        if tables:
            tables.write()


def _main_scores(analysis: Analysis) -> list[str]:
    """A score that is 0 for all systems is of something that none attempts."""
    systems = analysis.scores.values()
    shared = [key for key in _ALSO_MAIN if all(key in scores.scored for scores in systems)]
    return [*analysis.HEADLINE, *(key for key in shared if any(scores[key] for scores in systems))]


def _page(analysis: Analysis, by: list[str], samples: int, seed: int) -> Iterator[str]:
    systems = analysis.systems
    tables = [table_view(table, systems) for table in standard_tables(analysis, by)]
    data, blobs = script_data(analysis)  # after the tables, which add their columns to the frames
    return template("report.html").generate(
        gold=analysis.gold[0].file.replace("\\", "/").rpartition("/")[2],
        systems=systems,
        facts=analysis.scores[systems[0]].facts,
        main=_main_scores(analysis),
        scores=score_rows(analysis, samples, seed),
        tables=tables,
        heat_maps=[heat_map(analysis, dimension, system) for dimension, system in analysis.confusions()],
        signature=analysis.signature(samples, seed),
        data=data,
        blobs=blobs,
        style=(TEMPLATES / "report.css").read_text(encoding="utf-8") + shapes.STYLE,
        script=(TEMPLATES / "report.js").read_text(encoding="utf-8"),
        title_of=title_of,
        number=shown_number,
    )
