"""What a system predicted, by the comment `# predicted = XPOS HEAD DEPREL`. Its other columns are copies."""

from collections.abc import Collection, Iterable, Mapping

from ...treebanks.model.sentences import comment_values

# A conversion keeps its tree's comments, and makes these columns from each part of the tree.
_CONVERTED = {"PHRASES": ("HEAD", "DEPREL"), "TAGS": ("XPOS", "UPOS", "FEATS", "LEMMA")}


class Predictions:
    """A column counts as predicted if every sentence that has the comment names it."""

    def __init__(self) -> None:
        self.are_named = False  # whether any comment has named them
        self._columns: set[str] | None = None
        self._seen: set[str] = set()

    def note(self, comments: Iterable[str]) -> None:
        for comment in comments:
            if "predicted" not in comment or comment in self._seen:
                continue
            value = comment_values([comment]).get("predicted")
            if value is None:
                continue
            self._seen.add(comment)
            self.are_named = True
            named = set(value.split())
            if named <= _CONVERTED.keys():
                named |= {column for part in named for column in _CONVERTED[part]}
            self._columns = named if self._columns is None else self._columns & named

    def has(self, *columns: str) -> bool:
        return self._columns is None or self._columns.issuperset(columns)

    def lacking(self, needs: Mapping[str, Collection[str]]) -> list[str]:
        """Of the metrics, each with the columns that it needs, those that need a copied column."""
        return [key for key, columns in needs.items() if not self.has(*columns)]
