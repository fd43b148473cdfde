"""Regular expressions on words. They run on RE2, whose time is linear in the text, so none can hang."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

from ..support.yamlfile import place_of
from .vocabulary import Vocabulary

# RE2's own classes know only ASCII.
_CLASSES = {"w": r"\pL\pM\pN_", "d": r"\p{Nd}", "s": r"\s\pZ"}
_PIECE = re.compile(r"\\.|\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^]\\])*\]", re.DOTALL)
_LAST_SIGN = re.compile(
    r"[^|]*[^|\\]\\([.?!*+$])", re.DOTALL
)  # without alternatives, and with an escaped sign at its end
_ESCAPE = re.compile(r"\\.", re.DOTALL)


class Expression:
    """It must match a whole value, unless `anywhere`. Where `is_spelling`, it treats letters as word tests do."""

    def __init__(self, pattern: str, vocabulary: Vocabulary, is_spelling: bool, anywhere: bool = False) -> None:
        import re2

        self._place = place_of(pattern)
        same_letters = vocabulary.letter_table if is_spelling else {}
        self._letters = {code: same for code, same in same_letters.items() if not chr(code).isascii()}  # no syntax
        last_sign = None if anywhere or "\\Q" in pattern else _LAST_SIGN.fullmatch(pattern)
        self._ending = last_sign[1] if last_sign and last_sign[1] not in self._letters.values() else ""
        options = re2.Options()
        options.log_errors = False
        options.case_sensitive = not (is_spelling and vocabulary.ignore_case)
        spelled = _PIECE.sub(self._for_all_scripts, unicodedata.normalize("NFC", pattern))
        try:
            self._compiled = re2.compile(spelled.translate(self._letters), options)
            self._quick = re2.Set.FullMatchSet(options)  # it finds no groups, and is several times as fast
            self._quick.Add(f"(?s:.*)(?:{self._compiled.pattern})(?s:.*)" if anywhere else self._compiled.pattern)
            self._quick.Compile()
        except re2.error as error:
            reason = error.args[0].decode(errors="replace") if isinstance(error.args[0], bytes) else error.args[0]
            self._place.fail(
                f"'{pattern}' is no regular expression ({reason}); there are no back-references and no look-arounds"
            )

    def _for_all_scripts(self, piece: re.Match[str]) -> str:
        text = piece[0]
        if text.startswith("["):
            return _ESCAPE.sub(self._inside_brackets, text)
        letter = text[1]
        if letter in "bB":
            self._place.fail(f"{text} would know only ASCII letters; write out what may stand there")
        if letter.lower() not in _CLASSES:
            return text
        return f"[{_CLASSES[letter]}]" if letter.islower() else f"[^{_CLASSES[letter.lower()]}]"

    def _inside_brackets(self, escape: re.Match[str]) -> str:
        letter = escape[0][1]
        if letter in "WDS":
            self._place.fail(f"write [^\\{letter.lower()}...] in place of {escape[0]} inside brackets")
        return _CLASSES.get(letter, escape[0])

    def group_number(self, name: str) -> int | None:
        """That of a group given by its number or its name."""
        if name.isdecimal():
            return int(name) if int(name) <= self._compiled.groups else None
        number: int | None = self._compiled.groupindex.get(name)
        return number

    def matches(self, value: str) -> bool:
        if not value.endswith(self._ending):  # a call of RE2 costs many times as much
            return False
        folded = unicodedata.normalize("NFC", value)
        return bool(self._quick.Match(folded.translate(self._letters) if self._letters else folded))

    def capturing(self, group: int) -> Callable[[str], str | None]:
        """Gives the group in a value's own letters: None if there is no match, and "" if the group takes no part."""
        return lru_cache(maxsize=1 << 14)(partial(self._capture, group))

    def _capture(self, group: int, value: str) -> str | None:
        typed = unicodedata.normalize("NFC", value)
        folded = typed.translate(self._letters)
        match = self._compiled.fullmatch(folded)
        if not match:
            return None
        start, end = match.span(group)
        return (typed if len(typed) == len(folded) else folded)[start:end]
