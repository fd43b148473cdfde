"""Many patterns in order. Each word says which of them can start at it, so that no pattern searches the sentence."""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

from ..support.memo import memoized
from .graph import Graph
from .matching import Pattern
from .profiles import Sieve, relevant_to


class Agenda:
    def __init__(self, patterns: Sequence[Pattern]) -> None:
        self._needs = [pattern.needs for pattern in patterns]
        tests = [pattern.first_test for pattern in patterns]
        self._relevant = relevant_to(tests)
        self._starting_at = memoized(Sieve(tests).holding)

    def turns(self, graph: Graph) -> Iterator[tuple[int, list[int]]]:
        """In order, each pattern that may match, with the places where it may start. The graph may change between."""
        starting_at, relevant, needs = self._starting_at, self._relevant, self._needs
        starts: defaultdict[int, list[int]] = defaultdict(list)
        for place, numbers in enumerate(map(starting_at, map(relevant, graph.profiles))):
            for number in numbers:
                starts[number].append(place)
        waiting = sorted(starts)
        changed = graph.changed_profiles
        changed.clear()
        while waiting:
            turn = heappop(waiting)
            if graph.present & needs[turn] != needs[turn]:
                continue
            yield turn, starts[turn]
            while changed:
                place = changed.pop()
                for number in starting_at(relevant(graph.profiles[place])):
                    if number > turn and place not in starts[number]:
                        if not starts[number]:
                            heappush(waiting, number)
                        insort(starts[number], place)
