"""Working out the entry that makes the wanted sentences of a run, and still says all that the user had said."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from ...treebanks.model.editor import Editor
from ...treebanks.model.sentences import Sentence, comment_key
from .changes import ARC, Change, current, differences, values_of
from .cuts import Cut
from .entries import TEXT, Correction, Dismissal, spelled_arcs
from .graphs import StoredGraph
from .runs import Part, Reviser

_ROUNDS = 2  # a corrected tag may bring other features, which then need their own change


def covering(entry: Correction, before: Sentence, wanted: Sentence, reviser: Reviser) -> Correction:
    """The entry with the wanted values for all that it names, and with whatever else it takes to get them."""
    editor = Editor(wanted)
    goals = [values_of(editor, word.id) for word in wanted.words]
    changes = {}
    for change in entry.changes:
        names = list(change.values())
        changes[change.word] = change.with_values(dict.fromkeys(names) | current(goals[change.word - 1], names))
    entry = replace(entry, words=wanted.forms, arcs=spelled_arcs(wanted), graph=entry.graph and StoredGraph.of(wanted))
    for old, new in zip(before.words, wanted.words):
        if (old.head, old.deprel) != (new.head, new.deprel):
            arc = current(goals[new.id - 1], list(ARC))
            changes[new.id] = changes.get(new.id, Change(word=new.id)).with_values(arc)
    for _ in range(_ROUNDS):
        result = _with_changes(entry, changes).apply(before, reviser.retag, only_changes=True)
        got = Editor(result)
        for word, goal in enumerate(goals, 1):
            if missing := differences(values_of(got, word), goal):
                changes[word] = changes.get(word, Change(word=word)).with_values(missing)
    return replace(_with_changes(entry, changes), comments=comments_for(wanted, before, list(entry.comments)))


def _with_changes(entry: Correction, changes: dict[int, Change]) -> Correction:
    return replace(entry, changes=[change for _, change in sorted(changes.items()) if change.values()])


def comments_for(wanted: Sentence, before: Sentence, keys: Sequence[str]) -> dict[str, list[str]]:
    """The wanted lines for these keys, and for those that differ. The text follows the words by itself."""
    old, new = _by_key(before), _by_key(wanted)
    differing = [key for key in old | new if old.get(key) != new.get(key)]
    if TEXT in old and TEXT in new:
        differing = [key for key in differing if key != TEXT]
    return {key: new.get(key, []) for key in [*keys, *differing]}


def _by_key(sentence: Sentence) -> dict[str, list[str]]:
    lines: dict[str, list[str]] = {}
    for comment in sentence.comments:
        lines.setdefault(comment_key(comment), []).append(comment)
    return lines


def after_cut(parts: Sequence[Part], cut: Cut, reviser: Reviser) -> list[Correction]:
    """The entries of a run's sentences after one more cut, which is made in the sentences as the user sees them."""
    befores = cut.made_in([part.before for part in parts])
    wanted = cut.made_in([part.after for part in parts])
    entries = _moved([part.entry for part in parts], cut, len(wanted))
    if cut.do == "split-sentence":
        entries[cut.sentence].id = cut.id
    return [covering(entry, before, after, reviser) for entry, before, after in zip(entries, befores, wanted)]


def _moved(entries: list[Correction], cut: Cut, count: int) -> list[Correction]:
    """Each change has the word that its own has become. Its values are yet to follow."""
    lengths = [len(entry.words) for entry in entries]
    changes: defaultdict[int, dict[int, Change]] = defaultdict(dict)
    dismissed: defaultdict[int, list[Dismissal]] = defaultdict(list)
    origins: defaultdict[int, dict[int, Correction]] = defaultdict(dict)
    for number, entry in enumerate(entries, 1):
        places = [cut.moved(number, word, lengths) for word in range(1, len(entry.words) + 1)]
        for sentence, _ in filter(None, places):
            origins[sentence][number] = entry
        for change in entry.changes:
            if place := places[change.word - 1]:
                sentence, word = place
                changes[sentence][word] = changes[sentence].get(word, Change(word=word)).with_values(change.values())
        for dismissal in entry.dismissed:
            if place := places[dismissal.word - 1]:
                dismissed[place[0]].append(replace(dismissal, word=place[1]))
    moved = [_of_several(list(origins[sentence].values())) for sentence in range(1, count + 1)]
    if cut.do == "split-sentence":
        first, second = moved[cut.sentence - 1 : cut.sentence + 1]
        first.status = second.status = None if first.status == "done" else first.status
        second.note = ""
        second.comments = {}
    for sentence, entry in enumerate(moved, 1):
        entry.changes = list(changes[sentence].values())
        entry.dismissed = dismissed[sentence]
    return moved


def _of_several(entries: list[Correction]) -> Correction:
    """What is said of a sentence as a whole, when these become one."""
    if len(entries) == 1:
        return replace(entries[0])
    return replace(
        entries[0],
        status="doubtful" if any(entry.status == "doubtful" for entry in entries) else None,
        note=" ".join(dict.fromkeys(entry.note for entry in entries if entry.note)),
        comments={key: [] for entry in entries for key in entry.comments},
        graph=next((entry.graph for entry in entries if entry.graph), None),
    )
