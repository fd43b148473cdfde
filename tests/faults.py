"""Runs commands under faults, each in a fork of this process, so that the libraries are loaded only once.

Each input line is a JSON list of a folder, a fault and a command. Each output line has the status and standard error.
"""

import ctypes
import json
import os
import resource
import signal
import sys
import threading
import traceback

import matplotlib.figure  # noqa: F401
import pandas  # noqa: F401
import torch._dynamo  # noqa: F401

from treewright.app import main
from treewright.parsers.families.turkish_joint import zemberek


def cause(fault):
    if fault == "full disk":  # no file may grow past this size
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))
    elif fault == "unwritable":  # root must first give up its capabilities
        assert not ctypes.CDLL(None).capset((ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)())
    elif fault:  # a signal at the worst moment: a file is written, and has yet to be renamed
        os.fsync = lambda _: signal.pthread_kill(threading.main_thread().ident, getattr(signal, fault))


def run(folder, fault, command):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        status = 0
        try:
            os.chdir(folder)
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            os.dup2(writing, 2)
            sys.stdout, sys.stderr = (os.fdopen(number, "w", closefd=False) for number in (1, 2))
            signal.signal(signal.SIGINT, signal.default_int_handler)
            cause(fault)
            sys.argv = ["treewright", *command.split()]
            main()
        except SystemExit as ending:
            status = ending.code
        except BaseException:
            traceback.print_exc()
            status = 99
        sys.stderr.flush()
        os._exit(status)
    os.close(writing)
    with os.fdopen(reading, encoding="utf-8") as errors:
        message = errors.read()
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), message


if __name__ == "__main__":
    morphology = zemberek._load()
    zemberek._load = lambda: morphology
    for line in sys.stdin:
        print(json.dumps(run(*json.loads(line))), flush=True)
