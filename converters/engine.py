"""The converter: runs a pack's stages in order on each phrase tree or dependency sentence."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ..treebanks.files.reading import Numbering
from ..treebanks.formats.styles import ID
from ..treebanks.model.arcs import has_cycle
from ..treebanks.model.checks import attachment_problem, no_words
from ..treebanks.model.sentences import UNSET, Sentence, Word
from ..treebanks.model.trees import Tree
from ..treebanks.model.values import Features
from ..treebanks.patterns.graph import PHRASE_ASPECTS
from ..treebanks.patterns.profiles import Profiler
from ..treebanks.support.errors import DataError, ErrorHandler, UsageError, require_type, several, stop
from ..treebanks.support.streams import PathLike
from .checks import Checks, Report
from .packs.loading import Pack, load_pack
from .preparation.grouping import Grouper
from .projection.projector import Projector
from .provenance import METADATA, METADATA_TREES, NORMALIZED, Origin, Site, Summary
from .rewriting.annotation import BadValueError
from .rewriting.draft import Draft
from .rewriting.edits import edited_sentence
from .rewriting.enhancing import with_enhanced_graph
from .rewriting.post import CompiledRule, PostRules, RuleError
from .rewriting.results import new_sentence, normalized_sentence, placed_words, spaced_sentence
from .rewriting.spacing import Spacer
from .rewriting.tags import TagTable

Item = Tree | Sentence
_NO_SITE = Site()
_UNINFLECTED = ("ADP", "ADV", "CCONJ", "INTJ", "PART", "PUNCT", "SCONJ")  # such a word is its own lemma


class Explained(NamedTuple):
    word: Word
    origins: list[Origin]
    site: Site

    @property
    def arc_origins(self) -> list[Origin]:
        return [origin for origin in self.origins if origin.stage != "tags"]


class Converter:
    """A checked and compiled pack. With `trace`, the names of the rules behind each arc go to MISC.

    A phrase tree goes through all its stages. A dependency sentence enters at the post rules.
    """

    def __init__(self, pack: Pack | PathLike, trace: bool = False) -> None:
        self.pack = pack = pack if isinstance(pack, Pack) else load_pack(pack)
        self.trace = trace
        self.summary = Summary()
        self.profiler = profiler = Profiler(pack.vocabulary())
        self.post = PostRules(
            [CompiledRule(rule, profiler, pack.root_relation, pack.default_relation) for rule in pack.post]
        )
        self.tags = TagTable(pack.tags, profiler, pack.lexicons)
        self._spacer = Spacer(pack.settings.spacing, profiler)
        self.checks = Checks(pack, profiler)
        self._needs_phrases = profiler.first_test_of(PHRASE_ASPECTS)
        self._project = Projector(pack, profiler, self.tags)
        self.prepare = self._project.prepare
        self.group = Grouper(pack.prepare, self.prepare)

    def __reduce__(self) -> tuple[type["Converter"], tuple[Pack, bool]]:
        """Another process compiles the pack anew."""
        return Converter, (self.pack, self.trace)

    def pack_files(self) -> list[Path]:
        return self.pack.files()

    def convert(self, item: Item, default_id: str = "sentence-1") -> Sentence:
        """A tree's dependencies, with its own id if it has one; or a sentence as the rules leave it.

        The sentence that is given is never changed. If no rule makes a difference, it is itself the result.
        """
        sentence = self.finish(self.draft(item, self.trace), item, default_id)
        self.summary.count(item, sentence)
        return sentence

    def convert_all(self, items: Iterable[Item], on_error: ErrorHandler = stop) -> Iterator[Sentence]:
        """Stream the results of many trees or sentences."""
        numbering = Numbering()
        for item in self.group(several(items, Item, "phrase trees or sentences")):
            if not self.passes_over(item):
                try:
                    yield self.convert(item, numbering.next(item.file))
                except DataError as error:
                    on_error(error)

    def passes_over(self, item: Item) -> bool:
        """Whether it is a tree with only metadata, such as a page break. Those are counted."""
        if is_metadata := item.is_metadata:
            self.summary.notes[METADATA_TREES, ""] += 1
        return is_metadata

    def check(self, item: Item) -> Iterator[Report]:
        """What the pack's checks find in its result. Nothing is counted in the summary."""
        if self.checks:
            with uncounted(self):
                draft = self.draft(item)
            yield from self.checks.of(item, draft)

    def explain(self, item: Item) -> list[Explained]:
        """Each word of the result, with the rules that touched it in the order they did."""
        return self.explained(self.draft(item, tracing=True), item)

    def explained(self, draft: Draft, item: Item) -> list[Explained]:
        assert draft.trace
        words = self.finished_words(draft, item)
        taggings = draft.taggings()
        sites = draft.sites()
        return [
            Explained(word, draft.trace[place] + taggings[place].origins, sites.get(place, _NO_SITE))
            for word, place in zip(words, draft.word_places())
        ]

    def first_draft(self, item: Item, tracing: bool = False) -> Draft:
        """The dependencies before the post rules."""
        require_type(item, Item, "a phrase tree or a sentence")
        try:
            return self._of_tree(item, tracing) if isinstance(item, Tree) else self._of_sentence(item, tracing)
        except BadValueError as error:
            raise located(error, item) from None

    def _of_tree(self, tree: Tree, tracing: bool) -> Draft:
        if self.pack.is_only_for_dependencies:
            raise UsageError(
                f"{tree.file or 'the input'} has phrase trees, and the pack '{self.pack.settings.name}' has no rules "
                "that convert them; name such a pack first, or give dependencies"
            )
        notes = self.summary.notes
        draft = self._project(tree, notes, tracing)
        if draft is None:
            raise no_words(tree)
        if tree.id_node and notes[METADATA, ID]:  # the id is not left out
            notes[METADATA, ID] -= 1
        return draft

    def _of_sentence(self, sentence: Sentence, tracing: bool) -> Draft:
        self.require_rules_for_dependencies()
        draft = Draft.of_sentence(self.profiler, sentence)
        if has_cycle(draft.heads) and (problem := attachment_problem(sentence, several_roots=True)):
            raise problem
        return draft.start(self.tags, tracing)

    def require_rules_for_dependencies(self, advice: str = "give it trees") -> None:
        """A test on phrases would fail there, or under `not` hold, whatever the sentence."""
        if self._needs_phrases:
            key, place = self._needs_phrases
            raise UsageError(
                f"{place}: `{key}` tests a phrase tree, so the pack '{self.pack.settings.name}' cannot run on "
                f"dependencies; {advice}, or write the rule without that test"
            )

    def draft(self, item: Item, tracing: bool = False) -> Draft:
        """The dependencies after the post rules."""
        draft = self.first_draft(item, tracing)
        try:
            self.post.apply(draft)
        except RuleError as error:
            raise located(error, item) from None
        return draft

    def finish(self, draft: Draft, item: Item, default_id: str = "sentence-1", source: Item | None = None) -> Sentence:
        """The draft as a sentence, with its tags. `source` is what earlier packs of this run made the item from."""
        try:
            if isinstance(item, Tree):
                keeps_empties = self.pack.keeps_empty_elements
                sentence = new_sentence(draft, item, default_id, keeps_empties, self.trace, self._spacer)
                return with_enhanced_graph(sentence, draft, keeps_empties)
            sentence = edited_sentence(draft, item, self.trace, source or item)
            if self._spacer:
                sentence = spaced_sentence(draft, item, sentence, self._spacer, source)
        except BadValueError as error:
            raise located(error, item) from None
        if not self.pack.normal_form:
            return sentence
        normal = normalized_sentence(sentence, self.pack.normal_form)
        self.summary.notes[NORMALIZED, ""] += sum(a.form != b.form for a, b in zip(sentence.words, normal.words))
        return normal

    def finished_words(self, draft: Draft, item: Item) -> list[Word]:
        """Those of `finish`. Most trees' words need no sentence round them, whose text and comments take time."""
        needs_sentence = draft.has_empty_elements or draft.multiwords or draft.has_new_graph or self._spacer
        if isinstance(item, Sentence) or needs_sentence or self.trace:
            return self.finish(draft, item).words
        try:
            return placed_words(draft)[1:]
        except BadValueError as error:
            raise located(error, item) from None

    def retagged(self, word: Word) -> Word:
        """A converted word whose UPOS or XPOS has been corrected, without what rules gave it as another word.

        It gets the lemma and features that the tags stage has for its tag, if that stage agrees on its UPOS.
        Features that only the treebank can have given stay.
        """
        is_from_rules = word.lemma in self.pack.stated_lemmas() or self.tags.may_derive(word)
        lemma = UNSET if is_from_rules else word.lemma
        bare = Word(word.id, word.form, lemma, xpos=word.xpos, deprel=word.deprel)
        (profile,) = self.profiler.of_words([bare], [])
        tagged = self.tags.of(profile, bare).annotation.on(bare, word.id, None, word.deprel)
        own = {name: value for name, value in word.features.items() if not self.pack.may_give_feature(name)}
        if tagged.upos in (word.upos, UNSET):
            return replace(word, lemma=tagged.lemma, feats=str(tagged.features.changed(own)))
        if word.upos in _UNINFLECTED and word.lemma.casefold() == word.form.casefold():
            lemma = word.lemma
        return replace(word, lemma=lemma, feats=str(Features().changed(own)))

    def regraphed(self, corrected: Sentence, before: Sentence) -> Sentence:
        """Where the pack makes the enhanced graph from the tree, a corrected tree gets its own.

        If the pack would also change the tree again, the graph only follows the correction, as in any file.
        """
        if corrected.words == before.words or self._needs_phrases or not self.pack.makes_graphs:
            return corrected
        if any(word.head is None for word in corrected.words) or has_cycle(
            [0, *(w.head or 0 for w in corrected.words)]
        ):
            return corrected
        with uncounted(self):
            result = self.finish(self.draft(corrected), corrected)
        is_same_tree = all(replace(new, deps=old.deps) == old for new, old in zip(result.words, corrected.words))
        return result if is_same_tree else corrected


@contextmanager
def uncounted(converter: Converter) -> Iterator[None]:
    summary = converter.summary
    converter.summary = Summary()
    try:
        yield
    finally:
        converter.summary = summary


def located(problem: object, item: Item) -> DataError:
    return DataError(item.file, item.line, str(problem))
