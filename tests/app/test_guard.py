"""No command replaces a file that it reads. The commands and their options come from the command line's own table."""

import re
import shutil
import subprocess
import warnings
from pathlib import Path

import pytest
from helpers import COMMAND, SAMPLE, SMALL, TURKISH, conllu_text, yaml_pairs

from treewright.app import workbench
from treewright.app.cli import COMMANDS
from treewright.app.commandline import Argument, Commands, options_of
from treewright.app.workbench.messages import Writing
from treewright.converters import Converter, convert_files, load_pack
from treewright.converters.linearizers import Encoder, encode_files
from treewright.parsers import train
from treewright.treebanks import UsageError, copy, read, refuse_to_replace, write

SETTINGS = [*SMALL, "epochs=1", "features=word"]
PACK = ["in/mine/pack.yaml", "in/mine/labels.yaml", "in/base/pack.yaml"]
TREES, GOLD, SYSTEM = "in/trees/a.ptb", "in/gold/a.conllu", "in/system/a.conllu"
# Command lines that use every option that names a file, and the files that each then reads
USES = {
    "convert in/trees --rules in/mine --merge in/gold --corrections in/c.yaml -o out/a.conllu": [
        TREES, GOLD, "in/c.yaml", *PACK,
    ],
    "cat in/gold in/system --to conllx -o out/a.conllx": [GOLD, SYSTEM],
    f"show {TREES} -o out/a.svg": [TREES],
    "encode in/trees --scheme cle --scheme rel-pos --rules in/mine -o out/a.labels": [TREES, *PACK],
    "encode in/trees in/gold --scheme cle --scheme rel-pos -o out/a.labels": [TREES, GOLD],
    "decode in/a.labels --scheme cle -o out/a.ptb": ["in/a.labels"],
    "agree in/gold in/system --no-punct --settings in/tagset.yaml --samples 2 --export out": [
        GOLD, SYSTEM, "in/tagset.yaml",
    ],
    "report in/gold in/system --train in/trees --patterns in/patterns.yaml --settings in/tagset.yaml --samples 2 "
    "-o out/a.html --export out": [GOLD, SYSTEM, TREES, "in/patterns.yaml", "in/tagset.yaml"],
    "rules new out/pack in/trees --extends in/mine": [TREES, *PACK],
    "rules induce in/trees in/gold --extends in/mine --hold-out 0 -o out/pack": [TREES, GOLD, *PACK],
    "train in/recipe.yaml --train in/trees --dev in/dev.ptb --rules in/mine -o out/a.model --plot out/a.svg": [
        "in/recipe.yaml", "in/parent.yaml", "in/vectors.txt", TREES, "in/dev.ptb", *PACK,
    ],
    "model in/a.model --plot out/a.svg": ["in/a.model"],
    "parse in/trees --model in/a.model -o out/a.conllu": [TREES, "in/a.model"],
    "parse in/text --from text --model in/a.model -o out/a.conllu": ["in/text/a.txt"],
    "audit in/trees --rules in/mine --model in/a.model -o out/a.html": [TREES, "in/a.model", *PACK],
    "release in/gold --test in/turkish --language ur --name X --level 1 -o out": [GOLD, "in/turkish/a.conllu"],
    "search tag=NN in/trees --rules in/mine --group-by form -o out/a.csv": [TREES, *PACK],
    "segment in/turkish -o out/a.conllu": ["in/turkish/a.conllu"],
    "experiment in/e.yaml -o out": ["in/e.yaml", "in/recipe.yaml", "in/vectors.txt", TREES, "in/dev.ptb", *PACK],
    f"serve {TREES} --rules in/mine --gold {GOLD} --corrections in/c.yaml -o out/a.conllu": [
        TREES, GOLD, "in/c.yaml", *PACK,
    ],
    f"serve {GOLD} --model in/a.model --corrections in/c.yaml -o out/a.conllu": [GOLD, "in/a.model"],
}  # fmt: skip
NEVER_WITH_OUTPUT = {("encode", "--unseen"), ("release", "--train"), ("release", "--dev")}
NAMES_A_FILE = re.compile("FILE|FOLDER|PACK|MODEL|OUT")


def commands_of(group, prefix=""):
    for name, member in group.members.items():
        if isinstance(member, Commands):
            yield from commands_of(member, f"{name} ")
        else:
            yield prefix + name, member


def run(line):
    with warnings.catch_warnings(action="ignore"):
        COMMANDS.run("treewright", line.split())


def contents(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guard")
    texts = {
        "base/pack.yaml": "name: base\nextends: urdu-cle\n",
        "mine/pack.yaml": "name: mine\nextends: ../base\n",
        "mine/labels.yaml": "# none yet\n",
        "trees/a.ptb": SAMPLE.read_text(encoding="utf-8"),
        "dev.ptb": SAMPLE.read_text(encoding="utf-8"),
        "turkish/a.conllu": TURKISH.read_text(encoding="utf-8"),
        "text/a.txt": "بلی سوئی۔\n",
        "c.yaml": "format: 1\n",
        "tagset.yaml": "clauses: [root]\n",
        "patterns.yaml": "objects: {match: {word: {relation: obj}}}\n",
        "vectors.txt": "2 2\nبلی 0.1 0.2\nسوئی 0.3 0.4\n",
        "parent.yaml": f"{{extends: default, {yaml_pairs(SETTINGS)}}}\n",
        "recipe.yaml": "extends: parent.yaml\nvectors: vectors.txt\n",
        "e.yaml": "recipe: recipe.yaml\ntrain: trees\ndev: dev.ptb\nrules: mine\n",
    }
    for name, text in texts.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for name in "gold", "system":
        (folder / name).mkdir()
        write(Converter("urdu-cle").convert_all(read(SAMPLE)), folder / name / "a.conllu")
    encode_files(SAMPLE, Encoder(["cle"]), folder / "a.labels")
    train("default", SAMPLE, SAMPLE, folder / "a.model", SETTINGS, rules="urdu-cle")
    return folder


@pytest.fixture
def workspace(inputs, tmp_path, monkeypatch):
    shutil.copytree(inputs, tmp_path / "in")
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path)

    def write_and_stop(bench, *_):
        bench.close()
        bench.write(Writing(replace_other=True))

    monkeypatch.setattr(workbench, "serve", write_and_stop)


def test_every_writing_command_is_tried_with_every_option_that_names_a_file():
    writers = {
        name: [option for _, option in options_of(function).values()]
        for name, function in commands_of(COMMANDS)
        if any(option.writes for _, option in options_of(function).values())
    }
    for name, function in commands_of(COMMANDS):
        used = {word for line in USES if line.startswith(f"{name} ") for word in line.split()}
        assert bool(used) == (name in writers), name
        for parameter, (_, option) in options_of(function).items():
            flags = option.flags or [f"--{parameter}"]
            assert option.writes or "--output" not in flags, name
            if used and not isinstance(option, Argument) and NAMES_A_FILE.search(option.metavar or ""):
                assert used & set(flags) or (name, flags[0]) in NEVER_WITH_OUTPUT, (name, flags)


@pytest.mark.parametrize("line", USES)
def test_an_output_that_is_a_link_to_an_input_is_refused(workspace, line):
    before = contents("in")
    run(line)
    written = sorted(path for path in contents("out") if not path.name.startswith(".") and path.suffix != ".model")
    written += [path for path in contents("out") if line.startswith("train") and path.suffix == ".model"]
    assert written
    for number, source in enumerate(USES[line]):
        for output in {written[-1], written[number % len(written)]}:
            shutil.rmtree("out")
            output.parent.mkdir(parents=True)
            (output.symlink_to if number % 2 else output.hardlink_to)(Path(source).resolve())
            with pytest.raises(UsageError, match=r"would replace|never overwritten|not one of the inputs"):
                run(line)
            assert list(contents("out")) == [output], "something was written before the refusal"
    assert contents("in") == before


@pytest.mark.parametrize("line", [line for line in USES if re.search(r"-o out/a\.", line)])
def test_an_output_that_is_an_input_is_refused(workspace, line):
    before = contents("in")
    for source in USES[line]:
        with pytest.raises(UsageError):
            run(re.sub(r"-o out/a\.\w+", f"-o in/../{source}", line))
    assert contents("in") == before


def test_the_functions_are_guarded_as_the_commands_are(workspace):
    before = contents("in")
    for call in [
        lambda: convert_files("in/trees", load_pack("in/mine"), "in/base/pack.yaml"),
        lambda: convert_files("in/trees", "in/mine", GOLD, merge="in/gold"),
        lambda: copy("in/gold", GOLD),
        lambda: encode_files("in/gold", Encoder("rel-pos"), GOLD),
        lambda: refuse_to_replace("in/gold", GOLD),
    ]:
        with pytest.raises(UsageError, match="would replace"):
            call()
    assert contents("in") == before


ROWS = conllu_text("Owls/NOUN/2/nsubj hunt/VERB/0/root")


@pytest.mark.parametrize(
    ("line", "status", "result"),
    [
        ("cat a.conllu -o a.conllu", 0, ROWS),
        ("cat a.conllu a.conllu -o a.conllu", 0, ROWS * 2),
        ("cat a.conllu --to conllx -o a.conllu", 2, ROWS),
        ("cat a.conllu --to klue -o link.txt", 2, ROWS),
        ("cat a.conllu cycle.conllu --keep-going -o a.conllu", 1, ROWS),
        ("cat - --to conllx -o link.txt < a.conllu", 2, ROWS),
        ("cat a.conllu >> a.conllu", 2, ROWS),
        ("cat b.conllu -o /dev/stdout >> a.conllu", 0, ROWS * 2),
        ("cat b.conllu -o /dev/fd/3 3>> a.conllu", 0, ROWS * 2),
    ],
)
def test_an_input_is_rewritten_only_if_nothing_is_lost(file, tmp_path, line, status, result):
    path = file("a.conllu", ROWS)
    file("b.conllu", ROWS)
    file("cycle.conllu", conllu_text("a/X/2/dep b/X/1/dep"))
    (tmp_path / "link.txt").symlink_to(path)
    assert subprocess.run(f"{COMMAND} {line}", shell=True, cwd=tmp_path).returncode == status
    assert path.read_text(encoding="utf-8") == result
