"""The sentences of a release. They are read once and cleaned, and wait in a scratch file until each has its part."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import IO

from msgspec import Struct
from msgspec.structs import replace

from ...treebanks.files.reading import Numbering, read_sentences
from ...treebanks.files.writing import to_text
from ...treebanks.formats.plus import Layout, with_further
from ...treebanks.model.checks import require_tree
from ...treebanks.model.editor import ARC_SOURCES, Editor
from ...treebanks.model.sentences import UNSET, Sentence, comment_key
from ...treebanks.model.values import Attributes
from ...treebanks.support.errors import DataError
from .identity import Identity, identity_of
from .sources import Source

_OPTIONAL_COLUMNS = ("lemma", "xpos", "feats")
_NEW_DOCUMENT = b"# newdoc\n"
_REMNANT_ROLE = "RemnantRole"  # what a pack for trees tells the enhanced packs


class Entry(Struct, gc=False):
    """What is kept in memory of a sentence. Its file, document and paragraph are numbers that run through the input."""

    identity: Identity
    words: int
    size: int  # in bytes
    file: int
    document: int
    paragraph: int
    starts_document: bool
    published_in: str | None


class Material:
    def __init__(self, spool: IO[bytes], unwanted: Collection[str]) -> None:
        self.entries: list[Entry] = []
        self.removed: Counter[str] = Counter()  # attributes of MISC
        self.added: Counter[str] = Counter()  # comments
        self.left_out: Counter[str] = Counter()  # what CoNLL-U has no place for
        self.further: Layout = ()  # columns of CoNLL-U Plus that stay, in MISC
        self.parsed = 0  # sentences with a parser's arcs
        self.empty_columns = set(_OPTIONAL_COLUMNS)
        self._spool = spool
        self._unwanted = (*ARC_SOURCES, _REMNANT_ROLE, *unwanted)
        self._numbering = Numbering()
        self._first_met: dict[Identity, tuple[int, str]] = {}  # the number and name of the file

    def read(self, sources: Sequence[Source], format: str | None, encoding: str) -> None:
        document = 0
        paragraph = 0
        for file, (path, part) in enumerate(sources):
            document += 1
            paragraph += 1
            for sentence in read_sentences(path, format=format, encoding=encoding):
                self._refuse_repetition(sentence, file)
                sentence = self._cleaned(require_tree(sentence))
                content = to_text(sentence, "conllu", self.left_out).encode()
                self._spool.write(content)
                keys = {comment_key(comment).partition(" ")[0] for comment in sentence.comments}
                starts = "newdoc" in keys
                document += starts
                paragraph += starts or "newpar" in keys
                identity = identity_of(sentence)
                self.entries.append(
                    Entry(identity, len(sentence.words), len(content), file, document, paragraph, starts, part)
                )
                self._note(sentence)

    def _refuse_repetition(self, sentence: Sentence, file: int) -> None:
        if sentence.id:
            first_file, name = self._first_met.setdefault(identity_of(sentence), (file, sentence.file))
            if first_file != file:
                problem = f"sentence {sentence.id} has already come from {name}, with the same words; give it once"
                raise DataError(sentence.file, sentence.line, problem)

    def _cleaned(self, sentence: Sentence) -> Sentence:
        """Without working marks, and with the two comments that UD requires."""
        editor = Editor(sentence)
        for word in sentence.words:
            if word.misc != UNSET and (misc := self._without_marks(word.misc)) != word.misc:
                editor.set(word.id, misc=misc)
        metadata = sentence.metadata
        if "sent_id" not in metadata:
            editor.set_comment("sent_id", self._numbering.next(sentence.file))
            self.added["sent_id"] += 1
        if "text" not in metadata:
            editor.set_comment("text", sentence.text())
            self.added["text"] += 1
        result = editor.finish()
        return replace(
            result, extra_rows=[row.changed(misc=self._without_marks(row["misc"])) for row in result.extra_rows]
        )

    def _without_marks(self, misc: str) -> str:
        attributes = Attributes.parse(misc)
        marks = [name for name in self._unwanted if name in attributes]
        if not marks:
            return misc
        self.removed.update(marks)
        return str(attributes.without(marks))

    def _note(self, sentence: Sentence) -> None:
        self.parsed += "HEAD" in sentence.metadata.get("predicted", "").split()
        for name in with_further(self.further, sentence.columns)[len(self.further) :]:
            if any(name in word.attributes for word in sentence.words):
                self.further += (name,)
        for column in list(self.empty_columns):
            if any(getattr(word, column) != UNSET for word in sentence.words):
                self.empty_columns.remove(column)

    def contents(self, parts: Sequence[str], wanted: str) -> Iterator[bytes]:
        """The sentences of one part. A piece of a document is marked as new, lest it seem to go on with another."""
        has_documents = any(entry.starts_document for entry in self.entries)
        last_document = None
        self._spool.seek(0)
        for entry, part in zip(self.entries, parts):
            content = self._spool.read(entry.size)
            if part == wanted:
                if has_documents and last_document not in (None, entry.document) and not entry.starts_document:
                    yield _NEW_DOCUMENT
                last_document = entry.document
                yield content
