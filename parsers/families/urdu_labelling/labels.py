"""The labels that a word gets: one for each task."""

from ....converters.linearizers import dependency_scheme, phrase_scheme
from ...data.examples import Example
from .settings import LabellingSettings

UNARY = "unary-labels"
PHRASE = "phrase-labels"
DEPENDENCY = "dependency-labels"
TASKS = {UNARY: "phrases", PHRASE: "phrases", DEPENDENCY: "dependencies"}  # each with the structure that it is part of


def gold_labels(example: Example, settings: LabellingSettings) -> dict[str, list[str]]:
    """Encoded once, and kept with the example."""
    if example.labels is None:
        labels = {}
        if example.chains is not None:
            labels[UNARY], labels[PHRASE] = phrase_scheme(settings.phrase_scheme).encode(example.chains, len(example))
        if example.arcs:
            scheme = dependency_scheme(settings.dependency_scheme)
            labels[DEPENDENCY] = scheme.encode(example.arcs, example.column(settings.pos))
        example.labels = labels
    return example.labels
