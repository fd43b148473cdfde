"""To and from the objects of nltk, conllu, networkx and Stanza. Each library is imported only when it is used."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict, replace

from .files.reading import parse_sentences
from .files.writing import to_text
from .formats.styles import settle
from .model.sentences import ExtraRow, Sentence, Word
from .model.trees import Leaf, Phrase, Tree
from .support.errors import UsageError, require_type, several

if TYPE_CHECKING:
    import conllu
    import networkx
    import nltk

_COLUMNS = set(Word.__struct_fields__) - {"id"}


def to_nltk(tree: Tree) -> "nltk.Tree":
    import nltk

    require_type(tree, Tree, "a phrase tree").require_continuous("nltk's trees")
    open_nodes = [nltk.Tree("", [])]
    for node in tree.root.walk():
        if node is None:
            open_nodes.pop()
        elif isinstance(node, Leaf):
            open_nodes[-1].append(nltk.Tree(node.label, [node.word]))
        else:
            open_nodes[-1].append(nltk.Tree(node.label, []))
            open_nodes.append(open_nodes[-1][-1])
    return open_nodes[0][0]


def from_nltk(tree: "nltk.Tree") -> Tree:
    top = Phrase("", [])
    pending = [(top, tree)]
    while pending:
        parent, node = pending.pop()
        if not (hasattr(node, "label") and isinstance(node, list) and node):
            raise UsageError(f"{node!r} is not a tagged word or a phrase; give each word a tag of its own")
        label = str(node.label())  # type: ignore[attr-defined]
        if len(node) == 1 and isinstance(node[0], str):
            parent.children.append(Leaf(label, node[0]))
        else:
            phrase = Phrase(label, [])
            parent.children.append(phrase)
            pending += [(phrase, child) for child in reversed(node)]
    root = top.children[0]
    if isinstance(root, Leaf):
        root = top
    settle(root)
    return Tree(root)


def to_conllu(sentence: Sentence) -> "conllu.TokenList":
    """A TokenList. Comments without "=" become metadata keys whose value is None."""
    import conllu

    keep_any_comment = {"__fallback__": lambda key, value: (key, value)}
    # Only tabs separate columns here, while conllu also splits at two spaces: hide those from it.
    text = to_text(sentence, "conllu").replace("  ", " \0")
    tokens = conllu.parse(text, metadata_parsers=keep_any_comment)[0]
    for fields in [tokens.metadata, *tokens, *(token["misc"] or {} for token in tokens)]:
        fields.update({key: value.replace("\0", " ") for key, value in fields.items() if isinstance(value, str)})
    return tokens


def from_conllu(tokens: "conllu.TokenList") -> Sentence:
    import conllu

    (sentence,) = parse_sentences(require_type(tokens, conllu.TokenList, "a conllu.TokenList").serialize())
    return sentence


def to_stanza(sentences: Iterable[Sentence]) -> Any:
    """A Stanza Document."""
    from stanza.utils.conll import CoNLL

    text = "".join(to_text(sentence, "conllu") for sentence in several(sentences, Sentence, "sentences"))
    return CoNLL.conll2doc(input_str=text, ignore_gapping=False)


def from_stanza(document: Any) -> list[Sentence]:
    """The sentences of a Stanza Document, with all that CoNLL-U holds of them."""
    from stanza import Document

    sentences = []
    for original in require_type(document, Document, "a Stanza Document").sentences:
        (sentence,) = parse_sentences(f"{original:C-o}")  # CoNLL-U without character offsets
        for word, theirs in zip(sentence.words, original.words):
            word.head = theirs.head  # Stanza writes a made-up head where it has none
        sentences.append(sentence)
    return sentences


def to_networkx(item: Tree | Sentence) -> "networkx.DiGraph[int]":
    """A graph with edges from head to dependent, or from phrase to child.

    A sentence's nodes are its word ids, with 0 above the root. A tree's are numbered in reading order.
    Every attribute is a string or a number, so that the graph can be saved as GraphML.
    """
    import networkx

    require_type(item, Tree | Sentence, "a tree or a sentence")
    graph: networkx.DiGraph[int] = networkx.DiGraph(comments="\n".join(item.comments))
    if isinstance(item, Sentence):
        _add_sentence(graph, item)
    else:
        _add_tree(graph, item)
    return graph


def _add_sentence(graph: "networkx.DiGraph[int]", sentence: Sentence) -> None:
    extra_rows = ("\t".join([str(row.after), *row.columns]) for row in sentence.extra_rows)
    graph.graph |= {"extra_rows": "\n".join(extra_rows), "format": sentence.format}
    if sentence.columns:
        graph.graph["columns"] = " ".join(sentence.columns)
    graph.add_node(0)
    for word in sentence.words:
        columns = asdict(word)
        del columns["id"], columns["head"]
        graph.add_node(word.id, **columns)
    for word in sentence.words:
        if word.head is not None:
            graph.add_edge(word.head, word.id, deprel=word.deprel)


def _add_tree(graph: "networkx.DiGraph[int]", tree: Tree) -> None:
    parents: list[int] = []
    for node in tree.root.walk():
        if node is None:
            parents.pop()
            continue
        number = len(graph)
        fields = _fields_of(node) if isinstance(node, Leaf) else {"label": node.label}
        graph.add_node(number, **fields)
        if parents:
            graph.add_edge(parents[-1], number)
        if isinstance(node, Phrase):
            parents.append(number)


def from_networkx(graph: "networkx.DiGraph[int]") -> Tree | Sentence:
    """The inverse of `to_networkx`. An edge's `deprel` wins over its word's. Nodes may be numerals, as from GraphML."""
    import networkx

    require_type(graph, networkx.DiGraph, "a networkx.DiGraph")
    graph = networkx.relabel_nodes(graph, {node: int(node) if str(node).isdecimal() else -1 for node in graph})
    comments = _lines(graph.graph.get("comments", ""))
    if any(degree > 1 for _, degree in graph.in_degree) or sorted(graph) != list(range(len(graph) or 1)):
        raise UsageError("the nodes must be numbered from 0 without gaps, each with at most one edge into it")
    if "label" in graph.nodes[0]:
        if not networkx.is_arborescence(graph) or graph.in_degree(0):
            raise UsageError("a phrase tree's graph must be one tree under node 0")
        return _tree_of(graph, comments)
    return _sentence_of(graph, comments)


def _tree_of(graph: "networkx.DiGraph[int]", comments: list[str]) -> Tree:
    nodes: dict[int, Any] = {
        number: _leaf(data) if "word" in data else Phrase(data["label"], []) for number, data in graph.nodes(data=True)
    }
    for parent, child in sorted(graph.edges):
        nodes[parent].children.append(nodes[child])
    return Tree(nodes[0], comments)


def _sentence_of(graph: "networkx.DiGraph[int]", comments: list[str]) -> Sentence:
    words = []
    for number in range(1, len(graph)):
        head = next(graph.predecessors(number), None)
        columns = dict(graph.nodes[number])
        if head is not None:
            columns |= graph.edges[head, number]
        known: dict[str, Any] = {key: value for key, value in columns.items() if key in _COLUMNS}
        words.append(replace(Word(number, **known), head=head))
    rows = (line.split("\t") for line in _lines(graph.graph.get("extra_rows", "")))
    extra_rows = [ExtraRow(int(after), columns) for after, *columns in rows]
    layout = tuple(graph.graph.get("columns", "").split())
    return Sentence(words, comments, extra_rows, format=graph.graph.get("format", "conllu"), columns=layout)


def _fields_of(leaf: Leaf) -> dict[str, Any]:
    return {name: value for name, value in asdict(leaf).items() if value is not None}


def _leaf(fields: dict[str, Any]) -> Leaf:
    return Leaf(**{name: fields[name] for name in Leaf.__struct_fields__ if name in fields})


def _lines(text: str) -> list[str]:
    return require_type(text, str, "lines joined into one string").split("\n") if text else []
