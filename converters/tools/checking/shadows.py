"""Finding rules that can never fire.

Each finding is certain. A rule that is dead only for several reasons together goes unfound.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path

from ....treebanks.model.labels import matches_label
from ....treebanks.patterns.fields import Field
from ....treebanks.patterns.vocabulary import Vocabulary
from ....treebanks.support.arguments import require
from ....treebanks.support.errors import DataError
from ....treebanks.support.yamlfile import Place, Spec, place_of
from ...packs.loading import Pack
from ...packs.syntax.checks import Check
from ...packs.syntax.phrases import HeadLine, LabelRule
from ...packs.syntax.post import PostRule
from ...packs.syntax.tags import TagRule
from ...rewriting.annotation import Setter
from ...rewriting.tags import NODE
from .overlaps import LABEL_KEYS, Comparer, EarlierRules, KeyPath, Tests

_NO_TESTS = ("name", "why", "before", "after", "label", "set", "examples")
Finding = tuple[Place, str]


def _tests(spec: Spec, vocabulary: Vocabulary, path: KeyPath = ()) -> Tests:
    """With groups and word lists spelled out."""
    found: Tests = {}
    for key, value in spec.given():
        if key in _NO_TESTS:
            continue
        if isinstance(value, Spec):
            found |= _tests(value, vocabulary, (*path, key))
        elif isinstance(value, dict):
            found |= {(*path, key, f"field {name}"): [str(wanted)] for name, wanted in value.items()}
        elif key in ("form", "list") and (*path, "form") not in found:
            found[*path, "form"] = list(map(vocabulary.fold, vocabulary.words(value) if key == "list" else value))
        else:
            values = list(map(str, value if isinstance(value, list) else [value]))
            found[*path, key] = list(vocabulary.labels(values)) if key in (*LABEL_KEYS, "relation") else values
    return found


def _by(places: Iterable[Place], later: Place) -> str:
    lines = dict.fromkeys(f"line {place.line}" if place.file == later.file else str(place) for place in places)
    return f"{' and '.join(lines)} {'comes' if len(lines) == 1 else 'come'} first"


def _takers(earlier: EarlierRules, cases: Iterable[Tests], outputs: Iterable[Hashable]) -> list[int]:
    """The earlier rules that take each output in each case; none unless all are taken."""
    takers = []
    for case in cases:
        for output in outputs:
            taker = earlier.first_taker(case, output)
            if taker is None:
                return []
            takers.append(taker)
    return takers


def _value_by_value(tests: Tests, path: KeyPath) -> Iterator[Tests]:
    return (tests | {path: [value]} for value in tests[path])


def _shadowed(
    earlier: EarlierRules, places: list[Place], tests: Tests, outputs: Iterable[Hashable], place: Place
) -> Iterator[Finding]:
    """A rule is dead if each value of one of its tests, and each field that it sets, is taken by an earlier rule."""
    splits = [_value_by_value(tests, path) for path, values in tests.items() if "not" not in path and values[1:]]
    for cases in [iter([tests]), *splits]:
        if takers := _takers(earlier, cases, outputs):
            yield place, f"this rule can never fire, since {_by((places[n] for n in takers), place)}; move it up"
            return


def _label_rules(rules: list[LabelRule], vocabulary: Vocabulary) -> Iterator[Finding]:
    earlier = EarlierRules(Comparer(vocabulary.separator))
    places = [rule.place for rule in rules]
    for rule in rules:
        tests = _tests(rule, vocabulary)
        yield from _shadowed(earlier, places, tests, ["label"], rule.place)
        earlier.add(tests, ["label"])


def _kinds_read(rule: TagRule) -> set[str]:
    """The keys of its tests, and the kinds of field that its expressions are on."""
    parts = [part for part in (rule.word, rule.word.not_) if part]
    keys = {key for part in parts for key, _ in part.given()}
    return keys | {Field.named(name, place_of(name)).kind for part in parts for name in part.matches or {}}


def _tag_rules(rules: list[TagRule], vocabulary: Vocabulary) -> Iterator[Finding]:
    """A rule is sure to take only what it states, since there may be nothing to copy or build from.

    Tests see what the rules above have set. So once a rule sets what an earlier one tests, the same test may hold
    where it failed before, and that earlier rule shadows no more.
    """
    earlier = EarlierRules(Comparer(vocabulary.separator))
    places = [rule.place for rule in rules]
    readers: defaultdict[str, list[int]] = defaultdict(list)
    for number, rule in enumerate(rules):
        tests = _tests(rule, vocabulary)
        setter = Setter(rule.set, {NODE: rule.word}, vocabulary)
        yield from _shadowed(earlier, places, tests, sorted(setter.fields), rule.place)
        for field in setter.fields:
            for reader in readers.pop(field.kind, []):
                earlier.forget(reader)
        earlier.add(tests, setter.stated.values)
        for kind in _kinds_read(rule):
            readers[kind].append(number)


def _head_lines(lines: list[HeadLine], vocabulary: Vocabulary) -> Iterator[Finding]:
    comparer = Comparer(vocabulary.separator)
    earlier = EarlierRules(comparer)
    for line in lines:
        given = {
            ("child",): line.any or line.prefer or ["*"],
            ("not", "child"): line.not_,
            ("if", "child"): line.if_,
            ("next",): line.next,
        }
        tests: Tests = {path: list(vocabulary.labels(patterns)) for path, patterns in given.items() if patterns}
        if takers := _takers(earlier, _value_by_value(tests, ("child",)), ["head"]):
            cause = _by((lines[number].place for number in takers), line.place)
            yield line.place, f"this line can never choose a head, since {cause}; move it up"
        earlier.add(tests, ["head"])
        preferred: list[str] = []
        for pattern in line.prefer or []:
            if comparer.covers("child", preferred, vocabulary.labels([pattern])):
                cause = "an earlier label of this line covers it"
                yield line.place, f"'{pattern}' can never be chosen, since {cause}; move it forward"
            preferred += vocabulary.labels([pattern])


def _post_rules(pack: Pack, vocabulary: Vocabulary) -> Iterator[Finding]:
    """A dependency file may bring any relation."""
    if not pack.is_for_trees:
        return
    given = {pack.root_relation, pack.default_relation, *(rule.label for rule in pack.labels)}
    for rule in pack.post:
        given |= {relation for action in rule.do for relation in (action.relabel or {}).values()}
        yield from _wanting_relations(rule, given, vocabulary)
    for check in pack.checks:
        yield from _wanting_relations(check, given, vocabulary)


def _wanting_relations(rule: PostRule | Check, given: set[str], vocabulary: Vocabulary) -> Iterator[Finding]:
    for name, node in rule.match.items():
        wanted = vocabulary.relations(node.relation or [])
        if not wanted or not given.isdisjoint(wanted):
            continue
        if not any(matches_label(relation, pattern, ":") for relation in given for pattern in wanted):
            cause = f"no earlier rule gives {name} the relation {' or '.join(wanted)}"
            yield rule.place, f"'{rule.name}' can never fire, since {cause}"


def _undone_rules(pack: Pack) -> Iterator[Finding]:
    """Those that only change the enhanced graph, above a rule that starts it anew in every sentence with a root."""
    for turn, rule in enumerate(pack.post):
        is_always = not rule.unless and [list(node.given()) for node in rule.match.values()] == [
            [("relation", [pack.root_relation])]
        ]
        if is_always and rule.do[:1] and rule.do[0].new_graph:
            for earlier in pack.post[:turn]:
                if all(action.is_on_arcs or action.add_node for action in earlier.do):
                    cause = f"'{rule.name}' starts the graph anew after it; move it down"
                    yield earlier.place, f"'{earlier.name}' has no lasting effect, since {cause}"


def dead_rules(pack: Pack) -> list[DataError]:
    """Those of the pack's own folder. To override an inherited rule is no mistake."""
    vocabulary = require(pack, Pack, "pack").vocabulary()
    folder = Path(pack.settings.place.file).parent
    findings = [found for lines in pack.heads.values() for found in _head_lines(lines, vocabulary)]
    findings += _label_rules(pack.labels, vocabulary)
    findings += _post_rules(pack, vocabulary)
    findings += _undone_rules(pack)
    findings += _tag_rules(pack.tags, vocabulary)
    return [
        DataError(place.file, place.line, problem) for place, problem in findings if Path(place.file).parent == folder
    ]
