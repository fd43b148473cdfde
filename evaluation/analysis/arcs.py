"""Error analysis of dependencies, with a row for each gold word."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, draw_sentence
from ...treebanks.model.arcs import depths_of, nonprojective
from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import Sentence, Word, attributes, comparable
from ...treebanks.pairing.by_characters import UNMATCHED, Aligned, align
from ...treebanks.patterns.queries import Query
from ...treebanks.patterns.searching import Matcher
from ...treebanks.support.errors import UsageError, suggest
from ..scoring.dependencies import score_aligned
from ..settings import Settings
from .breakdowns import Analysis, percent, with_precision_and_recall
from .categories import NONE, binned, categories, coded, either

ROOT = "(root)"


class ArcAnalysis(Analysis):
    LEVEL = "words"
    HEADLINE = ("las", "uas", "la")
    TAGGING = "pos"
    DIMENSIONS = (
        "length", "length:WIDTH", "projectivity", "arc-projectivity", "pos", "head-pos", "coarse-pos",
        "coarse-head-pos", "arc-length", "direction", "depth", "relation", "construction", "range", "proper-nouns",
        "seen", "rule", "comment:KEY", "misc:KEY", "pattern:NAME",
    )  # fmt: skip
    CONFUSIONS = {name: ("words", name, f"system-{name}") for name in ("relation", "pos", "head-pos")}

    def __init__(
        self,
        gold: Iterable[Sentence],
        systems: Mapping[str, Iterable[Sentence]],
        settings: Settings,
        bin_width: int = 10,
        known_words: Collection[str] | None = None,
        patterns: Mapping[str, Query] | None = None,
    ) -> None:
        self._sentences = list(map(require_tree, gold))
        settings = settings.for_dependencies().with_tagset_of(self._sentences)
        super().__init__(self._sentences, settings, bin_width)
        self.known_words, self.patterns = known_words, dict(patterns or {})
        self._aligned = {name: list(align(self._sentences, map(require_tree, own))) for name, own in systems.items()}
        self._words = [word for sentence in self._sentences for word in sentence.words]
        self._counted = np.array([settings.punctuation or not settings.is_punctuation(word) for word in self._words])
        self._sizes = np.array([len(sentence.words) for sentence in self._sentences])
        self._firsts = np.repeat(np.cumsum(self._sizes) - self._sizes, self._sizes)  # the row of each word's word 1
        self._heads = np.array([word.head for word in self._words])
        self._tags = np.array([settings.pos_of(word) for word in self._words], object)
        shared = self._gold_frame()
        self.frames = {"words": {}}
        for name, aligned in self._aligned.items():
            self._add_system(name, score_aligned(aligned, settings), aligned[0].sources[0].file)
            frame = self._with_system(shared, aligned)[self._counted].reset_index(drop=True)
            if not self.has_tags(name):
                frame = frame.drop(columns=["system-pos", "tag_right"])
            self.frames["words"][name] = frame
        self._mark_changes(int(self._counted.sum()))

    def _head_tags(self, heads: Any, of_words: Any) -> Any:
        """For each of these heads, its gold tag or group, given that of each word."""
        tags = of_words[self._firsts + np.maximum(heads, 1) - 1]
        return np.where(heads > 0, tags, np.where(heads == UNMATCHED, NONE, ROOT))

    def _gold_frame(self) -> pd.DataFrame:
        tagset, heads, rows = self.settings.tagset, self._heads, np.arange(len(self._words))
        ids, sentence = rows - self._firsts + 1, np.repeat(np.arange(len(self._sizes)), self._sizes)
        depths, crossing = [], np.zeros(len(rows), bool)
        for first, own in zip(np.cumsum(self._sizes) - self._sizes, np.split(heads, np.cumsum(self._sizes)[:-1])):
            depths += depths_of(local := [0, *own.tolist()])[1:]
            for word in nonprojective(local):
                crossing[first + word - 1] = True
        deprels = [word.deprel for word in self._words]
        groups = np.array([self.settings.pos_group(word) for word in self._words], object)
        clauses = np.cumsum((heads == 0) | (categories(deprels, lambda r: str(tagset.heads_clause(r))) == "True"))
        ends = np.sort([rows, np.where(heads > 0, self._firsts + heads - 1, rows)], axis=0)
        long_range = clauses[np.maximum(ends[1] - 1, ends[0])] > clauses[ends[0]]
        proper = [tagset.is_proper_noun(tag, word.upos) for tag, word in zip(self._tags, self._words)]
        return pd.DataFrame({
            "sentence": sentence, "start": ids - 1, "end": ids,
            "projectivity": either(np.bincount(sentence, crossing)[sentence] > 0, "projective", "non-projective"),
            "arc-projectivity": either(crossing, "projective", "non-projective"),
            "pos": categories(self._tags),
            "head-pos": categories(self._head_tags(heads, self._tags)),
            "coarse-pos": categories(groups),
            "coarse-head-pos": categories(self._head_tags(heads, groups)),
            "arc-length": binned(ends[1] - ends[0], [0, 1, 2, 3, 4, 5, 6, 8, 11, 16], zero=ROOT),
            "direction": coded((heads > 0) * 1 + (heads > ids), [ROOT, "head before", "head after"]),
            "depth": binned(np.array(depths) - 1, range(9), zero=ROOT),
            "relation": self._relations(deprels),
            "construction": categories(deprels, tagset.construction),
            "range": either(long_range, "bounded", "long-range"),
            "proper-nouns": either(np.bincount(sentence, proper)[sentence] > 0, "without", "with"),
        })  # fmt: skip

    def _relations(self, deprels: list[str]) -> pd.Categorical:
        return categories(deprels, lambda deprel: self.settings.relation_of(Word(0, "", deprel=deprel)) or NONE)

    def _with_system(self, gold: pd.DataFrame, aligned: list[Aligned]) -> pd.DataFrame:
        words, uses_xpos = [word for own in aligned for word in own.words], self.settings.uses_xpos
        heads, relations = np.array([word.head for word in words]), self._relations([word.deprel for word in words])
        tags = [(theirs.xpos if uses_xpos(ours) else theirs.upos) or NONE for ours, theirs in zip(self._words, words)]
        head_right, label_right = heads == self._heads, np.asarray(relations) == np.asarray(gold["relation"])
        columns = {
            "system-relation": relations,
            "system-pos": categories(tags),
            "system-head-pos": categories(self._head_tags(heads, self._tags)),
        }
        tag_right = np.array(tags, object) == self._tags
        return gold.assign(
            **columns,
            head_right=head_right,
            label_right=label_right,
            right=head_right & label_right,
            tag_right=tag_right,
        )

    def _extra_dimension(self, name: str, system: str) -> pd.Categorical | None:
        kind, _, argument = name.partition(":")
        if name == "seen":
            if (known := self.known_words) is None:
                raise UsageError("to tell seen words from unseen ones, name the training files with --train")
            column = either([comparable(word.form) not in known for word in self._words], "seen", "unseen")
        elif name == "rule":  # the last that `convert --trace` names for the arc
            column = categories(self._misc("Rules", system, system_first=True), lambda rules: rules.rpartition(",")[2])
        elif kind == "misc" and argument:
            column = categories(self._misc(argument, system))
        elif kind == "pattern":
            if argument not in self.patterns:
                raise UsageError(f"--patterns names no pattern '{argument}'; {suggest(argument, self.patterns)}")
            matcher = Matcher(self.patterns[argument])
            found = [{nodes[0][1] for nodes in matcher.matches(sentence)} for sentence in self._sentences]
            column = either(
                [w.id in ids for s, ids in zip(self._sentences, found) for w in s.words], "other", "matched"
            )
        else:
            return None
        return column[self._counted]

    def _misc(self, key: str, system: str, system_first: bool = False) -> list[str]:
        """The values in the gold file or, if it has none, in the system's."""
        sides = [self._words, [word for own in self._aligned[system] for word in own.words]]
        for words in reversed(sides) if system_first else sides:
            values = [attributes(word.misc).get(key, NONE) if key in word.misc else NONE for word in words]
            if set(values) != {NONE}:
                return values
        if not self.has_misc(key):
            raise UsageError(f"no word has {key}= in MISC")
        return values

    def has_misc(self, key: str) -> bool:
        words = chain(
            self._words, (word for own in self._aligned.values() for aligned in own for word in aligned.words)
        )
        return any(key in word.misc and key in attributes(word.misc) for word in words)

    def _measure(self, groups: Any) -> pd.DataFrame:
        table = pd.DataFrame({"words": groups.size(), "sentences": groups["sentence"].nunique()})
        right = groups[["head_right", "right", "label_right"]].sum()
        frame = groups.obj
        spoiled = (
            frame["sentence"].mask(frame["right"]).groupby([frame[key] for key in groups.keys], observed=True).nunique()
        )
        scores = {key: percent(right[column], table["words"]) for key, column in zip(["uas", "las", "la"], right)}
        exact = 100 - percent(spoiled, table["sentences"])
        return table.assign(errors=table["words"] - right["right"], **scores, exact_match=exact)

    def relations(self) -> pd.DataFrame:
        """Precision, recall and F1 of each relation. An arc is correct if its head is right too."""
        tables, settings = {}, self.settings
        for name, frame in self.frames["words"].items():
            predicted = Counter(frame["system-relation"].value_counts().drop(NONE, errors="ignore").to_dict())
            extra = (word for own in self._aligned[name] for word in own.extra)
            predicted.update(
                settings.relation_of(w) for w in extra if settings.punctuation or not settings.is_punctuation(w)
            )
            groups = frame.groupby("relation", observed=True)["right"]
            columns = {"gold": groups.size().to_dict(), "predicted": +predicted, "correct": groups.sum().to_dict()}
            table = pd.DataFrame(columns).fillna(0).astype(int).rename_axis("relation")
            tables[name] = with_precision_and_recall(table.sort_values("gold", ascending=False, kind="stable"))
        return self._stacked(tables)

    def drawings(self, sentence: int) -> Iterator[tuple[Drawing | None, list[Drawing]]]:
        gold, settings = self._sentences[sentence], self.settings
        for name, sentences in self._aligned.items():
            aligned = sentences[sentence]
            pairs = [(a, b) for a, b in zip(gold.words, aligned.words) if a != b]
            arcs = {a.id for a, b in pairs if a.head != b.head or settings.relation_of(a) != settings.relation_of(b)}
            tags = {a.id for a, b in pairs if (a.xpos != b.xpos if settings.uses_xpos(a) else a.upos != b.upos)}
            if not self.has_tags(name):
                tags.clear()
            if not (arcs or tags or aligned.extra):
                yield None, []
                continue
            theirs = []
            for source, partners in zip(aligned.sources, aligned.partners or [[word.id for word in gold.words]]):
                marked = (
                    {i for i, partner in enumerate(partners, 1) if not partner or partner in own}
                    for own in (arcs, tags)
                )
                theirs.append(self._draw(source, *marked))
            yield self._draw(gold, arcs, tags), theirs

    def gold_drawing(self, sentence: int) -> Drawing:
        return self._draw(self._sentences[sentence], set(), set())

    def _draw(self, sentence: Sentence, arcs: set[int], tags: set[int]) -> Drawing:
        shown = [word.xpos for word in sentence.words] if self.settings.uses_xpos(self._words[0]) else None
        return draw_sentence(sentence, arcs, tags, shown)
