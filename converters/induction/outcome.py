"""What induction says when it ends: how much it used, and how well the pack does."""

from dataclasses import dataclass

from ...evaluation.scoring.scores import Scores
from ...treebanks.pairing.sameness import Share
from ...treebanks.support.errors import DataError, plural

_COLUMNS = {"las": "LAS", "uas": "UAS", "upos": "UPOS", "xpos": "XPOS", "feats": "features", "lemmas": "lemmas"}
_SHOWN = 3


@dataclass
class Induction:
    """The held-out scores are those of rules learnt without those sentences. The pack written is learnt from all."""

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

    @property
    def held_out_las(self) -> float | None:
        return self.held_out_scores["las"] if self.held_out_scores else None

    def __str__(self) -> str:
        lines = [f"Used {self.trees - len(self.unpaired):,} of {self.trees:,} trees; of the gold file, {self.gold}."]
        lines += _listed(self.set_aside, "broken sentence", "set aside")
        lines += _listed(self.unpaired, "tree", "without gold words")
        lines += _listed(self.unused_gold, "gold sentence", "without a tree")
        lines.append(
            f"Learnt {self.rules} rules from {plural(self.pairs, 'sentence')}, on which LAS is {self.las:.2f}."
        )
        if scores := self.held_out_scores:
            figures = [f"{title} {scores[key]:.2f}" for key, title in _COLUMNS.items() if key in scores.scored]
            lines.append(f"On {plural(self.held_out, 'sentence')} held out from learning: {', '.join(figures)}.")
        return "\n".join(lines)


def _listed(errors: list[DataError], noun: str, fate: str) -> list[str]:
    if not errors:
        return []
    lines = [f"  {plural(len(errors), noun)} {fate}:", *(f"    {error}" for error in errors[:_SHOWN])]
    return [*lines, "    ..."] if len(errors) > _SHOWN else lines
