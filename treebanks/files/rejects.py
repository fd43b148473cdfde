"""Setting bad sentences aside, so that work can go on and nothing is lost."""

from pathlib import Path

from ..support.errors import DataError
from ..support.streams import STANDARD_STREAM, PathLike


class Rejects:
    """An error handler that saves each bad sentence, under its error, in a new file beside the output."""

    def __init__(self, output: PathLike | None) -> None:
        beside = Path(output) if output and output != STANDARD_STREAM else None
        stem = beside if beside and (beside.is_file() or not beside.exists()) else "treewright"
        self.path = Path(f"{stem}.rejected")
        number = 1
        while self.path.exists():  # an earlier run's file may hold the only copy of its sentences
            number += 1
            self.path = Path(f"{stem}.rejected-{number}")
        self.count = 0

    def __call__(self, error: DataError) -> None:
        try:
            with self.path.open("a", encoding="utf-8", errors="surrogateescape", newline="\n") as stream:
                stream.write(f"# {error}\n{error.text.rstrip()}\n\n")
        except OSError as failure:
            failure.filename = str(self.path)
            raise
        self.count += 1
