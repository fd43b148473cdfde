"""Converting files to a file, to a folder or in place, in one process or several."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

from ...treebanks.files.blocks import Block
from ...treebanks.files.folders import Paths, as_list
from ...treebanks.formats import format_named
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import ErrorHandler, UsageError, stop
from ...treebanks.support.guard import keeping_inputs, note_input
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike
from ..chain import Chain
from ..packs.loading import Pack
from ..provenance import Summary
from .destinations import Inputs, is_folder, plan
from .finishing import Finisher, previewed
from .output import Output
from .tasks import Task

_ALLOCATIONS_BETWEEN_COLLECTIONS = 1_000_000  # more than the caches hold, which a collection would only walk through


def convert_files(
    paths: Paths,
    pack: Pack | PathLike | Iterable[Pack | PathLike],
    output: PathLike | None = None,
    *,
    in_place: bool = False,
    format: str | None = None,
    encoding: str = "utf-8",
    trace: bool = False,
    merge: PathLike | None = None,
    shared: bool = False,
    corrections: PathLike | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_error: ErrorHandler = stop,
) -> Summary:
    """Run a pack, or several in turn, on phrase trees or dependencies, and write CoNLL-U.

    `output` is a file, a folder that mirrors the input (its name ends in /, or it is there), or standard output.
    With `shared`, the merged file need have only a part of the text.
    """
    if shared and not merge:
        raise UsageError("--shared has no effect without --merge; leave it out")
    if format:
        format_named(format)
    with _collecting_rarely(), keeping_inputs(output):
        chain = Chain(pack, trace)
        for converter in chain.converters:
            for file in converter.pack_files():
                note_input(file)
        first = chain.converters[0]
        inputs = Inputs(as_list(paths), format, encoding, Tree if first.pack.is_for_trees else Sentence)
        destinations = plan(inputs, output, in_place)
        total = Summary()
        merger = corrector = identify = None
        if merge:
            from .merging import merger_for

            merger = merger_for(merge, encoding, chain, total, shared)
        if corrections:
            from ..corrections.correcting import Corrector
            from ..corrections.placing import Identity

            corrector, identify = Corrector(corrections), Identity.of
        files = Output(destinations, in_place, makes_folders=is_folder(output), merger=merger)
        task = Task(chain, as_text=not (merge or corrections), identify=identify)
        blocks = first.group.blocks(files.blocks(format, encoding))
        batches = in_order(task, chunked(blocks, Block.size), jobs, scheduler)
        with keeping_inputs(*(target for _, target in destinations if not in_place)), closing(batches):
            results = previewed(batches, merger) if shared else batches  # type: ignore[arg-type]
            files.write(Finisher(chain, corrector, merger, on_error).finished(results, total))
    if corrector:
        total.corrections = list(corrector.report())
        total.unapplied_corrections = corrector.unapplied
    return total


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """At Python's usual rate, the search for cycles takes a fifth of a conversion's time."""
    usual = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)
