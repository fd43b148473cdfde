"""A drawing as a list of shapes, each an SVG template's name and values. Reports fill in the same templates."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any, NamedTuple

WORD_SIZE = 16
LABEL_SIZE = 12
MARGIN = 12
WORD_BASELINE = 20
TAG_BASELINE = 42  # under a dependency tree's words

# Arcs and phrases stand above y = 0. The names are short, since a report has one for each shape:
# w is a word, a an arc, r a root's arc, l a leaf, p a phrase, n an empty node, m a multiword token
# and e an enhanced arc.
TEMPLATES = {
    "svg": '<svg xmlns="http://www.w3.org/2000/svg" class="tw" width="{0}" height="{2}" viewBox="0 {1} {0} {2}"'
    ' data-direction="{3}">',
    "w": '<g class="word{3}" data-word="{4}"><text class="form" x="{0}" y="20">{1}</text>'
    '<text class="tag" x="{0}" y="42">{2}</text></g>',
    "a": '<g class="arc{5}" data-word="{6}"><path d="M{0} 0V{3}H{1}V-6"/><path class="tip" d="M{1} 0l-4-8h8z"/>'
    '<text x="{2}" y="{3}" dy="4">{4}</text></g>',
    "r": '<g class="arc{3}" data-word="{4}"><path d="M{0} {1}V-6"/><path class="tip" d="M{0} 0l-4-8h8z"/>'
    '<text x="{0}" y="{1}" dy="-4">{2}</text></g>',
    "n": '<g class="empty-node"><text class="form" x="{0}" y="20">{1}</text>'
    '<text class="tag" x="{0}" y="42">{2}</text></g>',
    "m": '<g class="token"><path d="M{0} {3}v6H{1}v-6"/><text x="{2}" y="{3}" dy="10">{4}</text></g>',
    "e": '<g class="enhanced{5}"><path d="M{0} {6}V{3}H{1}V{7}"/><path class="tip" d="M{1} {7}l-4 8h8z"/>'
    '<text x="{2}" y="{3}" dy="4">{4}</text></g>',
    "l": '<g class="word{3}"><text class="form" x="{0}" y="20">{1}</text>'
    '<text class="tag" x="{0}" y="-4">{2}</text></g>',
    "p": '<g class="phrase{4}"><path d="{3}"/><text x="{0}" y="{1}" dy="-4">{2}</text></g>',
}
STYLE = (
    ".tw{background:#fff;font-family:'Noto Sans','Noto Naskh Arabic','Noto Sans CJK KR','Segoe UI',Arial,sans-serif}"
    f".tw text{{text-anchor:middle;unicode-bidi:plaintext;white-space:pre;font-size:{LABEL_SIZE}px;fill:#1d4e79}}"
    f".tw .form{{font-size:{WORD_SIZE}px;fill:#111}}.tw .tag{{fill:#5b6470}}"
    ".tw path{fill:none;stroke:#6b7785;stroke-linejoin:round}.tw .tip{fill:#6b7785;stroke:none}"
    ".tw .arc text,.tw .enhanced text,.tw .token text"
    "{paint-order:stroke;stroke:#fff;stroke-width:6px;stroke-linejoin:round}"
    ".tw .enhanced path{stroke:#0f766e}.tw .enhanced .tip{fill:#0f766e;stroke:none}.tw .enhanced text{fill:#0f766e}"
    ".tw .empty-node .form{fill:#0f766e;font-style:italic;text-decoration:underline dotted}.tw .token text{fill:#111}"
    ".tw .differs path{stroke:#c2410c;stroke-width:2}.tw .differs .tip{fill:#c2410c;stroke:none}"
    ".tw .differs text:not(.form){fill:#c2410c;font-weight:bold}"
)
# Widths in ems
_ARABIC_PHRASES = {"\ufdf2": 2, "\ufdfa": 2, "\ufdfb": 2, "\ufdfd": 10}  # each is one character
_WIDE = 1.1
_CAPITAL = 0.78
_USUAL = 0.68
_NARROW = 0.4
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class Drawing(NamedTuple):
    """Text in the shapes is already escaped."""

    width: int
    top: int
    height: int
    direction: str
    shapes: list[tuple[Any, ...]]

    def svg(self) -> str:
        body = "\n".join([TEMPLATES[shape[0]].format(*shape[1:]) for shape in self.shapes])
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
    if letter in _ARABIC_PHRASES:
        return _ARABIC_PHRASES[letter]
    if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%—…":
        return _WIDE
    if letter in "ijlI.,:;'|!":
        return _NARROW
    return _CAPITAL if letter.isupper() or not letter.isascii() else _USUAL


@lru_cache(maxsize=1 << 16)
def _leaning(word: str) -> int:
    """By the first letter that has a direction: 1 for right to left, -1 for left to right."""
    for kind in map(unicodedata.bidirectional, word):
        if kind in ("L", "R", "AL"):
            return -1 if kind == "L" else 1
    return 0


def direction_of(words: Iterable[str]) -> str:
    """That of most of the words; a tie goes to right-to-left text, which is the more likely to quote the other."""
    leanings = list(map(_leaning, words))
    return "rtl" if any(leanings) and sum(leanings) >= 0 else "ltr"
