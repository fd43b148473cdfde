"""The `Entity=` brackets of CorefUD, where a sentence loses empty nodes, or its words are split or joined."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...support.memo import lazy_pattern
from ..sentences import ExtraRow, Sentence
from ..values import Attributes, NodeId

ENTITY = "Entity"
_BRACKET = lazy_pattern(r"\(([^()]+)(\))?|([^()]+)\)")


class _Brackets(NamedTuple):
    """Those of one node. An opening one has the whole description of its mention, and a closing one its id."""

    closing: list[str]
    whole: list[str]  # mentions of this node alone
    opening: list[str]

    @classmethod
    def of(cls, entity: str) -> "_Brackets":
        brackets = cls([], [], [])
        for description, closes, closed in _BRACKET.findall(entity):
            if closed:
                brackets.closing.append(closed)
            elif closes:
                brackets.whole.append(description)
            else:
                brackets.opening.append(description)
        return brackets

    def __str__(self) -> str:
        """In the order that the UD validator wants."""
        closing = "".join(f"{id})" for id in self.closing)
        whole = "".join(f"({description})" for description in self.whole)
        opening = "".join(f"({description}" for description in self.opening)
        return closing + opening + whole if opening else whole + closing


class _Node(NamedTuple):
    id: NodeId
    entity: str
    stays: bool = True


def has_mentions(rows: Iterable[ExtraRow]) -> bool:
    """On any empty node among them."""
    return any(ENTITY in row["misc"] and not row.span for row in rows)


def entities_without_empty_nodes(sentence: Sentence, kept: Sequence[ExtraRow] = ()) -> tuple[dict[NodeId, str], int]:
    """The new `Entity=` of the nodes that get one, and the number of mentions that have no node left.

    `kept` are the empty nodes that the sentence is to have. A mention that starts on another one now starts on the next
    node, and one that ends there on the node before.
    """
    staying: list[_Node] = []
    starting: defaultdict[int, list[str]] = defaultdict(list)  # both by places among those that stay
    ending: defaultdict[int, list[str]] = defaultdict(list)
    lost = 0
    for node in _nodes(sentence, kept):
        if node.stays:
            staying.append(node)
            continue
        brackets = _Brackets.of(node.entity)
        lost += len(brackets.whole)
        for id in brackets.closing:
            if _take(starting[len(staying)], id):
                lost += 1
            else:
                ending[len(staying) - 1].append(id)
        starting[len(staying)] += brackets.opening
    values = {
        node.id: str(_joined(starting[place], _Brackets.of(node.entity), ending[place]))
        for place, node in enumerate(staying)
        if starting[place] or ending[place]
    }
    return values, lost + len(starting[len(staying)])


def _nodes(sentence: Sentence, kept: Sequence[ExtraRow]) -> Iterator[_Node]:
    """In order: the words, and the empty nodes with mentions. Those are known by them, since their ids may change."""
    old = _by_word_before(sentence.empty_nodes)
    new = _by_word_before(kept)
    for number in range(len(sentence.words) + 1):
        if number:
            yield _Node(NodeId(number), sentence.words[number - 1].attributes.get(ENTITY, ""))
        waiting = new[number]
        if len(waiting) < len(old[number]):
            for node in old[number]:
                is_kept = waiting and waiting[0].entity == node.entity
                yield waiting.popleft() if is_kept else node._replace(stays=False)
        yield from waiting


def _by_word_before(rows: Sequence[ExtraRow]) -> defaultdict[int, deque[_Node]]:
    nodes: defaultdict[int, deque[_Node]] = defaultdict(deque)
    for row in rows:
        if entity := Attributes.parse(row["misc"]).get(ENTITY):
            nodes[row.after].append(_Node(row.node, entity))
    return nodes


def is_open(entities: Iterable[str]) -> bool:
    """Whether a mention that starts on one of these nodes ends on none of them."""
    brackets = list(map(_Brackets.of, entities))
    return sum(len(own.opening) - len(own.closing) for own in brackets) > 0


def unmatched_mentions(sentence: Sentence) -> list[str]:
    """The ids of those that open or close in it, but not both."""
    balance: Counter[str] = Counter()
    for node in _nodes(sentence, sentence.empty_nodes):
        brackets = _Brackets.of(node.entity)
        balance.update(description.partition("-")[0] for description in brackets.opening)
        balance.subtract(brackets.closing)
    return [id for id, count in balance.items() if count]


def parted_entity(entity: str) -> tuple[str, str]:
    """For the first and the last part of a word, so that each mention covers all of it."""
    brackets = _Brackets.of(entity)
    ids = [description.partition("-")[0] for description in reversed(brackets.whole)]
    return str(_Brackets([], [], brackets.opening + brackets.whole)), str(_Brackets(ids + brackets.closing, [], []))


def joined_entity(entities: Iterable[str]) -> str:
    """For the word that some neighbours become."""
    joined = _Brackets([], [], [])
    for own in map(_Brackets.of, entities):
        later = _joined(joined.opening, own, [])
        joined = _Brackets(joined.closing + later.closing, joined.whole + later.whole, later.opening)
    return str(joined)


def _joined(before: list[str], own: _Brackets, after: list[str]) -> _Brackets:
    """A mention that now opens and closes on this word is written as one bracket."""
    joined = _Brackets([], own.whole, list(before))
    for ids, opening in ((own.closing, own.opening), (after, [])):
        for id in ids:
            if description := _take(joined.opening, id):
                joined.whole.append(description)
            else:
                joined.closing.append(id)
        joined.opening.extend(opening)
    return joined


def _take(opened: list[str], id: str) -> str | None:
    """Remove the last mention with this id, and give its description."""
    for at in reversed(range(len(opened))):
        if opened[at].partition("-")[0] == id:
            return opened.pop(at)
    return None
