"""What commands.py times. Each function imports, yields, and then works, in a folder with the inputs.

Usage: jobs.py NAME runs one, and prints the seconds that its work took.
"""

import os
import re
import sys
import time
from collections import deque, namedtuple
from pathlib import Path

PACKAGES = "treebanks converters converters.tools converters.induction converters.linearizers evaluation parsers"
PATTERN = "noun: upos=NOUN head=verb; verb: upos=VERB"
TREE_PATTERN = "noun: tag=NN head=phrase; phrase: phrase=NP*"
TREGEX = "/^NP/ < /^PP/"
MAY_FIND_FAULTS = (0, 1)

# A command, the call that does the same from Python, and the fastest peer, which is a function below.
# `rewrites` is the file of which "out" must be a copy. Without `grows`, the input is always the same.
Job = namedtuple("Job", "command call peer rewrites grows statuses", defaults=[None, None, True, (0,)])
JOBS = {
    "convert": Job("convert a.ptb --rules urdu-cle -o out", "convert_files('a.ptb', 'urdu-cle', 'out')"),
    "convert, two packs": Job(
        "convert en.ptb --rules english-ud --rules english-enhanced -o out",
        "convert_files('en.ptb', ['english-ud', 'english-enhanced'], 'out')",
    ),
    "convert, --in-place": Job(
        "convert out --rules ud-repair --in-place",
        "convert_files('out', 'ud-repair', in_place=True)",
        "udapi_repair",
        rewrites="ud.conllu",
    ),
    "convert, --merge --shared": Job(
        "convert some.ptb --rules urdu-cle --merge some-ud.conllu --shared -o out",
        "convert_files('some.ptb', 'urdu-cle', 'out', merge='some-ud.conllu', shared=True)",
    ),
    "cat, CoNLL-U": Job("cat ud.conllu -o out", "copy('ud.conllu', 'out')", "udapi_copy"),
    "cat, CoNLL-U Plus": Job("cat ud.conllup -o out", "copy('ud.conllup', 'out')", "conllu_copy"),
    "cat, trees": Job("cat a.ptb -o out", "copy('a.ptb', 'out')", "nltk_copy"),
    "cat, export to discbracket": Job(
        "cat nl.export --to discbracket -o out", "copy('nl.export', 'out', 'discbracket')", "treetools_discbracket"
    ),
    "cat, TIGER-XML to export": Job(
        "cat tiger.xml --to export -o out", "copy('tiger.xml', 'out', 'export')", "treetools_export"
    ),
    "cat, Alpino XML to export": Job("cat alpino --to export -o out", "copy('alpino', 'out', 'export')"),
    "stats, CoNLL-U": Job("stats ud.conllu", "statistics(read('ud.conllu'))", "udapi_count"),
    "stats, trees": Job("stats a.ptb", "statistics(read('a.ptb'))", "nltk_count"),
    "stats, --against": Job(
        "stats ud.conllu --against tr.conllu", "compare_treebanks(read('ud.conllu'), read('tr.conllu'))"
    ),
    "show": Job("show ud.conllu --sentence last", "draw_text(find_sentence('ud.conllu', 'last'))", "udapi_show"),
    "show, --to latex": Job(
        "show ud.conllu --sentence last --to latex", "draw_latex(find_sentence('ud.conllu', 'last'))", "udapi_latex"
    ),
    "search, CoNLL-U": Job(
        f"search '{PATTERN}' ud.conllu",
        "[hit.marked() for hit in search_files(PATTERN, 'ud.conllu')]",
        "udapi_search",
    ),
    "search, --group-by": Job(
        f"search '{PATTERN}' ud.conllu --group-by verb.lemma",
        "group_matches(PATTERN, 'ud.conllu', 'verb.lemma')",
        "udapi_group",
    ),
    "search, trees": Job(
        f"search '{TREE_PATTERN}' a.ptb", "[hit.marked() for hit in search_files(TREE_PATTERN, 'a.ptb')]", "nltk_search"
    ),
    "search, Tregex": Job(
        f"search '{TREGEX}' en.ptb", "[hit.marked() for hit in search_files(TREGEX, 'en.ptb')]", "nltk_tgrep"
    ),
    "validate": Job("validate ud.conllu", "validate('ud.conllu', print)", "udapi_read"),
    "validate, --rules": Job(
        "validate some-ud.conllu --rules ud-repair",
        "deque(map(list, map(Chain('ud-repair').check, read('some-ud.conllu'))), 0)",
        statuses=MAY_FIND_FAULTS,
    ),
    "validate, --ud": Job("validate few-ud.conllu --ud ur", "validate_ud('few-ud.conllu', 'ur')", "udvalidate"),
    "audit": Job("audit ud.conllu --no-parser", "audit_files('ud.conllu')", "udapi_mark_bugs"),
    "audit, --html": Job("audit some.ptb --html -o out", "audit_page(audit_files('some.ptb'))"),
    "audit, --model": Job(
        "audit few-ud.conllu --model urdu-ud", "audit_files('few-ud.conllu', parse=parsed_by(Parser('urdu-ud')))"
    ),
    "release": Job(
        "release few-ud.conllu --language ur --name CLE -o out", "release('few-ud.conllu', 'ur', 'CLE', 'out')"
    ),
    "score, CoNLL-U": Job("score ud.conllu ud2.conllu", "str(score('ud.conllu', 'ud2.conllu'))", "udeval"),
    "score, trees": Job("score a.ptb a2.ptb", "str(score('a.ptb', 'a2.ptb'))"),
    "score, --shared": Job("score some.conllu few.conllu --shared", "score_shared('some.conllu', ['few.conllu'])"),
    "agree": Job("agree ud.conllu ud2.conllu", "str(agree(['ud.conllu', 'ud2.conllu']))", "sklearn_agree"),
    "report": Job("report ud.conllu ud2.conllu -o out", "write_report(analyze('ud.conllu', ['ud2.conllu']), 'out')"),
    "encode": Job("encode a.ptb --scheme cle -o out", "encode_files('a.ptb', Encoder(['cle']), 'out')"),
    "decode": Job("decode a.labels --scheme cle -o out", "decode_files('a.labels', 'cle', 'out')"),
    "rules list": Job("rules list", "list(map(load_pack, built_in_packs()))", grows=False),
    "rules schema": Job("rules schema post", "json_schema('post')", grows=False),
    "rules check": Job(
        "rules check english-ud",
        "dead_rules((converter := Converter('english-ud')).pack), list(run_examples(converter))",
        grows=False,
    ),
    "rules test": Job("rules test english-ud", "list(run_examples(Converter('english-ud')))", grows=False),
    "rules new": Job("rules new out a.ptb", "new_pack('out', None, read('a.ptb'))"),
    "rules explain": Job(
        "rules explain a.ptb --rules urdu-cle --sentence last",
        "explain(Converter('urdu-cle'), find_sentence('a.ptb', 'last'))",
    ),
    "rules coverage": Job("rules coverage a.ptb --rules urdu-cle", "coverage(Converter('urdu-cle'), read('a.ptb'))"),
    "rules diff": Job(
        "rules diff urdu-cle urdu-ud some.ptb", "diff(Converter('urdu-cle'), Converter('urdu-ud'), read('some.ptb'))"
    ),
    "rules induce": Job(
        "rules induce few.ptb few.conllu -o out", "induce_pack(read('few.ptb'), read('few.conllu'), 'out')"
    ),
    "rules induce, --extends": Job(
        "rules induce few.ptb few.conllu --extends less -o out",
        "induce_pack(read('few.ptb'), read('few.conllu'), 'out', extends='less')",
    ),
    "suggest_rules": Job(None, "suggest_rules('less', read('some.ptb'), list(read('some.conllu'))[:10])"),
    "Editor": Job(
        None, "write((edited(Editor(sentence), sentence) for sentence in read('ud.conllu')), 'out')", "udapi_edit"
    ),
    "model": Job("model urdu", "describe_model('urdu')", grows=False),
    "parse": Job(
        "parse some.conllu --model urdu -o out", "parse_files('some.conllu', Parser('urdu'), 'out')", "spacy_parse"
    ),
    "parse, raw text": Job(
        "parse some.txt --model urdu-ud -o out", "parse_files('some.txt', Parser('urdu-ud'), 'out')"
    ),
    "parse, --fill": Job(
        "parse some-ud.conllu --model urdu-ud --fill -o out",
        "parse_files('some-ud.conllu', Parser('urdu-ud'), 'out', fill=True)",
    ),
    "segment": Job("segment tr.conllu -o out", "segment_files('tr.conllu', 'out')", grows=False),
    "train": Job(
        "train default --train few.conllu --dev few.conllu -o out --set epochs=1 --set min-steps=0",
        "train('default', 'few.conllu', 'few.conllu', 'out', ['epochs=1', 'min-steps=0'])",
    ),
    "experiment": Job("experiment e.yaml -o out", "run_experiment('e.yaml', 'out')", grows=False),
}


def ours(call):
    from importlib import import_module

    named = set(re.findall(r"\w+", re.sub("'.*?'", "", call)))
    packages = [import_module(f"treewright.{name}") for name in PACKAGES.split()]
    names = {name: getattr(package, name) for package in packages for name in named.intersection(package.__all__)}
    yield
    eval(call, globals() | names)


def edited(editor, sentence):
    for word in sentence.words:
        if word.upos == "ADV":
            editor.set_attributes(word.id, {"Seen": "Yes"})
    return editor.finish()


def parsed_by(parser):
    from treewright.parsers.auditing.asking import parse_with_model

    return lambda sentences: parse_with_model(parser, sentences)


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


def udapi_group():
    count = (
        "for n in tree.descendants:\n if n.upos == 'NOUN' and n.parent.upos == 'VERB': self.count[n.parent.lemma] += 1"
    )
    return udapi(("util.Eval", {"tree": count, "end": "print(self.count.most_common())"}))


def udapi_latex():
    return udapi(("util.Filter", {"keep_tree": "tree.sent_id == 'last'"}), ("write.Tikz", {}))


def udapi_repair():
    blocks = ["FixRightheaded", "FixChain", "FixLeaf", "FixPunctChild", "FixPunct"]
    return udapi(*[(f"ud.{block}", {}) for block in blocks], ("write.Conllu", {"files": "out"}))


def udapi_mark_bugs():
    """Fixed checks only, with no statistics and no ranking."""
    return udapi(("ud.MarkBugs", {}))


def udapi_edit():
    edit = "for n in tree.descendants:\n if n.upos == 'ADV': n.misc['Seen'] = 'Yes'"
    return udapi(("util.Eval", {"tree": edit}), ("write.Conllu", {"files": "out"}))


def treetools(reader, file, writer):
    from treetools import treeinput, treeoutput

    yield
    with Path("out").open("w", encoding="utf-8") as target:
        for tree in getattr(treeinput, reader)(file, "utf-8", quiet=True):
            getattr(treeoutput, writer)(tree, target)


def treetools_discbracket():
    return treetools("export", "nl.export", "discobrackets")


def treetools_export():
    return treetools("tigerxml", "tiger.xml", "export")


def conllu_copy():
    import conllu

    yield
    with Path("ud.conllup").open(encoding="utf-8") as source, Path("out").open("w", encoding="utf-8") as target:
        target.writelines(sentence.serialize() for sentence in conllu.parse_incr(source))


def tree_lines(file="a.ptb"):
    return [line for line in Path(file).read_text(encoding="utf-8").splitlines() if line.startswith("(")]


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


def nltk_tgrep():
    """Only the nodes above the words are tried, which is tgrep's quickest way."""
    from nltk import ParentedTree, tgrep

    yield
    fits = tgrep.tgrep_compile(TREGEX)
    deque((fits(node) for line in tree_lines("en.ptb") for node in ParentedTree.fromstring(line).subtrees()), 0)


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


def udvalidate():
    from udtools import Validator

    yield
    Validator(lang="ur").validate_files(["few-ud.conllu"])


def spacy_parse():
    import conllu
    import spacy  # noqa: F401
    from peers import load_spacy

    yield
    sentences = conllu.parse(Path("some.conllu").read_text(encoding="utf-8"))
    load_spacy(Path(os.environ["TREEWRIGHT_PEERS"], "spacy"))([[word["form"] for word in own] for own in sentences])


if __name__ == "__main__":
    steps = ours(JOBS[sys.argv[1]].call) if sys.argv[1] in JOBS else globals()[sys.argv[1]]()
    next(steps)
    started = time.perf_counter()
    next(steps, None)
    Path("seconds").write_text(str(time.perf_counter() - started))
