"""What the page and the server say to each other. `make lint` turns these into the types of the page's scripts."""

from typing import Literal

from msgspec import Struct

LabelField = Literal["deprel", "upos", "xpos"]
Standing = Literal["", "done", "doubtful", "unapplied", "review"]


class Request(Struct, forbid_unknown_fields=True, kw_only=True):
    pass


class Refusal(Struct):
    """`theirs` is the value that stands against the user's in a conflict."""

    problem: str
    kind: Literal["mistake", "conflict", "unknown label"] = "mistake"
    theirs: str = ""


class RefusedError(ValueError):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.problem)
        self.refusal = refusal


# Sentences


class Name(Struct, frozen=True):
    """A sentence, by its id and its content together. It is found again after the input has changed."""

    id: str
    key: str
    twins: int


class Opening(Request):
    """The sentence with this name; if there is none, the one with this id, or else this number from 0."""

    name: Name | None = None
    id: str | None = None
    number: int = 0
    pattern: str = ""


class WordView(Struct):
    form: str
    head: int | None
    deprel: str
    upos: str
    xpos: str
    edit: str  # in words; empty if the user has made none
    is_unsure: bool
    is_undecided: bool


class RuleLink(Struct):
    name: str
    file: str
    line: int


class RulesView(Struct):
    """Two drawings, and the rules behind each word."""

    before: str
    after: str
    links: list[list[RuleLink]]


class Annotator(Struct):
    name: str
    drawing: str
    arcs: list[tuple[int | None, str]]


class View(Struct):
    """`entry` stands for all the sentence's corrections, and `seen` for its arcs."""

    name: Name
    number: int
    is_other: bool  # than the one that was asked for by name
    direction: str
    words: list[WordView]
    drawing: str
    standing: Standing
    note: str
    problem: str
    warning: str
    matches: list[int]
    entry: str
    seen: str
    rules: RulesView | None
    annotators: list[Annotator]
    disputed: list[int]


class Listing(Request):
    """Up to `most` sentences that pass the filter, from `start` on or back, and not as far as `end`."""

    start: int = 0
    end: int | None = None
    backwards: bool = False
    most: int = 60
    pattern: str = ""
    show: str = ""


class Row(Struct):
    name: Name
    number: int
    text: str
    standing: Standing


class Rows(Struct):
    rows: list[Row]
    next: int | None  # where to go on


# Operations. `seen` is the value that the user was replacing; without it, any is replaced.


class Action(Request, tag_field="do", tag=True):
    pass


class OnWord(Action):
    word: int
    form: str


class Attach(OnWord):
    head: int
    seen: str | None = None


class Label(OnWord):
    field: LabelField
    value: str
    seen: str | None = None
    is_new: bool = False  # the user wants it though it is not among the choices


class Decide(OnWord):
    """An annotator's arc. Earlier decisions that rule it out are opened again."""

    head: int
    deprel: str
    seen: str | None = None
    seen_deprel: str = ""


class Remove(OnWord):
    """The user's edits of one word."""

    seen: str | None = None


class RemoveAll(Action):
    pass


class Mark(Action):
    status: Literal["done", "doubtful"] | None
    seen: str | None = None


class Note(Action):
    text: str
    seen: str | None = None


class Restore(Action):
    """For undo and redo: an earlier `View.entry`."""

    entry: str
    seen: str


class Operation(Request):
    sentence: Name
    action: Attach | Label | Decide | Remove | RemoveAll | Mark | Note | Restore
    pattern: str = ""


class Outcome(Struct):
    view: View
    earlier_entry: str
    remark: str
    edits_stamp: tuple[str, str]  # before and after


# The whole


class Unapplied(Struct):
    """A correction that is kept, but is not in the result. `number` is its sentence's, if it has one."""

    name: Name
    number: int | None
    text: str
    edits: str
    why: str


class Kappa(Struct):
    first: str
    second: str
    aspect: str
    agreement: float | None
    kappa: float | None
    band: str


class Agreement(Struct):
    pairs: list[Kappa]
    signature: str
    disputed: int
    decided: int
    upheld: dict[str, int]


class Example(Struct):
    title: str
    number: int
    word: int


class ChangeRow(Struct):
    rule: str
    change: str
    words: int
    fixed: int
    broken: int
    examples: list[Example]


class Changes(Struct):
    """`without_gold` is None if there is no gold file."""

    error: str = ""
    words: int = 0
    sentences: int = 0
    fixed: int = 0
    broken: int = 0
    without_gold: int | None = None
    rows: list[ChangeRow] = []
    more: int = 0


class Mistake(Struct):
    file: str
    line: int
    problem: str


class PackState(Struct):
    """`offer` is the pack that would extend a built-in one."""

    files: list[str]
    first: str
    mistake: Mistake | None
    has_result: bool
    on_trees: bool
    offer: str | None
    offer_exists: bool
    stamp: str


class State(Struct):
    """`stamp` changes with the input and the rules, and `edits_stamp` with the corrections."""

    files: list[str]
    annotator: str
    corrections: str
    output: str
    count: int
    done: int
    to_review: int
    unapplied: list[Unapplied]
    unapplied_count: int
    remarks: list[str]
    choices: dict[str, list[str]]
    pack: PackState | None
    changes: Changes | None
    agreement: Agreement | None
    stamp: str
    edits_stamp: str


class Sampling(Request):
    size: str
    seed: str


class Writing(Request):
    replace_other: bool = False


class Written(Struct):
    unfinished: int
    unapplied: list[str]
    to_review: list[str]
    remarks: list[str]


# Rule files


class FileName(Request):
    name: str


class RuleFile(Struct):
    name: str
    text: str
    seen: str
    is_editable: bool


class Saving(FileName):
    text: str
    seen: str


class Saved(Struct):
    """In a conflict, `file` has the other text, and the user's is only among the earlier versions."""

    file: RuleFile
    is_conflict: bool


class Version(Struct):
    id: str
    time: float
    origin: str


class VersionName(FileName):
    id: str


class Texts(Request):
    left: str
    right: str


class ComparedLine(Struct):
    """None where a side has no line."""

    left: str | None
    right: str | None


class RulePlace(FileName):
    line: int


class Typing(FileName):
    before: str  # the text up to the caret


class Completions(Struct):
    typed: str
    choices: list[str]
