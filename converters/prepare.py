"""The prepare stage: changes to the phrase tree before heads are found."""

import os
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from ..treebanks.labels import split_label, split_pattern
from ..treebanks.patterns import Facts, FormTests
from ..treebanks.sentences import UNSET
from ..treebanks.trees import Leaf, Phrase, escape
from .provenance import DROPPED, JOINED, SPLIT, Note, Origin
from .syntax import PrepareStep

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


class Prepared(Leaf, frozen=True):
    """A leaf that a step has changed."""

    lemma: str = UNSET
    xpos: str | None = None  # the tag without the functions that `mark` added
    empty: bool = False
    token: tuple[str, int] | None = None  # on the first part of a split word: that word, and the number of parts

    def is_empty(self, historical: bool = False) -> bool:
        return self.empty or Leaf.is_empty(self, historical)


def _changed(leaf: Leaf, **changes: object) -> Prepared:
    return replace(leaf if isinstance(leaf, Prepared) else Prepared(leaf.label, leaf.word), **changes)


def _for_each(step: PrepareStep, selected: Callable[[Node], bool], change: Callable[[Node], Node]) -> Change:
    """Change the selected children. Leaves repeat, so a step that tests words settles each once."""
    if not step.word:
        return lambda children, _: [change(node) if selected(node) else node for node in children]
    changed = lru_cache(maxsize=1 << 15)(lambda leaf: change(leaf) if selected(leaf) else None)
    return lambda children, _: [node if type(node) is Phrase else changed(node) or node for node in children]


class Preparer:
    """Goes down the tree, and runs the steps in file order on the children of each phrase."""

    def __init__(self, steps: list[PrepareStep], facts: Facts) -> None:
        self._facts, self._vocabulary = facts, facts.vocabulary
        self._word_facts = lru_cache(maxsize=1 << 15)(lambda leaf: facts.of_word(leaf.form, leaf.label))
        self._steps = [
            (self._labels(s.parent) if s.parent else None, self._compile(s), Origin.at("prepare", s.name, s.place))
            for s in steps
        ]

    def __call__(self, root: Phrase, notes: Counter[Note], fired: list[Origin] | None = None) -> Phrase:
        """A changed copy of the tree. `fired` gets a step each time that it changes a phrase."""
        above = Phrase("", [root])
        pending = [above]
        while pending:
            phrase = pending.pop()
            children = phrase.children
            for applies_under, change, origin in self._steps:
                if applies_under is None or applies_under(phrase.label):
                    before, children = children, change(children, notes)
                    if fired is not None and list(map(id, before)) != list(map(id, children)):
                        fired.append(origin)
            phrase.children = own = []
            for child in children:
                if type(child) is Phrase:
                    pending.append(child := Phrase(child.label, child.children))
                own.append(child)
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

    def _compile(self, step: PrepareStep) -> Change:
        keys = {key for key, _ in step.given()} - {"name", "why", "before", "after", "parent"}
        kinds = [kind for kind in _KINDS if kind in keys]
        if len(kinds) != 1:
            step.place.fail(f"a step needs exactly one of: {', '.join(_KINDS)}")
        needed, optional = _KINDS[kinds[0]]
        if missing := set(needed) - keys:
            step.place.fail(f"`{kinds[0]}` needs the key `{missing.pop()}`; add it")
        if surplus := keys - {*kinds, *needed, *optional}:
            step.place.fail(f"`{min(surplus)}` does not go with `{kinds[0]}`; remove it")
        change: Change = getattr(self, "_" + kinds[0].replace("-", "_"))(step)
        return change

    def _tag(self, tag: str | None) -> str | None:
        return tag and self._vocabulary.new_label(tag, "tags")

    def _drop(self, step: PrepareStep) -> Change:
        selected = self._selector(step, step.drop)

        def change(children: Children, notes: Counter[Note]) -> Children:
            for node in filter(selected, children):
                leaves = [node] if isinstance(node, Leaf) else node.leaves()
                notes.update((DROPPED, node.label) for leaf in leaves if leaf.is_word())
            return [node for node in children if not selected(node)]

        return change

    def _rename(self, step: PrepareStep) -> Change:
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
            return _changed(node, label=label, xpos=None) if isinstance(node, Leaf) else Phrase(label, node.children)

        return _for_each(step, selected, rename)

    def _mark(self, step: PrepareStep) -> Change:
        selected, separator = self._selector(step, step.mark), self._vocabulary.separator
        added = split_pattern(self._vocabulary.new_label(step.with_ or "", "tags", "phrases"), separator)
        if added.category != "*":
            step.place.fail(f"`with` takes a function, such as {separator}{added.category}")

        def mark(node: Node) -> Node:
            old = split_label(node.label, separator)
            label = old._replace(functions=(*old.functions, *added.functions)).join(separator)
            if isinstance(node, Phrase):
                return Phrase(label, node.children)
            return _changed(node, label=label, xpos=getattr(node, "xpos", None) or node.label)

        return _for_each(step, selected, mark)

    def _split_lemma(self, step: PrepareStep) -> Change:
        selected, separator = self._selector(step, None), step.split_lemma or ""

        @lru_cache(maxsize=1 << 15)
        def split(leaf: Leaf) -> Leaf:
            """Of several separators, take the one that leaves the word and the lemma most alike."""
            form = leaf.form
            cuts = [i for i in range(1, len(form) - len(separator)) if form.startswith(separator, i)]
            if not cuts or not leaf.is_word():
                return leaf
            word, lemma = max(((form[:i], form[i + len(separator) :]) for i in cuts), key=_likeness)
            return _changed(leaf, word=escape(word), lemma=lemma)

        return lambda children, _: [split(c) if isinstance(c, Leaf) and selected(c) else c for c in children]

    def _split(self, step: PrepareStep) -> Change:
        selected, parts = self._word(step.split or FormTests()), step.into or []
        tags = [self._tag(part.tag) for part in parts]
        open_parts = [i for i, part in enumerate(parts) if not part.form]
        if len(parts) < 2 or len(open_parts) > 1:
            step.place.fail("`into` needs two parts or more, and at most one of them without a `form`")
        given = [str(part.form or "") for part in parts]

        def split(leaf: Leaf, notes: Counter[Note]) -> list[Leaf]:
            forms, form, fold = given[:], leaf.form, self._vocabulary.fold
            for i in open_parts:
                start, end = "".join(given[:i]), "".join(given[i:])
                forms[i] = form[len(start) : len(form) - len(end)] if len(form) > len(start + end) else ""
                if not forms[i] or fold("".join(forms)) != fold(form):
                    return [leaf]
            if fold("".join(forms)) == fold(form) and len("".join(forms)) == len(form):  # keep the letters as typed
                letters = iter(form)
                forms = ["".join(next(letters) for _ in part) for part in forms]
            notes[SPLIT, ""] += 1
            first, *others = (Prepared(tag or leaf.label, escape(part)) for tag, part in zip(tags, forms))
            return [_changed(first, token=(form, len(forms)), lemma=getattr(leaf, "lemma", UNSET)), *others]

        return lambda children, notes: [
            part for c in children for part in (split(c, notes) if isinstance(c, Leaf) and selected(c) else [c])
        ]

    def _join(self, step: PrepareStep) -> Change:
        tests, tag = [self._word(part) for part in step.join or []], self._tag(step.tag)
        if len(tests) < 2:
            step.place.fail("`join` needs a list of two words or more, as in [{tag: A}, {tag: B}]")

        def change(children: Children, notes: Counter[Note]) -> Children:
            joined: Children = []
            for child in children:
                joined.append(child)
                run = joined[-len(tests) :]
                if len(run) == len(tests) and all(test(node) for test, node in zip(tests, run)):
                    leaves = [node for node in run if isinstance(node, Leaf)]
                    forms = [leaf.form.replace(step.remove or "", "") or leaf.form for leaf in leaves]
                    word = escape((step.with_ or "").join(forms))
                    joined[-len(tests) :] = [_changed(leaves[0], word=word, label=tag or leaves[0].label)]
                    notes[JOINED, ""] += len(tests)
            return joined

        return change

    def _empty(self, step: PrepareStep) -> Change:
        selected = self._word(step.empty or FormTests())
        return lambda children, _: [
            _changed(node, empty=True) if isinstance(node, Leaf) and selected(node) else node for node in children
        ]


def _likeness(pair: tuple[str, str]) -> tuple[int, int]:
    word, lemma = pair
    return len(os.path.commonprefix([word.casefold(), lemma.casefold()])), -abs(len(word) - len(lemma))
