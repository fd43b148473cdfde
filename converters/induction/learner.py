"""The stages of induction in order, and the pack's score on sentences held out from it."""

import random
from collections import Counter
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from ...evaluation import score_sentences
from ...treebanks.model.sentences import UNSET, Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import each, require_number
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import PathLike
from ..packs.syntax.settings import FORMAT_VERSION
from ..tools.listing import paragraphs, unpaired_table
from ..tools.scaffold import inventory, require_new_folder, write_pack
from .heads import learn_heads
from .observations import Observations
from .post import add_examples, learn_post
from .preparation import learn_preparation
from .sketch import Pair, Sketch
from .tables import learn_labels, learn_tags

MAX_RULES = 400
HOLD_OUT = 10  # percent
MAX_HOLD_OUT = 50
_HEAD_LINES = 100
_LABEL_RULES = 120
_TAG_RULES = 50
_SEED = 1


@dataclass
class Induction:
    """The held-out score is that of a pack learnt without those sentences. The pack written is learnt from all."""

    rules: int
    pairs: int
    las: float
    held_out: int
    held_out_las: float | None
    unpaired: list[DataError]

    def __str__(self) -> str:
        lines = [f"Learnt {self.rules} rules from {self.pairs:,} sentences, on which they give LAS {self.las:.2f}."]
        if self.held_out:
            lines.append(
                f"Learnt without {self.held_out:,} of those sentences, it gives LAS {self.held_out_las:.2f} on them."
            )
        return paragraphs(unpaired_table(self.unpaired, None), "\n".join(lines))


def _learn(start: Sketch, pairs: list[Pair]) -> Sketch:
    sketch = deepcopy(start)
    learn_heads(sketch, pairs, _HEAD_LINES)
    converter = sketch.converter()
    drafts = [converter.draft(pair.tree, tracing=True) for pair in pairs]
    seen = Observations(sketch, drafts, pairs)
    learn_labels(sketch, drafts, seen, _LABEL_RULES)
    has_tags = any(word.upos != UNSET for pair in pairs for word in pair.gold.words)
    kept_for_tags = _TAG_RULES if has_tags else 0
    learn_post(sketch, pairs, drafts, seen, MAX_RULES - sketch.size - kept_for_tags)
    learn_tags(sketch, pairs, seen, min(_TAG_RULES, MAX_RULES - sketch.size))
    return sketch


def _las(sketch: Sketch, pairs: list[Pair]) -> float:
    converter = sketch.converter()
    plain = (Sentence(pair.gold.words, format=pair.gold.format) for pair in pairs)
    return score_sentences(plain, (Sentence(converter.convert(pair.tree).words) for pair in pairs))["las"]


def induce_pack(
    trees: Iterable[Tree],
    gold: Iterable[Sentence],
    folder: PathLike,
    hold_out: int | None = None,
    progress: Callable[[str], None] | None = None,
) -> Induction:
    """Write a pack to a new folder. `hold_out` is a percentage of the pairs: by default 10, if there are enough."""
    require_new_folder(folder)
    share = HOLD_OUT if hold_out is None else hold_out
    require_number(share, "hold_out", 0)
    if share > MAX_HOLD_OUT:
        raise UsageError(f"at most {MAX_HOLD_OUT} percent can be held out, not {share}")
    if progress is not None and not callable(progress):
        raise UsageError("`progress` must be a function that takes a message")
    say = progress or (lambda _: None)
    sources = [tree for tree in each(trees, Tree, "trees") if not tree.is_metadata]
    sentences = list(each(gold, Sentence, "gold"))
    words = [word for sentence in sentences for word in sentence.words]
    roots = Counter([word.deprel for word in words if word.head == 0] or ["root"])
    settings = {"name": Path(folder).resolve().name, "format": str(FORMAT_VERSION), **inventory(sources)}
    settings |= {
        "relations": sorted({word.deprel for word in words}),
        "root-relation": roots.most_common(1)[0][0],
        "ignore-case": "yes",
    }
    sketch = Sketch(settings)
    pairs, index = learn_preparation(sketch, sources, sentences)
    index.require_pairs(len(pairs))
    shuffled = random.Random(_SEED).sample(pairs, len(pairs))
    count = len(pairs) * share // 100
    if hold_out and not count:
        raise UsageError(f"{hold_out}% of {len(pairs)} sentences is less than one; hold out more, or 0")
    held_out_las = None
    if count:
        say(f"Learning from {len(pairs) - count:,} sentences, to measure on the other {count:,} ...")
        held_out_las = _las(_learn(sketch, shuffled[count:]), shuffled[:count])
    say(f"Learning from all {len(pairs):,} sentences ...")
    sketch = _learn(sketch, pairs)
    add_examples(sketch, pairs)
    write_pack(folder, sketch.texts())
    return Induction(sketch.size, len(pairs), _las(sketch, pairs), count, held_out_las, index.unpaired)
