"""The leaves of the SPMRL treebanks: (TAG-EDGE##lem=owl|num=pl## owls)."""

from msgspec.structs import replace

from ...model.sentences import UNSET
from ...model.trees import Leaf, escape, unescape
from ...support.memo import lazy_pattern

MARK = "##"
_PACKED = lazy_pattern(r"(.+?)##(.*)##")
# The lemma may be a bar itself, or have bars, as er|es|sie has: it runs on to the next item with "=", or to _.
_LEMMA = lazy_pattern(r"(?:^|(?<=\|))lem=(\|(?=\||$)|[^|]++(?:\|(?!_(?:\||$))[^|=]++(?!=))*+|)")
_TAG = lazy_pattern(r"(?:-[LR][RSC]B-|[^-])+")


def unpacked(label: str, word: str) -> Leaf:
    """The label keeps its edge label as a function. One without features is left as it is."""
    packed = _PACKED.fullmatch(label)
    if not packed:
        return Leaf(label, word)
    lemma = _LEMMA.search(packed[2])
    others = _LEMMA.sub("", packed[2], count=1).split("|")
    tag = _TAG.match(packed[1])
    return Leaf(
        packed[1],
        word,
        lemma=unescape(lemma[1]) if lemma and lemma[1] else UNSET,
        feats="|".join(item for item in others if item not in ("", UNSET)) or UNSET,
        xpos=tag[0] if tag and tag[0] != packed[1] else None,
        typed=f"{label} {word}",
    )


def is_packed(leaf: Leaf) -> bool:
    return leaf.typed is not None and leaf.typed.partition(" ")[0].endswith(MARK)


def packed(leaf: Leaf) -> str:
    """The label and the word: as they were typed, unless the leaf has been changed since."""
    assert leaf.typed
    label, _, word = leaf.typed.partition(" ")
    if replace(unpacked(label, word), role=leaf.role) == leaf:
        return leaf.typed
    if leaf.lemma == UNSET:
        items = leaf.feats
    elif leaf.feats == UNSET or "=" in leaf.feats.partition("|")[0]:
        items = f"lem={leaf.lemma}|{leaf.feats}"
    else:  # the first feature would pass for a part of the lemma
        items = f"{leaf.feats}|lem={leaf.lemma}"
    return f"{escape(leaf.label)}{MARK}{escape(items)}{MARK} {escape(leaf.word)}"
