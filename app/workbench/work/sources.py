"""What gets corrected: a file of dependencies or bare words, or a pack's result."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ....converters import Converter
from ....converters.checks import Report
from ....converters.corrections.entries import Correction
from ....converters.corrections.placing import Identity, Placer, key_of
from ....converters.corrections.runs import Part, Reviser
from ....treebanks import DataError, Sentence, Tree, Word, read_sentences, read_trees, to_text
from ....treebanks.files.columns import Table, layout_for, open_table
from ....treebanks.files.patching import Patcher
from ....treebanks.files.reading import Numbering, open_treebank, split_blocks
from ....treebanks.model.checks import attachment_problem
from ....treebanks.support.streams import open_output, strictly
from ..disk import stamp
from ..messages import Name

Corrected = Callable[[int], list[Sentence]]  # what has become of a sentence; the user may have split it, or joined it


def _columns_of(item: Tree | Sentence) -> tuple[str, ...]:
    return item.columns if isinstance(item, Sentence) else ()


def _text_of(sentences: list[Sentence]) -> str:
    return "".join(to_text(sentence, "conllu") for sentence in sentences)


class Source:
    """Its files are only ever read. `remarks` say what it has made of their oddities."""

    items: list[Any]

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.stamp = stamp(paths)
        self.remarks: list[str] = []
        self.items = self._read()
        if not self.items:
            raise DataError(str(paths[0]), 0, "there is no sentence in this file")
        self._identities = [Identity.of(item) for item in self.items]
        self.names: list[Name] = []
        counts = Counter(identity.fingerprint for identity in self._identities)
        twins: Counter[str] = Counter()
        numbering = Numbering()
        for item, identity in zip(self.items, self._identities):
            twins[identity.fingerprint] += 1
            given_id = numbering.next(item.file)
            key = key_of(identity.fingerprint, twins[identity.fingerprint])
            self.names.append(Name(identity.own_id or given_id, key, counts[identity.fingerprint] - 1))
        self._numbers = {name: number for number, name in enumerate(self.names)}

    def _read(self) -> list[Any]:
        return list(read_sentences(self.paths))

    def place(self, corrections: list[Correction]) -> tuple[dict[int, Correction], list[tuple[Correction, str]]]:
        placer = Placer(corrections)
        for number, identity in enumerate(self._identities):
            placer.add(number, identity, self.names[number].id)
        return placer.place()

    def number_of(self, name: Name) -> int | None:
        return self.numbers_of([name])[0]

    def numbers_of(self, names: list[Name]) -> list[int | None]:
        """A name from before a change of the input finds its sentence just as a correction would."""
        names = [replace(name, part="") for name in names]
        former = [name for name in names if name not in self._numbers]
        if not former:
            return [self._numbers[name] for name in names]
        placed, _ = self.place(
            [Correction(id=own.id, key=own.key, twins=own.twins, words=[], arcs=[]) for own in former]
        )
        found = {Name(entry.id, entry.key, entry.twins): number for number, entry in placed.items()}
        return [self._numbers.get(name, found.get(name)) for name in names]

    def sentence(self, number: int) -> Sentence:
        """Before its corrections."""
        return self.items[number]  # type: ignore[no-any-return]

    def likely_forms(self, number: int) -> list[str]:
        """Those of `sentence`, as far as can be told quickly."""
        return self._identities[number].forms

    def as_read(self) -> list[Any]:
        """Its trees or sentences, before a pack has joined any."""
        return self.items

    def fingerprint(self, number: int) -> str:
        return self._identities[number].fingerprint

    def reviser(self) -> Reviser:
        return Reviser()

    def doubt(self, number: int, correction: Correction) -> str:
        """Why a correction that can be applied should be looked at again."""
        return ""

    def problem(self, number: int, correction: Correction | None) -> str:
        """What else than its tree keeps a sentence from being done."""
        return ""

    def reports(self, number: int, part: Part) -> list[Report]:
        """What the pack's checks find in a corrected sentence."""
        return []

    def write(self, output: Path, corrected: Corrected) -> None:
        first = self.items[0]
        layout = layout_for(output, first.file, _columns_of(first))
        with open_output(output) as stream, open_table(stream, layout) as table:
            if len(self.paths) == 1 and self.paths[0].is_file():
                file, format, chunks = open_treebank(self.paths[0], None, "utf-8", text=True)
                if format == ("conllup" if layout else "conllu"):
                    self._patch(file, format, chunks, table, corrected)
                    return
            for number, item in enumerate(self.items):
                table.add(_text_of(corrected(number)), _columns_of(item))

    def _patch(self, file: str, format: str, chunks: Iterator[str], table: Table, corrected: Corrected) -> None:
        """Of one CoNLL-U file, only the changed lines are written anew."""
        patcher = Patcher()
        for number, block in enumerate(split_blocks(file, format, patcher.recording(chunks))):
            if number >= len(self.items) or block.parse() != [self.items[number]]:
                raise DataError(file, block.line, "this file has changed meanwhile; write again")
            sentences = corrected(number)
            if len(sentences) != 1 or sentences[0] is not self.items[number]:
                table.patch(patcher, block.line, block.text.count("\n") + 1, _text_of(sentences))
        table.keep(patcher.rest())


class BareWords(Source):
    """A sentence on each line."""

    def _read(self) -> list[Sentence]:
        file, _, chunks = open_treebank(self.paths[0], None, "utf-8", text=True)
        lines = (line.split() for line in "".join(strictly(chunks)).split("\n"))
        return [Sentence([Word(*word) for word in enumerate(forms, 1)], file=file) for forms in lines if forms]

    def sentence(self, number: int) -> Sentence:
        bare: Sentence = self.items[number]
        return replace(bare, comments=[f"# sent_id = {self.names[number].id}", f"# text = {bare.text()}"])


class PackResult(Source):
    converter: Converter

    def sentence(self, number: int) -> Sentence:
        return self.converter.convert(self.items[number], self.names[number].id)

    def reports(self, number: int, part: Part) -> list[Report]:
        checks = self.converter.checks
        if not checks or attachment_problem(part.after, several_roots=True):
            return []
        item = self.items[number]
        if isinstance(item, Sentence):
            return checks.of_corrected(part.after)
        uncorrected = list(self.converter.check(item))
        if not part.entry.has_annotation and part.after.forms == self.sentence(number).forms:
            return uncorrected
        return checks.of_corrected(part.after, self.sentence(number), uncorrected)


class Conversion(PackResult):
    """Phrase trees, as a pack converts them."""

    def __init__(self, paths: list[Path], converter: Converter) -> None:
        self.converter = converter
        self._group = converter.group
        super().__init__(paths)

    def _read(self) -> list[Tree]:
        self._trees = list(read_trees(self.paths))
        return [tree for tree in self._group(self._trees) if not tree.is_metadata]

    def as_read(self) -> list[Any]:
        return self._trees

    def is_grouped_as_by(self, converter: Converter) -> bool:
        if converter.group is self._group or not (self._group or converter.group):
            return True
        try:
            sentences = [tree for tree in converter.group(self._trees) if not tree.is_metadata]
        except DataError:
            return False
        if sentences != self.items:
            return False
        self._group = converter.group
        return True

    def likely_forms(self, number: int) -> list[str]:
        changes_words = any(not (step.mark or step.rename) for step in self.converter.pack.prepare)
        return self.converter.prepare(self.items[number]).forms if changes_words else super().likely_forms(number)

    def reviser(self) -> Reviser:
        return Reviser(self.converter.retagged, self.converter.regraphed)


class Rewriting(PackResult):
    """Dependencies, as a pack leaves them."""

    def reviser(self) -> Reviser:
        return Reviser(None, self.converter.regraphed)

    def has_cycle(self, number: int) -> bool:
        return bool(attachment_problem(self.items[number], several_roots=True))

    def sentence(self, number: int) -> Sentence:
        """No rule runs on a cycle, which can still be mended by hand."""
        return Source.sentence(self, number) if self.has_cycle(number) else super().sentence(number)
