"""Finding sentences by pattern."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from ...treebanks.files.reading import Block, Numbering, Paths, parse_blocks, read_blocks
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.graph import PHRASE_ASPECTS, Graph
from ...treebanks.patterns.matching import Bound, Pattern
from ...treebanks.patterns.phrases.extents import Extent, stretches_of, words_of
from ...treebanks.patterns.queries import AnyQuery, Query, parse_query
from ...treebanks.patterns.searching import NOT_FOR_DEPENDENCIES, EveryWay, Matcher, extents_in, run_pattern
from ...treebanks.support.errors import DataError, UsageError, require_type, several
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike

if TYPE_CHECKING:
    from ..engine import Converter
    from .grouping import Groups, Values


class Hit(NamedTuple):
    """A sentence with matches. Each match has the words of each node."""

    id: str
    file: str
    line: int
    forms: list[str]
    matches: list[dict[str, Extent]]

    def marked(self, opening: str = "[{name} ", closing: str = "]") -> str:
        """The words, with marks round those of each node. Each stretch of a discontinuous phrase has its own."""
        before = [""] * (len(self.forms) + 1)
        after = [""] * (len(self.forms) + 1)
        nodes = {(name, stretch) for match in self.matches for name in match for stretch in stretches_of(match[name])}
        for name, (start, end) in sorted(nodes, key=lambda node: (node[1][0] - node[1][1], node[0])):
            if start == end:  # an empty element
                before[start] = f"{opening.format(name=name)}∅{closing} {before[start]}"
            else:
                before[start] += opening.format(name=name)
                after[end - 1] += closing
        return " ".join(map("".join, zip(before, [*self.forms, ""], after))).rstrip(" ")

    def word_numbers(self) -> list[dict[str, list[int]]]:
        """For each match and each node, its words, counted from 1."""
        return [{name: words_of(extent) for name, extent in match.items()} for match in self.matches]

    def first_nodes(self) -> list[str]:
        """For each match, the words of its first node, with dots in any gap."""
        firsts = (stretches_of(next(iter(match.values()))) for match in self.matches)
        return [" ... ".join(" ".join(self.forms[start:end]) for start, end in stretches) for stretches in firsts]


class _Grouped(NamedTuple):
    """The values of the keys in each match of one sentence."""

    values: list["Values"]


# A sentence without a match leaves the name of its file, for numbering. A run of them ends with the tested fields that
# no leaf has had.
_Outcome = Hit | _Grouped | str | DataError | set[str]


class _Searcher:
    def __init__(self, pattern: str | AnyQuery, converter: "Converter | None") -> None:
        self.query = query = parse_query(pattern) if isinstance(pattern, str) else pattern
        self.converter = converter
        self._finder: Matcher | Pattern
        try:
            if not converter:
                self._finder = Matcher(query)
            elif isinstance(query, Query):
                self._finder = Pattern(query.match, query.unless, converter.profiler, query.place)
            else:
                raise UsageError(f"{NOT_FOR_DEPENDENCIES}, or leave out --rules")
        except DataError as error:
            raise _located(error) from None

    def __reduce__(self) -> tuple[type["_Searcher"], tuple[Any, ...]]:
        return _Searcher, (self.query, self.converter)

    def hit(self, item: Tree | Sentence) -> Hit | _Grouped | None:
        """Its id is empty unless the item has its own."""
        if isinstance(self._finder, Matcher):
            found, forms = self._finder.matches_and_forms(item)
        else:
            found, forms = self._after_rules(self._finder, item)
        if not found:
            return None
        names = self._finder.names
        matches = [{str(name): extent for name, extent in zip(names, extents) if extent} for extents in found]
        return Hit(item.id or "", item.file, item.line, forms, matches)

    def _after_rules(self, pattern: Pattern, item: Tree | Sentence) -> tuple[list[list[Extent]], list[str]]:
        """The matches, and if there are any, the forms."""
        draft = self._draft(item)
        found = run_pattern(pattern, draft, item)
        if not found:
            return [], []
        return extents_in(draft, found), [draft.word(place).form for place in draft.word_places()]

    def _draft(self, item: Tree | Sentence) -> Graph:
        assert self.converter
        assert isinstance(self.query, Query)
        draft = self.converter.draft(item)
        if isinstance(item, Sentence) and (test := self.converter.profiler.first_test_of(PHRASE_ASPECTS)):
            advice = "use tag, upos or relation"
            self.query.place.fail(f"the pattern tests `{test[0]}`, which is not in a dependency file; {advice}")
        return draft

    def outcomes(self, items: Iterable[Tree | Sentence]) -> Iterator[_Outcome]:
        is_searched = False
        try:
            for item in items:
                if not item.is_metadata:
                    is_searched = True
                    yield self.hit(item) or item.file
        except DataError as error:
            yield error
        if is_searched and isinstance(self._finder, Matcher):
            yield set(self._finder.unseen_fields)

    def __call__(self, blocks: list[Block]) -> list[_Outcome]:
        return list(self.outcomes(parse_blocks(blocks)))


class Grouper(_Searcher):
    """Where several words fit the node of a key, each counts, unless the pattern says which to `pick`."""

    def __init__(self, pattern: str | AnyQuery, converter: "Converter | None", keys: Sequence[str]) -> None:
        from .grouping import Keys

        super().__init__(pattern, converter)
        self._texts = keys
        self._keys = Keys(keys, self._finder.names)
        self._every_way = None
        nodes = {name for name in self._keys.later_nodes if not self._is_picked(name)}
        if nodes:
            owner = self._finder if isinstance(self._finder, Matcher) else converter
            assert owner
            self._every_way = EveryWay(self.query, owner.profiler, nodes)
        self._picked = [slot for slot, name in enumerate(self._finder.names) if slot and self._is_picked(name)]

    def _is_picked(self, name: str | None) -> bool:
        return isinstance(self.query, Query) and bool(name and self.query.match[name].pick)

    def __reduce__(self) -> tuple[type[_Searcher], tuple[Any, ...]]:
        return Grouper, (self.query, self.converter, self._texts)

    def hit(self, item: Tree | Sentence) -> _Grouped | None:
        grouped = self.grouped(item)
        return _Grouped([values for _, values in grouped]) if grouped else None

    def grouped(self, item: Tree | Sentence) -> list[tuple[Bound, "Values"]]:
        """Each match, with its values."""
        if isinstance(self._finder, Matcher):
            graph = self._finder.graph_of(item)
            found = run_pattern(self._finder.pattern, graph, item)
        else:
            graph = self._draft(item)
            found = run_pattern(self._finder, graph, item)
        if found and self._every_way:
            firsts = {bound[0]: bound for bound in found}
            ways = self._every_way.matches(graph, item)
            found = [way for way in ways if all(way[slot] == firsts[way[0]][slot] for slot in self._picked)]
        return self._keys.grouped(item, graph, found)


def _converter(pattern: str | AnyQuery, rules: PathLike | None) -> "Converter | None":
    """The engine is loaded only if it is needed."""
    require_type(pattern, str | AnyQuery, "a pattern")
    if not rules:
        return None
    from ..engine import Converter

    return Converter(rules)


def _located(error: DataError) -> ValueError:
    return error if error.file else UsageError(f"in the pattern: {error.problem}")


def _numbered(outcomes: Iterable[_Outcome]) -> Iterator[Hit]:
    numbering = Numbering()
    for outcome in _checked(outcomes):
        if isinstance(outcome, Hit):
            name = numbering.next(outcome.file)
            yield outcome if outcome.id else outcome._replace(id=name)
        elif isinstance(outcome, str):
            numbering.next(outcome)


def _checked(outcomes: Iterable[_Outcome]) -> Iterator[Hit | _Grouped | str]:
    unseen: set[str] | None = None
    for outcome in outcomes:
        if isinstance(outcome, set):
            unseen = outcome if unseen is None else unseen & outcome
            continue
        if isinstance(outcome, DataError):
            raise _located(outcome)
        yield outcome
    if unseen:
        problem = f"the pattern tests `{min(unseen)}`, which is not in a phrase tree of this treebank"
        raise UsageError(f"{problem}; add --rules to search its conversion")


def search(pattern: str | AnyQuery, items: Iterable[Tree | Sentence], rules: PathLike | None = None) -> Iterator[Hit]:
    """With `rules`, a tree or sentence is searched as one more post rule of that pack would see it."""
    searcher = _Searcher(pattern, _converter(pattern, rules))
    items = several(items, Tree | Sentence, "trees or sentences")
    return _numbered(searcher.outcomes(searcher.converter.group(items) if searcher.converter else items))


def search_files(
    pattern: str | AnyQuery,
    paths: Paths,
    rules: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[Hit]:
    """The same for files, in one process or several."""
    searcher = _Searcher(pattern, _converter(pattern, rules))
    with closing(_outcomes_in(searcher, paths, format, encoding, jobs, scheduler)) as outcomes:
        yield from _numbered(outcomes)


def group_matches(
    pattern: str | AnyQuery,
    paths: Paths,
    keys: str | Iterable[str],
    rules: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> "Groups":
    """Count the matches in files by one or two keys, such as "verb.lemma,object.upos"."""
    from .grouping import Groups

    texts = [key.strip() for text in several(keys, str, "keys such as verb.lemma") for key in text.split(",")]
    grouper = Grouper(pattern, _converter(pattern, rules), texts)
    groups = Groups(texts)
    with closing(_outcomes_in(grouper, paths, format, encoding, jobs, scheduler)) as outcomes:
        for outcome in _checked(outcomes):
            if isinstance(outcome, _Grouped):
                groups.sentences += 1
                groups.counts.update(outcome.values)
    return groups


def _outcomes_in(
    searcher: _Searcher, paths: Paths, format: str | None, encoding: str, jobs: int | None, scheduler: str | None
) -> Generator[_Outcome, None, None]:
    if searcher.converter:
        from .reading import files_for

        paths = files_for(searcher.converter.pack, paths, format, encoding)
    blocks = read_blocks(paths, format=format, encoding=encoding)
    tasks = chunked(searcher.converter.group.blocks(blocks) if searcher.converter else blocks, Block.size)
    with closing(in_order(searcher, tasks, jobs, scheduler)) as done:
        yield from chain.from_iterable(done)
