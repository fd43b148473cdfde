"""A learnt rule as it is offered: its text, and what it would do to the treebank."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ....treebanks.model.sentences import Word
from ....treebanks.support.errors import plural
from .results import ARC, differences

_SHOWN = 3


class WordChange(NamedTuple):
    """What a rule does to one word."""

    sentence: str  # its id
    file: str
    line: int
    before: Word
    after: Word

    def __str__(self) -> str:
        return f"{self.sentence}, word {self.after.id} ({self.after.form}): {self.described()}"

    def described(self) -> str:
        parts = []
        for name, old, new in differences(self.before, self.after):
            if name != ARC:
                parts.append(f"{name} {old} -> {new}")
            elif self.before.head == self.after.head:
                parts.append(f"{self.before.deprel} -> {self.after.deprel}")
            else:
                parts.append(f"{self.before.deprel} of {self.before.head} -> {self.after.deprel} of {self.after.head}")
        return ", ".join(parts)


@dataclass
class Suggestion:
    """A rule for the end of post.yaml. Its changes are those after the earlier suggestions have made theirs."""

    name: str
    text: str = ""  # YAML, with its counts in a comment and with its example
    declares: dict[str, list[str]] = field(default_factory=dict)  # what pack.yaml lacks for it, by key
    fixed: list[WordChange] = field(default_factory=list)
    broken: list[WordChange] = field(default_factory=list)
    still_wrong: list[WordChange] = field(default_factory=list)  # or changed in a field that gold does not have
    elsewhere: list[WordChange] = field(default_factory=list)  # in words without gold

    @property
    def counts(self) -> str:
        places = plural(len(self.elsewhere), "other place")
        return f"fixes {len(self.fixed):,}, breaks {len(self.broken):,}, and would change {places}"

    def evidence(self) -> str:
        """The counts, and the first few places of each kind."""
        kinds = {"fixes": self.fixed, "breaks": self.broken, "elsewhere": self.elsewhere}
        lines = (f"  {kind}: {change}" for kind, changes in kinds.items() for change in _of_several_sentences(changes))
        return "\n".join([self.counts, *("".join(filter(str.isprintable, line)) for line in lines)])

    def __str__(self) -> str:
        return f"{self.name}: {self.counts}"


def _of_several_sentences(changes: list[WordChange]) -> Iterable[WordChange]:
    first: dict[str, WordChange] = {}
    for change in changes:
        if len(first) == _SHOWN:
            break
        first.setdefault(change.sentence, change)
    return first.values()
