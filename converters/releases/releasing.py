"""From dependency files to the folder of a UD release."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from ...treebanks.files.reading import Paths
from ...treebanks.support.arguments import each, require, require_number, require_path
from ...treebanks.support.errors import DataError, UsageError, plural
from ...treebanks.support.guard import unguarded
from ...treebanks.support.streams import PathLike, display_name
from ..tools.ud.validator import find_program
from ..tools.ud.verdict import HIGHEST_LEVEL, validate_ud
from .folder import ReleaseFolder
from .identity import DEV, PARTS, TEST, TRAIN, Placings
from .material import Material
from .outcome import Part, Release, describe_split, notes_on_cleaning, notes_on_sizes, notes_on_split
from .sources import Source, find_sources
from .splitting import split

SEED = 1


def release(
    paths: Paths,
    language: str,
    name: str,
    folder: PathLike,
    *,
    train: Paths = (),
    dev: Paths = (),
    test: Paths = (),
    seed: int = SEED,
    drop: Iterable[str] = (),
    replace: bool = False,
    level: int = HIGHEST_LEVEL,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Release:
    """Write a treebank's parts under UD's names, with a README and a licence, and run the official validator on them.

    `train`, `dev` and `test` are the files of a published split. `drop` names further attributes to take out of MISC.
    With `replace`, data files that were edited in the folder are set aside; without it, they stop the release.
    """
    _check_settings(language, name, seed, level)
    unwanted = list(each(drop, str, "drop"))
    with unguarded():  # the folder's files are read and then replaced, and it guards them itself
        target = ReleaseFolder(require_path(folder, "folder"), language, name)
    sources = find_sources(paths, {TRAIN: train, DEV: dev, TEST: test}, target, format, encoding)
    with unguarded():
        target.keep_inputs(source.path for source in sources)
    with tempfile.TemporaryFile() as spool:
        material = Material(spool, unwanted)
        material.read(sources, format, encoding)
        if not material.entries:
            raise DataError(
                ", ".join(display_name(source.path) for source in sources), 0, "there is no sentence here to release"
            )
        with unguarded():
            result = _write(material, sources, target, seed, require(replace, bool, "replace"))
    result.notes += [f"No word has {name}= in MISC." for name in unwanted if name not in material.removed]
    sources_of_columns = {
        column: "not available" if column in material.empty_columns else "TODO" for column in ("lemma", "xpos", "feats")
    }
    if unfilled := target.add_papers({"name": name, "split": result.split, **sources_of_columns}):
        result.notes.append(f"Fill in each TODO in {' and '.join(map(str, unfilled))}.")
    try:
        find_program()
    except UsageError as missing:
        result.notes.append(f"The files were not validated: {missing}")
    else:
        result.validation = validate_ud([part.file for part in result.parts.values()], language, level)
    return result


def _check_settings(language: str, name: str, seed: int, level: int) -> None:
    if not re.fullmatch("[a-z]{2,3}", require(language, str, "language")):
        raise UsageError(
            f"'{language}' is no language code; give the ISO code, of two or three small letters, as in ur"
        )
    if not re.fullmatch("[A-Za-z][A-Za-z0-9]*", require(name, str, "name")):
        raise UsageError(
            f"'{name}' is no name for a UD treebank; give one word in ASCII letters, as CLE for UD_Urdu-CLE"
        )
    require_number(seed, "seed", 0)
    require_number(level, "level", 1)
    if level > HIGHEST_LEVEL:
        raise UsageError(f"the validator's levels end at {HIGHEST_LEVEL}")


def _write(material: Material, sources: list[Source], folder: ReleaseFolder, seed: int, replace: bool) -> Release:
    entries = material.entries
    placed = folder.placed()
    placings = Placings(chain(folder.placed_earlier(), placed), [entry.identity for entry in entries])
    earlier = [placings.by_words(entry.identity) for entry in entries]
    pinned = _with_mended(material, [entry.published_in or part for entry, part in zip(entries, earlier)], placings)
    chosen = split(entries, pinned, {source.part for source in sources if source.part}, seed)
    gone = sum(placings.is_gone(identity) for identity, _ in placed)
    contents = {part: partial(material.contents, chosen.parts, part) for part in set(chosen.parts)}
    moved = sum(before not in (None, now) for before, now in zip(earlier, chosen.parts))
    backup = folder.update(contents, [source.path for source in sources], replace, must_keep=bool(gone or moved))

    parts = _parts(material, chosen.parts, folder)
    notes = [
        *notes_on_cleaning(material),
        *notes_on_split(material, chosen),
        *notes_on_sizes(parts),
        *_notes_on_changes(gone, moved),
    ]
    if backup:
        notes.append(f"The files as they were are in {backup}.")
    kept = sum(part is not None and entry.published_in is None for entry, part in zip(entries, pinned))
    return Release(parts, describe_split(material, chosen, kept, seed), notes)


def _with_mended(material: Material, pinned: list[str | None], placings: Placings) -> list[str | None]:
    """A sentence whose words have changed goes by its id, unless its new text already has a part."""
    by_text = {key: part for entry, part in zip(material.entries, pinned) if part for key in entry.identity.keys}
    result = []
    for entry, part in zip(material.entries, pinned):
        if not part and (by_id := placings.by_id(entry.identity)):
            part = by_text.setdefault(entry.identity.keys[0], by_id)
        result.append(part)
    return result


def _parts(material: Material, chosen: list[str], folder: ReleaseFolder) -> dict[str, Part]:
    sentences = Counter(chosen)
    words: Counter[str] = Counter()
    for entry, part in zip(material.entries, chosen):
        words[part] += entry.words
    return {part: Part(folder.files[part], sentences[part], words[part]) for part in PARTS if sentences[part]}


def _notes_on_changes(gone: int, moved: int) -> Iterator[str]:
    if gone:
        yield f"The words of {plural(gone, 'sentence')} in the folder are no longer in the input."
    if moved:
        yield f"The split that you gave has moved {plural(moved, 'sentence')} to another part, which UD discourages."
