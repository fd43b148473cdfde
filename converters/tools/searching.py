"""Finding sentences by pattern."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate, chain
from typing import TYPE_CHECKING, NamedTuple

from ...treebanks.files.reading import Block, Numbering, Paths, parse_blocks, read_blocks
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.patterns.graph import PHRASE_ASPECTS
from ...treebanks.patterns.matching import Pattern
from ...treebanks.patterns.phrase_graph import Extent
from ...treebanks.patterns.queries import Query, parse_query
from ...treebanks.patterns.searching import Matcher, run_pattern
from ...treebanks.support.errors import DataError, UsageError, require_type, several
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike

if TYPE_CHECKING:
    from ..engine import Converter


class Hit(NamedTuple):
    """A sentence with matches. Each match has the words of each node."""

    id: str
    file: str
    line: int
    forms: list[str]
    matches: list[dict[str, Extent]]

    def marked(self, opening: str = "[{name} ", closing: str = "]") -> str:
        """The words, with marks round those of each node."""
        before = [""] * (len(self.forms) + 1)
        after = [""] * (len(self.forms) + 1)
        nodes = {(name, extent) for match in self.matches for name, extent in match.items()}
        for name, (start, end) in sorted(nodes, key=lambda node: (node[1][0] - node[1][1], node[0])):
            if start == end:  # an empty element
                before[start] = f"{opening.format(name=name)}∅{closing} {before[start]}"
            else:
                before[start] += opening.format(name=name)
                after[end - 1] += closing
        return " ".join(map("".join, zip(before, [*self.forms, ""], after))).rstrip(" ")


_Outcome = Hit | str | DataError  # a sentence without a match leaves the name of its file, for numbering


class _Searcher:
    def __init__(self, pattern: str | Query, converter: "Converter | None") -> None:
        self.query = query = parse_query(pattern) if isinstance(pattern, str) else pattern
        self.converter = converter
        try:
            self._finder = (
                Pattern(query.match, query.unless, converter.profiler, query.place) if converter else Matcher(query)
            )
        except DataError as error:
            raise _located(error) from None

    def __reduce__(self) -> tuple[type["_Searcher"], tuple[Query, "Converter | None"]]:
        return _Searcher, (self.query, self.converter)

    def hit(self, item: Tree | Sentence) -> Hit | None:
        """Its id is empty unless the item has its own."""
        if isinstance(self._finder, Matcher):
            found = self._finder.matches(item)
            forms = item.forms if found else []
        else:
            found, forms = self._after_rules(self._finder, item)
        if not found:
            return None
        matches = [dict(zip(map(str, self.query.match), extents)) for extents in found]
        return Hit(item.id or "", item.file, item.line, forms, matches)

    def _after_rules(self, pattern: Pattern, item: Tree | Sentence) -> tuple[list[list[Extent]], list[str]]:
        """The matches, and if there are any, the forms."""
        assert self.converter
        draft = self.converter.draft(item)
        if isinstance(item, Sentence) and (test := self.converter.profiler.first_test_of(PHRASE_ASPECTS)):
            advice = "use tag, upos or relation"
            self.query.place.fail(f"the pattern tests `{test[0]}`, which is not in a dependency file; {advice}")
        found = run_pattern(pattern, draft, item)
        if not found:
            return [], []
        ends = list(accumulate(int(draft.is_word(place)) for place in range(len(draft.heads))))
        extents = [[(ends[place - 1], ends[place]) for place in bound] for bound in found]
        return extents, [draft.word(place).form for place in draft.word_places()]

    def outcomes(self, items: Iterable[Tree | Sentence]) -> Iterator[_Outcome]:
        try:
            for item in items:
                if not item.is_metadata:
                    yield self.hit(item) or item.file
        except DataError as error:
            yield error

    def __call__(self, blocks: list[Block]) -> list[_Outcome]:
        return list(self.outcomes(parse_blocks(blocks)))


def _searcher(pattern: str | Query, rules: PathLike | None) -> _Searcher:
    """The engine is loaded only if it is needed."""
    require_type(pattern, str | Query, "a pattern")
    if not rules:
        return _Searcher(pattern, None)
    from ..engine import Converter

    return _Searcher(pattern, Converter(rules))


def _located(error: DataError) -> ValueError:
    return error if error.file else UsageError(f"in the pattern: {error.problem}")


def _numbered(outcomes: Iterable[_Outcome]) -> Iterator[Hit]:
    numbering = Numbering()
    for outcome in outcomes:
        if isinstance(outcome, DataError):
            raise _located(outcome)
        name = numbering.next(outcome if isinstance(outcome, str) else outcome.file)
        if isinstance(outcome, Hit):
            yield outcome if outcome.id else outcome._replace(id=name)


def search(pattern: str | Query, items: Iterable[Tree | Sentence], rules: PathLike | None = None) -> Iterator[Hit]:
    """With `rules`, a tree or sentence is searched as one more post rule of that pack would see it."""
    return _numbered(_searcher(pattern, rules).outcomes(several(items, Tree | Sentence, "trees or sentences")))


def search_files(
    pattern: str | Query,
    paths: Paths,
    rules: PathLike | None = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> Iterator[Hit]:
    """The same for files, in one process or several."""
    searcher = _searcher(pattern, rules)
    if searcher.converter:
        from .reading import files_for

        paths = files_for(searcher.converter.pack, paths, format, encoding)
    tasks = chunked(read_blocks(paths, format=format, encoding=encoding), Block.size)
    with closing(in_order(searcher, tasks, jobs, scheduler)) as done:
        yield from _numbered(chain.from_iterable(done))
