"""What a program may give a parser: sentences, trees, lists of words, or one string of raw text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import repeat

from ...treebanks.files.reading import Numbering
from ...treebanks.model.sentences import Sentence, Word
from ...treebanks.model.trees import Tree
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import without_byte_order_marks
from .tokenizers import TextSplitter

Input = Sentence | Tree | Sequence[str]
_WORD = re.compile(r"[^\t\n\r]+")


def items_of(given: Iterable[Input] | str, splitter: TextSplitter) -> Iterator[Sentence | Tree]:
    if isinstance(given, str):
        text = without_byte_order_marks(re.sub(r"\r\n?", "\n", given))
        return splitter.split([text], "<text>", splitter.tokenizer(None), Numbering())
    if isinstance(given, bytes | Mapping) or not isinstance(given, Iterable):
        raise UsageError(
            f"give a list of sentences, of trees or of lists of words, or one string; not {type(given).__name__}"
        )
    return (item if isinstance(item, Sentence | Tree) else _of_words(item) for item in given)


def _of_words(given: Sequence[str]) -> Sentence:
    words = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else []
    if not words or not all(map(isinstance, words, repeat(str))):
        raise UsageError("give each sentence as a list of words; or give the whole text as one string")
    words[0] = words[0].removeprefix("\ufeff")
    if not all(words) or not _WORD.fullmatch("".join(words)):
        word = next(word for word in words if not _WORD.fullmatch(word))
        raise UsageError(f"the word {word[:40]!r} is empty, or has a tab or a line end; split it or remove it")
    return Sentence(list(map(Word, range(1, len(words) + 1), words)))
