"""A dependency tree as patterns see it, in a conversion, in a rewrite and in a search."""

from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Self

from msgspec.structs import replace

from ..model.arcs import ArcTree
from ..model.sentences import UNSET, ExtraRow, Sentence, Word
from .enhanced_graph import EnhancedGraph
from .fields import Field
from .profiles import EMPTY, NO_PROFILE, WORD, Profile, Profiler, WordTest

NO_WORD = Word(0, "")
PHRASE_ASPECTS = ("phrase", "top", "parent", "empty")  # what only a phrase tree can tell


class Graph(ArcTree):
    """Lists by place. Empty elements have places among the words. Each word's profile follows every change."""

    __slots__ = (
        "_enhanced",
        "changed_profiles",
        "comments",
        "effort",
        "extra_rows",
        "gap_indices",
        "given",
        "indices",
        "is_from_sentence",
        "present",
        "profiler",
        "profiles",
        "sisters",
    )

    def __init__(
        self,
        profiler: Profiler,
        given: list[Word],
        profiles: list[Profile],
        heads: list[int],
        relations: list[str],
        comments: list[str],
    ) -> None:
        super().__init__(heads, relations)
        self.profiler = profiler
        self.given = given  # each place's columns as they came; the arcs are in `heads` and `relations`
        self.profiles = profiles
        self.present = reduce(or_, profiles)  # what holds of some word, or once did
        self.changed_profiles: set[int] = set()
        self.comments = comments
        # From a phrase tree: for each word, the head words of the children of the phrase that its largest one is in
        self.sisters: list[list[int]] | None = None
        self.indices: dict[int, set[str]] = {}
        self.gap_indices: dict[int, set[str]] = {}  # as in NP=1
        self.effort = 0
        self.is_from_sentence = False  # then `given` has arcs, and may have DEPS
        self.extra_rows: Sequence[ExtraRow] = ()
        self._enhanced: EnhancedGraph | None = None

    @classmethod
    def of_sentence(cls, profiler: Profiler, sentence: Sentence) -> Self:
        words = sentence.words
        given_heads = [word.head for word in words]
        profiles = [NO_PROFILE, *profiler.of_words(words, sentence.comments)]
        heads = [0, *[head or 0 for head in given_heads]]
        graph = cls(profiler, [NO_WORD, *words], profiles, heads, ["", *[w.deprel for w in words]], sentence.comments)
        if None in given_heads:
            graph.headless = frozenset(word.id for word in words if word.head is None)
        graph.is_from_sentence = True
        if sentence.extra_rows:
            graph.extra_rows = sentence.extra_rows
            if profiler.tests_empty_nodes and sentence.empty_nodes and graph.came_with_enhanced:
                graph._enhanced = graph._given_enhanced()
        return graph

    # The enhanced graph. Few patterns ask for it, so it is made only then.

    def enhanced(self) -> EnhancedGraph:
        """In a sentence without DEPS, it is a copy of the basic tree."""
        if self._enhanced is None:
            self._enhanced = self._given_enhanced()
        return self._enhanced

    @property
    def came_with_enhanced(self) -> bool:
        return any(word.deps != UNSET for word in self.given)

    def _given_enhanced(self) -> EnhancedGraph:
        """Its empty nodes get profiles, after those of all the words."""
        if not self.came_with_enhanced:
            return self._basic_as_enhanced()
        given = self.given
        graph = EnhancedGraph([word.head or 0 for word in given], [word.deprel for word in given], len(given))
        graph.read(given, [row for row in self.extra_rows if not row.span])
        for place, node in graph.nodes.items():
            self.profiles.append(NO_PROFILE)
            self.set_profile(place, self.profiler.of_empty_node(node.word, self.comments))
        return graph

    def _basic_as_enhanced(self) -> EnhancedGraph:
        graph = EnhancedGraph(self.heads, self.relations, len(self.profiles))
        if self.headless or UNSET in self.relations:
            for place in range(1, len(self.heads)):
                if place in self.headless or self.relations[place] == UNSET:
                    graph.set_arcs(place, ())
        return graph

    def is_empty_node(self, place: int) -> bool:
        return place >= len(self.heads)

    # What a word is

    def is_word(self, place: int) -> bool:
        return bool(self.profiles[place] & WORD)

    def is_empty(self, place: int) -> bool:
        return bool(self.profiles[place] & EMPTY)

    @property
    def has_empty_elements(self) -> bool:
        return bool(self.present & EMPTY)

    def word_places(self) -> list[int]:
        return [place for place, profile in enumerate(self.profiles) if profile & WORD]

    def passes(self, place: int, test: WordTest) -> bool:
        return test.holds(self.profiles[place])

    def word(self, place: int) -> Word:
        """Its columns as they now are. Its id and head are places."""
        if self.is_empty_node(place):
            node = self.enhanced().nodes.get(place)
            return node.word if node else NO_WORD
        head = None if place in self.headless else self.heads[place]
        return replace(self.given[place], id=place, head=head, deprel=self.relations[place])

    def value(self, place: int, field: Field) -> str | None:
        return field.of(self.word(place), self.comments)

    # Where it stands

    def precedes(self, first: int, second: int) -> bool:
        return first < second

    def earlier(self, word: int) -> Sequence[int]:
        return range(1, word)

    def later(self, word: int) -> Sequence[int]:
        return range(word + 1, len(self.heads))

    def just_earlier(self, word: int) -> Sequence[int]:
        """The word before, and any empty elements between."""
        start = word - 1
        while self.profiles[start] & EMPTY:
            start -= 1
        return range(start or 1, word)

    def just_later(self, word: int) -> Sequence[int]:
        end, size = word + 1, len(self.heads)
        while end < size and self.profiles[end] & EMPTY:
            end += 1
        return range(word + 1, min(end + 1, size))

    def sisters_of(self, word: int) -> list[int]:
        """Itself too. Where there are no phrases, a head and its dependents count as one."""
        if self.sisters is not None:
            return self.sisters[word]
        head = self.heads[word]
        return sorted([head, *self.dependents[head]]) if head else [word]

    def sister(self, word: int, step: int) -> int:
        """The sister before (-1) or after (1), passing over empty ones; 0 at the phrase's edge."""
        for sister in self.sisters_of(word)[::step]:
            if (sister - word) * step > 0 and not self.profiles[sister] & EMPTY:
                return sister
        return 0

    def coindexed(self, word: int) -> list[int]:
        indices = self.indices.get(word, ())
        return sorted(other for other, theirs in self.indices.items() if not theirs.isdisjoint(indices))

    def parallels(self, word: int) -> list[int]:
        """For a remnant of gapping such as NP=1, the earlier words that head NP-1 or NP=1."""
        wanted = self.gap_indices.get(word, ())
        marked = [*self.indices.items(), *self.gap_indices.items()]
        return sorted({other for other, theirs in marked if other < word and not theirs.isdisjoint(wanted)})

    # Changes

    def set_profile(self, place: int, profile: Profile) -> None:
        self.profiles[place] = profile
        self.present |= profile
        self.changed_profiles.add(place)

    def _set_relation(self, word: int, relation: str) -> None:
        super()._set_relation(word, relation)
        self.set_profile(word, self.profiler.changed(self.profiles[word], "relation", relation))

    def _trade_places(self, upper: int, lower: int) -> None:
        """The lower word rises to stand for the upper one's phrase, so it also gets its `top`, `parent` and sisters."""
        profiles, sisters = self.profiles, self.sisters
        aspects = ("relation", "top", "parent")
        profiles[upper], profiles[lower] = self.profiler.swapped(profiles[upper], profiles[lower], aspects)
        self.changed_profiles.update((upper, lower))
        if sisters is not None:
            if lower not in sisters[upper]:
                sisters[upper][:] = sorted(lower if word == upper else word for word in sisters[upper])
            sisters[upper], sisters[lower] = sisters[lower], sisters[upper]
        super()._trade_places(upper, lower)
