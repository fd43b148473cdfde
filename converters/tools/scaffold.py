"""Writing a pack's folder."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any

import yaml

from ...treebanks.model.labels import split_label
from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, Sentence
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Tree
from ...treebanks.support.arguments import require_path
from ...treebanks.support.errors import UsageError, several
from ...treebanks.support.streams import PathLike, open_output, read_chunks
from ..packs.excerpts import shortest_excerpt
from ..packs.loading import SHAPES, Pack, built_in_packs, load_pack
from ..packs.syntax.settings import FORMAT_VERSION
from .schema import json_schema

_TEMPLATES = Path(__file__).with_name("templates")
_TEMPLATES_FOR_DEPENDENCIES = {stage: f"{stage}-for-dependencies.yaml" for stage in ("pack", "post", "tags")}
_TEMPLATES_FOR_DEPENDENCIES["checks"] = "checks.yaml"
_ENDLESS = 10**9  # columns
_SETTINGS_WIDTH = 100
INVENTORIES = ("tags", "phrases", "functions", "relations")
UD_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative
xcomp""".split()  # noqa: SIM905


class _Dumper(yaml.SafeDumper):
    """Packs read every scalar as text, so only YAML's own punctuation needs quotes."""

    yaml_implicit_resolvers = {}

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_multi_representer(str, lambda dumper, text: dumper.represent_str(str(text)))  # such as a pack's own values


def flow(value: Any, width: int = _ENDLESS) -> str:
    """Texts, lists and mappings as YAML in brackets."""
    text = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=width)
    return text.strip()[1:-1]


def _label_counts(trees: Iterable[Tree]) -> tuple[Counter[str], Counter[str]]:
    """Of the tags, and of the phrases."""
    tags: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    for tree in trees:
        for node in filter(None, tree.root.walk()):
            if not isinstance(node, Leaf):
                if node.label not in OUTER_LABELS:
                    phrases[node.label] += 1
            elif node.is_word():
                tags[node.label] += 1
            elif node.is_empty() and not node.label.startswith("-"):
                phrases[node.label] += 1  # the historical style writes an empty phrase as a leaf
    return tags, phrases


def inventory(trees: Iterable[Tree], separator: str | None = None) -> dict[str, Any]:
    """The keys of pack.yaml that declare a treebank's labels, commonest first. The labels tell their own separator."""
    tag_counts, phrase_counts = _label_counts(trees)

    def phrases_with(mark: str) -> int:
        return sum(count for label, count in phrase_counts.items() if re.search(f"{mark}[^0-9]", label))

    separator = separator or max("-_", key=phrases_with)
    tags = [split_label(label, separator) for label, _ in tag_counts.most_common()]
    phrases = [split_label(label, separator) for label, _ in phrase_counts.most_common()]
    found: dict[str, Any] = {
        "tags": _single(label.category for label in tags),
        "phrases": _single(label.category for label in phrases),
        "functions": _single(function for label in tags + phrases for function in label.functions),
    }
    if separator != "-":
        found["function-separator"] = separator
    return found


def _single(labels: Iterable[str]) -> list[str]:
    """Each once, if it can be declared."""
    return [label for label in dict.fromkeys(labels) if label.split() == [label]]


def dependency_inventory(sentences: Iterable[Sentence]) -> dict[str, Any]:
    """The tags are all that `tag` sees, and any UPOS that is not universal."""
    tags: Counter[str] = Counter()
    relations: Counter[str] = Counter()
    roots: Counter[str] = Counter()
    for word in (word for sentence in sentences for word in sentence.words):
        tags[word.tag] += 1
        if word.upos not in UNIVERSAL_TAGS:
            tags[word.upos] += 1
        relations[word.deprel] += 1
        if word.head == 0:
            roots[word.deprel] += 1
    found: dict[str, Any] = {"tags": _declarable(tags), "relations": _declarable(relations) or UD_RELATIONS}
    root = next(iter(_declarable(roots)), "root")
    if root not in ("root", "dep"):
        found["root-relation"] = root
    return found


def _declarable(counts: Counter[str]) -> list[str]:
    return _single(label for label, _ in counts.most_common() if label != UNSET)


def settings_text(settings: dict[str, Any]) -> str:
    return "".join(f"{key}: {flow(value, width=_SETTINGS_WIDTH)}\n" for key, value in settings.items())


def require_new_folder(folder: PathLike) -> None:
    require_path(folder, "folder")
    if Path(folder).exists() and (Path(folder).is_file() or any(Path(folder).iterdir())):
        raise UsageError(f"'{folder}' is there already, and a pack is never overwritten; name a new folder")
    if Path(folder).name in built_in_packs():
        raise UsageError(f"'{Path(folder).name}' is the name of a built-in pack; choose another")


def write_pack(folder: PathLike, texts: dict[str, str], for_trees: bool = True, parent: Pack | None = None) -> None:
    """Each file's text under its explanation, with schemas for editors. A failure leaves no half pack."""
    require_new_folder(folder)
    templates = {stage: f"{stage}.yaml" for stage in SHAPES} if for_trees else _TEMPLATES_FOR_DEPENDENCIES
    schemas = Path(folder, ".schemas")
    schemas.mkdir(parents=True)
    try:
        for stage in reversed(templates):  # pack.yaml comes last, so what a kill leaves is not taken for a pack
            header = f"# yaml-language-server: $schema={schemas.name}/{stage}.json\n"
            explanation = (_TEMPLATES / templates[stage]).read_text(encoding="utf-8")
            if parent and stage != "pack":
                explanation = _with_inherited_sample(explanation, stage, parent)
            with open_output(Path(folder, f"{stage}.yaml")) as stream:
                stream.write(f"{header}{explanation}\n{texts.get(stage, '')}")
            with open_output(schemas / f"{stage}.json") as stream:
                json.dump(json_schema(stage), stream)
    except BaseException:
        shutil.rmtree(schemas)
        for stage in SHAPES:
            Path(folder, f"{stage}.yaml").unlink(missing_ok=True)
        raise


def _with_inherited_sample(explanation: str, stage: str, parent: Pack) -> str:
    """The template's samples have made-up labels, so one of the parent's rules takes their place."""
    opening = explanation.partition("For example:")[0].rstrip(" #\n")
    files = (folder / f"{stage}.yaml" for folder in parent.folders)
    samples = (shortest_excerpt("".join(read_chunks(file))) for file in files if file.exists())
    sample = next(filter(None, samples), None)
    if not sample:
        return explanation if stage == "checks" else f"{opening}\n"
    lines = "".join(f"# {line}\n" for line in sample.text.splitlines())
    return f"{opening}\n# A rule with the name of an inherited one replaces it. For example:\n{lines}"


def _of_one_kind(items: Iterable[Tree | Sentence], for_trees: bool) -> Iterator[Any]:
    for item in items:
        if isinstance(item, Tree) != for_trees:
            raise UsageError(f"a pack starts from phrase trees or from dependencies, not both; leave out '{item.file}'")
        yield item


def as_extended(pack: PathLike, folder: PathLike) -> str:
    """The value of `extends` in that folder."""
    name = os.fspath(require_path(pack, "extends"))
    if name in built_in_packs():
        return name
    relative = os.path.relpath(Path(name).resolve(), Path(folder).resolve())
    return f"./{relative}" if relative in built_in_packs() else relative


def new_pack(folder: PathLike, extends: PathLike | None = None, items: Iterable[Tree | Sentence] = ()) -> None:
    """Start a pack that declares the labels of these trees or sentences.

    One for trees has a line to edit for each phrase. One for dependencies has only post rules, tag rules and checks.
    """
    require_new_folder(folder)
    settings: dict[str, Any] = {"name": Path(folder).resolve().name, "format": str(FORMAT_VERSION)}
    parent = None
    if extends is not None:
        settings["extends"] = as_extended(extends, folder)
        parent = load_pack(extends)
    unread = iter(several(items, Tree | Sentence, "phrase trees or sentences for `items`"))
    first = list(islice(unread, 1))
    for_trees = isinstance(first[0], Tree) if first else parent is None or parent.is_for_trees
    treebank = _of_one_kind(chain(first, unread), for_trees)
    separator = parent.vocabulary().separator if parent else None
    declared = inventory(treebank, separator) if for_trees else dependency_inventory(treebank)
    if parent:
        known = parent.vocabulary().known
        kinds = [kind for kind in INVENTORIES if kind in declared]
        declared = {kind: [label for label in declared[kind] if label not in known(kind)] for kind in kinds}
    elif for_trees:
        declared["relations"] = UD_RELATIONS
    heads = "".join(f"# {flow(phrase)}: [{{from: right, prefer: []}}]\n" for phrase in declared.get("phrases", []))
    write_pack(folder, {"pack": settings_text(settings | declared), "heads": heads}, for_trees, parent)
