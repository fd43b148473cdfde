"""Text for the cells of a CSV file."""

from ..support.memo import lazy_pattern

_FORMULA = lazy_pattern(r"\s*[-=+@]|[\t\r]")


def as_cell(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running it as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text
