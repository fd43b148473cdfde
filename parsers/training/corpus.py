"""The training and dev data of one run, checked against its recipe."""

import dataclasses
import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from itertools import count, groupby, islice
from pathlib import Path

from msgspec.structs import replace

from ...converters import Converter
from ...converters.packs.loading import SHAPES
from ...treebanks.files.reading import Paths, find_files, read
from ...treebanks.files.writing import to_text
from ...treebanks.model.parts_of_speech import pos_column
from ...treebanks.model.sentences import Sentence
from ...treebanks.model.trees import OUTER_LABELS, Tree
from ...treebanks.support.errors import DataError, UsageError
from ...treebanks.support.streams import display_name
from ..data.examples import Example
from ..data.vectors import Vectors, load_vectors
from ..families.table import FAMILIES
from ..layers.pretrained import frozen_encoder
from ..models.records import find_model
from ..recipes.recipe import Recipe
from ..recipes.requests import Request
from ..settings.base import Settings
from ..settings.neural import NeuralSettings
from ..text.learnt.tokenizer import shows_spacing
from .gold import gold_examples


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
    start: str | None  # the SHA-256 of the model from which training starts
    teacher: str | None  # that of the model that is distilled
    texts: list[Sentence]  # the training sentences, if tokens are learnt from them

    def folded(self) -> "Corpus":
        """With the words as the network sees them."""
        fold_all = self.recipe.settings.spelling().fold_all
        unseen = "lemma" if self.recipe.lemmas else None

        def seen(example: Example) -> Example:
            tags = {column: values for column, values in example.tags.items() if column != unseen}
            return replace(example, forms=fold_all(example.forms), tags=tags)

        train = list(map(seen, self.train))
        if self.teacher:
            numbers = count(1)
            for example in train:
                example.origins = list(islice(numbers, len(example)))
        return dataclasses.replace(self, train=train, dev=list(map(seen, self.dev)))

    def fingerprint(self) -> str:
        """Equal for two runs only if they give the same model."""
        digest = hashlib.sha256(json.dumps([self.recipe.as_dict(), self.outer, self.rules, self.encoder]).encode())
        for example in self.train + self.dev:
            digest.update(repr((example.forms, example.tags, example.arcs, example.chains)).encode())
        digest.update(repr([self.start, [sentence.text() for sentence in self.texts]]).encode())
        if self.teacher:
            digest.update(self.teacher.encode())
        if self.vectors:
            digest.update(repr(self.vectors[0].items).encode())
            digest.update(self.vectors[1].numpy().tobytes())
        return digest.hexdigest()


def _read(paths: Paths, format: str | None, encoding: str) -> tuple[list[Tree | Sentence], list[dict[str, str]]]:
    """The hash is that of the file as `treewright cat` writes it, so packing and line ends do not change it."""
    items = []
    sources = []
    for path in find_files(paths, format, None, encoding):
        of_file = list(read(path, format=format, encoding=encoding))
        if not of_file:
            raise DataError(display_name(path), 0, "there is no sentence here; give a treebank")
        text = "".join(map(to_text, of_file))
        sources.append({"file": Path(path).name, "sha256": hashlib.sha256(text.encode()).hexdigest()})
        items += of_file
    return items, sources


def load_corpus(
    request: Request,
    train: Paths,
    dev: Paths,
    converter: Converter | None = None,
    format: str | None = None,
    encoding: str = "utf-8",
) -> Corpus:
    items, train_sources = _read(train, format, encoding)
    dev_items, dev_sources = _read(dev, format, encoding)
    if not (items and dev_items):
        raise UsageError("name at least one training file and one dev file")
    recipe = request.recipe.in_effect()
    settings = replace(recipe.settings, pos=pos_column(items, recipe.pos))
    settings = settings.fitted_to([item for item in items if isinstance(item, Sentence)])
    examples = gold_examples(items, settings, converter, training=True)
    dev_examples = gold_examples(dev_items, settings, converter)
    texts = _texts(items, converter) if settings.tokens else []
    has_lemmas = any("lemma" in example.tags for example in examples)
    settings = replace(settings, tokens=bool(texts), lemmas=settings.lemmas and has_lemmas)
    if converter and not any(isinstance(item, Tree) for item in items + dev_items):
        raise UsageError("rules convert phrase trees, and these files have none; leave the rules out")

    learnt = _annotation(examples) - {"lemma"}
    examples = _learnable(examples, settings, items[0].file)
    structures = [structure for structure in settings.structures if settings.learns(structure) and structure in learnt]
    if not learnt - set(settings.input_columns) or (settings.structures and not structures):
        raise DataError(items[0].file, 0, "the training files have nothing that this recipe learns; check `structures`")
    wanted: list[str] = [*structures] or sorted(learnt)
    if _annotation(dev_examples).isdisjoint(wanted):
        problem = f"the dev files have no {' or '.join(wanted)} to choose the best epoch by; give such files"
        raise DataError(dev_items[0].file, 0, problem)

    recipe = recipe.with_settings(replace(settings, structures=structures))
    vectors = load_vectors(recipe.vectors) if recipe.vectors else None
    if vectors:
        recipe = replace(recipe, vector_size=vectors[1].shape[1])
    recipe.check()
    request.require_honoured(recipe)
    return Corpus(
        recipe=recipe.in_effect(),
        train=examples,
        dev=dev_examples,
        sources={"train": train_sources, "dev": dev_sources},
        outer=_outer_label(items),
        vectors=vectors,
        rules=_pack_record(converter) if converter else None,
        encoder=_encoder_digest(settings),
        start=_model_digest(settings.earlier_model),
        teacher=_model_digest(settings.teaching_model),
        texts=texts,
    )


def _texts(items: list[Tree | Sentence], converter: Converter | None) -> list[Sentence]:
    """Those of the files that show how their text was typed."""
    sentences = (item for item in items if isinstance(item, Sentence))
    files = [list(of_file) for _, of_file in groupby(sentences, lambda sentence: sentence.file)]
    texts = [sentence for of_file in files if shows_spacing(of_file) for sentence in of_file]
    if texts or not converter:
        return texts
    converted = list(converter.convert_all([item for item in items if isinstance(item, Tree)]))
    return converted if shows_spacing(converted) else []


def _model_digest(name: str | None) -> str | None:
    return hashlib.sha256(find_model(name).read_bytes()).hexdigest() if name else None


def _learnable(examples: list[Example], settings: Settings, file: str) -> list[Example]:
    """A family that can learn nothing but dependencies needs them in each example."""
    if settings.can_learn == ("dependencies",):
        examples = [example for example in examples if example.arcs]
        if not examples:
            problem = f"the {settings.family} family learns dependencies; give CoNLL-U files, or trees with --rules"
            raise DataError(file, 0, problem)
    return FAMILIES[settings.family].network_class().learnable(examples, settings, file)


def _outer_label(items: list[Tree | Sentence]) -> str | None:
    roots = [item.root.label for item in items if isinstance(item, Tree)]
    outers = Counter(label if label in OUTER_LABELS else None for label in roots)
    return outers.most_common(1)[0][0] if outers else ""


def _pack_record(converter: Converter) -> dict[str, str]:
    digest = hashlib.sha256()
    for folder in converter.pack.folders:
        for file in sorted(folder.glob("*.yaml")):
            if file.stem in SHAPES:
                digest.update(file.read_bytes())
    return {"pack": str(converter.pack.settings.name), "sha256": digest.hexdigest()}


def _encoder_digest(settings: Settings) -> str | None:
    if not isinstance(settings, NeuralSettings) or not settings.encoder:
        return None
    encoder = frozen_encoder(settings)
    encoder.require_whole()
    return encoder.digest


def _annotation(examples: list[Example]) -> set[str]:
    found = {name for example in examples for name in example.tags}
    found |= {"dependencies" for example in examples if example.arcs}
    return found | {"phrases" for example in examples if example.chains}
