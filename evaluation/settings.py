"""What a score counts, and the signature that says so."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from ..treebanks import VERSION
from ..treebanks.errors import UsageError
from ..treebanks.files import PathLike
from ..treebanks.sentences import UNSET, Word

if TYPE_CHECKING:
    from .tagsets import Tagset


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the official UD scorer."""

    punctuation: bool = True  # whether it counts
    subtypes: bool = False  # whether nmod:poss differs from nmod
    pos: Literal["auto", "upos", "xpos"] = "auto"  # auto: UPOS, or XPOS where the gold word has none
    tagset_file: PathLike | None = None  # replaces keys of defaults.yaml
    format: str | None = None
    encoding: str = "utf-8"

    def __post_init__(self) -> None:
        if self.pos not in ("auto", "upos", "xpos"):
            raise UsageError(f"the part of speech is upos, xpos or auto, not '{self.pos}'")

    @cached_property
    def tagset(self) -> "Tagset":
        from .tagsets import load_tagset

        return load_tagset(self.tagset_file)

    def uses_xpos(self, word: Word) -> bool:
        return self.pos == "xpos" or (self.pos == "auto" and word.upos == UNSET)

    def pos_of(self, word: Word) -> str:
        return word.xpos if self.uses_xpos(word) else word.upos

    def relation_of(self, word: Word) -> str:
        return word.deprel if self.subtypes else word.deprel.partition(":")[0]

    def is_punctuation(self, word: Word) -> bool:
        """By its tag, or by its relation where it has no tag."""
        tag = self.pos_of(word)
        return word.deprel == "punct" if tag == UNSET else self.tagset.is_punctuation(tag)

    def signature(self, kind: str, **more: object) -> str:
        parts: dict[str, object] = {"treewright": VERSION, "kind": kind}
        if kind != "segments":
            parts["punctuation"] = "counted" if self.punctuation else "left-out"
        if kind in ("dependencies", "agreement"):
            parts |= {"subtypes": "kept" if self.subtypes else "cut", "pos": self.pos}
        if self.tagset_file:
            parts["tagset"] = self.tagset.digest()
        return "|".join(f"{key}:{value}" for key, value in (parts | more).items())
