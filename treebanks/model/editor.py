"""Every change to a sentence. Rules, corrections, merging, parsers and the workbench all make theirs here."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ..support.errors import UsageError, require_type
from .arcs import ArcTree, has_cycle
from .enhanced import connect, empty_node_row, follow, with_new_markers
from .mentions import ENTITY, entities_without_empty_nodes, has_mentions
from .renumbering import in_file_order, renumbered, with_empty_nodes
from .sentences import ExtraRow, Sentence, Token, Word, comment_key
from .values import UNSET, Attributes, Changes, EnhancedArc, NodeId, enhanced_column, is_enhanced_label

RULES, CONFIDENCE = "Rules", "Confidence"
ARC_SOURCES = (RULES, CONFIDENCE)  # attributes that say where a word's arc came from
SPACING = ("SpaceAfter", "SpacesAfter")  # what follows a token
ALL_SPACING = (*SPACING, "SpacesBefore")
Arc = tuple[int | None, str]  # a head and a relation
Node = int | NodeId  # a word, 0 for above the root, or an empty node
_SETTABLE = ("form", "lemma", "upos", "xpos", "feats", "misc")
_BREAKS_A_ROW = re.compile(r"[\t\n\r]|\A\Z")


class Editor:
    """Changes a copy of a sentence; words count from 1. `finish` gives the result.

    In it, all that depends on a change has followed: DEPS, ranges, `# text`, `Entity=`, `Rules=` and
    `Confidence=`. No change makes a cycle or a second root, and what was changed and changed back is as it was.
    """

    def __init__(self, sentence: Sentence) -> None:
        self._given = require_type(sentence, Sentence, "a sentence")
        self._has_new_graph = False
        self._start(sentence)

    def _start(self, sentence: Sentence) -> None:
        self._before = sentence
        self._words = list(sentence.words)  # a word is replaced, never changed
        self._replaced: set[int] = set()
        self._rows = list(sentence.extra_rows)
        self._comments = list(sentence.comments)
        self._given_sources: set[tuple[int, str]] = set()
        self._text_is_given = False

    def __getitem__(self, word: int) -> Word:
        """A word as it now is."""
        if not isinstance(word, int) or not 1 <= word <= len(self._words):
            raise self._no_word(word)
        return self._words[word - 1]

    def _require_words(self, words: Iterable[int]) -> None:
        for word in set(words).difference(range(1, len(self._words) + 1)):
            raise self._no_word(word)

    def _no_word(self, word: int) -> UsageError:
        return UsageError(f"there is no word {word}; this sentence has {len(self._words)}")

    # Arcs

    def attach(self, word: int, head: int, root_relation: str = "root") -> None:
        """A word that is in the way, as the head's ancestor or as the old root, trades places with this one."""
        if head == self[word].id or not 0 <= head <= len(self._words):
            raise UsageError(f"a head is another word, from 1 to {len(self._words)}, or 0 for the root")
        tree = arc_tree(self._words)
        if head:
            tree.attach(word, head)
            if tree.relations[word] == root_relation:
                tree.relabel(word, UNSET)
        else:
            _make_root(tree, word, root_relation)
        for place in range(1, len(tree.heads)):
            self._set_arc(place, None if place in tree.headless else tree.heads[place], tree.relations[place])

    def relabel(self, word: int, relation: str) -> None:
        self._set_arc(word, self[word].head, relation)

    def set_arcs(self, arcs: Mapping[int, Arc]) -> None:
        """Several arcs at once, which must make no cycle and no further root."""
        self._require_words(arcs)
        if any(head != self._words[word - 1].head for word, (head, _) in arcs.items()):
            self._check_heads(arcs)
        for word, (head, relation) in arcs.items():
            self._set_arc(word, head, relation)

    def _check_heads(self, arcs: Mapping[int, Arc]) -> None:
        heads = [word.head for word in self._words]
        allowed_roots = max(1, heads.count(0))
        for word, (head, _) in arcs.items():
            heads[word - 1] = head
        self._require_words(filter(None, heads))
        tree = ArcTree([0, *[head or 0 for head in heads]], [])
        moved = (word for word, (head, _) in arcs.items() if head != self._words[word - 1].head)
        has_new_cycle = has_cycle(tree.heads) and any(word in tree.ancestors(word) for word in moved)
        if heads.count(0) > allowed_roots or has_new_cycle:
            raise UsageError("these arcs would make a cycle or a second root")

    def _set_arc(self, word: int, head: int | None, relation: str) -> None:
        old = self._words[word - 1]
        if old.head != head or old.deprel != relation:
            self._put(replace(old, head=head, deprel=_checked(relation)))

    def _put(self, word: Word) -> None:
        self._words[word.id - 1] = word
        self._replaced.add(word.id)

    # The enhanced graph. Where there is none, its first change starts from a copy of the basic tree. In the result, a
    # word that the root no longer reaches has its basic arc again.

    def add_enhanced_arc(self, head: Node, dependent: Node, label: str) -> None:
        if not isinstance(label, str) or not is_enhanced_label(label):
            raise UsageError(f"{label!r} cannot be a label in DEPS; leave out bars and spaces")
        arc = EnhancedArc(self._node(head), label)
        if arc.head == self._node(dependent):
            raise UsageError("an enhanced arc joins two different nodes")
        self._set_enhanced_arcs(dependent, [*self.enhanced_arcs(dependent), arc])

    def remove_enhanced_arc(self, head: Node, dependent: Node, label: str | None = None) -> None:
        """Without a label, all arcs from that head."""
        arcs = self.enhanced_arcs(dependent)
        kept = [arc for arc in arcs if arc.head != self._node(head) or label not in (None, arc.label)]
        if len(kept) == len(arcs):
            raise UsageError(f"there is no such enhanced arc from {head} to {dependent}")
        self._set_enhanced_arcs(dependent, kept)

    def enhanced_arcs(self, dependent: Node) -> tuple[EnhancedArc, ...]:
        """Those into a node, as they now are."""
        node = self._node(dependent)
        sentence = _with_graph(self._settled(with_text=False))
        if node.empty:
            return next(row for row in sentence.empty_nodes if row.node == node).enhanced
        return sentence.words[self[node.word].id - 1].enhanced

    def add_empty_node(self, after: Node, head: Node, label: str, **columns: str) -> NodeId:
        """With its first arc, and any of the columns that `set` takes. Later ones after that word are numbered anew."""
        previous = self._node(after)
        above = self._node(head)
        self._check_columns(columns)
        if not is_enhanced_label(label):
            raise UsageError(f"{label!r} cannot be a label in DEPS; leave out bars and spaces")
        sentence = _with_graph(self._settled(with_text=True))
        rows = sentence.empty_nodes
        unused = NodeId(previous.word, max((row.node.empty for row in rows), default=0) + 1)
        word = replace(Word(0, UNSET, deps=enhanced_column([EnhancedArc(above, label)])), **columns)
        rows.insert(sum(row.node <= previous for row in rows), empty_node_row(unused, word))
        self._start_with_new_graph(with_empty_nodes(sentence, rows))
        return NodeId(previous.word, previous.empty + 1)

    def remove_empty_node(self, node: NodeId) -> None:
        """With its arcs. Later ones after that word are numbered anew."""
        self._require_empty_node(node)
        rows = [row for row in self._settled(with_text=False).empty_nodes if row.node != node]
        kept = self._passing_on_mentions(rows)
        self._start_with_new_graph(with_empty_nodes(self._settled(with_text=True), kept))

    def _passing_on_mentions(self, kept: Sequence[ExtraRow]) -> list[ExtraRow]:
        """The words and these empty nodes, which are returned, take over the brackets of the empty nodes that go."""
        if not (self._rows and has_mentions(self._rows)):
            return list(kept)
        entities, _ = entities_without_empty_nodes(Sentence(self._words, [], self._rows), kept)
        for node, entity in entities.items():
            if not node.empty:
                self.set_attributes(node.word, {ENTITY: entity})
        return [
            row.changed(misc=str(Attributes.parse(row["misc"]).changed({ENTITY: entities[row.node]})))
            if row.node in entities
            else row
            for row in kept
        ]

    def set_empty_node(self, node: NodeId, **columns: str) -> None:
        """Any of the columns that `set` takes."""
        self._require_empty_node(node)
        self._check_columns(columns)
        self._rows = [row.changed(**columns) if not row.span and row.node == node else row for row in self._rows]

    def set_enhanced_graph(self, deps: Sequence[str], empty_nodes: Sequence[ExtraRow] = ()) -> None:
        """All of it at once: DEPS for each word, and the rows of the empty nodes."""
        if len(deps) != len(self._words):
            raise UsageError("give DEPS for each word")
        empty_nodes = self._passing_on_mentions(empty_nodes)
        sentence = self._settled(with_text=True)
        words = [old if old.deps == new else replace(old, deps=new) for old, new in zip(sentence.words, deps)]
        rows = in_file_order([*empty_nodes, *sentence.multiword_tokens])
        self._start_with_new_graph(replace(sentence, words=words, extra_rows=rows))

    def _set_enhanced_arcs(self, dependent: Node, arcs: Iterable[EnhancedArc]) -> None:
        node = self._node(dependent)
        sentence = _with_graph(self._settled(with_text=True))
        deps = [word.deps for word in sentence.words]
        column = enhanced_column(arcs)
        if not node.empty:
            deps[node.word - 1] = column
        rows = [row.changed(deps=column) if row.node == node else row for row in sentence.empty_nodes]
        self.set_enhanced_graph(deps, rows)

    def _start_with_new_graph(self, sentence: Sentence) -> None:
        self._start(sentence)
        self._has_new_graph = True

    def _node(self, node: Node) -> NodeId:
        found = node if isinstance(node, NodeId) else NodeId(node)
        if found.empty:
            self._require_empty_node(found)
        elif found.word:
            self._require_words([found.word])
        return found

    def _require_empty_node(self, node: NodeId) -> None:
        if not any(row.node == node for row in self._rows if not row.span):
            raise UsageError(f"this sentence has no empty node {node}")

    def drop_enhanced_graph(self) -> None:
        """DEPS, and the empty nodes, which only it connects."""
        self._passing_on_mentions([])
        self._words = [word if word.deps == UNSET else replace(word, deps=UNSET) for word in self._words]
        self._rows = [row for row in self._rows if row.span]
        self._has_new_graph = False

    # Fields

    def set(self, word: int, **columns: str) -> None:
        """Any of form, lemma, upos, xpos, feats and misc, as whole columns."""
        old = self[word]
        self._check_columns(columns)
        self.set_from(replace(old, **columns))

    def _check_columns(self, columns: Mapping[str, str]) -> None:
        for name, value in columns.items():
            if name not in _SETTABLE:
                raise UsageError(f"'{name}' is none of the columns {', '.join(_SETTABLE)}")
            _checked(value)

    def set_column(self, name: str, values: Sequence[str]) -> None:
        """One of those columns, for all words at once."""
        if name not in _SETTABLE or len(values) != len(self._words):
            raise UsageError(f"give a value for each word, in one of the columns {', '.join(_SETTABLE)}")
        for value in set(values):
            _checked(value)
        put = self.set_from if name == "misc" else self._put
        for old, value in zip(self._words, values):
            if getattr(old, name) != value:
                put(replace(old, **{name: value}))

    def set_from(self, new: Word) -> None:
        """The same columns, from a changed copy of the word."""
        word, old = new.id, self[new.id]
        if new.head != old.head or new.deprel != old.deprel or new.deps != old.deps:
            raise UsageError("an arc is changed by `attach` and `relabel`")
        self._put(new)
        if new.misc != old.misc:
            self._given_sources |= {(word, n) for n in ARC_SOURCES if new.attributes.get(n) != old.attributes.get(n)}

    def set_features(self, word: int, changes: Changes) -> None:
        """The value None takes a feature away."""
        self.set(word, feats=str(self[word].features.changed(changes)))

    def set_attributes(self, word: int, changes: Changes) -> None:
        """The same for MISC. Inside a multiword token there is no spacing, and that after its end is the token's."""
        if changes.get("SpaceAfter") == "No":
            changes = {"SpacesAfter": None, **changes}
        spacing = {name: changes[name] for name in SPACING if name in changes}
        for place, row in enumerate(self._rows):
            if spacing and row.span and row.span[0] <= word <= row.span[1]:
                changes = {**changes, **dict.fromkeys(spacing)}
                if word == row.span[1]:
                    self._rows[place] = row.changed(misc=str(Attributes.parse(row["misc"]).changed(spacing)))
        self.set(word, misc=str(self[word].attributes.changed(changes)))
        self._given_sources |= {(word, name) for name in ARC_SOURCES if name in changes}

    def set_comment(self, key: str, value: str | None) -> None:
        """`# key = value`, in the place of an earlier one, or last. None takes it away."""
        self._comments = _with_comment(self._comments, key, value)
        self._text_is_given |= key == "text"

    def set_comments(self, comments: Sequence[str]) -> None:
        """All of them, as whole lines."""
        self._comments = list(comments)

    # Words and tokens

    def set_multiword_tokens(self, tokens: Sequence[ExtraRow]) -> None:
        self._rows = in_file_order([*tokens, *(row for row in self._rows if not row.span)])

    def split(self, word: int, forms: Sequence[str], relation: str = "dep") -> None:
        """The first part keeps the word's columns, and the others hang on it. The text stays as it is.

        Parts that spell the word are tokens without a space between; others become a multiword token.
        """
        old = self[word]
        if isinstance(forms, str) or len(forms) < 2:
            raise UsageError("a word is split into a list of two forms or more")
        in_token = any(row.span and row.span[0] <= word <= row.span[1] for row in self._rows)
        spacing = {name: old.attributes.get(name) for name in SPACING}
        self.set_attributes(word, {} if in_token else dict.fromkeys(SPACING))
        parts = [Word(0, _checked(form), head=word, deprel=relation) for form in forms[1:]]
        if old.deps != UNSET:
            parts = [replace(part, deps=f"{word}:{relation}") for part in parts]
        settled = self._settled(with_text=False)
        first = replace(settled.words[word - 1], form=_checked(forms[0]))
        self._restart(renumbered(settled, {word: [first, *parts]}))
        last = word + len(parts)
        if in_token:
            return
        if "".join(forms) == old.form:
            for part in range(word, last):
                self.set_attributes(part, {"SpaceAfter": "No"})
        else:
            self.set_multiword_tokens([*self._before.multiword_tokens, ExtraRow.multiword(word, last, old.form)])
        self.set_attributes(last, spacing)

    def join(self, first: int, last: int, form: str | None = None) -> None:
        """These words become one, with the columns and the arc of the highest. By default it is spelled as they are."""
        if not self[first].id < self[last].id:
            raise UsageError("name the first and the last of two words or more")
        tree, parts = arc_tree(self._words), range(first, last + 1)
        highest = min(parts, key=lambda word: len(tree.ancestors(word)))
        outside = (word for word in self._words if word.head in parts and word.id not in parts)
        self.set_arcs({word.id: (highest, word.deprel) for word in outside})
        settled = self._settled(with_text=False)
        tokens = [token for token in settled.tokens if token.last >= first and token.first <= last]
        if len(tokens) > 1 and (tokens[0].first < first or tokens[-1].last > last):
            raise UsageError("a multiword token would be cut in two; join whole tokens, or words of one token")
        whole_tokens = (tokens[0].first, tokens[-1].last) == (first, last)
        if whole_tokens:
            spelled = "".join(f"{token.form} " if token.space_after else token.form for token in tokens).removesuffix(
                " "
            )
        else:
            spelled = "".join(self[word].form for word in parts)
        joined = replace(settled.words[highest - 1], form=_checked(form or spelled))
        replacements: dict[int, list[Word] | int] = dict.fromkeys(parts, highest)
        self._restart(renumbered(settled, replacements | {highest: [joined]}))
        if whole_tokens:
            self.set_attributes(first, {name: tokens[-1].attributes.get(name) for name in SPACING})

    def _restart(self, sentence: Sentence) -> None:
        """Go on from a sentence whose words are numbered anew, and whose text has yet to follow."""
        self._start(replace(sentence, comments=_with_text(sentence, self._before)))

    # The result

    def finish(self) -> Sentence:
        """The changed sentence, or the very one that was given if nothing is different."""
        result = self._settled(with_text=True)
        if self._has_new_graph and (cut_off := connect(result.words, result.empty_nodes)):
            raise UsageError(
                f"no path leads from the root to the empty node {cut_off[0]}; give it an arc, or remove it"
            )
        return self._given if result == self._given else result

    def _settled(self, with_text: bool) -> Sentence:
        before = self._before
        words = list(self._words)
        is_respelled = is_respaced = concerns_deps = False
        for word in self._replaced:
            old, new = before.words[word - 1], words[word - 1]
            is_respelled |= old.form != new.form
            is_respaced |= old.misc != new.misc and "Space" in old.misc + new.misc
            concerns_deps |= old.lemma != new.lemma or (old.feats != new.feats and "Case" in old.feats)
            if old.head != new.head or old.deprel != new.deprel:
                concerns_deps = True
                if new.misc != UNSET:
                    words[word - 1] = self._without_stale_sources(new)
        rows = self._respelled_rows() if is_respelled else self._rows
        result = replace(before, words=words, comments=self._comments, extra_rows=list(rows))
        if concerns_deps or is_respelled:
            follow(before.words, words, self._replaced, result.empty_nodes)
            if result.empty_nodes:
                changes = [(before.words[word - 1], words[word - 1]) for word in self._replaced]
                result.extra_rows = [row if row.span else with_new_markers(row, changes) for row in rows]
        may_read_otherwise = is_respelled or is_respaced or rows != before.extra_rows
        if with_text and may_read_otherwise and not self._text_is_given and result.text() != before.text():
            result.comments = _with_text(result, before)
        return result

    def _without_stale_sources(self, word: Word) -> Word:
        stale = [name for name in ARC_SOURCES if name in word.misc and (word.id, name) not in self._given_sources]
        return replace(word, misc=str(word.attributes.without(stale))) if stale else word

    def _respelled_rows(self) -> list[ExtraRow]:
        """A multiword token that was spelled as its words still is."""
        rows = []
        for row in self._rows:
            if row.span:
                first, last = row.span
                old, new = (
                    "".join(w.form for w in words[first - 1 : last]) for words in (self._before.words, self._words)
                )
                row = row.changed(form=new) if row["form"] == old else row
            rows.append(row)
        return rows


def arc_tree(words: list[Word]) -> ArcTree:
    heads = [0, *[word.head or 0 for word in words]]
    headless = frozenset(word.id for word in words if word.head is None)
    return ArcTree(heads, ["", *[word.deprel for word in words]], headless)


def _with_graph(sentence: Sentence) -> Sentence:
    """One without DEPS gets its basic arcs there."""
    if any(word.deps != UNSET for word in sentence.words):
        return sentence
    words = [
        w if w.head is None or w.deprel == UNSET else replace(w, deps=f"{w.head}:{w.deprel}") for w in sentence.words
    ]
    return replace(sentence, words=words)


def _make_root(tree: ArcTree, word: int, root_relation: str) -> None:
    """The old roots come to hang on the word, with the relation that it had."""
    relation = "dep" if tree.relations[word] in (UNSET, root_relation) else tree.relations[word]
    old_roots = [other for other in tree.dependents[0] if other != word and tree.is_root(other)]
    tree.relabel(word, root_relation)
    tree.attach(word, 0)
    for other in old_roots:
        tree.attach(other, word)
        tree.relabel(other, relation)


def _checked(value: str) -> str:
    if not isinstance(value, str) or _BREAKS_A_ROW.search(value):
        raise UsageError(f"{value!r} cannot stand in a column; give some text without a tab or a line break")
    return value


def _with_text(sentence: Sentence, before: Sentence) -> list[str]:
    """A sentence without `# text` gets none. Where the old text had unusual spaces after a token, they stay."""
    if "text" not in sentence.metadata:
        return sentence.comments
    tokens = sentence.tokens
    gaps = _gaps_in(before.metadata.get("text", ""), before.tokens)
    if len(gaps) != len(tokens):
        return _with_comment(sentence.comments, "text", sentence.text())
    pieces = [token.form + (gap or " ") if token.space_after else token.form for token, gap in zip(tokens, gaps)]
    return _with_comment(sentence.comments, "text", "".join(pieces).rstrip())


def _gaps_in(text: str, tokens: list[Token]) -> list[str]:
    """The white space after each token; none at all if they do not spell the text."""
    gaps = []
    for token in tokens:
        if not text.startswith(token.form):
            return []
        after = text.removeprefix(token.form)
        text = after.lstrip()
        gaps.append(after.removesuffix(text))
    return gaps


def _with_comment(comments: list[str], key: str, value: str | None) -> list[str]:
    places = [i for i, comment in enumerate(comments) if comment_key(comment) == key]
    kept = [comment for i, comment in enumerate(comments) if i not in places]
    if value is not None:
        kept.insert(places[0] if places else len(kept), f"# {key} = {value}")
    return kept
