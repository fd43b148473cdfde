"""What a model keeps of the one that it starts from: its weights, words, labels, lemmas and tokenizer."""

from typing import Any

from ..data.vocabulary import Vocabularies, Vocabulary
from ..decoding.tags import COMBINATIONS
from ..families.base import EarlierModel
from ..models import modelfile
from ..models.prediction import weights_among
from ..models.records import find_model
from ..settings.base import TAG_COLUMNS
from ..text.spelling import Spelling

_INPUTS = ("word", "ngrams", "characters", "syllables", "morphemes", "input-tags")
_SAME_SCHEME = 0.9  # the share of the new files' distinct labels that the earlier model has, if they are of its scheme


def _record(name: str) -> dict[str, Any]:
    return modelfile.load(find_model(name), weights=False)[1]


def _vocabularies(record: dict[str, Any], spelling: Spelling) -> dict[str, list[str]]:
    theirs: dict[str, list[str]] = record.get("vocabularies", {})
    if "word" in theirs:  # the earlier model may have folded less
        return theirs | {"word": spelling.fold_all(theirs["word"])}
    return theirs


def load_earlier(name: str, spelling: Spelling) -> EarlierModel:
    arrays, record = modelfile.load(find_model(name))
    weights = {key: weight.float() for key, weight in weights_among(arrays).items()}
    return EarlierModel(name, weights, _vocabularies(record, spelling), record["recipe"])


def with_earlier_vocabularies(ours: Vocabularies, name: str, spelling: Spelling) -> Vocabularies:
    """A few new sentences must not make it forget the rest. But the labels of another scheme are left behind."""
    theirs = _vocabularies(_record(name), spelling)
    kept = [key for key in _INPUTS if key in ours]
    kept += [key for key in (*TAG_COLUMNS, "relations", "chains") if _is_of_scheme(ours.get(key), theirs.get(key, []))]
    if "relations" in kept:
        kept += ["root-relations", "other-relations"]
    joined = ours | {key: _joined(theirs.get(key, []), ours[key]) for key in kept if key in ours}
    if COMBINATIONS in ours:
        joined[COMBINATIONS] = _joined(_combinations(theirs, joined), ours[COMBINATIONS])
        if not theirs.get(COMBINATIONS) and set(kept) & set(TAG_COLUMNS) and len(theirs.keys() & TAG_COLUMNS) > 1:
            del joined[COMBINATIONS]  # which of its tags go together is not known
    return joined


def _is_of_scheme(ours: Vocabulary | None, theirs: list[str]) -> bool:
    return ours is not None and len(set(ours.items) & set(theirs)) >= _SAME_SCHEME * len(ours)


def _joined(theirs: list[str], ours: Vocabulary) -> Vocabulary:
    """The longer list comes first, since its order says more about what is common."""
    longer, shorter = sorted([ours.items, theirs], key=len, reverse=True)
    return Vocabulary(list(dict.fromkeys([*longer, *shorter])))


def _combinations(theirs: dict[str, list[str]], ours: Vocabularies) -> list[str]:
    """The earlier model's, in our columns, as far as we have their tags."""
    their_columns = [column for column in TAG_COLUMNS if column in theirs]
    known = {column: set(ours[column].items) for column in TAG_COLUMNS if column in ours}
    rows = (dict(zip(their_columns, item.split("\t"))) for item in theirs.get(COMBINATIONS, ()))
    return [
        "\t".join(row[column] for column in known)
        for row in rows
        if all(row.get(column) in tags for column, tags in known.items())
    ]


def with_earlier_tables(ours: dict[str, Any], name: str) -> dict[str, Any]:
    """Lists are joined, and new lemmas win. Of two linear models, the one that has seen more is kept."""
    theirs = _record(name)
    tables = dict(ours)
    for key in ("closing_words", "hosts"):
        if key in theirs:
            tables[key] = list(dict.fromkeys([*ours.get(key, ()), *theirs[key]]))
    if "tokenizer" in ours and "tokenizer" in theirs:
        tables["tokenizer"] = max(
            ours["tokenizer"], theirs["tokenizer"], key=lambda t: len(t["boundaries"]["token_weights"])
        )
    if "lemmatizer" in ours and "lemmatizer" in theirs:
        old = theirs["lemmatizer"]["known"]
        new = ours["lemmatizer"]["known"]
        known = old | {form: old.get(form, {}) | by_pos for form, by_pos in new.items()}
        wiser = theirs if len(old) > len(new) else ours
        tables["lemmatizer"] = wiser["lemmatizer"] | {"known": known}
    return tables
