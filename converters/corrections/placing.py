"""Finding the sentence that each correction was made on, among all those of a treebank."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence, comparable
from ...treebanks.model.trees import Leaf, Tree
from .entries import Correction

_UNHASHED_LABELS = ("ID", "CODE")
_CHANGED = "its tree has changed or is gone"
_IN_DOUBT = "several sentences are the same as it, and none has its id; write the right one's id in this entry"
_TAKEN = "another entry has the only sentence that it fits; join the two"


def fingerprint(item: Tree | Sentence) -> str:
    """Of a tree's phrases and leaves, or of a sentence's words. Stored keys hold it, so it can never change."""
    parts: Iterable[str] = item.forms
    if isinstance(item, Tree):
        nodes = (node for node in item.root.walk() if node is None or node.label not in _UNHASHED_LABELS)
        parts = (")" if n is None else f"{n.label} {n.word}" if isinstance(n, Leaf) else f"({n.label}" for n in nodes)
    return sha256(comparable("\n".join(parts)).encode()).hexdigest()[:12]


def key_of(fingerprint: str, order: int) -> str:
    """Twins, which are sentences with one fingerprint, count from 1."""
    return fingerprint if order == 1 else f"{fingerprint}-{order}"


class Identity(NamedTuple):
    """What tells a sentence from the others."""

    fingerprint: str
    own_id: str | None
    words: str

    @classmethod
    def of(cls, item: Tree | Sentence) -> "Identity":
        return cls(fingerprint(item), item.id, _spelled(item.forms))


class _Twin(NamedTuple):
    number: int  # in the treebank, from 0
    id: str
    is_own_id: bool  # else it is the file's stem and a number, which changes when sentences are inserted


class Placer:
    """Is shown each sentence in turn, and then places the corrections. It keeps only what concerns them."""

    def __init__(self, corrections: list[Correction]) -> None:
        self._corrections = corrections
        self._twins: dict[str, list[_Twin]] = {_parts(own)[0]: [] for own in corrections}
        self._wanted = {(own.id, _spelled(own.words)) for own in corrections}
        self._still_there: set[tuple[str, str]] = set()  # ids with their words, whatever the tree now is
        self._stems: set[str] = set()

    def add(self, number: int, identity: Identity, given_id: str) -> None:
        if identity.fingerprint in self._twins:
            self._twins[identity.fingerprint].append(_Twin(number, identity.own_id or given_id, bool(identity.own_id)))
        if not identity.own_id:
            self._stems.add(_stem(given_id))
        elif (identity.own_id, identity.words) in self._wanted:
            self._still_there.add((identity.own_id, identity.words))

    def place(self) -> tuple[dict[int, Correction], list[tuple[Correction, str]]]:
        """The corrections by their sentence's number; and the others, each with the reason."""
        by_id: defaultdict[tuple[str, str], list[_Twin]] = defaultdict(list)
        for fingerprint, twins in self._twins.items():
            for twin in twins:
                by_id[fingerprint, twin.id].append(twin)
        found = [(own, self._find(own, by_id[_parts(own)[0], own.id])) for own in self._corrections]
        placed: dict[int, Correction] = {}
        unplaced = [(own, result) for own, result in found if isinstance(result, str)]
        claims = [(own, result) for own, result in found if isinstance(result, _Twin)]
        for own, twin in sorted(claims, key=lambda claim: self._rank(*claim)):
            if placed.setdefault(twin.number, own) is not own:
                unplaced.append((own, _TAKEN if twin.id == own.id else _CHANGED))
        return placed, unplaced

    def _rank(self, correction: Correction, twin: _Twin) -> tuple[bool, bool]:
        """Of two claims on one sentence, the one with its id wins, and then the one with its order."""
        fingerprint, order = _parts(correction)
        return twin.id != correction.id, _at(self._twins[fingerprint], order) != twin

    def _find(self, correction: Correction, with_its_id: list[_Twin]) -> _Twin | str:
        fingerprint, order = _parts(correction)
        twins = self._twins[fingerprint]
        in_order = _at(twins, order)
        if in_order and in_order.id == correction.id:
            return in_order
        if with_its_id and with_its_id[0].is_own_id:
            return _at(with_its_id, order) or with_its_id[0]
        if (correction.id, _spelled(correction.words)) in self._still_there or not twins:
            return _CHANGED
        if (stem := _stem(correction.id)) in self._stems:
            return _in_its_file([twin for twin in twins if not twin.is_own_id and _stem(twin.id) == stem], correction)
        if len(twins) > 1 and (len({_stem(twin.id) for twin in twins}) > 1 or any(t.is_own_id for t in twins)):
            return _IN_DOUBT
        return in_order or _CHANGED  # the file has been renamed or renumbered


def _in_its_file(twins: list[_Twin], correction: Correction) -> _Twin | str:
    """Twins without ids of their own go by their order."""
    if len(twins) == 1:
        return twins[0]
    with_its_id = next((twin for twin in twins if twin.id == correction.id), None)
    return _at(twins, _parts(correction)[1]) or with_its_id or (_IN_DOUBT if twins else _CHANGED)


def _at(twins: list[_Twin], order: int) -> _Twin | None:
    return twins[order - 1] if 0 < order <= len(twins) else None


def _parts(correction: Correction) -> tuple[str, int]:
    fingerprint, _, order = correction.key.partition("-")
    return fingerprint, int(order) if order.isdecimal() else 1


def _stem(id: str) -> str:
    return id.rpartition("-")[0]


def _spelled(forms: list[str]) -> str:
    return comparable("\t".join(forms))
