"""Scoring a network's examples with the scorers of `evaluation`."""

from collections.abc import Collection

from ...evaluation import Scores, score_segments, score_sentences, score_trees
from ...evaluation.scoring.scores import accuracy
from ..data.examples import Example, to_sentence, to_tree
from ..settings.base import TAG_COLUMNS, Settings

REPORTED = {
    "dependencies": ("uas", "las"),
    "phrases": ("f1", "function_accuracy"),
    **{column: (column,) for column in TAG_COLUMNS},
    "lemma": ("lemma",),
    "segments": ("boundary_f1", "character_accuracy", "word_accuracy"),
}
_IN_CURVES = REPORTED | {"segments": ("boundary_f1",)}
_DECIDING = ("las", "f1")


def scores_by_structure(gold: list[Example], predicted: list[Example], settings: Settings) -> dict[str, Scores]:
    """Each structure and each predicted column is scored on the sentences that have it."""
    scores = {}
    for name in REPORTED:
        pairs = [(ours, theirs) for ours, theirs in zip(gold, predicted) if _has(ours, name) and _has(theirs, name)]
        if pairs and name not in settings.input_columns:
            scores[name] = _scored(name, *zip(*pairs))
    if "phrases" in scores and not settings.functions:  # they were cut from the gold trees too
        scores["phrases"].unannotated = [*scores["phrases"].unannotated, "function_accuracy"]
    return scores


def _has(example: Example, name: str) -> bool:
    if name == "dependencies":
        return example.arcs is not None
    if name == "phrases":
        return example.chains is not None
    return name in example.tags


def _scored(name: str, gold: Collection[Example], predicted: Collection[Example]) -> Scores:
    if name == "dependencies":
        wanted = [to_sentence(Example(example.forms, arcs=example.arcs)) for example in gold]
        found = [to_sentence(Example(example.forms, arcs=example.arcs)) for example in predicted]
        return score_sentences(wanted, found)
    if name == "phrases":
        return score_trees(map(to_tree, gold), map(to_tree, predicted))
    if name == "segments":
        scores = score_segments(map(to_sentence, gold), map(to_sentence, predicted))
        scores.metrics = scores.metrics | {"boundary_f1": scores.metrics["f1"]}
        return scores
    rows = [
        [sum(map(str.__eq__, ours.tags[name], theirs.tags[name])), len(ours)] for ours, theirs in zip(gold, predicted)
    ]
    return Scores({name: accuracy(name.upper(), "right", "words")}, ["right", "words"], rows, "")


def headline(gold: list[Example], predicted: list[Example], settings: Settings) -> dict[str, float]:
    """The figures of a learning curve, and under `selection` the one that picks the best epoch."""
    figures = {
        key: scores[key]
        for name, scores in scores_by_structure(gold, predicted, settings).items()
        for key in _IN_CURVES[name]
        if key not in scores.unannotated
    }
    deciding = [figures[key] for key in _DECIDING if key in figures] or list(figures.values())
    return figures | {"selection": sum(deciding) / len(deciding)}
