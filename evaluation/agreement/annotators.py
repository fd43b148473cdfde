"""Agreement between annotators of dependencies."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations
from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.files.reading import Paths
from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import Sentence
from ...treebanks.pairing.by_words import group_by_words
from ...treebanks.support.arguments import require, require_number
from ...treebanks.support.errors import DataError, UsageError, suggest
from ...treebanks.support.streams import PathLike
from ..report.export import as_text
from ..scoring.files import Sources, named, read_system_sentences
from ..scoring.significance import SAMPLES, SEED, require_resampling
from ..settings import Settings, given
from .coefficients import ABSENT, BANDS, Codes, Estimate, band, chance_corrected

Group = dict[str, Sentence]  # one sentence, by annotator
ASPECTS = {"heads": "uas", "labels": "la", "both": "las"}


@dataclass
class Agreement:
    """`overall` is empty for two annotators. `unmatched` has the sentences that only one annotator has."""

    pairs: pd.DataFrame
    overall: pd.DataFrame
    relations: pd.DataFrame
    disputed: pd.DataFrame
    unmatched: pd.DataFrame
    signature: str

    def tables(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in ("pairs", "overall", "relations", "disputed", "unmatched")}

    def as_dict(self) -> dict[str, Any]:
        """Ready for JSON. The top level has the means over all pairs of annotators."""
        means = self.pairs.groupby("aspect")[["agreement", "kappa"]].mean().round(6)
        top = {ASPECTS[str(aspect)]: value for aspect, value in means["agreement"].items()}
        top |= {f"kappa_{aspect}": value for aspect, value in means["kappa"].items()}
        tables = {name: table.round(6).to_dict("records") for name, table in self.tables().items()}
        return {**top, **tables, "signature": self.signature}

    def text(self, rows: int = 10) -> str:
        require_number(rows, "rows", 0)
        titles = {
            "pairs": "Pairs: agreement in % (heads = UAS, labels = label accuracy, both = LAS) and Cohen's kappa",
            "overall": "All annotators",
            "relations": "Agreement on each relation, in %",
            "disputed": f"Disputed sentences, worst first ({len(self.disputed):,})",
            "unmatched": f"Sentences left out, since only one annotator has them ({len(self.unmatched):,})",
        }
        parts = []
        for name, table in self.tables().items():
            if len(table):
                shown = table.head(rows) if name in ("disputed", "unmatched") else table
                body = as_text(shown.drop(columns="text", errors="ignore")).to_string(index=False)
                parts.append(f"{titles[name]}\n{body}")
        return "\n\n".join([*parts, self.signature])

    def __str__(self) -> str:
        return self.text()


def group_sentences(annotations: Mapping[str, Iterable[Sentence]]) -> list[Group]:
    """Sentences go together if their ids and words agree. A file that shares no id with others goes by words alone."""
    return group_by_words({name: _covered(sentences) for name, sentences in annotations.items()})


def _covered(sentences: Iterable[Sentence]) -> list[Sentence]:
    """A sentence without any head is one that this annotator did not cover."""
    return [require_tree(sentence) for sentence in sentences if any(word.head is not None for word in sentence.words)]


def _codes(groups: list[Group], names: list[str], settings: Settings) -> tuple[dict[str, Codes], Codes, list[str]]:
    """For each aspect, [words, annotators] category numbers; each word's sentence; and the relations' names."""
    heads: list[list[int]] = [[] for _ in names]
    labels: list[list[int]] = [[] for _ in names]
    relations: dict[str, int] = {}
    sentences = []
    for number, group in enumerate(groups):
        counted = [
            i
            for i, words in enumerate(zip(*(sentence.words for sentence in group.values())))
            if settings.punctuation or not any(map(settings.is_punctuation, words))
        ]
        sentences += [number] * len(counted)
        for name, own_heads, own_labels in zip(names, heads, labels):
            words = [group[name].words[i] for i in counted] if name in group else []
            # A head's category is its signed distance from the word: odd numbers back, even ones on, 0 the root.
            own_heads += [(w.head and 2 * abs(w.head - w.id) - (w.head < w.id)) or 0 for w in words] or [ABSENT] * len(
                counted
            )
            own_labels += [relations.setdefault(settings.relation_of(w), len(relations)) for w in words] or [
                ABSENT
            ] * len(counted)
    head_codes, label_codes = np.array(heads, np.int64).T, np.array(labels, np.int64).T
    both = np.where(head_codes == ABSENT, ABSENT, head_codes * len(relations) + label_codes)
    return {"heads": head_codes, "labels": label_codes, "both": both}, np.array(sentences, np.int64), list(relations)


def _columns(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip([name, f"{name}_low", f"{name}_high"], estimate))


def agree(
    annotators: Paths | Mapping[str, PathLike],
    settings: Settings | None = None,
    *,
    samples: int = SAMPLES,
    seed: int = SEED,
    bands: str = "landis-koch",
) -> Agreement:
    """Agreement between two or more files, on the sentences that at least two of them have."""
    settings = given(settings).for_dependencies()
    files = named(annotators)
    require_resampling(samples, seed)
    if len(files) < 2:
        raise UsageError("agreement needs two files or more")
    if require(bands, str, "bands") not in BANDS:
        raise UsageError(f"unknown bands '{bands}'; {suggest(bands, BANDS)}")
    sources = Sources(settings.tagset_file)
    annotations = {name: sources.watch(read_system_sentences(path, settings)) for name, path in files.items()}
    result = agreement_of(group_sentences(annotations), files, settings, samples, seed, bands)
    for table in result.tables().values():
        table.attrs["inputs"] = sources.paths()  # which `write_tables` does not replace
    return result


def agreement_of(
    everything: list[Group],
    files: Mapping[str, PathLike],
    settings: Settings,
    samples: int = SAMPLES,
    seed: int = SEED,
    bands: str = "landis-koch",
) -> Agreement:
    groups, names = [group for group in everything if len(group) > 1], list(files)
    if not settings.punctuation:
        settings = settings.with_tagset_of(sentence for group in groups for sentence in group.values())
    codes, sentences, relations = _codes(groups, names, settings)
    present = codes["heads"] != ABSENT
    for name, has_any in zip(names, present.any(0)):
        if not has_any:
            raise DataError(os.fspath(files[name]), 0, "no sentence here has the id and words of one in another file")
    pairs, overall = [], []
    for a, b in combinations(range(len(names)), 2):
        shared = present[:, a] & present[:, b]
        for aspect in ASPECTS if shared.any() else ():
            observed, kappa = chance_corrected(
                "cohen", codes[aspect][shared][:, [a, b]], sentences[shared], samples, seed
            )
            sizes = {"sentences": len(np.unique(sentences[shared])), "words": int(shared.sum()), "aspect": aspect}
            figures = _columns("agreement", Estimate(*(100 * x for x in observed))) | _columns("kappa", kappa)
            pairs.append({"first": names[a], "second": names[b], **sizes, **figures, "band": band(kappa.value, bands)})
    for kind, title, used in [
        ("fleiss", "Fleiss' kappa", present.all(1)),
        ("alpha", "Krippendorff's alpha", present.any(1)),
    ]:
        for aspect in ASPECTS if len(names) > 2 and used.any() else ():
            _, value = chance_corrected(kind, codes[aspect][used], sentences[used], samples, seed)
            row = {"coefficient": title, "aspect": aspect, "words": int(used.sum())}
            overall.append({**row, **_columns("value", value), "band": band(value.value, bands)})
    signature = settings.signature("agreement", heads="offsets", bands=bands, samples=samples, seed=seed)
    tables = _by_relation(codes, relations), _disputed(groups, codes, sentences), _unmatched(everything)
    return Agreement(pd.DataFrame(pairs), pd.DataFrame(overall), *tables, signature)


def _by_relation(codes: dict[str, Codes], relations: list[str]) -> pd.DataFrame:
    """Of the times that one annotator used a relation, how often another used it for that word too."""
    labels, uses = codes["labels"], []
    for a, b in permutations(range(labels.shape[1]), 2):
        same = {aspect: 100.0 * (codes[aspect][:, a] == codes[aspect][:, b]) for aspect in ("labels", "both")}
        uses.append(pd.DataFrame({"relation": labels[:, a], **same})[(labels[:, [a, b]] != ABSENT).all(1)])
    table: pd.DataFrame = pd.concat(uses).groupby("relation").mean()
    table.insert(0, "uses", np.bincount(labels[labels != ABSENT])[table.index])
    table.insert(0, "relation", [relations[code] for code in table.index])
    return table.reset_index(drop=True).sort_values(["uses", "relation"], ascending=[False, True], ignore_index=True)


def _disputed(groups: list[Group], codes: dict[str, Codes], sentences: Codes) -> pd.DataFrame:
    counts = {
        aspect: np.bincount(
            sentences, ((own != own.max(1, keepdims=True)) & (own != ABSENT)).any(1), len(groups)
        ).astype(int)
        for aspect, own in codes.items()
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


def _unmatched(groups: list[Group]) -> pd.DataFrame:
    holders = defaultdict(set)
    for group in groups:
        for name, sentence in group.items():
            holders[sentence.id].add(name)
    rows = [
        (
            name,
            s.id or "",
            f"{s.file}:{s.line}",
            "its words differ" if s.id and len(holders[s.id]) > 1 else "not covered by others",
        )
        for group in groups
        if len(group) == 1
        for name, s in group.items()
    ]
    table = pd.DataFrame(rows, columns=["annotator", "sentence", "place", "reason"])
    return table.sort_values("reason", kind="stable", ignore_index=True)
