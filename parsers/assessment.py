"""Scoring a network's examples with the scorers of `evaluation`."""

from ..evaluation import Scores, score_sentences, score_trees
from .examples import Example, to_sentence, to_tree

REPORTED = {"dependencies": ("uas", "las"), "phrases": ("f1", "function_accuracy")}


def scores_by_structure(gold: list[Example], predicted: list[Example], functions: bool) -> dict[str, Scores]:
    """Each structure is scored on the sentences that have it."""
    scores = {}
    if pairs := [pair for pair in zip(gold, predicted) if pair[0].arcs and pair[1].arcs]:
        scores["dependencies"] = score_sentences((to_sentence(g) for g, _ in pairs), (to_sentence(p) for _, p in pairs))
    if pairs := [pair for pair in zip(gold, predicted) if pair[0].chains is not None and pair[1].chains is not None]:
        scores["phrases"] = score_trees((to_tree(g) for g, _ in pairs), (to_tree(p) for _, p in pairs))
        if not functions:  # they were cut from the gold trees too
            scores["phrases"].unannotated = [*scores["phrases"].unannotated, "function_accuracy"]
    return scores


def headline(gold: list[Example], predicted: list[Example], columns: list[str], functions: bool) -> dict[str, float]:
    """The figures of a learning curve, and under `selection` the one that picks the best epoch."""
    figures = {
        key: scores[key]
        for name, scores in scores_by_structure(gold, predicted, functions).items()
        for key in REPORTED[name]
        if key not in scores.unannotated
    }
    for column in columns:
        if right := [a == b for g, p in zip(gold, predicted) for a, b in zip(g.tags.get(column, ()), p.tags[column])]:
            figures[column] = 100 * sum(right) / len(right)
    deciding = [figures[key] for key in ("las", "f1") if key in figures] or list(figures.values())
    return figures | {"selection": sum(deciding) / len(deciding)}
