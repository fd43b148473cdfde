"""Rules that would make the user's corrections, each with the other places that it would change."""

from typing import TYPE_CHECKING, NamedTuple

from ....converters import Pack
from ....converters.corrections.correcting import as_gold
from ....converters.packs.excerpts import Excerpt
from ....treebanks import DataError, UsageError
from .. import messages
from ..finding import WORDS_BEFORE_IN_A_TABLE, excerpt
from ..rule_files.packs import Addition
from ..work.corrected import CorrectedSource
from .snapshots import Snapshot

if TYPE_CHECKING:
    from ....converters.induction.extending.suggestions import Suggestion, WordChange

_PLACES_SHOWN = 100


class Suggested(NamedTuple):
    message: messages.SuggestedRules
    by_text: dict[str, "Suggestion"]


def suggest(snapshot: Snapshot) -> Suggested:
    """A rule that needs another before it is offered once that one is in the pack."""
    from ....converters.induction.extending.suggesting import suggest_rules

    work = snapshot.work()
    parts = []
    for first in sorted(work.entries):
        try:
            parts += work.run(first)
        except DataError:
            continue
    gold = as_gold(parts)
    if not gold:
        raise UsageError("correct some sentences first; those that are doubtful, or are no whole trees, do not count")
    found = suggest_rules(snapshot.pack, work.source.as_read(), gold, each_alone=True)
    useful = [own for own in found if len(own.fixed) > len(own.broken)]
    places = _Places(work)
    rules = [
        messages.SuggestedRule(
            own.name, own.text, places.of(own.fixed), places.of(own.broken), places.of(own.still_wrong + own.elsewhere)
        )
        for own in useful
    ]
    return Suggested(messages.SuggestedRules(len(gold), rules), {own.text: own for own in useful})


def addition(pack: Pack, suggestion: "Suggestion") -> Addition:
    """It runs all the pack's examples, to see which the rule overrules."""
    from ....converters.induction.evidence.sketch import rule_text, with_post_rules
    from ....converters.induction.extending.restating import restated

    again = restated(pack, with_post_rules(pack, suggestion.text, suggestion.declares))
    rules = [(stage, Excerpt(own.rule["name"], rule_text(own))) for stage, entries in again.items() for own in entries]
    return Addition(Excerpt(suggestion.name, suggestion.text), suggestion.declares, rules)


class _Places:
    def __init__(self, work: CorrectedSource) -> None:
        self._source = work.source
        self._numbers = {(item.file, item.line): number for number, item in enumerate(work.source.items)}
        self._by_id = {name.id: number for number, name in enumerate(work.source.names)}

    def of(self, changes: list["WordChange"]) -> messages.Places:
        return messages.Places(len(changes), list(map(self._place, changes[:_PLACES_SHOWN])))

    def _place(self, change: "WordChange") -> messages.Place:
        """Several trees may stand on one line, and several files may have one id."""
        number = self._by_id.get(change.sentence, 0)
        if (self._source.items[number].file, self._source.items[number].line) != (change.file, change.line):
            number = self._numbers.get((change.file, change.line), number)
        shown = excerpt(self._source.sentence(number).forms, [change.after.id], WORDS_BEFORE_IN_A_TABLE)
        return messages.Place(number, self._source.names[number].id, change.after.id, shown, change.described())
