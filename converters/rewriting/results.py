"""From a finished draft to its sentence: a new one for a phrase tree, and an edited one for dependencies."""

import unicodedata
from typing import Literal

from ...treebanks.model.editor import RULES, SPACING, Editor
from ...treebanks.model.renumbering import without_silent_words
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.model.values import Attributes, escaped
from .annotation import Annotation
from .draft import Draft

NormalForm = Literal["NFC", "NFD", "NFKC", "NFKD"]
_LAST_SHORT_CODE = 0xFFFF


def placed_words(draft: Draft) -> list[Word]:
    """One for each place, with its arc and all that rules give it."""
    places = range(len(draft.heads))
    return list(map(Annotation.on, draft.annotations(), draft.given, places, draft.heads, draft.relations))


def new_sentence(draft: Draft, tree: Tree, default_id: str, keeps_empties: bool, writes_trace: bool) -> Sentence:
    words = placed_words(draft)
    if writes_trace and draft.trace:
        for word, origins in zip(words, draft.trace):
            if origins:
                word.misc = str(word.attributes.changed({RULES: ",".join(origin.name for origin in origins)}))
    sentence = Sentence(words[1:], [], [], tree.file, 0)
    if draft.has_empty_elements:
        sentence = without_silent_words(sentence, set(filter(draft.is_empty, range(len(words)))), keeps_empties)
    if draft.multiwords:
        sentence = _with_multiword_tokens(sentence, draft)
    sentence.comments = tree.conllu_comments(default_id, sentence.text())
    return sentence


def _with_multiword_tokens(sentence: Sentence, draft: Draft) -> Sentence:
    """Of the spacing that rules gave the parts, the last one's is the token's."""
    editor = Editor(sentence)
    numbers = {place: number for number, place in enumerate(draft.word_places(), 1)}
    spans = {}
    for place, (form, size) in draft.multiwords.items():
        first, last = numbers[place], numbers[place] + size - 1
        is_as_its_words = form == "".join(word.form for word in draft.given[place : place + size])
        spans[first, last] = "".join(sentence.forms[first - 1 : last]) if is_as_its_words else form
    editor.set_multiword_tokens([ExtraRow.multiword(first, last, form) for (first, last), form in spans.items()])
    for first, last in spans:
        for number in range(first, last + 1):
            attributes = editor[number].attributes
            editor.set_attributes(number, {name: attributes[name] for name in SPACING if name in attributes})
    return editor.finish()


def edited_sentence(draft: Draft, sentence: Sentence, writes_trace: bool, source: Tree | Sentence) -> Sentence:
    """The very sentence, if no rule has made a difference. `source` is what the first pack of this run was given."""
    if not (draft.touched or draft.tags):
        return sentence
    editor = Editor(sentence)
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
    if writes_trace and draft.trace:
        for old in sentence.words:
            names = [origin.name for origin in draft.trace[old.id]]
            if names and editor[old.id] != old:
                earlier = old.attributes.get(RULES, "")
                if old.id in arcs and isinstance(source, Sentence):  # the file's own trace is of an arc that is gone
                    earlier = earlier.removeprefix(source.words[old.id - 1].attributes.get(RULES, ""))
                editor.set_attributes(
                    old.id, {RULES: ",".join(dict.fromkeys([*earlier.split(","), *names])).lstrip(",")}
                )
    return editor.finish()


def _annotate(editor: Editor, old: Word, annotation: Annotation) -> None:
    new = annotation.on(old, old.id, old.head, old.deprel)
    new.misc = old.misc
    editor.set_from(new)
    if annotation.attributes:
        editor.set_attributes(old.id, annotation.attributes)


def normalized(word: Word, normal_form: NormalForm) -> Word:
    """A changed form keeps its spelling in MISC."""
    form, lemma = (unicodedata.normalize(normal_form, text) for text in (word.form, word.lemma))
    if (form, lemma) == (word.form, word.lemma):
        return word
    misc = word.misc if form == word.form else str(word.attributes.followed_by(_original(word.form, form)))
    return Word(word.id, form, lemma, word.upos, word.xpos, word.feats, word.head, word.deprel, word.deps, misc)


def _original(typed: str, form: str) -> Attributes:
    """The letters concerned are written as \\uXXXX, since MISC must be normalized too."""
    letters = []
    for letter in typed:
        is_changed = unicodedata.combining(letter) or letter not in form
        has_code = not letter.isascii() and ord(letter) <= _LAST_SHORT_CODE
        letters.append(f"\\u{ord(letter):04X}" if is_changed and has_code else escaped(letter))
    return Attributes([f"OrigForm={''.join(letters)}"])


def normalized_sentence(sentence: Sentence, normal_form: NormalForm) -> Sentence:
    editor = Editor(sentence)
    for word in sentence.words:
        if (normal := normalized(word, normal_form)) is not word:
            editor.set(word.id, form=normal.form, lemma=normal.lemma, misc=normal.misc)
    tokens = sentence.multiword_tokens
    editor.set_multiword_tokens([row.changed(form=unicodedata.normalize(normal_form, row["form"])) for row in tokens])
    return editor.finish()
