"""Asking the model about one sentence."""

from functools import cache
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ....treebanks import Editor, Sentence, to_text
from ....treebanks.model.editor import FILLED
from ....treebanks.model.sentences import UNSET
from ..editing.columns import edited_columns
from ..work.corrected import CorrectedSentence

if TYPE_CHECKING:
    from ....parsers import Parser

_PREDICTED = ("lemma", "upos", "xpos", "feats", "head", "deprel")


@cache
def parser_of(model: str) -> "Parser":
    from ....parsers import Parser

    return Parser(model)


def only_the_edits(sentence: CorrectedSentence) -> Sentence:
    """Without all that the user has not said, and that a model has filled in for them."""
    edited = {change.word: edited_columns(change) for change in sentence.entry.changes}
    words = []
    for word in sentence.after.words:
        kept = set(edited.get(word.id, [])).difference(word.attributes.get(FILLED, "").lower().split(","))
        blank = {column: None if column == "head" else UNSET for column in _PREDICTED if column not in kept}
        words.append(replace(word, deps=UNSET, misc=str(word.attributes.without([FILLED])), **blank))
    return replace(sentence.after, words=words, extra_rows=sentence.after.multiword_tokens)


def completed(model: str, given: Sentence, now: Sentence) -> str:
    """A column that the model does not predict stays as it is now. Only what it changes is marked as filled."""
    (parsed,) = parser_of(model).parse([given], fill=True)
    editor = Editor(parsed)
    for word, old in zip(parsed.words, now.words):
        for column in ("lemma", "upos", "xpos", "feats"):
            if all(getattr(own, column) == getattr(asked, column) for own, asked in zip(parsed.words, given.words)):
                editor.set(word.id, **{column: getattr(old, column)})
        earlier = old.attributes.get(FILLED, "").split(",")
        new = editor[word.id]
        marked = [own.upper() for own in _PREDICTED if own.upper() in earlier or getattr(new, own) != getattr(old, own)]
        editor.set_attributes(word.id, {FILLED: ",".join(marked) or None})
    return to_text(editor.finish(), "conllu")
