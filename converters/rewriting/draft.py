"""The dependency tree while rules work on it, whether it came from a phrase tree or from a file."""

from bisect import bisect
from collections.abc import Callable, Iterator
from copy import copy

from ...treebanks.model.sentences import UNSET, Word
from ...treebanks.patterns.enhanced_graph import Arc, EnhancedGraph
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.graph import Graph
from ...treebanks.patterns.profiles import NO_PROFILE
from ..provenance import Origin, Site
from .annotation import NOTHING, Annotation
from .tags import Plans, Tagging, TagTable

Arcs = tuple[Arc, ...]
# In the matcher's steps, so that a sentence whose graph outgrows it is refused like any other that costs too much
_EFFORT_OF_A_NEW_ARC = 200
_EFFORT_OF_AN_OLD_ARC = 4  # when another of its word's is replaced
_EFFORT_OF_FOLLOWING = 100  # for each word of the sentence


class Draft(Graph):
    """Every change keeps it one tree, and no word comes to hang under an empty element.

    Tests see each word as it would be if the conversion ended now: with what `set` and the tags stage give it.
    """

    __slots__ = (
        "_follows_tags",
        "_graph_basis",
        "_graph_lags",
        "_trades",
        "_unfollowed",
        "fields",
        "first_sites",
        "graph_changes",
        "graph_log",
        "multiwords",
        "rule",
        "tags",
        "touched",
        "trace",
    )

    def start(self, tags: TagTable, tracing: bool) -> "Draft":
        self.tags = tags
        self.fields: dict[int, Annotation] = {}  # what `set` gave, by place
        self.multiwords: dict[int, tuple[str, int]] = {}  # by a token's first place: its form and number of words
        self.touched: set[int] = set()  # the places on which a post rule has acted
        self.rule: Origin | None = None  # the one at work
        # Only when tracing: the rules that touched each place, and its site. Place 0 has the prepare steps.
        self.trace: list[list[Origin]] | None = [[] for _ in self.heads] if tracing else None
        self.first_sites: Callable[[], dict[int, Site]] = dict
        self._trades: list[tuple[int, int]] = []
        self.graph_changes = 0  # how often rules have changed the enhanced graph
        self.graph_log: list[tuple[int, Arcs, Arcs]] = []  # only when tracing: a place's arcs before and after each
        self._graph_basis = self.given  # the words with which that graph is in step
        self._graph_lags = bool(tags)  # whether any word may have changed since
        self._unfollowed: set[int] = set()  # the places that have been touched since
        self._follows_tags = bool(tags) and self.profiler.tests_annotation()
        if self._follows_tags:
            for place, tagging in enumerate(tags.by_profiles(self.profiles)):
                if tagging.origins:
                    self._see_annotation(place)
        return self

    def copy(self) -> "Draft":
        """One that can be changed without changing this one."""
        twin = copy(self)
        for name in ("profiles", "heads", "relations", "fields", "_trades", "changed_profiles", "touched", "graph_log"):
            setattr(twin, name, copy(getattr(self, name)))
        twin._unfollowed = set(self._unfollowed)
        twin._graph_basis = list(self._graph_basis) if self._graph_basis is not self.given else self.given
        twin._dependents = None
        twin._enhanced = self._enhanced and self._enhanced.copy()
        twin.sort_sisters_anew()
        if self.trace is not None:
            twin.trace = [row[:] for row in self.trace]
        return twin

    def sort_sisters_anew(self) -> None:
        """Into lists that nothing else holds. The words of one phrase share a list."""
        if self.sisters is not None:
            rows = {id(row): row for row in self.sisters}
            copies = {key: sorted(row) for key, row in rows.items()}
            self.sisters = [copies[id(row)] for row in self.sisters]

    # The words as they now are

    def arcs(self) -> Iterator[tuple[int, str]]:
        return zip(self.heads, self.relations)

    def sites(self) -> dict[int, Site]:
        """By place, if a phrase tree was traced. Few callers ask, so they are found only now."""
        sites = self.first_sites()
        if sites:
            for upper, lower in self._trades:
                sites[upper], sites[lower] = sites[lower], sites[upper]
        return sites

    def tagging(self, place: int) -> Tagging:
        fields = self.fields.get(place, NOTHING)
        return self.tags.of(self.profiles[place], self._with(fields, place), self.comments, fields.values)

    def word(self, place: int) -> Word:
        if place >= len(self.heads):
            return super().word(place)
        fields = self.fields.get(place, NOTHING)
        if not self.tags:
            return self._with(fields, place)
        common = None if fields.form else self.tags.common_annotation(self.profiles[place])
        return self._with(fields.over(common or self.tagging(place).annotation), place)

    def value(self, place: int, field: Field) -> str | None:
        return field.of(self.word(place) if field.kind == "relation" else self.columns(place), self.comments)

    def columns(self, place: int) -> Word:
        """As `word`, but quicker, and its id and arc may be out of date."""
        if place in self.touched or self.tags or place >= len(self.heads):
            return self.word(place)
        return self.given[place]

    def taggings(self) -> list[Tagging]:
        """For each place."""
        if self.tags.reads_words:
            return self.tags.taggings(self._plans(), self.given)
        return self.tags.by_profiles(self.profiles[: len(self.heads)])  # empty nodes come after the words

    def annotations(self) -> list[Annotation]:
        """For each place, all that rules give it."""
        annotations = self.tags.annotations(self._plans(), self.given) if self.tags else [NOTHING] * len(self.heads)
        for place, fields in self.fields.items():
            annotations[place] = fields.over(annotations[place])
        return annotations

    def _plans(self) -> Plans:
        return self.tags.plans(self.profiles, self.given, self.relations, self.comments, self.fields)

    def _with(self, annotation: Annotation, place: int) -> Word:
        head = None if place in self.headless else self.heads[place]
        return annotation.on(self.given[place], place, head, self.relations[place])

    # Actions

    def set_fields(self, place: int, annotation: Annotation) -> None:
        if place >= len(self.heads):
            self._set_fields_of_empty_node(place, annotation)
            return
        self.fields[place] = fields = annotation.over(self.fields.get(place, NOTHING))
        self._touch(place)
        is_tested = self.profiler.tests_annotation() or self.profiler.tests_before_tags(annotation.values)
        if not (is_tested or annotation.form or annotation.xpos or annotation.upos):
            return
        word = self._with(fields, place)
        profiler, profile = self.profiler, self.profiles[place]
        if annotation.form:
            profile = profiler.changed(profile, "form", word.form)
        if annotation.xpos or word.xpos == UNSET:
            profile = profiler.changed(profile, "tag", word.tag)
        profile = profiler.annotated(profile, word, before_tags=True)
        if self._follows_tags:
            self.set_profile(place, profile)
            self._see_annotation(place)
        else:
            self.set_profile(place, profiler.annotated(profile, word))

    def take_place(self, word: int, other: int) -> None:
        """Give the word the other's head and relation. A trace stands for the largest empty phrase round it."""
        while self.is_empty(other) and self.is_empty(self.heads[other]):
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
        below = {word, *self.descendants(word)}
        usable = [i for i in self.word_places() if i not in below and self.relations[i] != self.relations[word]]
        at = bisect(usable, word)
        neighbours = usable[max(at - 1, 0) : at + 1]
        reachable = [head for i in neighbours for head in (i, *self.ancestors(i)) if not self._crosses(word, head)]
        if reachable:
            self._set_head(word, min(reachable, key=lambda head: len(self.ancestors(head))))

    def _crosses(self, word: int, head: int) -> bool:
        """Later words with the same relation do not count, since their turn is yet to come."""
        low, high = (word, head) if word < head else (head, word)
        if high - low <= 1:
            return False
        heads, relations = self.heads, self.relations
        inside = heads[low + 1 : high]
        if low <= min(inside) and max(inside) <= high:
            hanging_inside = sum(map(len, self.dependents[low + 1 : high]))
            if hanging_inside + inside.count(low) + inside.count(high) == len(inside):  # so none comes from outside
                return False
        crossing = [i for i in range(low + 1, high) if not low <= heads[i] <= high]
        crossing += [i for i in (*range(low), *range(high + 1, len(heads))) if low < heads[i] < high]
        return any(self.is_word(i) and (i < word or relations[i] != relations[word]) for i in crossing)

    # The enhanced graph

    def enhanced(self) -> EnhancedGraph:
        """It has followed all changes to the basic tree."""
        if self._enhanced is None:
            if self.came_with_enhanced:
                self._enhanced = self._given_enhanced()
            else:
                self._enhanced = self._basic_as_graph()
        if self._graph_lags or self._unfollowed:
            self._follow(self._enhanced)
        return self._enhanced

    def _follow(self, graph: EnhancedGraph) -> None:
        changed = {place: self.word(place) for place in self._unfollowed}
        self._unfollowed.clear()
        if not self._graph_lags and graph.follow_plainly(self._graph_basis, changed):
            if self._graph_basis is self.given:
                self._graph_basis = list(self.given)
            for place, word in changed.items():
                self._graph_basis[place] = word
            return
        self.effort += _EFFORT_OF_FOLLOWING * len(self.heads)
        words = self._words_now()
        graph.follow(self._graph_basis, words)
        self._graph_basis = words
        self._graph_lags = False

    @property
    def has_new_graph(self) -> bool:
        return self.graph_changes > 0

    def _basic_as_graph(self) -> EnhancedGraph:
        self._graph_basis = self._words_now()
        self._graph_lags = False
        self._unfollowed.clear()
        return self._basic_as_enhanced()

    def _words_now(self) -> list[Word]:
        if self.is_from_sentence and not (self.touched or self.tags):
            return self.given
        return [self.given[0], *map(self.word, range(1, len(self.heads)))]

    def start_graph_anew(self, place: int) -> None:
        """As a copy of the basic tree. The trace of this place gets the rule."""
        for node in range(len(self.heads), len(self.profiles)):
            self.profiles[node] = NO_PROFILE
        self._enhanced = self._basic_as_graph()
        self._note_graph_change(place)
        if self.trace is not None:
            self.graph_log += [(word, (), tuple(self._enhanced.arcs[word])) for word in self.word_places()]

    def add_enhanced_arcs(self, place: int, arcs: list[Arc]) -> None:
        graph = self.enhanced()
        size = len(graph.arcs[place])
        for arc in arcs:
            if self._may_have(place, arc) and arc not in graph.arcs_from(arc[0], place):
                graph.add_arc(place, arc)
                self.effort += _EFFORT_OF_A_NEW_ARC
        if len(graph.arcs[place]) > size:
            self._note_graph_change(place, None if self.trace is None else tuple(graph.arcs[place][:size]))

    def replace_enhanced_arcs(self, place: int, old: list[Arc], new: list[Arc]) -> None:
        if old == new:
            return
        graph = self.enhanced()
        before = tuple(graph.arcs[place])
        self.effort += _EFFORT_OF_AN_OLD_ARC * len(before)
        arcs = dict.fromkeys(before)
        for arc in old:
            arcs.pop(arc, None)
        for arc in new:
            if self._may_have(place, arc):
                arcs[arc] = None
        if arcs.keys() != set(before):
            graph.set_arcs(place, tuple(arcs))
            self._note_graph_change(place, before)

    def _may_have(self, place: int, arc: Arc) -> bool:
        """No arc leads from a node to itself, or has an empty node that was removed."""
        head = arc[0]
        return head != place and bool(self.profiles[place] and (self.profiles[head] or not head))

    def add_empty_node(self, word: Word, beside: int, is_before: bool) -> int:
        """It has no arc yet. The result is its place."""
        place = self.enhanced().add_node(word, beside, is_before)
        self.profiles.append(NO_PROFILE)
        self.set_profile(place, self.profiler.of_empty_node(word, self.comments))
        self._note_graph_change(place)
        return place

    def remove_empty_node(self, place: int) -> None:
        graph = self.enhanced()
        self._note_graph_change(place)
        before = {dependent: tuple(graph.arcs[dependent]) for dependent in graph.possible_dependents(place)}
        graph.remove_node(place)
        for dependent, arcs in before.items():
            if graph.arcs[dependent] != arcs:
                self._note_graph_change(dependent, arcs)
        self.profiles[place] = NO_PROFILE

    def _set_fields_of_empty_node(self, place: int, annotation: Annotation) -> None:
        nodes = self.enhanced().nodes
        if node := nodes.get(place):
            word = annotation.on(node.word, node.word.id, None, UNSET)
            nodes[place] = node._replace(word=word)
            self.set_profile(place, self.profiler.of_empty_node(word, self.comments))
            self._note_graph_change(place)

    def word_beside(self, place: int) -> int:
        """The word in whose trace a change to this place goes: itself, or for an empty node the word before it."""
        if not self.is_empty_node(place):
            return place
        after, _ = self.enhanced().position(place)
        words = self.word_places()
        return words[max(bisect(words, after) - 1, 0)]

    def _note_graph_change(self, place: int, before: Arcs | None = None) -> None:
        """`before` are its earlier arcs, if those have changed."""
        self.graph_changes += 1
        if self.trace is not None:
            arcs = tuple(self.enhanced().arcs[place])
            self.graph_log.append((place, arcs if before is None else before, arcs))
            self._note_rule(self.word_beside(place))

    # What follows from each change

    def _set_head(self, word: int, head: int) -> None:
        super()._set_head(word, head)
        self._touch(word)

    def _set_relation(self, word: int, relation: str) -> None:
        super()._set_relation(word, relation)
        if self._follows_tags:
            self._see_annotation(word)
        self._touch(word)

    def _trade_places(self, upper: int, lower: int) -> None:
        super()._trade_places(upper, lower)
        if self.trace is not None:
            self._trades.append((upper, lower))
        if self._follows_tags:
            self._see_annotation(upper)
            self._see_annotation(lower)

    def _see_annotation(self, place: int) -> None:
        if self.is_word(place):
            self.set_profile(place, self.profiler.annotated(self.profiles[place], self.word(place)))

    def _touch(self, place: int) -> None:
        self.touched.add(place)
        if self._enhanced is None:
            self._graph_lags = True
        else:
            self._unfollowed.add(place)
        if self.trace is not None:
            self._note_rule(place)

    def _note_rule(self, place: int) -> None:
        if self.trace is not None and self.rule and self.trace[place][-1:] != [self.rule]:
            self.trace[place].append(self.rule)
