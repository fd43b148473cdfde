"""Figures for papers: dependencies for tikz-dependency, and phrase trees for forest."""

from ..model.sentences import Sentence
from ..model.trees import Leaf, Phrase, Tree
from ..support.errors import DataError, require_type
from .columns import Arc, Columns
from .crossing import Chart, Node
from .latex_text import Typesetter
from .shapes import direction_of

_MOST_WORDS = 200  # TeX has no lengths over about five metres
_MOST_LEVELS = 100
_POINTS_PER_PIXEL = 0.65  # from the layout of the SVG to that of ten-point type
_ARC_LEVEL = 14  # in points, like the next three
_ROOT_LABEL = 8
_PHRASE_LEVEL = 26
_WORD_DROP = 16
_DEPTEXT = r"column sep=0pt, nodes in empty cells, row 2/.style={font=\scriptsize}, row 3/.style={font=\scriptsize}"
_PHRASE_POINTS_PER_PIXEL = 0.8  # their labels are capitals, and as large as the words
_MOST_POINTS = 16_000
_STEM = 4  # in points, from a label down to the bar over its children
_HOP = 3  # the radius of the bend by which a bar passes over another phrase's branch


def draw_latex(item: Tree | Sentence) -> str:
    """A whole document, which compiles to a picture. Its environment can also be copied into a paper."""
    require_type(item, Tree | Sentence, "a tree or a sentence")
    if len(item.words) > _MOST_WORDS:
        raise DataError(item.file, item.line, f"a LaTeX figure holds at most {_MOST_WORDS} words; draw this as SVG")
    text = Typesetter()
    package, figure = (
        ("forest", _forest(item, text)) if isinstance(item, Tree) else ("tikz-dependency", _dependency(item, text))
    )
    preamble = [r"\documentclass[border=4pt]{standalone}", rf"\usepackage{{{package}}}", *text.preamble()]
    return "\n".join([*preamble, r"\begin{document}", *figure, r"\end{document}", ""])


def _points(pixels: float) -> str:
    return f"{round(pixels * _POINTS_PER_PIXEL)}pt"


def _dependency(sentence: Sentence, text: Typesetter) -> list[str]:
    columns = Columns(sentence)
    order = list(range(len(columns.ids)))
    if direction_of(sentence.forms) == "rtl":
        order.reverse()
    numbers = {column: number for number, column in enumerate(order, 1)}
    lines = [r"\begin{dependency}[edge slant=0pt]", rf"  \begin{{deptext}}[{_DEPTEXT}]"]
    lines += [rf"    {row} \\" for row in _rows(columns, order, text)]
    lines.append(r"  \end{deptext}")
    for number, (first, last, _) in enumerate(columns.tokens, 1):
        left, right = sorted([numbers[first], numbers[last]])
        lines.append(rf"  \wordgroup{{1}}{{{left}}}{{{right}}}{{token{number}}}")
    for arcs, style in (columns.basic, ""), (columns.enhanced, "edge below, edge style={densely dashed}, "):
        for arc in columns.stacked(arcs):
            height = arc.level * _ARC_LEVEL + (0 if arc.length else _ROOT_LABEL)
            lines.append(_edge(arc, f"{style}edge height={height}pt", numbers, text))
    return [*lines, r"\end{dependency}"]


def _rows(columns: Columns, order: list[int], text: Typesetter) -> list[str]:
    """The words, with the room that the labels need between them; their tags; and the multiword tokens."""
    forms = [
        text(form) if word else rf"\textcolor{{gray}}{{{text(form)}}}" for form, word in zip(columns.forms, columns.ids)
    ]
    words = forms[order[0]]
    for before, column in zip(order, order[1:]):  # noqa: RUF007
        gap = abs(columns.xs[column] - columns.xs[before]) - (columns.widths[column] + columns.widths[before]) / 2
        words += rf" \&[{_points(gap)}] {forms[column]}"
    rows = [words]
    tokens = {token.first: token.form for token in columns.tokens}
    for cells in columns.tags, [tokens.get(column, "") for column in range(len(order))]:
        if any(cells):
            rows.append(r" \& ".join(text(cells[column]) for column in order))
    return rows


def _edge(arc: Arc, options: str, numbers: dict[int, int], text: Typesetter) -> str:
    ends = f"{{{numbers[arc.dependent]}}}"
    if not arc.length:
        return rf"  \deproot[{options}]{ends}{{{text(arc.label)}}}"
    return rf"  \depedge[{options}]{{{numbers[arc.head]}}}{ends}{{{text(arc.label)}}}"


def _forest(tree: Tree, text: Typesetter) -> list[str]:
    is_reversed = direction_of(tree.forms) == "rtl"
    if tree.is_continuous:
        options = "parent anchor=south, child anchor=north, l sep=8pt, l=0" + (", grow'=south" if is_reversed else "")
        nodes = _nested(tree, text)
    else:
        options = "parent anchor=south, child anchor=north"
        nodes = _placed(tree, text, -1 if is_reversed else 1)
    if max(depth for depth, _ in nodes) > _MOST_LEVELS:
        raise DataError(tree.file, tree.line, f"a LaTeX figure holds at most {_MOST_LEVELS} levels; draw this as SVG")
    lines: list[str] = []
    for (depth, node), (next_depth, _) in zip(nodes, [*nodes[1:], (0, "")]):
        lines.append(f"{'  ' * (depth + 1)}[{node}{']' * (depth + 1 - next_depth)}")
    return [r"\begin{forest}", f"  for tree={{{options}}}", *lines, r"\end{forest}"]


def _word(leaf: Leaf, text: Typesetter) -> str:
    return f"{{{text(leaf.form)}}}" + ("" if leaf.is_word() else ", text=gray")


def _nested(tree: Tree, text: Typesetter) -> list[tuple[int, str]]:
    """Each node's depth, and its label with its options."""
    root = tree.root
    if not root.label and len(root.children) == 1 and isinstance(root.children[0], Phrase):
        root = root.children[0]
    nodes = []
    depth = 0
    for node in root.walk():
        if node is None:
            depth -= 1
        elif isinstance(node, Leaf):
            nodes.append((depth, f"{{{text(node.label)}}} [{_word(node, text)}, tier=word]"))
        else:
            nodes.append((depth, f"{{{text(node.label)}}}"))
            depth += 1
    return nodes


def _placed(tree: Tree, text: Typesetter, sign: int) -> list[tuple[int, str]]:
    """The same for a tree whose branches cross. Forest would part them, so each node is told its place."""
    chart = Chart(tree)
    if chart.spread() * _PHRASE_POINTS_PER_PIXEL > _MOST_POINTS:
        raise DataError(tree.file, tree.line, "this tree is wider than TeX's five metres; draw it as SVG")
    crossings = chart.crossings()

    def across(x: int) -> int:
        return round(sign * x * _PHRASE_POINTS_PER_PIXEL)

    def place(node: Node, y: int) -> str:
        return f"before drawing tree={{x={across(node.x)}pt, y={y}pt}}"

    nodes = []
    pending = [(0, chart.phrases[-1], "")]
    while pending:
        depth, node, edge = pending.pop()
        written = f"{{{text(node.label)}}}{edge}, {place(node, node.height * _PHRASE_LEVEL)}"
        if not node.children:
            written += f" [{_word(chart.leaves[node.first], text)}, no edge, {place(node, -_WORD_DROP)}]"
        nodes.append((depth, written))
        for child in reversed(node.children):
            branch = _branch(across(node.x), across(child.x), list(map(across, crossings[node])))
            pending.append((depth + 1, child, f", {branch}"))
    return nodes


def _branch(start: int, end: int, crossings: list[int]) -> str:
    """From a phrase's x to a child's. It hops over the branches that it passes, lest they seem to be joined to it."""
    step = 1 if start < end else -1
    bend = f"arc ({'180:0' if start < end else '0:180'}:{_HOP}pt)"
    path = f"(!u.parent anchor) -- ++(0,-{_STEM}pt)"
    at = start
    for x in sorted(crossings, reverse=start > end):
        if min(start, end) < x < max(start, end):
            path += f" -- ++({x - step * _HOP - at}pt,0) {bend}"
            at = x + step * _HOP
    return f"edge path'={{{path} -| (.child anchor)}}"
