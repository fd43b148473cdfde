"""Finding one sentence in a file."""

from collections.abc import Callable, Iterator

from ..model.sentences import Sentence, comment_values
from ..model.trees import Tree
from ..support.errors import DataError, suggest
from ..support.streams import PathLike, display_name
from .reading import Numbering, read

_IDS_COMPARED = 5000  # for a suggestion; more would be slow


def find_sentence(
    path: PathLike,
    wanted: str = "1",
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    kind: type | None = None,
    group: Callable[[Iterator[Tree | Sentence]], Iterator[Tree | Sentence]] = iter,
) -> Tree | Sentence:
    """The sentence with this id, or with the id that `convert` gives it; else the one at this place, counted from 1.

    `group` joins trees as a pack does. The id of any of them then finds their sentence.
    """
    wanted = str(wanted)
    numbering = Numbering()
    by_place = None
    ids: list[str] = []

    def skip(error: DataError) -> None:
        """A fault elsewhere in the file is no reason not to show this sentence."""
        ids.append(numbering.next(error.file))
        if wanted in (ids[-1], str(len(ids))) or f"= {wanted}\n" in error.text:
            raise error

    for item in group(read(path, format=format, encoding=encoding, on_error=skip, kind=kind)):
        if item.is_metadata:
            continue
        given = numbering.next(item.file)
        ids.append(item.id or given)
        at_place = str(len(ids)) == wanted
        if wanted in (ids[-1], *comment_values(item.comments).get("tree_ids", "").split()) or (
            at_place and not (item.id or "").isdecimal()
        ):
            return item
        if at_place:
            by_place = item
    if by_place is None:
        advice = f"the file has {len(ids):,}" if wanted.isdecimal() else suggest(wanted, ids[:_IDS_COMPARED])
        raise DataError(display_name(path), 0, f"there is no sentence '{wanted}'; {advice}")
    return by_place
