"""What the error analyses of both kinds of tree share: systems side by side, breakdowns and confusion tables."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing
from ...treebanks.model.sentences import Sentence, comment_values
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import each, require, require_number
from ...treebanks.support.errors import DataError, UsageError, suggest
from ..scoring.scores import Scores
from ..scoring.significance import SAMPLES, SEED, compare, intervals
from ..settings import Settings
from .categories import NONE, categories, coded, length_bins
from .word_differences import WordDifference

CHANGES = ["both wrong", "fixed", "broke", "both right"]
_NO_CATEGORY = -1  # as pandas codes it


class Comparison(NamedTuple):
    """A gold tree and what one system has in its place, with their differences marked on both."""

    gold: Drawing
    drawings: list[Drawing]  # none if the parse failed, and several if the system cut the sentence
    partners: list[list[int]] | None = None  # the gold id of each word of each drawing, unless that is its own id
    differences: Sequence[WordDifference] = ()


class Analysis(ABC):
    """Systems against one gold file.

    `frames[level][system]` has a row for each word or bracket, with its sentence, its words from `start` to `end`
    (counted from 0), what is right about it, and a categorical column for each dimension that has been asked for.
    """

    LEVEL: ClassVar[str]  # that of the breakdowns
    HEADLINE: ClassVar[tuple[str, ...]]
    TAGGING: ClassVar[str]  # the metric of the tags in the confusion table `pos`
    DIMENSIONS: ClassVar[tuple[str, ...]]
    CONFUSIONS: ClassVar[dict[str, tuple[str, str, str]]]  # for each: the level, the gold column and the system's

    def __init__(self, gold: Sequence[Sentence | Tree], settings: Settings, bin_width: int) -> None:
        require_number(bin_width, "bin_width", 1)
        self.gold = gold
        self.settings = settings
        self.bin_width = bin_width
        self.inputs: tuple[str, ...] = ()  # the files that it was made from
        self.scores: dict[str, Scores] = {}
        self.frames: dict[str, dict[str, pd.DataFrame]] = {}

    @property
    def systems(self) -> list[str]:
        return list(self.scores)

    def _add_system(self, name: str, scores: Scores, file: str) -> None:
        if self.HEADLINE[0] in scores.unpredicted:
            problem = (
                "its comment `# predicted` says that this file's structure was copied, so it has no errors to show"
            )
            raise DataError(file, 0, f"{problem}; use `score` for its other columns")
        self.scores[name] = scores

    def has_tags(self, system: str) -> bool:
        """Whether the system's tags are its own, and not copies."""
        return self.TAGGING not in self.scores[system].unpredicted

    def confusions(self) -> list[tuple[str, str]]:
        """The dimension and the system of each confusion table that there is."""
        pairs = [(dimension, system) for dimension in self.CONFUSIONS for system in self.systems]
        return [(dimension, system) for dimension, system in pairs if dimension != "pos" or self.has_tags(system)]

    def _sourced(self, table: pd.DataFrame) -> pd.DataFrame:
        """`write_tables` replaces no file that a table names as its input."""
        table.attrs["inputs"] = self.inputs
        return table

    @abstractmethod
    def _measure(self, groups: Any) -> pd.DataFrame:
        """The counts and scores of a grouped frame."""

    @abstractmethod
    def comparisons(self, sentence: int) -> Iterator[Comparison | None]:
        """One for each system. None if it has the gold tree."""

    @abstractmethod
    def gold_drawing(self, sentence: int) -> Drawing: ...

    def _extra_dimension(self, name: str, system: str) -> pd.Categorical | None:
        return None

    def require(self, dimension: str) -> None:
        """Add the dimension's column, unless it is there."""
        require(dimension, str, "dimension")
        for system, frame in self.frames[self.LEVEL].items():
            if dimension not in frame or not isinstance(frame[dimension].dtype, pd.CategoricalDtype):
                frame[dimension] = self._column(dimension, system)

    def _column(self, dimension: str, system: str) -> pd.Categorical:
        kind, _, argument = dimension.partition(":")
        sentences = self.frames[self.LEVEL][system]["sentence"].to_numpy()
        if kind == "length" and (not argument or (argument.isdecimal() and int(argument) > 0)):
            lengths = np.array([len(item.words) for item in self.gold])
            return length_bins(lengths[sentences], int(argument or self.bin_width))
        if kind == "comment" and argument:
            return categories(np.array(self._comments(argument), object)[sentences])
        column = self._extra_dimension(dimension, system)
        if column is None:
            raise UsageError(f"there is no breakdown by '{dimension}'; {suggest(dimension, self.DIMENSIONS)}")
        return column

    def _comments(self, key: str) -> list[str]:
        """A comment holds for its sentence; in a document's first sentence, for the rest of the document too."""
        values = []
        inherited = NONE
        for item in self.gold:
            metadata = comment_values(item.comments)
            if any(comment.lstrip("# ").startswith("newdoc") for comment in item.comments):
                inherited = metadata.get(key, NONE)
            values.append(metadata.get(key, inherited))
        if set(values) == {NONE}:
            keys = {key for item in self.gold for key in comment_values(item.comments)}
            raise UsageError(f"no gold sentence has a comment '# {key} = ...'; {suggest(key, keys)}")
        return values

    def breakdown(self, *dimensions: str) -> pd.DataFrame:
        """A row for each system and each group of one dimension, or of several crossed."""
        dimensions = tuple(each(dimensions, str, "dimensions"))
        if not dimensions or len(set(dimensions)) < len(dimensions):
            raise UsageError("name one dimension, or different ones to cross")
        for dimension in dimensions:
            self.require(dimension)
        frames = self.frames[self.LEVEL]
        return self._stacked(
            {name: self._measure(frames[name].groupby(list(dimensions), observed=True)) for name in frames}
        )

    def _stacked(self, tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
        """One table, in which each group's systems stand together."""
        keys = [str(key) for key in next(iter(tables.values())).index.names]
        parts = [
            table.assign(system=name).set_index("system", append=True).reset_index() for name, table in tables.items()
        ]
        table = pd.concat([part.astype(dict.fromkeys(keys, str)) for part in parts], ignore_index=True)
        order = np.argsort(table.groupby(keys, sort=False).ngroup(), kind="stable")
        return self._sourced(table.iloc[order].reset_index(drop=True))

    def confusion(self, dimension: str, system: str | None = None) -> pd.DataFrame:
        """Counts, with gold values down and the system's across. By default, the first system's."""
        if require(dimension, str, "dimension") not in self.CONFUSIONS:
            raise UsageError(f"there is no confusion table for '{dimension}'; {suggest(dimension, self.CONFUSIONS)}")
        system = require(system or self.systems[0], str, "system")
        if system not in self.systems:
            raise UsageError(f"there is no system '{system}'; {suggest(system, self.systems)}")
        if (dimension, system) not in self.confusions():
            raise UsageError(f"'{system}' did not predict these tags, so it has no confusion table for them")
        level, *sides = self.CONFUSIONS[dimension]
        table = self.frames[level][system].groupby(sides, observed=True).size().unstack(fill_value=0)
        rows = list(map(str, table.index))
        columns = list(map(str, table.columns))
        table = pd.DataFrame(table.to_numpy(), pd.Index(rows, name="gold"), pd.Index(columns, name="system"))
        table = table.reindex(columns=pd.Index(dict.fromkeys([*rows, *columns]), name="system"), fill_value=0)
        return self._sourced(table)

    def _mark_changes(self, count: int) -> None:
        """Each system against the first, on the `count` gold rows, which come first in every frame."""
        frames = list(self.frames[self.LEVEL].values())
        was_right = frames[0]["right"].to_numpy()[:count]
        for frame in frames:
            is_right = frame["right"].to_numpy()[:count]
            codes = np.full(len(frame), _NO_CATEGORY)
            codes[:count] = np.ravel_multi_index((was_right, is_right), (2, 2))  # in the order of CHANGES
            frame["change"] = coded(codes, CHANGES)

    def changes(self, dimension: str) -> pd.DataFrame:
        """What each later system fixed and broke of the first one's gold arcs or brackets."""
        if len(self.systems) < 2:
            raise UsageError("changes need two systems or more")
        self.require(dimension)
        tables = {}
        for name in self.systems[1:]:
            frame = self.frames[self.LEVEL][name]
            counts = frame.groupby([dimension, "change"], observed=True).size().unstack(fill_value=0)
            table = pd.DataFrame({change: counts.get(change, 0) for change in ("fixed", "broke")}, counts.index)
            tables[name] = table.assign(net=table["fixed"] - table["broke"])
        return self._stacked(tables)

    def signature(self, samples: int = SAMPLES, seed: int = SEED) -> str:
        return f"{self.scores[self.systems[0]].signature}|samples:{samples}|seed:{seed}"

    def headline(self, samples: int = SAMPLES, seed: int = SEED) -> pd.DataFrame:
        """Every score with its interval; for each later system, also its difference from the first and the p-value."""
        rows = []
        first = self.scores[self.systems[0]]
        for name, scores in self.scores.items():
            ranges = intervals(scores, samples, seed)
            differences = compare(first, scores, samples, seed) if scores is not first else {}
            for key in scores.scored:
                low, high = ranges[key]
                row: dict[str, Any] = {"metric": key, "title": scores.metrics[key].title, "system": name}
                tested = zip(["difference", "difference_low", "difference_high", "p"], differences.get(key, ()))
                rows.append({**row, "score": scores[key], "low": low, "high": high, **dict(tested)})
        return self._sourced(pd.DataFrame(rows))


def percent(part: "pd.Series[Any]", whole: "pd.Series[Any]") -> "pd.Series[float]":
    """Not a number where the whole is 0."""
    return 100 * part / whole.where(whole > 0)


def with_precision_and_recall(table: pd.DataFrame) -> pd.DataFrame:
    gold, predicted, correct = table["gold"], table["predicted"], table["correct"]
    scores = {
        "precision": percent(correct, predicted),
        "recall": percent(correct, gold),
        "f1": percent(2 * correct, gold + predicted),
    }
    return table.assign(**scores)
