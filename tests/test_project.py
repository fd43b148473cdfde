"""The shape of the project: which way imports run, what the wheel holds, and that the docs' links lead somewhere."""

import ast
import importlib
import re
import shutil
import subprocess
import sys
import zipfile

import pytest
from helpers import ROOT

from treewright.converters import load_pack
from treewright.parsers.experiments.results import Experiment, _runs
from treewright.treebanks.support import yamlfile

LAYERS = ["app", "parsers", "converters", "evaluation", "treebanks"]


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


@pytest.mark.parametrize("package", ["treebanks", "evaluation", "converters", "converters.tools"])
def test_every_public_name_loads_and_is_no_module(package):
    module = importlib.import_module(f"treewright.{package}")
    assert not [name for name in module.__all__ if isinstance(getattr(module, name), type(module))]


def test_each_shipped_experiment_has_valid_settings():
    files = sorted((ROOT / "benchmarks/experiments").glob("*.yaml"))
    assert files
    assert all(_runs(yamlfile.load(file, Experiment), file.parent, []) for file in files)
