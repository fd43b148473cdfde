"""Damaged files give a result or an error with its place: never another exception, and never a hang."""

import re
import signal
from collections import Counter
from contextlib import contextmanager

import pytest
from helpers import INPUTS, KOREAN, ROOT, SAMPLE, tree
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.converters import Converter, run_examples
from treewright.converters.linearizers import (
    DEPENDENCY_SCHEMES,
    PHRASE_SCHEMES,
    Encoder,
    decode,
    label_files,
    read_labels,
)
from treewright.converters.packs.loading import parse_pack
from treewright.converters.tools import dead_rules, search
from treewright.treebanks import DataError, Tree, UsageError, draw_svg, read, require_tree, statistics, to_text

PIECES = [
    *"()[]{}:,-_=#&*!|+@'\"\\ \t\n\r01\ufeff\0²٣\u2028\x1c",
    "\n\n",
    "9" * 5000,
    "1-2",
    "0.1",
    "-NONE-",
    "*T*-1",
    "(ID x)",
]
TREES = list(read(SAMPLE))[:2]
CONVERTER = Converter("urdu-ud")


@st.composite
def damaged(draw, texts, pieces=PIECES):
    """A good file, with a few of its tokens dropped, replaced, or added to."""
    tokens = re.findall(r"\w+|\W", draw(st.sampled_from(texts)))
    for _ in range(draw(st.integers(1, 4))):
        at, new = draw(st.integers(0, len(tokens))), st.sampled_from(pieces) | st.sampled_from(tokens or [""])
        tokens[at : at + draw(st.integers(0, 3))] = draw(st.lists(new, max_size=2))
    return "".join(tokens)


@contextmanager
def located(text):
    """Five seconds of the processor count as a hang."""
    signal.signal(signal.SIGVTALRM, lambda *_: pytest.fail("it hangs"))
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    try:
        yield
    except DataError as error:
        assert error.file
        assert 1 <= error.line <= len(text.splitlines()) + 1, error
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("fuzz") / "input"


def head(name):
    return (INPUTS / name).read_text(encoding="utf-8")[:900]


GOOD = {
    "ptb": [to_text(TREES[0]) * 2, head("traces-and-coindex.ptb"), head("escaped-brackets.ptb")],
    "conllu": [
        (INPUTS / "mwt-and-empty-node.conllu").read_text(encoding="utf-8"),
        to_text(CONVERTER.convert(TREES[0])),
    ],
    "conllx": [head("bare-feats-two-roots.conllx")],
    "klue": [to_text(next(read(KOREAN)), "klue")],
}


@pytest.mark.parametrize("format", [*GOOD, None])
@settings(max_examples=180)
@given(st.data())
def test_readers(path, format, data):
    """What is read can be counted, drawn, converted, and written so that it reads back the same."""
    texts = GOOD.get(format) or [text for own in GOOD.values() for text in own]
    content = data.draw(damaged(texts).map(str.encode) | st.binary(max_size=40))
    path.write_bytes(content)
    with located(content.decode(errors="replace")):
        statistics(items := list(read(path, format=format)))
        for item in items:
            draw_svg(item)
            if isinstance(item, Tree) and not item.is_metadata:
                require_tree(CONVERTER.convert(item))
        written = "".join(map(to_text, items))
        path.write_text(written, encoding="utf-8", newline="")
        try:
            again = "".join(
                map(to_text, read(path, format=format or (items and getattr(items[0], "format", "ptb")) or None))
            )
        except DataError as error:
            pytest.fail(f"its own output is refused: {error}")
        assert again == written


SHARED_SUBJECT = (
    "%% a remark\n#FORMAT 4\n#BOT ORIGIN\n1 x\n#EOT ORIGIN\n#BOS 1 2 3 %% b\na x N Nom SB 500 SB 501 %% c\n"
    "( -- $( -- -- 0\nb -- V k=v HD 500\nc -- V -- HD 501\n#500 -- S -- CJ 502\n#501 -- S -- CJ 502\n"
    "#502 -- CS -- -- 0\n#EOS 1\n"
)
GOOD_TOO = {
    "export": SHARED_SUBJECT * 2,
    "discbracket": "# a remark\n(S (VP (V-HD 0=a) (P 3=b)) (N-1 1=c) (N 2=*-1))\n(S (N 2) (V 1))\td e\n",
    "tiger": '<?xml version="1.0" encoding="UTF-8"?>\n<corpus><body><s id="s1"><graph><terminals>\n'
    '<t id="a" word="a" pos="N" case="Nom"><secedge label="SB" idref="y"/></t><t id="b" word="&amp;" pos="V"/>\n'
    '<t id="c" word="c" pos="V" lemma="c"/></terminals><nonterminals><nt id="y" cat="S"><edge idref="b"/></nt>\n'
    '<nt id="x" cat="S"><edge label="SB" idref="a"/><edge label="HD" idref="c"/></nt>\n'
    "</nonterminals></graph></s></body></corpus>\n",
    "alpino": '<alpino><alpino_ds><node cat="top" rel="top"><node cat="np" rel="su" index="1">\n'
    '<node begin="0" word="a" pt="n" rel="hd" getal="ev"/><node begin="2" word="c" pos="n" root="c" rel="me"/></node>\n'
    '<node cat="inf" rel="vc"><node index="1" rel="su"/><node begin="1" word="b" postag="W(x)" rel="hd"/></node>\n'
    '</node><sentence sentid="1">a b c</sentence><comments><comment>x</comment></comments></alpino_ds></alpino>\n',
    "conllup": "# global.columns = ID FORM A:B HEAD MISC\n# sent_id = 1\n1-2\tab\tx\t_\t_\n1\ta\ty z\t0\tK=v\n"
    "2\tb\t_\t1\t_\n\n1\tc\t*\t0\t_\n\n",
}
MARKUP = ["<", ">", "/>", "&#9;", "&e;", "<!--", "]]>", "#BOS 2\n", "#EOS\n", "%%", "#500", "--", "VROOT", "ROOT"]


@pytest.mark.parametrize("format", GOOD_TOO)
@settings(max_examples=100)
@given(st.data())
def test_readers_of_discontinuous_trees_and_further_columns(path, format, data):
    """What is read can be counted, drawn, converted, and written so that it reads back with the same words."""
    text = data.draw(damaged([GOOD_TOO[format]], PIECES + MARKUP))
    path.write_bytes(text.encode())
    with located(text):
        statistics(items := list(read(path, format=data.draw(st.sampled_from([format, None])))))
        for item in items:
            draw_svg(item)
            if isinstance(item, Tree) and item.words:
                require_tree(CONVERTER.convert(item))
            for target in ["export", "discbracket"] if isinstance(item, Tree) else ["conllup"]:
                path.write_text(to_text(item, target), encoding="utf-8", newline="")
                errors = []
                again = [other.forms for other in read(path, format=target, on_error=errors.append)]
                assert (again, errors) == ([item.forms], [])


FOR_PACK = [*TREES, tree("(S (X-SBJ (P of) (N cats)) (V in) (NP (N a) (N b) (P in)))")]
PACK = {
    "pack": "name: x\ntags: [N, V, P]\nphrases: [S, NP]\nfunctions: [SBJ]\nrelations: [a, b]\ngroups: {G: [N, V]}\n"
    "lists: {small: [of, in]}\nsame-letters: {x: y}\nignore-case: yes\n",
    "heads": "S:\n  - {from: left, prefer: [V, NP-SBJ]}\nNP:\n  - {from: right, any: [G]}\n",
    "labels": "- {child: -SBJ, label: a}\n- {name: l, child: P, parent: NP, label: b}\n",
    "post": "- name: r\n  match:\n    n: {tag: N, not: {list: small}}\n    p: {head: n, tag: P}\n"
    "  unless:\n    - {v: {just-before: n}}\n  do:\n    - swap: {n: p}\n    - relabel: {n: b}\n"
    '  examples:\n    - tree: (NP (P of) (N a))\n      has: ["b(2, 1)"]\n',
    "prepare": "- {name: p, rename: X, to: NP}\n- {mark: V, word: {list: small}, with: -SBJ}\n"
    "- {split: {ends: s}, into: [{tag: N}, {form: s, tag: P}]}\n- {join: [{form: a}, {form: b}], tag: N}\n",
    "tags": "- {word: {tag: N}, set: {upos: NOUN, features: {Number: Sing}}}\n",
}
KEYS = sorted(
    set(re.findall(r"[a-z-]+(?=:)", "".join(p.read_text(encoding="utf-8") for p in ROOT.glob("rules/*/*.yaml"))))
)


def try_pack(texts):
    converter = Converter(parse_pack(texts))
    list(run_examples(converter))
    dead_rules(converter.pack)
    return [require_tree(converter.convert(tree)) for tree in FOR_PACK]


def test_the_pack_to_be_damaged_is_good():
    assert len(try_pack(PACK)) == len(FOR_PACK)


@pytest.mark.parametrize("stage", PACK)
@settings(max_examples=200)
@given(st.data())
def test_the_pack_loader(stage, data):
    texts = PACK | {stage: data.draw(damaged([PACK[stage]], PIECES + KEYS))}
    with located(max(*texts.values(), SAMPLE.read_text(encoding="utf-8"), key=lambda text: len(text.splitlines()))):
        try_pack(texts)


@settings(max_examples=180)
@given(damaged(['a: tag=NN|JJ form!="x y" head=b; b: phrase=NP*; unless c: under=a', "{a: {tag: NN, not: {form: x}}}"]))
def test_patterns(pattern):
    try:
        with located(pattern):
            for hit in search(pattern, TREES):
                assert all(0 <= start <= end <= len(hit.forms) for own in hit.matches for start, end in own.values())
                assert hit.marked("", "").replace("∅ ", "").split() == hit.forms
    except UsageError as error:
        assert "pattern" in str(error)


@pytest.mark.parametrize("scheme", [*PHRASE_SCHEMES, *DEPENDENCY_SCHEMES])
@settings(max_examples=120)
@given(st.data())
def test_label_decoders(path, scheme, data):
    """Whatever the labels, the result is a tree over all the words, which can be written and read."""
    source = (TREES[0], None) if scheme in PHRASE_SCHEMES else (None, CONVERTER.convert(TREES[0]))
    text = data.draw(damaged([label_files.to_text(Encoder([scheme]).encode(*source))]))
    path.write_text(text, encoding="utf-8", newline="")
    decoded = []
    with located(text):
        decoded = [(own, decode(own, scheme, Counter())) for own in read_labels(path)]
    for labelled, item in decoded:
        path.write_text(to_text(item), encoding="utf-8", newline="")
        (again,) = read(path, format="ptb" if isinstance(item, Tree) else "conllu")
        assert len(again.root.leaves() if isinstance(again, Tree) else require_tree(again).words) == len(labelled.words)
