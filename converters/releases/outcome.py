"""What a release came to, and what its maker should know."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ...treebanks.support.errors import plural
from ..tools.ud.verdict import UdValidation
from .identity import DEV, TEST, TRAIN
from .material import Material
from .splitting import DOCUMENTS, LEAST_TEST, LEAST_TO_SPLIT, Split

# UD takes no treebank with fewer
_LEAST_SENTENCES = 20
_LEAST_WORDS = 100


class Part(NamedTuple):
    file: Path
    sentences: int
    words: int


@dataclass
class Release:
    parts: dict[str, Part]  # those of train, dev and test that have sentences
    split: str  # how it was made
    notes: list[str]
    validation: UdValidation | None = None  # None if the validator is not installed

    @property
    def is_valid(self) -> bool:
        return self.validation is not None and not self.validation.problems

    def summary(self) -> str:
        lines = [
            f"{file}: {plural(sentences, 'sentence')}, {plural(words, 'word')}"
            for file, sentences, words in self.parts.values()
        ]
        return "\n".join([*lines, self.split, *self.notes])


def describe_split(material: Material, split: Split, kept: int, seed: int) -> str:
    """`kept` sentences have their part from the folder."""
    entries = material.entries
    published = sum(entry.published_in is not None for entry in entries)
    others = len(entries) - published - kept
    if published == len(entries):
        return "The published split is kept."
    if set(split.parts) == {TEST} and sum(entry.words for entry in entries) < LEAST_TO_SPLIT:
        return f"All is test data, as UD asks of a treebank with fewer than {LEAST_TO_SPLIT:,} words."
    method = f"by UD's guidelines for the sizes, with whole {split.units} and the seed {seed}"
    if others == len(entries):
        return f"The data is split {method}."
    counts = {"as published": published, "as released before": kept, method: others}
    pieces = [f"{plural(count, 'sentence')} {how}" for how, count in counts.items() if count]
    return f"The data is split so: {'; '.join(pieces)}."


def notes_on_cleaning(material: Material) -> Iterator[str]:
    for what, counts in [
        ("Taken out of MISC", material.removed),
        ("Comments added where they were missing", material.added),
        ("Left out, as CoNLL-U has no place for them", +material.left_out),
    ]:
        if counts:
            yield f"{what}: {', '.join(f'{name} ({count:,})' for name, count in counts.items())}."
    for name in material.further:
        yield f"UD has no column {name}, so its values stand in MISC; --drop {name} takes them out."
    if material.parsed:
        yield f"A parser made the arcs of {plural(material.parsed, 'sentence')}; UD takes them only once checked."


def notes_on_split(material: Material, split: Split) -> Iterator[str]:
    entries = material.entries
    if repeated := _count_divided([entry.identity.keys[0] for entry in entries], split.parts):
        yield f"The split that was kept has {plural(repeated, 'text')} in more than one part."
    if any(entry.starts_document for entry in entries):
        divided = _count_divided([entry.document for entry in entries], split.parts)
        if divided and split.units != DOCUMENTS:
            yield f"Whole documents cannot give UD's sizes with no text in two parts, so {divided:,} had to be cut."
        elif divided:
            yield f"To keep each text in its part, {plural(divided, 'document')} had to be cut."


def notes_on_sizes(parts: dict[str, Part]) -> Iterator[str]:
    words = sum(part.words for part in parts.values())
    if sum(part.sentences for part in parts.values()) < _LEAST_SENTENCES or words < _LEAST_WORDS:
        yield f"UD takes a treebank only from {_LEAST_SENTENCES} sentences and {_LEAST_WORDS} words."
    if TEST not in parts:
        yield "There is no test part, which UD requires."
    elif words >= LEAST_TO_SPLIT:
        if parts[TEST].words < LEAST_TEST:
            yield f"UD recommends {LEAST_TEST:,} words or more for the test part."
        if missing := [part for part in (TRAIN, DEV) if part not in parts]:
            yield f"There is no {' or '.join(missing)} part, which UD recommends at this size."


def _count_divided(groups: Sequence[object], parts: Sequence[str]) -> int:
    """How many of the groups have sentences in several parts."""
    parts_of_group = Counter(group for group, _ in set(zip(groups, parts)))
    return sum(count > 1 for count in parts_of_group.values())
