"""Error analysis of dependencies, with a row for each gold word, and for each word that only a system has."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from ...treebanks.drawing import Drawing, draw_sentence
from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import Sentence, Word, comparable
from ...treebanks.pairing.by_characters import Aligned, align
from ...treebanks.patterns.queries import Query
from ...treebanks.patterns.searching import Matcher
from ...treebanks.support.errors import UsageError, suggest
from ..scoring.dependencies import score_aligned
from ..scoring.enhanced import Mismatch, WordArc, mismatch
from ..settings import Settings
from .arc_columns import ArcColumns
from .breakdowns import Analysis, Comparison, percent, with_precision_and_recall
from .categories import NONE, categories, either
from .word_differences import WordDifference, enhanced_differences, word_differences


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
        self.known_words = known_words
        self.patterns = dict(patterns or {})
        self._aligned = {
            name: list(align(self._sentences, map(require_tree, sentences))) for name, sentences in systems.items()
        }
        columns = ArcColumns(self._sentences, settings)
        self._words = columns.words
        self._counted = np.array([self._counts(word) for word in self._words])
        self.frames = {"words": {}, "extra words": {}}
        for name, aligned in self._aligned.items():
            self._add_system(name, score_aligned(aligned, settings), aligned[0].sources[0].file)
            frame = columns.frame_with(self._guesses(name))[self._counted].reset_index(drop=True)
            if not self.has_tags(name):
                frame = frame.drop(columns=["system-pos", "tag_right"])
            self.frames["words"][name] = frame
            self.frames["extra words"][name] = self._extra_frame(aligned)
        self._mark_changes(int(self._counted.sum()))

    def _counts(self, word: Word) -> bool:
        return self.settings.punctuation or not self.settings.is_punctuation(word)

    def _extra_frame(self, sentences: list[Aligned]) -> pd.DataFrame:
        """The system's words that line up with no gold word. `start` and `end` count in the system's sentence."""
        rows = [
            (number, word.id - 1, word.id, self.settings.relation_of(word))
            for number, aligned in enumerate(sentences)
            for word in aligned.extra
            if self._counts(word)
        ]
        frame = pd.DataFrame(rows, columns=["sentence", "start", "end", "system-relation"])
        frame["system-relation"] = categories(frame["system-relation"].to_numpy(object))
        return frame.assign(right=False)

    def _guesses(self, system: str) -> list[Word]:
        """The system's word in the place of each gold one."""
        return [word for aligned in self._aligned[system] for word in aligned.words]

    def _extra_dimension(self, name: str, system: str) -> pd.Categorical | None:
        kind, _, argument = name.partition(":")
        if name == "seen":
            column = self._seen()
        elif name == "rule":  # the last that `convert --trace` names for the arc
            traces = self._misc("Rules", self._guesses(system), self._words)
            column = categories(traces, lambda rules: rules.rpartition(",")[2])
        elif kind == "misc" and argument:
            column = categories(self._misc(argument, self._words, self._guesses(system)))
        elif kind == "pattern":
            column = self._matched(argument)
        else:
            return None
        return column[self._counted]

    def _seen(self) -> pd.Categorical:
        known = self.known_words
        if known is None:
            raise UsageError("to tell seen words from unseen ones, name the training files with --train")
        return either([comparable(word.form) not in known for word in self._words], "seen", "unseen")

    def _matched(self, pattern: str) -> pd.Categorical:
        """A word is matched if it is the first node of a match."""
        if pattern not in self.patterns:
            raise UsageError(f"--patterns names no pattern '{pattern}'; {suggest(pattern, self.patterns)}")
        matcher = Matcher(self.patterns[pattern])
        flags = []
        for sentence in self._sentences:
            ids = {nodes[0][1] for nodes in matcher.matches(sentence)}
            flags += [word.id in ids for word in sentence.words]
        return either(flags, "other", "matched")

    def _misc(self, key: str, preferred: list[Word], otherwise: list[Word]) -> list[str]:
        """An attribute's values, as they are spelled in the preferred words or, if none has it, in the others."""
        for words in (preferred, otherwise):
            if _has_attribute(words, key):
                return [NONE if (value := word.attributes.spelled(key)) is None else value for word in words]
        if not self.has_misc(key):
            raise UsageError(f"no word has {key}= in MISC")
        return [NONE] * len(preferred)

    def has_misc(self, key: str) -> bool:
        return _has_attribute(chain(self._words, *map(self._guesses, self._aligned)), key)

    def _measure(self, groups: Any) -> pd.DataFrame:
        """Counted with numpy, since pandas takes milliseconds for each aggregate."""
        frame = groups.obj
        words = groups.size()
        group_of_word = groups.ngroup().to_numpy()
        group_and_sentence = group_of_word * len(self.gold) + frame["sentence"].to_numpy()

        def count(members: Any) -> "pd.Series[int]":
            return pd.Series(np.bincount(members, minlength=len(words)), words.index)

        is_right = frame["right"].to_numpy()
        right = count(group_of_word[is_right])
        sentences = count(pd.unique(group_and_sentence) // len(self.gold))
        spoiled = count(pd.unique(group_and_sentence[~is_right]) // len(self.gold))
        columns = {
            "words": words,
            "sentences": sentences,
            "errors": words - right,
            "uas": percent(count(group_of_word[frame["head_right"].to_numpy()]), words),
            "las": percent(right, words),
            "la": percent(count(group_of_word[frame["label_right"].to_numpy()]), words),
            "exact_match": 100 - percent(spoiled, sentences),
        }
        return pd.DataFrame(columns)

    def relations(self) -> pd.DataFrame:
        """Precision, recall and F1 of each relation. An arc is correct if its head is right too."""
        tables = {}
        for name, frame in self.frames["words"].items():
            predicted = Counter(frame["system-relation"].value_counts().drop(NONE, errors="ignore").to_dict())
            predicted.update(self.frames["extra words"][name]["system-relation"])
            groups = frame.groupby("relation", observed=True)["right"]
            columns = {"gold": groups.size().to_dict(), "predicted": +predicted, "correct": groups.sum().to_dict()}
            table = pd.DataFrame(columns).fillna(0).astype(int).rename_axis("relation")
            tables[name] = with_precision_and_recall(table.sort_values("gold", ascending=False, kind="stable"))
        return self._stacked(tables)

    def comparisons(self, sentence: int) -> Iterator[Comparison | None]:
        for name, sentences in self._aligned.items():
            yield self._compared(sentences[sentence], name)

    def _compared(self, aligned: Aligned, system: str) -> Comparison | None:
        gold = aligned.gold
        differing = [(ours, theirs) for ours, theirs in zip(gold.words, aligned.words) if ours != theirs]
        arcs, tags = self._wrong_arcs_and_tags(differing)
        if not self.has_tags(system):
            tags.clear()
        unpredicted = self.scores[system].unpredicted
        differences: list[WordDifference] = []
        for ours, theirs in differing:
            if self._counts(ours):
                differences += word_differences(ours, theirs, unpredicted)
        enhanced = self._enhanced_mismatch(aligned, system)
        if enhanced.missed or any(enhanced.spurious):
            differences += enhanced_differences(enhanced, aligned.partners)
        if not (arcs or tags or differences or aligned.extra):
            return None
        if aligned.partners is None:
            drawings = [self._draw(aligned.sources[0], arcs, tags, enhanced.spurious[0])]
        else:
            drawings = [
                self._draw(source, _marked(partners, arcs), _marked(partners, tags), spurious)
                for source, partners, spurious in zip(aligned.sources, aligned.partners, enhanced.spurious)
            ]
        return Comparison(self._draw(gold, arcs, tags, enhanced.missed), drawings, aligned.partners, differences)

    def _enhanced_mismatch(self, aligned: Aligned, system: str) -> Mismatch:
        """A system without any enhanced arc would differ at every word, so it has no marks."""
        scores = self.scores[system]
        if scores.totals["system_enhanced"] and "elas" in scores.scored:
            return mismatch(aligned)
        return Mismatch(set(), [set() for _ in aligned.sources])

    def _wrong_arcs_and_tags(self, pairs: list[tuple[Word, Word]]) -> tuple[set[int], set[int]]:
        settings = self.settings
        arcs = set()
        tags = set()
        for ours, theirs in pairs:
            is_relabelled = ours.deprel != theirs.deprel and settings.relation_of(ours) != settings.relation_of(theirs)
            if is_relabelled or ours.head != theirs.head:
                arcs.add(ours.id)
            if ours.upos == theirs.upos and ours.xpos == theirs.xpos:
                continue
            guessed_tag = theirs.xpos if settings.uses_xpos(ours) else theirs.upos
            if guessed_tag != settings.pos_of(ours):
                tags.add(ours.id)
        return arcs, tags

    def gold_drawing(self, sentence: int) -> Drawing:
        return self._draw(self._sentences[sentence], set(), set(), set())

    def _draw(self, sentence: Sentence, arcs: set[int], tags: set[int], enhanced: set[WordArc]) -> Drawing:
        shown = [word.xpos for word in sentence.words] if self.settings.uses_xpos(self._words[0]) else None
        return draw_sentence(sentence, arcs, tags, shown, enhanced)


def _has_attribute(words: Iterable[Word], key: str) -> bool:
    return any(key in word.misc and key in word.attributes for word in words)


def _marked(partners: list[int], wrong: set[int]) -> set[int]:
    """Of a system's words, those that have no gold partner, or one of these."""
    return {word for word, partner in enumerate(partners, 1) if not partner or partner in wrong}
