"""From a finished draft of a dependency sentence to that sentence as the rules have edited it."""

from ...treebanks.model.editor import RULES, Arc, Editor
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.trees import Tree
from .annotation import Annotation
from .draft import Draft
from .enhancing import finished, write_enhanced_graph


def edited_sentence(draft: Draft, sentence: Sentence, writes_trace: bool, source: Tree | Sentence) -> Sentence:
    """The very sentence, if no rule has made a difference. `source` is what the first pack of this run was given."""
    if not (draft.touched or draft.tags or draft.has_new_graph):
        return sentence
    editor = Editor(sentence)
    rearranged = _edit_words(draft, editor) if draft.touched or draft.tags else {}
    if draft.has_new_graph:
        write_enhanced_graph(draft, editor)
    if writes_trace and draft.trace:
        for old in sentence.words:
            names = [origin.name for origin in draft.trace[old.id]]
            if names and editor[old.id] != old:
                earlier = old.attributes.get(RULES, "")
                if old.id in rearranged and isinstance(source, Sentence):  # the file's trace is of an arc that is gone
                    earlier = earlier.removeprefix(source.words[old.id - 1].attributes.get(RULES, ""))
                editor.set_attributes(
                    old.id, {RULES: ",".join(dict.fromkeys([*earlier.split(","), *names])).lstrip(",")}
                )
    return finished(editor)


def _edit_words(draft: Draft, editor: Editor) -> dict[int, Arc]:
    """The result is the new basic arcs."""
    arcs = {}
    annotations = draft.annotations()
    for place in range(1, len(annotations)) if draft.tags else draft.touched:
        old = draft.given[place]
        head = None if place in draft.headless else draft.heads[place]
        relation = draft.relations[place]
        if head != old.head or relation != old.deprel:
            arcs[place] = head, relation
        if annotations[place].values:
            _annotate(editor, old, annotations[place])
    if arcs:
        editor.set_arcs(arcs)
    return arcs


def _annotate(editor: Editor, old: Word, annotation: Annotation) -> None:
    new = annotation.on(old, old.id, old.head, old.deprel)
    new.misc = old.misc
    editor.set_from(new)
    if annotation.attributes:
        editor.set_attributes(old.id, annotation.attributes)
