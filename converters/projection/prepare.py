"""The prepare stage: changes to the phrase tree before heads are found."""

import os
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from operator import is_not
from typing import NamedTuple

from ...treebanks.formats.styles import CODE, ID, Style, role_in
from ...treebanks.model.labels import split_label, split_pattern
from ...treebanks.model.trees import EMPTY, EMPTY_TAG, METADATA, WORD, Leaf, Phrase, Tree, escape
from ...treebanks.patterns.profiles import Profile, Profiler
from ...treebanks.patterns.syntax import FormTests
from .. import provenance
from ..packs.syntax.phrases import PrepareStep
from ..provenance import Note, Origin
from ..rewriting.tags import TagTable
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
    change: "Change | Joiner"
    origin: Origin


class _EachNode:
    """A step that changes each selected child of one kind by itself."""

    def __init__(self, kind: type[Node], selected: Callable[[Node], bool], change: Callable[[Node], Node]) -> None:
        self._kind = kind
        self._selected = selected
        self._change = change

    def on(self, node: Node) -> Node:
        return self._change(node) if isinstance(node, self._kind) and self._selected(node) else node

    def __call__(self, children: Children, _: Counter[Note]) -> Children:
        return list(map(self.on, children))


class Preparer:
    """Runs the steps in file order: first on the phrases, going down the tree, and then on the leaves.

    The last steps often need nothing but the leaf. `on_leaf` runs those, so that its result can be kept for each leaf.
    """

    def __init__(self, steps: list[PrepareStep], profiler: Profiler, tags: TagTable) -> None:
        self._profiler = profiler
        self._vocabulary = profiler.vocabulary
        self._tags = tags
        self._comments: tuple[str, ...] = ()  # of the tree at hand, where a test may depend on them
        self._profile = lru_cache(maxsize=1 << 15)(self._find_profile)
        self.splits = any(step.split for step in steps)
        self._on_phrases: list[_Step] = []
        self._on_leaves: list[_Step] = []
        for step in steps:
            name = _kind_of(step)
            if name in _ALSO_FOR_PHRASES and not step.word:
                self._on_phrases.append(self._compile(step, name, Phrase))
            if step.word or not step.child:
                self._on_leaves.append(self._compile(step, name, Leaf))
        self._reads_comments = bool(profiler.first_test_of(["comment"])) or tags.reads_comments
        self._on_each_leaf: list[tuple[_EachNode, Origin]] = []
        while self._on_leaves and not (self.splits or self._reads_comments):
            applies_under, change, origin = self._on_leaves[-1]
            if applies_under or not isinstance(change, _EachNode):
                break
            self._on_each_leaf.insert(0, (change, origin))
            self._on_leaves.pop()
        self._phrase_steps_under = lru_cache(maxsize=1 << 12)(self._find_phrase_steps)

    def __call__(self, tree: Tree) -> Tree:
        """The tree after all the steps."""
        phrases = _copied(self.on_tree(tree, Counter(), []))
        for phrase in phrases:
            phrase.children = [self.on_leaf(node)[0] if isinstance(node, Leaf) else node for node in phrase.children]
        return Tree(phrases[0])

    def on_tree(self, tree: Tree, notes: Counter[Note], fired: list[Origin]) -> Phrase:
        """The tree is not changed, but copied if need be. `fired` gets a step each time that it changes a phrase."""
        above = Phrase("", [tree.root])
        if not (self._on_leaves or (self._on_phrases and self._changes_a_phrase(above))):
            return tree.root
        self._comments = tuple(tree.comments) if self._reads_comments else ()

        def run_phrase_steps(phrase: Phrase) -> None:
            for step in self._phrase_steps_under(phrase.label):
                _run(step, [phrase], notes, fired)

        phrases = _copied(above, run_phrase_steps)
        for step in self._on_leaves:
            _run(step, phrases, notes, fired)
        if self.splits:
            mark_multiword_tokens(phrases[0])
        return phrases[0].children[0] if phrases[0].children else phrases[0]  # type: ignore[return-value]

    def on_leaf(self, leaf: Leaf) -> tuple[Leaf, list[Origin]]:
        """The leaf after the last steps, and those that changed it."""
        fired = []
        node: Node = leaf
        for change, origin in self._on_each_leaf:
            before, node = node, change.on(node)
            if node is not before:
                fired.append(origin)
        assert isinstance(node, Leaf)
        return node, fired

    def _find_phrase_steps(self, label: str) -> list[_Step]:
        return [step for step in self._on_phrases if not step.applies_under or step.applies_under(label)]

    def _changes_a_phrase(self, above: Phrase) -> bool:
        """Looking is much quicker than copying, and most trees need no change."""
        steps_under = self._phrase_steps_under
        phrases = [above]
        for phrase in phrases:
            if below := [child for child in phrase.children if type(child) is Phrase]:
                phrases += below
                for _, change, _ in steps_under(phrase.label):
                    if not isinstance(change, _EachNode) or any(change.on(child) is not child for child in below):
                        return True
        return False

    def _find_profile(self, leaf: Leaf, comments: tuple[str, ...]) -> Profile:
        word = leaf.as_word()
        profile = self._profiler.of_word(word, leaf.label) | self._profiler.of_comments(list(comments))
        return self._tags.seen(profile, word, comments)

    def _labels(self, patterns: list[str] | None) -> Callable[[str], bool]:
        """These are the treebank's own labels, which the pack need not declare."""
        spelled = self._vocabulary.labels(patterns or [])
        return lru_cache(maxsize=1 << 12)(lambda label: not spelled or self._vocabulary.matches(label, spelled))

    def _word(self, tests: FormTests) -> Callable[[Node], bool]:
        test = self._profiler.compile(tests, declared_labels=False)
        return lambda node: isinstance(node, Leaf) and test.holds(self._profile(node, self._comments))

    def _selector(self, step: PrepareStep, patterns: list[str] | None) -> Callable[[Node], bool]:
        has_label = self._labels(patterns)
        is_child = self._labels(step.child)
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
        selected = self._selector(step, step.drop)
        name = _origin(step).name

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
        selected = self._selector(step, step.rename)
        vocabulary = self._vocabulary
        separator = vocabulary.separator
        patterns = vocabulary.labels(step.rename or [])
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

        return _EachNode(kind, selected, rename)

    def _mark(self, step: PrepareStep, kind: type[Node]) -> Change:
        selected = self._selector(step, step.mark)
        separator = self._vocabulary.separator
        added = split_pattern(self._vocabulary.new_label(step.with_ or "", "tags", "phrases"), separator)
        if added.category != "*":
            step.place.fail(f"`with` takes a function, such as {separator}{added.category}")

        def mark(node: Node) -> Node:
            old = split_label(node.label, separator)
            label = old._replace(functions=(*old.functions, *added.functions)).join(separator)
            if isinstance(node, Phrase):
                return Phrase(label, node.children)
            return changed(node, label=label, xpos=node.xpos or node.label)

        return _EachNode(kind, selected, mark)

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

        return _EachNode(kind, self._selector(step, None), split)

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

        return _EachNode(kind, self._word(step.empty or FormTests()), silence)


def _copied(root: Phrase, visit: Callable[[Phrase], None] = lambda _: None) -> list[Phrase]:
    """The phrases of a copy, each before those inside it. `visit` may change one's children before they are copied."""
    phrases = [Phrase(root.label, root.children)]
    for phrase in phrases:
        visit(phrase)
        children, phrase.children = phrase.children, []
        for child in children:
            if type(child) is Phrase:
                child = Phrase(child.label, child.children)
                phrases.append(child)
            phrase.children.append(child)
    return phrases


def _run(step: _Step, phrases: list[Phrase], notes: Counter[Note], fired: list[Origin]) -> None:
    """The first of the phrases is above all the others."""
    applies_under, change, origin = step
    if isinstance(change, Joiner):
        fired += [origin] * change.join_under(phrases[0], applies_under, notes)
        return
    for phrase in phrases:
        if applies_under is None or applies_under(phrase.label):
            before, phrase.children = phrase.children, change(phrase.children, notes)
            if len(before) != len(phrase.children) or any(map(is_not, before, phrase.children)):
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
