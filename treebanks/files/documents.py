"""The text of an XML file, in the encoding that it declares. Its lines may be of any length."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ..formats.signatures import format_of_xml, xml_root
from ..support.errors import DataError, UsageError, excerpt
from ..support.limits import MAX_CHARACTERS

_DECLARED = re.compile(rb"\s*<\?xml\s[^>]*?encoding\s*=\s*[\"']([^\"'>]*)")
# As the XML standard tells them apart
_STARTS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b"<\0": "utf-16-le",
    b"\0<": "utf-16-be",
}


def decoded(pieces: Iterable[bytes], file: str, default: str) -> Iterator[str]:
    """`default` is the encoding of a file that declares none. A byte that is no text comes as a surrogate."""
    pieces = iter(pieces)
    first = next(pieces, b"")
    encoding = _encoding_of(first, file, default)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)("surrogateescape"), translate=True)
    try:
        yield from map(decoder.decode, chain([first], pieces))
        if rest := decoder.decode(b"", True):
            yield rest
    except UnicodeError:
        raise DataError(file, 1, f"this is not {encoding} text; save the file as UTF-8, and declare that") from None


def _encoding_of(start: bytes, file: str, default: str) -> str:
    if encoding := _STARTS.get(start[:2]) or _STARTS.get(start[:3]):
        return encoding
    declared = _DECLARED.match(start)
    encoding = declared[1].decode("latin-1") if declared else default
    try:
        is_misnamed = b"<?".decode(encoding, "replace") != "<?"
    except (LookupError, ValueError):
        if not declared:
            raise UsageError(f"unknown encoding '{encoding}'; try utf-8, utf-16 or cp1256") from None
        raise DataError(file, 1, f"the declared encoding {excerpt(encoding)} is unknown; declare UTF-8") from None
    if is_misnamed:
        raise DataError(file, 1, f"this is not {encoding} text; declare the encoding in which the file is saved")
    return encoding


def with_format(chunks: Iterator[str]) -> tuple[str | None, Iterator[str]]:
    """The format that the root element shows, and the whole text."""
    start = ""
    for chunk in chunks:
        start += chunk
        if format := format_of_xml(start):
            return format, chain([start], chunks)
        if xml_root(start) or len(start) > MAX_CHARACTERS:
            break
    return None, chain([start], chunks)
