"""Changes to the words and sentences themselves. They are kept in the order in which they were made, and made again."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Literal

from msgspec.structs import replace

from ...treebanks.model.editor import Editor, breaks_a_row
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.pairing.word_matching import bare_spelling, match_spellings
from ...treebanks.support.errors import UsageError
from ...treebanks.support.yamlfile import Spec

CutKind = Literal[
    "respell", "split", "join", "insert", "delete", "token", "untoken", "split-sentence", "join-sentences"
]
_WITH_FORMS = ("respell", "split", "join", "insert")
_ON_TWO_WORDS = ("join", "token")


class UnfitError(ValueError):
    """A correction cannot be applied to its sentence as that now is."""


class Cut(Spec, kw_only=True):
    """It is made in one of the entry's sentences, which count from 1, and had these `words` just before.

    `word` and `last` are the words concerned; a word is inserted after `word`, and a sentence split before it.
    `columns` are those of a multiword token, and `id` is that of the sentence that is split off.
    """

    do: CutKind
    sentence: int = 1
    word: int = 0
    last: int = 0
    forms: list[str] = []
    columns: dict[str, str] = {}
    id: str = ""
    words: list[str]

    def problem(self) -> str:
        least = 0 if self.do in ("insert", "join-sentences") else 1
        last = self.last if self.do in _ON_TWO_WORDS else self.word
        if not least <= self.word <= last <= len(self.words) or self.sentence < 1:
            return f"`word` and `last` are among its {len(self.words)} words, and sentences count from 1"
        if (self.last and self.do not in _ON_TWO_WORDS) or self.columns.keys() - {"form", "feats", "misc"}:
            return "only 'join' and 'token' have a `last`, and the `columns` of a token are form, feats and misc"
        if self.do in _WITH_FORMS and not self.forms:
            return f"'{self.do}' needs `forms`"
        if self.do == "split-sentence" and self.id.split() != [self.id]:
            return "a sentence that is split off needs an `id`, without spaces"
        if any(not text or breaks_a_row(text) for text in [*self.forms, *self.columns.values()]):
            return "a form cannot be empty, or have a tab or a line break"
        return ""

    @property
    def moves_words(self) -> bool:
        return self.do not in ("respell", "token", "untoken")

    def _replaced(self) -> range:
        """The places, from 0, of the words that give way to `forms`."""
        if self.do == "insert":
            return range(self.word, self.word)
        if self.do in (*_WITH_FORMS, "delete"):
            return range(self.word - 1, self.last or self.word)
        return range(0)

    def words_after(self) -> list[str]:
        replaced = self._replaced()
        return [*self.words[: replaced.start], *self.forms, *self.words[replaced.stop :]]

    def moved(self, sentence: int, word: int, lengths: Sequence[int]) -> tuple[int, int] | None:
        """Where it leaves a word of one of the sentences, which have these lengths; None if it deletes it."""
        if self.do == "join-sentences":
            offset = lengths[self.sentence - 1] if sentence == self.sentence + 1 else 0
            return sentence - (sentence > self.sentence), word + offset
        if self.do == "split-sentence" and (sentence, word) >= (self.sentence, self.word):
            return sentence + 1, word - (self.word - 1 if sentence == self.sentence else 0)
        replaced = self._replaced()
        if sentence != self.sentence or word <= replaced.start:
            return sentence, word
        if word <= replaced.stop:
            return (sentence, replaced.start + 1) if self.forms else None
        return sentence, word + len(self.forms) - len(replaced)

    def made_in(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """No relation is guessed: a word that gets a new head has none."""
        place = self.sentence - 1
        later = list(sentences[self.sentence :])
        editor = Editor(sentences[place])
        if self.do == "join-sentences":
            editor.join_sentence(later.pop(0), UNSET)
        elif self.do == "split-sentence":
            rest = editor.split_sentence(self.word)
            ids = [f"# sent_id = {self.id}"] if sentences[place].id else []
            later.insert(0, replace(rest, comments=ids + rest.comments))
        else:
            self._edit_words(editor)
        return [*sentences[:place], editor.finish(), *later]

    def _edit_words(self, editor: Editor) -> None:
        forms = list(map(str, self.forms))
        match self.do:
            case "respell":
                editor.set(self.word, form=forms[0])
            case "split":
                editor.split(self.word, forms, UNSET)
            case "join":
                editor.join(self.word, self.last, forms[0])
            case "insert":
                editor.insert(self.word, forms[0])
            case "delete":
                editor.delete(self.word)
            case "token":
                editor.set_token(self.word, self.last, **self.columns)
            case "untoken":
                editor.remove_token(self.word)

    def fitted_to(self, forms: list[str]) -> "Cut | None":
        """The same cut, where the rules now give other words round it. None if they make it themselves."""
        if forms == self.words:
            return self
        after = self.words_after()
        if len(after) != len(self.words) and _distance(after, forms) < _distance(self.words, forms):
            if self._is_made_in(forms):
                return None
            raise UnfitError(
                f"the rules now cut '{' '.join(self.words[self.word - 1 : self.last or self.word])}' otherwise"
            )
        numbers = {0: 0} | {old + 1: new + 1 for old, new in match_spellings(self.words, forms)}
        for word in range(self.word, max(self.word, self.last) + 1):
            if word not in numbers:
                raise UnfitError(f"its word {word}, '{self.words[word - 1]}', is no longer a word of the sentence")
        if self.do == "join" and numbers[self.last] - numbers[self.word] != self.last - self.word:
            raise UnfitError(f"another word now stands among those that it joins, after '{self.words[self.word - 1]}'")
        return replace(self, word=numbers[self.word], last=numbers.get(self.last, 0), words=forms)

    def _is_made_in(self, forms: list[str]) -> bool:
        """Whether its new words stand side by side among these."""
        numbers = dict(match_spellings(self.words_after(), forms))
        start = numbers.get(self._replaced().start, 0)
        return list(map(bare_spelling, forms[start : start + len(self.forms)])) == list(map(bare_spelling, self.forms))


def _distance(first: list[str], second: list[str]) -> int:
    """The number of words that only one of them has."""
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return len(first) + len(second) - 2 * sum(block.size for block in blocks)


def recut(sentences: Sequence[Sentence], cuts: Sequence[Cut], wanted: list[list[str]]) -> list[Sentence]:
    """With all the cuts. One that no longer fits does no harm if the sentences still get the `wanted` words."""
    result = list(sentences)
    failure = None
    for cut in cuts:
        if cut.sentence + (cut.do == "join-sentences") > len(result):
            raise UnfitError("one of its cuts names a sentence that it does not have")
        try:
            if fitted := cut.fitted_to(result[cut.sentence - 1].forms):
                result = fitted.made_in(result)
        except (UnfitError, UsageError) as error:
            if cut.do not in (*_WITH_FORMS, "delete"):
                raise UnfitError(str(error)) from None
            failure = failure or error
    if failure and [sentence.forms for sentence in result] != wanted:
        raise UnfitError(str(failure))
    if len(result) != len(wanted):
        raise UnfitError("its cuts give another number of sentences than it has")
    return result
