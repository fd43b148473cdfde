"""All that the page can ask for about sentences, apart from HTTP."""

import os
import random
import warnings
from itertools import islice
from pathlib import Path

from ...converters import Pack
from ...converters.corrections.correcting import read_gold
from ...treebanks import DataError, Sentence, Tree, UsageError, Word, to_text
from ...treebanks.files.reading import find_files, open_treebank
from ...treebanks.formats import kind_of
from ...treebanks.support.guard import same_file
from ...treebanks.support.streams import plain_name
from . import messages
from .adjudication import Adjudication
from .corrected import CorrectedSource
from .difference import Difference
from .disk import Stamp, digest, settled_stamp, stamp
from .labels import FIELDS
from .messages import Name, Refusal, RefusedError, Request, Unapplied, View
from .operations import Operator, entry_text
from .rule_files.packs import OpenPack
from .sources import BareWords, Conversion, PackResult, Rewriting, Source
from .store import Owner, Store
from .views import all_described, matching_words, row_text, rows_of, view_of

_LISTED = 50  # of the corrections that are not applied, and of the remarks


def _format_of(path: Path) -> str:
    """A folder has that of its first treebank file."""
    with warnings.catch_warnings(action="ignore"):  # the files that are passed over are named when it is read
        first = find_files(path)[0]
    return open_treebank(first, None, "utf-8", text=True)[1]


def _kind_of_source(paths: list[Path], format: str, has_rules: bool, has_gold: bool) -> type[Source]:
    if has_rules and format == "text":
        raise UsageError("--rules needs phrase trees or dependencies, and this file has bare words")
    if has_rules:
        return Conversion if kind_of(format) is Tree else Rewriting
    if kind_of(format) is Tree:
        raise UsageError("phrase trees need --rules")
    if has_gold:
        raise UsageError("--gold judges what rules change, so it needs --rules")
    if len(paths) > 1:
        return Adjudication
    return BareWords if format == "text" else Source


class Bench:
    """The input files are never written. Edits go to the corrections, and `write` makes the output from both."""

    def __init__(
        self,
        paths: list[Path],
        rules: str | None = None,
        gold: Path | None = None,
        corrections: Path | None = None,
        output: Path | None = None,
        annotator: str | None = None,
    ) -> None:
        format = _format_of(paths[0])
        self._kind = _kind_of_source(paths, format, bool(rules), bool(gold))
        self._gold = gold
        adjudicates = self._kind is Adjudication
        name = "agreed" if adjudicates else f"{plain_name(paths[0]).stem}.{annotator or 'corrected'}"
        extension = ".conllup" if format == "conllup" else ".conllu"
        self.output = output or paths[0].parent / f"{name}{extension}"
        implied = Path(os.path.relpath(output, paths[0].parent)).with_suffix("") if output and not adjudicates else None
        owner = Owner(paths, annotator or (implied.as_posix() if implied else ""), bool(annotator), adjudicates)
        self.store = Store(owner, corrections, self.output if adjudicates else paths[0])
        is_input = any(same_file(self.output, path) for path in [*paths, *filter(None, [gold])])
        if any(path.resolve() in self.output.resolve().parents for path in paths):
            raise UsageError(f"the output, {self.output}, would be in the folder that is read; name another with -o")
        if self.output.suffix not in (".conllu", ".conllup") or is_input:
            raise UsageError(f"the output, {self.output}, must be a .conllu file that is not one of the inputs")
        if self.output.resolve() == self.store.path.resolve():
            raise UsageError(f"the output, {self.output}, would replace the corrections; name another file")
        for path in self.output, self.store.path:
            if not path.parent.is_dir():
                raise UsageError(f"there is no folder {path.parent} for {path.name}; make it, or name another")
        self._written: Stamp = [None]
        self._pack_in_use: Pack | None = None
        self._agreement: tuple[object, messages.Agreement] | None = None
        self.difference: Difference | None = None
        self.pack = OpenPack(rules, on_trees=self._kind is Conversion) if rules else None
        self.work = CorrectedSource(self._read(paths), self.store)
        if gold:
            list(read_gold(gold, self.work.source.items)[1])  # so that its faults are told now
        self.refresh()

    def _read(self, paths: list[Path]) -> Source:
        return Conversion(paths, self.pack.converter) if self.pack and self._kind is Conversion else self._kind(paths)

    def close(self) -> None:
        if self.difference:
            self.difference.close()

    def refresh(self) -> None:
        """Take in whatever has changed on the disk."""
        source = self.work.source
        has_new_input = settled_stamp(source.paths, source.stamp) != source.stamp
        if self.pack:
            self.pack.refresh()
        has_new_sentences = (
            self.pack and isinstance(source, Conversion) and not source.is_grouped_as_by(self.pack.converter)
        )
        if has_new_input or has_new_sentences:
            self.work = CorrectedSource(self._read(source.paths), self.store)
            self._pack_in_use = None
        has_new_words = self._refresh_pack(has_new_input)
        if self.store.refresh(self.work.source) or has_new_words:
            self.work.review()

    def _refresh_pack(self, has_new_input: bool) -> bool:
        """Whether the rules may now give other words."""
        source = self.work.source
        if not (self.pack and isinstance(source, PackResult)):
            return False
        source.converter = self.pack.converter
        old, pack = self._pack_in_use, self.pack.converter.pack
        if pack is old:
            return False
        self._pack_in_use = pack
        self.work.labels.declare(pack, self.pack.on_trees)
        if self.difference and has_new_input:
            self.difference.restart(self.difference.baseline, pack)
        elif not self.difference and self.pack.has_result:
            self.difference = Difference(source.paths, self._gold, pack if self.pack.on_trees else None, pack)
        return old is None or old.prepare != pack.prepare or old.settings != pack.settings

    # The whole

    def state(self, _: Request) -> messages.State:
        work, source = self.work, self.work.source
        marked_done = (number for number, entry in self.store.entries.items() if entry.status == "done")
        return messages.State(
            files=[path.name for path in source.paths],
            annotator=str(self.store.annotator),
            corrections=str(self.store.path),
            output=str(self.output),
            count=len(source.items),
            done=len(set(marked_done).difference(work.unapplied, work.doubts)),
            to_review=len(work.doubts),
            unapplied=self._unapplied(_LISTED),
            unapplied_count=len(work.unapplied) + len(self.store.orphans),
            remarks=self._remarks(),
            choices={field: sorted(work.labels.choices(field)) for field in FIELDS},
            pack=self.pack.state() if self.pack else None,
            changes=self.difference.of(self.pack.converter.pack) if self.pack and self.difference else None,
            agreement=self._agreement_so_far(),
            stamp=digest([source.stamp, self.pack and (self.pack.stamp, self.pack.has_result)]),
            edits_stamp=digest(self.store.stamp),
        )

    def _remarks(self) -> list[str]:
        remarks = [*filter(None, [self.store.remark]), *self.work.source.remarks]
        return (
            remarks
            if len(remarks) <= _LISTED
            else [f"{len(remarks) - _LISTED:,} more like these:", *remarks[-_LISTED:]]
        )

    def _unapplied(self, most: int | None) -> list[Unapplied]:
        unfit = [(number, self.store.entries[number], why) for number, why in sorted(self.work.unapplied.items())]
        orphans = [(None, entry, why) for entry, why in self.store.orphans]
        return [
            Unapplied(Name(entry.id, entry.key, entry.twins), number, row_text(entry.words), all_described(entry), why)
            for number, entry, why in islice([*unfit, *orphans], most)
        ]

    def _agreement_so_far(self) -> messages.Agreement | None:
        source = self.work.source
        if not isinstance(source, Adjudication):
            return None
        now = source.stamp, self.store.stamp
        if not self._agreement or self._agreement[0] != now:
            applied = {n: entry for n, entry in self.store.entries.items() if entry.words == source.likely_forms(n)}
            for number in self.work.unapplied:
                applied.pop(number, None)
            self._agreement = now, source.agreement(applied)
        return self._agreement[1]

    def compare_from_here(self, _: Request) -> None:
        if self.pack and self.difference:
            self.difference.restart(self.pack.converter.pack, self.pack.converter.pack)

    # Sentences

    def rows(self, listing: messages.Listing) -> messages.Rows:
        return rows_of(self.work, listing)

    def open(self, opening: messages.Opening) -> View:
        source = self.work.source
        number = source.number_of(opening.name) if opening.name else None
        if opening.id is not None:
            number = self._number_by_id(opening.id.strip())
        nearest = max(0, min(opening.number, len(source.items) - 1))
        view = self._view(nearest if number is None else number, opening.pattern)
        view.is_other = bool(opening.name) and number is None
        return view

    def _number_by_id(self, id: str) -> int:
        ids = [name.id for name in self.work.source.names]
        if id in ids:
            return ids.index(id)
        if id.isdecimal() and len(id) < 10 and 1 <= int(id) <= len(ids):
            return int(id) - 1
        raise UsageError(f"no sentence has the id or number '{id}'")

    def _view(self, number: int, pattern: str) -> View:
        return view_of(self.work, number, pattern, self.pack.name_of if self.pack else str)

    def operate(self, operation: messages.Operation) -> messages.Outcome:
        if self.pack and not self.pack.has_result:
            raise UsageError("the rules have given no result yet; mend their mistake first")
        number = self.work.source.number_of(operation.sentence)
        if number is None:
            raise UsageError(f"{operation.sentence.id} has changed in the input file, or is gone")
        sentence = self.work[number]
        matching_words(operation.pattern, sentence.after)  # a bad pattern must not fail the answer to a saved edit
        earlier_entry = entry_text(self.store.entries.get(number))
        earlier_stamp = digest(self.store.stamp)
        operator = Operator(self.work, sentence)
        correction = operator.result(operation.action)
        self.store.put(number, correction)
        self.work.labels.add(filter(None, [correction]))
        stamps = earlier_stamp, digest(self.store.stamp)
        return messages.Outcome(self._view(number, operation.pattern), earlier_entry, operator.remark, stamps)

    def remove_orphan(self, name: Name) -> None:
        self.store.remove_orphan(name)

    def sample(self, sampling: messages.Sampling) -> str:
        """For blind annotation: ids, words and tags, in the treebank's order."""
        source = self.work.source
        size, seed = sampling.size.strip(), sampling.seed.strip()
        if not (size.isdecimal() and len(size) < 10 and 1 <= int(size) <= len(source.items)):
            raise UsageError(f"the size of a sample is a whole number from 1 to {len(source.items):,}")
        if not (seed.isdecimal() and len(seed) < 20):
            raise UsageError("the seed of a sample is a whole number, such as 1")
        texts = []
        for number in sorted(random.Random(int(seed)).sample(range(len(source.items)), int(size))):
            sentence = source.sentence(number)
            words = [Word(word.id, word.form, xpos=word.xpos) for word in sentence.words]
            bare = Sentence(words, [], sentence.multiword_tokens)
            bare.comments = [f"# sent_id = {source.names[number].id}", f"# text = {bare.text()}"]
            texts.append(to_text(bare))
        return "".join(texts)

    def write(self, writing: messages.Writing) -> messages.Written:
        if self.pack and (mistake := self.pack.mistake):
            raise DataError(mistake.file, mistake.line, "mend this mistake in the rules first")
        if stamp([self.output]) not in (self._written, [None]) and not writing.replace_other:
            raise RefusedError(
                Refusal(f"{self.output} is there already, and was not written from this page", "conflict")
            )
        work = self.work
        corrected = [work[number].after for number in range(len(work.source.items))]
        work.source.write(self.output, corrected.__getitem__)
        self._written = stamp([self.output])
        return messages.Written(
            unfinished=sum(bool(work.labels.problem_of(sentence)) for sentence in corrected),
            unapplied=[entry.name.id for entry in self._unapplied(None)],
            to_review=[work.source.names[number].id for number in sorted(work.doubts)],
            remarks=self._remarks(),
        )
