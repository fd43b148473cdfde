"""The dependency tree while rules work on it. Every change keeps it one tree."""

from bisect import bisect, insort
from collections.abc import Iterator
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from ...treebanks.patterns import EMPTY, WORD, Facts, Graph
from ..provenance import Origin, Site
from .annotation import Annotation


class Token(Struct, frozen=True, gc=False):
    """A leaf's columns in the output."""

    form: str
    lemma: str
    xpos: str
    misc: str
    multiword: tuple[str, int] | None = None


class Draft(Graph, kw_only=True):
    """The root always has the root relation and no other word has; no word hangs under an empty element."""

    tokens: list[Token]
    relations: list[str]
    table: Facts
    present: int  # the union of all words' facts, now or earlier
    fields: dict[int, Annotation] = {}  # what `set` wrote, by word
    # Only when tracing: for each word, the rules that touched it, and its site. Place 0 has the prepare steps.
    trace: list[list[Origin]] | None = None
    sites: dict[int, Site] = {}
    rule: Origin | None = None  # the one at work

    def copy(self) -> "Draft":
        """One that can be changed without changing this one."""
        own = {id(row): row[:] for row in self.sisters}  # the words of one phrase share a list
        return replace(
            self,
            **{name: copy(getattr(self, name)) for name in ("facts", "heads", "relations", "fields", "sites")},
            dependents=[row[:] for row in self.dependents],
            sisters=[own[id(row)] for row in self.sisters],
            trace=self.trace and [row[:] for row in self.trace],
        )

    def arcs(self) -> Iterator[tuple[int, str]]:
        return zip(self.heads, self.relations)

    def touch(self, word: int) -> None:
        if self.trace is not None and self.rule and self.trace[word][-1:] != [self.rule]:
            self.trace[word].append(self.rule)

    def update_facts(self, word: int, field: str, value: str) -> None:
        facts = self.table.of(field, value)
        self.facts[word] = self.facts[word] & ~self.table.masks[field] | facts
        self.present |= facts
        self.touch(word)

    def relabel(self, word: int, relation: str) -> None:
        if self.heads[word]:
            self.relations[word] = relation
            self.update_facts(word, "relation", relation)

    def attach(self, word: int, head: int) -> None:
        """If the new head hangs under the word, the two first trade places."""
        if word in self.ancestors(head):
            self._trade_places(word, head)
        self._set_head(word, head)

    def take_place(self, word: int, other: int) -> None:
        """Give the word the other's head and relation. A trace stands for the largest empty phrase round it."""
        while self.facts[other] & self.facts[self.heads[other]] & EMPTY:
            other = self.heads[other]
        head, relation = self.heads[other], self.relations[other]
        if not head:
            self.attach(other, word)
        elif head != word:
            self.attach(word, head)
            self.relabel(word, relation)

    def uncross(self, word: int) -> None:
        """If the word's arc crosses another, hang it on the highest word that it can reach without crossing any.

        Words with its own relation are passed over, so that punctuation does not hang on punctuation.
        """
        if not self.heads[word] or not self._crosses(word, self.heads[word]):
            return
        below, relations = {word, *self.descendants(word)}, self.relations
        usable = [
            i
            for i, facts in enumerate(self.facts)
            if facts & WORD and i not in below and relations[i] != relations[word]
        ]
        at = bisect(usable, word)
        neighbours = usable[max(at - 1, 0) : at + 1]
        reachable = [head for i in neighbours for head in (i, *self.ancestors(i)) if not self._crosses(word, head)]
        if reachable:
            self._set_head(word, min(reachable, key=lambda head: len(list(self.ancestors(head)))))

    def _crosses(self, word: int, head: int) -> bool:
        """Later words with the same relation do not count, since their turn is yet to come."""
        low, high = sorted((word, head))
        relation = self.relations[word]
        return high - low > 1 and any(
            (not low <= theirs <= high if low < i < high else low < theirs < high and i != low and i != high)
            and self.facts[i] & WORD
            and (i < word or self.relations[i] != relation)
            for i, theirs in enumerate(self.heads)
        )

    def _trade_places(self, upper: int, lower: int) -> None:
        """The lower word rises to stand for the upper one's phrase: it gets its head, relation, `top` and sisters."""
        masks, facts, sisters = self.table.masks, self.facts, self.sisters
        differing = (facts[upper] ^ facts[lower]) & (masks["relation"] | masks["top"] | masks["parent"])
        facts[upper] ^= differing
        facts[lower] ^= differing
        self.relations[upper], self.relations[lower] = self.relations[lower], self.relations[upper]
        if self.sites:
            self.sites[upper], self.sites[lower] = self.sites[lower], self.sites[upper]
        if lower not in sisters[upper]:
            sisters[upper][:] = sorted(lower if word == upper else word for word in sisters[upper])
        sisters[upper], sisters[lower] = sisters[lower], sisters[upper]
        self._set_head(lower, self.heads[upper])

    def _set_head(self, word: int, head: int) -> None:
        self.dependents[self.heads[word]].remove(word)
        insort(self.dependents[head], word)
        self.heads[word] = head
        self.touch(word)
