"""Cutting an XML file into its sentences, each of which is parsed by itself.

So a fault spoils one sentence, the work can be shared out, and no sentence sees an entity that the file declares.
"""

import re
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NoReturn, Protocol
from xml.parsers import expat

from ...support.errors import DataError, excerpt
from ...support.limits import MAX_CHARACTERS, too_long
from ...support.streams import first_non_text
from .nodes import NodeError

_DECLARATION = re.compile(r"\ufeff?<\?xml\s[^<>]*\?>")
_ENCODING = re.compile(r"encoding\s*=\s*[\"']([\w.-]*)")
_BREAK_IN_VALUE = r"(=\s*\"[^\"<]*|=\s*'[^'<]*)&#(0*(9|10|13)|x0*[9aAdD]);"
_NO_ENTITIES = "entities of a file's own are not expanded; write the letters themselves"
_NO_TEXT = 'these bytes are no text in the file\'s encoding; name the right one in <?xml ... encoding="..."?>'


class Handler(Protocol):
    """Of the elements of one sentence."""

    parser: expat.XMLParserType

    def start(self, name: str, attributes: Any, /) -> None: ...

    def end(self, name: str) -> None: ...


def new_parser() -> expat.XMLParserType:
    return expat.ParserCreate()


def run(handler: Handler, text: str, file: str, line: int) -> None:
    """Hand the elements of a block from `split` to the handler."""
    if "&#" in text and (found := re.search(_BREAK_IN_VALUE, text)):
        problem = "a value has a tab or a line break in it; write a space instead"
        raise DataError(file, line + text.count("\n", 0, found.start()), problem, text)
    parser = handler.parser
    parser.StartElementHandler = handler.start
    parser.EndElementHandler = handler.end
    try:
        parser.Parse(text, True)
    except UnicodeEncodeError:
        raise DataError(file, line + text.count("\n", 0, first_non_text(text)), _NO_TEXT, text) from None
    except expat.ExpatError as error:
        raise DataError(file, line + error.lineno - 1, _problem_of(error), text) from None
    except NodeError as error:
        raise DataError(file, line + parser.CurrentLineNumber - 1, str(error), text) from None
    finally:
        del handler.parser  # each holds the other


def _problem_of(error: expat.ExpatError) -> str:
    reason = expat.ErrorString(error.code)
    if reason == expat.errors.XML_ERROR_UNDEFINED_ENTITY:
        return f"this &name; is not one of XML's five, and {_NO_ENTITIES}"
    if reason in (expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN):
        return "the XML breaks off here; add the closing tags, or copy the file again"
    if reason == expat.errors.XML_ERROR_INVALID_TOKEN:
        return "this is not well-formed XML; check the quotation marks, and write & as &amp; and < as &lt;"
    return f"this is not well-formed XML ({reason}); mend the tags"


def one_line(text: str) -> str:
    return " ".join(text.split())


@cache
def _marks(element: str) -> re.Pattern[str]:
    """The element's opening and closing tags, and what may hide them."""
    return re.compile(
        rf"<(?:!--.*?(?:-->|\Z)|!\[CDATA\[.*?(?:\]\]>|\Z)|(?P<open>{element}[\s>/])|(?P<close>/{element}\s*>))",
        re.DOTALL,
    )


def split(chunks: Iterable[str], file: str, element: str, parts: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    """The first line number and the text of each such element. The `parts` may stand nowhere else."""
    frame = _Frame(file, element, parts)
    text = ""
    line = 1
    is_open = False
    has_sentences = False
    for chunk in chunks:
        text += chunk
        cut = 0
        is_open = False
        for mark in _marks(element).finditer(text):
            opens = mark.lastgroup == "open"
            if opens or (is_open and mark.lastgroup):
                end = mark.start() if opens else mark.end()
                if is_open:
                    yield line, text[cut:end]
                else:
                    frame.check(text[cut:end], line)
                line += text.count("\n", cut, end)
                cut = end
                is_open = opens
                has_sentences = True
        text = text[cut:]
        if len(text) > MAX_CHARACTERS:
            raise too_long(file, line)
    if is_open:
        yield line, text
    else:
        frame.check(text, line)
        frame.finish()
        if not has_sentences:
            warnings.warn(f"{file}: there is no <{element}>, and so no sentence, in this file", stacklevel=1)


class _Frame:
    """What stands round the sentences must be well-formed, lest a damaged sentence or a lost end go unnoticed."""

    def __init__(self, file: str, element: str, parts: tuple[str, ...]) -> None:
        self._file = file
        self._element = element
        self._parts = parts
        self._parser: expat.XMLParserType | None = None  # most files of one sentence need none
        self._line = 1
        self._declaration = ""
        self._has_root = False

    def check(self, text: str, line: int) -> None:
        """Files that were joined by `cat` have a declaration for each sentence."""
        if declared := _DECLARATION.search(text):
            if self._declaration and _encoding_in(declared[0]) != _encoding_in(self._declaration):
                raise DataError(self._file, line, "another encoding is declared here; keep each in a file of its own")
            self._declaration = declared[0]
            text = text[: declared.start()] + "\n" * declared[0].count("\n") + text[declared.end() :]
        if text.strip():
            self._feed("\n" * (line - self._line) + text, False)
            self._line = line + text.count("\n")

    def finish(self) -> None:
        if self._parser:
            self._feed("" if self._has_root else f"<{self._element}/>", True)

    def _feed(self, text: str, is_last: bool) -> None:
        if not self._parser:
            self._parser = new_parser()
            self._parser.StartElementHandler = self._start
            self._parser.EntityDeclHandler = self._refuse_entity
        try:
            self._parser.Parse(text, is_last)
        except UnicodeEncodeError:
            raise DataError(self._file, self._line + text.count("\n", 0, first_non_text(text)), _NO_TEXT) from None
        except expat.ExpatError as error:
            raise DataError(self._file, error.lineno, _problem_of(error)) from None

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._has_root = True
        if name in self._parts:
            self._refuse(f"this <{name}> is in no <{self._element}>; put it in one, or check --from")
        if name == "subcorpus" and "external" in attributes:
            linked = excerpt(attributes["external"])
            warnings.warn(f"{self._file}: the link to {linked} is not followed; name that file too", stacklevel=1)

    def _refuse_entity(self, name: str, *_: object) -> None:
        self._refuse(f"the file declares the entity {excerpt(name)}, but {_NO_ENTITIES}, and remove the declaration")

    def _refuse(self, problem: str) -> NoReturn:
        assert self._parser
        raise DataError(self._file, self._parser.CurrentLineNumber, problem)


def _encoding_in(declaration: str) -> str:
    named = _ENCODING.search(declaration)
    return named[1].lower() if named else "utf-8"
