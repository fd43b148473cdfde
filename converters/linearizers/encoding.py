"""Trees to labels, for one sentence or whole files."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from copy import copy
from functools import partial
from operator import attrgetter

from ...treebanks.files.reading import Paths
from ...treebanks.files.writing import fields_of
from ...treebanks.model.checks import no_words, require_tree
from ...treebanks.model.parts_of_speech import pos_column, require_pos
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.spans import to_spans
from ...treebanks.model.trees import OUTER_LABELS, Tree
from ...treebanks.support.errors import UsageError, require_type, several
from ...treebanks.support.guard import keeping_inputs
from ...treebanks.support.parallel import chunked, in_order
from ...treebanks.support.streams import PathLike, open_output
from ..engine import Converter
from .label_files import Labelled, to_text
from .schemes.arcs import Arcs
from .schemes.by_name import dependency_scheme, is_for_phrases, phrase_scheme
from .schemes.chains import to_chains, without_functions
from .sources import Source, of_one_kind, side_by_side, size_of, structures_of


def check_pos(pos: str, applies: bool) -> None:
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
        check_pos(pos, applies=not for_phrases)
        self.phrase_name = for_phrases[0] if for_phrases else ""
        self.dependency_name = for_arcs[0] if for_arcs else ""
        self._functions = functions
        self._pos = pos
        self.sentences = 0
        self.changed = 0
        self.lost: Counter[str] = Counter()

    def encode(self, tree: Tree | None = None, sentence: Sentence | None = None) -> Labelled:
        """With both, the words and tags are the tree's."""
        if (tree and not self.phrase_name) or (sentence and not self.dependency_name) or not (tree or sentence):
            raise UsageError("give a tree for a phrase scheme, and a sentence for a dependency scheme")
        self.sentences += 1
        if sentence is None:
            assert tree is not None
            return self._of_tree(tree)
        if tree is None:
            return self._with_arcs(self._of_words(require_tree(sentence)), sentence)
        return self._with_arcs(self._of_tree(tree), require_tree(sentence))

    def _of_words(self, sentence: Sentence) -> Labelled:
        tags = list(map(attrgetter(pos_column([sentence], self._pos)), sentence.words))
        nothing = [UNSET] * len(tags)
        return Labelled(sentence.forms, tags, nothing, nothing, nothing)

    def _with_arcs(self, labelled: Labelled, sentence: Sentence) -> Labelled:
        words = sentence.words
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
        require_type(tree, Tree, "a phrase tree").require_continuous("the labels of a phrase scheme")
        leaves, spans = to_spans(tree)
        if not leaves:
            raise no_words(tree)
        self.lost["empty elements and metadata nodes, left out"] += len(tree.root.leaves()) - len(leaves)
        self.lost["comments, left out"] += len(tree.comments)
        if tree.notation or leaves[0].typed:  # no other tree has fields, and counting takes time
            self.lost.update({f"{name}, left out": count for name, count in fields_of(leaves).items()})
        scheme = phrase_scheme(self.phrase_name)
        chains = to_chains(spans if self._functions else without_functions(spans))
        unary, labels = scheme.encode(chains, len(leaves))
        self._check(scheme.decode(unary, labels, Counter()) == chains, self.phrase_name)
        outer = tree.root.label if tree.root.label in OUTER_LABELS else None
        words = [leaf.word for leaf in leaves]
        tags = [leaf.label for leaf in leaves]
        return Labelled(words, tags, unary, labels, [UNSET] * len(leaves), outer)

    def _check(self, comes_back: bool, scheme: str) -> None:
        self.changed += not comes_back
        self.lost[f"trees that `{scheme}` cannot hold, and that decode differently"] += not comes_back

    def encode_all(
        self, paths: Paths, rules: PathLike | None = None, format: str | None = None, encoding: str = "utf-8"
    ) -> Iterator[Labelled]:
        """Dependencies come from files of their own, or from the trees by `rules`."""
        converter = Converter(rules) if rules else None
        return self._encode_sources(self._sources(paths, converter, format, encoding), converter)

    def _sources(
        self, paths: Paths, converter: Converter | None, format: str | None, encoding: str
    ) -> Iterator[Source]:
        if converter and not self.dependency_name:
            raise UsageError("--rules makes dependencies, so name a scheme for those too")
        if self.phrase_name and self.dependency_name and not converter:
            return side_by_side(paths, format, encoding)
        blocks = of_one_kind(paths, Tree if self.phrase_name or converter else Sentence, format, encoding)
        return converter.group.blocks(blocks) if converter else blocks

    def _encode_sources(self, sources: Iterable[Source], converter: Converter | None) -> Iterator[Labelled]:
        for tree, sentence in structures_of(sources, converter, bool(self.phrase_name), self.lost):
            yield self.encode(tree, sentence)

    def _encode_task(self, converter: Converter | None, sources: list[Source]) -> tuple[str, "Encoder"]:
        """The labels, and a copy of this encoder that has counted these sentences alone."""
        part = copy(self)
        part.sentences = 0
        part.changed = 0
        part.lost = Counter()
        return "".join(map(to_text, part._encode_sources(sources, converter))), part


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
        converter = Converter(rules) if rules else None
        tasks = chunked(encoder._sources(paths, converter, format, encoding), size_of)
        work = partial(encoder._encode_task, converter)
        with open_output(output) as stream, closing(in_order(work, tasks, jobs, scheduler)) as done:
            for text, part in done:
                stream.write(text)
                encoder.sentences += part.sentences
                encoder.changed += part.changed
                encoder.lost.update(part.lost)
