"""A family is its folder and its line in the table."""

import ast
import re
import shutil
import subprocess
import sys

import pytest
from helpers import ROOT, TURKISH
from msgspec.structs import asdict

from treewright.parsers import Recipe
from treewright.parsers.families.table import FAMILIES

PARSERS = ROOT / "parsers"
FOLDERS = {family.folder for family in FAMILIES.values()}
SHARED = [
    path
    for path in [*PARSERS.rglob("*.py"), ROOT / "app/commands/parse.py"]
    if path.parent.name not in FOLDERS and path != PARSERS / "families/table.py"
]
HEAVY = {"gensim", "matplotlib", "numba", "pandas", "sklearn", "stanza", "transformers", "zemberek"}

CHAIN_SETTINGS = """
from ...settings.base import Settings

class ChainSettings(Settings, kw_only=True):
    predicts_tags = False
    gives_confidences = False
    link: str = "dep"
"""
CHAIN_NETWORK = """
import torch

from ....converters.linearizers import Arcs
from ...data.examples import Example
from ..base import Network

class ChainNetwork(Network):
    def __init__(self, settings, vocabularies):
        super().__init__(settings, vocabularies)
        self.weight = torch.nn.Parameter(torch.zeros(1))

    @classmethod
    def vocabularies_of(cls, examples, settings):
        return {}

    def predict(self, batch, structures):
        return [
            Example(example.forms, arcs=Arcs(list(range(len(example))), [self.settings.link] * len(example)))
            for example in batch.examples
        ]
"""
WITH_CHAINS = """
import sys
import treewright

treewright.__path__ = [sys.argv[1]]
from treewright.parsers import Parser, Recipe, load_recipe, train
from treewright.treebanks import UsageError, read

train(Recipe(family="chain", tags="input"), sys.argv[2], sys.argv[2], "model", ["link=next"])
second = next(Parser("model").parse(read(sys.argv[2]))).words[1]
print(second.head, second.deprel)
try:
    load_recipe("default", ["link=next"])
except UsageError as error:
    print(error)
"""


def python(*arguments, **options):
    done = subprocess.run([sys.executable, "-c", *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def nodes_of(path):
    return ast.walk(ast.parse(path.read_text(encoding="utf-8")))


def test_no_shared_module_names_a_family_or_a_key_of_one():
    keys = {name: set(family.settings_class().__struct_fields__) for name, family in FAMILIES.items()}
    fields = [field for of_family in keys.values() for field in of_family]
    names = {*FAMILIES, *(field for field in fields if fields.count(field) == 1)}
    for path in SHARED:
        for node in nodes_of(path):
            if isinstance(node, ast.Constant):
                assert node.value not in names - {"teacher"}, path  # also a key of every model's record
            elif isinstance(node, ast.Attribute) and re.search("(recipe|settings)$", ast.unparse(node.value)):
                assert node.attr not in names, path


def test_no_family_imports_another():
    for folder in FOLDERS:
        for path in (PARSERS / "families" / folder).glob("*.py"):
            modules = [node.module or "" for node in nodes_of(path) if isinstance(node, ast.ImportFrom)]
            assert not {part for module in modules for part in module.split(".")} & FOLDERS, path


@pytest.mark.parametrize("name", FAMILIES)
def test_a_recipe_has_each_family_s_defaults(name):
    assert asdict(Recipe(family=name).settings) == asdict(FAMILIES[name].settings_class()(family=name))


def test_a_new_family_needs_its_folder_and_one_line(tmp_path):
    package = tmp_path / "package"
    families = shutil.copytree(PARSERS, package / "parsers", ignore=shutil.ignore_patterns("*.model")) / "families"
    for layer in "converters", "evaluation", "rules", "treebanks":
        (package / layer).symlink_to(ROOT / layer)
    (families / "chain").mkdir()
    (families / "chain/settings.py").write_text(CHAIN_SETTINGS)
    (families / "chain/network.py").write_text(CHAIN_NETWORK)
    with (families / "table.py").open("a") as table:
        table.write('FAMILIES["chain"] = Family("chain", "ChainSettings", "ChainNetwork")\n')
    arc, refusal = python(WITH_CHAINS, package, TURKISH, cwd=tmp_path).splitlines()
    assert arc == "1 next"
    assert "link would have no effect: it is a setting of the chain family, not of graph" in refusal


@pytest.mark.parametrize(
    ("call", "needed"),
    [
        ("load_recipe('korean')", set()),
        ("Parser('transition.model')", set()),
        ("Parser('malt.model')", {"pandas"}),
        ("Parser('../2/graph.model')", set()),
    ],
)
def test_loading_imports_only_the_family_s_libraries(call, needed):
    code = f"import sys; from treewright.parsers import Parser, load_recipe; {call}; print(*sys.modules)"
    assert set(python(code, cwd=ROOT / "tests/stored/1").split()) & HEAVY == needed
