"""Taking ids, text, spacing, multiword tokens, lemmas and features from an existing CoNLL-U file."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, count, islice
from pathlib import Path

from msgspec.structs import replace

from ...treebanks.files.folders import RAW_TEXT, find_files
from ...treebanks.files.reading import read_sentences
from ...treebanks.formats import format_of_extension, kind_of
from ...treebanks.formats.detection import first_content, is_surely_treebank
from ...treebanks.formats.plus import Layout, with_further
from ...treebanks.model.editor import ALL_SPACING, ARC_SOURCES, Editor
from ...treebanks.model.sentences import UNSET, ExtraRow, Sentence, Word, comment_key
from ...treebanks.model.upkeep.mentions import ENTITY, entities_without_empty_nodes
from ...treebanks.model.values import Features, universal
from ...treebanks.pairing.in_step import InStep
from ...treebanks.support.errors import UsageError
from ...treebanks.support.guard import unguarded
from ...treebanks.support.streams import STANDARD_STREAM, PathLike, plain_name, read_chunks
from ..chain import Chain
from ..provenance import Note, Summary
from ..rewriting.results import NormalForm
from ..rewriting.spacing import has_spacing
from .counterparts import Counterparts
from .raw_text import TextMerger

_EMPTY_NODES = "empty nodes of the merged file left out"
_MENTIONS = "mentions in Entity= left out, since they were on empty nodes only"
_OTHER_CLASS = "words whose features were not merged, since the merged file gives them another UPOS"
# What speaks of the merged file's own arcs
_ARC_ATTRIBUTES = (*ARC_SOURCES, "Subject", "Promoted", "Cxn", "CxnElt")
_ARC_COMMENTS = ("parser", "predicted")
_LICENSING_FEATURES = ("ExtPos", "Typo", "Poss", "Polarity")  # UD allows some arcs only where a word has these


class Merger:
    """The file must have the same sentences in the same order. Its arcs, basic or enhanced, are not used."""

    def __init__(self, sentences: Iterable[Sentence], notes: Counter[Note], normal_form: NormalForm | None) -> None:
        self.file = ""  # the first that has further columns
        self.further: Layout = ()  # those of the sentences read so far, and the first is read at once
        noted = self._noting_columns(sentences)
        self._sources = InStep(chain(list(islice(noted, 1)), noted), "merged")
        self._notes = notes
        self._normal_form = normal_form
        self._runs_on = False  # whether the last sentence had no space after it

    def _noting_columns(self, sentences: Iterable[Sentence]) -> Iterator[Sentence]:
        for sentence in sentences:
            if sentence.columns:
                self.further = with_further(self.further, sentence.columns)
                if self.further and not self.file:
                    self.file = sentence.file
            yield sentence

    def skip(self) -> None:
        self._sources.skip()

    def finish(self) -> None:
        self._sources.finish("converted")

    def merge(self, converted: Sentence) -> Sentence:
        return self._merged(converted, self._sources.take(converted))

    def _merged(self, converted: Sentence, source: Sentence) -> Sentence:
        if self._normal_form or source.forms != converted.forms:
            source = _normalized(source, self._normal_form or "NFC")
        self._sources.require_same_words(source, converted)
        editor = Editor(converted)
        is_spaced = has_spacing(source)  # then its tokens and spaces replace the pack's as a whole, to fit its text
        for ours, theirs in zip(converted.words, source.words):
            own_attributes = ours.attributes.without(ALL_SPACING) if is_spaced else ours.attributes
            taken = theirs.attributes.without(_ARC_ATTRIBUTES)
            if ours.upos == "AUX" and theirs.upos not in ("AUX", UNSET):  # it is an auxiliary of the pack's language
                taken = taken.without(["Lang"])
            misc = taken.followed_by(own_attributes)
            editor.set(ours.id, form=theirs.form, misc=str(misc), **self._morphology(ours, theirs))
        if is_spaced:
            editor.set_multiword_tokens(source.multiword_tokens)
        if source.empty_nodes:
            self._leave_out_empty_nodes(source, editor)
        editor.set_comments(_merged_comments(converted, source, self._runs_on))
        self._runs_on = is_spaced and not source.tokens[-1].space_after
        if text := source.metadata.get("text"):
            editor.set_comment("text", text)
        return editor.finish()

    def _leave_out_empty_nodes(self, source: Sentence, editor: Editor) -> None:
        entities, lost = entities_without_empty_nodes(source)
        for node, value in entities.items():
            editor.set_attributes(node.word, {ENTITY: value})
        self._notes[_EMPTY_NODES, ""] += len(source.empty_nodes)
        self._notes[_MENTIONS, ""] += lost

    def _morphology(self, ours: Word, theirs: Word) -> dict[str, str]:
        """Features belong to a word class, and the lemma of an auxiliary or copula to that use of the word."""
        if ours.deprel == "goeswith":  # the first part of a broken word has its lemma and features
            return {}
        columns = {"upos": theirs.upos if ours.upos == UNSET else ours.upos}
        same_class = theirs.upos in (UNSET, columns["upos"])
        if theirs.lemma != UNSET and _lemma_fits(ours, theirs, same_class):
            columns["lemma"] = theirs.lemma
        if same_class and theirs.features:
            return columns | {"feats": str(_merged_features(ours, theirs))}
        if theirs.features:
            self._notes[_OTHER_CLASS, ""] += 1
        if "Lang" in theirs.attributes and ours.upos != "AUX":  # the pack's features are another language's
            columns["feats"] = str(Features().changed(_licensing(ours)))
        return columns


def _normalized(sentence: Sentence, normal_form: NormalForm) -> Sentence:
    normal = partial(unicodedata.normalize, normal_form)
    words = [replace(w, form=normal(w.form), lemma=normal(w.lemma), misc=normal(w.misc)) for w in sentence.words]
    rows = [ExtraRow(row.after, list(map(normal, row.columns))) for row in sentence.extra_rows]
    return replace(sentence, words=words, comments=list(map(normal, sentence.comments)), extra_rows=rows)


def _lemma_fits(ours: Word, theirs: Word, same_class: bool) -> bool:
    if universal(ours.deprel) == "cop" and universal(theirs.deprel) not in ("cop", UNSET):
        return False
    return same_class or (ours.lemma == UNSET and ours.upos != "AUX")


def _licensing(word: Word) -> dict[str, str | None]:
    return {name: value for name, value in word.features.items() if name in _LICENSING_FEATURES}


def _merged_features(ours: Word, theirs: Word) -> Features:
    changes = _licensing(ours)
    if universal(theirs.deprel) not in (universal(ours.deprel), UNSET):
        changes.setdefault("ExtPos", None)
    return theirs.features.changed(changes)


def _key(comment: str) -> str:
    """`# newdoc` and `# newdoc id = ...` say the same thing."""
    key = comment_key(comment)
    return key.removesuffix(" id") if key in ("newdoc id", "newpar id") else key


def _merged_comments(converted: Sentence, source: Sentence, runs_on: bool) -> list[str]:
    """No paragraph can start where the merged file's text runs on without a space."""
    taken = [comment for comment in source.comments if _key(comment) not in _ARC_COMMENTS]
    keys = set(map(_key, taken))
    if runs_on:
        keys |= {"newdoc", "newpar"}
    return taken + [comment for comment in converted.comments if _key(comment) not in keys]


class SharedMerger(Merger):
    """The file may lack parts of the text, and cut or order it otherwise. `preview` comes first."""

    def __init__(self, sentences: Iterable[Sentence], total: Summary, normal_form: NormalForm | None) -> None:
        super().__init__((), total.notes, normal_form)
        self._sentences = list(self._noting_columns(sentences))
        self._total = total
        self._numbers = count()

    def preview(self, converted: list[Sentence]) -> None:
        self._counterparts = Counterparts(converted, self._sentences)
        ours, theirs = self._counterparts.shares()
        self._total.shared = [f"merged, of the result: {ours}", f"used, of the merged file: {theirs}"]

    def merge(self, converted: Sentence) -> Sentence:
        source = self._counterparts.of(next(self._numbers), converted)
        if source is None:
            self._runs_on = False
            return converted
        return self._merged(converted, source)


def merger_for(path: PathLike, encoding: str, packs: Chain, total: Summary, shared: bool) -> Merger | TextMerger:
    normal_forms = [converter.pack.normal_form for converter in packs.converters if converter.pack.normal_form]
    normal_form = normal_forms[-1] if normal_forms else None
    if _is_plain_text(path, encoding):
        if shared:
            raise UsageError("--shared needs a CoNLL-U file to merge, and this is plain text; leave it out")
        return TextMerger(find_files(path, RAW_TEXT, None, encoding), encoding, total.notes, normal_form)
    sentences = read_sentences(find_files(path, None, Sentence, encoding), encoding=encoding)
    return SharedMerger(sentences, total, normal_form) if shared else Merger(sentences, total.notes, normal_form)


def _is_plain_text(path: PathLike, encoding: str) -> bool:
    """A folder is if its .txt files are, and it has no dependency files."""
    if Path(path).is_dir():
        suffixes = {file: plain_name(file).suffix.lower() for file in Path(path).rglob("[!.]*")}
        texts = [file for file, suffix in suffixes.items() if suffix == ".txt"]
        formats = filter(None, map(format_of_extension, suffixes.values()))
        has_sentences = ".conll" in suffixes.values() or any(kind_of(format) is Sentence for format in formats)
        return bool(texts) and not has_sentences and all(_is_plain_text(file, encoding) for file in texts)
    if path == STANDARD_STREAM or not Path(path).is_file() or format_of_extension(plain_name(path).suffix):
        return False  # a pipe cannot be looked into and then read
    with unguarded():
        first = first_content(next(read_chunks(path, encoding), ""))
    return first is not None and not is_surely_treebank(first[1])
