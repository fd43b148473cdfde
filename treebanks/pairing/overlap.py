"""Finding the text that two files share, though each may lack parts, have another order, and cut it differently.

Runs of letters that occur once in each file anchor the search. From there it spreads while the letters agree.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, chain
from typing import NamedTuple

from ..model.trees import Tree
from .sameness import Item, letters_of

_ANCHOR_LETTERS = 16
_SHORT_ANCHOR_LETTERS = 5  # for the sentences that are left
_LONGEST_GAP = 200  # tokens; a longer one is not searched for words that agree
_MOSTLY = 0.5
_NEARLY_ALL = 0.9
_FORWARDS = 1
_BACKWARDS = -1


class Piece(NamedTuple):
    """The fewest tokens of each file that stand for each other. Unless `is_same`, they are spelled differently."""

    ours: range
    theirs: range
    is_same: bool = True


class Text:
    """A file's tokens, numbered through all its sentences from 0."""

    def __init__(self, items: Sequence[Item]) -> None:
        self.items = items
        self.letters: list[str] = []
        self.words: list[range] = []  # each token's, as places in its sentence from 0
        self.sentence: list[int] = []
        self.tokens: list[range] = []  # each sentence's
        for number, item in enumerate(items):
            first = len(self.letters)
            for form, words in _tokens_of(item):
                self.letters.append(letters_of(form))
                self.words.append(words)
                self.sentence.append(number)
            self.tokens.append(range(first, len(self.letters)))
        self.is_taken = [False] * len(self.letters)
        self._starts = [0, *accumulate(map(len, self.letters))]
        self._text = "".join(self.letters)

    def spelled(self, tokens: range) -> str:
        return self._text[self._starts[tokens.start] : self._starts[tokens.stop]]

    def anchors(self, length: int) -> dict[str, int]:
        """In the sentences that have no partner yet, the runs of letters that start at only one token, with that."""
        untouched = (tokens for tokens in self.tokens if not any(self.is_taken[tokens.start : tokens.stop]))
        runs = {token: self._text[self._starts[token] : self._starts[token] + length] for token in chain(*untouched)}
        counts = Counter(runs.values())
        return {run: token for token, run in runs.items() if counts[run] == 1}

    def is_free(self, token: int) -> bool:
        return 0 <= token < len(self.letters) and not self.is_taken[token]

    def opens_sentence(self, token: int, step: int) -> bool:
        """Whether it is the first of its sentence, for someone who reads in this direction."""
        return token == self.tokens[self.sentence[token]][::step][0]

    def gap(self, token: int, step: int) -> range:
        """The free tokens next to this one in its sentence."""
        end = token + step
        while self.is_free(end) and self.sentence[end] == self.sentence[token] and abs(end - token) <= _LONGEST_GAP:
            end += step
        return range(token + step, end, step)[::step]


def _tokens_of(item: Item) -> Iterator[tuple[str, range]]:
    if isinstance(item, Tree) or not item.extra_rows:
        return ((form, range(place, place + 1)) for place, form in enumerate(item.forms))
    return ((token.form, range(token.first - 1, token.last)) for token in item.tokens)


class Overlap:
    """`pieces` are in the order of our file. Both files are held in memory."""

    def __init__(self, ours: Sequence[Item], theirs: Sequence[Item]) -> None:
        self.ours = Text(ours)
        self.theirs = Text(theirs)
        self.pieces: list[Piece] = []
        self._pair_whole_sentences(by_id=True)
        self._spread(0, 0, _FORWARDS, across_sentences=True)
        for length in _ANCHOR_LETTERS, _SHORT_ANCHOR_LETTERS:
            self._spread_from_anchors(length)
            self._spread_from_all()
            self._pair_whole_sentences(by_id=False)
            self._fill_gaps()
            self._spread_from_all()
        self.pieces = sorted(self._without_chance_matches(), key=lambda piece: piece.ours.start)

    def _take(self, piece: Piece) -> None:
        self.pieces.append(piece)
        for text, tokens in (self.ours, piece.ours), (self.theirs, piece.theirs):
            text.is_taken[tokens.start : tokens.stop] = [True] * len(tokens)

    def _pair_whole_sentences(self, by_id: bool) -> None:
        def key(text: Text, sentence: int) -> tuple[str | None, str] | None:
            tokens = text.tokens[sentence]
            sentence_id = text.items[sentence].id if by_id else None
            if not tokens or (by_id and not sentence_id) or not all(map(text.is_free, tokens)):
                return None
            return sentence_id, text.spelled(tokens)

        waiting: defaultdict[object, deque[range]] = defaultdict(deque)
        for sentence, tokens in enumerate(self.theirs.tokens):
            waiting[key(self.theirs, sentence)].append(tokens)
        waiting.pop(None, None)
        for sentence, tokens in enumerate(self.ours.tokens):
            if partners := waiting.get(key(self.ours, sentence)):
                for piece in self._run_from(tokens.start, partners.popleft().start, _FORWARDS):
                    self._take(piece)

    def _piece_at(self, ours: int, theirs: int, step: int) -> Piece | None:
        """The one that starts, or backwards ends, with these tokens."""
        texts = self.ours, self.theirs
        ends = [ours, theirs]
        letters = ["", ""]
        while not letters[0] or letters[0] != letters[1]:
            side = int(len(letters[1]) < len(letters[0]))
            if not texts[side].is_free(ends[side]) or not letters[1 - side].startswith(letters[side]):
                return None
            letters[side] += texts[side].letters[ends[side]][::step]
            ends[side] += step
        return Piece(range(ours, ends[0], step)[::step], range(theirs, ends[1], step)[::step])

    def _run_from(self, ours: int, theirs: int, step: int) -> list[Piece]:
        """Pieces in a row, up to where the letters differ or both files end a sentence."""
        run = []
        while piece := self._piece_at(ours, theirs, step):
            run.append(piece)
            ours += step * len(piece.ours)
            theirs += step * len(piece.theirs)
            if self._both_open_sentences(ours, theirs, step):
                break
        return run

    def _both_open_sentences(self, ours: int, theirs: int, step: int) -> bool:
        if not (self.ours.is_free(ours) and self.theirs.is_free(theirs)):
            return False
        return self.ours.opens_sentence(ours, step) and self.theirs.opens_sentence(theirs, step)

    def _spread_from_anchors(self, length: int) -> None:
        their_anchors = self.theirs.anchors(length)
        for run, ours in self.ours.anchors(length).items():
            theirs = their_anchors.get(run, -1)
            if self._spread(ours, theirs, _FORWARDS) and not self._both_open_sentences(
                ours - 1, theirs - 1, _BACKWARDS
            ):
                self._spread(ours - 1, theirs - 1, _BACKWARDS)

    def _spread(self, ours: int, theirs: int, step: int, across_sentences: bool = False) -> bool:
        """Where both files start a sentence, their first words may agree by chance, so a whole sentence must."""
        has_spread = False
        while run := self._run_from(ours, theirs, step):
            must_be_whole = across_sentences and self._both_open_sentences(ours, theirs, step)
            if must_be_whole and not self._covers_a_sentence(run, ours, theirs):
                break
            for piece in run:
                self._take(piece)
                ours += step * len(piece.ours)
                theirs += step * len(piece.theirs)
            has_spread = True
            if not across_sentences:
                break
        return has_spread

    def _covers_a_sentence(self, run: list[Piece], ours: int, theirs: int) -> bool:
        sizes = len(self.ours.tokens[self.ours.sentence[ours]]), len(self.theirs.tokens[self.theirs.sentence[theirs]])
        return sum(len(piece.ours) for piece in run) >= sizes[0] or sum(len(piece.theirs) for piece in run) >= sizes[1]

    def _edges(self) -> Iterator[tuple[int, int, int]]:
        """The last tokens of each piece, in each direction."""
        for piece in self.pieces[:]:
            yield piece.ours[-1], piece.theirs[-1], _FORWARDS
            yield piece.ours[0], piece.theirs[0], _BACKWARDS

    def _spread_from_all(self) -> None:
        for ours, theirs, step in self._edges():
            if self.ours.is_free(ours + step):
                self._spread(ours + step, theirs + step, step, across_sentences=True)

    def _fill_gaps(self) -> None:
        for ours, theirs, step in self._edges():
            if self.ours.is_free(ours + step):
                self._fill(self.ours.gap(ours, step), self.theirs.gap(theirs, step))

    def _fill(self, ours: range, theirs: range) -> None:
        letters = self.ours.letters[ours.start : ours.stop], self.theirs.letters[theirs.start : theirs.stop]
        for kind, i, j, k, m in SequenceMatcher(None, *letters, autojunk=False).get_opcodes():
            first, second = ours[i:j], theirs[k:m]
            if not (first and second):
                continue
            is_same = self.ours.spelled(first) == self.theirs.spelled(second)
            if kind == "equal" or (len(first) == len(second) and not is_same):
                for a, b in zip(first, second):
                    self._take(Piece(range(a, a + 1), range(b, b + 1), self.ours.letters[a] == self.theirs.letters[b]))
            else:
                self._take(Piece(first, second, is_same))

    def _without_chance_matches(self) -> Iterator[Piece]:
        """Two sentences that have only a phrase in common share nothing."""
        same = [piece for piece in self.pieces if piece.is_same]
        our_shares = _shares(self.ours, (token for piece in same for token in piece.ours))
        their_shares = _shares(self.theirs, (token for piece in same for token in piece.theirs))
        for piece in self.pieces:
            shares = our_shares[self.ours.sentence[piece.ours[0]]], their_shares[self.theirs.sentence[piece.theirs[0]]]
            if min(shares) >= _MOSTLY or max(shares) >= _NEARLY_ALL:
                yield piece


def _shares(text: Text, tokens: Iterator[int]) -> list[float]:
    """For each sentence, the share of its tokens that are among these."""
    counts = Counter(text.sentence[token] for token in tokens)
    return [counts[sentence] / (len(own) or 1) for sentence, own in enumerate(text.tokens)]
