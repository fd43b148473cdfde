"""The Sejong treebank: leaves such as (NP_SBJ a/TAG + b/TAG), whose words are spelled only on the ; line above."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...model.sentences import UNSET
from ...model.trees import WORD, Leaf, Phrase, Tree, escape
from ...model.values import Attributes
from ...support.errors import DataError, excerpt, plural
from ...support.limits import MAX_WORDS, too_many_words
from ...support.memo import memoized
from .. import klue
from .hangul import Morpheme, Spelling, is_hangul
from .placing import Misfit, Span, place_words
from .wrappers import QUOTATION_MARK, SPACE

# A bracket opens a node only before a label; any other is a morpheme, or part of one.
_OPENING = re.compile(r"\A\s*+\(|(?<=[\s)(])\((?=[A-Za-z][^\s()/]*+[\s(])", re.ASCII)
_NODE = re.compile(r"([^\s()]*+)\s*+(.*)", re.ASCII | re.DOTALL)
_MORPHEME = re.compile(r"(\S+?)/([A-Z]{1,4})(?:\s*+\+\s*+|\s++|\Z)", re.ASCII)
_SPACES = re.compile(r"\s+", re.ASCII)
_STRAY_PLUS = re.compile(r"\A\+(?!/[A-Z])\s*")
_TAGGED = re.compile(r"/(?<=(\S)/)[A-Z]{2,4}(?=[\s+)])")
_ANALYSED_LEAF = re.compile(r"(?:/[A-Z]{2,4}|\s[QUWYZ][-=_0-9]*+)\s*+\)")
_ANY_LEAF = re.compile(r"[^\s)]\s*+\)(?!/)")
_PLACEHOLDER = re.compile(r"[QUWYZ][-=_0-9]*")  # for a quotation that has trees of its own
_GLUED = {"SpaceAfter": "No"}
_UNLIKE = {"LineDiffers": "Yes"}


class _Analysis(NamedTuple):
    """What stands in a leaf."""

    lemma: str
    xpos: str | None
    misc: str
    spelling: Spelling


class _Node(NamedTuple):
    label: str
    content: str  # none, in a phrase
    closings: int
    line: int


def sentence_lines(comments: Sequence[str]) -> Iterator[str]:
    """What may be the tree's text, the likeliest first: the nearest line, with and without a quotation's name."""
    for comment in reversed(comments):
        text = comment.lstrip(";").strip()
        if comment.startswith(";"):
            yield text
        if mark := QUOTATION_MARK.match(text):
            yield text[mark.end() :].strip()


def is_sejong(body: str, comments: Sequence[str]) -> bool:
    """Whether its leaves are morphemes with tags, rather than words with a slash."""
    last_letters = _TAGGED.findall(body)
    if not last_letters:
        return False
    analysed = len(_ANALYSED_LEAF.findall(body))
    others = len(_ANY_LEAF.findall(body)) - analysed
    if korean := sum(map(is_hangul, last_letters)):
        return korean > 1 or analysed >= others
    return analysed > others and any(sentence_lines(comments))


def parse(body: str, comments: Sequence[str], file: str, line: int) -> Phrase:
    """Each leaf has its word from the ; line, its morphemes as the lemma and their tags as XPOS."""
    nodes = list(_nodes(body, file, line))
    _check_brackets(nodes, file, line)
    filled = [node for node in nodes if node.content]
    if len(filled) > MAX_WORDS:
        raise too_many_words(file, line)
    leaves = iter(_leaves(filled, comments, file, line))
    path = [Phrase("", [])]
    for node in nodes:
        child = next(leaves) if node.content else Phrase(node.label, [])
        path[-1].children.append(child)
        if isinstance(child, Phrase):
            path.append(child)
        else:
            del path[len(path) - node.closings + 1 :]
    root = path[0].children[0]
    return root if isinstance(root, Phrase) else path[0]


def _nodes(body: str, file: str, line: int) -> Iterator[_Node]:
    before, *pieces = _OPENING.split(body)
    if before.strip(SPACE):
        raise DataError(file, line, f"expected a tree starting with '(' but found {excerpt(before)}; remove it")
    for piece in pieces:
        inside = piece.rstrip(SPACE + ")")
        match = _NODE.fullmatch(inside)
        assert match
        label, content = match.groups()
        closings = piece.count(")", len(inside))
        if bool(content) != bool(closings) or (content and _analysed(content) is None):
            raise DataError(file, line, f"{excerpt('(' + piece)} is no leaf; write each as (LABEL a/TAG + b/TAG)")
        yield _Node(label, content, closings, line)
        line += piece.count("\n")


def _check_brackets(nodes: list[_Node], file: str, line: int) -> None:
    depth = 0
    for node in nodes:
        depth += 1 - node.closings
        if depth < 0 or (depth == 0 and node is not nodes[-1]):
            raise DataError(file, node.line, f"one closing bracket too many, at or before {excerpt(node.content)}")
    if depth:
        raise DataError(file, line, f"the tree that starts here lacks {plural(depth, 'closing bracket')}; mend it")


def _analyse(content: str) -> _Analysis | None:
    if _PLACEHOLDER.fullmatch(content):
        return _Analysis(content, None, UNSET, Spelling([Morpheme(content, "")]))
    content = _STRAY_PLUS.sub("", content)
    morphemes: list[Morpheme] = []
    start = 0
    while start < len(content) or not morphemes:
        match = _MORPHEME.match(content, start)
        if not match:
            return None
        morphemes.append(Morpheme(match[1], match[2]))
        start = match.end()
    lemma = "+".join(morpheme.text for morpheme in morphemes)
    misc = klue.misc_for(" ".join(morpheme.text for morpheme in morphemes))
    return _Analysis(lemma, "+".join(morpheme.tag for morpheme in morphemes), misc, Spelling(morphemes))


_analysed = memoized(_analyse)


def _leaves(nodes: list[_Node], comments: Sequence[str], file: str, line: int) -> list[Leaf]:
    analyses = [analysis for node in nodes if (analysis := _analysed(node.content))]
    spellings = [analysis.spelling for analysis in analyses]
    misfits = []
    for text in sentence_lines(comments):
        text = " ".join(text.split())
        spans = place_words(spellings, text)
        if not isinstance(spans, Misfit):
            return [_leaf(node, analysis, text, span) for node, analysis, span in zip(nodes, analyses, spans)]
        misfits.append(spans)
    if not misfits:
        raise DataError(file, line, "this tree has morphemes but no words; put its sentence above it, after a ;")
    leaf, rest = max(misfits, key=lambda misfit: misfit.leaf)
    node = nodes[min(leaf, len(nodes) - 1)]
    in_line = f"has {excerpt(rest)}" if rest else "ends"
    in_tree = f"has {excerpt(node.content)}" if leaf < len(nodes) else "ends"
    raise DataError(file, node.line, f"the ; line {in_line} where its tree {in_tree}; make the two agree")


def _leaf(node: _Node, analysis: _Analysis, text: str, span: Span) -> Leaf:
    misc = analysis.misc
    if span.is_unlike:
        misc = str(Attributes.parse(misc).changed(_UNLIKE))
    if text[span.end : span.end + 1].strip():
        misc = str(Attributes.parse(misc).changed(_GLUED))
    typed = _SPACES.sub(" ", f"{node.label} {node.content}")
    word = escape(text[span.start : span.end])
    return Leaf(node.label, word, WORD, lemma=analysis.lemma, misc=misc, xpos=analysis.xpos, typed=typed)


def spelled(leaf: Leaf) -> str:
    """The label and the morphemes: as they were typed, unless the leaf has been changed since."""
    assert leaf.typed
    content = leaf.typed.partition(" ")[2]
    analysis = _analysed(content)
    if not analysis or (analysis.lemma, analysis.xpos) != (leaf.lemma, leaf.xpos):
        pairs = zip(klue.MORPHEME.findall(leaf.lemma), (leaf.xpos or leaf.label).split("+"))
        content = " + ".join(f"{morpheme}/{tag}" for morpheme, tag in pairs)
    return f"{escape(leaf.label)} {content}"


def comments_with_line(tree: Tree) -> list[str]:
    """A tree that has lost its ; line, or has other words now, gets a new one."""
    words = [leaf.as_word() for leaf in tree.words]
    text = "".join(word.form + ("" if "SpaceAfter" in word.attributes else " ") for word in words).split()
    if any(line.split() == text for line in sentence_lines(tree.comments)):
        return tree.comments
    return [*tree.comments, " ".join([";", *text])]
