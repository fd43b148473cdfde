"""Corrections that were made when a notation was still read as plain brackets, with other words."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...treebanks.formats.styles import CODE, ID
from ...treebanks.model.editor import Arc
from ...treebanks.model.sentences import comparable
from ...treebanks.model.trees import METADATA, Leaf, Tree, unescape
from ...treebanks.pairing.word_matching import match_spellings
from .changes import Change
from .entries import Correction, spelled_arc


class Reread(NamedTuple):
    """A leaf that was a word once: how it was spelled then, and how now. It may be no word any more."""

    then: str
    now: str | None


def rereadings(tree: Tree) -> list[Reread]:
    """For each such leaf; or nothing, where all are read as they were."""
    leaves = [leaf for leaf in tree.root.leaves() if leaf.is_word() or _was_no_metadata(leaf)]
    if not any(leaf.typed or leaf.role == METADATA or "\\" in leaf.word for leaf in leaves):
        return []
    return [Reread(_former_form(leaf), leaf.form if leaf.is_word() else None) for leaf in leaves]


def _was_no_metadata(leaf: Leaf) -> bool:
    return leaf.role == METADATA and leaf.label not in (ID, CODE)


def _former_form(leaf: Leaf) -> str:
    word = leaf.typed.partition(" ")[2] if leaf.typed else leaf.word
    return "\\".join(map(unescape, word.split("\\")))  # backslashes stayed


def as_read_now(entry: Correction, leaves: Sequence[Reread]) -> tuple[Correction, list[int]]:
    """The entry with today's words, and those of its changed words that are none today.

    What hung on such a word goes to the nearest word above it.
    """
    words = _words_now(entry.words, leaves)
    if words == entry.words:
        return entry, []
    kept = [number for number, word in enumerate(words, 1) if word is not None]
    numbers = {0: 0} | {old: new for new, old in enumerate(kept, 1)}
    arcs = entry.with_changes(entry.stored_arcs())
    lifted = {word: _lifted(word, arcs, numbers) for word in kept}
    orphans = [word for word in kept if lifted[word][0] == 0]
    status = entry.status
    if len(orphans) > 1:  # the root is gone, and no one word takes its place
        lifted |= {word: (None, arcs[word][1]) for word in orphans}
        status = "doubtful"
    changes = [
        _moved(change, numbers[change.word], lifted[change.word]) for change in entry.changes if change.word in numbers
    ]
    now = replace(
        entry,
        words=[word for word in words if word is not None],
        arcs=[spelled_arc(*lifted[word]) for word in kept],
        changes=changes,
        status=status,
    )
    return now, [change.word for change in entry.changes if change.word not in numbers]


def _words_now(stored: list[str], leaves: Sequence[Reread]) -> list[str | None]:
    """A pack may have cut or respelled some of the stored words. Those stay as they are."""
    words: list[str | None] = list(stored)
    counts = Counter(map(comparable, stored))
    present = [comparable(leaf.now) for leaf in leaves if leaf.now]
    for word, leaf in match_spellings(stored, [leaf.then for leaf in leaves]):
        then, now = leaves[leaf]
        if then == now or comparable(stored[word]) != comparable(then):
            continue
        is_one_of_today = counts[comparable(then)] <= sum(form.startswith(comparable(then)) for form in present)
        if not is_one_of_today:
            words[word] = now
    return words


def _lifted(word: int, arcs: dict[int, Arc], numbers: dict[int, int]) -> Arc:
    """Its arc, in the new numbers. A word that comes to be the root gets the root's relation."""
    head, relation = arcs[word]
    for _ in arcs:  # a cycle must end too
        if head is None or head in numbers:
            break
        head, above = arcs[head]
        if head == 0:
            relation = above
    return (None if head is None or head == word else numbers.get(head)), relation


def _moved(change: Change, word: int, arc: Arc) -> Change:
    head, relation = arc
    if head == 0 and change.is_on_the_arc:
        return replace(change, word=word, head=0, deprel=relation)
    return replace(change, word=word, head=None if change.head is None else head)
