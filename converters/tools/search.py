"""Finding sentences by pattern."""

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from ...treebanks.errors import DataError, UsageError
from ...treebanks.files import PathLike
from ...treebanks.patterns import WORD, Pattern
from ...treebanks.patterns.queries import Query, parse_query
from ...treebanks.patterns.searching import Extent, Matcher, run_pattern
from ...treebanks.reading import Numbering
from ...treebanks.sentences import Sentence
from ...treebanks.trees import Tree
from ..engine import Converter


class Hit(NamedTuple):
    """A sentence with matches. Each match has the words of each node."""

    id: str
    item: Tree | Sentence
    forms: list[str]
    matches: list[dict[str, Extent]]

    def marked(self, opening: str = "[{name} ", closing: str = "]") -> str:
        """The words, with marks round those of each node."""
        before, after = [""] * (len(self.forms) + 1), [""] * (len(self.forms) + 1)
        nodes = {(name, extent) for match in self.matches for name, extent in match.items()}
        for name, (start, end) in sorted(nodes, key=lambda node: (node[1][0] - node[1][1], node[0])):
            if start == end:  # an empty element
                before[start] = f"{opening.format(name=name)}∅{closing} {before[start]}"
            else:
                before[start] += opening.format(name=name)
                after[end - 1] += closing
        return " ".join(map("".join, zip(before, [*self.forms, ""], after))).rstrip(" ")


def search(pattern: str | Query, items: Iterable[Tree | Sentence], rules: PathLike | None = None) -> Iterator[Hit]:
    """With `rules`, a phrase tree is searched as one more post rule of that pack would see it."""
    query, numbering = parse_query(pattern) if isinstance(pattern, str) else pattern, Numbering()
    converter = Converter(rules) if rules else None
    try:
        finder = Pattern(query.match, query.unless, converter.facts, query.place) if converter else Matcher(query)
        for item in items:
            if isinstance(item, Tree) and item.is_metadata:
                continue
            name = numbering.next(item.file)
            if isinstance(finder, Matcher):
                found = finder.matches(item)
                forms = item.forms if found else []
            elif converter and isinstance(item, Tree):
                draft = converter.draft(item)
                ends = list(accumulate(facts & WORD for facts in draft.facts))
                found = [[(ends[i - 1], ends[i]) for i in bound] for bound in run_pattern(finder, draft, item)]
                forms = [token.form for token, facts in zip(draft.tokens, draft.facts) if facts & WORD]
            else:
                raise DataError(item.file, item.line, "--rules is for phrase trees, and this file has dependencies")
            if found:
                yield Hit(item.id or name, item, forms, [dict(zip(map(str, query.match), own)) for own in found])
    except DataError as error:
        raise error if error.file else UsageError(f"in the pattern: {error.problem}") from None
