"""Masking proper nouns (III of the Korean paper)."""

from collections.abc import Collection

from ...data.examples import Example
from ...data.subwords import tagged_morphemes

MASK = "\ue000"  # stands for a proper noun, or for one of its syllables


def has_any(example: Example, pos: str, tags: Collection[str]) -> bool:
    return any(part in tags for tag in example.tags[pos] for part in tag.split("+"))


def masked(example: Example, pos: str, tags: Collection[str]) -> Example:
    """The morphemes with these tags are masked: once in LEMMA, and syllable by syllable in the form. Particles stay."""
    if not has_any(example, pos, tags):
        return example
    words = list(map(tagged_morphemes, example.tags["lemma"], example.tags[pos]))
    forms = [_masked_form(form, morphemes, tags) for form, morphemes in zip(example.forms, words)]
    lemmas = ["+".join(MASK if tag in tags else morpheme for morpheme, tag in morphemes) for morphemes in words]
    return Example(forms, example.tags | {"lemma": lemmas}, example.arcs)


def _masked_form(form: str, morphemes: list[tuple[str, str]], tags: Collection[str]) -> str:
    at = 0
    for morpheme, tag in morphemes:
        found = form.find(morpheme, at)
        if tag in tags:
            start = max(found, at)  # it is not found if it has merged with a particle
            at = start + len(morpheme)
            form = form[:start] + MASK * len(form[start:at]) + form[at:]
        elif found == at:
            at += len(morpheme)
    return form
