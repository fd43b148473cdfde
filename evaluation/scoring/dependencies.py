"""Dependency scores, by the definitions of the CoNLL 2018 shared task."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...treebanks.model.checks import require_tree
from ...treebanks.model.sentences import UNSET, Sentence, Word
from ...treebanks.pairing.by_characters import FUNCTION_RELATIONS, MISSING, Aligned, align
from ...treebanks.support.arguments import each
from ..settings import Settings, given, look_ahead
from .predictions import Predictions
from .scores import Metric, Scores, accuracy

CONTENT_RELATIONS = frozenset(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat goeswith iobj list
    nmod nsubj nummod obj obl orphan parataxis reparandum root vocative xcomp""".split()  # noqa: SIM905
)
UNIVERSAL_FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person Polarity Polite Poss
    PronType Reflex Tense VerbForm Voice""".split()  # noqa: SIM905
)
_BY_WORD = {
    "uas": "UAS", "las": "LAS", "la": "Label accuracy", "pos": "POS", "upos": "UPOS", "xpos": "XPOS",
    "feats": "Features", "all_tags": "All tags", "lemmas": "Lemmas", "words_f1": "Words",
}  # fmt: skip
_BY_CONTENT_WORD = {"clas": "CLAS", "mlas": "MLAS", "blex": "BLEX"}
_COLUMNS = [
    *_BY_WORD, "gold", "system", *_BY_CONTENT_WORD, "gold_content", "system_content", "root", "gold_roots",
    "system_roots", "exact", "unlabelled_exact", "one", "tokens", "gold_tokens", "system_tokens", "sentences",
    "system_sentences",
]  # fmt: skip
_WORD_METRICS = {key: Metric(title, key, "gold", "system") for key, title in _BY_WORD.items()}
METRICS = {
    **{key: _WORD_METRICS[key] for key in ("uas", "las", "la")},
    "exact_match": accuracy("Exact match", "exact", "one"),
    "unlabelled_exact_match": accuracy("Unlabelled exact match", "unlabelled_exact", "one"),
    "root": Metric("Root accuracy", "root", "gold_roots", "system_roots"),
    **{key: Metric(title, key, "gold_content", "system_content") for key, title in _BY_CONTENT_WORD.items()},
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


class _Relation(NamedTuple):
    name: str
    is_content: bool
    is_function: bool


class _Relations(dict[str, _Relation]):
    """Each DEPREL as it is compared."""

    def __init__(self, subtypes: bool) -> None:
        self._subtypes = subtypes

    def __missing__(self, deprel: str) -> _Relation:
        base = deprel.partition(":")[0]
        self[deprel] = _Relation(
            deprel if self._subtypes else base, base in CONTENT_RELATIONS, base in FUNCTION_RELATIONS
        )
        return self[deprel]


@lru_cache(maxsize=1 << 14)
def _universal(feats: str) -> list[str]:
    return sorted(feature for feature in feats.split("|") if feature.partition("=")[0] in UNIVERSAL_FEATURES)


def score_sentences(gold: Iterable[Sentence], system: Iterable[Sentence], settings: Settings | None = None) -> Scores:
    """Score a system's sentences. Both sides must be trees over the same text."""
    settings = given(settings).for_dependencies()
    gold = map(require_tree, each(gold, Sentence, "gold"))
    if not settings.punctuation:
        first, gold = look_ahead(gold)
        settings = settings.with_tagset_of(first)
    return score_aligned(align(gold, map(require_tree, each(system, Sentence, "system"))), settings)


def score_aligned(sentences: Iterable[Aligned], settings: Settings) -> Scores:
    relations, rows = _Relations(settings.subtypes), []
    unseen = ["upos", "xpos", "feats", "lemma"]
    predictions = Predictions()
    some_lack_upos = False
    for aligned in sentences:
        rows.append(_count(aligned, relations, settings))
        for source in aligned.sources:
            predictions.note(source.comments)
        if predictions.are_named and not some_lack_upos:
            some_lack_upos = UNSET in [word.upos for word in aligned.gold.words]
        if unseen:
            unseen = [name for name in unseen if {getattr(word, name) for word in aligned.gold.words} == {UNSET}]
    scores = Scores(METRICS, _COLUMNS, rows, settings.signature("dependencies"))
    scores.facts = {"sentences": len(rows), "words": scores.totals["gold"]}
    unannotated = ["lemmas" if name == "lemma" else name for name in unseen]
    if "upos" in unseen and "xpos" in unseen:
        unannotated += ["pos", "all_tags"]
    if not scores.totals["gold_content"]:
        unannotated += _BY_CONTENT_WORD
    scores.unannotated = unannotated
    pos_columns = _pos_columns(settings, "upos" not in unseen, some_lack_upos and "xpos" not in unseen)
    scores.unpredicted = predictions.lacking(_NEEDS | {"pos": pos_columns})
    return scores


def _pos_columns(settings: Settings, some_have_upos: bool, some_have_only_xpos: bool) -> tuple[str, ...]:
    if settings.pos != "auto":
        return (settings.pos.upper(),)
    if not some_have_upos:
        return ("XPOS",)
    return ("UPOS", "XPOS") if some_have_only_xpos else ("UPOS",)


def _count(aligned: Aligned, relations: _Relations, settings: Settings) -> tuple[int, ...]:
    """One row of _COLUMNS. Most words are right, so this counts what is wrong."""
    gold, system, extra = aligned.gold.words, aligned.words, aligned.extra
    # MLAS also asks that a content word's function words be right: these are the words whose are not.
    spoiled: set[int | None] = {*aligned.strays, *(word.head for word in extra if relations[word.deprel].is_function)}
    wrong_morphology: set[int | None] = set()
    uas = las = la = pos = upos = xpos = feats = all_tags = lemmas = missing = clas = blex = gained = 0
    roots = system_roots = 0
    counted = gold if settings.punctuation else [word for word in gold if not settings.is_punctuation(word)]
    ids = None if settings.punctuation else {word.id for word in counted}
    for ours, theirs in zip(gold, system):
        if ours == theirs:
            continue
        relation, guess = relations[ours.deprel], relations[theirs.deprel]
        absent = theirs is MISSING
        bad_head, bad_label = ours.head != theirs.head, relation.name != guess.name
        bad_upos, bad_xpos = ours.upos != theirs.upos, ours.xpos != theirs.xpos
        bad_feats = absent or (ours.feats != theirs.feats and _universal(ours.feats) != _universal(theirs.feats))
        bad_lemma = absent or theirs.lemma != ours.lemma != UNSET
        bad_arc = bad_head or bad_label
        if bad_arc or bad_upos or bad_feats:
            wrong_morphology.add(ours.id)
            if relation.is_function:
                spoiled.add(ours.head)
            if guess.is_function:
                spoiled.add(theirs.head)
        if ids is not None and ours.id not in ids:
            continue
        missing += absent
        uas += bad_head
        las += bad_arc
        la += bad_label
        pos += bad_xpos if settings.uses_xpos(ours) else bad_upos
        upos += bad_upos
        xpos += bad_xpos
        feats += bad_feats
        all_tags += bad_upos or bad_xpos or bad_feats
        lemmas += bad_lemma
        gained += guess.is_content - relation.is_content
        if relation.is_content:
            clas += bad_arc
            blex += bad_arc or bad_lemma
        if bad_head:
            roots += ours.head == 0
            system_roots += (theirs.head == 0) - (ours.head == 0)
    extra = extra if settings.punctuation else [word for word in extra if not settings.is_punctuation(word)]
    content = [word.id for word in counted if relations[word.deprel].is_content]
    mlas = len((spoiled | wrong_morphology).intersection(content)) if spoiled or wrong_morphology else 0
    gold_roots = [word.head for word in counted].count(0)
    words, contents = len(counted), len(content)
    return (
        *(words - wrong for wrong in (uas, las, la, pos, upos, xpos, feats, all_tags, lemmas, missing)),
        words, words - missing + len(extra),
        contents - clas, contents - mlas, contents - blex,
        contents, contents + gained + _content_words(extra, relations),
        gold_roots - roots, gold_roots, gold_roots + system_roots + [word.head for word in extra].count(0),
        not las and not extra, not uas and not extra, 1,
        *aligned.tokens, *aligned.sentences,
    )  # fmt: skip


def _content_words(words: list[Word], relations: _Relations) -> int:
    return sum(relations[word.deprel].is_content for word in words) if words else 0
