"""Where a decision came from, and the counts that a conversion ends with."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..treebanks.support.yamlfile import Place


class Origin(NamedTuple):
    """A rule that touched an arc. A pack's defaults have line 0."""

    stage: str
    name: str
    file: str = ""
    line: int = 0

    @classmethod
    def at(cls, stage: str, name: str, place: Place) -> "Origin":
        return cls(stage, str(name) or f"{Path(place.file).name}:{place.line}", *place)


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
        return f"{self.parent or '(outer)'} -> " + " ".join(
            "*" * (i == self.head) + c for i, c in enumerate(self.children)
        )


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
JOINED = "words joined by prepare.yaml"

Note = tuple[str, str]  # one of the above, and the label or rule concerned


@dataclass
class Summary:
    """Everything that a conversion did besides following a rule."""

    sentences: int = 0
    words: int = 0
    notes: Counter[Note] = field(default_factory=Counter)
    corrections: list[str] = field(default_factory=list)  # what became of them
    unapplied_corrections: int = 0

    def add(self, other: "Summary") -> None:
        self.sentences += other.sentences
        self.words += other.words
        self.notes += other.notes

    def __str__(self) -> str:
        lines = [f"Converted {self.sentences:,} sentence{'s' * (self.sentences != 1)}, {self.words:,} words."]
        notes = +self.notes
        for topic in sorted({topic for topic, _ in notes}):
            counts = Counter({label: count for (about, label), count in notes.items() if about == topic})
            shown = counts.most_common(None if topic in (UNKNOWN, DROPPED) else 8)
            details = ", ".join(f"{label} {count:,}" for label, count in shown if label)
            more = ", ..." * (len(shown) < len(counts))
            lines.append(f"  {topic}: {counts.total():,}" + (f" ({details}{more})" if details else ""))
        return "\n  ".join(["\n".join(lines), *self.corrections])
