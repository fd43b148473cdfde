"""The part of a conversion that any process can do: from blocks of text to their results."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from ...treebanks.files.blocks import Block
from ...treebanks.files.writing import to_text
from ...treebanks.model.checks import attachment_problem
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError
from ..engine import Chain, Item
from ..provenance import Summary


class Result(Struct, gc=False):
    """What became of one tree or sentence."""

    file: str
    line: int
    outcome: Sentence | str | DataError  # text, if nothing more is to be done to the sentence
    is_tree: bool = False
    needs_id: bool = False  # which the main process gives; text then lacks its first line
    source_lines: int = 0  # of a sentence in a CoNLL-U file
    source: str | None = None  # that sentence's text, if the rules have left it as it was
    identity: Any = None  # for placing corrections


Batch = tuple[list[Result], Summary]


class Task:
    def __init__(self, chain: Chain, as_text: bool, identify: Callable[[Item], Any] | None) -> None:
        self._chain = chain
        self._as_text = as_text
        self._identify = identify

    def __call__(self, blocks: list[Block]) -> Batch:
        summary = self._chain.restart()
        passes_over = self._chain.converters[0].passes_over
        results = []
        for block in blocks:
            try:
                items = block.parse()
            except DataError as error:
                results.append(Result(block.file, block.line, error, source_lines=_lines_of(block)))
            else:
                results += [self._result(item, block) for item in items if not passes_over(item)]
        return results, summary

    def _result(self, item: Item, block: Block) -> Result:
        is_tree = not isinstance(item, Sentence)
        result = Result(block.file, item.line if is_tree else block.line, "", is_tree, is_tree and not item.id)
        result.source_lines = _lines_of(block)
        if self._identify:
            result.identity = self._identify(item)
        try:
            sentence = self._converted(item)
        except DataError as error:
            error.text = error.text or block.text
            result.outcome = error
            return result
        if sentence is item and result.source_lines:
            result.source = block.text
        if not self._as_text:
            result.outcome = sentence
        elif result.source is None:
            text = to_text(sentence, "conllu")
            result.outcome = text.partition("\n")[2] if result.needs_id else text
        return result

    def _converted(self, item: Item) -> Sentence:
        """Rules may mend several roots, but must not leave them."""
        sentence = self._chain.convert(item)
        has_several_roots = isinstance(item, Sentence) and [word.head for word in sentence.words].count(0) > 1
        if has_several_roots and (problem := attachment_problem(sentence, several_roots=False)):
            raise problem
        return sentence


def _lines_of(block: Block) -> int:
    return block.text.count("\n") + 1 if block.format == "conllu" else 0
