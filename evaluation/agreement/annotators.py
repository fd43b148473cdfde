"""Agreement between annotators of dependencies."""

import os
from collections.abc import Iterable, Iterator, Mapping

from ...treebanks.files.reading import Paths, find_files, read
from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import Sentence
from ...treebanks.pairing.by_words import group_by_words
from ...treebanks.support.arguments import require
from ...treebanks.support.errors import DataError, UsageError, suggest
from ...treebanks.support.streams import PathLike
from ..reading import Sources, named
from ..scoring.significance import SAMPLES, SEED, require_resampling
from ..settings import Settings, given
from . import tables
from .coefficients import BANDS
from .judgements import Group, judgements_of
from .result import Agreement


def group_sentences(annotations: Mapping[str, Iterable[Sentence]]) -> list[Group]:
    """Sentences go together if their ids and words agree. A file that shares no id with others goes by words alone."""
    return group_by_words({name: _covered(sentences) for name, sentences in annotations.items()})


def _covered(sentences: Iterable[Sentence]) -> list[Sentence]:
    """A sentence without any head is one that this annotator did not cover."""
    return [require_tree(sentence) for sentence in sentences if any(word.head is not None for word in sentence.words)]


def _dependencies(path: PathLike, settings: Settings) -> Iterator[Sentence]:
    try:
        files = find_files(path, settings.format, Sentence, settings.encoding)
    except DataError:  # a folder may hold phrase trees, which get the advice below
        files = find_files(path, settings.format, None, settings.encoding)
    for item in read(files, format=settings.format, encoding=settings.encoding):
        if not isinstance(item, Sentence):
            problem = "this file holds phrase trees, and agreement is measured on dependencies, word by word"
            advice = "convert the files first, or compare two annotators' brackets with `score`"
            raise DataError(item.file, item.line, f"{problem}; {advice}")
        yield item


def agree(
    annotators: Paths | Mapping[str, PathLike],
    settings: Settings | None = None,
    *,
    samples: int = SAMPLES,
    seed: int = SEED,
    bands: str = "landis-koch",
) -> Agreement:
    """Agreement between two or more files, on the sentences that at least two of them have."""
    settings = given(settings).for_dependencies()
    files = named(annotators)
    require_resampling(samples, seed)
    if len(files) < 2:
        raise UsageError("agreement needs two files or more")
    if require(bands, str, "bands") not in BANDS:
        raise UsageError(f"unknown bands '{bands}'; {suggest(bands, BANDS)}")
    sources = Sources(settings.tagset_file)
    annotations = {name: sources.watch(_dependencies(path, settings)) for name, path in files.items()}
    result = agreement_of(group_sentences(annotations), files, settings, samples, seed, bands)
    for table in result.tables().values():
        table.attrs["inputs"] = sources.paths()  # which `write_tables` does not replace
    return result


def agreement_of(
    everything: list[Group],
    files: Mapping[str, PathLike],
    settings: Settings,
    samples: int = SAMPLES,
    seed: int = SEED,
    bands: str = "landis-koch",
) -> Agreement:
    groups = [group for group in everything if len(group) > 1]
    annotators = list(files)
    if not settings.punctuation:
        settings = settings.with_tagset_of(sentence for group in groups for sentence in group.values())
    judgements = judgements_of(groups, annotators, settings)
    for name, covered in zip(annotators, judgements.present.T):
        if not covered.any():
            raise DataError(os.fspath(files[name]), 0, "no sentence here has the id and words of one in another file")
    method = tables.Method(samples, seed, bands)
    return Agreement(
        tables.by_pair(judgements, annotators, method),
        tables.overall(judgements, method),
        tables.by_relation(judgements),
        tables.disputed(groups, judgements),
        tables.unmatched(everything),
        settings.signature("agreement", heads="offsets", bands=bands, samples=samples, seed=seed),
    )
