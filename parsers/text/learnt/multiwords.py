"""Tokens that are several words: known ones as a whole, and new ones by their beginning or their ending."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

from msgspec import Struct

from .choosing import Lesson, Weights, learn_weights, score

Words = tuple[str, ...]
Tokens = Sequence[tuple[str, Words]]  # those of a gold sentence, each with its words
_PENALTY = 0.2
_HOPELESS = -5  # a score of the token alone, which no context makes up for
_SHORTEST_STEM = 2
_LONGEST_AFFIX = 12
_LEAST_SUCCESS = 0.01  # an affix is no affix in so small a share of the distinct tokens that have its letters


class MultiwordTables(Struct):
    """All in small letters. An affix's words include what is left of it on the stem, which may be nothing."""

    whole: dict[str, list[Words]]
    endings: dict[str, list[Words]]
    beginnings: dict[str, list[Words]]
    counts: dict[str, int]  # of the words, if there are any affixes
    weights: Weights


class _Reading(NamedTuple):
    words: Words
    rule: str
    stem: str
    edge: str  # the stem, read from the affix outward

    @property
    def kind(self) -> str:
        return self.words[-1][-2:] if self.stem else self.rule


def _small(text: str) -> str:
    """Of the same length, and with one kind of apostrophe."""
    return text.replace("İ", "i").lower().replace("’", "'")


def _as_typed(token: str, words: Words) -> Words:
    """Words that spell the token are cut from it. Other ones take its capitals."""
    if "".join(words) == _small(token):
        letters = iter(token)
        return tuple("".join(next(letters) for _ in word) for word in words)
    if token.isupper() and len(token) > 1:
        return tuple(map(str.upper, words))
    shared = len(commonprefix([_small(token), words[0]]))
    first = token[:shared] + words[0][shared:]
    return (first[0].upper() + first[1:] if token[0].isupper() else first, *words[1:])


def _ending_rule(affix: str, words: Words) -> str:
    return f"-{affix}>{'+'.join(words)}"


def _beginning_rule(affix: str, words: Words) -> str:
    return f"{affix}->{'+'.join(words)}"


class Multiwords:
    def __init__(self, tables: MultiwordTables) -> None:
        self.tables = tables
        sizes = range(1, _LONGEST_AFFIX + 1)
        self._ends_of_endings = {affix[-size:] for affix in tables.endings for size in sizes}
        self._starts_of_beginnings = {affix[:size] for affix in tables.beginnings for size in sizes}
        self._hopeful = lru_cache(maxsize=1 << 16)(self._hopeful_readings)

    def words(self, tokens: list[str]) -> list[Words]:
        found: list[Words] = list(zip(tokens))
        if not self.tables.whole:
            return found
        for place, hopeful in enumerate(map(self._hopeful, tokens)):
            if hopeful:
                weights = self.tables.weights
                scores = [own + score(weights, _context_cues(tokens, place, reading)) for own, reading in hopeful]
                if max(scores) > 0:
                    found[place] = _as_typed(tokens[place], hopeful[scores.index(max(scores))][1].words)
        return found

    def _hopeful_readings(self, token: str) -> list[tuple[float, _Reading]]:
        """Each with the score of the token alone."""
        hopeful = []
        for reading in self.readings(token):
            own = score(self.tables.weights, self.own_cues(token, reading))
            if own > _HOPELESS:
                hopeful.append((own, reading))
        return hopeful

    def readings(self, token: str) -> list[_Reading]:
        small = _small(token)
        found = {}
        for size in range(1, len(small)):
            if small[-size:] not in self._ends_of_endings:
                break
            for parts in self.tables.endings.get(small[-size:], ()):
                stem = small[:-size]
                words = (stem + parts[0], *parts[1:])
                found[words] = _Reading(words, _ending_rule(small[-size:], parts), words[0], stem[::-1])
        for size in range(1, len(small)):
            if small[:size] not in self._starts_of_beginnings:
                break
            for parts in self.tables.beginnings.get(small[:size], ()):
                stem = small[size:]
                words = (*parts[:-1], parts[-1] + stem)
                found[words] = _Reading(words, _beginning_rule(small[:size], parts), words[-1], stem)
        for words in self.tables.whole.get(small, ()):
            found.setdefault(words, _Reading(words, "+".join(words), "", ""))
        return list(found.values())

    def own_cues(self, typed: str, reading: _Reading, gold: Words = ()) -> list[str]:
        """In training, the token's `gold` words are no evidence for themselves."""
        token = _small(typed)
        stem_count = min(self.tables.counts.get(reading.stem, 0) - gold.count(reading.stem), 2)
        token_count = min(self.tables.counts.get(token, 0) - gold.count(token), 2)
        rule = reading.rule
        kind = reading.kind
        return [
            "",
            f"a {rule}",
            f"b {rule} {token}",
            f"c {rule} {reading.edge[:1]}",
            f"d {rule} {reading.edge[:2]}",
            f"e {rule} {reading.edge[:3]}",
            f"m {stem_count} {token_count} {bool(reading.stem)}",
            f"n {kind} {stem_count} {token_count}",
            f"p {kind} {reading.edge[:2]}",
            f"q {kind} {reading.edge[:4]}",
            f"s {min(len(reading.stem), 5)}",
            f"t {reading.edge[:3]}",
            f"u {kind}",
        ]


def _context_cues(tokens: list[str], place: int, reading: _Reading) -> list[str]:
    before = _small(tokens[place - 1]) if place else ""
    after = _small(tokens[place + 1]) if place + 1 < len(tokens) else ""
    rule = reading.rule
    return [
        f"f {rule} {before}",
        f"g {rule} {after}",
        f"h {rule} {before[-1:]}",
        f"i {rule} {before[-2:]}",
        f"j {rule} {before[-3:]}",
        f"k {rule} {after[-2:]}",
        f"l {rule} {tokens[place][0].isupper()} {place > 0}",
        f"o {reading.kind} {after[:1].isalnum()}",
        f"r {reading.kind} {_small(tokens[place - 2]) if place > 1 else ''}",
    ]


def learn_multiwords(sentences: list[Tokens]) -> MultiwordTables:
    tokens = [(_small(token), tuple(map(_small, words))) for sentence in sentences for token, words in sentence]
    tables = MultiwordTables({}, {}, {}, {}, {})
    for token, words in dict.fromkeys(tokens):
        if len(words) > 1:
            _note(tables.whole, token, words)
            _note_affix(tables, token, words)
    _drop_accidents(tables, list(dict.fromkeys(tokens)))
    if tables.endings or tables.beginnings:
        tables.counts = dict(Counter(word for _, words in tokens for word in words))
    tables.weights = learn_weights(_lessons(sentences, Multiwords(tables)), _PENALTY)
    tables.counts = {word: min(count, 2) for word, count in tables.counts.items()}
    return tables


def _note(table: dict[str, list[Words]], key: str, words: Words) -> None:
    if words not in table.setdefault(key, []):
        table[key].append(words)


def _note_affix(tables: MultiwordTables, token: str, words: Words) -> None:
    """The stem is what the token shares with its first word, or with its last if that is clearly more."""
    front = len(commonprefix([token, words[0]]))
    back = len(commonprefix([token[::-1], words[-1][::-1]]))
    if _SHORTEST_STEM <= front < len(token):
        _note(tables.endings, token[front:], (words[0][front:], *words[1:]))
    elif _SHORTEST_STEM < back < len(token):
        _note(tables.beginnings, token[:-back], (*words[:-1], words[-1][:-back]))


def _drop_accidents(tables: MultiwordTables, tokens: list[tuple[str, Words]]) -> None:
    """Weighing them would take most of the time. The few tokens that they fit are known as a whole."""
    tries: Counter[str] = Counter()
    successes: Counter[str] = Counter()
    multiwords = Multiwords(tables)
    for token, words in tokens:
        for reading in multiwords.readings(token):
            tries[reading.rule] += 1
            successes[reading.rule] += reading.words == words
    for table, rule_of in (tables.endings, _ending_rule), (tables.beginnings, _beginning_rule):
        for affix, choices in list(table.items()):
            rules = [(words, rule_of(affix, words)) for words in choices]
            table[affix] = [words for words, rule in rules if successes[rule] >= _LEAST_SUCCESS * tries[rule]]
            if not table[affix]:
                del table[affix]


def _lessons(sentences: list[Tokens], multiwords: Multiwords) -> Iterator[Lesson]:
    for sentence in sentences:
        tokens = [token for token, _ in sentence]
        for place, (token, words) in enumerate(sentence):
            if readings := multiwords.readings(token):
                gold = tuple(map(_small, words))
                choices = [(_small(token),), *(reading.words for reading in readings)]
                cues = [
                    multiwords.own_cues(token, reading, gold) + _context_cues(tokens, place, reading)
                    for reading in readings
                ]
                yield Lesson([(), *cues], choices.index(gold) if gold in choices else 0)
