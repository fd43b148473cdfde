"""A phrase tree as spans over its words, and back."""

from collections.abc import Callable, Iterable, Iterator

from .trees import OUTER_LABELS, Leaf, Phrase, Tree

Span = tuple[str, int, int]  # a label, the first word counted from 0, and the word after the last


def all_spans(root: Phrase, keep: Callable[[Leaf], bool]) -> tuple[list[Leaf], list[Span]]:
    """The leaves kept, and every phrase that has any of them, each after the phrases inside it."""
    words: list[Leaf] = []
    spans: list[Span] = []
    label, start, unread = root.label, 0, iter(root.children)
    above: list[tuple[str, int, Iterator[Phrase | Leaf]]] = []
    while True:
        for child in unread:
            if isinstance(child, Phrase):
                above.append((label, start, unread))
                label, start, unread = child.label, len(words), iter(child.children)
                break
            if keep(child):
                words.append(child)
        else:
            if len(words) > start:
                spans.append((label, start, len(words)))
            if not above:
                return words, spans
            label, start, unread = above.pop()


def to_spans(tree: Tree) -> tuple[list[Leaf], list[Span]]:
    """The words and phrases, without empty elements, metadata and the outer bracket."""
    tree.require_continuous("spans")
    words, spans = all_spans(tree.root, Leaf.is_word)
    while spans and spans[-1][0] in OUTER_LABELS and spans[-1][1:] == (0, len(words)):
        spans.pop()
    return words, spans


def from_spans(words: list[Leaf], spans: Iterable[Span], outer: str | None = "") -> Tree:
    """The tree of spans that do not cross. Of two with the same words, the later is the higher.

    With `outer` None, there is an outer bracket only if no phrase covers all the words.
    """
    opening: list[list[tuple[str, int]]] = [[] for _ in words]
    for label, start, end in sorted(spans, key=lambda span: span[2]):
        opening[start].append((label, end))
    root = Phrase(outer or "", [])
    open_phrases = [(root, len(words) + 1)]
    for position, word in enumerate(words):
        for label, end in reversed(opening[position]):
            open_phrases[-1][0].children.append(phrase := Phrase(label, []))
            open_phrases.append((phrase, end))
        open_phrases[-1][0].children.append(word)
        while open_phrases[-1][1] <= position + 1:
            open_phrases.pop()
    if outer is None and len(root.children) == 1 and isinstance(root.children[0], Phrase):
        return Tree(root.children[0])
    return Tree(root)
