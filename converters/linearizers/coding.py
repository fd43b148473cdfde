"""Whole treebanks to label files and back."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from copy import copy
from functools import partial
from operator import attrgetter

from msgspec.structs import replace

from ...treebanks.files.reading import (
    Block,
    Numbering,
    Paths,
    as_list,
    find_files,
    read_blocks,
    read_sentences,
    read_trees,
)
from ...treebanks.files.writing import write
from ...treebanks.model.checks import no_words, require_tree
from ...treebanks.model.parts_of_speech import column_for_tags, pos_column, require_pos
from ...treebanks.model.sentences import UNSET, Sentence, Word, comparable
from ...treebanks.model.spans import from_spans, to_spans
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Tree, escape
from ...treebanks.pairing.in_step import in_step
from ...treebanks.support.errors import DataError, UsageError, require_type, several
from ...treebanks.support.guard import keeping_inputs, note_input
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike, open_output
from ..engine import Converter
from ..provenance import DROPPED, Summary
from . import files
from .files import Labelled
from .schemes import dependency_scheme, is_for_phrases, phrase_scheme
from .structures import Arcs, Repairs, from_chains, to_chains, without_functions

_Source = Block | tuple[Tree, Sentence]
_WORD_CHARACTERS = 30


def _check_pos(pos: str, applies: bool) -> None:
    require_pos(pos)
    if pos != "auto" and not applies:
        raise UsageError("a phrase tree has only its own tags; leave out --pos")


class Encoder:
    """Labels by at most one scheme for each kind of tree. `lost` counts what the labels do not hold."""

    def __init__(self, schemes: Sequence[str], functions: bool = True, pos: str = "auto") -> None:
        schemes = list(several(schemes, str, "the names of schemes"))
        for_phrases = [name for name in schemes if is_for_phrases(name)]
        for_arcs = [name for name in schemes if not is_for_phrases(name)]
        if not schemes or len(for_phrases) > 1 or len(for_arcs) > 1:
            raise UsageError("name one scheme, or one for phrase trees and one for dependencies; --stats compares more")
        if not functions and not for_phrases:
            raise UsageError("only phrase trees have function tags; leave out --no-functions")
        _check_pos(pos, applies=not for_phrases)
        self.phrase_name, self.dependency_name = "".join(for_phrases), "".join(for_arcs)
        self._functions, self._pos = functions, pos
        self.sentences = self.changed = 0
        self.lost: Counter[str] = Counter()

    def encode(self, tree: Tree | None = None, sentence: Sentence | None = None) -> Labelled:
        """With both, the words and tags are the tree's."""
        if (tree and not self.phrase_name) or (sentence and not self.dependency_name) or not (tree or sentence):
            raise UsageError("give a tree for a phrase scheme, and a sentence for a dependency scheme")
        self.sentences += 1
        labelled = self._of_tree(require_type(tree, Tree, "a phrase tree")) if tree else None
        if sentence is None:
            assert labelled is not None
            return labelled
        words, nothing = require_tree(sentence).words, [UNSET] * len(sentence.words)
        if labelled is None:
            tags = list(map(attrgetter(pos_column([sentence], self._pos)), words))
            labelled = Labelled(sentence.forms, tags, nothing, nothing, nothing)
        self._count_columns(sentence, labelled.tags)
        scheme = dependency_scheme(self.dependency_name)
        arcs = Arcs([word.head or 0 for word in words], [word.deprel for word in words])
        labels = scheme.encode(arcs, labelled.tags)
        self._check(scheme.decode(labels, labelled.tags, Counter()) == arcs, self.dependency_name)
        return labelled._replace(dependencies=labels)

    def _count_columns(self, sentence: Sentence, tags: list[str]) -> None:
        words = sentence.words
        self.lost["multiword tokens and empty nodes, left out"] += len(sentence.extra_rows)
        self.lost["comments, left out"] += len(sentence.comments)
        for column in ("lemma", "upos", "xpos", "feats", "deps", "misc"):
            values = list(map(attrgetter(column), words))
            if values != tags:
                self.lost[f"{column.upper()} values, left out"] += len(values) - values.count(UNSET)

    def _of_tree(self, tree: Tree) -> Labelled:
        leaves, spans = to_spans(tree)
        if not leaves:
            raise no_words(tree)
        self.lost["empty elements and metadata nodes, left out"] += len(tree.root.leaves()) - len(leaves)
        self.lost["comments, left out"] += len(tree.comments)
        scheme, chains = (
            phrase_scheme(self.phrase_name),
            to_chains(spans if self._functions else without_functions(spans)),
        )
        unary, labels = scheme.encode(chains, len(leaves))
        self._check(scheme.decode(unary, labels, Counter()) == chains, self.phrase_name)
        outer = tree.root.label if tree.root.label in OUTER_LABELS else None
        words, tags = [leaf.word for leaf in leaves], [leaf.label for leaf in leaves]
        return Labelled(words, tags, unary, labels, [UNSET] * len(leaves), outer)

    def _check(self, comes_back: bool, scheme: str) -> None:
        self.changed += not comes_back
        self.lost[f"trees that `{scheme}` cannot hold, and that decode differently"] += not comes_back

    def encode_all(
        self, paths: Paths, rules: PathLike | None = None, format: str | None = None, encoding: str = "utf-8"
    ) -> Iterator[Labelled]:
        """Dependencies come from files of their own, or from the trees by `rules`."""
        return self._encode_sources(self._sources(paths, rules, format, encoding), Converter(rules) if rules else None)

    def _sources(self, paths: Paths, rules: PathLike | None, format: str | None, encoding: str) -> Iterator[_Source]:
        if rules and not self.dependency_name:
            raise UsageError("--rules makes dependencies, so name a scheme for those too")
        if self.phrase_name and self.dependency_name and not rules:
            return _side_by_side(paths, format, encoding)
        kind = Tree if self.phrase_name or rules else Sentence
        return read_blocks(find_files(paths, format, kind, encoding), format=format, encoding=encoding, kind=kind)

    def _encode_sources(self, sources: Iterable[_Source], converter: Converter | None) -> Iterator[Labelled]:
        for source in sources:
            if not isinstance(source, Block):
                yield self.encode(*source)
                continue
            for item in source.parse():
                if isinstance(item, Sentence):
                    yield self.encode(None, item)
                elif not item.is_metadata:
                    sentence = self._converted(item, converter) if converter else None
                    if (
                        sentence
                        and self.phrase_name
                        and [*map(comparable, item.forms)] != [*map(comparable, sentence.forms)]
                    ):
                        problem = "the pack splits or joins words here, so the two kinds of label cannot share a file"
                        raise DataError(item.file, item.line, f"{problem}; name one scheme at a time")
                    yield self.encode(item if self.phrase_name else None, sentence)

    def _converted(self, tree: Tree, converter: Converter) -> Sentence:
        """Its comments are the converter's own, and no loss; the words that the pack drops are one."""
        converter.summary = Summary()
        sentence = replace(converter.convert(tree), comments=[] if self.phrase_name else tree.comments)
        for (topic, rule), count in converter.summary.notes.items():
            if topic == DROPPED:
                self.lost[f"{DROPPED} ({rule})"] += count
        return sentence

    def _encode_task(self, converter: Converter | None, sources: list[_Source]) -> tuple[str, "Encoder"]:
        """The labels, and a copy of this encoder that has counted these sentences alone."""
        own = copy(self)
        own.sentences, own.changed, own.lost = 0, 0, Counter()
        return "".join(map(files.to_text, own._encode_sources(sources, converter))), own


def _side_by_side(paths: Paths, format: str | None, encoding: str) -> Iterator[tuple[Tree, Sentence]]:
    if len(as_list(paths)) != 2:
        raise UsageError("for both kinds of label, give a file of trees and then one of dependencies, or use --rules")
    first, second = as_list(paths)
    sentences = read_sentences(second, format=format, encoding=encoding)
    yield from in_step(read_trees(first, encoding=encoding), sentences, ("tree", "dependency"))


def encode_files(
    paths: Paths,
    encoder: Encoder,
    output: PathLike | None = None,
    *,
    rules: PathLike | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = 1,
    scheduler: str | None = None,
) -> None:
    """Write a label file."""
    require_type(encoder, Encoder, "an Encoder")
    with keeping_inputs(output):
        tasks = chunked(encoder._sources(paths, rules, format, encoding), _size)
        work = partial(encoder._encode_task, Converter(rules) if rules else None)
        with open_output(output) as stream, closing(in_order(work, tasks, jobs, scheduler)) as done:
            for text, own in done:
                stream.write(text)
                encoder.sentences += own.sentences
                encoder.changed += own.changed
                encoder.lost.update(own.lost)


def _size(source: _Source) -> int:
    return source.size() if isinstance(source, Block) else _WORD_CHARACTERS * len(source[1].words)


def decode(labelled: Labelled, scheme: str, repairs: Repairs, pos: str = "auto") -> Tree | Sentence:
    """A well-formed tree over all the words, however wrong the labels."""
    if is_for_phrases(scheme):
        chains = phrase_scheme(scheme).decode(labelled.unary, labelled.phrases, repairs)
        leaves = [Leaf(tag, escape(word)) for tag, word in zip(labelled.tags, labelled.words)]
        return from_spans(leaves, from_chains(chains), labelled.outer)
    arcs = dependency_scheme(scheme).decode(labelled.dependencies, labelled.tags, repairs)
    # Words from a phrase tree are spelled as in it.
    forms = [Leaf("", word).form for word in labelled.words] if labelled.phrases[-1] != UNSET else labelled.words
    words = [Word(i, form, head=head, deprel=relation) for i, (form, head, relation) in enumerate(zip(forms, *arcs), 1)]
    column = column_for_tags(labelled.tags, pos)
    for word, tag in zip(words, labelled.tags):
        setattr(word, column, tag)
    return Sentence(words)


def decode_files(
    paths: Paths, scheme: str, output: PathLike | None = None, *, pos: str = "auto", encoding: str = "utf-8"
) -> Repairs:
    """Write the trees of label files, and count the repairs."""
    _check_pos(pos, applies=not is_for_phrases(scheme))
    repairs: Repairs = Counter()
    column = "phrases" if is_for_phrases(scheme) else "dependencies"

    def items(sentences: Iterable[Labelled]) -> Iterator[Tree | Sentence]:
        numbering = Numbering()
        for labelled in sentences:
            if set(getattr(labelled, column)) == {UNSET}:
                raise DataError(
                    labelled.file, labelled.line, f"this sentence has no labels for {column}; check --scheme"
                )
            item = decode(labelled, scheme, repairs, pos)
            if isinstance(item, Sentence):
                item.comments = [f"# sent_id = {numbering.next(labelled.file)}", f"# text = {item.text()}"]
            yield item

    with keeping_inputs(output):
        sources = as_list(paths)
        for path in sources:
            note_input(path)
        write(items(own for path in sources for own in files.read_labels(path, encoding)), output)
    return +repairs
