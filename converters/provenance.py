"""Where a decision came from, and the counts that a conversion ends with."""

from collections import Counter
from dataclasses import dataclass, field
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from ..treebanks.model.sentences import Sentence
from ..treebanks.model.trees import Tree
from ..treebanks.support.errors import plural
from ..treebanks.support.yamlfile import Place

_LABELS_SHOWN = 8


class Origin(Struct, frozen=True, cache_hash=True, gc=False):
    """A rule that touched a word. A pack's defaults have line 0."""

    stage: str
    name: str
    file: str = ""
    line: int = 0

    @classmethod
    def at(cls, stage: str, name: str, place: Place) -> "Origin":
        return cls(stage, str(name) or f"{Path(place.file).name}:{place.line}", *place)

    def described(self) -> str:
        return f"the rule '{self.name}' ({self.file}:{self.line})"


class Site(NamedTuple):
    """Where a word's largest phrase stands in the tree. Labels of empty children are there too."""

    parent: str = ""
    children: tuple[str, ...] = ("",)
    place: int = 0
    head: int = 0

    @property
    def label(self) -> str:
        return self.children[self.place]

    def production(self) -> str:
        """With a star on the head child."""
        children = (f"*{label}" if place == self.head else label for place, label in enumerate(self.children))
        return f"{self.parent or '(outer)'} -> {' '.join(children)}"


# What is counted, and how the closing summary words it.
UNKNOWN = "labels that the pack does not know"
DEFAULT_HEAD = "phrases that took the default head"
DEFAULT_RELATION = "words that took the default relation"
NORMALIZED = "words normalized (MISC keeps the original)"
EMPTIES = "empty elements left out"
METADATA = "metadata nodes left out"
METADATA_TREES = "trees with only metadata, passed over"
DROPPED = "words dropped by prepare.yaml"
SPLIT = "words split by prepare.yaml"
LOST_ARCS = "enhanced arcs removed"
LOST_NODES = "empty nodes removed"
JOINED = "words joined by prepare.yaml"

Note = tuple[str, str]  # one of the above, and the label or rule concerned


def _further_arcs(sentence: Sentence) -> int:
    """Those in DEPS after each word's first."""
    return "".join(map(attrgetter("deps"), sentence.words)).count("|")


@dataclass
class Summary:
    """Everything that a conversion did besides following a rule."""

    sentences: int = 0
    words: int = 0
    rewritten: int = 0  # the sentences that came as dependencies
    changed: int = 0  # those of them that the rules changed
    notes: Counter[Note] = field(default_factory=Counter)
    corrections: list[str] = field(default_factory=list)  # what became of them
    unapplied_corrections: int = 0
    shared: list[str] = field(default_factory=list)  # how much was merged, where that need not be all

    def count(self, source: Tree | Sentence, result: Sentence) -> None:
        self.sentences += 1
        self.words += len(result.words)
        if isinstance(source, Sentence):
            self.rewritten += 1
            if result is not source:
                self.changed += 1
                self.notes[LOST_ARCS, ""] += max(_further_arcs(source) - _further_arcs(result), 0)
                if source.extra_rows:
                    self.notes[LOST_NODES, ""] += max(len(source.empty_nodes) - len(result.empty_nodes), 0)

    def add(self, other: "Summary") -> None:
        self.sentences += other.sentences
        self.words += other.words
        self.rewritten += other.rewritten
        self.changed += other.changed
        self.notes += other.notes

    def __str__(self) -> str:
        lines = [f"Converted {plural(self.sentences, 'sentence')}, {self.words:,} words."]
        if self.rewritten:
            lines.append(f"sentences changed by rules: {self.changed:,}")
        lines += map(self._line, sorted({topic for topic, _ in +self.notes}))
        return "\n  ".join([*lines, *self.shared, *self.corrections])

    def _line(self, topic: str) -> str:
        counts = +Counter({label: count for (about, label), count in self.notes.items() if about == topic})
        shown = counts.most_common(None if topic in (UNKNOWN, DROPPED) else _LABELS_SHOWN)
        details = [f"{label} {count:,}" for label, count in shown if label]
        if len(shown) < len(counts):
            details.append("...")
        return f"{topic}: {counts.total():,}" + (f" ({', '.join(details)})" if details else "")
