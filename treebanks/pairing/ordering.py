"""One order for the sentences of several files, of which each may lack some, or word some differently."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from .by_words import Offered
from .sameness import Item

_MOST_WITH_ONE_ID = 8  # that are looked at; an id that many share tells nothing
_ALIKE = 0.5  # the share of their words that two wordings of a sentence have in common


def in_one_order(
    groups: list[dict[str, Offered]], files: Mapping[str, Sequence[Offered]]
) -> list[list[dict[str, Offered]]]:
    """For each sentence, its groups from `group_by_words`: one, unless the files differ on its words.

    The order is the first file's. A sentence that it lacks follows the one that it follows in its own file.
    """
    numbers = {id(item): number for number, group in enumerate(groups) for item in group.values()}
    wordings: dict[int, list[dict[str, Offered]]] = {}  # by the number of a sentence's first group
    sentence_of: dict[int, int] = {}  # by the number of a group
    by_id: defaultdict[str | None, list[int]] = defaultdict(list)
    following: dict[int | None, int | None] = {None: None}  # a chain that starts and ends with None
    for items in files.values():
        previous = None
        for item in items:
            number = numbers[id(item)]
            if number not in sentence_of:
                candidates = by_id[item.id][-_MOST_WITH_ONE_ID:] if item.id else [following[previous]]
                known = (n for n in candidates if n is not None and _is_wording_of(groups[number], wordings[n]))
                sentence_of[number] = sentence = next(known, number)
                wordings.setdefault(sentence, []).append(groups[number])
                if sentence == number:
                    following[number], following[previous] = following[previous], number
                    by_id[item.id].append(number)
            previous = sentence_of[number]
    ordered = []
    current = following[None]
    while current is not None:
        ordered.append(wordings[current])
        current = following[current]
    return ordered


def _is_wording_of(group: Mapping[str, Item], wordings: Sequence[Mapping[str, Item]]) -> bool:
    """No file has a sentence twice, and files that merely number their sentences alike have different sentences."""
    if any(group.keys() & other.keys() for other in wordings):
        return False
    ours, theirs = (next(iter(versions.values())).forms for versions in (group, wordings[0]))
    first, second = ({form for form in forms if any(map(str.isalnum, form))} for forms in (ours, theirs))
    return "".join(ours) == "".join(theirs) or len(first & second) >= max(1, _ALIKE * min(len(first), len(second)))
