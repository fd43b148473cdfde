"""The limits on one sentence. They are far above real treebanks; docs/formats.md lists them with the others."""

from .errors import DataError

MAX_CHARACTERS = 10_000_000
MAX_WORDS = 10_000
MAX_DEPTH = 25_000


def too_long(file: str, line: int, limit: str = f"{MAX_CHARACTERS:,} characters", text: str = "") -> DataError:
    problem = f"this sentence passes the limit of {limit}; are the breaks between sentences lost?"
    return DataError(file, line, problem, text)


def too_many_words(file: str, line: int, text: str = "") -> DataError:
    return too_long(file, line, f"{MAX_WORDS:,} words", text)
