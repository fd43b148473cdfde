"""EVALB's parameter files."""

import re
import zlib

from ....treebanks.model.sentences import comparable
from ....treebanks.support.errors import DataError, suggest
from ....treebanks.support.streams import PathLike, display_name, read_lines

_NUMBERS = {"DEBUG": 0, "MAX_ERROR": 10, "CUTOFF_LEN": 40, "LABELED": 1}  # each with its default
# Each with the number of values that a line gives it
_LISTS = {"DELETE_LABEL": 1, "DELETE_LABEL_FOR_LENGTH": 1, "QUOTE_LABEL": 1, "EQ_LABEL": 2, "EQ_WORD": 2}


class Parameters:
    def __init__(self, path: PathLike) -> None:
        self.numbers = dict(_NUMBERS)
        self._lists: dict[str, set[tuple[str, ...]]] = {key: set() for key in _LISTS}
        for number, line in enumerate(read_lines(path), 1):
            if line.strip() and not line.startswith("#"):
                self._read_line(line, display_name(path), number)

    def _read_line(self, line: str, file: str, number: int) -> None:
        key, *values = map(comparable, line.split())
        if key in _NUMBERS:
            match = re.fullmatch(r"([0-9]{1,9}) ?(#.*)?", " ".join(values))
            if not match:
                raise DataError(file, number, f"{key} takes one whole number")
            self.numbers[key] = int(match[1])
        elif key in _LISTS:
            # Here # is a label like any other, so EVALB would pass over a line with a note.
            if len(values) != _LISTS[key]:
                problem = f"{key} takes {_LISTS[key]} label or word, no more; give a note a line of its own"
                raise DataError(file, number, problem)
            self._lists[key] |= {tuple(values), tuple(reversed(values))}
        else:
            raise DataError(file, number, f"unknown key '{key}'; {suggest(key, _NUMBERS | _LISTS)}")

    def has(self, key: str, *values: str) -> bool:
        return values in self._lists[key]

    def same(self, key: str, first: str, second: str) -> bool:
        return first == second or self.has(key, first, second)

    def deletes_phrase(self, label: str) -> bool:
        return any(self.same("EQ_LABEL", label, deleted) for (deleted,) in self._lists["DELETE_LABEL"])

    def digest(self) -> str:
        settings = repr([self.numbers, {key: sorted(values) for key, values in self._lists.items()}])
        return f"{zlib.crc32(settings.encode()):08x}"
