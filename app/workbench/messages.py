"""What the page and the server say to each other. `make lint` turns these into the types of the page's scripts."""

from typing import Literal

from msgspec import Struct

Column = Literal["form", "lemma", "upos", "xpos", "feats", "deprel", "deps", "misc"]
Aspect = Literal["arc", "upos", "xpos", "lemma", "feats"]  # on which annotators may differ
Standing = Literal["", "done", "doubtful", "left-out", "unapplied", "review"]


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
    """A sentence, by its id and its content together. It is found again after the input has changed.

    `part` is the id under which the user has split it off from that one.
    """

    id: str
    key: str
    twins: int
    part: str = ""


class Filtered(Request, kw_only=True):
    """With `keys` and their `values`, only one group of the pattern's matches counts."""

    pattern: str = ""
    keys: str = ""
    values: list[str] = []
    show: str = ""


class Opening(Filtered, kw_only=True):
    """The sentence with this name; if there is none, the one with this id, or else this number from 0.

    `source` is a number in the input, where the user has split and joined nothing.
    """

    name: Name | None = None
    id: str | None = None
    number: int = 0
    source: int | None = None


class Line(Struct):
    """A word, a multiword token or an empty node, as its ten columns."""

    id: str
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str
    head: int | None
    deprel: str
    deps: str
    misc: str


class WordView(Line):
    edit: str  # in words; empty if the user has made none
    edited: list[str]  # the columns
    is_unsure: bool
    disputed: list[Aspect]
    undecided: list[Aspect]


class Fault(Struct):
    """What the validator or a check says of a row, which is "" for the sentence as a whole."""

    row: str
    name: str
    text: str
    is_warning: bool = False


class RuleLink(Struct):
    name: str
    file: str
    line: int


class RulesView(Struct):
    """Two drawings, and the rules behind each word."""

    before: str
    after: str
    forms: list[str]
    links: list[list[RuleLink]]


class Annotator(Struct):
    name: str
    drawing: str
    words: list[Line]
    silent: list[Aspect]  # the columns in which this one has no say


class View(Struct):
    """`entry` stands for all the sentence's corrections, and `seen` for all that it has now."""

    name: Name
    id: str
    number: int
    is_other: bool  # than the one that was asked for by name
    direction: str
    comments: list[str]
    words: list[WordView]
    extra_rows: list[Line]
    drawing: str
    standing: Standing
    note: str
    problem: str
    warning: str
    faults: list[Fault]  # by the pack's checks
    matches: list[int]
    entry: str
    has_more_edits: bool  # than those of one word
    is_split_or_joined: bool
    seen: str
    numbering: str  # it changes whenever a number may stand for another word
    rules: RulesView | None
    annotators: list[Annotator]


class Listing(Filtered, kw_only=True):
    """Up to `most` sentences that pass the filter, from `start` on or back, and not as far as `end`."""

    start: int = 0
    end: int | None = None
    backwards: bool = False
    most: int = 60


class Excerpt(Struct):
    """Some words of a sentence. `hits` are places among them, from 0."""

    words: list[str]
    hits: list[int]


class Row(Struct):
    name: Name
    id: str
    number: int
    excerpt: Excerpt
    standing: Standing


class Rows(Struct):
    rows: list[Row]
    next: int | None  # where to go on


class Exporting(Request):
    sentence: Name
    format: Literal["conllu", "svg", "tex"]


class TypingInCell(Request):
    column: Column
    before: str  # the text up to the caret
    form: str


# Operations. `seen` is the value that the user was replacing; without it, any is replaced.


class Action(Request, tag_field="do", tag=True):
    pass


class OnWord(Action, kw_only=True):
    """`numbering` is that of the view in which the user has chosen the word."""

    word: int
    form: str
    numbering: str | None = None


class Attach(OnWord, kw_only=True):
    head: int
    seen: str | None = None


class Label(OnWord, kw_only=True):
    """Any column but the head."""

    field: Column
    value: str
    seen: str | None = None
    is_new: bool = False  # the user wants it though it is not among the choices


class LabelRow(Action):
    """The same for a multiword token or an empty node."""

    row: str
    form: str
    field: Column
    value: str
    seen: str | None = None
    is_new: bool = False


class RemoveRow(Action):
    row: str
    form: str


class AddEmptyNode(OnWord, kw_only=True):
    """After the word, and hanging on it in the enhanced graph."""


class Comment(Action):
    """One line in the place of another. Either may be empty."""

    old: str
    text: str


class Recut(OnWord, kw_only=True):
    """A word, or the sentence before it, is split; or it is joined with the next. `text` has new forms."""

    how: Literal["split", "join", "insert", "delete", "token", "split-sentence", "join-sentences"]
    text: str = ""


class Accept(OnWord, kw_only=True):
    """A suggestion of the audit."""

    head: int | None = None
    deprel: str | None = None
    columns: dict[str, str] = {}
    seen: str


class Dismiss(OnWord, kw_only=True):
    kind: str


class Take(Action):
    """The sentence as the model has completed it, in CoNLL-U."""

    text: str
    seen: str


class Decide(OnWord, kw_only=True):
    """An annotator's arc. Earlier decisions that rule it out are opened again."""

    head: int
    deprel: str
    seen: str | None = None
    seen_deprel: str = ""


class Remove(OnWord, kw_only=True):
    """The user's edits of one word."""

    seen: str | None = None


class RemoveAll(Action):
    pass


class LeaveOut(Action):
    is_left_out: bool


class Mark(Action):
    status: Literal["done", "doubtful"] | None
    seen: str | None = None


class Note(Action):
    text: str
    seen: str | None = None


AnyAction = (
    Attach | Label | LabelRow | RemoveRow | AddEmptyNode | Comment | Recut | Accept | Dismiss | Take | Decide | Remove
    | RemoveAll | LeaveOut | Mark | Note
)  # fmt: skip


class Operation(Filtered, kw_only=True):
    sentence: Name
    action: AnyAction


class Swap(Struct):
    """All the corrections of one of the input's sentences, before and after an operation."""

    sentence: Name
    before: str
    after: str


class Restoring(Filtered, kw_only=True):
    """For undo and redo. `sentence` is the one to show."""

    swaps: list[Swap]
    sentence: Name


class Outcome(Struct):
    view: View
    swaps: list[Swap]
    remark: str
    edits_stamp: tuple[str, str]  # before and after


# What is worked out in the background. Its calls give None until it is ready.


class Verdict(Struct):
    seen: str
    faults: list[Fault]


class Completing(Request):
    """`anew` also asks again about all that the user has not edited."""

    sentence: Name
    anew: bool = False


class Completed(Struct):
    text: str
    seen: str


class Round(Request):
    """Another number asks for it to be worked out again."""

    round: int = 0


class Finding(Struct):
    """`kind` is the audit's, and for a check also its name. `field` is where it would be corrected."""

    sentence: Name
    id: str
    word: int
    form: str
    kind: str
    field: Literal["head", "deprel", "upos", "xpos", "lemma", "feats"]
    reasons: list[str]
    rules: list[str]
    suggestion: str
    accept: Accept | None


class Findings(Struct):
    """Those that are still open, likeliest first."""

    findings: list[Finding]
    total: int


class Group(Struct):
    values: list[str]
    count: int


class Groups(Struct):
    matches: int
    sentences: int
    nodes: list[str]
    groups: list[Group]
    more: int


class Sweep(Filtered, kw_only=True):
    """One edit for a node of every match. A head is given as another node. `spared` has keys of `Hit`s."""

    node: str
    field: Literal["head", "deprel", "upos", "xpos", "lemma", "feats", "misc", "form"]
    value: str
    is_new: bool = False
    spared: list[str] = []


class Hit(Struct):
    key: str
    sentence: Name
    id: str
    word: int
    excerpt: Excerpt
    before: str
    after: str
    also: str  # what else it changes
    refusal: str
    is_done: bool


class Preview(Struct):
    """`hits` are the first of those that would change, or that refuse the edit."""

    stamp: str
    words: int
    sentences: int
    done: int  # of those sentences
    unchanged: int
    refused: int
    hits: list[Hit]
    more: int


class Sweeping(Filtered, kw_only=True):
    """The preview with this stamp is carried out. `sentence` is the one to show."""

    stamp: str
    sentence: Name


class Place(Struct):
    source: int
    id: str
    word: int
    excerpt: Excerpt
    change: str


class Places(Struct):
    count: int
    first: list[Place]


class SuggestedRule(Struct):
    """Its counts are for this rule alone."""

    name: str
    text: str
    fixed: Places
    broken: Places
    elsewhere: Places


class SuggestedRules(Struct):
    sentences: int  # that they are learnt from
    rules: list[SuggestedRule]


class Accepting(Request):
    text: str


# The whole


class Unapplied(Struct):
    """A correction that is kept, but is not in the result. `number` is its sentence's, if it has one."""

    name: Name
    number: int | None
    excerpt: Excerpt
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
    source: int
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
    left_out: int
    to_review: int
    has_edits: bool
    has_model: bool
    validator: str  # its language and level, or why it does not run
    has_validator: bool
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


class AcceptedRule(Struct):
    file: str
    line: int
    remark: str


class Typing(FileName):
    before: str  # the text up to the caret


class Completions(Struct):
    typed: str
    choices: list[str]
