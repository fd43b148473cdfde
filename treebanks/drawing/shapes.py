"""A drawing as a list of shapes, each an SVG template's name and values. Reports fill in the same templates."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

WORD_SIZE, LABEL_SIZE = 16, 12
MARGIN = 12

# The words' baseline is y = 20, and everything else stands above y = 0.
TEMPLATES = {
    "svg": '<svg xmlns="http://www.w3.org/2000/svg" class="tw" width="{0}" height="{2}" viewBox="0 {1} {0} {2}"'
    ' data-direction="{3}">',
    "w": '<g class="word{3}"><text class="form" x="{0}" y="20">{1}</text>'
    '<text class="tag" x="{0}" y="42">{2}</text></g>',
    "a": '<g class="arc{5}"><path d="M{0} 0V{3}H{1}V-6"/><path class="tip" d="M{1} 0l-4-8h8z"/>'
    '<text x="{2}" y="{3}" dy="4">{4}</text></g>',
    "r": '<g class="arc{3}"><path d="M{0} {1}V-6"/><path class="tip" d="M{0} 0l-4-8h8z"/>'
    '<text x="{0}" y="{1}" dy="-4">{2}</text></g>',
    "l": '<g class="word{3}"><text class="form" x="{0}" y="20">{1}</text>'
    '<text class="tag" x="{0}" y="-4">{2}</text></g>',
    "p": '<g class="phrase{4}"><path d="{3}"/><text x="{0}" y="{1}" dy="-4">{2}</text></g>',
}
STYLE = (
    ".tw{background:#fff;font-family:'Noto Sans','Noto Naskh Arabic','Noto Sans CJK KR','Segoe UI',Arial,sans-serif}"
    f".tw text{{text-anchor:middle;unicode-bidi:plaintext;white-space:pre;font-size:{LABEL_SIZE}px;fill:#1d4e79}}"
    f".tw .form{{font-size:{WORD_SIZE}px;fill:#111}}.tw .tag{{fill:#5b6470}}"
    ".tw path{fill:none;stroke:#6b7785;stroke-linejoin:round}.tw .tip{fill:#6b7785;stroke:none}"
    ".tw .arc text{paint-order:stroke;stroke:#fff;stroke-width:6px;stroke-linejoin:round}"
    ".tw .differs path{stroke:#c2410c;stroke-width:2}.tw .differs .tip{fill:#c2410c;stroke:none}"
    ".tw .differs text:not(.form){fill:#c2410c;font-weight:bold}"
)
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Drawing(NamedTuple):
    """Text in the shapes is already escaped."""

    width: int
    top: int
    height: int
    direction: str
    shapes: list[tuple[Any, ...]]

    def svg(self) -> str:
        body = "\n".join(TEMPLATES[name].format(*values) for name, *values in self.shapes)
        return f"{TEMPLATES['svg'].format(*self[:4])}\n<style>{STYLE}</style>\n{body}\n</svg>\n"


def mark(differs: bool) -> str:
    return " differs" if differs else ""


@lru_cache(maxsize=1 << 16)
def measured(text: str, size: int) -> tuple[str, int]:
    """The text as markup, and a width that it keeps within in common fonts, bold ones too."""
    return escape(_NOT_IN_XML.sub("\ufffd", text), quote=False), round(size * sum(map(_ems, text)))


@lru_cache(maxsize=1 << 12)
def _ems(letter: str) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter in "\ufdfa\ufdfb\ufdfd\ufdf2":  # whole Arabic phrases in one character
        return 10 if letter == "\ufdfd" else 2
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%—…":
        return 1.1
    return 0.4 if letter in "ijlI.,:;'|!" else 0.78 if letter.isupper() or not letter.isascii() else 0.68


@lru_cache(maxsize=1 << 16)
def _leaning(word: str) -> int:
    kinds = [unicodedata.bidirectional(letter) for letter in word]
    return next((1 if kind != "L" else -1 for kind in kinds if kind in ("L", "R", "AL")), 0)


def direction_of(words: Iterable[str]) -> str:
    """That of most of the words; a tie goes to right-to-left text, which is the more likely to quote the other."""
    leanings = list(map(_leaning, words))
    return "rtl" if any(leanings) and sum(leanings) >= 0 else "ltr"
