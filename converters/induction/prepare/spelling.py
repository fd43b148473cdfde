"""Steps that find a word's form inside its leaf, and spell it as the gold file does."""

import re
from collections import Counter
from collections.abc import Iterable
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from ....treebanks.model.sentences import UNSET, comparable
from ....treebanks.model.trees import Leaf
from ..evidence.lessons import Pairing
from ..evidence.sketch import Sketch

PART_MARK = "$"  # how the Penn historical style marks the parts of a split word
_HISTORICAL_ESCAPES = {"<dash/>": "-", "<slash/>": "/"}
_LEMMA_MARK = "-"
_LAYER = re.compile(r"\{(\w+)=([^{}]*)\}")
_MOST_WORDS = 0.9
_SOME_WORDS = 0.05  # of a tag; fewer are slips, or words that the gold file cuts in two
_SLIPS = 0.1


class Step(NamedTuple):
    name: str
    rule: dict[str, Any]
    support: str


def _gold_forms(pairing: Pairing) -> set[str]:
    return {comparable(form) for sentence in pairing.gold for form in sentence.forms}


def layers(pairing: Pairing) -> list[Step]:
    """Of a leaf such as {form=owls}{gloss=birds}, the layer with the gold file's words is the form."""
    found = [layer for leaf in pairing.leaves if "{" in leaf.word for layer in _LAYER.findall(leaf.form)]
    if not found:
        return []
    known = _gold_forms(pairing)
    hits = Counter(name for name, value in found if comparable(value) in known)
    steps: list[Step] = []
    for name in sorted(dict(found), key=hits.__getitem__):
        field = "form" if len(steps) + 1 == len(dict(found)) else f"misc.{name[0].upper()}{name[1:]}"
        rule = {"take-apart": rf".*\{{{name}=([^{{}}]*)\}}.*", "set": {field: "{1}"}}
        steps.append(Step(f"layer-{name}", rule, f"{hits[name]:,} of its values are words of the gold file"))
    return steps


def lemmas(sketch: Sketch, pairing: Pairing) -> list[Step]:
    """Cut lemmas from all words if most have one, else only under the tags where the gold forms speak for it."""
    known = _gold_forms(pairing)
    leaves: Counter[str] = Counter()
    with_lemma: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    confirmed: Counter[str] = Counter()  # the gold file has what stands before the mark
    for leaf in pairing.leaves:
        tag = sketch.split(leaf.label).category
        leaves[tag] += 1
        form = comparable(leaf.form)
        if _LEMMA_MARK not in form[1:-1] or leaf.lemma != UNSET:
            continue
        if form in known:
            whole[tag] += 1
        else:
            with_lemma[tag] += 1
            confirmed[tag] += form.rpartition(_LEMMA_MARK)[0] in known
    if not confirmed.total():
        return []
    rule: dict[str, Any] = {"split-lemma": _LEMMA_MARK}
    tags = list(leaves)
    if with_lemma.total() < _MOST_WORDS * leaves.total():
        tags = [
            tag
            for tag, count in with_lemma.most_common()
            if count > whole[tag] and confirmed[tag]
            if 2 * count > leaves[tag] or confirmed[tag] >= _SOME_WORDS * leaves[tag]
        ]
        rule["word"] = {"tag": tags}
    count = sum(with_lemma[tag] for tag in tags)
    return [Step("lemma-after-the-word", rule, f"{count:,} words have one")] if tags else []


def part_marks(leaves: list[Leaf]) -> list[Step]:
    """The style's escapes come with its marks, since other texts of the treebank will have them if these do not."""
    forms = [leaf.form for leaf in leaves]
    count = sum(map(is_split_word, forms, forms[1:]))
    spellings = dict(_HISTORICAL_ESCAPES)
    if count:
        spellings[PART_MARK] = ""
    elif not any(escape in form for form in forms for escape in spellings):
        return []
    return [Step("historical-spelling", {"respell": spellings}, f"{count:,} words are split at {PART_MARK}")]


def is_split_word(first: str, second: str) -> bool:
    return first[1:].endswith(PART_MARK) and second[:-1].startswith(PART_MARK)


def respellings(pairing: Pairing) -> list[Step]:
    pairs = [(leaf.form, word.form) for leaf, word in pairing.word_pairs()]
    return _respelling("spelling", {}, pairs)


def tag_respellings(pairing: Pairing) -> list[Step]:
    pairs = [(leaf.xpos or leaf.label, word.xpos) for leaf, word in pairing.word_pairs() if word.xpos != UNSET]
    return _respelling("spelling-of-xpos", {"of": "xpos"}, pairs)


def _respelling(name: str, rule: dict[str, Any], pairs: Iterable[tuple[str, str]]) -> list[Step]:
    """Marks that the gold file replaces, and hardly ever has itself. Letters are left alone."""
    counts = Counter(pairs)
    changes: Counter[tuple[str, str]] = Counter()
    for (ours, theirs), count in counts.items():
        if comparable(ours) != comparable(theirs):
            for kind, i, j, k, m in SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes():
                if kind != "equal" and i < j and not ours[i].isalnum() and not ours[j - 1].isalnum():
                    changes[ours[i:j], theirs[k:m]] += count
    spellings: dict[str, str] = {}
    total = 0
    for (old, new), count in changes.most_common():
        kept = sum(times for (_, theirs), times in counts.items() if old in theirs)
        if old not in spellings and count > 1 and kept <= _SLIPS * count:
            spellings[old] = new
            total += count
    return [Step(name, {"respell": spellings, **rule}, f"the gold file does so {total:,} times")] if spellings else []
