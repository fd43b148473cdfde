"""Each command that writes, under a kill, Ctrl-C, a full disk and an unwritable folder."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from helpers import COMMAND, ROOT, SAMPLE, SMALL, TURKISH, yaml_pairs

from treewright.converters import Converter, load_pack
from treewright.converters.linearizers import Encoder, encode_files
from treewright.parsers import train
from treewright.treebanks import DataError, read, write

SETTINGS = [*SMALL, "epochs=1", "features=word"]
WRITERS = [
    "convert a.ptb --rules urdu-cle -o out/a.conllu",
    "cat a.ptb -o out/a.ptb.gz",
    "show a.ptb -o out/a.svg",
    "encode a.ptb --scheme cle -o out/a.labels",
    "decode a.labels --scheme cle -o out/a.ptb",
    "report a.conllu a.conllu --samples 5 -o out/a.html",
    "agree a.conllu a.conllu --samples 5 --export out",
    "audit a.conllu -o out/a.html",
    "rules new out/pack",
    "rules induce a.ptb a.conllu --hold-out 0 -o out/pack",
    "parse a.ptb --model a.model -o out/a.conllu",
    "segment turkish.conllu -o out/a.conllu",
    "train default --train a.ptb --dev a.ptb -o out/a.model --set " + " --set ".join(SETTINGS),
    "model a.model --plot out/a.svg",
    "experiment e.yaml -o out",
]
FAULTS = {
    "SIGINT": (130, "Stopped."),
    "SIGTERM": (143, "Stopped."),
    "full disk": (1, "File too large; write elsewhere"),
    "unwritable": (1, "Permission denied; check who may"),
    "SIGKILL": (-9, ""),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("faults")
    shutil.copy(SAMPLE, folder / "a.ptb")
    shutil.copy(TURKISH, folder)
    write(Converter("urdu-cle").convert_all(read(SAMPLE)), folder / "a.conllu")
    encode_files(SAMPLE, Encoder(["cle"]), folder / "a.labels")
    train("default", SAMPLE, SAMPLE, folder / "a.model", SETTINGS, rules="urdu-cle")
    settings = yaml_pairs(SETTINGS)
    (folder / "e.yaml").write_text(f"recipe: default\ntrain: a.ptb\ndev: a.ptb\nset: {{{settings}}}\n")
    return folder


@pytest.fixture(scope="module")
def run(folder):
    pipe, env = subprocess.PIPE, os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(
        [sys.executable, ROOT / "tests/faults.py"], stdin=pipe, stdout=pipe, text=True, env=env
    ) as own:

        def ask(fault, command):
            print(json.dumps([str(folder), fault, command]), file=own.stdin, flush=True)
            return json.loads(own.stdout.readline())

        yield ask


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", WRITERS, ids=lambda command: command.partition(" a.")[0])
def test_earlier_files_stay_whole(run, folder, command):
    shutil.rmtree(out := folder / "out", ignore_errors=True)
    out.mkdir()
    assert run("", command)[0] == 0
    shutil.rmtree(out / "pack", ignore_errors=True)  # a pack is never overwritten
    for path in contents(out):
        if path.suffix != ".model":
            path.write_text("earlier")
    earlier = contents(out)
    for fault, (wanted, words) in FAULTS.items():
        shutil.rmtree(out / "pack", ignore_errors=True)
        out.chmod(0o555 if fault == "unwritable" else 0o755)
        status, message = run(fault, command)
        out.chmod(0o755)
        assert (fault, status, "Traceback" in message) == (fault, wanted, False), message
        assert words in message
        assert status != 1 or message.splitlines()[-1].startswith("out/"), message
        left = contents(out)
        assert {path: left[path] for path in left if fault != "SIGKILL" or path.suffix != ".tmp"} == earlier
    if "out/pack" in command:
        with pytest.raises(DataError, match=r"no pack\.yaml"):
            load_pack(out / "pack")


@pytest.mark.parametrize(
    "command",
    ["cat a.ptb", "convert big.ptb --rules urdu-cle --jobs 2", "search tag=NN big.ptb", "stats a.ptb --json", "--help"],
)
def test_a_closed_pipe_ends_quietly(file, tmp_path, command):
    file("big.ptb", file("a.ptb", SAMPLE.read_bytes()).read_bytes() * 400)
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([COMMAND, *command.split()], stdout=writing, stderr=subprocess.PIPE, cwd=tmp_path, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize("command", ["cat", "stats"])
def test_a_full_disk_behind_standard_output_is_named(command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = subprocess.run([COMMAND, command, SAMPLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "No space left on device; free some space" in done.stderr
