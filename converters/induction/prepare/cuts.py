"""Steps that cut words as the gold file does: joining some, splitting some, and leaving some out."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from ....treebanks.model.sentences import Word
from ....treebanks.model.trees import OUTER_LABELS, Leaf, Phrase
from ..evidence.lessons import Pairing
from ..evidence.sketch import Sketch, support
from .spelling import PART_MARK, Step, is_split_word

_MOST_STEPS = 12  # of one kind
_LEAST_CASES = 2
_CASES_FOR_A_MARK = 10
_USUALLY = 0.7
_NEARLY_ALL = 0.95


class _Neighbours(NamedTuple):
    """Two words of a tree, and the gold words, if the two make one token there."""

    left: Leaf
    right: Leaf
    gold: list[Word]

    @property
    def is_marked(self) -> bool:
        return is_split_word(self.left.form, self.right.form)


def _neighbours(pairing: Pairing, leaves: list[Leaf]) -> Iterator[_Neighbours]:
    sentence = pairing.overlap.ours.sentence
    for piece in pairing.overlap.pieces:
        gold = pairing.gold_words(piece) if len(piece.theirs) == 1 and piece.is_same else []
        for token in piece.ours:
            if token + 1 < len(leaves) and sentence[token] == sentence[token + 1]:
                yield _Neighbours(leaves[token], leaves[token + 1], gold if token + 1 in piece.ours else [])


def joins(sketch: Sketch, pairing: Pairing, leaves: list[Leaf]) -> list[Step]:
    """`leaves` are the pairing's, with the marks of split words still on them."""
    neighbours = list(_neighbours(pairing, leaves))
    by_tags: defaultdict[tuple[bool, str, str], list[_Neighbours]] = defaultdict(list)
    for pair in neighbours:
        by_tags[pair.is_marked, sketch.split(pair.right.label).category, sketch.split(pair.left.label).category].append(
            pair
        )
    # By the right word's tag and the manner of joining: the left tags, and their cases
    kinds: defaultdict[tuple[bool, str, bool, bool], dict[str, list[_Neighbours]]] = defaultdict(dict)
    for (is_marked, right, left), pairs in by_tags.items():
        joined = [pair for pair in pairs if len(pair.gold) == 1]
        if len(joined) >= _USUALLY * len(pairs) and (is_marked or len(joined) >= _LEAST_CASES):
            like_last = 2 * sum(map(_is_like_last, joined)) > len(joined)
            has_space = 2 * sum(" " in pair.gold[0].form for pair in joined) > len(joined)
            kinds[is_marked, right, like_last, has_space][left] = pairs
    steps = []
    for kind, lefts in sorted(kinds.items(), key=lambda item: -sum(map(len, item[1].values())))[:_MOST_STEPS]:
        all_lefts = [left for is_marked, right, left in by_tags if (is_marked, right) == kind[:2]]
        steps.append(_join(sketch, *kind, lefts, is_general=kind[0] and len(all_lefts) == len(lefts)))
    return _multiword_tokens(neighbours) + steps


def _is_like_last(pair: _Neighbours) -> bool:
    return pair.left.as_word().xpos != pair.gold[0].xpos == pair.right.as_word().xpos


def _join(
    sketch: Sketch,
    is_marked: bool,
    right: str,
    like_last: bool,
    has_space: bool,
    lefts: dict[str, list[_Neighbours]],
    is_general: bool,
) -> Step:
    first: dict[str, Any] = {} if is_general else {"tag": list(lefts)}
    rule: dict[str, Any] = {"join": [first, {"tag": right}]}
    if is_marked:
        rule = {"join": [first | {"ends": PART_MARK}, {"tag": right, "starts": PART_MARK}], "remove": PART_MARK}
    if like_last:
        rule["like"] = "last"
    if has_space:
        rule["with"] = " "
    pairs = [pair for found in lefts.values() for pair in found]
    if len(pairs) >= _CASES_FOR_A_MARK and not like_last:
        rule["marked"] = sketch.new_function(f"with{right}")  # the part that goes may tell a feature
    return Step(f"join-with-{right}", rule, support(sum(len(pair.gold) == 1 for pair in pairs), len(pairs)))


def _multiword_tokens(neighbours: list[_Neighbours]) -> list[Step]:
    """For each second part, a step; and before it, one for each first part that the gold file spells otherwise."""
    counts: Counter[tuple[str, str, str, str]] = Counter()
    totals: Counter[tuple[str, str]] = Counter()
    for left, right, gold in (pair for pair in neighbours if pair.is_marked):
        totals.update([("", right.form), (left.form.casefold(), right.form)])
        if len(gold) == 2:
            counts["", right.form, "", gold[1].form] += 1
            if gold[0].form != left.form.replace(PART_MARK, ""):
                counts[left.form.casefold(), right.form, gold[0].form.casefold(), gold[1].form] += 1
    usual = [(key, n) for key, n in counts.most_common() if n >= max(_LEAST_CASES, _USUALLY * totals[key[:2]])]
    steps = []
    for (first, second, first_form, second_form), count in sorted(usual[:_MOST_STEPS], key=lambda item: not item[0][0]):
        rule = {
            "join": [{"ends": first or PART_MARK}, {"form": second}],
            "remove": PART_MARK,
            "into": [{"form": first_form} if first else {}, {"form": second_form}],
        }
        if first:
            rule["join"] = [{"form": first, "ends": PART_MARK}, {"form": second}]
        steps.append(Step(f"token-{first}{second}", rule, support(count, totals[first, second])))
    return steps


def splits(sketch: Sketch, pairing: Pairing) -> list[Step]:
    """By the ending, where the parts spell the word; else by the whole word."""
    found: defaultdict[tuple[str, tuple[str, ...]], list[list[Word]]] = defaultdict(list)
    for piece in pairing.overlap.pieces:
        words = pairing.gold_words(piece)
        if piece.is_same and len(piece.ours) == 1 < len(words):
            form = pairing.leaves[piece.ours[0]].form.casefold()
            forms = tuple(word.form.casefold() for word in words)
            found[form, forms].append(words)
            if "".join(forms) == form:
                found["", ("", *forms[1:])].append(words)
    paired = Counter(pairing.leaves[token].form.casefold() for token in pairing.gold_sentence_of)
    steps: list[Step] = []
    endings: tuple[str, ...] = ()
    for (form, forms), cases in sorted(found.items(), key=lambda item: (-len(item[1]), item[0][0]))[: _MOST_STEPS**2]:
        ending = "".join(forms)
        total = paired[form] if form else sum(n for word, n in paired.items() if word[1:].endswith(ending))
        if len(cases) >= max(_LEAST_CASES, _USUALLY * total) and not form.endswith(endings):
            parts = [{"form": part} if part else {} for part in forms]
            for part, word in zip(parts[1:], cases[0][1:]):
                if sketch.split(word.xpos).category in sketch.settings["tags"]:
                    part["tag"] = sketch.split(word.xpos).category
            rule = {"split": {"form": form} if form else {"ends": ending}, "into": parts}
            steps.append(Step(f"split-{form or ending}", rule, support(len(cases), total)))
            endings += () if form else (ending,)
    return steps[:_MOST_STEPS]


def omissions(sketch: Sketch, pairing: Pairing) -> list[Step]:
    """What the gold file never has, in the sentences that it does have: silent words, and kinds of node."""
    seen: Counter[tuple[str, str]] = Counter()
    missing: Counter[tuple[str, str]] = Counter()
    for tree, tokens in zip(pairing.trees, pairing.overlap.ours.tokens):
        is_missing = [token not in pairing.gold_sentence_of for token in tokens]
        if all(is_missing):
            continue
        lacking = {id(leaf) for leaf, is_it in zip(tree.words, is_missing) if is_it}
        for leaf, categories in _words_with_categories(sketch, tree.root):
            keys = [("", category) for category in categories]
            if leaf.form == "0" or leaf.form.startswith("*"):
                keys = [(leaf.form, sketch.split(leaf.label).category)]
            seen.update(keys)
            if id(leaf) in lacking:
                missing.update(keys)
    steps = []
    for (form, label), count in missing.most_common():
        evidence = f"the gold file lacks {count:,} of {seen[form, label]:,} such words"
        if form and count == seen[form, label]:
            steps.append(Step(f"silent-{label}", {"empty": {"form": form, "tag": label}}, evidence))
        elif not form and count >= max(_LEAST_CASES, _NEARLY_ALL * seen[form, label]):
            steps.append(Step(f"without-{label}", {"drop": label}, evidence))
    return steps[:_MOST_STEPS]


def _words_with_categories(sketch: Sketch, root: Phrase) -> Iterator[tuple[Leaf, list[str]]]:
    """Each word's own, and those of the phrases above it."""
    above: list[str] = []
    for node in root.walk():
        if node is None:
            above.pop()
        elif isinstance(node, Phrase):
            above.append(sketch.split(node.label).category)
        elif node.is_word():
            categories = dict.fromkeys([*above, sketch.split(node.label).category])
            yield node, [category for category in categories if category not in OUTER_LABELS]
