"""What a score counts, and the signature that says so."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from ..treebanks.model.parts_of_speech import PosChoice, part_of_speech, require_pos, uses_xpos
from ..treebanks.model.sentences import Sentence, Word
from ..treebanks.model.trees import Tree
from ..treebanks.model.values import universal
from ..treebanks.support.arguments import require, require_path
from ..treebanks.support.errors import UsageError
from ..treebanks.support.streams import PathLike
from ..treebanks.support.version import VERSION
from .separators import are_separators

if TYPE_CHECKING:
    from .tagsets import SettingsFile, Tagset

Item = TypeVar("Item")
TELLING_SENTENCES = 2000  # so many of a gold file's first tell its tagset, and the rest can stream


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the official UD scorer."""

    punctuation: bool = True  # whether it counts
    subtypes: bool = False  # whether nmod:poss differs from nmod
    pos: PosChoice = "auto"  # auto: UPOS, or XPOS where the gold word has none
    tagset_file: PathLike | None = None  # replaces keys of defaults.yaml and tagsets.yaml
    format: str | None = None
    encoding: str = "utf-8"
    function_separator: str | None = None  # each of these marks is one; None: the file's, else as the gold labels show
    tagsets: tuple[str, ...] | None = field(default=None, repr=False)  # those that fit the gold file, once told

    def __post_init__(self) -> None:
        require_pos(self.pos)
        require(self.punctuation, bool, "punctuation")
        require(self.subtypes, bool, "subtypes")
        require(self.encoding, str, "encoding")
        if self.format is not None:
            require(self.format, str, "format")
        if self.tagset_file is not None:
            require_path(self.tagset_file, "tagset_file")
        if self.function_separator is not None and not are_separators(self.function_separator):
            raise UsageError(f"{self.function_separator!r} cannot separate functions; give a mark, such as '*'")

    @cached_property
    def from_file(self) -> "SettingsFile":
        """What `tagset_file` holds."""
        from .tagsets import SettingsFile, load_settings_file

        return load_settings_file(self.tagset_file) if self.tagset_file else SettingsFile()

    @cached_property
    def tagset(self) -> "Tagset":
        from .tagsets import Tagset

        return Tagset(self.tagsets or (), self.from_file)

    def _with(self, **changes: object) -> "Settings":
        changed = replace(self, **changes)  # type: ignore[arg-type]
        if self.tagset_file:
            vars(changed)["from_file"] = self.from_file  # a pipe cannot be read twice
        return changed

    def with_tagset_of(self, gold: Iterable[Sentence | Tree]) -> "Settings":
        """These settings, with the tagset that the gold file's tags show."""
        from .tagsets import fitting_tagsets

        if self.tagsets is not None:
            return self
        tags: list[str] = []
        for item in islice(gold, TELLING_SENTENCES):
            if isinstance(item, Tree):
                tags += [leaf.label for leaf in item.words]
            else:
                tags += map(self.pos_of, item.words)
        return self._with(tagsets=fitting_tagsets(tags))

    def for_dependencies(self) -> "Settings":
        if self.function_separator:
            raise UsageError("--function-separator is for phrase trees, and the gold file has dependencies")
        return self

    def for_trees(self) -> "Settings":
        """With the function separator of `tagset_file`, unless one is given."""
        if self.subtypes or self.pos != "auto":
            raise UsageError("--subtypes and --pos are for dependencies, and the gold file has phrase trees")
        if self.tagset_file and not self.function_separator:
            return self._with(function_separator=self.from_file.function_separator)
        return self

    def uses_xpos(self, word: Word) -> bool:
        return uses_xpos(word, self.pos)

    def pos_of(self, word: Word) -> str:
        return part_of_speech(word, self.pos)

    def relation_of(self, word: Word) -> str:
        return self.compared_relation(word.deprel)

    def compared_relation(self, deprel: str) -> str:
        return deprel if self.subtypes else universal(deprel)

    def is_punctuation(self, word: Word) -> bool:
        return self.tagset.is_punctuation(self.pos_of(word), word.form, word.upos, word.deprel)

    def pos_group(self, word: Word) -> str:
        return "PUNCT" if self.is_punctuation(word) else self.tagset.pos_group(self.pos_of(word), word.upos)

    def signature(self, kind: str, **more: object) -> str:
        parts: dict[str, object] = {"treewright": VERSION, "kind": kind}
        if kind != "segments":
            parts["punctuation"] = "counted" if self.punctuation else "left-out"
        if kind in ("dependencies", "agreement"):
            parts |= {"subtypes": "kept" if self.subtypes else "cut", "pos": self.pos}
        if self.tagsets is not None:
            parts["tagset"] = self.tagsets[0] if len(self.tagsets) == 1 else "unknown"
            if len(self.tagsets) != 1 and not self.from_file.punctuation:
                parts["punctuation-by"] = "form" if kind == "brackets" else "upos,relation,form"
        if self.tagset_file:
            parts["settings"] = self.from_file.digest()
        return "|".join(f"{key}:{value}" for key, value in (parts | more).items())


def given(settings: Settings | None) -> Settings:
    """A caller's settings, or the defaults."""
    return Settings() if settings is None else require(settings, Settings, "settings")


def look_ahead(items: Iterable[Item], count: int = TELLING_SENTENCES) -> tuple[list[Item], Iterator[Item]]:
    """The first items, and all of them."""
    stream = iter(items)
    first = list(islice(stream, count))
    return first, chain(first, stream)
