"""`make bench` keeps up with the product."""

import runpy
import shlex

from helpers import ROOT

from treewright.app.cli import COMMANDS

JOBS = runpy.run_path(str(ROOT / "benchmarks/jobs.py"))["JOBS"]


def test_every_command_is_timed():
    """The workbench has a benchmark of its own."""
    lines = [shlex.split(job.command) for job in JOBS.values() if job.command]
    assert {words[0] for words in lines} == set(COMMANDS.members) - {"serve"}
    assert {words[1] for words in lines if words[0] == "rules"} == set(COMMANDS.members["rules"].members)
