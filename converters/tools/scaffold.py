"""Writing a pack's folder."""

import json
import os
import re
import shutil
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from ...treebanks.model.labels import split_label
from ...treebanks.model.trees import OUTER_LABELS, Leaf, Tree
from ...treebanks.support.arguments import each, require_path
from ...treebanks.support.errors import UsageError
from ...treebanks.support.streams import PathLike, open_output
from ..packs.loading import SHAPES, built_in_packs, load_pack
from ..packs.syntax import FORMAT_VERSION
from .schema import json_schema

_TEMPLATES = Path(__file__).with_name("templates")
UD_RELATIONS = """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated
expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative
xcomp""".split()  # noqa: SIM905


class _Dumper(yaml.SafeDumper):
    """Packs read every scalar as text, so only YAML's own punctuation needs quotes."""

    yaml_implicit_resolvers = {}

    def ignore_aliases(self, data: Any) -> bool:
        return True


def flow(value: Any, width: int = 10**9) -> str:
    """Texts, lists and mappings as YAML in brackets."""
    text = yaml.dump([value], Dumper=_Dumper, default_flow_style=True, allow_unicode=True, sort_keys=False, width=width)
    return text.strip()[1:-1]


def inventory(trees: Iterable[Tree]) -> dict[str, Any]:
    """The keys of pack.yaml that declare a treebank's labels, commonest first."""
    tags: Counter[str] = Counter()
    phrases: Counter[str] = Counter()
    for tree in trees:
        for node in filter(None, tree.root.walk()):
            if not isinstance(node, Leaf):
                phrases[node.label] += node.label not in OUTER_LABELS
            elif node.is_word():
                tags[node.label] += 1
            elif node.is_empty() and not node.label.startswith("-"):
                phrases[node.label] += 1  # the historical style writes an empty phrase as a leaf
    with_mark = {mark: sum(n for label, n in phrases.items() if re.search(f"{mark}[^0-9]", label)) for mark in "-_"}
    separator = max(with_mark, key=with_mark.__getitem__)
    labels = [[split_label(label, separator) for label, _ in (+own).most_common()] for own in (tags, phrases)]
    found = {kind: list(dict.fromkeys(x.category for x in own)) for kind, own in zip(["tags", "phrases"], labels)}
    found["functions"] = list(dict.fromkeys(function for own in labels for x in own for function in x.functions))
    return found | ({"function-separator": separator} if separator != "-" else {})


def settings_text(settings: dict[str, Any]) -> str:
    return "".join(f"{key}: {flow(value, width=100)}\n" for key, value in settings.items())


def require_new_folder(folder: PathLike) -> None:
    require_path(folder, "folder")
    if Path(folder).exists() and (Path(folder).is_file() or any(Path(folder).iterdir())):
        raise UsageError(f"'{folder}' is there already, and a pack is never overwritten; name a new folder")
    if Path(folder).name in built_in_packs():
        raise UsageError(f"'{Path(folder).name}' is the name of a built-in pack; choose another")


def write_pack(folder: PathLike, texts: dict[str, str]) -> None:
    """Each file's text under its explanation, with schemas for editors. A failure leaves no half pack."""
    require_new_folder(folder)
    (schemas := Path(folder, ".schemas")).mkdir(parents=True)
    try:
        for stage in reversed(SHAPES):  # pack.yaml comes last, so what a kill leaves is not taken for a pack
            header = f"# yaml-language-server: $schema={schemas.name}/{stage}.json\n"
            with open_output(Path(folder, f"{stage}.yaml")) as stream:
                stream.write(
                    header + (_TEMPLATES / f"{stage}.yaml").read_text(encoding="utf-8") + "\n" + texts.get(stage, "")
                )
            with open_output(schemas / f"{stage}.json") as stream:
                json.dump(json_schema(stage), stream)
    except BaseException:
        shutil.rmtree(schemas)
        for stage in SHAPES:
            Path(folder, f"{stage}.yaml").unlink(missing_ok=True)
        raise


def new_pack(folder: PathLike, extends: PathLike | None = None, trees: Iterable[Tree] = ()) -> None:
    """Start a pack. With `trees` it declares their labels, and has a line to edit for each phrase."""
    require_new_folder(folder)
    settings: dict[str, Any] = {"name": Path(folder).resolve().name, "format": str(FORMAT_VERSION)}
    own = inventory(each(trees, Tree, "trees")) | {"relations": UD_RELATIONS}
    if extends is not None:
        extends = os.fspath(require_path(extends, "extends"))
        vocabulary = load_pack(extends).vocabulary()
        settings["extends"] = (
            extends if extends in built_in_packs() else os.path.relpath(Path(extends).resolve(), Path(folder).resolve())
        )
        own = {
            kind: [x for x in own[kind] if x not in vocabulary.known(kind)] for kind in ("tags", "phrases", "functions")
        }
    heads = "".join(f"# {flow(phrase)}: [{{from: right, prefer: []}}]\n" for phrase in own["phrases"])
    write_pack(folder, {"pack": settings_text(settings | own), "heads": heads})
