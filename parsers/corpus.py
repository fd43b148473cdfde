"""The training and dev data of one run, checked against its recipe."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ..converters import Converter
from ..treebanks.errors import DataError
from ..treebanks.files import PathLike, display_name
from ..treebanks.reading import Paths, find_files, read
from ..treebanks.sentences import UNSET, Sentence
from ..treebanks.trees import OUTER_LABELS, Tree
from ..treebanks.writing import to_text
from .examples import Example, gather, require_tags
from .recipe import Recipe


@dataclass
class Corpus:
    """`recipe` has `pos` and `structures` settled by the data. `sources` has each file's name and SHA-256."""

    recipe: Recipe
    train: list[Example]
    dev: list[Example]
    sources: dict[str, list[dict[str, str]]]
    outer: str | None  # the label of the training trees' outer bracket, if they have one

    def fingerprint(self) -> str:
        """Equal for two runs only if they give the same model."""
        digest = hashlib.sha256(json.dumps(self.recipe.as_dict()).encode())
        for e in self.train + self.dev:
            digest.update(repr((e.forms, e.tags, e.arcs, e.chains)).encode())
        return digest.hexdigest()


def _read(paths: Paths, format: str | None, encoding: str) -> tuple[list[Tree | Sentence], list[dict[str, str]]]:
    """The hash is that of the file as `treewright cat` writes it, so packing and line ends do not change it."""
    items, sources = [], []
    for path in find_files(paths, format, None, encoding):
        own = list(read(path, format=format, encoding=encoding))
        if not own:
            raise DataError(display_name(path), 0, "there is no sentence here; give a treebank")
        sources.append(
            {"file": Path(path).name, "sha256": hashlib.sha256("".join(map(to_text, own)).encode()).hexdigest()}
        )
        items += own
    return items, sources


def load_corpus(
    recipe: Recipe,
    train: Paths,
    dev: Paths,
    rules: PathLike | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    converter = Converter(rules) if rules else None
    (items, train_sources), (dev_items, dev_sources) = _read(train, format, encoding), _read(dev, format, encoding)
    outers = Counter(x.root.label if x.root.label in OUTER_LABELS else None for x in items if isinstance(x, Tree))
    if recipe.pos == "auto":
        has_upos = not outers and any(word.upos != UNSET for x in items if isinstance(x, Sentence) for word in x.words)
        recipe = replace(recipe, pos="upos" if has_upos else "xpos")
    for item in items + dev_items if recipe.tags == "input" else ():
        require_tags(item, recipe.pos)
    examples, dev_examples = gather(items, recipe, converter), gather(dev_items, recipe, converter)
    learnt, judged = _annotation(examples), _annotation(dev_examples)
    structures = [name for name in recipe.structures if name in learnt]
    if not (learnt - {recipe.pos} if recipe.tags == "input" else learnt):
        raise DataError(items[0].file, 0, "the training files have nothing that this recipe learns; check `structures`")
    if not set(structures or learnt) & judged:
        wanted = " or ".join(structures or sorted(learnt))
        problem = f"the dev files have no {wanted} to choose the best epoch by; give such files"
        raise DataError(dev_items[0].file, 0, problem)
    sources = {"train": train_sources, "dev": dev_sources}
    outer = outers.most_common(1)[0][0] if outers else ""
    return Corpus(replace(recipe, structures=structures), examples, dev_examples, sources, outer)


def _annotation(examples: list[Example]) -> set[str]:
    found = {name for example in examples for name in example.tags}
    found |= {"dependencies" for example in examples if example.arcs}
    return found | {"phrases" for example in examples if example.chains}
