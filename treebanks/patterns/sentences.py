"""Matching patterns on dependency sentences from a file."""

from ..errors import DataError
from ..sentences import UNSET, Sentence, dependents_of
from ..yamlfile import Spec
from .facts import Facts
from .graph import Graph
from .matching import Pattern, TooCostlyError
from .syntax import Node
from .vocabulary import Vocabulary


class Query(Spec, kw_only=True):
    match: dict[str, Node]
    unless: list[dict[str, Node]] = []


class SentenceMatcher:
    """`tag` tests XPOS, or UPOS where there is none. Sisters are a head and its dependents."""

    def __init__(self, query: Query) -> None:
        self._facts = Facts(Vocabulary())
        self._pattern = Pattern(query.match, query.unless, self._facts, query.place)
        if any(self._facts.masks[key] for key in ("phrase", "top", "parent", "empty")):
            query.place.fail("a dependency file has no phrases or traces to test; use tag, upos or relation")

    def matches(self, sentence: Sentence) -> list[list[int]]:
        """For each word that the first node matches, the ids of all the nodes."""
        table, words = self._facts, sentence.words
        facts = [
            table.of_word(word.form, word.upos if word.xpos == UNSET else word.xpos, word.lemma)
            | table.of("upos", word.upos)
            | table.of("feature", word.feats)
            | table.of("relation", word.deprel)
            for word in words
        ]
        heads = [0, *(word.head or 0 for word in words)]
        dependents = dependents_of(heads)
        families = [sorted([head, *below]) for head, below in enumerate(dependents)]
        graph = Graph([0, *facts], heads, dependents, [families[head] for head in heads])
        try:
            return [bound for word in self._pattern.anchors(graph) if self._pattern.complete(graph, bound := [word])]
        except TooCostlyError:
            problem = "the pattern passes the limit of work on one sentence; link its nodes more tightly"
            raise DataError(sentence.file, sentence.line, problem) from None
