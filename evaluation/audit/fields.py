"""Doubts about tags, lemmas and features."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from ...treebanks.model.sentences import UNSET
from ...treebanks.model.values import Features
from .findings import Account, Doubt, Kind, Suggestion
from .signs import expectations, rarities, repeats
from .signs.guidelines import Guidelines
from .signs.mending import Mender
from .signs.weighing import Evidence, Remark, Sign
from .tallies import Flags, Tally, keyed
from .words import Column, Words, quote

_TAG_LOG_ODDS = -4.4
_CONFLICT_LOG_ODDS = {"lemma": -2.0, "features": -3.0}  # one form more often has two sets of features by right
_CONFLICT_WEIGHT = 0.6
_LEAST_TAG_SCORE = 0.02
_OF_ONE_PLACE = ("ExtPos", "Typo")  # they say how a word is used or spelled just there
_CLEAR_MAJORITY = 2  # times as many, for a suggestion


def _doubts(words: Words, kind: Kind, column: Column, evidence: Evidence, among: Flags) -> Iterator[Doubt]:
    def account(row: int) -> Account:
        reasons, suggestion = evidence.remarks(row)
        return Account(column[row], reasons or [f"{column[row]} is somewhat unusual here"], suggestion)

    for score, row in evidence.ranked(among):
        yield Doubt(score, kind, int(words.sentence[row]), int(words.number[row]), partial(account, row))


def doubts_about_tags(mender: Mender) -> Iterator[Doubt]:
    words = mender.words
    is_tagged = words.is_word & ~words.tag.among(UNSET)
    if not is_tagged.any():
        return
    signs = [
        (0.45, expectations.unexpected_tag(mender)),
        (1.2, repeats.tagged_otherwise(mender)),
        (0.5, rarities.rare_tag_of_form(words)),
    ]
    guidelines = Guidelines(mender)
    if guidelines.apply:
        signs.append((3.0, guidelines.forbidden_tag()))
    evidence = Evidence(_TAG_LOG_ODDS, signs)
    yield from _doubts(words, "tag", words.tag, evidence, is_tagged & (evidence.scores > _LEAST_TAG_SCORE))


def _conflicts(words: Words, kind: Kind, column: Column, tally: Tally, sign: Sign) -> Iterator[Doubt]:
    evidence = Evidence(_CONFLICT_LOG_ODDS[kind], [(_CONFLICT_WEIGHT, sign)])
    return _doubts(words, kind, column, evidence, words.is_word & (tally.rivals >= tally.same))


def doubts_about_lemmas(words: Words) -> Iterator[Doubt]:
    """A form that has another lemma at least as often, with the same tags and features."""
    lemma = words.lemma
    tally = Tally(keyed(words.spelling.codes, words.tag.codes, words.xpos.codes, words.feats.codes), lemma.codes)
    is_unfinished = lemma.among(UNSET)  # such words are no evidence against those that have a lemma

    def remark(row: int) -> Remark:
        other = lemma[tally.rival(row)]
        where = repeats.elsewhere(words, tally, row, words.rows)
        difference = f"has the lemma {quote(lemma[row])} here, but {quote(other)}"
        text = f"{words.quoted(row)} as {words.class_of(row)} {difference} {where}"
        is_clear = tally.is_outnumbered(row, _CLEAR_MAJORITY) or is_unfinished[row]
        return Remark(text, Suggestion(fields={"lemma": other}) if is_clear else None)

    for row in np.flatnonzero((tally.rivals >= tally.same) & ~is_unfinished).tolist():
        if is_unfinished[tally.rival(row)]:
            tally.rivals[row] = 0
    yield from _conflicts(words, "lemma", lemma, tally, Sign(tally.surprise(), remark))


def _difference(features: Features, others: Features) -> str:
    """In words, which go on with where the others are."""
    added = "|".join(f"{name}={value}" for name, value in others.items() if features.get(name) != value)
    removed = "|".join(f"{name}={value}" for name, value in features.items() if others.get(name) != value)
    if removed:
        return f"has {removed} here, but {added or 'not'}"
    return f"lacks {added} here, but has it" if added else "has its features in another order"


def doubts_about_features(words: Words) -> Iterator[Doubt]:
    """A form that has other features at least as often, with the same lemma, tags and relation."""
    feats = words.feats
    marks = feats.mapped(lambda column: tuple(map(Features.parse(column).get, _OF_ONE_PLACE)))
    context = keyed(words.form.codes, words.lemma.codes, words.tag.codes, words.xpos.codes, words.universal.codes)
    context = keyed(context, marks.codes)
    tally = Tally(context, feats.codes)

    def remark(row: int) -> Remark:
        other = feats[tally.rival(row)]
        difference = _difference(Features.parse(feats[row]), Features.parse(other))
        where = repeats.elsewhere(words, tally, row, words.rows)
        suggestion = Suggestion(fields={"feats": other}) if tally.is_outnumbered(row, _CLEAR_MAJORITY) else None
        return Remark(f"{words.quoted(row)} as {words.class_of(row)} {difference} {where}", suggestion)

    yield from _conflicts(words, "features", feats, tally, Sign(tally.surprise(), remark))
