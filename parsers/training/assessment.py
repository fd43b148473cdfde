"""Scoring a network's examples with the scorers of `evaluation`."""

from ...evaluation import Scores, score_segments, score_sentences, score_trees
from ...evaluation.scoring.scores import accuracy
from ..data.examples import TAG_COLUMNS, Example, to_sentence, to_tree
from ..recipes.recipe import Recipe

REPORTED = {
    "dependencies": ("uas", "las"),
    "phrases": ("f1", "function_accuracy"),
    **{column: (column,) for column in TAG_COLUMNS},
    "segments": ("boundary_f1", "character_accuracy", "word_accuracy"),
}


def scores_by_structure(gold: list[Example], predicted: list[Example], recipe: Recipe) -> dict[str, Scores]:
    """Each structure and each predicted column is scored on the sentences that have it."""
    scores = {}
    if pairs := [pair for pair in zip(gold, predicted) if pair[0].arcs and pair[1].arcs]:
        wanted, found = ([to_sentence(Example(own.forms, arcs=own.arcs)) for own in side] for side in zip(*pairs))
        scores["dependencies"] = score_sentences(wanted, found)
    if pairs := [pair for pair in zip(gold, predicted) if pair[0].chains is not None and pair[1].chains is not None]:
        scores["phrases"] = score_trees((to_tree(g) for g, _ in pairs), (to_tree(p) for _, p in pairs))
        if not recipe.functions:  # they were cut from the gold trees too
            scores["phrases"].unannotated = [*scores["phrases"].unannotated, "function_accuracy"]
    for column in (column for column in (*TAG_COLUMNS, "segments") if column not in recipe.input_columns):
        if not (pairs := [pair for pair in zip(gold, predicted) if column in pair[0].tags and column in pair[1].tags]):
            continue
        if column == "segments":
            scores[column] = score_segments((to_sentence(g) for g, _ in pairs), (to_sentence(p) for _, p in pairs))
            scores[column].metrics = scores[column].metrics | {"boundary_f1": scores[column].metrics["f1"]}
        else:
            rows = [[sum(map(str.__eq__, g.tags[column], p.tags[column])), len(g)] for g, p in pairs]
            scores[column] = Scores({column: accuracy(column.upper(), "right", "words")}, ["right", "words"], rows, "")
    return scores


def headline(gold: list[Example], predicted: list[Example], recipe: Recipe) -> dict[str, float]:
    """The figures of a learning curve, and under `selection` the one that picks the best epoch."""
    figures = {
        key: scores[key]
        for name, scores in scores_by_structure(gold, predicted, recipe).items()
        for key in REPORTED[name][: 1 if name == "segments" else None]
        if key not in scores.unannotated
    }
    deciding = [figures[key] for key in ("las", "f1") if key in figures] or list(figures.values())
    return figures | {"selection": sum(deciding) / len(deciding)}
