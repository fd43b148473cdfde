"""What the page can ask for that takes long. Each call gives None until its answer is ready."""

from collections.abc import Callable
from typing import Any

import msgspec

from ....treebanks import UsageError
from .. import messages
from ..disk import digest
from ..editing.digests import digest_of
from ..rule_files.packs import Addition
from ..work.corrected import CorrectedSentence, CorrectedSource
from ..work.sources import PackResult
from .auditing import audit_of, open_findings
from .completing import completed, only_the_edits
from .jobs import Job, end_processes
from .snapshots import Snapshot
from .suggesting import Suggested, addition, suggest
from .sweeping import Swept, search
from .validating import Validator


class Background:
    """`stamps` gives that of the input and the rules, and that of the corrections."""

    def __init__(
        self,
        work: Callable[[], CorrectedSource],
        stamps: Callable[[], tuple[str, str]],
        named: Callable[[messages.Name], CorrectedSentence],
        validator: Validator,
        model: str | None,
    ) -> None:
        self._work = work
        self._stamps = stamps
        self._named = named
        self.validator = validator
        self.model = model
        self._auditing = Job(audit_of)
        self._completing = Job(completed)
        self._searching = Job(search)
        self._suggesting = Job(suggest)
        self._adding = Job(addition)
        self._previewed: tuple[tuple[str, str], Swept] | None = None  # with the stamps that it was made for
        self._suggested: tuple[str, Suggested] | None = None

    def close(self) -> None:
        end_processes()
        for job in self.validator, self._auditing, self._completing, self._searching, self._suggesting, self._adding:
            job.close()

    def _snapshot(self) -> Snapshot:
        return Snapshot.of(self._work(), self._stamps()[0])

    def verdict(self, name: messages.Name) -> messages.Verdict | None:
        """The validator would only repeat, for each word, what is yet to be annotated or decided."""
        sentence = self._named(name)
        if self._work().problem_of(sentence.slot.first, sentence.after, sentence.entry):
            return messages.Verdict(digest_of(sentence.after), [])
        return self.validator.verdict(sentence.after, self._work().labels)

    def completion(self, request: messages.Completing) -> messages.Completed | None:
        if not self.model:
            raise UsageError("the workbench was started without --model")
        sentence = self._named(request.sentence)
        seen = digest_of(sentence.after)
        given = only_the_edits(sentence) if request.anew else sentence.after
        text = self._completing.result((seen, digest_of(given)), lambda: (self.model, given, sentence.after))
        return None if text is None else messages.Completed(text, seen)

    def findings(self, request: messages.Round) -> messages.Findings | None:
        """The treebank is audited again for a new round, and when the input or the rules have changed."""
        found = self._auditing.result((request.round, self._stamps()[0]), lambda: (self._snapshot(),))
        return None if found is None else open_findings(self._work(), found)

    def _search(self, request: messages.Filtered) -> Any:
        stamp = digest([self._stamps(), msgspec.json.encode(request)])
        return self._searching.result(stamp, lambda: (self._snapshot(), request, stamp))

    def groups(self, filter: messages.Filtered) -> messages.Groups | None:
        groups: messages.Groups | None = self._search(msgspec.structs.replace(filter, values=[]))
        return groups

    def preview(self, sweep: messages.Sweep) -> messages.Preview | None:
        swept: Swept | None = self._search(sweep)
        if swept:
            self._previewed = self._stamps(), swept
        return swept.preview if swept else None

    def swept(self, stamp: str) -> Swept:
        """Only what the user has seen is carried out."""
        if not self._previewed or (self._previewed[0], self._previewed[1].preview.stamp) != (self._stamps(), stamp):
            raise UsageError("the treebank has changed since the preview; look at it again")
        return self._previewed[1]

    def suggestions(self, request: messages.Round) -> messages.SuggestedRules | None:
        if not isinstance(self._work().source, PackResult):
            raise UsageError("the workbench was started without --rules")
        suggested = self._suggesting.result((self._stamps()[0], request.round), lambda: (self._snapshot(),))
        if suggested:
            self._suggested = self._stamps()[0], suggested
        return suggested.message if suggested else None

    def addition(self, rule: str) -> Addition | None:
        """What the pack needs for a rule that is on offer."""
        stamp, suggested = self._suggested or ("", None)
        if not (suggested and stamp == self._stamps()[0] and rule in suggested.by_text):
            raise UsageError("the rules have changed since this was suggested; look at the suggestions again")
        return self._adding.result((stamp, rule), lambda: (self._snapshot().pack, suggested.by_text[rule]))
