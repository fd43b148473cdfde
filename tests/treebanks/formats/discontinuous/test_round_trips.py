"""Random sentences, typed in each format by this file, must give one tree, survive writing, and suit treetools."""

from itertools import count
from typing import NamedTuple
from xml.sax.saxutils import quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from treetools import treeinput, treeoutput, trees

from treewright.treebanks import Leaf, Phrase, parse_trees, read_trees, split_label, to_text, write
from treewright.treebanks.model.trees import coindex

PLAIN_WORDS = ["Eulen", "jagen", "müde", ",", "0", "1=2", "새"]
AWKWARD_WORDS = ["(", ")", '"', "<&>", "#", "#1", "%%", "--", "*", "a\xa0b", "New York", "a|b", "'"]
EDGES = ["SB", "HD", "obj1", "--"]


class Row(NamedTuple):
    """A word, or a phrase if it has none. Phrases are numbered from 500, and 0 is the root."""

    number: int
    word: str
    lemma: str
    category: str
    edge: str
    parent: int
    secondary: tuple = ()


@st.composite
def sentences(draw, awkward=True):
    words = draw(st.lists(st.sampled_from(PLAIN_WORDS + AWKWARD_WORDS * awkward), min_size=1, max_size=7))
    tags = st.sampled_from(["NN", "VVFIN", "$,", *["$("] * awkward])
    edges = st.sampled_from(EDGES)
    rows = [Row(i, word, draw(st.sampled_from(["--", "x"])), draw(tags), "--", 0) for i, word in enumerate(words)]
    for number in range(500, 500 + draw(st.integers(0, 5))):
        free = [i for i, row in enumerate(rows) if not row.parent]
        for i in draw(st.sets(st.sampled_from(free), min_size=1, max_size=3)):
            rows[i] = rows[i]._replace(parent=number, edge=draw(edges))
        rows.append(Row(number, "", "--", draw(st.sampled_from(["S", "NP"])), "--", 0))
    parents = [row.number for row in rows if not row.word]
    for i in draw(st.lists(st.integers(0, len(rows) - 1), max_size=3)) if parents and awkward else []:
        rows[i] = rows[i]._replace(secondary=(*rows[i].secondary, (draw(edges), draw(st.sampled_from(parents)))))
    return rows


def as_export(rows):
    lines = ["#BOS 7"]
    for row in rows:
        name = row.word.replace(" ", "-SPC-") or f"#{row.number}"
        edges = [str(cell) for edge in [(row.edge, row.parent), *row.secondary] for cell in edge]
        lines.append("\t".join([name, row.lemma, row.category, "--", *edges]))
    return "\n".join([*lines, "#EOS 7\n"])


def as_tiger(rows):
    def inside(number, secondary=()):
        edges = [f'<edge label="{row.edge}" idref="n{row.number}"/>' for row in rows if row.parent == number]
        return "".join(edges + [f'<secedge label="{edge}" idref="n{parent}"/>' for edge, parent in secondary])

    words = [
        f'<t id="n{r.number}" word={quoteattr(r.word)} lemma="{r.lemma}" pos="{r.category}" morph="--">'
        f"{inside(None, r.secondary)}</t>"
        for r in rows
        if r.word
    ]
    phrases = [
        f'<nt id="n{r.number}" cat="{r.category}">{inside(r.number, r.secondary)}</nt>' for r in rows if not r.word
    ]
    return (
        f'<corpus><body><s id="7"><graph root="top"><terminals>{"".join(words)}</terminals><nonterminals>'
        f'{"".join(phrases)}<nt id="top" cat="VROOT">{inside(0)}</nt></nonterminals></graph></s></body></corpus>\n'
    )


def as_alpino(rows):
    def inside(number):
        shared = [
            f'<node rel="{edge}" index="{row.number + 1}"/>'
            for row in rows
            for edge, to in row.secondary
            if to == number
        ]
        return "\n".join(shared + [node(row) for row in reversed(rows) if row.parent == number])

    def node(row):
        start = f'<node rel="{row.edge}"' + (f' index="{row.number + 1}"' if row.secondary else "")
        if not row.word:
            return f'{start} cat="{row.category}">{inside(row.number)}</node>'
        lemma = "" if row.lemma == "--" else f' lemma="{row.lemma}"'
        return f'{start} begin="{row.number}" word={quoteattr(row.word)} pt="{row.category}"{lemma}/>'

    return f'<alpino_ds><node cat="top" rel="top">{inside(0)}</node><sentence sentid="7"/></alpino_ds>\n'


def expected(rows):
    """Each node's label and words, and each secondary edge's label, parent's words and child's words."""

    def words(number):
        return (
            [number] if number < 500 else sorted(w for row in rows if row.parent == number for w in words(row.number))
        )

    def label(row, edge):
        return row.category if edge == "--" else f"{row.category}-{edge}"

    nodes = sorted((label(row, row.edge), words(row.number)) for row in rows)
    shared = sorted((label(row, edge), words(to), words(row.number)) for row in rows for edge, to in row.secondary)
    return [row.word for row in rows if row.word], nodes, shared


def found(tree):
    places = {id(leaf): place for place, leaf in enumerate(tree.words)}

    def words(node):
        return sorted(
            places[id(leaf)] for leaf in (node.leaves() if isinstance(node, Phrase) else [node]) if leaf.is_word()
        )

    full = [node for node in list(tree.root.walk())[1:] if node is not None and words(node)]
    antecedents = {coindex(node): node for node in full}
    nodes = sorted((split_label(node.label)._replace(index=None).join(), words(node)) for node in full)
    shared = sorted(
        (leaf.label, words(parent), words(antecedents[coindex(leaf)]))
        for parent in full
        if isinstance(parent, Phrase)
        for leaf in parent.children
        if not words(leaf)
    )
    return tree.forms, nodes, shared


@settings(max_examples=80)
@given(sentences())
def test_each_format_gives_the_same_tree_and_writes_it_back(rows):
    for text in as_export(rows), as_tiger(rows), as_alpino(rows):
        (tree,) = parse_trees(text)
        assert (tree.id, found(tree)) == ("7", expected(rows))
        assert [leaf.lemma for leaf in tree.words] == [row.lemma.replace("--", "_") for row in rows if row.word]
        positions = [leaf.position for leaf in tree.root.leaves()]
        assert positions == ([None] * len(positions) if tree.is_continuous else list(range(len(positions))))
        for format in "export", "discbracket":
            written = to_text(tree, format)
            (again,) = parse_trees(written)
            assert (again.id, found(again)) == ("7", expected(rows))
            assert to_text(again) == written
    (tree,) = parse_trees(as_export(rows))
    assert parse_trees(to_text(tree)) == [tree]


def seen_by_treetools(reader, path, **options):
    (tree,) = reader(str(path), "utf-8", quiet=True, **options)

    def label(node):
        edge = node.data.get("edge")
        return node.data["label"] if edge in ("--", None) else f"{node.data['label']}-{edge}"

    nodes = [(label(node), [leaf.data["num"] - 1 for leaf in trees.terminals(node)]) for node in trees.preorder(tree)]
    return tree, ([leaf.data["word"] for leaf in trees.terminals(tree)], sorted(nodes[1:]), [])


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("treetools") / "trees"


@settings(max_examples=25)
@given(sentences(awkward=False))
def test_treetools_reads_what_we_write_and_we_read_what_it_writes(path, rows):
    path.write_text(as_tiger(rows), encoding="utf-8")
    content = seen_by_treetools(treeinput.tigerxml, path)[1]
    assert content == found(*read_trees(path)) == expected(rows)
    write(read_trees(path), path.with_suffix(".export"))
    assert seen_by_treetools(treeinput.export, path.with_suffix(".export"))[1] == content
    for name, options in [
        ("export", {}),
        ("export", {"export_four": True}),
        ("tigerxml", {}),
        ("discobrackets", {"gf": True, "gf_terminals": True}),
    ]:
        theirs = seen_by_treetools(treeinput.export, path.with_suffix(".export"))[0]  # writing changes it
        with path.open("w", encoding="utf-8") as stream:
            for step in f"{name}_begin", name, f"{name}_end":
                getattr(treeoutput, step)(*[theirs] * (step == name), stream, **options)
        assert found(*read_trees(path)) == content, name


def test_the_dutch_treebank_has_its_words_in_order_and_survives_export(data, tmp_path):
    dutch = list(read_trees(sorted((data / "dutch-alpino/dev").glob("*.xml"))[:80]))
    gold = (data / "dutch-alpino/dev.conllu").read_text(encoding="utf-8").split("\n\n")
    for tree, sentence in zip(dutch, gold):
        rows = [line.split("\t") for line in sentence.split("\n")]
        assert tree.forms == [row[1] for row in rows if row[0].isdecimal()]
    assert write(dutch, tmp_path / "dev.export") == {}
    for tree, again in zip(dutch, read_trees(tmp_path / "dev.export"), strict=True):
        assert [leaf.as_word() for leaf in again.words] == [leaf.as_word() for leaf in tree.words]
        assert found(again) == found(tree)


@pytest.mark.parametrize("format", ["export", "discbracket"])
def test_a_deep_tree_needs_no_recursion(format):
    numbers = count()
    text = "".join(f"(S (N {next(numbers)}=a) " for _ in range(3000)) + ")" * 3000
    (tree,) = parse_trees(to_text(*parse_trees(text), format))
    assert tree.words == [Leaf("N", "a", xpos="N" if format == "export" else None)] * 3000
