"""What commands.py times. Each function imports, yields, and then works, in a folder with the inputs.

Usage: jobs.py NAME runs one, and prints the seconds that its work took.
"""

import os
import sys
import time
from collections import deque
from pathlib import Path

PATTERN, TREE_PATTERN = "noun: upos=NOUN head=verb; verb: upos=VERB", "noun: tag=NN head=phrase; phrase: phrase=NP*"
BRIEF = ["epochs=1", "min-steps=0"]
# For each job: its command, the module and the call that do the same from Python, and its peers.
JOBS = {
    "convert": ("convert a.ptb --rules urdu-cle -o out", "converters", "convert_files('a.ptb', 'urdu-cle', 'out')", []),
    "cat, CoNLL-U": ("cat ud.conllu -o out", "treebanks", "copy('ud.conllu', 'out')", ["udapi_copy", "conllu_copy"]),
    "cat, trees": ("cat a.ptb -o out", "treebanks", "copy('a.ptb', 'out')", ["nltk_copy"]),
    "stats, CoNLL-U": ("stats ud.conllu", "treebanks", "statistics(read('ud.conllu'))", ["udapi_count"]),
    "stats, trees": ("stats a.ptb", "treebanks", "statistics(read('a.ptb'))", ["nltk_count"]),
    "validate": ("validate ud.conllu", "treebanks", "validate('ud.conllu', print)", ["udapi_read"]),
    "show": (
        "show ud.conllu --sentence last",
        "treebanks",
        "draw_text(find_sentence('ud.conllu', 'last'))",
        ["udapi_show"],
    ),
    "search, CoNLL-U": (
        ["search", PATTERN, "ud.conllu"],
        "converters.tools",
        "[hit.marked() for hit in search_files(PATTERN, 'ud.conllu')]",
        ["udapi_search"],
    ),
    "search, trees": (
        ["search", TREE_PATTERN, "a.ptb"],
        "converters.tools",
        "[hit.marked() for hit in search_files(TREE_PATTERN, 'a.ptb')]",
        ["nltk_search"],
    ),
    "score, CoNLL-U": ("score ud.conllu ud2.conllu", "evaluation", "str(score('ud.conllu', 'ud2.conllu'))", ["udeval"]),
    "score, trees": ("score a.ptb a2.ptb", "evaluation", "str(score('a.ptb', 'a2.ptb'))", []),
    "agree": ("agree ud.conllu ud2.conllu", "evaluation", "str(agree(['ud.conllu', 'ud2.conllu']))", ["sklearn_agree"]),
    "report": (
        "report ud.conllu ud2.conllu -o out",
        "evaluation",
        "write_report(analyze('ud.conllu', ['ud2.conllu']), 'out')",
        [],
    ),
    "encode": (
        "encode a.ptb --scheme cle -o out",
        "converters.linearizers",
        "encode_files('a.ptb', Encoder(['cle']), 'out')",
        [],
    ),
    "decode": (
        "decode a.labels --scheme cle -o out",
        "converters.linearizers",
        "decode_files('a.labels', 'cle', 'out')",
        [],
    ),
    "rules new": ("rules new out a.ptb", "converters.tools", "new_pack('out', None, read('a.ptb'))", []),
    "rules check": ("rules check english-ud", "converters.tools", "dead_rules(Converter('english-ud').pack)", []),
    "rules test": ("rules test english-ud", "converters", "list(run_examples(Converter('english-ud')))", []),
    "rules explain": (
        "rules explain a.ptb --rules urdu-cle --sentence last",
        "converters.tools",
        "explain(Converter('urdu-cle'), find_sentence('a.ptb', 'last'))",
        [],
    ),
    "rules coverage": (
        "rules coverage a.ptb --rules urdu-cle",
        "converters.tools",
        "coverage(Converter('urdu-cle'), read('a.ptb'))",
        [],
    ),
    "rules diff": (
        "rules diff urdu-cle urdu-ud a.ptb",
        "converters.tools",
        "diff(Converter('urdu-cle'), Converter('urdu-ud'), read('a.ptb'))",
        [],
    ),
    "rules induce": (
        "rules induce few.ptb few.conllu -o out",
        "converters.induction",
        "induce_pack(read('few.ptb'), read('few.conllu'), 'out')",
        [],
    ),
    "parse": (
        "parse a.conllu --model urdu -o out",
        "parsers",
        "parse_files('a.conllu', Parser('urdu'), 'out')",
        ["spacy_parse"],
    ),
    "segment": ("segment tr.conllu -o out", "parsers", "segment_files('tr.conllu', 'out')", []),
    "train": (
        "train default --train few.conllu --dev few.conllu -o out --set epochs=1 --set min-steps=0",
        "parsers",
        "train('default', 'few.conllu', 'few.conllu', 'out', BRIEF)",
        [],
    ),
    "experiment": ("experiment e.yaml -o out", "parsers", "run_experiment('e.yaml', 'out')", []),
}


def ours(job):
    from importlib import import_module

    from treewright.converters import Converter
    from treewright.treebanks import find_sentence, read

    module = import_module(f"treewright.{JOBS[job][1]}")
    names = {name: getattr(module, name) for name in module.__all__ if f"{name}(" in JOBS[job][2]}
    yield
    eval(JOBS[job][2], globals() | {"Converter": Converter, "read": read, "find_sentence": find_sentence} | names)


def udapi(*blocks):
    import gc

    from udapi.core.document import Document
    from udapi.core.run import _import_blocks

    gc.disable()  # as udapy does
    scenario = _import_blocks(*zip(("read.Conllu", {"files": "ud.conllu"}), *blocks))
    yield
    document = Document()
    for _, block, _ in scenario:
        block.apply_on_document(document)
        block.process_end()


def udapi_read():
    return udapi()


def udapi_copy():
    return udapi(("write.Conllu", {"files": "out"}))


def udapi_count():
    return udapi(("util.Wc", {}))


def udapi_show():
    return udapi(("util.Filter", {"keep_tree": "tree.sent_id == 'last'"}), ("write.TextModeTrees", {}))


def udapi_search():
    test = "found = [n for n in tree.descendants if n.upos == 'NOUN' and n.parent.upos == 'VERB']"
    return udapi(("util.Eval", {"tree": f"{test}\nif found: print(tree.sent_id, found[0].form, tree.compute_text())"}))


def conllu_copy():
    import conllu

    yield
    with Path("ud.conllu").open(encoding="utf-8") as source, Path("out").open("w", encoding="utf-8") as target:
        target.writelines(sentence.serialize() for sentence in conllu.parse_incr(source))


def tree_lines():
    return [line for line in Path("a.ptb").read_text(encoding="utf-8").splitlines() if line.startswith("(")]


def nltk_copy():
    from nltk import Tree

    yield
    with Path("out").open("w", encoding="utf-8") as target:
        target.writelines(Tree.fromstring(line).pformat(margin=10**9) + "\n" for line in tree_lines())


def nltk_count():
    from nltk import FreqDist, Tree

    yield
    FreqDist(node.label() for line in tree_lines() for node in Tree.fromstring(line).subtrees())


def nltk_search():
    from nltk import ParentedTree, tgrep

    yield
    deque(tgrep.tgrep_nodes("NN > /^NP/", map(ParentedTree.fromstring, tree_lines())), 0)


def sklearn_agree():
    """Kappa on the relations alone, with no interval."""
    import conllu
    from sklearn.metrics import cohen_kappa_score, confusion_matrix

    yield
    sides = [conllu.parse(Path(name).read_text(encoding="utf-8")) for name in ("ud.conllu", "ud2.conllu")]
    labels = [[word["deprel"] for sentence in side for word in sentence] for side in sides]
    cohen_kappa_score(*labels), confusion_matrix(*labels)


def udeval():
    from udtools import udeval

    yield
    udeval.evaluate(udeval.load_conllu_file("ud.conllu"), udeval.load_conllu_file("ud2.conllu"))


def spacy_parse():
    import conllu
    import spacy  # noqa: F401
    from peers import load_spacy

    yield
    sentences = conllu.parse(Path("a.conllu").read_text(encoding="utf-8"))
    load_spacy(Path(os.environ["TREEWRIGHT_PEERS"], "spacy"))([[word["form"] for word in own] for own in sentences])


if __name__ == "__main__":
    steps = ours(sys.argv[1]) if sys.argv[1] in JOBS else globals()[sys.argv[1]]()
    next(steps)
    started = time.perf_counter()
    next(steps, None)
    Path("seconds").write_text(str(time.perf_counter() - started))
