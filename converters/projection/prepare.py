"""The prepare stage: changes to the phrase tree before heads are found."""

import os
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from ...treebanks.formats.styles import CODE, ID, Style, role_in
from ...treebanks.model.labels import split_label, split_pattern
from ...treebanks.model.trees import EMPTY, EMPTY_TAG, METADATA, WORD, Leaf, Phrase, escape
from ...treebanks.patterns import Facts, FormTests
from .. import provenance
from ..packs.syntax import PrepareStep
from ..provenance import Note, Origin
from .recutting import Joiner, Splitter, changed, mark_multiword_tokens

Node = Phrase | Leaf
Children = list[Node]
Change = Callable[[Children, Counter[Note]], Children]
# Each kind of step: the keys that it needs, and those that it may have besides `parent`.
_KINDS = {
    "drop": ([], ["word", "child"]),
    "rename": (["to"], ["word", "child"]),
    "mark": (["with"], ["word", "child"]),
    "split-lemma": ([], ["word"]),
    "split": (["into"], []),
    "join": ([], ["with", "remove", "tag"]),
    "empty": ([], []),
}
_ALSO_FOR_PHRASES = ("drop", "rename", "mark")


class _Step(NamedTuple):
    applies_under: Callable[[str], bool] | None
    change: Change | Joiner
    origin: Origin


def _for_each(kind: type[Node], selected: Callable[[Node], bool], change: Callable[[Node], Node]) -> Change:
    """Change the selected children of one kind. Leaves repeat, so each is settled once."""
    if kind is Phrase:
        return lambda children, _: [change(c) if type(c) is Phrase and selected(c) else c for c in children]
    settled = lru_cache(maxsize=1 << 15)(lambda leaf: change(leaf) if selected(leaf) else None)
    return lambda children, _: [c if type(c) is Phrase else settled(c) or c for c in children]


class Preparer:
    """Runs the steps in file order: first on the phrases, going down the tree, and then on the leaves."""

    def __init__(self, steps: list[PrepareStep], facts: Facts) -> None:
        self._facts, self._vocabulary = facts, facts.vocabulary
        self._word_facts = lru_cache(maxsize=1 << 15)(lambda leaf: facts.of_word(leaf.form, leaf.label))
        self._splits = any(step.split for step in steps)
        self._on_phrases: list[_Step] = []
        self._on_leaves: list[_Step] = []
        for step in steps:
            name = _kind_of(step)
            if name in _ALSO_FOR_PHRASES and not step.word:
                self._on_phrases.append(self._compile(step, name, Phrase))
            if step.word or not step.child:
                self._on_leaves.append(self._compile(step, name, Leaf))

    def __call__(self, root: Phrase, notes: Counter[Note], fired: list[Origin] | None = None) -> Phrase:
        """A changed copy of the tree. `fired` gets a step each time that it changes a phrase."""
        above = Phrase("", [root])
        phrases = [above]
        for phrase in phrases:
            for step in self._on_phrases:
                _run(step, [phrase], notes, fired)
            children, phrase.children = phrase.children, []
            for child in children:
                if type(child) is Phrase:
                    phrases.append(child := Phrase(child.label, child.children))
                phrase.children.append(child)
        for step in self._on_leaves:
            _run(step, phrases, notes, fired)
        if self._splits:
            mark_multiword_tokens(above)
        return above.children[0] if above.children else above  # type: ignore[return-value]

    def _labels(self, patterns: list[str] | None) -> Callable[[str], bool]:
        """These are the treebank's own labels, which the pack need not declare."""
        spelled = self._vocabulary.labels(patterns or [])
        return lru_cache(maxsize=1 << 12)(lambda label: not spelled or self._vocabulary.matches(label, spelled))

    def _word(self, tests: FormTests) -> Callable[[Node], bool]:
        mask, wanted = self._facts.compile(tests, checked=False)
        return lambda node: isinstance(node, Leaf) and self._word_facts(node) & mask == wanted

    def _selector(self, step: PrepareStep, patterns: list[str] | None) -> Callable[[Node], bool]:
        has_label, is_child = self._labels(patterns), self._labels(step.child)
        is_word = self._word(step.word) if step.word else None
        return lambda node: (
            has_label(node.label)
            and (is_word is None or is_word(node))
            and (not step.child or (isinstance(node, Phrase) and any(is_child(c.label) for c in node.children)))
        )

    def _compile(self, step: PrepareStep, name: str, kind: type[Node]) -> _Step:
        change = getattr(self, "_" + name.replace("-", "_"))(step, kind)
        return _Step(self._labels(step.parent) if step.parent else None, change, _origin(step))

    def _tag(self, tag: str | None) -> str | None:
        return tag and self._vocabulary.new_label(tag, "tags")

    def _drop(self, step: PrepareStep, kind: type[Node]) -> Change:
        selected, name = self._selector(step, step.drop), _origin(step).name

        def change(children: Children, notes: Counter[Note]) -> Children:
            kept = []
            for node in children:
                if isinstance(node, kind) and selected(node):
                    leaves = [node] if isinstance(node, Leaf) else node.leaves()
                    notes.update(_note_of_dropped(leaf, name) for leaf in leaves)
                else:
                    kept.append(node)
            return kept

        return change

    def _rename(self, step: PrepareStep, kind: type[Node]) -> Change:
        selected, vocabulary = self._selector(step, step.rename), self._vocabulary
        separator, patterns = vocabulary.separator, vocabulary.labels(step.rename or [])
        new = split_pattern(vocabulary.new_label(step.to or "", "tags", "phrases"), separator)

        @lru_cache(maxsize=1 << 12)
        def renamed(label: str) -> str:
            """What the pattern names is replaced; other functions and the indices stay."""
            old = split_label(label, separator)
            named = split_pattern(next(p for p in patterns if vocabulary.matches(label, (p,))), separator).functions
            functions = dict.fromkeys([*new.functions, *(f for f in old.functions if f not in named)])
            category = old.category if new.category == "*" else new.category
            return old._replace(category=category, functions=tuple(functions)).join(separator)

        def rename(node: Node) -> Node:
            label = renamed(node.label)
            if isinstance(node, Phrase):
                return Phrase(label, node.children)
            role = node.role
            if {node.label, label} & {EMPTY_TAG, CODE, ID}:  # these tags say what a leaf is
                role = role_in(Style.WITH_IDS, label, node.word)
            return changed(node, label=label, xpos=None, role=role)

        return _for_each(kind, selected, rename)

    def _mark(self, step: PrepareStep, kind: type[Node]) -> Change:
        selected, separator = self._selector(step, step.mark), self._vocabulary.separator
        added = split_pattern(self._vocabulary.new_label(step.with_ or "", "tags", "phrases"), separator)
        if added.category != "*":
            step.place.fail(f"`with` takes a function, such as {separator}{added.category}")

        def mark(node: Node) -> Node:
            old = split_label(node.label, separator)
            label = old._replace(functions=(*old.functions, *added.functions)).join(separator)
            if isinstance(node, Phrase):
                return Phrase(label, node.children)
            return changed(node, label=label, xpos=getattr(node, "xpos", None) or node.label)

        return _for_each(kind, selected, mark)

    def _split_lemma(self, step: PrepareStep, kind: type[Node]) -> Change:
        separator = step.split_lemma or ""

        def split(leaf: Node) -> Node:
            """Of several separators, take the one that leaves the word and the lemma most alike."""
            assert isinstance(leaf, Leaf)
            form = leaf.form
            cuts = [i for i in range(1, len(form) - len(separator)) if form.startswith(separator, i)]
            if not cuts or leaf.role != WORD:
                return leaf
            word, lemma = max(((form[:i], form[i + len(separator) :]) for i in cuts), key=_likeness)
            return changed(leaf, word=escape(word), lemma=lemma)

        return _for_each(kind, self._selector(step, None), split)

    def _split(self, step: PrepareStep, _: type[Node]) -> Change:
        parts = [(str(part.form or ""), self._tag(part.tag)) for part in step.into or []]
        if len(parts) < 2 or sum(not form for form, _ in parts) > 1:
            step.place.fail("`into` needs two parts or more, and at most one of them without a `form`")
        return Splitter(self._word(step.split or FormTests()), parts, self._vocabulary.fold)

    def _join(self, step: PrepareStep, _: type[Node]) -> Joiner:
        parts = step.join or []
        if len(parts) < 2:
            step.place.fail("`join` needs a list of two words or more, as in [{tag: A}, {tag: B}]")
        return Joiner(
            tests=[self._word(part) for part in parts],
            between=step.with_ or "",
            remove=step.remove or "",
            tag=self._tag(step.tag),
            across_phrases=any(part.starts or part.ends for part in parts),
        )

    def _empty(self, step: PrepareStep, kind: type[Node]) -> Change:
        def silence(leaf: Node) -> Node:
            return changed(leaf, role=EMPTY) if isinstance(leaf, Leaf) and leaf.role == WORD else leaf

        return _for_each(kind, self._word(step.empty or FormTests()), silence)


def _run(step: _Step, phrases: list[Phrase], notes: Counter[Note], fired: list[Origin] | None) -> None:
    """The first of the phrases is above all the others."""
    applies_under, change, origin = step
    if isinstance(change, Joiner):
        joins = change.join_under(phrases[0], applies_under, notes)
        if fired is not None:
            fired += [origin] * joins
        return
    for phrase in phrases:
        if applies_under is None or applies_under(phrase.label):
            before, phrase.children = phrase.children, change(phrase.children, notes)
            if fired is not None and list(map(id, before)) != list(map(id, phrase.children)):
                fired.append(origin)


def _origin(step: PrepareStep) -> Origin:
    return Origin.at("prepare", step.name, step.place)


def _kind_of(step: PrepareStep) -> str:
    keys = {key for key, _ in step.given()} - {"name", "why", "before", "after", "parent"}
    kinds = [kind for kind in _KINDS if kind in keys]
    if len(kinds) != 1:
        step.place.fail(f"a step needs exactly one of: {', '.join(_KINDS)}")
    needed, optional = _KINDS[kinds[0]]
    if missing := set(needed) - keys:
        step.place.fail(f"`{kinds[0]}` needs the key `{missing.pop()}`; add it")
    if surplus := keys - {*kinds, *needed, *optional}:
        step.place.fail(f"`{min(surplus)}` does not go with `{kinds[0]}`; remove it")
    return kinds[0]


def _note_of_dropped(leaf: Leaf, rule: str) -> Note:
    if leaf.role == METADATA:
        return provenance.METADATA, leaf.label
    return (provenance.DROPPED, rule) if leaf.role == WORD else (provenance.EMPTIES, "")


def _likeness(pair: tuple[str, str]) -> tuple[int, int]:
    word, lemma = pair
    return len(os.path.commonprefix([word.casefold(), lemma.casefold()])), -abs(len(word) - len(lemma))
