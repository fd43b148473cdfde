"""The training and dev data of one run, checked against its recipe."""

import hashlib
import json
import warnings
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from ...converters import Converter
from ...converters.packs.loading import SHAPES
from ...evaluation.scoring.segmentation import FIELD
from ...treebanks.files.reading import Paths, find_files, read
from ...treebanks.files.writing import to_text
from ...treebanks.model.sentences import UNSET, Sentence, attributes
from ...treebanks.model.trees import OUTER_LABELS, Tree
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import display_name
from ..families import family_named
from ..layers.pretrained import frozen_encoder
from ..recipes.recipe import Recipe, check
from ..recipes.settings import Request
from .examples import TAG_COLUMNS, Example, gather, require_inputs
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
    rules: dict[str, str] | None  # the name and SHA-256 of the pack that converted the trees
    encoder: str | None  # the digest of the pretrained encoder

    def fingerprint(self) -> str:
        """Equal for two runs only if they give the same model."""
        digest = hashlib.sha256(json.dumps([self.recipe.as_dict(), self.outer, self.rules, self.encoder]).encode())
        for e in self.train + self.dev:
            digest.update(repr((e.forms, e.tags, e.arcs, e.chains)).encode())
        if self.vectors:
            digest.update(repr(self.vectors[0].items).encode())
            digest.update(self.vectors[1].numpy().tobytes())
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
    request: Request,
    train: Paths,
    dev: Paths,
    converter: Converter | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    recipe = request.recipe.in_effect()
    (items, train_sources), (dev_items, dev_sources) = _read(train, format, encoding), _read(dev, format, encoding)
    if not (items and dev_items):
        raise UsageError("name at least one training file and one dev file")
    outers = Counter(x.root.label if x.root.label in OUTER_LABELS else None for x in items if isinstance(x, Tree))
    if recipe.pos == "auto":
        has_upos = not outers and any(word.upos != UNSET for x in items if isinstance(x, Sentence) for word in x.words)
        recipe = replace(recipe, pos="upos" if has_upos else "xpos")
    recipe = _without_what_is_missing(recipe, [x for x in items if isinstance(x, Sentence)])
    if not make_ready(items, recipe) and recipe.lexicon:
        problem = f"this lexicon splits none of the training words that lack {FIELD}; give another, or leave it out"
        raise DataError(recipe.lexicon, 0, problem)
    make_ready(dev_items, recipe)
    examples, dev_examples = gather(items, recipe, converter), gather(dev_items, recipe, converter)
    if converter and not any(isinstance(item, Tree) for item in items + dev_items):
        raise UsageError("rules convert phrase trees, and these files have none; leave the rules out")
    learnt, judged = _annotation(examples), _annotation(dev_examples)
    structures = [name for name in recipe.structures if name in learnt]
    if recipe.family not in ("graph", "labelling"):
        if "dependencies" not in structures:
            problem = f"the {recipe.family} family learns dependencies; give CoNLL-U files, or trees with --rules"
            raise DataError(items[0].file, 0, problem)
        structures, examples = ["dependencies"], [example for example in examples if example.arcs]
    examples = family_named(recipe.family).learnable(examples, recipe, items[0].file)
    if not learnt - set(recipe.input_columns) or (recipe.structures and not structures):
        raise DataError(items[0].file, 0, "the training files have nothing that this recipe learns; check `structures`")
    if not set(structures or learnt) & judged:
        wanted = " or ".join(structures or sorted(learnt))
        problem = f"the dev files have no {wanted} to choose the best epoch by; give such files"
        raise DataError(dev_items[0].file, 0, problem)
    sources = {"train": train_sources, "dev": dev_sources}
    outer = outers.most_common(1)[0][0] if outers else ""
    vectors = load_vectors(recipe.vectors) if recipe.vectors else None
    recipe = replace(recipe, structures=structures, vector_size=vectors[1].shape[1] if vectors else recipe.vector_size)
    check(recipe)
    request.require_honoured(recipe)
    rules = _pack_record(converter) if converter else None
    return Corpus(recipe.in_effect(), examples, dev_examples, sources, outer, vectors, rules, _encoder_digest(recipe))


def _pack_record(converter: Converter) -> dict[str, str]:
    digest = hashlib.sha256()
    for folder in converter.pack.folders:
        for file in sorted(folder.glob("*.yaml")):
            if file.stem in SHAPES:
                digest.update(file.read_bytes())
    return {"pack": str(converter.pack.settings.name), "sha256": digest.hexdigest()}


def _encoder_digest(recipe: Recipe) -> str | None:
    if "contextual" not in recipe.features:
        return None
    encoder = frozen_encoder(recipe)
    encoder.require_whole()
    return encoder.digest


def make_ready(items: list[Tree | Sentence], recipe: Recipe) -> int:
    """Give the words the lexicon's segments, and check that they have the recipe's inputs. Count the words split."""
    split = Lexicon(recipe.lexicon).segment(items) if recipe.lexicon else 0
    for item in items:
        require_inputs(item, recipe)
    return split


def _without_what_is_missing(recipe: Recipe, sentences: list[Sentence]) -> Recipe:
    """The joint and malt families work on any treebank, with as much as it has."""
    words = [word for sentence in sentences for word in sentence.words]
    has = {name for name in ("lemma", *TAG_COLUMNS) if any(getattr(word, name) != UNSET for word in words)}
    has |= {"segments" for word in words if recipe.lexicon or FIELD in attributes(word.misc)}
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
