"""The prepare stage: changes to the phrase tree before heads are found."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from operator import is_not
from typing import NamedTuple

from msgspec.structs import replace

from ...treebanks.formats.styles import CODE, ID, Style, role_in
from ...treebanks.model.labels import split_label, split_pattern
from ...treebanks.model.trees import EMPTY, EMPTY_TAG, WORD, Leaf, Phrase, Tree
from ...treebanks.patterns.profiles import Profile, Profiler
from ...treebanks.patterns.syntax import FormTests
from ...treebanks.support.memo import memoized
from ..packs.syntax.phrases import PrepareStep
from ..provenance import Note, Origin
from ..rewriting.tags import TagTable
from .children import Dropper, EachNode, Leaves, Node, Test
from .metadata import MetadataMover
from .next_words import NextJoiner
from .recutting import Joiner, Splitter, changed, mark_multiword_tokens, unplaced
from .respelling import Respell, TakeApart, split_lemma
from .steps import kind_of, origin_of

Change = EachNode | Dropper | Splitter | Joiner | NextJoiner
_ALSO_FOR_PHRASES = ("drop", "rename", "mark")
_FOR_WHOLE_TREES = ("to-comment", "to-misc", "join-trees", "start-document")


class _Step(NamedTuple):
    applies_under: Callable[[str], bool] | None
    change: Change
    origin: Origin
    needs: list[Callable[[Leaf], bool]]  # a step on leaves changes nothing unless each of these holds for some leaf


class Preparer:
    """Runs the steps in file order: first on the phrases, going down the tree, and then on the leaves.

    The last steps often need nothing but the leaf. `on_leaf` runs those, so that its result can be kept for each leaf.
    """

    def __init__(self, steps: list[PrepareStep], profiler: Profiler, tags: TagTable) -> None:
        self._profiler = profiler
        self.vocabulary = profiler.vocabulary
        self._tags = tags
        self._comments: tuple[str, ...] = ()  # of the tree at hand, where a test may depend on them
        self._profile = lru_cache(maxsize=1 << 15)(self._find_profile)
        self._leaf_after_last_steps: Callable[[Leaf], Leaf] = memoized(lambda leaf: self.on_leaf(leaf)[0])
        self.splits = any(step.into for step in steps)
        self._on_phrases: list[_Step] = []
        self._on_leaves: list[_Step] = []
        for step in steps:
            name = kind_of(step)
            if name in _FOR_WHOLE_TREES:
                continue
            if name in _ALSO_FOR_PHRASES and not step.word:
                self._on_phrases.append(self._compile(step, name, Phrase))
            if step.word or not step.child:
                self._on_leaves.append(self._compile(step, name, Leaf))
        self.metadata = MetadataMover([step for step in steps if step.to_comment or step.to_misc], self.labels)
        self._reads_comments = bool(profiler.first_test_of(["comment"])) or tags.reads_comments
        if not self._reads_comments:
            self._on_leaves = [step._replace(needs=list(map(memoized, step.needs))) for step in self._on_leaves]
        self._on_each_leaf: list[tuple[EachNode, Origin]] = []
        while self._on_leaves and not (self.splits or self._reads_comments):
            applies_under, change, origin, _ = self._on_leaves[-1]
            if applies_under or not isinstance(change, EachNode):
                break
            self._on_each_leaf.insert(0, (change, origin))
            self._on_leaves.pop()
        self._phrase_steps_under = lru_cache(maxsize=1 << 12)(self._find_phrase_steps)

    def __call__(self, tree: Tree) -> Tree:
        """The tree after all the steps."""
        prepared = self.on_tree(tree, Counter(), [])
        if prepared is not tree and not self._on_each_leaf:
            return Tree(prepared.root)
        phrases = _copied(prepared.root)
        last_steps = self._leaf_after_last_steps
        for phrase in phrases:
            phrase.children = [last_steps(node) if isinstance(node, Leaf) else node for node in phrase.children]
        return Tree(phrases[0])

    def on_tree(self, tree: Tree, notes: Counter[Note], fired: list[Origin]) -> Tree:
        """The tree is not changed, but copied if need be. `fired` gets a step each time that it changes a phrase."""
        if self.metadata:
            root = _copied(tree.root)[0]
            tree = replace(tree, root=root, comments=self.metadata(root, tree.comments, notes, fired))
        above = Phrase("", [tree.root])
        if not (self._on_leaves or (self._on_phrases and self._changes_a_phrase(above))):
            return tree
        self._comments = tuple(tree.comments) if self._reads_comments else ()

        def run_phrase_steps(phrase: Phrase) -> None:
            for step in self._phrase_steps_under(phrase.label):
                _run(step, [phrase], notes, fired)

        phrases = _copied(above, run_phrase_steps if self._on_phrases else None)
        if self._on_leaves:
            self._run_leaf_steps(phrases, notes, fired)
        return replace(tree, root=phrases[0].children[0] if phrases[0].children else phrases[0])

    def _run_leaf_steps(self, phrases: list[Phrase], notes: Counter[Note], fired: list[Origin]) -> None:
        """Most steps concern few leaves, and each leaf's answer is kept. So only those leaves' phrases are visited."""
        leaves = Leaves(phrases)
        for step in self._on_leaves:
            if not leaves.have(step.needs):
                continue
            changes = len(fired)
            if isinstance(step.change, Joiner | NextJoiner):
                fired += [step.origin] * step.change.join_under(phrases[0], step.applies_under, notes)
            else:
                _run(step, leaves.phrases_with(step.needs[0]), notes, fired)
            if len(fired) > changes:
                if isinstance(step.change, NextJoiner):  # it builds the phrases anew
                    phrases[:] = _copied(phrases[0])
                leaves = Leaves(phrases)
        if self.splits and any(getattr(leaf, "part_of", None) for leaf in leaves.leaves):
            mark_multiword_tokens(phrases[0])

    def on_leaf(self, leaf: Leaf) -> tuple[Leaf, list[Origin]]:
        """The leaf after the last steps, and those that changed it."""
        fired = []
        node: Node = leaf
        for change, origin in self._on_each_leaf:
            if change.has_label(node.label) and (result := change.on(node)) is not node:
                node = result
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
                for _, change, _, _ in steps_under(phrase.label):
                    if not isinstance(change, EachNode) or any(map(change.changes, below)):
                        return True
        return False

    def _find_profile(self, leaf: Leaf, comments: tuple[str, ...]) -> Profile:
        word = leaf.as_word()
        profile = self._profiler.of_word(word, leaf.label) | self._profiler.of_comments(list(comments))
        return self._tags.seen(profile, word, comments)

    def labels(self, patterns: list[str] | None) -> Callable[[str], bool]:
        """These are the treebank's own labels, which the pack need not declare."""
        spelled = self.vocabulary.labels(patterns or [])
        return memoized(lambda label: not spelled or self.vocabulary.matches(label, spelled))

    def word(self, tests: FormTests, sees_tags: bool = True) -> Callable[[Node], bool]:
        test = self._profiler.compile(tests, declared_labels=False, before_tags=not sees_tags)
        return lambda node: isinstance(node, Leaf) and test.holds(self._profile(unplaced(node), self._comments))

    def _further_tests(self, step: PrepareStep) -> Test:
        """Those under `word` and `child`."""
        is_child = self.labels(step.child)
        is_word = self.word(step.word, step.sees_tags) if step.word else None
        return lambda node: (
            (is_word is None or is_word(node))
            and (not step.child or (isinstance(node, Phrase) and any(is_child(c.label) for c in node.children)))
        )

    def _each(
        self, step: PrepareStep, kind: type[Node], patterns: list[str] | None, change: Callable[[Node], Node]
    ) -> EachNode:
        return EachNode(kind, self.labels(patterns), self._further_tests(step), change)

    def _compile(self, step: PrepareStep, name: str, kind: type[Node]) -> _Step:
        compilers: dict[str, Callable[[PrepareStep, type[Node]], Change]] = {
            "drop": self._drop,
            "rename": self._rename,
            "mark": self._mark,
            "take-apart": self._take_apart,
            "respell": self._respell,
            "split-lemma": self._split_lemma,
            "split": self._split,
            "join": self._join,
            "join-next": self._join_next,
            "empty": self._empty,
        }
        change = compilers[name](step, kind)
        return _Step(self.labels(step.parent) if step.parent else None, change, origin_of(step), _needs(change, step))

    def _tag(self, tag: str | None) -> str | None:
        return tag and self.vocabulary.new_label(tag, "tags")

    def _drop(self, step: PrepareStep, kind: type[Node]) -> Change:
        has_label = self.labels(step.drop)
        passes = self._further_tests(step)
        return Dropper(
            lambda node: isinstance(node, kind) and has_label(node.label) and passes(node), origin_of(step).name
        )

    def _rename(self, step: PrepareStep, kind: type[Node]) -> Change:
        vocabulary = self.vocabulary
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
            xpos = node.xpos
            if xpos and vocabulary.matches(xpos, patterns):
                xpos = renamed(xpos)
            return changed(node, label=label, xpos=xpos, role=role)

        return self._each(step, kind, step.rename, rename)

    def _mark(self, step: PrepareStep, kind: type[Node]) -> Change:
        return self._each(step, kind, step.mark, self._marker(step.with_ or "", step))

    def _marker(self, function: str, step: PrepareStep) -> Callable[[Node], Node]:
        separator = self.vocabulary.separator
        added = split_pattern(self.vocabulary.new_label(function, "tags", "phrases"), separator)
        if added.category != "*":
            step.place.fail(f"a mark is a function, such as {separator}{added.category}")

        @memoized
        def marked(label: str) -> str:
            old = split_label(label, separator)
            return old._replace(functions=(*old.functions, *added.functions)).join(separator)

        def mark(node: Node) -> Node:
            label = marked(node.label)
            if isinstance(node, Phrase):
                return Phrase(label, node.children)
            return changed(node, label=label, xpos=node.xpos or node.label)

        return mark

    def _on_words(self, step: PrepareStep, change: Callable[[Leaf], Leaf]) -> Change:
        return self._each(step, Leaf, None, change)  # type: ignore[arg-type]

    def _take_apart(self, step: PrepareStep, _: type[Node]) -> Change:
        return self._on_words(step, TakeApart(step, self.vocabulary))

    def _respell(self, step: PrepareStep, _: type[Node]) -> Change:
        return self._on_words(step, Respell(step.respell or {}, step.of))

    def _split_lemma(self, step: PrepareStep, _: type[Node]) -> Change:
        return self._on_words(step, partial(split_lemma, step.split_lemma or ""))

    def _parts(self, step: PrepareStep) -> list[tuple[str, str | None]]:
        return [(str(part.form or ""), self._tag(part.tag)) for part in step.into or []]

    def _split(self, step: PrepareStep, _: type[Node]) -> Change:
        parts = self._parts(step)
        if len(parts) < 2 or sum(not form for form, _ in parts) > 1:
            step.place.fail("`into` needs two parts or more, and at most one of them without a `form`")
        return Splitter(self.word(step.split or FormTests(), step.sees_tags), parts, self.vocabulary.fold)

    def _join(self, step: PrepareStep, _: type[Node]) -> Joiner:
        parts = step.join or []
        if len(parts) < 2:
            step.place.fail("`join` needs a list of two words or more, as in [{tag: A}, {tag: B}]")
        if step.into and (len(step.into) != len(parts) or step.tag or step.like or step.marked):
            step.place.fail("here `into` needs a part for each word, and does not go with `tag`, `like` or `marked`")
        return Joiner(
            parts=self._parts(step),
            tests=[self.word(part, step.sees_tags) for part in parts],
            between=step.with_ or "",
            remove=step.remove or "",
            tag=self._tag(step.tag),
            like_last=step.like == "last",
            mark=self._marker(step.marked, step) if step.marked else None,
            across_phrases=any(part.starts or part.ends for part in parts),
        )

    def _join_next(self, step: PrepareStep, _: type[Node]) -> NextJoiner:
        return NextJoiner(
            self.word(step.join_next or FormTests(), step.sees_tags), self._further_tests(step), step.with_ or ""
        )

    def _empty(self, step: PrepareStep, kind: type[Node]) -> Change:
        def silence(leaf: Node) -> Node:
            return changed(leaf, role=EMPTY) if isinstance(leaf, Leaf) and leaf.role == WORD else leaf

        return EachNode(kind, self.labels(None), self.word(step.empty or FormTests(), step.sees_tags), silence)


def _needs(change: Change, step: PrepareStep) -> list[Callable[[Leaf], bool]]:
    """A change may fail, so it is not tried on a leaf that `parent` might spare."""
    if isinstance(change, Joiner):
        return change.tests
    if isinstance(change, Splitter | NextJoiner):
        return [change.selected]
    return [change.changes if isinstance(change, EachNode) and not step.parent else change.selects]


def _copied(root: Phrase, visit: Callable[[Phrase], None] | None = None) -> list[Phrase]:
    """The phrases of a copy, each before those inside it. `visit` may change one's children before they are copied."""
    phrases = [Phrase(root.label, root.children)]
    for phrase in phrases:
        if visit:
            visit(phrase)
        children, phrase.children = phrase.children, []
        for child in children:
            if type(child) is Phrase:
                child = Phrase(child.label, child.children)
                phrases.append(child)
            phrase.children.append(child)
    return phrases


def _run(step: _Step, phrases: list[Phrase], notes: Counter[Note], fired: list[Origin]) -> None:
    applies_under, change, origin, _ = step
    assert not isinstance(change, Joiner | NextJoiner)
    for phrase in phrases:
        if applies_under is None or applies_under(phrase.label):
            before, phrase.children = phrase.children, change(phrase.children, notes)
            if len(before) != len(phrase.children) or any(map(is_not, before, phrase.children)):
                fired.append(origin)
