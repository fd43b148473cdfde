"""All that the page can ask for about sentences, apart from HTTP."""

import os
import random
from collections import Counter
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from ...converters import Pack
from ...converters.corrections.correcting import read_gold
from ...converters.corrections.entries import Correction
from ...converters.corrections.leaving_out import Omitter
from ...treebanks import DataError, Sentence, UsageError, Word, draw_svg, to_text
from ...treebanks.drawing import draw_latex
from ...treebanks.model.sentences import UNSET
from ...treebanks.support.streams import plain_name
from . import messages
from .background.calls import Background
from .background.completing import parser_of
from .background.difference import Difference
from .background.validating import Validator
from .disk import Stamp, digest, settled_stamp, stamp
from .editing.choices import Choices
from .editing.operations import ALL_OR_NONE, Operator
from .editing.undoing import earlier_entries, entry_text
from .finding import excerpt, matches, rows_of
from .messages import Filtered, Name, Refusal, RefusedError, Request, Swap, Unapplied, View
from .rule_files.packs import OpenPack
from .starting import check_output, format_of, kind_of_source
from .views import all_described, view_of
from .work.adjudication import Adjudication
from .work.corrected import CorrectedSentence, CorrectedSource
from .work.labels import FIELDS
from .work.parsed_text import PARSED, ParsedText, parse_text
from .work.sources import Conversion, PackResult
from .work.store import Owner, Store

_LISTED = 50  # of the corrections that are not applied, and of the remarks


def _on_graphs(result: list[list[Sentence]]) -> list[str]:
    has_graph = Counter(any(word.deps != UNSET for word in own.words) for run in result for own in run)
    if len(has_graph) < 2:
        return []
    return [f"Sentences with an enhanced graph: {has_graph[True]:,} of {has_graph.total():,}. {ALL_OR_NONE}"]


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
        model: str | None = None,
        tokenizer: str | None = None,
        language: str | None = None,
    ) -> None:
        format = format_of(paths[0])
        parse = Path(f"{paths[0]}{PARSED}")
        self._kind = kind_of_source(paths, format, bool(rules), bool(gold), bool(model) or parse.exists())
        if tokenizer and not (model and self._kind is ParsedText):
            raise UsageError("--tokenizer is for raw text with --model; leave it out")
        self._files = [path.name for path in paths]
        self._gold = gold
        adjudicates = self._kind is Adjudication
        name = "agreed" if adjudicates else f"{plain_name(paths[0]).stem}.{annotator or 'corrected'}"
        extension = ".conllup" if format == "conllup" else ".conllu"
        self.output = output or paths[0].parent / f"{name}{extension}"
        implied = Path(os.path.relpath(output, paths[0].parent)).with_suffix("") if output and not adjudicates else None
        owner = Owner(paths, annotator or (implied.as_posix() if implied else ""), bool(annotator), adjudicates)
        self.store = Store(owner, corrections, self.output if adjudicates else paths[0])
        check_output(self.output, self.store.path, paths, [parse, *(Path(own) for own in (gold, model) if own)])
        validator = Validator(language, paths[0])
        if model:
            parser_of(model).parse([], fill=True)  # so that one without dependencies is refused now
        self._remark = ""
        if self._kind is ParsedText:
            if model:
                parse_text(paths[0], parser_of(model), tokenizer, self.store.path)
            else:
                self._remark = f"You go on with {parse.name}. To take in changes to the text, start with --model"
            paths = [parse]
        self.background = Background(lambda: self.work, self._stamps, self._named, validator, model)
        self._written: Stamp = [None]
        self._pack_in_use: Pack | None = None
        self._agreement: tuple[object, messages.Agreement] | None = None
        self.difference: Difference | None = None
        self.pack = OpenPack(rules, on_trees=self._kind is Conversion) if rules else None
        self._read(paths)
        if gold:
            list(read_gold(gold, self.work.source.items)[1])  # so that its faults are told now
        self.refresh()

    def _read(self, paths: list[Path]) -> None:
        source = Conversion(paths, self.pack.converter) if self.pack and self._kind is Conversion else self._kind(paths)
        self.work = CorrectedSource(source)
        self._choices = Choices(self.work)

    def close(self) -> None:
        if self.difference:
            self.difference.close()
        self.background.close()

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
            self._read(source.paths)
            self._pack_in_use = None
        has_new_words = self._refresh_pack(has_new_input)
        if self.store.refresh(self.work.source) or has_new_words:
            self.work.review(self.store.entries)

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
        work = self.work
        stamp, edits_stamp = self._stamps()
        return messages.State(
            files=self._files,
            annotator=str(self.store.annotator),
            corrections=str(self.store.path),
            output=str(self.output),
            count=len(work),
            done=work.count_done(),
            left_out=work.count_left_out(),
            to_review=len(work.doubts),
            has_edits=any(entry.has_edits for entry in work.entries.values()),
            has_model=bool(self.background.model),
            validator=self.background.validator.described(work.labels),
            has_validator=self.background.validator.runs_on(work.labels),
            unapplied=self._unapplied(_LISTED),
            unapplied_count=len(work.unapplied) + len(self.store.orphans),
            remarks=self._remarks(),
            choices={field: sorted(work.labels.choices(field)) for field in FIELDS},
            pack=self.pack.state() if self.pack else None,
            changes=self.difference.of(self.pack.converter.pack) if self.pack and self.difference else None,
            agreement=self._agreement_so_far(),
            stamp=stamp,
            edits_stamp=edits_stamp,
        )

    def _stamps(self) -> tuple[str, str]:
        rules = self.pack and (self.pack.stamp, self.pack.has_result)
        return digest([self.work.source.stamp, rules]), digest(self.store.stamp)

    def _remarks(self) -> list[str]:
        remarks = [*filter(None, [self._remark, self.store.remark]), *self.work.source.remarks]
        return (
            remarks
            if len(remarks) <= _LISTED
            else [f"{len(remarks) - _LISTED:,} more like these:", *remarks[-_LISTED:]]
        )

    def _unapplied(self, most: int | None) -> list[Unapplied]:
        work = self.work
        unfit = [(work.number_near(first), work.entries[first], why) for first, why in sorted(work.unapplied.items())]
        orphans = [(None, entry, why) for entry, why in self.store.orphans]
        return [
            Unapplied(Name(own.id, own.key, own.twins), number, excerpt(own.words, []), all_described(own), why)
            for number, own, why in islice([*unfit, *orphans], most)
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
        work = self.work
        number = work.number_of(opening.name) if opening.name else None
        if opening.id is not None:
            number = self._number_by_id(opening.id.strip())
        if opening.source is not None:
            number = work.number_near(max(0, min(opening.source, len(work.source.items) - 1)))
        is_other = bool(opening.name) and number is None
        if opening.name and number is None:
            number = self._number_near(opening.name)
        view = self._view(max(0, min(opening.number, len(work) - 1)) if number is None else number, opening)
        view.is_other = is_other
        return view

    def _number_near(self, name: Name) -> int | None:
        """That of the sentence that has taken it in, if it has been joined to another."""
        number = self.work.number_of(name)
        first = self.work.source.number_of(name)
        return self.work.number_near(first) if number is None and first is not None else number

    def _number_by_id(self, id: str) -> int:
        ids = self.work.ids()
        if id in ids:
            return ids.index(id)
        if id.isdecimal() and len(id) < 10 and 1 <= int(id) <= len(ids):
            return int(id) - 1
        raise UsageError(f"no sentence has the id or number '{id}'")

    def _named(self, name: Name) -> CorrectedSentence:
        number = self.work.number_of(name)
        if number is None:
            raise UsageError(f"{name.part or name.id} has changed in the input file, has been joined, or is gone")
        return self.work[number]

    def _view(self, number: int, filter: Filtered) -> View:
        sentence = self.work[number]
        self.work.labels.add_features_of(sentence.after)
        self._choices.note(sentence)
        return view_of(self.work, sentence, filter, self.pack.name_of if self.pack else str)

    def choices(self, typing: messages.TypingInCell) -> messages.Completions:
        return self._choices.of(typing)

    def export(self, exporting: messages.Exporting) -> str:
        sentence = self._named(exporting.sentence).after
        if exporting.format == "conllu":
            return to_text(sentence, "conllu")
        return draw_svg(sentence) if exporting.format == "svg" else draw_latex(sentence)

    # Edits

    def operate(self, operation: messages.Operation) -> messages.Outcome:
        if self.pack and not self.pack.has_result:
            raise UsageError("the rules have given no result yet; mend their mistake first")
        sentence = self._named(operation.sentence)
        matches(operation, sentence.after)  # a bad pattern must not fail the answer to a saved edit
        operator = Operator(self.work, sentence)
        outcome = self._put(operator.result(operation.action), operation.sentence, operation)
        outcome.remark = operator.remark
        return outcome

    def edit_all(self, sweeping: messages.Sweeping) -> messages.Outcome:
        return self._put(self.background.swept(sweeping.stamp).entries, sweeping.sentence, sweeping)

    def restore(self, restoring: messages.Restoring) -> messages.Outcome:
        return self._put(earlier_entries(self.work, restoring.swaps), restoring.sentence, restoring)

    def _put(self, entries: Mapping[int, Correction | None], shown: Name, filter: Filtered) -> messages.Outcome:
        work = self.work
        earlier = {first: work.entries.get(first) for first in entries}
        earlier_stamp = digest(self.store.stamp)
        if entries:
            self.store.put(entries)
        has_new_sentences = any(
            entry and (entry.rest or entry.joined) for entry in [*earlier.values(), *entries.values()]
        )
        work.take_in(entries, has_new_sentences)
        swaps = [
            Swap(work.source.names[first], entry_text(entry), entry_text(work.entries.get(first)))
            for first, entry in earlier.items()
        ]
        view = self._view(self._number_near(shown) or 0, filter)
        has_changed = any(swap.before != swap.after for swap in swaps)
        return messages.Outcome(view, swaps if has_changed else [], "", (earlier_stamp, digest(self.store.stamp)))

    def accept_rule(self, accepting: messages.Accepting) -> messages.AcceptedRule | None:
        """None until the pack's examples have been tried with it."""
        addition = self.background.addition(accepting.text)
        return self.pack.add(addition) if self.pack and addition else None

    def remove_orphan(self, name: Name) -> None:
        self.store.remove_orphan(name)

    def sample(self, sampling: messages.Sampling) -> str:
        """For blind annotation: ids, words and tags, in the treebank's order."""
        work = self.work
        size, seed = sampling.size.strip(), sampling.seed.strip()
        numbers = [number for number in range(len(work)) if work.standing(number) != "left-out"]
        if not (size.isdecimal() and len(size) < 10 and 1 <= int(size) <= len(numbers)):
            raise UsageError(f"the size of a sample is a whole number from 1 to {len(numbers):,}")
        if not (seed.isdecimal() and len(seed) < 20):
            raise UsageError("the seed of a sample is a whole number, such as 1")
        texts = []
        for number in sorted(random.Random(int(seed)).sample(numbers, int(size))):
            sentence = work[number].before
            words = [Word(word.id, word.form, xpos=word.xpos) for word in sentence.words]
            bare = Sentence(words, [], sentence.multiword_tokens)
            bare.comments = [f"# sent_id = {work.id(number)}", f"# text = {bare.text()}"]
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
        runs = [work.parts_of(first) for first in range(len(work.source.items))]
        omitter = Omitter()
        corrected = [omitter.kept((part.after, part.entry.left_out) for part in parts) for parts in runs]
        work.source.write(self.output, corrected.__getitem__)
        self._written = stamp([self.output])
        return messages.Written(
            unfinished=sum(
                bool(work.problem_of(n, part.after, part.entry))
                for n, run in enumerate(runs)
                for part in run
                if not part.entry.left_out
            ),
            unapplied=[entry.name.id for entry in self._unapplied(None)],
            to_review=[work.id(work.number_near(slot.first) + slot.part) for slot in sorted(work.doubts)],
            remarks=[*_on_graphs(corrected), *self._remarks()],
        )
