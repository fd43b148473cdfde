"""Corrections, kept apart from the treebank so that they outlive its reconversion. docs/workbench.md has the format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Literal

from msgspec.structs import replace

from ..treebanks import yamlfile
from ..treebanks.files import PathLike
from ..treebanks.sentences import UNSET, Sentence, Word, comparable, top_down
from ..treebanks.trees import METADATA_LABELS, Leaf, Tree
from ..treebanks.yamlfile import Spec

FORMAT_VERSION = 1
HEADER = f"# Corrections for Treewright. Words count from 1, and head 0 is the root.\nformat: {FORMAT_VERSION}\n"
FIELDS = ("head", "deprel", "upos", "xpos")
_NOT_RAW_IN_YAML = re.compile("[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")


class Change(Spec, kw_only=True):
    word: int
    head: int | None = None
    deprel: str | None = None
    upos: str | None = None
    xpos: str | None = None


class Correction(Spec, kw_only=True):
    """`arcs` is the whole sentence as its corrector last saw it, each as "head:relation"."""

    key: str
    id: str
    words: list[str]
    arcs: list[str]
    changes: list[Change] = []
    status: Literal["done", "doubtful"] | None = None
    note: str = ""

    def check(self) -> "Correction":
        count = len(self.words)
        arcs = [re.fullmatch(r"(_|[0-9]{1,9}):\S+", arc) for arc in self.arcs]
        if len(arcs) != count or not all(arc and int(arc[1].replace("_", "0")) <= count for arc in arcs):
            self.place.fail(f"`arcs` needs one head:relation for each of the {count} words")
        for change in self.changes:
            if not (1 <= change.word <= count and 0 <= (change.head or 0) <= count) or change.head == change.word:
                change.place.fail(f"a word is one of 1 to {count}, and its head another of them or 0")
            if any(
                value is not None and value.split() != [value] for value in (change.deprel, change.upos, change.xpos)
            ):
                change.place.fail("a relation or a tag cannot be empty or have a space")
        return self

    def text(self) -> str:
        """An entry of the file, with a line for each change so that git shows them one by one."""
        values = {key: value for key, value in self.given() if value and key != "changes"}
        lines = [f"{key}: {_quoted(value)}" for key, value in values.items()] + ["changes:"] * bool(self.changes)
        for change in self.changes:
            given = ((name, getattr(change, name)) for name in ("word", *FIELDS))
            lines.append("- {" + ", ".join(f"{name}: {_quoted(v)}" for name, v in given if v is not None) + "}")
        return "- " + "\n  ".join(lines) + "\n"

    def fits(self, sentence: Sentence) -> bool:
        return list(map(comparable, self.words)) == list(map(comparable, sentence.forms))

    def _with_arcs(self, words: list[Word]) -> list[Word]:
        arcs = (arc.partition(":") for arc in self.arcs)
        return [replace(w, head=None if h == UNSET else int(h), deprel=str(r)) for w, (h, _, r) in zip(words, arcs)]

    def _with_changes(self, words: list[Word]) -> list[Word]:
        words = words[:]
        for change in self.changes:
            given = {name: value for name in FIELDS if (value := getattr(change, name)) is not None}
            given |= {name: str(given[name]) for name in FIELDS[1:] if name in given}  # without their place
            words[change.word - 1] = replace(words[change.word - 1], **given)
        return words

    def apply(self, sentence: Sentence) -> Sentence:
        """A corrected copy. All the stored arcs hold if the sentence is done, or if the changes alone give no tree."""
        words = self._with_changes(sentence.words)
        if self.status == "done" or not _may_become_a_tree(words):
            words = self._with_changes(self._with_arcs(sentence.words))
            if not _may_become_a_tree(words):
                self.place.fail(f"the corrections of {self.id} give a cycle or two roots; mend their heads")
        for old, new in zip(sentence.words, words):
            if old.deps != UNSET and new is not old:  # the enhanced graph's copy of the arc follows it
                stale, fresh = f"{old.head}:{old.deprel}", f"{new.head}:{new.deprel}"
                arcs = {fresh if arc == stale else arc for arc in old.deps.split("|")}
                new.deps = old.deps if stale == fresh else "|".join(sorted(arcs, key=_enhanced_order))
        return replace(sentence, words=words)

    def gold(self) -> Sentence:
        words = self._with_changes(self._with_arcs([Word(i, str(form)) for i, form in enumerate(self.words, 1)]))
        return Sentence(words, [f"# sent_id = {self.id}"], [], self.place.file, self.place.line)


class _File(Spec, kw_only=True):
    format: int
    sentences: list[Correction] = []


def _quoted(value: object) -> str:
    return _NOT_RAW_IN_YAML.sub(lambda match: f"\\u{ord(match[0]):04X}", json.dumps(value, ensure_ascii=False))


def _enhanced_order(arc: str) -> tuple[list[tuple[int, str]], str]:
    return [(len(number), number) for number in arc.partition(":")[0].split(".")], arc


def _may_become_a_tree(words: list[Word]) -> bool:
    """No cycle, and at most one root. Heads may be missing."""
    heads = [word.head for word in words]
    return heads.count(0) < 2 and len(top_down([0, *(head or 0 for head in heads)])) == len(words)


def fingerprint(item: Tree | Sentence) -> str:
    """Of a tree's phrases and leaves, or of a sentence's words. Ids play no part, since files get renumbered."""
    parts: Iterable[str] = item.forms
    if isinstance(item, Tree):
        nodes = (node for node in item.root.walk() if node is None or node.label not in METADATA_LABELS)
        parts = (")" if n is None else f"{n.label} {n.word}" if isinstance(n, Leaf) else f"({n.label}" for n in nodes)
    return sha256(comparable("\n".join(parts)).encode()).hexdigest()[:12]


class Keys:
    """Tells sentences with one fingerprint apart, by their order."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def next(self, fingerprint: str) -> str:
        self._counts[fingerprint] += 1
        return fingerprint + f"-{self._counts[fingerprint]}" * (self._counts[fingerprint] > 1)


def load_corrections(path: PathLike) -> dict[str, Correction]:
    """By key, in the file's order."""
    content, found = yamlfile.load(path, _File), dict[str, Correction]()
    if content.format != FORMAT_VERSION:
        content.place.fail(f"this release reads corrections of format {FORMAT_VERSION}, not {content.format}")
    for own in content.sentences:
        if (first := found.setdefault(own.key, own.check())) is not own:
            own.place.fail(f"line {first.place.line} has corrections for the same sentence; join the two")
    return found


def corrected_pairs(path: PathLike, trees: Iterable[Tree]) -> tuple[list[Tree], list[Sentence]]:
    """The trees that were corrected or marked done, and their gold sentences. Doubtful ones are left out."""
    corrections, keys, pairs = load_corrections(path), Keys(), []
    for tree in (tree for tree in trees if not tree.is_metadata):
        own = corrections.get(keys.next(fingerprint(tree)))
        if own and own.status != "doubtful" and (own.changes or own.status):
            pairs.append((tree, own.gold()))
    return [tree for tree, _ in pairs], [gold for _, gold in pairs]


class Corrector:
    """Applies a file's corrections to the sentences of a treebank, in order, and accounts for each."""

    def __init__(self, path: PathLike) -> None:
        self._waiting, self._keys = load_corrections(path), Keys()
        self._wanted = {key.partition("-")[0] for key in self._waiting}
        self._applied, self._remarks = 0, list[tuple[Correction, str]]()

    def take(self, fingerprint: str) -> Correction | None:
        return self._waiting.pop(self._keys.next(fingerprint), None) if fingerprint in self._wanted else None

    def refuse(self, correction: Correction, why: str) -> None:
        self._remarks.append((correction, f"NOT APPLIED: {why}"))

    def apply(self, correction: Correction, sentence: Sentence) -> Sentence:
        if not correction.fits(sentence):
            self.refuse(correction, "the rules now give other words")
            return sentence
        corrected = correction.apply(sentence)
        if any(word.head is None or word.deprel == UNSET for word in corrected.words):
            correction.place.fail(f"the corrections of {correction.id} leave a word without its arc; finish them")
        self._applied += corrected.words != sentence.words
        agreed = [str(c.word) for c in correction.changes if corrected.words[c.word - 1] == sentence.words[c.word - 1]]
        if agreed:
            self._remarks.append((correction, f"no longer needed for word {', '.join(agreed)}: the rules now agree"))
        return corrected

    def report(self) -> Iterator[str]:
        yield f"sentences changed by corrections: {self._applied:,}"
        gone = [(own, "NOT APPLIED: its tree has changed or is gone") for own in self._waiting.values()]
        for own, remark in self._remarks + gone:
            yield f"{own.place.file}:{own.place.line}: {own.id}: {remark}"
