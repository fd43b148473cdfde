"""The `Entity=` brackets of CorefUD, where a sentence's empty nodes are left out."""

import re
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence
from ...treebanks.model.values import Attributes

ENTITY = "Entity"
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")


class _Brackets(NamedTuple):
    """Those of one node. An opening one has the whole description of its mention, and a closing one its id."""

    closing: list[str]
    whole: list[str]  # mentions of this node alone
    opening: list[str]

    @classmethod
    def of(cls, attributes: Attributes) -> "_Brackets":
        brackets = cls([], [], [])
        for description, closes, closed in _BRACKET.findall(attributes.get(ENTITY, "")):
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


def entities_without_empty_nodes(sentence: Sentence) -> tuple[dict[int, str], int]:
    """The new `Entity=` of the words that get one, and the number of mentions that had no word.

    A mention that starts on an empty node now starts on the next word, and one that ends there on the word before.
    """
    nodes = [(row.after, _Brackets.of(Attributes.parse(row["misc"]))) for row in sentence.empty_nodes]
    starting: dict[int, list[str]] = {}
    ending: dict[int, list[str]] = {}
    lost = 0
    for after, brackets in nodes:
        lost += len(brackets.whole)
        for id in brackets.closing:
            if _take(starting.get(after + 1, []), id):
                lost += 1
            else:
                ending.setdefault(after, []).append(id)
        starting.setdefault(after + 1, []).extend(brackets.opening)
    values = {}
    for word in sentence.words:
        if starting.get(word.id) or word.id in ending:
            own = _Brackets.of(word.attributes)
            values[word.id] = str(_joined(starting.get(word.id, []), own, ending.get(word.id, [])))
    return values, lost + len(starting.get(len(sentence.words) + 1, []))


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
