"""The actions on the enhanced graph, and writing that graph into the result."""

import re
import unicodedata
from collections.abc import Callable
from operator import attrgetter

from msgspec.structs import replace

from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.model.upkeep.enhanced import FIXED, word_of_row
from ...treebanks.model.values import is_enhanced_label, universal
from ...treebanks.patterns.enhanced_graph import Arc, EnhancedGraph, Ids
from ...treebanks.patterns.fields import Field
from ...treebanks.patterns.links import label_test
from ...treebanks.patterns.matching import Bound
from ...treebanks.patterns.vocabulary import Vocabulary, located
from ...treebanks.support.errors import UsageError
from ...treebanks.support.memo import memoized
from ...treebanks.support.yamlfile import Place, place_of
from ..packs.syntax.post import Action, AddArc, AddNode, Arcs, CopyArc, RelabelArc
from ..packs.syntax.templates import pieces_of
from .annotation import BadValueError
from .draft import Draft

Effect = Callable[[Draft, Bound], None]
_Label = Callable[[Draft, Bound, str], str | None]  # from the old label; None if a part has no value
COPY_OF = "CopyOf"
_OLD_LABEL = "label"
_OLD_RELATION = "relation"  # the old label without its subtypes
_EXPRESSION = "expression"  # the lemmas of a word and of those that are fixed to it
_WORDING = "wording"  # their forms
_BETWEEN_WORDS = re.compile(r"[\s_/-]+")
_SILENT_SIGNS = str.maketrans("", "", ".'’")
_LETTERS = ("Ll", "Lm", "Lo", "Mn", "Mc", "Me")  # the categories that UD allows in a label


class GraphActions:
    """Compiles them. `slot_of` gives the number of a node of the rule."""

    def __init__(self, slot_of: Callable[[str], int], vocabulary: Vocabulary) -> None:
        self._slot_of = slot_of
        self._vocabulary = vocabulary

    def effect(self, action: Action) -> Effect | None:
        """None if it is an action of another kind."""
        if action.new_graph:
            return lambda draft, bound: draft.start_graph_anew(bound[0])
        if action.add_arc:
            return self._add(action.add_arc)
        if action.copy_arc:
            return self._copy(action.copy_arc)
        if action.relabel_arc:
            return self._relabel(action.relabel_arc)
        if action.remove_arc:
            return self._remove(action.remove_arc)
        if action.add_node:
            return self._add_node(action.add_node)
        if action.remove_node:
            slot = self._slot_of(action.remove_node)
            return lambda draft, bound: draft.remove_empty_node(bound[slot])
        return None

    def _add(self, arc: AddArc) -> Effect:
        if arc.word == arc.head:
            arc.place.fail(f"'{arc.word}' stands on both sides; name two different nodes")
        word = self._slot_of(arc.word)
        head = self._slot_of(arc.head)
        label = self._label(arc.label, has_old=False)

        def effect(draft: Draft, bound: Bound) -> None:
            if new := label(draft, bound, ""):
                draft.add_enhanced_arcs(bound[word], [(bound[head], new)])

        return effect

    def _copy(self, arcs: CopyArc) -> Effect:
        if not (arcs.new_head or arcs.new_word):
            arcs.place.fail("give the copy a `new-head` or a `new-word`")
        chosen = self._chosen(arcs)
        word = self._slot_of(arcs.new_word or arcs.word)
        new_head = self._slot_of(arcs.new_head) if arcs.new_head else None
        label = self._label(arcs.label) if arcs.label else None

        def effect(draft: Draft, bound: Bound) -> None:
            copies = []
            for head, old in chosen(draft, bound):
                if new := label(draft, bound, old) if label else old:
                    copies.append((head if new_head is None else bound[new_head], new))
            if copies:
                draft.add_enhanced_arcs(bound[word], copies)

        return effect

    def _relabel(self, arcs: RelabelArc) -> Effect:
        chosen = self._chosen(arcs)
        word = self._slot_of(arcs.word)
        label = self._label(arcs.label)

        def effect(draft: Draft, bound: Bound) -> None:
            old = chosen(draft, bound)
            if old:
                new = [(head, label(draft, bound, before) or before) for head, before in old]
                draft.replace_enhanced_arcs(bound[word], old, new)

        return effect

    def _remove(self, arcs: Arcs) -> Effect:
        chosen = self._chosen(arcs)
        word = self._slot_of(arcs.word)

        def effect(draft: Draft, bound: Bound) -> None:
            if old := chosen(draft, bound):
                draft.replace_enhanced_arcs(bound[word], old, [])

        return effect

    def _chosen(self, arcs: Arcs) -> Callable[[Draft, Bound], list[Arc]]:
        word = self._slot_of(arcs.word)
        head = self._slot_of(arcs.head) if arcs.head else None
        is_wanted = label_test(arcs.only, self._vocabulary) if arcs.only else bool
        is_excepted = label_test(arcs.except_ or [], self._vocabulary)

        @memoized
        def fits(label: str) -> bool:
            return is_wanted(label) and not is_excepted(label)

        def chosen(draft: Draft, bound: Bound) -> list[Arc]:
            graph = draft.enhanced()
            found = []
            for arc in graph.arcs[bound[word]] if head is None else graph.arcs_from(bound[head], bound[word]):
                if fits(arc[1]):
                    found.append(arc)
            return found

        return chosen

    def _add_node(self, node: AddNode) -> Effect:
        """The later actions find it in the next slot."""
        if bool(node.before) == bool(node.after):
            node.place.fail("say where the empty node stands, by either `before` or `after`")
        beside = self._slot_of(node.before or node.after or "")
        source = self._slot_of(node.copy) if node.copy else None

        def effect(draft: Draft, bound: Bound) -> None:
            word = Word(0, UNSET)
            if source is not None:
                model = draft.word(bound[source])
                word = Word(model.id, model.form, model.lemma, model.upos, model.xpos, model.feats)
            bound.append(draft.add_empty_node(word, bound[beside], is_before=bool(node.before)))

        return effect

    # Labels

    def _label(self, template: str, has_old: bool = True) -> _Label:
        place = place_of(template)
        pieces = pieces_of(template)
        names = [name for _, name in pieces if name is not None]
        sample = "".join(text if name is None else f"{text}x" for text, name in pieces)
        if not is_enhanced_label(sample) or re.search("[{}]", sample):
            place.fail(f"'{template}' cannot be a label; leave out bars and spaces, and pair the braces")
        if start := pieces[0][0]:
            self._vocabulary.enhanced_label(located(start, place))
        elif names[0] not in (_OLD_LABEL, _OLD_RELATION) and not names[0].endswith(".relation"):
            place.fail(f"'{template}' must start with a relation, with {{label}} or with {{NODE.relation}}")
        if (_OLD_LABEL in names or _OLD_RELATION in names) and not has_old:
            place.fail("a new arc has no {label} or {relation} yet; write the relation, or use `copy-arc`")
        parts = [(text, None if name is None else self._part(name, place)) for text, name in pieces]

        def label(draft: Draft, bound: Bound, old: str) -> str | None:
            built = ""
            for text, part in parts:
                built += text
                if part:
                    value = part(draft, bound, old)
                    if not value:
                        return None
                    built += value
            return built

        return label

    def _part(self, reference: str, place: Place) -> _Label:
        if reference == _OLD_LABEL:
            return lambda draft, bound, old: old
        if reference == _OLD_RELATION:
            return lambda draft, bound, old: universal(old)
        node, _, name = reference.partition(".")
        if not name:
            place.fail(f"{{{reference}}} is neither {{label}} nor a node with a field, such as {{marker.lemma}}")
        slot = self._slot_of(located(node, place))
        if name in (_EXPRESSION, _WORDING):
            spelling = _lemma_or_form if name == _EXPRESSION else attrgetter("form")
            return lambda draft, bound, old: _in_label(_expression(draft, bound[slot], spelling))
        field = Field.named(name, place)
        if field.kind == "relation":
            return lambda draft, bound, old: _as_label(draft.value(bound[slot], field))
        return lambda draft, bound, old: _in_label(draft.value(bound[slot], field) or "")


def _as_label(relation: str | None) -> str | None:
    return relation if relation and is_enhanced_label(relation) else None


def _lemma_or_form(word: Word) -> str:
    return word.form if word.lemma == UNSET else word.lemma


def _expression(draft: Draft, place: int, spelling: Callable[[Word], str]) -> str:
    """A word with those that are fixed to it."""
    words = spelling(draft.columns(place))
    if FIXED in draft.relations and not draft.is_empty_node(place):
        for other in draft.dependents[place]:
            if draft.relations[other] == FIXED:
                words += " " + spelling(draft.columns(other))
    return words


@memoized
def _in_label(value: str) -> str | None:
    """As UD wants it: in small letters, with _ between words. What has digits or symbols has no such spelling."""
    words = _BETWEEN_WORDS.split(unicodedata.normalize("NFC", value.lower()).translate(_SILENT_SIGNS))
    if all(unicodedata.category(letter) in _LETTERS for word in words for letter in word):
        return "_".join(filter(None, words))
    return None


# The result


def write_enhanced_graph(draft: Draft, editor: Editor, kept: list[Word] | None = None) -> None:
    """The editor has the draft's words. `kept` are the empty nodes that a tree's empty elements have become."""
    graph = draft.enhanced()
    if not graph.nodes and not draft.has_empty_elements:
        editor.set_enhanced_graph(graph.all_deps())
        return
    places = draft.word_places()
    silent = dict(zip(filter(draft.is_empty, range(len(draft.heads))), kept or []))
    ids = graph.ids(places, silent)
    nodes = silent | {place: _with_source(graph, place, ids) for place in graph.nodes}
    rows = [graph.row(place, nodes[place], ids) for place in sorted(nodes, key=graph.position)]
    editor.set_enhanced_graph([graph.deps(place, ids) for place in places], rows)


def _with_source(graph: EnhancedGraph, place: int, ids: Ids) -> Word:
    """Until now, a copy has had the place of its model as its id."""
    word = graph.nodes[place].word
    if not word.id or not ids[word.id]:
        return word
    return replace(word, misc=str(word.attributes.changed({COPY_OF: str(ids[word.id])})))


def finished(editor: Editor) -> Sentence:
    try:
        return editor.finish()
    except UsageError as error:
        raise BadValueError(f"after the post rules, {error}") from None


def with_enhanced_graph(sentence: Sentence, draft: Draft, keeps_empties: bool) -> Sentence:
    """For the sentence that a phrase tree has become. Without a rule on the enhanced graph, it is itself the result."""
    if not draft.has_new_graph:
        return sentence
    editor = Editor(sentence)
    write_enhanced_graph(draft, editor, list(map(word_of_row, sentence.empty_nodes)) if keeps_empties else None)
    return finished(editor)
