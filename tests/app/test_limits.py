"""Past a limit the refusal names it, and at the limit commands work. Both hold under a cap on memory and time."""

import gzip
import os
import re
import resource

import pytest

from treewright.treebanks.support.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_WORDS


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.fixture
def capped(cli):
    env = os.environ | {"OMP_NUM_THREADS": "1"}
    return lambda *arguments, **options: cli(*arguments, preexec_fn=cap, timeout=120, env=env, **options)


def flat(words):
    return "(S" + " (NN w)" * words + ")\n"


def chain(words):
    return "".join(f"{i}\tw\t_\tX\t_\t_\t{i - 1}\tdep\t_\t_\n" for i in range(1, words + 1)) + "\n"


def aliases():
    levels = [f"  l{i}: &l{i} [{', '.join([f'*l{i - 1}' if i else 'x'] * 10)}]\n" for i in range(12)]
    return "name: big\nlists:\n" + "".join(levels)


LOOSE = "; ".join(f"n{i}: tag=NN" for i in range(12)) + "; last: before=n11 after=n11"
CASES = {
    "tree words": ("a.ptb", lambda: flat(MAX_WORDS + 1), "stats", "a.ptb:1: .*10,000 words"),
    "words": ("a.conllu", lambda: chain(MAX_WORDS + 1), "stats", "a.conllu:1: .*10,000 words"),
    "label words": ("a", lambda: "w\tX\t_\t1_S\t_\n" * 10**6, "decode --scheme cle", "a:1: .*10,000 words"),
    "depth": ("a.ptb", lambda: "(X " * 10**6 + "(A a)" + ")" * 10**6, "cat", "a.ptb:1: .*25,000 levels"),
    "line": ("a.ptb", lambda: flat(1) + "(S (A " + "a" * 2 * MAX_CHARACTERS, "cat", "a.ptb:2: .*10,000,000 char"),
    "packed line": ("a.ptb.gz", lambda: gzip.compress(b"(" * 10**7) * 500, "cat", "gz:1: .*10,000,000 char"),
    "endless tree": ("a.ptb", lambda: "(S\n" + "  (A a)\n" * 2 * 10**6, "cat", "a.ptb:1: .*10,000,000 char"),
    "aliases": ("pack.yaml", aliases, "rules check", r"pack.yaml:\d+: .*1,000,000 values"),
    "nesting": ("pack.yaml", lambda: "name: " + "[" * 10**6, "rules check", "pack.yaml:1: .*50 levels"),
    "pattern": ("a.ptb", lambda: flat(200), ["search", LOOSE], "a.ptb:1: .*50,000,000 steps"),
    "explanation": ("a.ptb", lambda: flat(1001), "rules explain --rules urdu-cle", "a.ptb:1: .*1,000 words"),
}


@pytest.mark.parametrize(("name", "content", "command", "message"), CASES.values(), ids=CASES)
def test_past_a_limit(capped, file, name, content, command, message):
    file(name, content())
    assert re.search(message, capped(*command.split() if isinstance(command, str) else command, name, status=1).stderr)


@pytest.mark.parametrize(
    "command",
    [
        "convert a.ptb --rules urdu-cle",
        "convert deep.ptb --rules english-ud --jobs 2",
        "show deep.ptb",
        "show a.conllu -o -",
        "score deep.ptb deep.ptb",
        "encode a.conllu --scheme hexa",
        "report a.conllu a.conllu -o -",
    ],
)
def test_at_the_limits(capped, file, command):
    file("a.ptb", flat(MAX_WORDS))
    file("a.conllu", chain(MAX_WORDS))
    file("deep.ptb", "(NP " * MAX_DEPTH + "(NN a)" + ")" * MAX_DEPTH)
    assert 0 < len(capped(*command.split()).stdout) < 20_000_000
