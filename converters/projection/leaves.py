"""What each leaf of a tree brings to its first draft."""

import unicodedata

from msgspec import Struct

from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import Word
from ...treebanks.model.trees import EMPTY, METADATA, Leaf, coindex
from ...treebanks.patterns.graph import NO_WORD
from ...treebanks.patterns.profiles import NO_PROFILE, Profile, Profiler
from ...treebanks.support.memo import memoized
from .. import provenance
from ..packs.loading import Pack
from ..preparation.prepare import Preparer
from ..preparation.recutting import Prepared
from ..provenance import Origin
from ..rewriting.results import normalized
from .decisions import Decider, Remarks, Symbol


class Reading(Struct, gc=False):
    word: Word
    profile: Profile
    symbol: Symbol | None  # metadata has none, and gets no place
    remarks: Remarks | None
    steps: list[Origin]  # the prepare steps that changed it last
    multiword: tuple[str, int] | None = None


class LeafReader:
    def __init__(self, pack: Pack, profiler: Profiler, decider: Decider, prepare: Preparer) -> None:
        self._profiler = profiler
        self._decider = decider
        self._prepare = prepare
        self._normal_form = pack.normal_form
        self._notes_of_empty = [] if pack.keeps_empty_elements else [(provenance.EMPTIES, "")]
        self._of_tag = memoized(self._find_of_tag)

    def read(self, leaf: Leaf) -> Reading:
        leaf, steps = self._prepare.on_leaf(leaf)
        tag = leaf.label
        if leaf.role == METADATA:
            return Reading(NO_WORD, NO_PROFILE, None, ([(provenance.METADATA, tag)], None, None), steps)
        if leaf.role == EMPTY:
            profile = self._profiler.of_empty(leaf.form, tag) | self._profiler.of("phrase", tag)
            symbol = self._decider.symbol(tag, False, True)
            return Reading(
                Word(0, leaf.form, xpos=tag), profile, symbol, (self._notes_of_empty, coindex(leaf), None), steps
            )
        symbol, remarks = self._of_tag(tag)
        word = leaf.as_word()
        multiword = leaf.multiword if type(leaf) is Prepared else None
        if self._normal_form and (multiword or not (word.form + word.lemma).isascii()):
            typed = word.form
            word = normalized(word, self._normal_form)
            multiword = multiword and (unicodedata.normalize(self._normal_form, multiword[0]), multiword[1])
            if word.form != typed:
                notes, index, gap = remarks or ([], None, None)
                remarks = [*notes, (provenance.NORMALIZED, "")], index, gap
        return Reading(word, self._profiler.of_word(word, tag), symbol, remarks, steps, multiword)

    def _find_of_tag(self, tag: str) -> tuple[Symbol, Remarks | None]:
        """What all words with this tag bring."""
        notes = self._decider.unknown(tag, "tags")
        _, _, index, gap = split_label(tag)
        return self._decider.symbol(tag, False, False), (notes, index, gap) if notes or index or gap else None
