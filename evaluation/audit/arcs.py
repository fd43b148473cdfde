"""Doubts about arcs. The weights were chosen on old releases of an English and a Turkish treebank, and rounded."""

from collections.abc import Iterator, Sequence
from functools import partial

from ...treebanks.model.sentences import Sentence
from .findings import Account, Doubt, Kind
from .signs import expectations, rarities, repeats
from .signs.guidelines import Guidelines
from .signs.mending import Mender
from .signs.models import Context
from .signs.weighing import Evidence, Sign

_LOG_ODDS = -4.6
_FUNCTION_WORD = -0.3  # they hang close to their heads, and are less often wrong
_PUNCTUATION = -1.5  # where it hangs matters less, and `ud-repair` settles it
NO_REASON = "nothing speaks against this arc"


def signs_of_arcs(mender: Mender, parses: Sequence[Sentence | None] | None) -> list[tuple[float, Sign]]:
    words = mender.words
    signs: list[tuple[float, Sign]] = []
    if words.has_other_sentences:
        context = Context(words)
        signs += [
            (0.2, expectations.unexpected_head(context, mender)),
            (0.2, expectations.unexpected_relation(context, mender)),
        ]
    signs += [
        (1.0, repeats.attached_otherwise(mender)),
        (0.15, rarities.rare_attachment(words)),
        (0.1, rarities.rare_relation_of_form(words)),
        (0.1, rarities.rare_dependents(words)),
        (0.15, rarities.rare_position(words)),
        (0.1, rarities.rare_twin(words)),
        (0.2, rarities.crossing(words)),
    ]
    guidelines = Guidelines(mender)
    if guidelines.apply:
        signs += [
            (2.5, guidelines.wrong_shape()),
            (1.2, guidelines.unusual_head()),
            (0.8, guidelines.unusual_word()),
            (1.6, guidelines.structured_name()),
        ]
    if parses is not None:
        signs.append((0.5, expectations.other_parse(parses, mender)))
    return signs


def doubts_about_arcs(mender: Mender, parses: Sequence[Sentence | None] | None) -> Iterator[Doubt]:
    """Every arc, the likeliest error first."""
    words = mender.words
    if not words.attached.any():
        return
    log_odds = _LOG_ODDS + _FUNCTION_WORD * words.is_function_word + _PUNCTUATION * words.is_punctuation
    evidence = Evidence(log_odds, signs_of_arcs(mender, parses))

    def account(row: int) -> Account:
        word = words.words[row]
        reasons, suggestion = evidence.remarks(row)
        return Account(f"{word.head} {word.deprel}", reasons or [NO_REASON], suggestion)

    for score, row in evidence.ranked(words.attached):
        kind: Kind = "punctuation" if words.is_punctuation[row] else "arc"
        yield Doubt(score, kind, int(words.sentence[row]), int(words.number[row]), partial(account, row))
