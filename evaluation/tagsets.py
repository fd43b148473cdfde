"""Which tags are punctuation or proper nouns, and the named groups of tags and relations."""

import zlib
from pathlib import Path

from msgspec.structs import replace

from ..treebanks import yamlfile
from ..treebanks.files import PathLike
from ..treebanks.yamlfile import Spec

OTHER = "other"


class Tagset(Spec, kw_only=True):
    punctuation: list[str] = []
    proper_nouns: list[str] = []
    pos_groups: dict[str, list[str]] = {}
    constructions: dict[str, list[str]] = {}
    clauses: list[str] = []

    def is_punctuation(self, tag: str) -> bool:
        return all(part in self.punctuation for part in tag.split("+"))

    def is_proper_noun(self, tag: str) -> bool:
        return any(part in self.proper_nouns for part in tag.split("+"))

    def pos_group(self, tag: str) -> str:
        if self.is_punctuation(tag):
            return "PUNCT"
        return _group_of(self.pos_groups, tag, tag.partition("+")[0])

    def construction(self, relation: str) -> str:
        return _group_of(self.constructions, relation, relation.partition(":")[0])

    def heads_clause(self, relation: str) -> bool:
        return relation in self.clauses or relation.partition(":")[0] in self.clauses

    def digest(self) -> str:
        return f"{zlib.crc32(repr(list(self.given())).encode()):08x}"


def _group_of(groups: dict[str, list[str]], *spellings: str) -> str:
    return next((str(name) for spelling in spellings for name in groups if spelling in groups[name]), OTHER)


def load_tagset(path: PathLike | None = None) -> Tagset:
    tagset: Tagset = yamlfile.load(Path(__file__).with_name("defaults.yaml"), Tagset)
    own = yamlfile.load(path, Tagset).given() if path else ()
    return replace(tagset, **{key.replace("-", "_"): value for key, value in own})
