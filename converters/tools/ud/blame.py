"""From an incident of the UD validator to the rules that set the fields which its test is about."""

import re
from collections.abc import Iterator

from ....treebanks.model.editor import RULES
from ....treebanks.model.sentences import UNSET, Word
from ....treebanks.model.values import universal
from ...provenance import Origin
from ..authorship import FEATURE, MISC, Authors
from ..listing import described

# What each test reads, by the first expression that fits its name. A field is the reported word's, or after a dot
# that of its head, or of its children with one of the relations in brackets. `feature` is the one that the message
# names, else all of them.
_CONCERNS = {
    "unknown-upos": "upos",
    "(rel-upos|upos-rel)-.*": "deprel upos",
    "feature-(value-)?upos-not-permitted": "feature upos",
    "pron-det-without-prontype": "upos",
    "verbform-fin-without-mood": f"{FEATURE}VerbForm",
    "fixed-without-extpos": "[fixed].deprel",
    "flat-foreign-upos-feats": "upos feature",
    "goeswith-missing-typo": "[goeswith].deprel",
    "goeswith-lemma": "deprel lemma",
    "goeswith-upos": "deprel upos",
    "goeswith-feats": "deprel feature",
    "goeswith-(gap|nospace)": "[goeswith].head [goeswith].deprel",
    "fixed-gap": "[fixed].head [fixed].deprel",
    ".*feature.*|mwt-typo-repeated-at-word": "feature",
    "aux-lemma": "lemma upos",
    "cop-lemma": "lemma deprel",
    "too-many-subjects": "[nsubj|csubj].deprel [nsubj|csubj].moved",
    "too-many-objects": "[obj].deprel [obj].moved",
    "obl-should-be-nmod": "deprel moved head.upos",
    "orphan-parent": "deprel moved head.deprel",
    "leaf-.*": "head deprel head.deprel",
    "right-to-left-.*": "head deprel",
    "punct-.*-nonproj": "head",
    ".*deprel|.*root.*": "deprel",
    ".*xpos": "xpos",
    ".*(misc|spaceafter).*": "misc",
    "invalid-word-with-space": "form lemma",
    "unicode-normalization": "form lemma",
}
_ARC_FIELDS = ("head", "deprel", "moved")  # `moved` is the head, if a post rule chose it
_NAMED_FEATURE = re.compile(r"[Ff]eature ([A-Z][^\s=]*) ")


def _concerned(test: str, word: Word, words: list[Word]) -> Iterator[tuple[Word, str]]:
    concerns = next((fields for pattern, fields in _CONCERNS.items() if re.fullmatch(pattern, test)), "")
    for concern in concerns.split():
        whose, _, field = concern.rpartition(".")
        if not whose:
            yield word, field
        elif whose == "head" and word.head:
            yield words[word.head - 1], field
        elif whose != "head":
            relations = whose.strip("[]").split("|")
            children = [other for other in words if other.head == word.id]
            yield from ((child, field) for child in children if universal(child.deprel) in relations)


def _setters(field: str, word: Word, authors: Authors, message: str) -> list[Origin]:
    if field == "feature":
        named = _NAMED_FEATURE.search(message)
        fields = [FEATURE + name for name in ([named[1]] if named else word.features)]
    elif field == "misc":
        fields = [name for name in authors.fields if name.startswith(MISC)]
    elif field == "moved":
        return [origin for origin in _setters("head", word, authors, message) if origin.stage == "post"]
    else:
        fields = [field]
    return [authors.fields[name] for name in fields if name in authors.fields]


def blamed_rules(test: str, message: str, word: Word, words: list[Word], authors: list[Authors]) -> str:
    """Empty if no rule has a part in it."""
    names: list[str] = []
    for other, field in _concerned(test, word, words):
        if field == "upos" and test.startswith("rel-upos") and "ExtPos" in other.features:
            field = f"{FEATURE}ExtPos"  # which the validator reads in place of UPOS
        names += map(described, _setters(field, other, authors[other.id - 1], message))
        if field == "upos" and other.upos == UNSET:
            names.append(f"no UPOS rule for {other.xpos}")
    return " with ".join(dict.fromkeys(names))


def traced_rules(test: str, word: Word, words: list[Word]) -> str:
    """From `Rules=` in MISC, which only tells the last rule behind each arc."""
    names: list[str] = []
    for other, field in _concerned(test, word, words):
        if field in _ARC_FIELDS and (trace := other.attributes.get(RULES)):
            names.append(trace.rpartition(",")[2])
    return " with ".join(dict.fromkeys(names))
