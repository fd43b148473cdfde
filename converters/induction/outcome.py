"""What induction says when it ends: how much it used, and how well the pack does."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...evaluation.scoring.scores import Scores
from ...treebanks.model.sentences import Sentence
from ...treebanks.pairing.sameness import Item, Share
from ...treebanks.support.errors import DataError, excerpt, plural
from .evidence.samples import MAX_WORDS

if TYPE_CHECKING:
    from .extending.suggestions import Suggestion

_COLUMNS = {"las": "LAS", "uas": "UAS", "upos": "UPOS", "xpos": "XPOS", "feats": "features", "lemmas": "lemmas"}
_SHOWN = 3
_RULES_SHOWN = 25


@dataclass
class Extension:
    """What rules on top of a pack have done. Words are counted in the sentences that were learnt from."""

    suggestions: list["Suggestion"]
    is_at_its_limit: bool
    restated: list[str]  # the inherited rules with an example that the learnt ones overrule
    las_before: float
    held_out_before: Scores | None
    wrong_before: int  # words that differ from the gold file, in any field that it has
    wrong: int

    def lines(self) -> list[str]:
        lines = [f"  {suggestion}" for suggestion in self.suggestions[:_RULES_SHOWN]]
        if len(self.suggestions) > _RULES_SHOWN:
            lines.append("  ... (post.yaml has the counts of all)")
        lines.append(f"Words that differ from the gold file: {self.wrong:,} (before: {self.wrong_before:,}).")
        if self.is_at_its_limit and self.wrong:
            lines.append("That is as many rules as were allowed; --max-rules allows more.")
        if self.restated:
            lines.append(f"The new rules overrule an example of: {', '.join(self.restated)}.")
        return lines


@dataclass
class Induction:
    """The held-out scores are those of rules learnt without those sentences.

    The pack written is learnt from all, unless there are more than can be used.
    """

    rules: int
    pairs: int  # the sentences learnt from
    las: float
    held_out: int
    held_out_scores: Scores | None
    trees: int
    unpaired: list[DataError]  # the trees that the gold file lacks
    gold: Share  # of the sound gold sentences
    unused_gold: list[DataError]
    set_aside: list[DataError]  # broken sentences, of either file
    beyond_the_sample: int = 0  # pairs
    extension: Extension | None = None

    @property
    def held_out_las(self) -> float | None:
        return self.held_out_scores["las"] if self.held_out_scores else None

    def __str__(self) -> str:
        lines = self._use()
        before = f" (before: {self.extension.las_before:.2f})" if self.extension else ""
        learnt = f"Learnt {plural(self.rules, 'rule')} from {plural(self.pairs, 'sentence')}"
        lines.append(f"{learnt}, on which LAS is {self.las:.2f}{before}.")
        if self.extension:
            lines += self.extension.lines()
        if scores := self.held_out_scores:
            figures = [self._figure(scores, key) for key in _COLUMNS if key in scores.scored]
            lines.append(f"On {plural(self.held_out, 'sentence')} held out from learning: {', '.join(figures)}.")
        return "\n".join(lines)

    def _use(self) -> list[str]:
        """On top of a pack, most of the source is meant to be without gold."""
        noun = "source sentences" if self.extension else "trees"
        lines = [f"Used {self.trees - len(self.unpaired):,} of {self.trees:,} {noun}; of the gold file, {self.gold}."]
        lines += _listed(self.set_aside, "broken sentence", "set aside")
        if not self.extension:
            lines += _listed(self.unpaired, "tree", "without gold words")
        lines += _listed(self.unused_gold, "gold sentence", "without a tree")
        if self.beyond_the_sample:
            lines.append(f"  Rules are learnt from a sample of at most {MAX_WORDS:,} words.")
        return lines

    def _figure(self, scores: Scores, key: str) -> str:
        before = self.extension and self.extension.held_out_before
        figure = f"{_COLUMNS[key]} {scores[key]:.2f}"
        if before and key in before.scored and before[key] != scores[key]:
            return f"{figure} (before: {before[key]:.2f})"
        return figure


def without_partner(items: Iterable[Item]) -> list[DataError]:
    return [DataError(item.file, item.line, excerpt(" ".join(item.forms))) for item in items]


def gold_share(gold: list[Sentence], used: Collection[int], shared_words: int) -> Share:
    return Share(shared_words, sum(len(sentence.words) for sentence in gold), len(used), len(gold))


def _listed(errors: list[DataError], noun: str, fate: str) -> list[str]:
    if not errors:
        return []
    lines = [f"  {plural(len(errors), noun)} {fate}:", *(f"    {error}" for error in errors[:_SHOWN])]
    return [*lines, "    ..."] if len(errors) > _SHOWN else lines
