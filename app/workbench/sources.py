"""What gets corrected: a conversion, a file of dependencies, or what several annotators agree on."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...converters import Converter
from ...converters.corrections.entries import Retag
from ...converters.corrections.placing import Identity, key_of
from ...treebanks import DataError, Sentence, Tree, Word, read_sentences, read_trees, to_text
from ...treebanks.files.reading import Numbering, open_treebank
from ...treebanks.model.sentences import UNSET
from ...treebanks.support.streams import strictly
from .disk import stamp

Corrected = Callable[[int], Sentence]


class Source:
    """Its files are only ever read."""

    items: list[Any]

    def __init__(self, paths: list[Path]) -> None:
        self.paths, self.stamp = paths, stamp(paths)
        self.items = self._read()
        if not self.items:
            raise DataError(str(paths[0]), 0, "there is no sentence in this file")
        self.identities = [Identity.of(item) for item in self.items]
        self.keys: list[str] = []
        self.ids: list[str] = []
        twins, numbering = Counter[str](), Numbering()
        for item, identity in zip(self.items, self.identities):
            twins[identity.fingerprint] += 1
            self.keys.append(key_of(identity.fingerprint, twins[identity.fingerprint]))
            given_id = numbering.next(item.file)
            self.ids.append(identity.own_id or given_id)

    def _read(self) -> list[Any]:
        raise NotImplementedError

    def sentence(self, number: int) -> Sentence:
        """Before its corrections."""
        return self.items[number]  # type: ignore[no-any-return]

    def retag(self) -> Retag | None:
        """For a word whose tags are corrected, if its lemma and features come from rules."""
        return None

    def export(self, corrected: Corrected) -> Iterator[bytes]:
        return (to_text(corrected(number), "conllu").encode() for number in range(len(self.items)))


class PlainFile(Source):
    """A file of dependencies, or of bare words with a sentence on each line."""

    def _read(self) -> list[Any]:
        file, format, chunks = open_treebank(self.paths[0], None, "utf-8", text=True)
        if format != "text":
            return list(read_sentences(self.paths))
        lines = [line.split() for line in "".join(strictly(chunks)).split("\n")]
        rows = [[Word(i, form) for i, form in enumerate(forms, 1)] for forms in lines]
        return [Sentence(own, [f"# text = {' '.join(forms)}"], [], file) for own, forms in zip(rows, lines) if own]

    def export(self, corrected: Corrected) -> Iterator[bytes]:
        """CoNLL-U. Of a CoNLL-U file, only the rows of corrected words are written anew."""
        if self.paths[0].suffix != ".conllu":
            return super().export(corrected)
        lines = self.paths[0].read_bytes().splitlines(keepends=True)
        for number, source in enumerate(self.items):
            for old, new in zip(source.words, corrected(number).words):
                if old != new:
                    at = source.error(old, "").line - 1
                    ending = lines[at][len(lines[at].rstrip(b"\r\n")) :]
                    lines[at] = to_text(Sentence([new])).rstrip("\n").encode() + ending
        return iter(lines)


class Conversion(Source):
    items: list[Tree]
    converter: Converter

    def _read(self) -> list[Tree]:
        return [tree for tree in read_trees(self.paths) if not tree.is_metadata]

    def sentence(self, number: int) -> Sentence:
        return self.converter.convert(self.items[number], self.ids[number])

    def retag(self) -> Retag:
        return self.converter.retagged


class Adjudication(Source):
    """Each sentence that any annotator covered. Where they differ, it has no head and no relation."""

    def _read(self) -> list[Sentence]:
        from ...evaluation import Settings
        from ...evaluation.agreement.annotators import agreement_of, group_sentences
        from ...evaluation.reading import named

        files = named(self.paths)
        self.groups = group_sentences({name: read_sentences(path) for name, path in files.items()})
        pairs = agreement_of(self.groups, files, Settings(subtypes=True), samples=1).pairs
        self.kappas = pairs[["first", "second", "aspect", "agreement", "kappa", "band"]].to_dict("records")
        agreed = [self._agreed(list(group.values())) for group in self.groups]
        self.disputed = sum(word.head is None for sentence in agreed for word in sentence.words)
        return agreed

    @staticmethod
    def _agreed(sentences: list[Sentence]) -> Sentence:
        rows = zip(*(sentence.words for sentence in sentences))
        words = [
            first
            if all((first.head, first.deprel) == (other.head, other.deprel) for other in others)
            else replace(first, head=None, deprel=UNSET, deps=UNSET)
            for first, *others in rows
        ]
        return replace(sentences[0], words=words)
