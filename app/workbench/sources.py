"""What gets corrected: a pack's result, a file of dependencies, or what several annotators agree on."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from ...converters import Converter, convert_files
from ...converters.corrections.entries import Retag
from ...converters.corrections.placing import Identity, key_of
from ...treebanks import DataError, Sentence, Tree, Word, read_sentences, read_trees, to_text
from ...treebanks.files.blocks import split_blocks
from ...treebanks.files.patching import Patcher
from ...treebanks.files.reading import Numbering, open_treebank
from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import UNSET
from ...treebanks.support.streams import replacing, strictly
from .disk import stamp

Corrected = Callable[[int], Sentence]


class Source:
    """Its files are only ever read."""

    items: list[Any]

    def __init__(self, paths: list[Path]) -> None:
        self.paths = paths
        self.stamp = stamp(paths)
        self.items = self._read()
        if not self.items:
            raise DataError(str(paths[0]), 0, "there is no sentence in this file")
        self.identities = [Identity.of(item) for item in self.items]
        self.keys: list[str] = []
        self.ids: list[str] = []
        twins: Counter[str] = Counter()
        numbering = Numbering()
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

    def write(self, output: Path, corrected: Corrected, corrections: Path) -> None:
        """As CoNLL-U. `corrected` gives each sentence as the file of corrections makes it."""
        with replacing(output) as stream:
            stream.writelines(text.encode() for text in self._texts(corrected))

    def _texts(self, corrected: Corrected) -> Iterator[str]:
        return (to_text(corrected(number), "conllu") for number in range(len(self.items)))


class PlainFile(Source):
    """A file of dependencies, or of bare words with a sentence on each line."""

    def _read(self) -> list[Any]:
        file, format, chunks = open_treebank(self.paths[0], None, "utf-8", text=True)
        if format != "text":
            return list(read_sentences(self.paths))
        lines = [line.split() for line in "".join(strictly(chunks)).split("\n")]
        return [_bare_sentence(forms, file) for forms in lines if forms]

    def _texts(self, corrected: Corrected) -> Iterator[str]:
        """Of a CoNLL-U file, only the corrected lines are written anew."""
        file, format, chunks = open_treebank(self.paths[0], None, "utf-8", text=True)
        if format != "conllu":
            yield from super()._texts(corrected)
            return
        patcher = Patcher()
        blocks = (block for block in split_blocks(file, format, patcher.recording(chunks)) if block.parse())
        for number, block in enumerate(blocks):
            sentence = corrected(number)
            if sentence is not self.items[number]:
                yield patcher.replacing(block.line, block.text.count("\n") + 1, to_text(sentence, "conllu"))
        yield patcher.rest()


def _bare_sentence(forms: list[str], file: str) -> Sentence:
    words = [Word(number, form) for number, form in enumerate(forms, 1)]
    return Sentence(words, [f"# text = {' '.join(forms)}"], [], file)


class PackResult(Source):
    converter: Converter

    def sentence(self, number: int) -> Sentence:
        return self.converter.convert(self.items[number], self.ids[number])


class Conversion(PackResult):
    """Phrase trees, as a pack converts them."""

    def _read(self) -> list[Tree]:
        return [tree for tree in read_trees(self.paths) if not tree.is_metadata]

    def retag(self) -> Retag:
        return self.converter.retagged


class Rewriting(PackResult):
    """Dependencies, as a pack leaves them."""

    def _read(self) -> list[Sentence]:
        return list(read_sentences(self.paths))

    def write(self, output: Path, corrected: Corrected, corrections: Path) -> None:
        stored = corrections if corrections.exists() else None
        convert_files(self.paths, self.converter.pack, output, corrections=stored)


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
        editor = Editor(sentences[0])
        for versions in zip(*(sentence.words for sentence in sentences)):
            if len({(word.head, word.deprel) for word in versions}) > 1:
                editor.set_arcs({versions[0].id: (None, UNSET)})
        return editor.finish()
