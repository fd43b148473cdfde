"""The training and dev data of one run, checked against its recipe."""

import hashlib
import json
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ..converters import Converter
from ..evaluation.segmentation import FIELD
from ..treebanks.errors import DataError
from ..treebanks.files import PathLike, display_name
from ..treebanks.reading import Paths, find_files, read
from ..treebanks.sentences import UNSET, Sentence, attributes
from ..treebanks.trees import OUTER_LABELS, Tree
from ..treebanks.writing import to_text
from .examples import TAG_COLUMNS, Example, gather, require_inputs
from .families import family_named
from .recipe import Recipe
from .segments import Lexicon
from .vectors import Vectors, load_vectors

_MISSING = {
    "segments": f"the training files have no segments ({FIELD} in MISC) and no lexicon is set, so the model is trained "
    "without segmentation and morpheme vectors; for Turkish, `treewright segment` makes segments",
    "feats": "the training files have no FEATS, so the model is trained without morphological tags",
    "vectors": "no word vectors are given, so the model is trained without any; --set vectors=FILE reads word2vec's",
}


@dataclass
class Corpus:
    """`recipe` has `pos` and `structures` settled by the data. `sources` has each file's name and SHA-256."""

    recipe: Recipe
    train: list[Example]
    dev: list[Example]
    sources: dict[str, list[dict[str, str]]]
    outer: str | None  # the label of the training trees' outer bracket, if they have one
    vectors: Vectors | None  # those of the recipe's file

    def fingerprint(self) -> str:
        """Equal for two runs only if they give the same model."""
        digest = hashlib.sha256(json.dumps(self.recipe.as_dict()).encode())
        for e in self.train + self.dev:
            digest.update(repr((e.forms, e.tags, e.arcs, e.chains)).encode())
        digest.update(self.vectors[1].numpy().tobytes() if self.vectors else b"")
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
    recipe = _without_what_is_missing(recipe, [x for x in items if isinstance(x, Sentence)])
    make_ready(items + dev_items, recipe)
    examples, dev_examples = gather(items, recipe, converter), gather(dev_items, recipe, converter)
    learnt, judged = _annotation(examples), _annotation(dev_examples)
    structures = [name for name in recipe.structures if name in learnt]
    if recipe.family not in ("graph", "labelling"):
        if "dependencies" not in structures:
            problem = f"the {recipe.family} family learns dependencies; give CoNLL-U files, or trees with --rules"
            raise DataError(items[0].file, 0, problem)
        structures, examples = ["dependencies"], [example for example in examples if example.arcs]
    examples = family_named(recipe.family).learnable(examples, recipe, items[0].file)
    if not learnt - set(recipe.input_columns):
        raise DataError(items[0].file, 0, "the training files have nothing that this recipe learns; check `structures`")
    if not set(structures or learnt) & judged:
        wanted = " or ".join(structures or sorted(learnt))
        problem = f"the dev files have no {wanted} to choose the best epoch by; give such files"
        raise DataError(dev_items[0].file, 0, problem)
    sources = {"train": train_sources, "dev": dev_sources}
    outer = outers.most_common(1)[0][0] if outers else ""
    vectors = load_vectors(recipe.vectors) if recipe.vectors else None
    return Corpus(replace(recipe, structures=structures), examples, dev_examples, sources, outer, vectors)


def make_ready(items: list[Tree | Sentence], recipe: Recipe) -> None:
    """Give the words the lexicon's segments, and check that they have the recipe's inputs."""
    if recipe.lexicon and "segments" in recipe.tasks:
        Lexicon(recipe.lexicon).segment(items)
    for item in items:
        require_inputs(item, recipe)


def _without_what_is_missing(recipe: Recipe, sentences: list[Sentence]) -> Recipe:
    """The joint and malt families work on any treebank, with as much as it has."""
    words = [word for sentence in sentences for word in sentence.words]
    has = {name for name in ("lemma", *TAG_COLUMNS) if any(getattr(word, name) != UNSET for word in words)}
    has |= {"segments" for word in words if recipe.lexicon or FIELD in attributes(word.misc)}
    if recipe.vectors and "word2vec" not in recipe.features:
        recipe = replace(recipe, features=[*recipe.features, "word2vec"])
    if recipe.family == "malt":
        return replace(recipe, inputs=[column for column in recipe.inputs if column in has])
    if recipe.family == "joint":
        notes = [_MISSING[task] for task in recipe.tasks if task not in has and task not in recipe.inputs]
        for note in notes + [_MISSING["vectors"]] * (not {"word2vec", "contextual"} & set(recipe.features)):
            warnings.warn(note, stacklevel=2)
        return replace(recipe, tasks=[task for task in recipe.tasks if task in has or task in recipe.inputs])
    return recipe


def _annotation(examples: list[Example]) -> set[str]:
    found = {name for example in examples for name in example.tags}
    found |= {"dependencies" for example in examples if example.arcs}
    return found | {"phrases" for example in examples if example.chains}
