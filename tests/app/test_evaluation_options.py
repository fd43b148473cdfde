"""In each mode of the commands that measure and check, each option changes the result or is refused."""

import re
import shutil

import pytest
from helpers import conllu_text

from treewright.app.cli import COMMANDS
from treewright.app.commandline import Argument, Commands, options_of
from treewright.treebanks import DataError, UsageError

RIGHT = "Öwls/NOUN/2/nsubj:pass hunt/VERB/0/root mice/NOUN/2/obj ./PUNCT/2/punct"
GUESSES = [
    "Öwls/VERB/2/nsubj hunt/VERB/0/root mice/NOUN/1/obj ./PUNCT/3/punct",
    "Öwls/NOUN/3/obl hunt/VERB/0/root mice/NOUN/2/obl ./PUNCT/2/punct",
    RIGHT,
]
TREE = "(S (NP-SBJ (NNS Öwls)) (VP (VBP hunt) (NP (NNS mice))) (. .))\n"
OTHER_TREE = "(S (NP (NNS Öwls)) (VP (VBP hunt) (XP (NNS mice) (. .))))\n"
PHRASES = "(S (NP-SBJ (NNS Öwls)) (VP (VBP hunt) (NP (NNS mice) (NNS mice) (NNS mice))) (. .))\n"


def with_columns(text, segments):
    """With an XPOS that makes punctuation of the verb, and segments in two fields."""
    text = text.replace("hunt\t_\tVERB\t_", "hunt\t_\tVERB\t,")
    return re.sub(r"(?m)^(3\tmice.*)_$", rf"\1MSeg={segments}|Other=mi-ce", text)


FILES = {
    "gold.conllu": with_columns(conllu_text(*[RIGHT] * 12), "mic-e"),
    "system.conllu": with_columns(conllu_text(*GUESSES * 4), "mic-e").replace("MSeg=mic-e", "MSeg=m-ice", 5),
    "bad.conllu": conllu_text(*[RIGHT.replace("NOUN", "X") + " a/DET/2/aux"] * 4).replace("Öwls", "Öwls\t", 1),
    "gold.ptb": TREE * 12 + PHRASES * 5,
    "system.ptb": (TREE + OTHER_TREE * 2) * 4 + PHRASES * 2 + PHRASES.replace("(NP (", "(XP (") * 3,
    "varied.ptb": TREE + OTHER_TREE + PHRASES,
    "other.ptb": "(S (N a) (N b))\n" * 2,
    "own.yaml": "punctuation: [NOUN, NNS]\n",
    "patterns.yaml": "noun: {match: {w: {upos: NOUN}}}\n",
    "a.prm": "LABELED 1\n",
    "bare/pack.yaml": "name: bare\n",
}
# For each option, a value that matters in the files above
VALUES = {
    "pos": "xpos", "tagset": "own.yaml", "function_separator": "*", "samples": "7", "seed": "5", "evalb": "a.prm",
    "field": "Other", "format": "klue", "encoding": "utf-16", "bands": "mchugh", "top": "1", "export": "out/tables",
    "output": "out/elsewhere", "by": "length:2", "bin_width": "2", "train": "gold.conllu", "patterns": "patterns.yaml",
    "ud": "ur", "level": "1", "pack": "urdu-cle", "extends": "urdu-cle", "sentence": "2", "rule": "labels.yaml:1",
    "word": "3", "gold": "system.conllu", "hold_out": "0", "max_rules": "1",
}  # fmt: skip
MODES = [
    "score gold.conllu system.conllu",
    "score gold.conllu system.conllu --no-punct --json",
    "score gold.conllu system.conllu --intervals",
    "score gold.conllu system.conllu gold.conllu",
    "score gold.conllu system.conllu --segments",
    "score gold.ptb system.ptb",
    "score gold.ptb system.ptb --no-punct",
    "score gold.ptb system.ptb --evalb a.prm",
    "agree gold.conllu system.conllu",
    "agree gold.conllu system.conllu --no-punct --json",
    "report gold.conllu system.conllu -o out/report.html",
    "report gold.ptb system.ptb -o out/report.html --samples 20",
    "validate bad.conllu",
    "validate bad.conllu --ud en",
    "validate other.ptb --ud en --rules bare",
    "rules list",
    "rules new out/new",
    "rules new out/new gold.ptb",
    "rules check bare",
    "rules schema pack",
    "rules test bare",
    "rules explain varied.ptb --rules english-ud",
    "rules coverage varied.ptb --rules bare",
    "rules coverage varied.ptb --rules bare --json",
    "rules diff bare english-ud varied.ptb",
    "rules diff bare english-ud varied.ptb --json",
    "rules induce gold.ptb gold.conllu -o out/pack",
]


def command_of(mode):
    words = mode.split()
    member = COMMANDS.members[words[0]]
    return member.members[words[1]] if isinstance(member, Commands) else member


@pytest.fixture
def outcome(file, tmp_path, capsys, monkeypatch):
    """What a command prints and writes, without signatures: to sign a setting is not to use it. None if refused."""
    for name, text in FILES.items():
        file(name, text)
    monkeypatch.chdir(tmp_path)

    def run(arguments):
        shutil.rmtree("out", ignore_errors=True)
        (tmp_path / "out").mkdir()
        try:
            COMMANDS.run("treewright", arguments)
        except UsageError:
            return None
        except DataError as error:
            return f"error: {error}"
        except SystemExit as stopped:
            assert stopped.code != 2, capsys.readouterr().err
        written = [f"{path}\n{path.read_text()}" for path in sorted(tmp_path.glob("out/**/*.*")) if path.is_file()]
        return re.sub(r"(treewright:|udvalidate\|).*", "", "\n".join([*capsys.readouterr(), *written]))

    return run


@pytest.mark.parametrize("mode", MODES)
def test_each_option_is_honoured_or_refused(outcome, mode):
    plain = outcome(mode.split())
    assert plain
    assert not plain.startswith("error")
    ignored = []
    for name, (kind, option) in options_of(command_of(mode)).items():
        flag = option.flags[0] if option.flags else f"--{name.replace('_', '-')}"
        if isinstance(option, Argument) or flag in mode.split():
            continue
        if outcome([*mode.split(), flag, *([] if kind is bool else [VALUES[name]])]) == plain:
            ignored.append(flag)
    assert ignored == []


def test_every_rules_command_has_a_mode():
    assert set(COMMANDS.members["rules"].members.values()) <= set(map(command_of, MODES))


def test_from_holds_for_the_training_files(outcome, file):
    file("train.ptb", FILES["gold.conllu"])
    arguments = ["report", "gold.conllu", "system.conllu", "-o", "out/report.html", "--train", "train.ptb"]
    assert outcome(arguments).startswith("error: train.ptb")
    assert "Seen and unseen words" in outcome([*arguments, "--from", "conllu"])
