"""The comments by which a parse says what made it, and which of its annotation is predicted."""

from collections.abc import Collection, Iterable

from ...treebanks.model.sentences import comment_key, comment_values
from ..data.examples import Example

COLUMN_NAMES = {"lemma": "LEMMA", "upos": "UPOS", "xpos": "XPOS", "feats": "FEATS", "segments": "MSeg"}
_ORDER = ("LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MSeg", "TAGS", "PHRASES")


def predicted_before(comments: list[str]) -> set[str]:
    return set(comment_values(comments).get("predicted", "").split())


def predicted_in_sentence(result: Example, input_columns: Collection[str]) -> set[str]:
    names = {COLUMN_NAMES[column] for column in result.tags if column not in input_columns}
    return names | {"HEAD", "DEPREL"} if result.arcs else names


def predicted_in_tree(result: Example, input_columns: Collection[str], earlier: Collection[str] = ()) -> set[str]:
    """`earlier` is what was predicted in the input, whose tags the tree may carry over."""
    column = result.tree_column
    carried = "TAGS" in earlier or COLUMN_NAMES[column] in earlier
    if column in result.tags and (carried or column not in input_columns):
        return {"TAGS", "PHRASES"}
    return {"PHRASES"}


def in_order(names: Iterable[str]) -> list[str]:
    """Those of columns, each once."""
    distinct = set(names)
    return [name for name in _ORDER if name in distinct] + sorted(distinct - set(_ORDER))


def _is_signature(comment: str) -> bool:
    return "=" in comment and comment_key(comment) in ("parser", "predicted")


def signed(comments: list[str], parser: str, predicted: Collection[str]) -> list[str]:
    """The comments, with this parse's two in place of an earlier one's."""
    kept = [comment for comment in comments if not _is_signature(comment)]
    return [*kept, f"# parser = {' '.join(parser.split())}", f"# predicted = {' '.join(in_order(predicted))}".rstrip()]
