"""From the finished draft of a phrase tree to its sentence."""

import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import Literal

from msgspec.structs import replace

from ...treebanks.model.editor import RULES, SPACING, Editor
from ...treebanks.model.sentences import ExtraRow, Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.model.upkeep.renumbering import without_silent_words
from ...treebanks.model.values import Attributes, escaped
from .annotation import Annotation
from .draft import Draft
from .spacing import Gaps, Spacer, has_spacing, spaced

NormalForm = Literal["NFC", "NFD", "NFKC", "NFKD"]
_LAST_SHORT_CODE = 0xFFFF


def placed_words(draft: Draft, annotations: list[Annotation] | None = None) -> list[Word]:
    """One for each place, with its arc and all that rules give it."""
    annotations = annotations or draft.annotations()
    rows = zip(annotations, draft.given, count(), draft.heads, draft.relations)
    return [annotation.on(given, place, head, relation) for annotation, given, place, head, relation in rows]


def new_sentence(
    draft: Draft, tree: Tree, default_id: str, keeps_empties: bool, writes_trace: bool, spacer: Spacer
) -> Sentence:
    annotations = draft.annotations()
    words = placed_words(draft, annotations)
    if writes_trace and draft.trace:
        for word, origins in zip(words, draft.trace):
            if origins:
                word.misc = str(word.attributes.changed({RULES: ",".join(origin.name for origin in origins)}))
    sentence = Sentence(words[1:], [], [], tree.file, 0)
    if draft.has_empty_elements:
        sentence = without_silent_words(sentence, set(filter(draft.is_empty, range(len(words)))), keeps_empties)
    if draft.multiwords:
        sentence = _with_multiword_tokens(sentence, draft)
    if spacer:
        sentence, text = spaced(sentence, _gaps(draft, annotations, sentence, spacer))
    else:
        text = sentence.text()
    if draft.comments is not tree.comments:  # a prepare step has added some
        tree = replace(tree, comments=draft.comments)
    sentence.comments = tree.conllu_comments(default_id, text)
    return sentence


def _gaps(draft: Draft, annotations: list[Annotation], sentence: Sentence, spacer: Spacer) -> Gaps:
    """Where a post rule or a tag rule has set SpaceAfter, that holds."""
    places: Sequence[int]
    if draft.has_empty_elements:
        places = draft.word_places()
        profiles = [draft.profiles[place] for place in places]
    else:
        places = range(1, len(sentence.words) + 1)
        profiles = draft.profiles[1 : len(places) + 1]
    gaps = spacer.gaps(profiles, sentence.words)
    return {n: gap for n, gap in gaps.items() if "SpaceAfter" not in annotations[places[n - 1]].attributes}


def spaced_sentence(
    draft: Draft, given: Sentence, edited: Sentence, spacer: Spacer, source: Tree | Sentence | None = None
) -> Sentence:
    """What a file says of its text holds. `source` is what the first pack of this run was given, if this is another."""
    source = source or given
    if isinstance(source, Sentence) and has_spacing(source):
        return edited
    sentence, text = spaced(edited, _gaps(draft, draft.annotations(), edited, spacer))
    if sentence == edited and "text" in edited.metadata:
        return edited
    editor = Editor(sentence)
    editor.set_comment("text", text)
    return editor.finish()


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
