"""Labels back to trees, for one sentence or whole files."""

from collections import Counter
from collections.abc import Iterable, Iterator

from ...treebanks.files.reading import Numbering, Paths, as_list
from ...treebanks.files.writing import write
from ...treebanks.model.parts_of_speech import column_for_tags
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.spans import from_spans
from ...treebanks.model.trees import Leaf, Tree, escape
from ...treebanks.support.errors import DataError
from ...treebanks.support.guard import keeping_inputs, note_input
from ...treebanks.support.streams import PathLike
from .encoding import check_pos
from .label_files import Labelled, read_labels
from .schemes.by_name import dependency_scheme, is_for_phrases, phrase_scheme
from .schemes.chains import from_chains
from .schemes.labels import Repairs


def decode(labelled: Labelled, scheme: str, repairs: Repairs, pos: str = "auto") -> Tree | Sentence:
    """A well-formed tree over all the words, however wrong the labels."""
    if is_for_phrases(scheme):
        chains = phrase_scheme(scheme).decode(labelled.unary, labelled.phrases, repairs)
        leaves = [Leaf(tag, escape(word)) for tag, word in zip(labelled.tags, labelled.words)]
        return from_spans(leaves, from_chains(chains), labelled.outer)
    arcs = dependency_scheme(scheme).decode(labelled.dependencies, labelled.tags, repairs)
    # Words from a phrase tree are spelled as in it.
    forms = [Leaf("", word).form for word in labelled.words] if labelled.phrases[-1] != UNSET else labelled.words
    is_universal = column_for_tags(labelled.tags, pos) == "upos"
    words = []
    for number, (form, tag, head, relation) in enumerate(zip(forms, labelled.tags, *arcs), 1):
        if is_universal:
            words.append(Word(number, form, upos=tag, head=head, deprel=relation))
        else:
            words.append(Word(number, form, xpos=tag, head=head, deprel=relation))
    return Sentence(words)


def decode_files(
    paths: Paths, scheme: str, output: PathLike | None = None, *, pos: str = "auto", encoding: str = "utf-8"
) -> Repairs:
    """Write the trees of label files, and count the repairs."""
    check_pos(pos, applies=not is_for_phrases(scheme))
    repairs: Repairs = Counter()
    with keeping_inputs(output):
        sources = as_list(paths)
        for path in sources:
            note_input(path)
        sentences = (labelled for path in sources for labelled in read_labels(path, encoding))
        write(_decode_all(sentences, scheme, repairs, pos), output)
    return +repairs


def _decode_all(sentences: Iterable[Labelled], scheme: str, repairs: Repairs, pos: str) -> Iterator[Tree | Sentence]:
    column = "phrases" if is_for_phrases(scheme) else "dependencies"
    numbering = Numbering()
    for labelled in sentences:
        if set(getattr(labelled, column)) == {UNSET}:
            raise DataError(labelled.file, labelled.line, f"this sentence has no labels for {column}; check --scheme")
        item = decode(labelled, scheme, repairs, pos)
        if isinstance(item, Sentence):
            item = Sentence(item.words, [f"# sent_id = {numbering.next(labelled.file)}", f"# text = {item.text()}"])
        yield item
