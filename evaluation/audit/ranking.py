"""An audit of sentences or trees in memory: all kinds of doubt, in one ranking."""

import heapq
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from ...treebanks.files.reading import Numbering
from ...treebanks.model.arcs import top_down
from ...treebanks.model.checks import attachment_problem
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import Tree
from ...treebanks.support.arguments import require_number
from ...treebanks.support.errors import DataError, UsageError, several, suggest
from .arcs import doubts_about_arcs
from .fields import doubts_about_features, doubts_about_lemmas, doubts_about_tags
from .findings import KINDS, Account, Doubt, Finding, identity, line_of
from .phrases import doubts_about_phrases, flattened
from .signs.mending import Mender
from .words import Words

Item = Sentence | Tree
TOP = 100


def audit_treebank(
    items: Iterable[Item],
    top: int | None = TOP,
    *,
    kinds: Iterable[str] = KINDS,
    parses: Iterable[Sentence | None] | None = None,
    dismissed: Container[str] = (),
    known: Iterable[Doubt] = (),
) -> list[Finding]:
    """The likeliest errors of some sentences or trees, which are judged by each other. `top=None` gives all.

    `parses` has a parser's version of each sentence, or None for one that it lacks. Findings whose ids are
    `dismissed` are passed over. `known` are doubts from elsewhere, such as a pack's checks, to be ranked with the rest.
    """
    items = list(several(items, Item, "sentences or phrase trees"))
    if top is not None:
        require_number(top, "top", 1)
    wanted = checked_kinds(kinds)
    names = _names(items)
    sources = [sorted(known, key=_rank), *_sources(items, names, wanted, _checked_parses(parses, items))]
    doubts = (doubt for doubt in heapq.merge(*sources, key=_rank) if doubt.kind in wanted)
    findings = (finding_of(doubt, items[doubt.sentence], names[doubt.sentence]) for doubt in doubts)
    return list(islice((finding for finding in findings if finding.id not in dismissed), top))


def _rank(doubt: Doubt) -> float:
    return -doubt.score


def checked_kinds(kinds: Iterable[str]) -> set[str]:
    wanted = set(several(kinds, str, "a kind of finding, or several"))
    for kind in sorted(wanted.difference(KINDS)):
        raise UsageError(f"'{kind}' is no kind of finding; {suggest(kind, KINDS)}")
    return wanted


def _checked_parses(parses: Iterable[Sentence | None] | None, items: list[Item]) -> list[Sentence | None] | None:
    if parses is None:
        return None
    found = list(several(parses, Sentence | None, "a sentence or None for each of `parses`"))
    if len(found) != len(items) or any(parse and parse.forms != item.forms for parse, item in zip(found, items)):
        raise UsageError("`parses` must have the words of the sentences that are audited, in the same order")
    if any(isinstance(item, Tree) for item in items):
        raise UsageError("a parser is asked only about dependencies, and these are phrase trees")
    return found


def _names(items: list[Item]) -> list[str]:
    """One without an id has that which a conversion would give it."""
    numbering = Numbering()
    numbers = ["" if item.is_metadata else numbering.next(item.file) for item in items]
    return [item.id or number for item, number in zip(items, numbers)]


def _sources(
    items: list[Item], names: list[str], wanted: set[str], parses: Sequence[Sentence | None] | None
) -> Iterator[Iterable[Doubt]]:
    """Each is in order, and does no work until it is read."""
    for item in items:
        if type(item) is not type(items[0]):
            problem = f"this is another kind of tree than in {items[0].file or 'the first sentence'}; give one kind"
            raise DataError(item.file, item.line, problem)
    flat = [flattened(item, number) for number, item in enumerate(items) if isinstance(item, Tree)]
    sentences = [sentence for sentence, _ in flat] or [item for item in items if isinstance(item, Sentence)]
    yield list(_set_aside_broken(sentences))
    words = Words(sentences, names)
    if not words.is_word.any():
        return
    mender = Mender(words)
    sources = {
        ("arc", "punctuation"): doubts_about_arcs(mender, parses),
        ("phrase",): doubts_about_phrases(words, [node for _, nodes in flat for node in nodes]),
        ("tag",): doubts_about_tags(mender),
        ("lemma",): doubts_about_lemmas(words),
        ("features",): doubts_about_features(words),
    }
    yield from (source for kinds, source in sources.items() if wanted.intersection(kinds))


def _set_aside_broken(sentences: list[Sentence]) -> Iterator[Doubt]:
    """A cycle or a second root is surely an error. The list gets that sentence without its heads."""
    for number, sentence in enumerate(sentences):
        if error := attachment_problem(sentence, several_roots=sentence.format == "conllx"):
            heads = [0, *(word.head or 0 for word in sentence.words)]
            account = Account(str(heads), [error.problem])
            yield Doubt(1.0, "arc", number, _broken_word(sentence, heads), lambda account=account: account)  # type: ignore[misc]
            sentences[number] = replace(sentence, words=[replace(word, head=None) for word in sentence.words])


def _broken_word(sentence: Sentence, heads: list[int]) -> int:
    """One in a cycle, or else the second root."""
    unreached = set(range(1, len(heads))).difference(top_down(heads))
    if not unreached:
        return [word.id for word in sentence.words if word.head == 0][1]
    word = min(unreached)
    while word in unreached:
        unreached.remove(word)
        word = heads[word]
    return word


def finding_of(doubt: Doubt, item: Item, name: str) -> Finding:
    account = doubt.account()
    forms = item.forms
    return Finding(
        id=identity(item.id, forms, doubt.word, doubt.kind, account.annotation),
        kind=doubt.kind,
        score=doubt.score,
        sentence=doubt.sentence,
        sent_id=name,
        word=doubt.word,
        form=forms[doubt.word - 1] if 0 < doubt.word <= len(forms) else "",  # a later pack may have joined it
        file=item.file,
        line=line_of(item, doubt.word),
        reasons=account.reasons,
        suggestion=account.suggestion,
        bracket=account.bracket,
        rules=list(account.rules),
    )
