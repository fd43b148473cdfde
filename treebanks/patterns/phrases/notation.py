"""Reading a pattern in the notation of Tregex and tgrep, such as `NP < PP`."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple, NoReturn

from msgspec import Struct
from msgspec.structs import replace

from ...support.errors import UsageError
from ..matching import MAX_NODES
from ..syntax import FormTests
from .relations import RELATIONS, relation_spelled

_LETTER = r"""[^\s()\[\]{}|&!=<>"/@~.,:;$%?#]"""
_END = r"(?=\s*(?:[)\]|&{=]|\Z)|\s+[<>.,$%!\[?:])"  # what can follow a label, but not a relation
_LABEL = re.compile(
    rf"""(?P<any_case>i@)?(?:
        /(?P<expression>(?:\\.|[^/\\])*)/
        | "(?P<quoted>(?:\\.|[^"\\])*)"
        | (?P<category>@?)(?P<plain>{_LETTER}+(?:\${_END})?|[.,:;$%?\#]{_END})
    )""",
    re.VERBOSE,
)
_SPELLINGS = "|".join(map(re.escape, sorted(RELATIONS.keys() - {":"}, key=len, reverse=True)))
_RELATION = re.compile(rf"[<>]-?[0-9]+|[<>.,]\+(?=\()|[<>]{{1,2}}\#|{_SPELLINGS}")
_NAME = re.compile(r"=(\w+)")
_SAME_LABEL = re.compile(r"~(\w+)")
_TESTS = re.compile(r"""\{((?:"[^"]*"|\{[0-9,]+\}|[^"{}])*)\}""")
_CONDITION_START = re.compile(r"\s*(?:[!?]\s*)*(?:[<>.,$%\[]|==)")
_ANY = ("__", "*")


class Label(NamedTuple):
    kind: Literal["exact", "category", "expression"]
    text: str
    ignores_case: bool


class Relation(NamedTuple):
    spelling: str
    target: "TreeNode"
    through: "TreeNode | None" = None  # as in <+(VP)


class Group(NamedTuple):
    """`not` and `optional` have one part."""

    kind: Literal["all", "any", "not", "optional"]
    parts: "list[Relation | Group]"


class TreeNode(Struct, frozen=True):
    """A node of the pattern, with all that is said of it. Without labels, it may have any."""

    labels: tuple[Label, ...] = ()
    is_negated: bool = False  # it has none of the labels
    tests: FormTests | None = None
    name: str | None = None
    same_node: str | None = None
    same_label: str | None = None
    conditions: tuple[Relation | Group, ...] = ()


def parse_tregex(text: str, parse_tests: Callable[[str], FormTests]) -> TreeNode:
    """`parse_tests` reads what stands in braces, as in VBD{lemma=go}."""
    return _Reader(text, parse_tests).pattern()


class _Reader:
    """Each method reads one part of the notation, and moves on past it."""

    def __init__(self, text: str, parse_tests: Callable[[str], FormTests]) -> None:
        self._text = text
        self._parse_tests = parse_tests
        self._at = 0
        self._parts = 0

    def pattern(self) -> TreeNode:
        node = self._node_with_conditions()
        while self._takes(":"):
            node = _with(node, Relation(":", self._node_with_conditions()))
        if self._rest():
            self._fail("a relation such as < or the end belongs here; put a label with other signs in double quotes")
        return node

    def _node_with_conditions(self) -> TreeNode:
        node = self._node()
        return _with(node, self._alternatives()) if self._has_condition() else node

    # Conditions

    def _alternatives(self) -> Relation | Group:
        parts = [self._conjunction()]
        while self._takes("|"):
            parts.append(self._conjunction())
        return parts[0] if len(parts) == 1 else Group("any", parts)

    def _conjunction(self) -> Relation | Group:
        parts = [self._condition()]
        while self._takes("&") or self._has_condition():
            parts.append(self._condition())
        return parts[0] if len(parts) == 1 else Group("all", parts)

    def _has_condition(self) -> bool:
        return bool(_CONDITION_START.match(self._text, self._at))

    def _condition(self) -> Relation | Group:
        self._count_part()
        if self._takes("!"):
            return Group("not", [self._condition()])
        if self._takes("?"):
            return Group("optional", [self._condition()])
        if self._takes("["):
            condition = self._alternatives()
            self._expect("]")
            return condition
        return self._relation()

    def _relation(self) -> Relation:
        found = self._find(_RELATION) or self._fail("a relation such as < or $ belongs here")
        spelling = found[0]
        if spelling.endswith("#"):
            raise UsageError(f"{spelling} needs head rules; search with --rules PACK, in the short form")
        if spelling.endswith("+") and spelling not in RELATIONS:
            self._expect("(")
            through = self._node()
            if through != TreeNode(through.labels, through.is_negated, through.tests):
                self._fail(f"only labels belong in the brackets of {spelling}")
            self._expect(")")
            return Relation(spelling[0], self._node(), through)
        if not relation_spelled(spelling):
            raise UsageError(f"there is no relation {spelling}; children count from 1, or backwards from -1")
        return Relation(spelling, self._node())

    # Nodes

    def _node(self) -> TreeNode:
        self._count_part()
        if same := self._find(_NAME):
            return TreeNode(same_node=same[1])
        is_negated = self._takes("!")
        if same := self._find(_SAME_LABEL):
            node = TreeNode(same_label=same[1], is_negated=is_negated)
        else:
            node = self._described(is_negated)
        if name := self._find(_NAME):
            node = replace(node if node.name is None else _with(TreeNode(), Relation("==", node)), name=name[1])
        return node

    def _described(self, is_negated: bool) -> TreeNode:
        """A|B, where each is a label or a pattern in brackets."""
        choices = [self._choice(None)]
        while self._rest().startswith("|") and not self._is_bar_between_conditions():
            self._expect("|")
            choices.append(self._choice(choices[0]))
        if all(choice.labels and choice == TreeNode(choice.labels) for choice in choices):
            node = TreeNode(tuple(label for choice in choices for label in choice.labels), is_negated)
        elif len(choices) == 1 and not is_negated:
            node = choices[0]
        else:
            either = Group("any", [Relation("==", choice) for choice in choices])
            node = _with(TreeNode(), Group("not", [either]) if is_negated else either)
        if tests := self._find(_TESTS):
            bare = node if node.tests is None else _with(TreeNode(), Relation("==", node))
            node = replace(bare, tests=self._parse_tests(tests[1]))
        return node

    def _is_bar_between_conditions(self) -> bool:
        after = self._rest()[1:].lstrip()
        return bool(_CONDITION_START.match(after)) and not _LABEL.match(after)

    def _choice(self, first: TreeNode | None) -> TreeNode:
        """As in Tregex, the @ of @NP|VP is for both."""
        if self._takes("("):
            node = self._node_with_conditions()
            self._expect(")")
            return node
        found = self._find(_LABEL) or self._fail('a label, "a word", /an expression/ or __ belongs here')
        if self._text.startswith("#", self._at):
            self._fail("there are no variable groups; compare indices with `coindexed`, in the short form")
        if found["plain"] in _ANY:
            return TreeNode()
        inherits = first is not None and any(label.kind == "category" for label in first.labels)
        return TreeNode((_label(found, bool(found["category"]) or inherits),))

    # The text

    def _rest(self) -> str:
        return self._text[self._at :].lstrip()

    def _find(self, expression: re.Pattern[str]) -> re.Match[str] | None:
        found = expression.match(self._text, len(self._text) - len(self._rest()))
        if found:
            self._at = found.end()
        return found

    def _takes(self, sign: str) -> bool:
        return bool(self._find(re.compile(re.escape(sign))))

    def _expect(self, sign: str) -> None:
        if not self._takes(sign):
            self._fail(f"{sign} is missing")

    def _count_part(self) -> None:
        """A node comes with a relation, and perhaps with brackets and a negation."""
        self._parts += 1
        if self._parts > 4 * MAX_NODES:
            raise UsageError(f"a pattern needs from 1 to {MAX_NODES} nodes")

    def _fail(self, problem: str) -> NoReturn:
        where = f"from '{self._rest()}' on" if self._rest() else "at its end"
        raise UsageError(f"cannot read the pattern {where}: {problem}")


def _with(node: TreeNode, condition: Relation | Group) -> TreeNode:
    return replace(node, conditions=(*node.conditions, condition))


def _label(found: re.Match[str], is_category: bool) -> Label:
    ignores_case = bool(found["any_case"])
    if found["expression"] is not None:
        return Label("expression", found["expression"], ignores_case)
    if found["quoted"] is not None:
        return Label("exact", re.sub(r'\\(["\\])', r"\1", found["quoted"]), ignores_case)
    text = found["plain"]
    if not is_category and text.endswith("*") and text.count("*") == 1:
        raise UsageError(f'{text} would match only that very label; write @{text} for any ending, or "{text}"')
    return Label("category" if is_category else "exact", text, ignores_case)
