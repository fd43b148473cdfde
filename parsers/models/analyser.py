"""A whole model as a function of examples: it folds their spelling, runs the network, and adds lemmas."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ...treebanks.support.errors import UsageError
from ...treebanks.support.extras import require
from ..data.examples import Example
from ..data.vocabulary import Vocabulary
from ..decoding.arcs import fitted_to_given
from ..exported.running import Array, Graphs, has_graphs
from ..families.table import FAMILIES
from ..settings.base import Settings
from ..text.learnt.lemmas import LemmaTables, Lemmatizer

if TYPE_CHECKING:
    from ..families.base import Network


class Analyser:
    """It is pickled as its parts, so it reaches a worker without any file."""

    def __init__(self, settings: Settings, record: dict[str, Any], arrays: dict[str, Array], device: str) -> None:
        self.device = device
        self._settings = settings
        self._record = record
        self._arrays = arrays
        self._vocabularies = {name: Vocabulary(items) for name, items in record["vocabularies"].items()}
        self.spelling = settings.spelling(record["vocabularies"].get("word", ()), record.get("hosts", ()))
        self._lemmatizer = None
        if settings.lemmas:
            self._lemmatizer = Lemmatizer(msgspec.convert(record["lemmatizer"], LemmaTables), self.spelling.fold)
        self.encoder_files: list[Path] = []
        self._network: Network[Any] | None = None
        self._light = None
        if device == "cpu" and has_graphs(arrays):
            self._light = FAMILIES[settings.family].light_class()(settings, self._vocabularies, Graphs(arrays))
        else:
            self._require_torch()
            self.network()

    def _require_torch(self) -> None:
        try:
            require("torch", "parsers")
        except UsageError as error:
            if self.device != "cpu":
                raise
            reason = "is of format 1" if self._record.get("format") == 1 else "has no exported network"
            raise UsageError(f"the model {reason}, so {error}") from None

    def network(self) -> "Network[Any]":
        """In torch."""
        if self._network is None:
            require("torch", "parsers")
            from .prediction import encoder_of, loaded_network

            digest = self._record.get("encoder")
            self._network = loaded_network(self._settings, self._vocabularies, self._arrays, self.device, digest)
            if encoder := encoder_of(self._network):
                self.encoder_files = list(encoder.files)
        return self._network

    def __reduce__(self) -> tuple[Callable[..., "Analyser"], tuple[Any, ...]]:
        return Analyser, (self._settings, self._record, self._arrays, self.device)

    def __call__(self, structures: Collection[str], examples: Sequence[Example]) -> list[Example]:
        """The analyses, in order. The model sees the words, and only those columns that its recipe takes as input."""
        if not examples:
            return []
        columns = self._settings.input_columns
        inputs = [
            Example(self.spelling.fold_all(e.forms), {name: e.column(name) for name in columns}, given=e.given)
            for e in examples
        ]
        results = self._predict(inputs, structures)
        for example, result in zip(examples, results):
            result.forms = example.forms
            result.given = example.given
            if result.given and result.arcs:
                result.arcs = fitted_to_given(result.arcs, result.given)
            if self._lemmatizer and structures != {"phrases"}:  # a tree has no place for lemmas
                result.tags["lemma"] = self._lemmatizer.lemmas(result.forms, *result.tags_for_lemmas())
        return results

    def _predict(self, inputs: list[Example], structures: Collection[str]) -> list[Example]:
        if self._light:
            return self._light(inputs, structures)
        from .prediction import predict

        return predict(self.network(), inputs, structures)
