"""Dependency scores, by the definitions of the CoNLL 2018 shared task."""

from collections.abc import Iterable

from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.pairing.by_characters import Aligned, align
from ...treebanks.support.arguments import each
from ..settings import Settings, given, look_ahead
from . import enhanced
from .dependency_counts import COLUMNS, SentenceCounter
from .predictions import Predictions
from .scores import Metric, Scores, accuracy

_BY_WORD = {
    "uas": "UAS", "las": "LAS", "la": "Label accuracy", "pos": "POS", "upos": "UPOS", "xpos": "XPOS",
    "feats": "Features", "all_tags": "All tags", "lemmas": "Lemmas", "words_f1": "Words",
}  # fmt: skip
_BY_CONTENT_WORD = {"clas": "CLAS", "mlas": "MLAS", "blex": "BLEX"}
_BY_ENHANCED_ARC = {"elas": "ELAS", "eulas": "EULAS"}
_WORD_METRICS = {key: Metric(title, key, "gold", "system") for key, title in _BY_WORD.items()}
METRICS = {
    **{key: _WORD_METRICS[key] for key in ("uas", "las", "la")},
    "exact_match": accuracy("Exact match", "exact", "one"),
    "unlabelled_exact_match": accuracy("Unlabelled exact match", "unlabelled_exact", "one"),
    "root": Metric("Root accuracy", "root", "gold_roots", "system_roots"),
    **{key: Metric(title, key, "gold_content", "system_content") for key, title in _BY_CONTENT_WORD.items()},
    **{key: Metric(title, key, "gold_enhanced", "system_enhanced") for key, title in _BY_ENHANCED_ARC.items()},
    **_WORD_METRICS,
    "tokens_f1": Metric("Tokens", "tokens", "gold_tokens", "system_tokens"),
    "sentences_f1": Metric("Sentences", "sentences", "one", "system_sentences"),
}
_ARC = ("HEAD", "DEPREL")
# The columns that each metric needs, but for POS, whose column is a setting.
_NEEDS = {
    "uas": ("HEAD",), "las": _ARC, "la": ("DEPREL",), "exact_match": _ARC, "unlabelled_exact_match": ("HEAD",),
    "root": ("HEAD",), "clas": _ARC, "mlas": (*_ARC, "UPOS", "FEATS"), "blex": (*_ARC, "LEMMA"), "upos": ("UPOS",),
    "xpos": ("XPOS",), "feats": ("FEATS",), "all_tags": ("UPOS", "XPOS", "FEATS"), "lemmas": ("LEMMA",),
}  # fmt: skip


def score_sentences(gold: Iterable[Sentence], system: Iterable[Sentence], settings: Settings | None = None) -> Scores:
    """Score a system's sentences. Both sides must be trees over the same text."""
    settings = given(settings).for_dependencies()
    gold = map(require_tree, each(gold, Sentence, "gold"))
    if not settings.punctuation:
        first, gold = look_ahead(gold)
        settings = settings.with_tagset_of(first)
    return score_aligned(align(gold, map(require_tree, each(system, Sentence, "system"))), settings)


def score_aligned(sentences: Iterable[Aligned], settings: Settings) -> Scores:
    counter = SentenceCounter(settings)
    rows = []
    unseen = ["upos", "xpos", "feats", "lemma"]  # the columns that no gold word has had so far
    predictions = Predictions()
    some_lack_upos = False
    is_left_out = None if settings.punctuation else settings.is_punctuation
    for aligned in sentences:
        rows.append(counter.count(aligned) + enhanced.count_enhanced(aligned, is_left_out))
        for source in aligned.sources:
            predictions.note(source.comments)
        if predictions.are_named and not some_lack_upos:
            some_lack_upos = UNSET in [word.upos for word in aligned.gold.words]
        if unseen:
            unseen = [name for name in unseen if {getattr(word, name) for word in aligned.gold.words} == {UNSET}]
    scores = Scores(METRICS, COLUMNS + enhanced.COLUMNS, rows, settings.signature("dependencies"))
    scores.facts = {"sentences": len(rows), "words": scores.totals["gold"]}
    scores.unannotated = _unannotated(unseen, scores.totals)
    pos_columns = _pos_columns(settings, "upos" not in unseen, some_lack_upos and "xpos" not in unseen)
    needs = _NEEDS | {"pos": pos_columns}
    if scores.totals["gold_enhanced"]:
        # A parser removes DEPS with the old arcs, so a graph beside its tree was made from that tree.
        is_derived = scores.totals["system_enhanced"] and predictions.has(*_ARC)
        needs |= dict.fromkeys(_BY_ENHANCED_ARC, _ARC if is_derived else ("DEPS",))
    scores.unpredicted = predictions.lacking(needs)
    return scores


def _unannotated(unseen: list[str], totals: dict[str, int]) -> list[str]:
    metrics = ["lemmas" if name == "lemma" else name for name in unseen]
    if "upos" in unseen and "xpos" in unseen:
        metrics += ["pos", "all_tags"]
    if not totals["gold_content"]:
        metrics += _BY_CONTENT_WORD
    if not totals["gold_enhanced"]:
        metrics += _BY_ENHANCED_ARC
    return metrics


def _pos_columns(settings: Settings, some_have_upos: bool, some_have_only_xpos: bool) -> tuple[str, ...]:
    if settings.pos != "auto":
        return (settings.pos.upper(),)
    if not some_have_upos:
        return ("XPOS",)
    return ("UPOS", "XPOS") if some_have_only_xpos else ("UPOS",)
