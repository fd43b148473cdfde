"""The tables of an agreement study, each from the annotators' judgements."""

from collections import defaultdict
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
import pandas as pd

from .coefficients import ABSENT, Codes, Estimate, Flags, band, chance_corrected
from .judgements import Group, Judgements


class Method(NamedTuple):
    """How intervals are drawn, and coefficients put into words."""

    samples: int
    seed: int
    bands: str


def _columns(name: str, estimate: Estimate, scale: int = 1) -> dict[str, float]:
    return {name: scale * estimate.value, f"{name}_low": scale * estimate.low, f"{name}_high": scale * estimate.high}


def by_pair(judgements: Judgements, annotators: list[str], method: Method) -> pd.DataFrame:
    present = judgements.present
    rows = []
    for a, b in combinations(range(len(annotators)), 2):
        shared = present[:, a] & present[:, b]
        if not shared.any():
            continue
        sentences = judgements.sentences[shared]
        for aspect, codes in judgements.codes.items():
            pair_codes = codes[shared][:, [a, b]]
            observed, kappa = chance_corrected("cohen", pair_codes, sentences, method.samples, method.seed)
            rows.append(
                {
                    "first": annotators[a],
                    "second": annotators[b],
                    "sentences": len(np.unique(sentences)),
                    "words": len(sentences),
                    "aspect": aspect,
                    **_columns("agreement", observed, scale=100),
                    **_columns("kappa", kappa),
                    "band": band(kappa.value, method.bands),
                }
            )
    return pd.DataFrame(rows)


def overall(judgements: Judgements, method: Method) -> pd.DataFrame:
    """For three annotators or more. Fleiss' kappa can use only the words that all of them covered."""
    present = judgements.present
    coefficients = [("fleiss", "Fleiss' kappa", present.all(1)), ("alpha", "Krippendorff's alpha", present.any(1))]
    rows = []
    for kind, title, used in coefficients:
        if present.shape[1] <= 2 or not used.any():
            continue
        for aspect, codes in judgements.codes.items():
            _, estimate = chance_corrected(kind, codes[used], judgements.sentences[used], method.samples, method.seed)
            row = {"coefficient": title, "aspect": aspect, "words": int(used.sum())}
            rows.append({**row, **_columns("value", estimate), "band": band(estimate.value, method.bands)})
    return pd.DataFrame(rows)


def by_relation(judgements: Judgements) -> pd.DataFrame:
    """Of the times that one annotator used a relation, how often another used it for that word too."""
    codes = judgements.codes
    labels = codes["labels"]
    uses = []
    for a, b in permutations(range(labels.shape[1]), 2):
        same = {aspect: 100.0 * (codes[aspect][:, a] == codes[aspect][:, b]) for aspect in ("labels", "both")}
        uses.append(pd.DataFrame({"relation": labels[:, a], **same})[(labels[:, [a, b]] != ABSENT).all(1)])
    table: pd.DataFrame = pd.concat(uses).groupby("relation").mean()
    table.insert(0, "uses", np.bincount(labels[labels != ABSENT])[table.index])
    table.insert(0, "relation", [judgements.relations[code] for code in table.index])
    return table.reset_index(drop=True).sort_values(["uses", "relation"], ascending=[False, True], ignore_index=True)


def _is_disputed(codes: Codes) -> Flags:
    """For each word, whether those who covered it differ."""
    return np.asarray(((codes != codes.max(1, keepdims=True)) & (codes != ABSENT)).any(1))


def disputed(groups: list[Group], judgements: Judgements) -> pd.DataFrame:
    sentences = judgements.sentences
    counts = {
        aspect: np.bincount(sentences, _is_disputed(codes), len(groups)).astype(int)
        for aspect, codes in judgements.codes.items()
    }
    firsts = [next(iter(group.values())) for group in groups]
    table = pd.DataFrame({
        "sentence": [sentence.id or "" for sentence in firsts],
        "place": [f"{sentence.file}:{sentence.line}" for sentence in firsts],
        "words": np.bincount(sentences, minlength=len(groups)),
        "disputed": counts["both"], "heads": counts["heads"], "labels": counts["labels"],
        "text": [" ".join(sentence.forms) for sentence in firsts],
    })  # fmt: skip
    return table[table["disputed"] > 0].sort_values(["disputed", "words"], ascending=[False, True], ignore_index=True)


def unmatched(groups: list[Group]) -> pd.DataFrame:
    holders = defaultdict(set)  # the annotators who have each id
    for group in groups:
        for name, sentence in group.items():
            holders[sentence.id].add(name)
    rows = []
    for group in groups:
        if len(group) == 1:
            [(name, sentence)] = group.items()
            others_have_id = sentence.id and len(holders[sentence.id]) > 1
            reason = "its words differ" if others_have_id else "not covered by others"
            rows.append((name, sentence.id or "", f"{sentence.file}:{sentence.line}", reason))
    table = pd.DataFrame(rows, columns=["annotator", "sentence", "place", "reason"])
    return table.sort_values("reason", kind="stable", ignore_index=True)
