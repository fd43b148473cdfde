"""Rules on a dependency treebank, beside conllu's reading, DepEdit and Udapi."""

import sys
import tempfile
from pathlib import Path

from common import BIN, best_times, data_folder, run

from treewright.treebanks import read

TREEBANK = data_folder() / "english-ewt-2.16/train.conllu"
SETTINGS = "name: edits\nformat: 2\nrelations: [cc, conj, det, 'det:poss', 'nmod:poss']\n"
RULES = [
    """- name: possessive
  match: {pronoun: {relation: "nmod:poss", upos: PRON}}
  do: [{relabel: {pronoun: "det:poss"}}]
""",
    """- name: conjunction
  match: {conjunction: {relation: cc, head: later}, later: {relation: conj, head: first}, first: {}}
  do: [{attach: {conjunction: first}}]
""",
    """- name: stem
  match: {adverb: {upos: ADV, matches: {form: (.+)ly}}}
  do: [{set: {adverb: {build: {misc.Stem: "{adverb.1}"}}}}]
""",
    """- name: number
  match: {article: {relation: det, head: noun}, noun: {upos: NOUN}}
  do: [{set: {article: {copy: {Number: noun}}}}]
""",
    """- name: degree
  match: {adjective: {upos: ADJ, feature: Degree=Pos}}
  do: [{set: {adjective: {remove: Degree}}}]
""",
]
DEPEDIT = """\
func=/nmod:poss/&upos=/PRON/\tnone\t#1:func=det:poss
func=/cc(?::.*)?/;func=/conj/;text=/.*/\t#2>#1;#3>#2\t#3>#1
upos=/ADV/&text=/(.+)ly/\tnone\t#1:misc+=Stem=$1
func=/det(?::.*)?/;upos=/NOUN/&morph=/.*Number=([A-Za-z]+).*/\t#2>#1\t#1:morph+=Number=$1
upos=/ADJ/&morph=/.*Degree=Pos.*/\tnone\t#1:morph-=Degree
"""
UDAPI = """\
from udapi.core.block import Block

class Edits(Block):
    def process_node(self, node):
        if node.deprel == "nmod:poss" and node.upos == "PRON":
            node.deprel = "det:poss"
        if node.udeprel == "cc" and node.parent.udeprel == "conj":
            node.parent = node.parent.parent
        if node.upos == "ADV" and len(node.form) > 2 and node.form.endswith("ly"):
            node.misc["Stem"] = node.form[:-2]
        if node.udeprel == "det" and node.parent.upos == "NOUN" and node.parent.feats["Number"]:
            node.feats["Number"] = node.parent.feats["Number"]
        if node.upos == "ADJ" and node.feats["Degree"] == "Pos":
            del node.feats["Degree"]
"""
CONLLU_READS = "import conllu, sys\nfor _ in conllu.parse_incr(open(sys.argv[1], encoding='utf-8')): pass"


def converting(folder, name, rules):
    pack = folder / name
    pack.mkdir()
    (pack / "pack.yaml").write_text(SETTINGS)
    (pack / "post.yaml").write_text("".join(rules))
    return lambda: run(BIN / "treewright", "convert", TREEBANK, "--rules", pack, "-o", folder / f"{name}.conllu")


def shell(folder, command):
    return lambda: run("sh", "-c", f"PYTHONPATH=. exec {command}", cwd=folder)


def edited_fields(path):
    """DEPS is left out, since the peers leave it as it was."""
    words = (word for sentence in read(path) for word in sentence.words)
    return [(word.head, word.deprel, dict(word.features), word.attributes.get("Stem")) for word in words]


def one_rule(folder):
    ours, theirs = best_times(
        converting(folder, "one", RULES[:1]), lambda: run(sys.executable, "-c", CONLLU_READS, TREEBANK)
    )
    print(f"one rule     {ours:5.2f} s   conllu's reading {theirs:5.2f} s   {theirs / ours:.1f} times as fast")


def five_edits(folder):
    (folder / "edits.ini").write_text(DEPEDIT)
    (folder / "edits.py").write_text(UDAPI)
    ours, *theirs = best_times(
        converting(folder, "five", RULES),
        shell(folder, f"{sys.executable} -m depedit -q -c edits.ini {TREEBANK} > DepEdit.conllu"),
        shell(folder, f"{BIN}/udapy -s read.Conllu files={TREEBANK} .Edits > Udapi.conllu"),
    )
    result = edited_fields(folder / "five.conllu")
    changed = sum(a != b for a, b in zip(result, edited_fields(TREEBANK), strict=True))
    print(f"five edits   {ours:5.2f} s   {changed:,} words changed")
    for peer, seconds in zip(["DepEdit", "Udapi"], theirs):
        differing = sum(a != b for a, b in zip(result, edited_fields(folder / f"{peer}.conllu"), strict=True))
        print(f"  {peer:10} {seconds:5.2f} s   ours is {seconds / ours:.1f} times as fast; {differing} words differ")


with tempfile.TemporaryDirectory() as name:
    one_rule(Path(name))
    five_edits(Path(name))
