"""CoNLL-U, and CoNLL-X, which has the same ten columns."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from ..model.sentences import COLUMNS, UNSET, ExtraRow, Sentence, Word
from ..support.errors import DataError, UsageError, excerpt
from ..support.limits import MAX_CHARACTERS, MAX_WORDS, too_long, too_many_words

_BREAK = re.compile(r"(\n[ \t]*+\n(?:[ \t]*+\n)*+)")
_COMMENTS = re.compile(r"(?:[ \t]*+(?:#.*)?(?:\n|\Z))*+")
_EXTRA_ID = re.compile(r"[1-9][0-9]{0,8}-[1-9][0-9]{0,8}|[0-9]{1,9}\.[1-9][0-9]{0,8}")
_PADDING = re.compile(r" (?:\t|\n|\Z|(?<![^\t\n] ))")
_QUOTED_BY_SPREADSHEET = '""""'
_NUMERALS = [str(number) for number in range(1000)]


def split(chunks: Iterable[str], file: str) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each sentence. Comments above a blank line join the next sentence."""
    line, rest = -1, "\n\n"  # a break before the first line takes in any blank lines there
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
            line, rest = line - 2, "\n\n"
        if len(rest) > MAX_CHARACTERS:
            raise too_long(file, line)
    if rest.strip():
        yield line, rest.removesuffix("\n")


def split_comments(text: str, file: str, line: int) -> tuple[list[str], str, int]:
    """A block's comments, the text of its rows, and the line of the first row."""
    end = _COMMENTS.match(text).end()  # type: ignore[union-attr]
    lines = text[:end].split("\n")
    comments = [comment.strip("\t").lstrip(" \t") for comment in lines if "#" in comment]
    if end == len(text) or (len(lines) > len(comments) + 1 and text.count("# sent_id", 0, end) > 1):
        raise DataError(file, line, "no words follow this comment; put it above a sentence, or remove it", text)
    return comments, text[end:], line + len(lines) - 1


def parse(text: str, file: str = "", line: int = 1, format: str = "conllu") -> list[Sentence]:
    """The one sentence in a block from `split`."""
    comments, body, line = split_comments(text, file, line)
    return [parse_rows(body, Sentence([], comments, [], file, line, format), text)]


def parse_rows(body: str, sentence: Sentence, source: str) -> Sentence:
    """Fill a sentence from its rows. Whole columns are cut and checked at once: that is what makes it quick."""
    if len(body) > MAX_WORDS and body.count("\n") >= MAX_WORDS and not re.search(r"\n1\t", body):
        raise too_many_words(sentence.file, sentence.line, source)
    if " " in body and _PADDING.search(body):
        body = _without_padding(body)
    # Each line break stays at the end of a cell of its own, so a short row cannot borrow from a long one.
    spaced = body.replace("\n", "\t\n\t")
    cells, count = spaced.split("\t"), (len(spaced) - len(body)) // 2 + 1
    if len(cells) != 11 * count - 1 or cells[10::11].count("\n") != count - 1 or not all(cells):
        if (trimmed := _without_padding(body)) != body:
            return parse_rows(trimmed, sentence, source)
        raise _diagnose(body, sentence, source)
    numerals = _NUMERALS if count < len(_NUMERALS) else [str(number) for number in range(count + 1)]
    if cells[::11] != numerals[1 : count + 1]:
        for row in reversed([row for row, name in enumerate(cells[::11]) if not name.isdigit()]):
            if _EXTRA_ID.fullmatch(cells[11 * row]):
                sentence.extra_rows.insert(0, ExtraRow(row, cells[11 * row : 11 * row + 10]))
                del cells[11 * row : 11 * row + 11]
        for earlier, extra in enumerate(sentence.extra_rows):
            extra.after -= earlier
        count -= len(sentence.extra_rows)
        if not count or cells[::11] != numerals[1 : count + 1]:
            raise _diagnose(body, sentence, source)
    try:
        heads = list(map(_head_values(count).__getitem__, cells[6::11]))
    except KeyError:
        raise _diagnose(body, sentence, source) from None
    if '"' in body and _QUOTED_BY_SPREADSHEET in cells[1::11]:
        raise _diagnose(body, sentence, source)
    sentence.words = list(
        map(
            Word,
            range(1, count + 1),
            *(cells[1::11], cells[2::11], cells[3::11], cells[4::11], cells[5::11]),
            heads,
            *(cells[7::11], cells[8::11], cells[9::11]),
        )
    )
    return sentence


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
        return f"{found} column{'s' * (found > 1)} found, {expected} expected; put one tab between each two columns"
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
    if cells[0] != str(expected):
        advice = "add the missing blank line above it" if cells[0] == "1" else "number the words 1, 2, 3 ..."
        if expected == 1:
            advice += " and leave no blank line inside a sentence"
        return f"ID {excerpt(cells[0])} where word {expected} was expected; {advice}"
    if cells[6] not in _head_values(count):
        return f"HEAD {excerpt(cells[6])} in a sentence of {count} words; write 0 for the root, a word's ID, or _"
    if cells[1] == _QUOTED_BY_SPREADSHEET:
        return 'the word """" is a quotation mark as a spreadsheet saves it; save the file again without quoting'
    return None


def to_text(sentence: Sentence) -> str:
    rows = [
        f"{w.id}\t{w.form}\t{w.lemma}\t{w.upos}\t{w.xpos}\t{w.feats}\t{UNSET if w.head is None else w.head}"
        f"\t{w.deprel}\t{w.deps}\t{w.misc}"
        for w in sentence.words
    ]
    for extra in reversed(sentence.extra_rows):
        rows.insert(extra.after, "\t".join(extra.columns))
    body, comments = "\n".join(rows), "\n".join(sentence.comments)
    if not _is_table(body, len(rows)) or (comments and not _are_comments(comments, len(sentence.comments))):
        raise _unwritable(sentence, rows)
    return f"{comments}\n{body}\n\n" if comments else f"{body}\n\n"


def _is_table(body: str, rows: int) -> bool:
    """Whether no value has made a further column or line, or left one empty."""
    if body.count("\t") != rows * (len(COLUMNS) - 1) or body.count("\n") != rows - 1:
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
