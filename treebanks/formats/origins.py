"""What a tree keeps of a file that was not in plain brackets. Only the writers ask."""

from typing import NamedTuple

from ..model.trees import Phrase, Tree


class Origin(NamedTuple):
    format: str = "export"  # in which the tree is written, unless another is asked for
    passed_over: tuple[str, ...] = ()  # what no tree has a place for, in the plural, once for each time it was met
    hyphenated: tuple[str, ...] = ()  # categories such as R-SIMPX, whose hyphen starts no edge label
    header: str = ""  # the tables above it in an export file
    has_lemma_column: bool = True


class _Comments(list[str]):
    """An origin is a remark on the whole tree, and goes wherever its comments go."""

    origin: Origin


def tree_from(origin: Origin, root: Phrase, comments: list[str], file: str, line: int) -> Tree:
    remarks = _Comments(comments)
    remarks.origin = origin
    return Tree(root, remarks, file, line)


def origin_of(tree: Tree) -> Origin | None:
    return tree.comments.origin if isinstance(tree.comments, _Comments) else None
