"""Annotation that a model of the treebank, or a parser, would not have given."""

from collections.abc import Sequence

import numpy as np

from ....treebanks.model.editor import CONFIDENCE
from ....treebanks.model.sentences import Sentence, Word
from ....treebanks.model.values import universal
from ..tallies import Floats
from .learning import Verdicts
from .mending import Mender
from .models import Context, judge_heads, judge_relations, judge_tags
from .weighing import Remark, Sign, percent

_LEAST_CHANCE = 0.001  # no model is trusted to be surer than this
_DOUBTFUL = 0.5
_SURE = 0.8  # enough for a suggestion
_PARSER_SURE = 0.9
_UNSTATED_CONFIDENCE = 0.7  # of a parser that gives none


def _surprise(verdicts: Verdicts) -> Floats:
    return -np.log(np.maximum(verdicts.chance, _LEAST_CHANCE))


def _expectation(verdicts: Verdicts, row: int, annotated: str, best: str) -> str:
    chance = percent(verdicts.chance[row])
    if verdicts.best_chance[row] <= verdicts.chance[row]:
        return f"the other sentences give {annotated} a chance of only {chance} here"
    return f"the other sentences point to {best} ({percent(verdicts.best_chance[row])}), not {annotated} ({chance})"


def unexpected_head(context: Context, mender: Mender) -> Sign:
    words = context.words
    verdicts = judge_heads(context)

    def remark(row: int) -> Remark | None:
        if verdicts.chance[row] > _DOUBTFUL:
            return None
        best = verdicts.best[row]
        text = _expectation(verdicts, row, words.cited(words.head[row]), f"{words.cited(best)} as its head")
        return Remark(text, mender.arc(row, best) if verdicts.best_chance[row] > _SURE else None)

    return Sign(_surprise(verdicts), remark)


def unexpected_relation(context: Context, mender: Mender) -> Sign:
    words = context.words
    verdicts = judge_relations(context)

    def remark(row: int) -> Remark | None:
        if verdicts.chance[row] > _DOUBTFUL:
            return None
        best = verdicts.best[row]
        text = _expectation(verdicts, row, f"`{words.universal[row]}`", f"`{words.universal.names[best]}`")
        return Remark(text, mender.relabelled(row, best) if verdicts.best_chance[row] > _SURE else None)

    return Sign(_surprise(verdicts), remark)


def unexpected_tag(mender: Mender) -> Sign:
    """A rare tag always comes as a surprise, so the model must also be sure of another."""
    words = mender.words
    verdicts = judge_tags(words)

    def remark(row: int) -> Remark | None:
        if verdicts.chance[row] > _DOUBTFUL:
            return None
        best = verdicts.best[row]
        text = _expectation(verdicts, row, words.tag[row], words.tag.names[best])
        return Remark(text, mender.retagged(row, best) if verdicts.best_chance[row] > _SURE else None)

    return Sign(_surprise(verdicts) * verdicts.best_chance, remark)


def _confidence(word: Word) -> float:
    try:
        return min(1.0, max(0.0, float(word.attributes[CONFIDENCE])))
    except (KeyError, ValueError):
        return _UNSTATED_CONFIDENCE


def other_parse(parses: Sequence[Sentence | None], mender: Mender) -> Sign:
    """As strong as the parser is sure of another arc."""
    words = mender.words
    strength = np.zeros(len(words.rows))
    for start, parse in zip(words.starts.tolist(), parses):
        for parsed in parse.words if parse else ():
            word = words.words[start + parsed.id]
            is_same = parsed.head == word.head and universal(parsed.deprel) == universal(word.deprel)
            if parsed.head is not None and not is_same:
                strength[start + parsed.id] = _confidence(parsed)

    def remark(row: int) -> Remark | None:
        parse = parses[words.sentence[row]]
        if not parse or not strength[row]:
            return None
        parsed = parse.words[words.number[row] - 1]
        head = row - parsed.id + (parsed.head or 0)
        arc = f"`{parsed.deprel}` under {words.cited(head)}" if parsed.head else "this word as the root"
        sureness = f" ({percent(strength[row])})" if CONFIDENCE in parsed.attributes else ""
        suggestion = mender.arc(row, head, parsed.deprel) if strength[row] > _PARSER_SURE else None
        return Remark(f"the parser has {arc}{sureness}", suggestion)

    return Sign(strength, remark)
