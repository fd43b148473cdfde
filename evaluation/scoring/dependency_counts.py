"""What is right in one sentence's dependencies, by the definitions of the CoNLL 2018 shared task."""

from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from ...treebanks.model.parts_of_speech import uses_xpos
from ...treebanks.model.sentences import Word
from ...treebanks.model.values import UNSET, Features, universal
from ...treebanks.pairing.by_characters import FUNCTION_RELATIONS, MISSING, Aligned
from ..settings import Settings

CONTENT_RELATIONS = frozenset(
    """acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat goeswith iobj list
    nmod nsubj nummod obj obl orphan parataxis reparandum root vocative xcomp""".split()  # noqa: SIM905
)
UNIVERSAL_FEATURES = frozenset(
    """Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person Polarity Polite Poss
    PronType Reflex Tense VerbForm Voice""".split()  # noqa: SIM905
)
COLUMNS = [
    "uas", "las", "la", "pos", "upos", "xpos", "feats", "all_tags", "lemmas", "words_f1", "gold", "system",
    "clas", "mlas", "blex", "gold_content", "system_content",
    "root", "gold_roots", "system_roots",
    "exact", "unlabelled_exact", "one",
    "tokens", "gold_tokens", "system_tokens", "sentences", "system_sentences",
]  # fmt: skip
_Pairs = list[tuple[Word, Word]]  # gold words, each with the system's


class _Relation(NamedTuple):
    name: str
    is_content: bool
    is_function: bool


class _Relations(dict[str, _Relation]):
    """Each DEPREL as it is compared."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def __missing__(self, deprel: str) -> _Relation:
        base = universal(deprel)
        name = self._settings.compared_relation(deprel)
        self[deprel] = _Relation(name, base in CONTENT_RELATIONS, base in FUNCTION_RELATIONS)
        return self[deprel]


class _Mistakes(Struct, gc=False):
    """How many gold words are wrong by each metric, and how far the system's totals are from the gold ones."""

    uas: int = 0
    las: int = 0
    la: int = 0
    pos: int = 0
    upos: int = 0
    xpos: int = 0
    feats: int = 0
    all_tags: int = 0
    lemmas: int = 0
    missing: int = 0
    clas: int = 0
    blex: int = 0
    root: int = 0
    surplus_content: int = 0
    surplus_roots: int = 0


@lru_cache(maxsize=1 << 14)
def _universal_features(feats: str) -> dict[str, str]:
    return {name: value for name, value in Features.parse(feats).items() if name in UNIVERSAL_FEATURES}


class SentenceCounter:
    """Most words are right, so this counts what is wrong, among those that differ at all."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._relations = _Relations(settings)

    def count(self, aligned: Aligned) -> tuple[int, ...]:
        """One row of COLUMNS."""
        relations = self._relations
        gold = aligned.gold.words
        extra = aligned.extra
        differing = [(ours, theirs) for ours, theirs in zip(gold, aligned.words) if ours != theirs]
        spoiled = self._wrong_for_mlas(aligned, differing)
        if not self._settings.punctuation:
            is_punctuation = self._settings.is_punctuation
            gold = [word for word in gold if not is_punctuation(word)]
            extra = [word for word in extra if not is_punctuation(word)]
            differing = [pair for pair in differing if not is_punctuation(pair[0])]
        wrong = _Mistakes()
        self._count_arcs(differing, wrong)
        self._count_tags(differing, wrong)
        for word in extra:
            wrong.surplus_content += relations[word.deprel].is_content
            wrong.surplus_roots += word.head == 0
        content_ids = [word.id for word in gold if relations[word.deprel].is_content]
        wrong_mlas = len(spoiled.intersection(content_ids)) if spoiled else 0
        words = len(gold)
        content = len(content_ids)
        roots = [word.head for word in gold].count(0)
        found = words - wrong.missing
        return (
            words - wrong.uas, words - wrong.las, words - wrong.la, words - wrong.pos, words - wrong.upos,
            words - wrong.xpos, words - wrong.feats, words - wrong.all_tags, words - wrong.lemmas,
            found, words, found + len(extra),
            content - wrong.clas, content - wrong_mlas, content - wrong.blex, content, content + wrong.surplus_content,
            roots - wrong.root, roots, roots + wrong.surplus_roots,
            not wrong.las and not extra, not wrong.uas and not extra, 1,
            *aligned.tokens, *aligned.sentences,
        )  # fmt: skip

    def _count_arcs(self, differing: _Pairs, wrong: _Mistakes) -> None:
        """And lemmas, since BLEX asks for both."""
        relations = self._relations
        for ours, theirs in differing:
            relation = relations[ours.deprel]
            guess = relations[theirs.deprel]
            bad_head = ours.head != theirs.head
            bad_label = relation.name != guess.name
            bad_lemma = theirs is MISSING or (ours.lemma != theirs.lemma and ours.lemma != UNSET)
            if bad_head:
                wrong.uas += 1
                wrong.root += ours.head == 0
                wrong.surplus_roots += (theirs.head == 0) - (ours.head == 0)
            if bad_label:
                wrong.la += 1
                wrong.surplus_content += guess.is_content - relation.is_content
            if bad_lemma:
                wrong.lemmas += 1
            if bad_head or bad_label:
                wrong.las += 1
                wrong.clas += relation.is_content
            if relation.is_content and (bad_head or bad_label or bad_lemma):
                wrong.blex += 1

    def _count_tags(self, differing: _Pairs, wrong: _Mistakes) -> None:
        pos = self._settings.pos
        for ours, theirs in differing:
            bad_upos = ours.upos != theirs.upos
            bad_xpos = ours.xpos != theirs.xpos
            bad_feats = ours.feats != theirs.feats and _differ_in_features(ours, theirs)
            if theirs is MISSING:
                wrong.missing += 1
            if bad_feats:
                wrong.feats += 1
            if bad_upos or bad_xpos:
                wrong.upos += bad_upos
                wrong.xpos += bad_xpos
                wrong.pos += bad_xpos if uses_xpos(ours, pos) else bad_upos
            if bad_upos or bad_xpos or bad_feats:
                wrong.all_tags += 1

    def _wrong_for_mlas(self, aligned: Aligned, differing: _Pairs) -> set[int | None]:
        """The gold ids of the words whose arc, UPOS or features are wrong, or those of one of their function words."""
        relations = self._relations
        spoiled: set[int | None] = set(aligned.strays)
        for word in aligned.extra:
            if relations[word.deprel].is_function:
                spoiled.add(word.head)
        for ours, theirs in differing:
            relation = relations[ours.deprel]
            guess = relations[theirs.deprel]
            if (
                ours.head != theirs.head
                or relation.name != guess.name
                or ours.upos != theirs.upos
                or (ours.feats != theirs.feats and _differ_in_features(ours, theirs))
            ):
                spoiled.add(ours.id)
                if relation.is_function:
                    spoiled.add(ours.head)
                if guess.is_function:
                    spoiled.add(theirs.head)
        return spoiled


def _differ_in_features(ours: Word, theirs: Word) -> bool:
    return theirs is MISSING or _universal_features(ours.feats) != _universal_features(theirs.feats)
