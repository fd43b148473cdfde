"""Finding rules that can never fire.

Each finding is certain. A rule that is dead only for several reasons together goes unfound.
"""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from ...treebanks.errors import DataError
from ...treebanks.labels import matches_label, matches_wildcard, split_pattern
from ...treebanks.patterns import Vocabulary
from ...treebanks.yamlfile import Place, Spec
from ..packs import Pack
from ..syntax import Fields, HeadLine, LabelRule, TagRule

_LABEL_KEYS = ("child", "parent", "grandparent", "head", "sister", "previous", "next", "tag", "phrase", "top")
_NO_TESTS = ("name", "why", "before", "after", "label", "set")
Tests = dict[tuple[str, ...], list[str]]  # by their path of keys


class _Comparer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary

    def tests(self, spec: Spec, path: tuple[str, ...] = ()) -> Tests:
        """With groups and word lists spelled out."""
        found: Tests = {}
        for key, value in spec.given():
            if isinstance(value, Spec) and key not in _NO_TESTS:
                found |= self.tests(value, (*path, key))
            elif key in ("form", "list") and (*path, "form") not in found:
                found[*path, "form"] = list(
                    map(self._vocabulary.fold, self._vocabulary.words(value) if key == "list" else value)
                )
            elif key not in _NO_TESTS:
                values = list(map(str, value if isinstance(value, list) else [value]))
                found[*path, key] = (
                    list(self._vocabulary.labels(values)) if key in (*_LABEL_KEYS, "relation") else values
                )
        return found

    def covers(self, key: str, wide: Iterable[str], narrow: Iterable[str]) -> bool:
        """Whether all that `narrow` matches, `wide` matches too."""
        return all(any(self._covers_one(key, a, b) for a in wide) for b in narrow)

    def _covers_one(self, key: str, wide: str, narrow: str) -> bool:
        if key not in (*_LABEL_KEYS, "relation"):
            return wide == narrow
        a, b = (split_pattern(own, ":" if key == "relation" else self._vocabulary.separator) for own in (wide, narrow))
        return matches_wildcard(b.category, a.category) and set(a.functions) <= set(b.functions)

    def implied(self, wide: Tests, narrow: Tests) -> bool:
        return all(
            path in narrow and self.covers(path[-1], *[values, narrow[path]][:: -1 if "not" in path else 1])
            for path, values in wide.items()
        )


def _by(places: Iterable[Place], own: Place) -> str:
    lines = dict.fromkeys(f"line {place.line}" if place.file == own.file else str(place) for place in places)
    return f"{' and '.join(lines)} come{'s' * (len(lines) == 1)} first"


def _outputs(rule: LabelRule | TagRule) -> set[str]:
    fields = rule.set if isinstance(rule, TagRule) else Fields(upos=rule.label)
    return {*(key for key in ("upos", "xpos", "lemma") if getattr(fields, key)), *fields.features, *fields.misc}


def _first_match_rules(rules: Sequence[LabelRule | TagRule], comparer: _Comparer) -> Iterator[tuple[Place, str]]:
    """A rule is dead if each value of one of its tests, and each field that it sets, is taken by an earlier rule."""
    tests = [comparer.tests(rule) for rule in rules]
    for i, (rule, own) in enumerate(zip(rules, tests)):
        for cases in [
            [own],
            *([own | {path: [v]} for v in values] for path, values in own.items() if "not" not in path and values[1:]),
        ]:
            takers = [
                next(
                    (
                        r
                        for r, theirs in zip(rules[:i], tests)
                        if output in _outputs(r) and comparer.implied(theirs, case)
                    ),
                    None,
                )
                for case in cases
                for output in _outputs(rule)
            ]
            if all(takers):
                yield (
                    rule.place,
                    f"this rule can never fire, since {_by((r.place for r in takers if r), rule.place)}; move it up",
                )
                break


def _head_lines(lines: list[HeadLine], comparer: _Comparer, vocabulary: Vocabulary) -> Iterator[tuple[Place, str]]:
    def spelled(patterns: list[str] | None) -> tuple[str, ...]:
        return vocabulary.labels(patterns or [])

    for i, line in enumerate(lines):
        earlier = [
            other
            for other in lines[:i]
            if comparer.covers("child", spelled(line.not_), spelled(other.not_))
            and other.next in (None, line.next)
            and (not other.if_ or (line.if_ and comparer.covers("child", spelled(other.if_), spelled(line.if_))))
        ]
        takers = [
            next((o for o in earlier if comparer.covers("child", spelled(o.any or o.prefer or ["*"]), [pattern])), None)
            for pattern in spelled(line.any or line.prefer or ["*"])
        ]
        if all(takers):
            yield (
                line.place,
                "this line can never choose a head, since "
                f"{_by((o.place for o in takers if o), line.place)}; move it up",
            )
        for k, pattern in enumerate(line.prefer or []):
            if comparer.covers("child", spelled((line.prefer or [])[:k]), spelled([pattern])):
                yield (
                    line.place,
                    f"'{pattern}' can never be chosen, since an earlier label of this line covers it; move it forward",
                )


def _post_rules(pack: Pack, vocabulary: Vocabulary) -> Iterator[tuple[Place, str]]:
    given = {pack.root_relation, pack.default_relation, *(rule.label for rule in pack.labels)}
    for rule in pack.post:
        given |= {relation for action in rule.do for relation in (action.relabel or {}).values()}
        for name, node in rule.match.items():
            wanted = vocabulary.relations(node.relation or [])
            if wanted and not any(matches_label(relation, pattern, ":") for relation in given for pattern in wanted):
                yield (
                    rule.place,
                    f"'{rule.name}' can never fire, since no earlier rule gives {name} "
                    f"the relation {' or '.join(wanted)}",
                )


def dead_rules(pack: Pack) -> list[DataError]:
    """Those of the pack's own folder. To override an inherited rule is no mistake."""
    vocabulary = pack.vocabulary()
    comparer, folder = _Comparer(vocabulary), Path(pack.settings.place.file).parent
    findings: list[Any] = [found for lines in pack.heads.values() for found in _head_lines(lines, comparer, vocabulary)]
    findings += [
        *_first_match_rules(pack.labels, comparer),
        *_post_rules(pack, vocabulary),
        *_first_match_rules(pack.tags, comparer),
    ]
    return [
        DataError(place.file, place.line, problem) for place, problem in findings if Path(place.file).parent == folder
    ]
