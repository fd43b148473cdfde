"""Learning prepare.yaml: whatever makes the trees' words those of the gold file."""

from collections import Counter
from difflib import SequenceMatcher

from ...treebanks.errors import DataError
from ...treebanks.sentences import Sentence, comparable
from ...treebanks.trees import Tree
from ..tools.pairing import GoldIndex
from .sketch import Entry, Pair, Sketch

_USUAL_STEPS = [
    {"split-lemma": "-"},
    {"drop": "META"},
    {"join": [{"ends": "$"}, {"starts": "$"}], "remove": "$"},  # how the historical style marks a split word
]


def _pair(
    sketch: Sketch, trees: list[Tree], gold: list[Sentence]
) -> tuple[list[Pair], GoldIndex, list[Sentence | None]]:
    converter, index, pairs, converted = sketch.converter(), GoldIndex(gold), [], list[Sentence | None]()
    for tree in trees:
        try:
            converted.append(own := converter.convert(tree))
        except DataError as error:
            converted.append(None)
            index.unpaired.append(error)
            continue
        if partner := index.take(tree, own.forms):
            pairs.append(Pair(tree, partner))
    return pairs, index, converted


def _silent_words(converted: list[Sentence | None], gold: list[Sentence]) -> list[dict[str, object]]:
    """Leaves that look like empty elements and that the gold file never has, judged where the files run in step."""
    missing: Counter[tuple[str, str]] = Counter()
    seen: Counter[tuple[str, str]] = Counter()
    for ours, theirs in zip(converted, gold):
        if not ours:
            continue
        a, b = (list(map(comparable, sentence.forms)) for sentence in (ours, theirs))
        if (matcher := SequenceMatcher(None, a, b, autojunk=False)).ratio() > 0.5:
            keys = [(word.form, word.xpos) for word in ours.words]
            seen.update(keys)
            missing.update(key for kind, i, j, _, _ in matcher.get_opcodes() if kind == "delete" for key in keys[i:j])
    tags: dict[str, list[str]] = {}
    for (form, tag), count in missing.items():
        if (form == "0" or form.startswith("*")) and count == seen[form, tag]:
            tags.setdefault(form, []).append(tag)
    return [{"empty": {"form": form, "tag": own}} for form, own in tags.items()]


def learn_preparation(sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> tuple[list[Pair], GoldIndex]:
    """A step stays if it lets more sentences pair."""
    pairs, index, converted = _pair(sketch, trees, gold)
    for usual in [*_USUAL_STEPS, None]:
        steps = [usual] if usual else _silent_words(converted, gold)
        if not index.unpaired or not steps:
            continue
        sketch.prepare += [Entry(dict(step), "") for step in steps]  # type: ignore[call-overload]
        tried = _pair(sketch, trees, gold)
        del sketch.prepare[-len(steps) :]
        known = {comparable(form) for sentence in gold for form in sentence.forms}
        strange = [
            sum(comparable(form) not in known for s in own if s for form in s.forms) for own in (converted, tried[2])
        ]
        if len(tried[0]) > len(pairs) or (len(tried[0]) == len(pairs) and strange[1] < strange[0] / 2):
            support = f"with it, {len(tried[0]):,} trees have the gold file's words; without it, {len(pairs):,}"
            sketch.prepare += [Entry(dict(step), support) for step in steps]  # type: ignore[call-overload]
            pairs, index, converted = tried
    return pairs, index
