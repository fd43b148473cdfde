"""Lining up two files that hold the same text, even if they cut it into other sentences and words."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from ..model.sentences import Sentence, Word
from ..model.values import universal
from .sameness import THE_END, ended_early, letters_of, parted
from .word_matching import Placed, match_words

UNMATCHED = -1  # as a head: a system word that no gold word lines up with, or one in another gold sentence
MISSING = Word(0, "", "", "", "", "", UNMATCHED, "")
FUNCTION_RELATIONS = frozenset({"aux", "case", "cc", "clf", "cop", "det", "mark"})
_QUOTED_WORDS = 4


class Aligned(NamedTuple):
    """A gold sentence, and what the system has in its place."""

    gold: Sentence
    words: list[Word]  # for each gold word the system's, with its head as a gold id; or MISSING
    extra: list[Word]  # the system's words that line up with no gold word
    sources: list[Sentence]  # the system's sentences that overlap this one
    tokens: tuple[int, int, int]  # matching, gold, system
    sentences: tuple[int, int]  # matching, and system sentences that start here
    strays: frozenset[int] = frozenset()  # the gold words that system function words in other sentences hang on
    # If the words are cut differently: for each word of each source, its gold id here, 0 for none, or UNMATCHED
    partners: list[list[int]] | None = None


def align(gold: Iterable[Sentence], system: Iterable[Sentence]) -> Iterator[Aligned]:
    """One item for each gold sentence. Words line up as in the CoNLL 2018 shared task."""
    golds = iter(gold)
    systems = iter(system)
    done = 0
    for ours in golds:
        theirs = next(systems, None)
        if theirs is None:
            raise ended_early(ours, done + 1, "system")
        if ours.forms == theirs.forms and _have_same_tokens(ours, theirs):
            tokens = _count_tokens(ours)
            yield Aligned(ours, theirs.words, [], [theirs], (tokens, tokens, tokens), (1, 1))
            done += 1
        else:
            gold_side = _Side(ours, golds)
            system_side = _Side(theirs, systems)
            _read_stretch(gold_side, system_side, done)
            yield from _Stretch(gold_side, system_side).aligned()
            done += len(gold_side.sentences)
    if surplus := next(systems, None):
        raise ended_early(surplus, done + 1, "gold")


def _have_same_tokens(first: Sentence, second: Sentence) -> bool:
    return first.extra_rows == second.extra_rows or _multiwords(first) == _multiwords(second)


def _count_tokens(sentence: Sentence) -> int:
    count = len(sentence.words)
    for row in sentence.extra_rows:
        if span := row.span:
            first, last = span
            count -= last - first
    return count


def _multiwords(sentence: Sentence) -> dict[int, tuple[int, str]]:
    """By a multiword token's first word, its last word and its form."""
    return {span[0]: (span[1], row["form"]) for row in sentence.extra_rows if (span := row.span)}


class _Side:
    """Some sentences of one file, laid along their text without its spaces."""

    def __init__(self, first: Sentence, rest: Iterator[Sentence]) -> None:
        self._rest = rest
        self.sentences: list[Sentence] = []
        self.starts: list[int] = []  # of each sentence, in the text
        self.first_words: list[int] = []  # of each sentence, in `words`
        self.words: list[Placed] = []
        self.unchecked = ""  # the end of the text, which has yet to be compared with the other side's
        self.length = 0
        self._add(first)

    def read_on(self) -> bool:
        """Whether the file had another sentence."""
        sentence = next(self._rest, None)
        if sentence is not None:
            self._add(sentence)
        return sentence is not None

    def _add(self, sentence: Sentence) -> None:
        multiwords = _multiwords(sentence)
        multiword_end = 0
        start = self.length
        self.starts.append(start)
        self.first_words.append(len(self.words))
        for word in sentence.words:
            if word.id > multiword_end:
                multiword_end, form = multiwords.get(word.id, (0, word.form))
                letters = letters_of(form)
                start = self.length
                self.length += len(letters)
                self.unchecked += letters
            self.words.append(Placed(start, self.length, word.id <= multiword_end, word, len(self.sentences)))
        self.sentences.append(sentence)

    def sentence_at(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def end_of(self, sentence: int) -> int:
        return self.starts[sentence + 1] if sentence + 1 < len(self.starts) else self.length

    def places_of(self, sentence: int) -> range:
        """Where a sentence's words are in `words`."""
        first = self.first_words[sentence]
        return range(first, first + len(self.sentences[sentence].words))

    def text_at(self, offset: int) -> str:
        forms = [placed.word.form for placed in self.words if placed.end > offset]
        return " ".join(forms[:_QUOTED_WORDS]) or THE_END


def _read_stretch(gold: _Side, system: _Side, sentences_before: int) -> None:
    """Read on until both files end a sentence at the same character."""
    while True:
        shared = len(os.path.commonprefix([gold.unchecked, system.unchecked]))
        gold.unchecked = gold.unchecked[shared:]
        system.unchecked = system.unchecked[shared:]
        if not gold.unchecked and not system.unchecked:
            return
        behind = system if gold.unchecked else gold
        if behind.unchecked or not behind.read_on():
            break
    offset = gold.length - len(gold.unchecked)
    ours = gold.sentence_at(offset)
    theirs = system.sentence_at(offset)
    number = sentences_before + ours + 1
    raise parted(gold.sentences[ours], system.sentences[theirs], number, gold.text_at(offset), system.text_at(offset))


class _Stretch:
    """Both sides of one piece of text. The system's words are sorted into the gold sentences."""

    def __init__(self, gold: _Side, system: _Side) -> None:
        self._gold = gold
        self._system = system
        self._partners = {s: gold.words[g] for g, s in match_words(gold.words, system.words)}
        self._words = [[MISSING] * len(sentence.words) for sentence in gold.sentences]
        self._extra: list[list[Word]] = [[] for _ in gold.sentences]
        self._strays: list[set[int]] = [set() for _ in gold.sentences]
        for place, placed in enumerate(system.words):
            self._sort_in(placed, self._partners.get(place))

    def _sort_in(self, placed: Placed, partner: Placed | None) -> None:
        if partner:
            head = self._gold_head(placed, partner.sentence)
            self._words[partner.sentence][partner.word.id - 1] = replace(placed.word, id=partner.word.id, head=head)
        else:
            home = self._gold.sentence_at(placed.start)
            self._extra[home].append(replace(placed.word, head=self._gold_head(placed, home)))

    def _gold_head(self, placed: Placed, home: int) -> int | None:
        """A system word's head, as an id in the gold sentence `home`. A function word that leaves it is noted."""
        word = placed.word
        if not word.head:
            return word.head
        governor = self._partners.get(self._system.first_words[placed.sentence] + word.head - 1)
        if governor is None:
            return UNMATCHED
        if governor.sentence == home:
            return governor.word.id
        if universal(word.deprel) in FUNCTION_RELATIONS:
            self._strays[governor.sentence].add(governor.word.id)
        return UNMATCHED

    def aligned(self) -> Iterator[Aligned]:
        gold, system = self._gold, self._system
        for number, (ours, theirs) in enumerate(zip(self._tokens(gold), self._tokens(system))):
            start = gold.starts[number]
            end = gold.end_of(number)
            sources = range(system.sentence_at(start), system.sentence_at(end - 1) + 1)
            starting_here = [source for source in sources if system.starts[source] >= start]
            is_same = (system.starts[sources[0]], system.end_of(sources[0])) == (start, end)
            yield Aligned(
                gold.sentences[number],
                self._words[number],
                self._extra[number],
                sources=[system.sentences[source] for source in sources],
                tokens=(len(ours & theirs), len(ours), len(theirs)),
                sentences=(int(is_same), len(starting_here)),
                strays=frozenset(self._strays[number]),
                partners=[[self._gold_id(place, number) for place in system.places_of(source)] for source in sources],
            )

    def _tokens(self, side: _Side) -> list[set[tuple[int, int]]]:
        """For each gold sentence, the extents of this side's tokens that start in it."""
        tokens: list[set[tuple[int, int]]] = [set() for _ in self._gold.sentences]
        for placed in side.words:
            tokens[self._gold.sentence_at(placed.start)].add(placed.extent)
        return tokens

    def _gold_id(self, place: int, sentence: int) -> int:
        partner = self._partners.get(place)
        if partner is None:
            return 0
        return partner.word.id if partner.sentence == sentence else UNMATCHED
