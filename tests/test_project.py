"""The shape of the project: which way imports run, what the wheel holds, and that the docs' links lead somewhere."""

import ast
import importlib
import os
import re
import shutil
import subprocess
import sys
import zipfile
from collections import Counter
from functools import cache
from pathlib import Path

import networkx
import pytest
from helpers import ROOT

from treewright.converters import load_pack
from treewright.parsers.experiments.plan import Experiment, plan_runs
from treewright.treebanks.support import yamlfile

LAYERS = ["app", "parsers", "converters", "evaluation", "treebanks"]
FACES = [str(stub.parent.relative_to(ROOT)) for layer in LAYERS for stub in (ROOT / layer).rglob("__init__.pyi")]
MOST_MODULES = 12


@cache
def nodes_of(layer):
    return [
        (path, node)
        for path in (ROOT / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
    ]


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    for path, node in nodes_of(layer):
        if isinstance(node, ast.ImportFrom | ast.Import):
            names = [node.module] if getattr(node, "module", None) else [alias.name for alias in node.names]
            roots = {name.partition(".")[0] for name in names}
            assert not roots & {"treewright", "udtools", "udapi"}, path
            if getattr(node, "level", 0) == len(path.relative_to(ROOT).parts):
                assert roots <= set(LAYERS[LAYERS.index(layer) + 1 :]), path


def imports_that_run(node):
    """Those in functions too, but not those that only a type checker sees."""
    if isinstance(node, ast.ImportFrom) and node.level:
        yield node
    for_types = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    for child in node.orelse if for_types else ast.iter_child_nodes(node):
        yield from imports_that_run(child)


def file_of(module):
    return next((path for path in [module.with_suffix(".py"), module / "__init__.py"] if path.is_file()), None)


@cache
def import_graph():
    """From each module to those that it imports. A lazy face imports all that its stub lists."""
    graph = networkx.DiGraph()
    for path in [path for layer in LAYERS for pattern in ["*.py", "*.pyi"] for path in (ROOT / layer).rglob(pattern)]:
        for node in imports_that_run(ast.parse(path.read_text(encoding="utf-8"))):
            module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                target = file_of(module / alias.name) or file_of(module)
                graph.add_edge(path.with_suffix(".py").relative_to(ROOT), target.relative_to(ROOT))
    return graph


def circles(graph):
    """One from each tangle."""
    tangles = (graph.subgraph(nodes) for nodes in networkx.strongly_connected_components(graph) if len(nodes) > 1)
    return [" -> ".join(str(importer) for importer, _ in networkx.find_cycle(tangle)) for tangle in tangles]


def test_no_modules_import_each_other_in_a_circle():
    graph = import_graph()
    assert graph.has_edge(Path("app/cli.py"), Path("treebanks/__init__.py"))  # inside a function
    assert circles(graph) == []


def test_no_subfolders_import_each_other_in_a_circle():
    """Within a package, each subfolder counts as one module."""
    graph = networkx.DiGraph()
    for importer, imported in import_graph().edges:
        shared = len(os.path.commonprefix([importer.parts, imported.parts]))
        graph.add_edge(Path(*importer.parts[: shared + 1]), Path(*imported.parts[: shared + 1]))
    assert circles(graph) == []


def test_no_folder_is_a_heap():
    modules = Counter(path.parent for layer in LAYERS for path in (ROOT / layer).rglob("[!_]*.py"))
    assert {folder: count for folder, count in modules.items() if count > MOST_MODULES} == {}


def test_each_folder_of_tests_mirrors_one_of_the_source():
    folders = {path.parent.relative_to(ROOT / "tests") for path in (ROOT / "tests").rglob("test_*.py")}
    assert [folder for folder in folders if not (ROOT / folder).is_dir()] == []


def test_the_code_knows_no_language():
    settings = load_pack("urdu-cle").settings
    labels = {label for label in [*settings.tags, *settings.phrases] if len(label) > 1}
    assert [
        (path, node.value)
        for layer in LAYERS
        for path, node in nodes_of(layer)
        if isinstance(node, ast.Constant) and node.value in labels
    ] == []


def test_the_wheel_has_every_source_file(tmp_path):
    source = shutil.copytree(
        ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build")
    )
    wanted = {
        f"treewright/{path.relative_to(source)}"
        for folder in [*LAYERS, "rules"]
        for path in (source / folder).rglob("*")
        if path.is_file()
    }
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, source], check=True, capture_output=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    assert {name for name in zipfile.ZipFile(wheel).namelist() if name.startswith("treewright/")} == wanted


def test_links_in_the_docs_lead_to_files():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link
        for page in pages
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


@pytest.mark.parametrize("package", FACES)
def test_every_public_name_loads_and_is_no_module(package):
    module = importlib.import_module(f"treewright.{package.replace('/', '.')}")
    names = {}
    exec(f"from {module.__name__} import *", names)
    assert sorted(names.keys() - {"__builtins__"}) == dir(module) == module.__all__ != []
    assert not [name for name, value in names.items() if isinstance(value, type(module))]


def test_a_missing_extra_is_named_on_import():
    program = (
        "import sys; sys.modules['torch'] = None; from treewright.parsers import train; train('default', 'a', 'b', 'c')"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.endswith('-m pip install "treewright[parsers]"\n')


def test_each_shipped_experiment_has_valid_settings():
    files = sorted((ROOT / "benchmarks/experiments").glob("*.yaml"))
    assert files
    assert all(plan_runs(yamlfile.load(file, Experiment), file.parent, []) for file in files)
