"""What a tree keeps of a file that was not in plain brackets, for the writers alone."""

from ..model.trees import Tree


class SourcedTree(Tree):
    format: str = "export"  # in which it is written, unless another is asked for
    passed_over: tuple[str, ...] = ()  # what no tree has a place for, in the plural, once for each time it was met
    hyphenated: tuple[str, ...] = ()  # categories such as R-SIMPX, whose hyphen starts no edge label
    header: str = ""  # the tables above it in an export file
    has_lemma_column: bool = True
