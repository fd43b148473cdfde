"""The labelling family's settings."""

from collections.abc import Iterator
from typing import Literal

from ....converters import linearizers
from ...settings.base import Condition
from ...settings.neural import NeuralSettings


class LabellingSettings(NeuralSettings, kw_only=True):
    can_learn = ("phrases", "dependencies")

    sharing: Literal["none", "cross-fed"] = "cross-fed"
    phrase_scheme: str = "cle"
    dependency_scheme: str = "rel-pos"

    def conditions(self) -> Iterator[Condition]:
        yield from super().conditions()
        phrases = self.learns("phrases")
        dependencies = self.learns("dependencies")
        yield Condition("phrase_scheme", phrases, "no phrases are learnt")
        yield Condition("dependency_scheme", dependencies, "no dependencies are learnt")
        yield Condition("sharing", phrases and dependencies, "it needs both phrases and dependencies")
        yield Condition("output_size", False, "this model has no such layers")

    def also_uses(self) -> set[str]:
        names_heads_by_tag = self.learns("dependencies") and self.dependency_scheme == "rel-pos"
        return {"pos"} if names_heads_by_tag else set()

    def check(self) -> None:
        linearizers.phrase_scheme(self.phrase_scheme)
        linearizers.dependency_scheme(self.dependency_scheme)
        super().check()
