"""A phrase tree as spans over its words, and back."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from .trees import OUTER_LABELS, Leaf, Phrase, Tree

Span = tuple[str, int, int]  # a label, the first word counted from 0, and the word after the last
# A label, and the start and the end of each run of a phrase's words. That of a continuous phrase is a Span.
Bracket = tuple[str, int, int, *tuple[int, ...]]
_SPAN_LENGTH = 3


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
    return words, spans[: _count_inner(spans, len(words))]


def to_brackets(tree: Tree) -> tuple[list[Leaf], Sequence[Bracket]]:
    """As `to_spans`, for a tree whose phrases may have gaps. The words are in the order of the sentence."""
    words, spans = all_spans(tree.root, Leaf.is_word)
    del spans[_count_inner(spans, len(words)) :]
    if not words or words[0].position is None:
        return words, spans
    return in_sentence_order(words, spans)


def _count_inner(spans: list[Span], words: int) -> int:
    """How many of the spans are no outer brackets, which come last."""
    count = len(spans)
    while count and spans[count - 1][0] in OUTER_LABELS and spans[count - 1][1:] == (0, words):
        count -= 1
    return count


def places_in_sentence(leaves: list[Leaf]) -> list[int]:
    """For each leaf, how many of the others come before it."""
    places = [0] * len(leaves)
    for place, leaf in enumerate(sorted(range(len(leaves)), key=lambda leaf: leaves[leaf].position or 0)):
        places[leaf] = place
    return places


def in_sentence_order(leaves: list[Leaf], spans: list[Span]) -> tuple[list[Leaf], list[Bracket]]:
    """From leaves in the order of the tree and the spans over them, as `all_spans` gives both."""
    places = places_in_sentence(leaves)
    brackets: list[Bracket] = []
    finished: list[tuple[int, int, set[int]]] = []  # the start, end and edges of each phrase that awaits its parent
    for label, start, end in spans:
        edges: set[int] = set()  # where two runs meet, their edges cancel each other
        unread = end
        while unread > start:
            if finished and finished[-1][1] == unread:
                unread, _, inner = finished.pop()
                edges ^= inner
            else:
                unread -= 1
                edges ^= {places[unread], places[unread] + 1}
        finished.append((start, end, edges))
        brackets.append(bracket_of(label, sorted(edges)))
    return sorted(leaves, key=lambda leaf: leaf.position or 0), brackets


def bracket_of(label: str, edges: Sequence[int]) -> Bracket:
    start, end, *later = edges
    return label, start, end, *later


def has_gap(bracket: Bracket) -> bool:
    return len(bracket) > _SPAN_LENGTH


def runs_of(bracket: Bracket) -> list[range]:
    """Each stretch of its words."""
    _, *edges = bracket
    return list(map(range, edges[::2], edges[1::2]))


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
