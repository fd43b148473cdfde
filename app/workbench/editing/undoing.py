"""Undo and redo. The page keeps the entries from before and after each step, as text, and sends them back."""

import msgspec
from msgspec.structs import replace

from ....converters.corrections.entries import Correction
from ....converters.corrections.storage import entry_line
from ....treebanks import UsageError
from ..messages import Swap
from ..work.corrected import CorrectedSource
from .recutting import Entries


def entry_text(entry: Correction | None) -> str:
    """Without the sentence's name, which may change before an edit is undone."""
    return entry_line(replace(entry, id="", key="", twins=0)).removeprefix("- ") if entry else ""


def earlier_entries(work: CorrectedSource, swaps: list[Swap]) -> Entries:
    """All of a step is taken back, or none of it."""
    entries: Entries = {}
    for swap, first in zip(swaps, work.source.numbers_of([swap.sentence for swap in swaps])):
        if first is None:
            raise UsageError(f"{swap.sentence.id} has changed in the input file, or is gone")
        if entry_text(work.entries.get(first)) != swap.after:
            raise UsageError(f"another tab or program has corrected {swap.sentence.id} since then")
        entries[first] = msgspec.json.decode(swap.before, type=Correction) if swap.before else None
    for first in entries:
        if not _has_its_run(work, first, entries):
            raise UsageError(f"the sentences round {work.source.names[first].id} have changed since then")
    return entries


def _has_its_run(work: CorrectedSource, first: int, entries: Entries) -> bool:
    """Whether the sentences that it joins are there and free, and no other entry has joined it meanwhile."""
    entry = entries[first]
    joined = entry.joined if entry else []
    later = range(first + 1, min(first + 1 + len(joined), len(work.source.items)))
    are_free = all(entries.get(number, work.entries.get(number)) is None for number in later)
    are_the_same = list(map(work.source.fingerprint, later)) == joined
    return are_free and are_the_same and work.leaders.get(first, first) in entries
