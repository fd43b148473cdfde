"""Finding the sentence that each correction was made on, among all those of a treebank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence, comparable
from ...treebanks.model.trees import Leaf, Phrase, Tree
from ...treebanks.pairing.word_matching import bare_spelling
from ..preparation.splicing import parts_of
from .entries import Correction
from .regrouping import BETWEEN_TREES, FileTree, Regrouper
from .rereading import Reread, as_read_now, rereadings

_UNHASHED_LABELS = ("ID", "CODE")
_LAST_NUMBER = re.compile(r"[0-9]{1,18}(?=[^0-9]*\Z)")
_CHANGED = "its sentence has changed or is gone"
_IN_DOUBT = "it had or has twins, and cannot be told from them; write the right sentence's id in this entry"
_BY_ID_OR_ORDER = "its id and its key point at different twins; give the trees ids, or mend the one that is wrong"
_NEIGHBOUR_CHANGED = "a sentence that was joined to it has changed, or no longer follows it"
_JOINED = "its sentence has been joined to the one before"
_TAKEN = "another entry has the only sentence that it fits; join the two"


def fingerprint(item: Tree | Sentence) -> str:
    """Of a tree's phrases and leaves, or of a sentence's words. Stored keys hold it, so it can never change."""
    parts: Iterable[str] = item.forms
    if isinstance(item, Tree):
        nodes = (node for node in item.root.walk() if node is None or node.label not in _UNHASHED_LABELS)
        parts = map(_as_typed, nodes)
    return _digest(parts)


def _as_typed(node: Phrase | Leaf | None) -> str:
    if isinstance(node, Leaf):
        return node.typed or f"{node.label} {node.word}"
    return ")" if node is None else f"({node.label}"


def _digest(parts: Iterable[str]) -> str:
    return sha256(comparable("\n".join(parts)).encode()).hexdigest()[:12]


def key_of(fingerprint: str, order: int) -> str:
    """Twins, which are sentences with one fingerprint, count from 1."""
    return fingerprint if order == 1 else f"{fingerprint}-{order}"


class Identity(NamedTuple):
    """What tells a sentence from the others."""

    fingerprint: str
    own_id: str | None
    forms: list[str]
    rereadings: Sequence[Reread] = ()
    headers_before: int = 0
    parts: Sequence[FileTree] = ()  # the file's trees, of which a pack may join several

    @classmethod
    def of(cls, item: Tree | Sentence) -> "Identity":
        if isinstance(item, Tree):
            parts = [FileTree(fingerprint(part), part.id, part.forms) for part in parts_of(item)]
            whole = BETWEEN_TREES.join(part.fingerprint for part in parts)
            return cls(whole, item.id, item.forms, rereadings(item), item.headers_before, parts)
        return cls(fingerprint(item), item.id, item.forms)


class _Twin(NamedTuple):
    number: int  # in the treebank, from 0
    id: str
    is_own_id: bool  # else it is the file's stem and a number, which changes when sentences are inserted
    former_id: str = ""  # from when headers such as VERSION were numbered with the sentences
    rereadings: Sequence[Reread] = ()


class Placer:
    """Is shown each sentence in turn, and then places the corrections. It keeps only what concerns them.

    A correction follows its sentence to a new id only where nothing suggests that this is another, equal sentence.
    """

    def __init__(self, corrections: list[Correction]) -> None:
        self._corrections = corrections
        self._regrouper = Regrouper(corrections)
        self._twins: dict[str, list[_Twin]] = {_parts(entry)[0]: [] for entry in corrections}
        self._forms: dict[str, list[str]] = {}  # by fingerprint
        self._wanted_later = {fingerprint for entry in corrections for fingerprint in entry.joined}
        self._later: dict[int, str] = {}  # the sentences with those fingerprints, by number
        self._watched = {entry.id for entry in corrections}
        self._holders: dict[str, tuple[int, Identity]] = {}  # the sentences that now have the watched ids
        self._stems: set[str] = set()  # of the files whose sentences have no ids
        self._series: dict[str, tuple[int, int]] = {}  # of the ids that sentences have, with their range of numbers
        self.remarks: list[tuple[Correction, str]] = []  # on corrections that were placed, but not whole

    def add(self, number: int, identity: Identity, given_id: str) -> None:
        self._regrouper.add(number, identity.parts)
        id = identity.own_id or given_id
        if identity.fingerprint in self._twins:
            former_id = identity.own_id or _later_id(id, identity.headers_before)
            twin = _Twin(number, id, bool(identity.own_id), former_id, identity.rereadings)
            self._twins[identity.fingerprint].append(twin)
            self._forms[identity.fingerprint] = identity.forms
        if identity.fingerprint in self._wanted_later:
            self._later[number] = identity.fingerprint
        if id in self._watched:
            self._holders.setdefault(id, (number, identity))
        if identity.own_id:
            series, serial = _series(id), _serial(id)
            lowest, highest = self._series.get(series, (serial, serial))
            self._series[series] = min(lowest, serial), max(highest, serial)
        else:
            self._stems.add(_stem(id))

    def place(self) -> tuple[dict[int, Correction], list[tuple[Correction, str]]]:
        """The corrections by their sentence's number; and the others, each with the reason."""
        by_id: defaultdict[tuple[str, str], list[_Twin]] = defaultdict(list)
        for fingerprint, twins in self._twins.items():
            for twin in twins:
                by_id[fingerprint, twin.id].append(twin)
        renamed = self._renamed_series()
        found = [(entry, self._find(entry, by_id[_parts(entry)[0], entry.id], renamed)) for entry in self._corrections]
        placed: dict[int, Correction] = {}
        unplaced = [(entry, result) for entry, result in found if isinstance(result, str)]
        claims = [(entry, result) for entry, result in found if isinstance(result, _Twin)]
        for correction, twin in sorted(claims, key=lambda claim: self._rank(*claim)):
            if twin.number in placed:
                unplaced.append((correction, _TAKEN if twin.id == correction.id else _CHANGED))
            else:
                placed[twin.number] = self._as_read_now(correction, twin)
        self._regrouper.place(placed, unplaced)
        self._settle_runs(placed, unplaced)
        return placed, unplaced

    def _settle_runs(self, placed: dict[int, Correction], unplaced: list[tuple[Correction, str]]) -> None:
        """An entry that joins sentences needs them all, and has them to itself."""
        for first in sorted(number for number, entry in placed.items() if entry.joined):
            if first not in placed:
                continue
            later = range(first + 1, first + 1 + len(placed[first].joined))
            if list(map(self._later.get, later)) != placed[first].joined:
                unplaced.append((placed.pop(first), _NEIGHBOUR_CHANGED))
            else:
                unplaced += [(placed.pop(number), _JOINED) for number in later if number in placed]

    def _as_read_now(self, correction: Correction, twin: _Twin) -> Correction:
        if not twin.rereadings or correction.cuts or correction.graph:  # format 1 had neither
            return correction
        reread, gone = as_read_now(correction, twin.rereadings)
        for word in gone:
            remark = f"no longer needed for word {word}: '{correction.words[word - 1]}' is now read as metadata"
            self.remarks.append((correction, remark))
        if reread.status != correction.status:
            self.remarks.append((correction, "its root is now read as metadata, so it counts as doubtful; look at it"))
        return reread

    def _renamed_series(self) -> set[str]:
        """Those of which no id is left, though several of their corrected sentences, and most, are there."""
        entries = Counter(_series(entry.id) for entry in self._corrections)
        present = Counter(_series(entry.id) for entry in self._corrections if self._twins[_parts(entry)[0]])
        return {name for name, count in present.items() if count > max(1, entries[name] / 2)} - self._series.keys()

    def _rank(self, correction: Correction, twin: _Twin) -> tuple[bool, bool]:
        """Of two claims on one sentence, the one with its id wins, and then the one with its order."""
        fingerprint, order = _parts(correction)
        return twin.id != correction.id, _at(self._twins[fingerprint], order) != twin

    def _find(self, correction: Correction, with_its_id: list[_Twin], renamed: set[str]) -> _Twin | str:
        fingerprint, order = _parts(correction)
        twins = self._twins[fingerprint]
        if not twins:
            return self._with_its_text(correction)
        in_order = _at(twins, order)
        if in_order and correction.id in (in_order.id, in_order.former_id):
            return in_order
        if with_its_id and with_its_id[0].is_own_id:
            return _at(with_its_id, order) or with_its_id[0]
        found = self._by_order(correction, twins)
        if isinstance(found, str) or found.id == correction.id:
            return found
        if len(twins) <= correction.twins:
            return _IN_DOUBT
        if self._was_edited(correction, found):
            return _CHANGED
        if found.is_own_id and not (_series(correction.id) in renamed or self._was_renumbered(correction, found)):
            return f"the only sentence like it has the id '{found.id}'; if that is the one, write its id in this entry"
        return found

    def _with_its_text(self, correction: Correction) -> _Twin | str:
        """A dependency sentence is still itself if it has its id, and its text is only escaped or cut differently."""
        words = correction.cuts[0].words if correction.cuts else correction.words
        if correction.id in self._holders and _digest(words) == _parts(correction)[0]:
            number, holder = self._holders[correction.id]
            if "".join(map(bare_spelling, words)) == "".join(map(bare_spelling, holder.forms)):
                return _Twin(number, correction.id, bool(holder.own_id))
        return _CHANGED

    def _by_order(self, correction: Correction, twins: list[_Twin]) -> _Twin | str:
        """Twins without ids of their own go by their file, and in it by their order."""
        stem = _stem(correction.id)
        if stem in self._stems:
            twins = [twin for twin in twins if not twin.is_own_id and _stem(twin.id) == stem]
        elif len(twins) > 1 and (len({_stem(twin.id) for twin in twins}) > 1 or any(t.is_own_id for t in twins)):
            return _IN_DOUBT
        in_order = _at(twins, _parts(correction)[1])
        in_its_place = next((twin for twin in twins if twin.id == correction.id), None)
        if in_order and in_its_place and in_order != in_its_place:
            return _BY_ID_OR_ORDER
        return in_order or in_its_place or (_IN_DOUBT if twins else _CHANGED)

    def _was_edited(self, correction: Correction, twin: _Twin) -> bool:
        """Whether the sentence that has its id now has its words, or nearly, and has not just pushed it down."""
        if correction.id not in self._holders:
            return False
        number, holder = self._holders[correction.id]
        old, new = (Counter(map(comparable, forms)) for forms in (self._forms[_parts(correction)[0]], holder.forms))
        differing = max((old - new).total(), (new - old).total())
        is_alike = differing <= (old & new).total() if correction.twins else differing == 1 and bool(old & new)
        is_pushed_down = twin.number == number + 1 and twin.id == _later_id(correction.id, 1)
        return holder.fingerprint != _parts(correction)[0] and (old == new or (is_alike and not is_pushed_down))

    def _was_renumbered(self, correction: Correction, twin: _Twin) -> bool:
        """A gap in the numbers shows that its own sentence was removed."""
        lowest, highest = self._series[_series(twin.id)]
        leaves_a_gap = correction.id not in self._holders and lowest - 1 <= _serial(correction.id) < highest
        return _series(twin.id) == _series(correction.id) and not leaves_a_gap


def _at(twins: list[_Twin], order: int) -> _Twin | None:
    return twins[order - 1] if 0 < order <= len(twins) else None


def _parts(correction: Correction) -> tuple[str, int]:
    fingerprint, _, order = correction.key.partition("-")
    return fingerprint, int(order) if order.isdecimal() else 1


def _stem(id: str) -> str:
    return id.rpartition("-")[0]


def _series(id: str) -> str:
    """An id without its last number."""
    return _LAST_NUMBER.sub("#", id)


def _serial(id: str) -> int:
    number = _LAST_NUMBER.search(id)
    return int(number[0]) if number else 0


def _later_id(id: str, steps: int) -> str:
    return _LAST_NUMBER.sub(lambda number: str(int(number[0]) + steps).zfill(len(number[0])), id)
