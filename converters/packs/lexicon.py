"""Reading a pack's lexicon: a table of word forms, as a spreadsheet saves it with commas, semicolons or tabs."""

import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...treebanks.model.values import UD_FEATURE, UNSET, Features
from ...treebanks.patterns.fields import Field
from ...treebanks.support.errors import suggest
from ...treebanks.support.streams import read_lines
from ...treebanks.support.yamlfile import Place, place_of

_DELIMITERS = "\t,;"
_WORKBOOKS = (".xls", ".xlsx", ".ods", ".numbers")
_FORM, _TAG, _UPOS, _FEATS = Field("form"), Field("xpos"), Field("upos"), Field("feats")
_UNIVERSAL_FEATURES = """Abbr Animacy Aspect Case Clusivity Definite Degree Deixis DeixisRef Evident ExtPos Foreign
Gender Mood NounClass Number NumType Person Polarity Polite Poss PronType Reflex Tense Typo VerbForm Voice"""
_HEADINGS = {
    "form": _FORM,
    "lemma": Field("lemma"),
    "tag": _TAG,
    "xpos": _TAG,
    "upos": _UPOS,
    "features": _FEATS,
    "feats": _FEATS,
    **{name.lower(): Field("feature", name) for name in _UNIVERSAL_FEATURES.split()},
}
_LIKENESS_OF_A_SLIP = 0.75
_SPREADSHEET_ERRORS = ("#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!")


class Entry(NamedTuple):
    """One row. `tag` and `upos` say which words of this form it is for, and may be empty."""

    form: str
    tag: str
    upos: str
    values: dict[Field, str]
    place: Place


class Lexicon(NamedTuple):
    path: Path
    entries: list[Entry]


def load_lexicon(name: str) -> Lexicon:
    """`name` is from a pack.yaml, and the file is in its folder."""
    place = place_of(name)
    folder = Path(place.file).parent
    path = folder / name
    if Path(name).is_absolute() or ".." in Path(name).parts:
        place.fail(f"'{name}' is outside the pack; put the lexicon in the pack's folder")
    if path.suffix.lower() in _WORKBOOKS:
        place.fail(f"'{name}' is a workbook; save its sheet as CSV UTF-8, and name that file here")
    if not path.is_file():
        others = [file.name for file in folder.iterdir() if file.suffix.lower() in (".csv", ".tsv", ".txt")]
        place.fail(f"the pack has no file '{name}'; {suggest(name, others) if others else 'put it beside pack.yaml'}")
    rows = _rows(path)
    heading_place, headings = next(rows)
    fields = [_field_of(heading, heading_place) for heading in headings]
    named = [field for field in fields if field]
    if len(set(named)) < len(named):
        heading_place.fail("two columns have the same meaning; keep one, or put # before the other's heading")
    if set(named) <= {_FORM, _TAG, _UPOS}:
        heading_place.fail("no column gives a word anything; add one headed lemma or features")
    entries = [_entry(headings, fields, cells, row) for row, cells in rows if any(cells) and cells != headings]
    return Lexicon(path, entries)


def _rows(path: Path) -> Iterator[tuple[Place, list[str]]]:
    """From the row of headings on. That is the first with a cell `form`, and it shows what stands between cells."""
    lines = (f"{line}\n" for line in read_lines(path))
    for number, line in enumerate(lines, 1):
        for delimiter in _DELIMITERS:
            headings = [cell.strip().strip('"').strip() for cell in line.split(delimiter)]
            if len(headings) > 1 and "form" in map(str.lower, headings):
                yield Place(str(path), number), headings
                yield from _cells(lines, delimiter, str(path), number)
                return
    Place(str(path), 1).fail("a lexicon needs a row of headings, such as form,tag,lemma; add it at the top")


def _cells(lines: Iterator[str], delimiter: str, file: str, lines_above: int) -> Iterator[tuple[Place, list[str]]]:
    import csv

    reader = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    place = Place(file, lines_above + 1)
    try:
        for cells in reader:
            yield place, [cell.strip() for cell in cells]
            place = Place(file, lines_above + reader.line_num + 1)
    except csv.Error:
        place.fail('a quotation mark opens a cell here and does not close it; the mark itself is written """"')


def _field_of(heading: str, place: Place) -> Field | None:
    """None for a column that is not used."""
    if not heading or heading.startswith("#"):
        return None
    kind, _, key = heading.partition(".")
    if kind.lower() in ("feature", "misc") and key:
        return Field(kind.lower(), key)
    if heading.lower() in _HEADINGS:
        return _HEADINGS[heading.lower()]
    from difflib import get_close_matches

    if close := get_close_matches(heading.lower(), _HEADINGS, 1, _LIKENESS_OF_A_SLIP):
        place.fail(f"no column can be headed '{heading}'; write {close[0]}, or put # before it if it is only for you")
    warnings.warn(
        f"{place}: the column '{heading}' is not used; head it misc.{heading} or feature.{heading} to have it "
        f"written, or #{heading} if it is only for you",
        stacklevel=2,
    )
    return None


def _entry(headings: list[str], fields: list[Field | None], cells: list[str], place: Place) -> Entry:
    if any(cell and (at >= len(headings) or not headings[at]) for at, cell in enumerate(cells)):
        place.fail("this row has a value under no heading; give its column one, or quote a value that has a comma")
    values = {field: cell for field, cell in zip(fields, cells) if field and cell and (cell != UNSET or field == _FORM)}
    for value in values.values():
        if value in _SPREADSHEET_ERRORS:
            place.fail(f"the spreadsheet took this cell for a formula and saved {value}; format its column as text")
        if "\n" in value:
            place.fail("a cell has a line break, or a quotation mark that is not closed; remove it")
    if _FORM not in values:
        place.fail("this row has no form; give it one, or delete it")
    _spell_out_features(values, place)
    return Entry(values.pop(_FORM), values.pop(_TAG, ""), values.pop(_UPOS, ""), values, place)


def _spell_out_features(values: dict[Field, str], place: Place) -> None:
    for name, value in Features.parse(values.pop(_FEATS, UNSET)).items():
        if not value or values.setdefault(Field("feature", name.strip()), value.strip()) != value.strip():
            place.fail(f"'{name}' needs one value in this row, as in Case=Nom|Number=Plur")
    for (kind, name), value in values.items():
        if kind == "feature" and not UD_FEATURE.fullmatch(f"{name}={value}"):
            place.fail(f"'{name}={value}' is not written as UD's features are; follow Number=Plur and Case=Acc,Dat")
