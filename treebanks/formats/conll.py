"""CoNLL-U, and CoNLL-X, which has the same ten columns."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..model.sentences import COLUMNS, UNSET, ExtraRow, Sentence, Word
from ..support.errors import DataError, UsageError, excerpt, plural
from ..support.limits import MAX_CHARACTERS, MAX_WORDS, too_long, too_many_words
from ..support.memo import lazy_pattern

_BREAK = lazy_pattern(r"(\n[ \t]*+\n(?:[ \t]*+\n)*+)")
_COMMENTS = lazy_pattern(r"(?:[ \t]*+(?:#.*)?(?:\n|\Z))*+")
_TIDY_COMMENTS = lazy_pattern(r"(?:#.*+(?<!\t)\n)*+")
_EXTRA_ID = lazy_pattern(r"[1-9][0-9]{0,8}-[1-9][0-9]{0,8}|[0-9]{1,9}\.[1-9][0-9]{0,8}")
_PADDING = lazy_pattern(r" (?:\t|\n|\Z|(?<![^\t\n] ))")
QUOTED_BY_SPREADSHEET = '""""'
_NUMERALS = [str(number) for number in range(1000)]
_TABS = len(COLUMNS) - 1
_STRIDE = len(COLUMNS) + 1  # in a sentence's list of cells, each row is followed by its line break
_ID, _FORM, _LEMMA, _UPOS, _XPOS, _FEATS, _HEAD, _DEPREL, _DEPS, _MISC, _LINE_BREAK = (
    slice(column, None, _STRIDE) for column in range(_STRIDE)
)


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each sentence. Comments above a blank line join the next sentence."""
    rest = "\n\n"  # a break before the first line takes in any blank lines there
    line = -1
    for chunk in chunks:
        *parts, rest = _BREAK.split(rest + chunk)
        held = ""
        for text, gap in zip(parts[::2], parts[1::2]):
            if not text and not held:
                line += gap.count("\n")
            elif not text.rpartition("\n")[2][:1].isdigit() and _COMMENTS.fullmatch(text):
                held += text + gap
            else:
                yield line, held + text
                line += held.count("\n") + text.count("\n") + gap.count("\n")
                held = ""
        rest = held + rest
        if not rest:
            rest = "\n\n"
            line -= len(rest)
        if len(rest) > MAX_CHARACTERS:
            raise too_long(file, line)
    if rest.strip():
        yield line, rest.removesuffix("\n")


def split_comments(text: str, file: str, line: int) -> tuple[list[str], str, int]:
    """A block's comments, the text of its rows, and the line of the first row."""
    end = end_of_tidy_comments(text)
    if text[end : end + 1].isdigit():  # as in nearly all sentences
        comments = text[:end].split("\n")[:-1]
        return comments, text[end:], line + len(comments)
    end = _COMMENTS.match(text).end()  # type: ignore[union-attr]
    lines = text[:end].split("\n")
    comments = [comment.strip("\t").lstrip(" \t") for comment in lines if "#" in comment]
    if end == len(text) or (len(lines) > len(comments) + 1 and text.count("# sent_id", 0, end) > 1):
        raise DataError(file, line, "no words follow this comment; put it above a sentence, or remove it", text)
    return comments, text[end:], line + len(lines) - 1


def end_of_tidy_comments(text: str) -> int:
    """Of the comments at the start that need no trimming, and have no blank line among them."""
    return _TIDY_COMMENTS.match(text).end()  # type: ignore[union-attr]


def is_padded(rows: str) -> bool:
    return " " in rows and bool(_PADDING.search(rows))


def parse(text: str, file: str = "", line: int = 1, format: str = "conllu") -> list[Sentence]:
    """The one sentence in a block from `split`."""
    comments, body, line = split_comments(text, file, line)
    return [parse_rows(body, Sentence([], comments, [], file, line, format), text)]


def parse_rows(body: str, sentence: Sentence, source: str) -> Sentence:
    """Fill a sentence from its rows. Whole columns are cut and checked at once: that is what makes it quick."""
    if len(body) > MAX_WORDS and body.count("\n") >= MAX_WORDS and not re.search(r"\n1\t", body):
        raise too_many_words(sentence.file, sentence.line, source)
    if is_padded(body):
        body = _without_padding(body)
    # Each line break stays in a cell of its own, so a short row cannot borrow from a long one.
    spaced = body.replace("\n", "\t\n\t")
    cells = spaced.split("\t")
    line_breaks = (len(spaced) - len(body)) // 2  # quicker than counting them
    whole = len(cells) == _STRIDE * line_breaks + len(COLUMNS) and cells[_LINE_BREAK].count("\n") == line_breaks
    if not whole or not all(cells):
        trimmed = _without_padding(body)
        if trimmed == body:
            raise _diagnose(body, sentence, source)
        return parse_rows(trimmed, sentence, source)
    ids = cells[_ID]
    if not _count_from_one(ids):
        sentence.extra_rows = _take_extra_rows(cells, ids)
        ids = cells[_ID]
        if not ids or not _count_from_one(ids):
            raise _diagnose(body, sentence, source)
    forms = cells[_FORM]
    if '"' in body and QUOTED_BY_SPREADSHEET in forms:
        raise _diagnose(body, sentence, source)
    numbers = range(1, len(ids) + 1)
    heads = map(_head_values(len(ids)).__getitem__, cells[_HEAD])
    columns = forms, cells[_LEMMA], cells[_UPOS], cells[_XPOS], cells[_FEATS], heads
    try:
        sentence.words = list(map(Word, numbers, *columns, cells[_DEPREL], cells[_DEPS], cells[_MISC]))
    except KeyError:
        raise _diagnose(body, sentence, source) from None
    return sentence


def _count_from_one(ids: list[str]) -> bool:
    if len(ids) < len(_NUMERALS):
        return ids == _NUMERALS[1 : len(ids) + 1]
    return ids == [str(number) for number in range(1, len(ids) + 1)]


def _take_extra_rows(cells: list[str], ids: list[str]) -> list[ExtraRow]:
    """Remove the ranges and the empty nodes from the cells, and give them."""
    extra_rows: list[ExtraRow] = []
    for row, name in enumerate(ids):
        if not name.isdigit() and _EXTRA_ID.fullmatch(name):
            words_before = row - len(extra_rows)
            start = _STRIDE * words_before
            extra_rows.append(ExtraRow(words_before, cells[start : start + len(COLUMNS)]))
            del cells[start : start + _STRIDE]
    return extra_rows


def _without_padding(body: str) -> str:
    """Editors and spreadsheets leave spaces round cells, and tabs after the last."""
    rows = (row.strip(" \t").split("\t") for row in body.split("\n"))
    return "\n".join("\t".join(cell.strip(" ") for cell in row) for row in rows)


@lru_cache(maxsize=256)
def _head_values(count: int) -> dict[str, int | None]:
    """Every valid HEAD in a sentence of this many words."""
    return {UNSET: None, **{str(head): head for head in range(count + 1)}}


def columns_problem(row: str, expected: int) -> str | None:
    """What is wrong with the shape of a row, if anything."""
    found = row.count("\t") + 1
    if row.startswith("#"):
        return "a comment stands among the words; move it above the sentence, or add the missing blank line"
    if row.startswith('"'):
        return "this line is in quotation marks, as a spreadsheet saves it; save it again without quoting"
    if found == 1 and len(row.split()) >= expected:
        return f"1 column found, {expected} expected: the columns are separated by spaces; separate them by tabs"
    if found != expected:
        return f"{plural(found, 'column')} found, {expected} expected; put one tab between each two columns"
    return None


def _diagnose(body: str, sentence: Sentence, source: str) -> DataError:
    """Name the first fault of rows that `parse_rows` could not read."""
    rows = body.split("\n")
    count = sum(not _EXTRA_ID.fullmatch(row.partition("\t")[0]) for row in rows)
    expected = 1
    for line, row in enumerate(rows, sentence.line):
        cells = row.split("\t")
        problem = columns_problem(row, len(COLUMNS))
        if not problem and "" in cells:
            problem = f"the {COLUMNS[cells.index('')]} column is empty; write _ for no value"
        if not problem and not _EXTRA_ID.fullmatch(cells[0]):
            problem = _word_problem(cells, expected, count)
            expected += 1
        if problem:
            return DataError(sentence.file, line, problem, source)
    return DataError(sentence.file, sentence.line, "this sentence has no words; mend it or remove it", source)


def _word_problem(cells: list[str], expected: int, count: int) -> str | None:
    row = dict(zip(COLUMNS, cells))
    if row["ID"] != str(expected):
        advice = "add the missing blank line above it" if row["ID"] == "1" else "number the words 1, 2, 3 ..."
        if expected == 1:
            advice += " and leave no blank line inside a sentence"
        return f"ID {excerpt(row['ID'])} where word {expected} was expected; {advice}"
    if row["HEAD"] not in _head_values(count):
        return f"HEAD {excerpt(row['HEAD'])} in a sentence of {count} words; write 0 for the root, a word's ID, or _"
    if row["FORM"] == QUOTED_BY_SPREADSHEET:
        return 'the word """" is a quotation mark as a spreadsheet saves it; save the file again without quoting'
    return None


class _Spellings(dict[int | None, str]):
    """Of ids and heads. Looking a number up is quicker than formatting it."""

    def __missing__(self, number: int) -> str:
        return str(number)


_SPELLED = _Spellings([(None, UNSET), *enumerate(_NUMERALS)])


def to_text(sentence: Sentence) -> str:
    rows = [
        f"{_SPELLED[w.id]}\t{w.form}\t{w.lemma}\t{w.upos}\t{w.xpos}\t{w.feats}\t{_SPELLED[w.head]}"
        f"\t{w.deprel}\t{w.deps}\t{w.misc}"
        for w in sentence.words
    ]
    for extra in reversed(sentence.extra_rows):
        rows.insert(extra.after, "\t".join(extra.columns))
    body = "\n".join(rows)
    comments = "\n".join(sentence.comments)
    if not _is_table(body, len(rows)) or (comments and not _are_comments(comments, len(sentence.comments))):
        raise _unwritable(sentence, rows)
    return f"{comments}\n{body}\n\n" if comments else f"{body}\n\n"


def _is_table(body: str, rows: int) -> bool:
    """Whether no value has made a further column or line, or left one empty."""
    if body.count("\t") != rows * _TABS or body.count("\n") != rows - 1:
        return False
    return not ("\r" in body or "\t\t" in body or "\t\n" in body or body.endswith("\t"))


def _are_comments(text: str, lines: int) -> bool:
    return text[0] == "#" and "\r" not in text and text.count("\n") == text.count("\n#") == lines - 1


def _unwritable(sentence: Sentence, rows: list[str]) -> UsageError:
    if not rows:
        return UsageError("a sentence without words cannot be written")
    for row in rows:
        if not _is_table(row, 1):
            return UsageError(f"a value in the row {excerpt(row)} is empty, or has a tab or a line break; mend it")
    return UsageError(f"each comment is one line that starts with #, unlike one of {sentence.comments!r}")
