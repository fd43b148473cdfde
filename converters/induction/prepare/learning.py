"""The prepare steps in order. Each kind is proposed from what is still different, and stays if it helps."""

from ....treebanks.model.sentences import Sentence
from ....treebanks.model.trees import Tree
from ..evidence.lessons import Pairing
from ..evidence.samples import MAX_WORDS
from ..evidence.sketch import Sketch
from . import cuts, spelling
from .seams import learn_seams
from .spelling import Step

_TREES_IN_A_RUN = 200


class _Trials:
    def __init__(self, sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> None:
        self._sketch = sketch
        self._trees = trees
        self.pairing = Pairing(sketch, trees, gold)

    def keep_if_better(self, steps: list[Step], before: int | None = None, or_equal: bool = False) -> bool:
        """The steps go last, or before the step with this number."""
        if not steps:
            return False
        sketch = self._sketch
        earlier = sketch.prepare[:]
        for step in steps:
            sketch.add(sketch.prepare, *step)
        if before is not None:
            sketch.prepare = earlier[:before] + sketch.prepare[len(earlier) :] + earlier[before:]
        tried = Pairing(sketch, self._trees, self.pairing.gold)
        gain = tried.agreement() - self.pairing.agreement()
        if gain > 0 or (or_equal and gain == 0):
            self.pairing = tried
            return True
        sketch.prepare = earlier
        return False


def _sample(trees: list[Tree], gold: list[Sentence]) -> list[Tree]:
    """Of a large treebank, runs of trees from all through it, since joins are learnt from neighbours."""
    words = min(sum(len(tree.words) for tree in trees), sum(len(sentence.words) for sentence in gold))
    step = words // MAX_WORDS + 1
    return [tree for number, tree in enumerate(trees) if number // _TREES_IN_A_RUN % step == 0]


def learn_preparation(sketch: Sketch, trees: list[Tree], gold: list[Sentence]) -> Pairing:
    sample = _sample(trees, gold)
    trials = _Trials(sketch, sample, gold)
    trials.keep_if_better(spelling.layers(trials.pairing))
    trials.keep_if_better(spelling.lemmas(sketch, trials.pairing), or_equal=True)
    as_marked = trials.pairing.leaves
    place_of_joins = len(sketch.prepare)
    trials.keep_if_better(spelling.part_marks(as_marked), or_equal=True)
    trials.keep_if_better(cuts.joins(sketch, trials.pairing, as_marked), before=place_of_joins)
    trials.keep_if_better(spelling.respellings(trials.pairing))
    trials.keep_if_better(cuts.splits(sketch, trials.pairing))
    trials.keep_if_better(cuts.omissions(sketch, trials.pairing))
    trials.keep_if_better(spelling.tag_respellings(trials.pairing), or_equal=True)
    if learn_seams(sketch, trials.pairing) or len(sample) < len(trees):
        del trials, as_marked
        return Pairing(sketch, trees, gold)
    return trials.pairing
