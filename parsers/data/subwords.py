"""The parts into which words are split: n-grams, syllables, morphemes and their tags."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import itemgetter

from ...treebanks.formats.klue import MORPHEME
from .examples import Example

_LONGEST_NGRAM = 4
MAX_LETTERS = 40  # of a longer word, the two ends are read


def shortened(word: str) -> str:
    return word if len(word) <= MAX_LETTERS else word[: MAX_LETTERS // 2] + word[-MAX_LETTERS // 2 :]


@lru_cache(maxsize=1 << 12)
def _kind_of(letter: str) -> str:
    if letter.isdigit():
        return "9"
    if letter.isupper():
        return "A"
    return "a" if letter.isalpha() else "."


@cache
def _cutter(length: int) -> Callable[[str], tuple[str, ...]]:
    """It cuts all the runs from a string of this length in one call, which is twice as fast as a loop."""
    sizes = range(1, _LONGEST_NGRAM + 1)
    return itemgetter(*(slice(start, start + size) for size in sizes for start in range(length - size + 1)))


def ngrams(word: str) -> list[str]:
    """The word's shape; then short runs of its letters, with spaces for its ends."""
    shape = "a" if word.isalpha() and word == word.lower() else "".join(dict.fromkeys(map(_kind_of, word)))
    padded = f" {shortened(word).lower()} "
    return [f"\t{shape}", *_cutter(len(padded))(padded)]


def syllables(word: str) -> list[str]:
    """A Hangul letter is a syllable. The last counts twice, once as the last: a sum would lose the order."""
    return [*shortened(word), f"\tlast {word[-1]}"]


def tag_parts(tag: str) -> list[str]:
    """A tag, and those of its morphemes if it joins several by +."""
    parts = tag.split("+")
    return [tag] if len(parts) == 1 else [tag, *parts, f"\tlast {parts[-1]}"]


def tagged_morphemes(lemma: str, tag: str) -> list[tuple[str, str]]:
    """LEMMA and its tags, both joined by +. If their counts differ, the word is one morpheme."""
    parts = MORPHEME.findall(lemma)
    tags = tag.split("+")
    return list(zip(parts, tags)) if len(parts) == len(tags) else [(lemma, tag)]


def analyses_of(example: Example, pos: str) -> list[str]:
    return [f"{lemma}\t{tag}" for lemma, tag in zip(example.tags["lemma"], example.tags[pos])]


def morphemes(analysis: str) -> list[str]:
    units = ["/".join(pair) for pair in tagged_morphemes(*analysis.split("\t"))]
    return [*units, f"\tlast {units[-1]}"]
