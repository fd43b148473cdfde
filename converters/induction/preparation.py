"""Learning prepare.yaml: whatever makes the trees' words those of the gold file."""

from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence, comparable
from ...treebanks.model.trees import Tree
from ...treebanks.pairing.by_words import GoldIndex
from ...treebanks.pairing.sameness import spelling
from ...treebanks.support.errors import DataError
from .sketch import Entry, Pair, Sketch

Step = dict[str, object]
_LEMMA_MARK = "-"
_PART_MARK = "$"  # how the historical style marks a split word
_ALIKE = 0.5  # the share of words that makes two sentences versions of one
_MOST_WORDS = 0.9
_SOME_WORDS = 0.05  # of a tag; fewer are slips, or words that the gold file cuts in two


class _Paired(NamedTuple):
    pairs: list[Pair]
    gold: GoldIndex
    converted: list[Sentence | None]  # for each tree

    def strange_words(self, known: set[str]) -> int:
        return sum(form not in known for sentence in self.converted if sentence for form in spelling(sentence.forms))


def _pair(sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> _Paired:
    converter = sketch.converter()
    paired = _Paired([], GoldIndex(gold, trees), [])
    for tree in trees:
        try:
            sentence = converter.convert(tree)
        except DataError as error:
            paired.converted.append(None)
            paired.gold.unpaired.append(error)
            continue
        paired.converted.append(sentence)
        if partner := paired.gold.take(tree, sentence.forms):
            paired.pairs.append(Pair(tree, partner))
    return paired


def _lemma_steps(sketch: Sketch, trees: list[Tree], known: set[str]) -> list[Step]:
    """Cut lemmas from all words if most have one, else only under the tags where the gold forms speak for it."""
    leaves: Counter[str] = Counter()
    with_lemma: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    confirmed: Counter[str] = Counter()  # the gold file has what stands before the mark
    for leaf in (leaf for tree in trees for leaf in tree.words):
        tag = sketch.split(leaf.label).category
        leaves[tag] += 1
        form = comparable(leaf.form)
        if _LEMMA_MARK not in form[1:-1]:
            continue
        if form in known:
            whole[tag] += 1
        else:
            with_lemma[tag] += 1
            confirmed[tag] += form.rpartition(_LEMMA_MARK)[0] in known
    if with_lemma.total() >= _MOST_WORDS * leaves.total():
        return [{"split-lemma": _LEMMA_MARK}]
    tags = [
        tag
        for tag, count in with_lemma.most_common()
        if count > whole[tag] and (2 * count > leaves[tag] or confirmed[tag] >= _SOME_WORDS * leaves[tag])
    ]
    return [{"split-lemma": _LEMMA_MARK, "word": {"tag": tags}}] if tags else []


def _silent_words(converted: list[Sentence | None], gold: list[Sentence]) -> list[Step]:
    """Leaves that look like empty elements and that the gold file never has, judged where the files run in step."""
    missing: Counter[tuple[str, str]] = Counter()
    seen: Counter[tuple[str, str]] = Counter()
    for ours, theirs in zip(converted, gold):
        if not ours:
            continue
        matcher = SequenceMatcher(None, spelling(ours.forms), spelling(theirs.forms), autojunk=False)
        if matcher.ratio() > _ALIKE:
            keys = [(word.form, word.xpos) for word in ours.words]
            seen.update(keys)
            missing.update(key for kind, i, j, _, _ in matcher.get_opcodes() if kind == "delete" for key in keys[i:j])
    tags: dict[str, list[str]] = {}
    for (form, tag), count in missing.items():
        if (form == "0" or form.startswith("*")) and count == seen[form, tag]:
            tags.setdefault(form, []).append(tag)
    return [{"empty": {"form": form, "tag": its_tags}} for form, its_tags in tags.items()]


def learn_preparation(sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> tuple[list[Pair], GoldIndex]:
    """A step stays if it lets more sentences pair, or as many with less than half of the strange words."""
    best = _pair(sketch, trees, gold)
    known = {comparable(form) for sentence in gold for form in sentence.forms}

    def proposals() -> Iterator[list[Step]]:
        yield _lemma_steps(sketch, trees, known)
        yield [{"drop": "META"}]
        yield [{"join": [{"ends": _PART_MARK}, {"starts": _PART_MARK}], "remove": _PART_MARK}]
        yield _silent_words(best.converted, gold)

    for steps in proposals():
        if not best.gold.unpaired or not steps:
            continue
        sketch.prepare += [Entry(step, "") for step in steps]
        tried = _pair(sketch, trees, gold)
        del sketch.prepare[-len(steps) :]
        now = len(tried.pairs)
        before = len(best.pairs)
        if now > before or (now == before and tried.strange_words(known) < best.strange_words(known) / 2):
            support = f"with it, {now:,} trees have the gold file's words; without it, {before:,}"
            sketch.prepare += [Entry(step, support) for step in steps]
            best = tried
    return best.pairs, best.gold
