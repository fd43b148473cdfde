"""The parts into which words are split: n-grams, syllables, morphemes and their tags."""

from collections.abc import Collection, Iterator

from ...treebanks.formats.klue import MORPHEME
from .examples import Example

MASK = "\ue000"  # stands for a proper noun, or for one of its syllables
MAX_LETTERS = 40  # of a longer word, the two ends are read


def shortened(word: str) -> str:
    return word if len(word) <= MAX_LETTERS else word[: MAX_LETTERS // 2] + word[-MAX_LETTERS // 2 :]


def ngrams(word: str) -> Iterator[str]:
    """Runs of 1 to 4 letters, with spaces for the word's ends, and the word's shape."""
    padded = f" {shortened(word).lower()} "
    yield "\t" + "".join(
        dict.fromkeys("9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else "." for c in word)
    )
    for size in range(1, 5):
        yield from (padded[start : start + size] for start in range(len(padded) - size + 1))


def syllables(word: str) -> list[str]:
    """A Hangul letter is a syllable. The last counts twice, once as the last: a sum would lose the order."""
    return [*shortened(word), f"\tlast {word[-1]}"]


def tag_parts(tag: str) -> list[str]:
    """A tag, and those of its morphemes if it joins several by +."""
    parts = tag.split("+")
    return [tag] if len(parts) == 1 else [tag, *parts, f"\tlast {parts[-1]}"]


def tagged_morphemes(lemma: str, tag: str) -> list[tuple[str, str]]:
    """LEMMA and its tags, both joined by +. If their counts differ, the word is one morpheme."""
    parts, tags = MORPHEME.findall(lemma), tag.split("+")
    return list(zip(parts, tags)) if len(parts) == len(tags) else [(lemma, tag)]


def analyses_of(example: Example, pos: str) -> list[str]:
    return [f"{lemma}\t{tag}" for lemma, tag in zip(example.tags["lemma"], example.tags[pos])]


def morphemes(analysis: str) -> list[str]:
    units = ["/".join(pair) for pair in tagged_morphemes(*analysis.split("\t"))]
    return [*units, f"\tlast {units[-1]}"]


def has_any(example: Example, pos: str, tags: Collection[str]) -> bool:
    return any(part in tags for tag in example.tags[pos] for part in tag.split("+"))


def masked(example: Example, pos: str, tags: Collection[str]) -> Example:
    """The morphemes with these tags are masked: once in LEMMA, and syllable by syllable in the form. Particles stay."""
    if not has_any(example, pos, tags):
        return example
    forms, lemmas = [], []
    for form, lemma, tag in zip(example.forms, example.tags["lemma"], example.tags[pos]):
        parts, at = tagged_morphemes(lemma, tag), 0
        for morpheme, own in parts:
            found = form.find(morpheme, at)
            start = found if found >= 0 else at  # it has merged with a particle
            if own in tags:
                form = form[:start] + MASK * len(form[start : start + len(morpheme)]) + form[start + len(morpheme) :]
            at = start + len(morpheme) if own in tags or found == at else at
        forms.append(form)
        lemmas.append("+".join(MASK if own in tags else morpheme for morpheme, own in parts))
    return Example(forms, example.tags | {"lemma": lemmas}, example.arcs)
