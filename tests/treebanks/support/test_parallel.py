import json
import os
import pickle
import signal
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import COMMAND, SAMPLE, SMALL, wait_for, yaml_pairs

from treewright.converters import Converter
from treewright.treebanks import UsageError, parse_trees, read, to_text
from treewright.treebanks.support import workers
from treewright.treebanks.support.parallel import CHUNK_CHARACTERS, in_order

TEXT = SAMPLE.read_text(encoding="utf-8")
COPIES = 8 * CHUNK_CHARACTERS // len(TEXT)
LARGE = TEXT * COPIES + "(ZP (QQ x) (QQ y))\n"
MIDDLING = TEXT * (COPIES // 3) + "(ZP (QQ x) (QQ y))\n"  # three chunks


class Cluster:
    """A scheduler and workers on loopback, in a folder where the relative paths of tests lead nowhere."""

    def __init__(self, folder, stack):
        self.folder, self.stack, self.workers = folder, stack, []
        self.start("scheduler", "--port", "0", "--scheduler-file", "address.json")
        wait_for(lambda: (folder / "address.json").exists() and (folder / "address.json").read_text().endswith("}"))
        self.address = json.loads((folder / "address.json").read_text())["address"]

    def start(self, *arguments):
        local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command, quiet = [COMMAND.with_name("dask"), *arguments, *local], subprocess.DEVNULL
        process = subprocess.Popen(command, cwd=self.folder, stderr=quiet, env=os.environ | {"OMP_NUM_THREADS": "1"})
        self.stack.callback(process.wait)
        self.stack.callback(process.kill)
        return process

    def fill(self):
        from distributed import Client

        self.workers = [worker for worker in self.workers if worker.poll() is None]
        while len(self.workers) < 2:
            self.workers.append(self.start("worker", self.address, "--no-nanny", "--nthreads", "1"))
        with Client(self.address) as client:
            client.wait_for_workers(2, 60)


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def cluster(started):
    started.fill()
    return started


@pytest.fixture(scope="module")
def converted():
    return "".join(map(to_text, Converter("urdu-cle").convert_all(parse_trees(MIDDLING))))


@pytest.fixture
def inputs(file, converted):
    file("a.ptb", MIDDLING)
    file("a.conllu", converted)
    file("mine/pack.yaml", "name: mine\nextends: urdu-ud\n")


@pytest.mark.parametrize(
    "command",
    [
        "convert a.ptb --rules mine --trace",
        "search tag=NN a.ptb",
        "search relation=obj a.ptb --rules mine --json",
        "encode a.conllu --scheme hexa",
        "encode a.ptb --scheme cle --scheme bracket --rules urdu-cle",
        "encode a.ptb a.conllu --scheme tetra --scheme rel-pos",
    ],
)
def test_every_way_of_running_gives_the_same_bytes(cli, inputs, cluster, command):
    alone = cli(*command.split(), "--jobs", 1)
    assert len(alone.stdout) > CHUNK_CHARACTERS // 3
    for way in ["--jobs", 3], ["--scheduler", cluster.address]:
        done = cli(*command.split(), *way)
        assert (done.stdout, done.stderr) == (alone.stdout, alone.stderr)


def test_a_model_reaches_the_workers(cli, file, cluster, tmp_path):
    from treewright.parsers import train

    train("malt-eager", SAMPLE, SAMPLE, tmp_path / "my.model", rules="urdu-cle")
    file("a.ptb", MIDDLING)
    ways = ["--jobs", 1], ["--jobs", 2], ["--scheduler", cluster.address]
    threaded = os.environ | {"OMP_NUM_THREADS": "2"}  # workers are forked from a process that has used threads
    alone, *others = (cli("parse", "a.ptb", "--model", "my.model", *way, env=threaded).stdout for way in ways)
    assert alone.count("\n\n") == MIDDLING.count("\n(") + MIDDLING.startswith("(")
    assert others == [alone, alone]


def test_a_network_is_the_same_in_another_process():
    from treewright.parsers import Parser

    trees = list(read(SAMPLE))
    assert list(Parser("urdu", jobs=2).parse_trees(trees)) == list(Parser("urdu").parse_trees(trees))


def test_an_experiment_runs_on_the_cluster(cli, file, cluster, tmp_path):
    file("a.ptb", TEXT)
    file("vectors.txt", "2 3\nبلی 1 0 0\nnew 0 1 0\n")
    settings = yaml_pairs([*SMALL, "vectors=vectors.txt"])
    file("e.yaml", f"recipe: default\ntrain: a.ptb\ndev: a.ptb\nset: {{{settings}}}\ngrid: {{epochs: [1, 3]}}")
    one_thread = os.environ | {"OMP_NUM_THREADS": "1"}
    there = cli("experiment", "e.yaml", "-o", "there", "--scheduler", cluster.address, env=one_thread)
    assert there.stdout == cli("experiment", "e.yaml", "-o", "here", env=one_thread).stdout
    assert len(list(tmp_path.glob("there/*.model"))) == 2


@pytest.mark.parametrize(
    "command", ["convert a.ptb --rules urdu-cle", "search tag=NN a.ptb", "encode a.ptb --scheme cle"]
)
def test_the_first_fault_is_reported_with_its_line(cli, file, cluster, command):
    file("a.ptb", (MIDDLING + "(S (NN a b))\n" + TEXT * (COPIES // 4)).encode() + b"\xff")
    line = MIDDLING.count("\n") + 1
    for way in ["--jobs", 1], ["--jobs", 2], ["--scheduler", cluster.address]:
        assert cli(*command.split(), *way, status=1).stderr.startswith(f"a.ptb:{line}: '(NN a b))'")


def half_converted(tmp_path, *options):
    """A conversion that has written some output, and waits for more input."""
    command = [COMMAND, "convert", "-", "--rules", "urdu-cle", "-o", "out.conllu", *options]
    process = subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=tmp_path,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdin.write(LARGE.encode())
    process.stdin.flush()
    wait_for(lambda: any(path.stat().st_size for path in tmp_path.glob(".treewright-*")))
    return process


def test_a_cluster_s_worker_is_killed_mid_run(cli, cluster, tmp_path):
    process = half_converted(tmp_path, "--scheduler", cluster.address)
    cluster.workers[0].kill()
    cluster.workers[0].wait()
    cluster.fill()  # the new worker has not been sent the pack
    summary = process.communicate(LARGE.encode(), timeout=100)[1].decode()
    alone = cli("convert", "-", "--rules", "urdu-cle", "--jobs", 1, stdin=LARGE * 2)
    assert (process.returncode, summary) == (0, alone.stderr)
    assert (tmp_path / "out.conllu").read_bytes() == alone.stdout.encode()


def children(process):
    return list(map(int, Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()))


def test_a_killed_process_is_named_and_nothing_is_written(tmp_path):
    process = half_converted(tmp_path, "--jobs", "2")
    os.kill(children(process)[0], signal.SIGKILL)
    assert b"a worker process was killed" in process.communicate(LARGE.encode(), timeout=100)[1]
    assert (process.returncode, list(tmp_path.iterdir())) == (1, [])


def test_a_worker_that_is_killed_while_it_sends_a_result_hangs_nothing():
    """The main process is stopped, so each worker fills its pipe and waits in the middle of a result."""
    program = (
        "import os, time\n"
        "from treewright.treebanks.support.parallel import in_order\n"
        "def large(parent):\n"
        "    time.sleep(0.2)\n"
        f"    os.kill(parent, {signal.SIGSTOP:d})\n"
        "    return bytes(10_000_000)\n"
        "list(in_order(large, [os.getpid()], jobs=2))"
    )
    with subprocess.Popen([COMMAND.with_name("python"), "-c", program], stderr=subprocess.PIPE) as process:
        try:
            wait_for(lambda: "(stopped)" in Path(f"/proc/{process.pid}/status").read_text())
            time.sleep(1)
            for worker in children(process):
                os.kill(worker, signal.SIGKILL)
            process.send_signal(signal.SIGCONT)
            assert b"a worker process was killed" in process.communicate(timeout=30)[1]
        finally:
            process.kill()


def test_an_error_ends_the_tasks_that_are_under_way():
    start = time.monotonic()
    with pytest.raises(ValueError, match="non-negative"):
        list(in_order(time.sleep, [-1, 100, 100], jobs=2))
    assert time.monotonic() - start < 50


def test_ctrl_c_reaches_all_processes_and_is_told_once(tmp_path):
    process = half_converted(tmp_path, "--jobs", "2")
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(30) == 130
    assert (process.communicate()[1], list(tmp_path.iterdir())) == (b"Stopped. No file was left half written.\n", [])


def test_workers_end_with_their_parent(tmp_path):
    process = half_converted(tmp_path, "--jobs", "2")
    assert len(children(process)) == 2
    process.kill()
    assert process.communicate(timeout=30)[1] == b""  # it returns once no worker holds the pipe


def test_only_a_few_tasks_are_in_flight():
    taken = []
    results = in_order(abs, (taken.append(number) or -number for number in range(1000)), jobs=2)
    assert [(next(results), len(taken)) for _ in range(3)] == [(0, 4), (1, 5), (2, 6)]
    results.close()


def test_a_missing_scheduler_or_worker_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "_WAIT_SECONDS", 1)
    with socket.socket() as unused, pytest.raises(UsageError, match="no Dask scheduler answers"):
        unused.bind(("127.0.0.1", 0))
        list(in_order(abs, [1], scheduler=f"127.0.0.1:{unused.getsockname()[1]}"))
    with ExitStack() as stack, pytest.raises(UsageError, match="has no workers"):
        list(in_order(abs, [1], scheduler=Cluster(tmp_path, stack).address))
    with pytest.raises(UsageError, match="install the same"):
        workers.perform("0.0.0", "key", pickle.dumps(abs), pickle.dumps(1))


def test_another_version_of_dask_is_named(cluster, monkeypatch):
    from distributed import Client

    def older(client, ask=Client.get_versions):
        report = ask(client)
        report["scheduler"]["packages"]["distributed"] = "2025.1.0"
        return report

    def misunderstood(*_, **__):
        raise TypeError("unexpected keyword argument")

    monkeypatch.setattr(Client, "get_versions", older)
    with pytest.raises(UsageError, match=r"the scheduler has Dask 2025\.1\.0"):
        list(in_order(abs, [1], scheduler=cluster.address))
    monkeypatch.setattr(Client, "start", misunderstood)
    with pytest.raises(UsageError, match="version of Dask on all machines"):
        list(in_order(abs, [1], scheduler=cluster.address))
