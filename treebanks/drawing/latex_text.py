"""Any text as LaTeX that prints it, and the fonts that it needs."""

import re
import unicodedata
from itertools import groupby

from .shapes import direction_of

SPECIALS = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}",
    "`": r"\textasciigrave{}", "'": r"\textquotesingle{}", '"': r"\textquotedbl{}",
} | {letter: "\\" + letter for letter in "&%$#_{}"}  # fmt: skip
_IN_FIGURES = str.maketrans(SPECIALS | {"&": r"\symbol{38}"})  # in tikz-dependency, \& parts the columns
_LIGATURE = re.compile(r"([-,])(?=\1)")
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
_IN_PDFLATEX = re.compile("[ -~\xa0-ÿĀ-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-ž–—‘’‚“”„•…‹›€]*")
_MAIN_FONT = "Noto Serif"
_CJK = "CJK"
_SCRIPTS = """Armenian Bengali Devanagari Ethiopic Georgian Gujarati Gurmukhi Hebrew Kannada Khmer Lao Malayalam Myanmar
Sinhala Tamil Telugu Thai Tibetan""".split()  # noqa: SIM905
# By the first word of a character's name in Unicode
_FONTS = {script: f"{{Noto Serif {script}}}[Script={script}]" for script in _SCRIPTS} | {
    "Arabic": "{Noto Naskh Arabic}[Script=Arabic]",
    "Coptic": "{Noto Sans Coptic}",
    "Gothic": "{Noto Sans Gothic}",
    "Syriac": "{Noto Sans Syriac}[Script=Syriac]",
    "Hangul": "{Noto Serif CJK KR}",
    "Hiragana": "{Noto Serif CJK JP}",
    "Katakana": "{Noto Serif CJK JP}",
    _CJK: "{Noto Serif CJK SC}",
}


class Typesetter:
    """Escapes the texts of one figure, and then knows its preamble."""

    def __init__(self) -> None:
        self._scripts: set[str] = set()
        self._needs_main_font = False

    def __call__(self, text: str) -> str:
        text = unicodedata.normalize("NFC", _CONTROL.sub("?", text))
        pieces = []
        for script, pairs in groupby(zip(text, _scripts_of(text)), key=lambda pair: pair[1]):
            run = "".join(letter for letter, _ in pairs)
            escaped = _LIGATURE.sub(r"\1{}", run.translate(_IN_FIGURES))
            if script:
                self._scripts.add(script)
                escaped = f"{{\\{script}Font {escaped}}}"
            elif not _IN_PDFLATEX.fullmatch(run):
                self._needs_main_font = True
            pieces.append(escaped)
        if len(pieces) > 1 and direction_of([text]) == "rtl":  # XeTeX turns only the letters of one run by itself
            return rf"\mbox{{\beginR {''.join(pieces)}\endR}}"
        return "".join(pieces)

    def preamble(self) -> list[str]:
        if not self._scripts and not self._needs_main_font:
            return [r"\usepackage{iftex}", r"\ifPDFTeX\usepackage[T1]{fontenc}\fi"]
        lines = ["% Compile with xelatex. Any other font that has these letters will do.", r"\usepackage{fontspec}"]
        if self._needs_main_font:
            lines.append(rf"\setmainfont{{{_MAIN_FONT}}}")
        fonts = _FONTS.copy()
        for script in self._scripts & {"Hangul", "Hiragana"}:  # each has its own shapes of the Chinese characters
            fonts[_CJK] = fonts[script]
        lines += [rf"\newfontfamily\{script}Font{fonts[script]}" for script in sorted(self._scripts)]
        return [
            *lines,
            r"\TeXXeTstate=1 % words may run right to left",
            r"\tracinglostchars=3 % a missing letter is an error",
        ]


def _scripts_of(text: str) -> list[str]:
    """For each character, the script whose font it needs, or "". Marks and joiners go with the letter before them."""
    scripts: list[str] = []
    for letter in text:
        name = unicodedata.name(letter, "").removeprefix("EXTENDED ")
        script = re.split("[ -]", name)[0].title()
        if scripts and unicodedata.category(letter) in ("Mn", "Me", "Cf"):
            script = scripts[-1]
        elif script not in _FONTS:
            script = _CJK if unicodedata.east_asian_width(letter) in ("W", "F") else ""
        scripts.append(script)
    return scripts
