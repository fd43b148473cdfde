"""The part of a conversion that any process can do: from blocks of text to their results."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct

from ...treebanks.files.blocks import Block
from ...treebanks.files.writing import to_text
from ...treebanks.model.checks import attachment_problem
from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import DataError
from ..chain import Chain
from ..engine import Item
from ..provenance import Summary

_BLOCKS_TOGETHER = 80  # more would push the stages' tables out of the processor's caches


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
        results = []
        for start in range(0, len(blocks), _BLOCKS_TOGETHER):
            parsed = list(self._parsed(blocks[start : start + _BLOCKS_TOGETHER]))
            items = [item for item, _ in parsed if not isinstance(item, DataError)]
            outcomes = iter(self._chain.convert_together(items))
            for item, block in parsed:
                if isinstance(item, DataError):
                    results.append(Result(block.file, block.line, item, source_lines=_lines_of(block)))
                else:
                    results.append(self._result(item, block, _with_one_root(item, next(outcomes))))
        return results, summary

    def _parsed(self, blocks: list[Block]) -> Iterator[tuple[Item | DataError, Block]]:
        passes_over = self._chain.converters[0].passes_over
        for block in blocks:
            try:
                items = block.parse()
            except DataError as error:
                yield error, block
            else:
                for item in items:
                    if not passes_over(item):
                        yield item, block

    def _result(self, item: Item, block: Block, outcome: Sentence | DataError) -> Result:
        is_tree = not isinstance(item, Sentence)
        result = Result(block.file, item.line if is_tree else block.line, "", is_tree, is_tree and not item.id)
        result.source_lines = _lines_of(block)
        if self._identify:
            result.identity = self._identify(item)
        if isinstance(outcome, DataError):
            outcome.text = outcome.text or block.text
            result.outcome = outcome
            return result
        if outcome is item and result.source_lines:
            result.source = block.text
        if not self._as_text:
            result.outcome = outcome
        elif result.source is None:
            text = to_text(outcome, "conllu")
            result.outcome = text.partition("\n")[2] if result.needs_id else text
        return result


def _with_one_root(item: Item, outcome: Sentence | DataError) -> Sentence | DataError:
    """Rules may mend several roots, but must not leave them."""
    if isinstance(item, Sentence) and isinstance(outcome, Sentence) and [w.head for w in outcome.words].count(0) > 1:
        return attachment_problem(outcome, several_roots=False) or outcome
    return outcome


def _lines_of(block: Block) -> int:
    return block.text.count("\n") + 1 if block.format == "conllu" else 0
