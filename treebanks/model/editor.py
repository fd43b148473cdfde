"""Every change to a sentence. Rules, corrections, merging, parsers and the workbench all make theirs here."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from ..support.errors import UsageError, require_type
from .arcs import ArcTree, has_cycle
from .sentences import ExtraRow, Sentence, Word, comment_key
from .upkeep.comments import gaps_between, joined_comments, starts, with_comment, with_lines, with_new_text
from .upkeep.enhanced import connect, empty_node_row, follow, with_new_markers
from .upkeep.mentions import ENTITY, entities_without_empty_nodes, has_mentions, is_open, joined_entity, parted_entity
from .upkeep.renumbering import in_file_order, renumbered, with_empty_nodes, with_numbers
from .values import UNSET, AsTyped, Attributes, Changes, EnhancedArc, NodeId, enhanced_column, is_enhanced_label

RULES, CONFIDENCE = "Rules", "Confidence"
FILLED = "Filled"  # names the columns that a model has filled in
ARC_SOURCES = (RULES, CONFIDENCE)  # attributes that say where a word's arc came from
SPACING = ("SpaceAfter", "SpacesAfter")  # what follows a token
ALL_SPACING = (*SPACING, "SpacesBefore")
Arc = tuple[int | None, str]  # a head and a relation
Node = int | NodeId  # a word, 0 for above the root, or an empty node
_SETTABLE = ("form", "lemma", "upos", "xpos", "feats", "misc")
_OF_A_TOKEN = ("form", "feats", "misc")
breaks_a_row = re.compile(r"[\t\n\r]").search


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
        arc = EnhancedArc(self._node(head), _checked_label(label))
        self.set_enhanced_arcs(dependent, [*self.enhanced_arcs(dependent), arc])

    def remove_enhanced_arc(self, head: Node, dependent: Node, label: str | None = None) -> None:
        """Without a label, all arcs from that head."""
        arcs = self.enhanced_arcs(dependent)
        kept = [arc for arc in arcs if arc.head != self._node(head) or label not in (None, arc.label)]
        if len(kept) == len(arcs):
            raise UsageError(f"there is no such enhanced arc from {head} to {dependent}")
        self.set_enhanced_arcs(dependent, kept)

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
        _checked_label(label)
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

    def set_enhanced_arcs(self, dependent: Node, arcs: Iterable[EnhancedArc]) -> None:
        """All those into a node."""
        node = self._node(dependent)
        arcs = list(arcs)
        if any(self._node(head) == node for head, _ in arcs):
            raise UsageError("an enhanced arc joins two different nodes")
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

    def _check_columns(self, columns: Mapping[str, str], allowed: Sequence[str] = _SETTABLE) -> None:
        for name, value in columns.items():
            if name not in allowed:
                raise UsageError(f"'{name}' is none of the columns {', '.join(allowed)}")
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
        self._comments = with_comment(self._comments, key, value)
        self._text_is_given |= key == "text"

    def set_comment_lines(self, key: str, lines: Sequence[str]) -> None:
        """All the comments with this key, as whole lines."""
        self._comments = with_lines(self._comments, key, lines)
        self._text_is_given |= key == "text"

    def set_comments(self, comments: Sequence[str]) -> None:
        """All of them, as whole lines."""
        self._comments = list(comments)

    # Words and tokens

    def set_multiword_tokens(self, tokens: Sequence[ExtraRow]) -> None:
        self._rows = in_file_order([*tokens, *(row for row in self._rows if not row.span)])

    def token_of(self, word: int) -> ExtraRow | None:
        """The multiword token that it is part of."""
        return next((row for row in self._rows if row.span and row.span[0] <= self[word].id <= row.span[1]), None)

    def spacing_after(self, word: int) -> dict[str, str | None]:
        """That after its token, as `set_attributes` takes it."""
        token = self.token_of(word)
        attributes = Attributes.parse(token["misc"]) if token else self[word].attributes
        return {name: AsTyped(value) if (value := attributes.spelled(name)) else None for name in SPACING}

    def set_token(self, first: int, last: int, **columns: str) -> None:
        """Make these words a multiword token, or change it: any of form, feats and misc. The text follows."""
        self._check_columns(columns, _OF_A_TOKEN)
        if not self[first].id < self[last].id:
            raise UsageError("a multiword token has two words or more")
        inside = [row for row in self._rows if row.span and row.span[0] <= last and row.span[1] >= first]
        if any(row.span and (row.span[0] < first or row.span[1] > last) for row in inside):
            raise UsageError("a word can be in only one multiword token; take the other apart first")
        spacing = self.spacing_after(last)
        form = "".join(token.form for token in self._settled(with_text=False).tokens if first <= token.first <= last)
        token = ExtraRow.multiword(first, last, form)
        if inside and inside[0].span == token.span:
            token = inside[0]
        others = [row for row in self._rows if row.span and row not in inside]
        self.set_multiword_tokens([*others, token.changed(**columns)])
        for word in range(first, last):
            self.set_attributes(word, dict.fromkeys(SPACING))
        self.set_attributes(last, self.spacing_after(last) if "misc" in columns else spacing)

    def remove_token(self, word: int) -> None:
        """Its words become tokens. If they spell it, the text stays as it is."""
        token = self.token_of(word)
        if not (token and token.span):
            raise UsageError(f"word {word} is in no multiword token")
        first, last = token.span
        spacing = self.spacing_after(last)
        self._rows = [row for row in self._rows if row is not token]
        if "".join(self[part].form for part in range(first, last + 1)) == token["form"]:
            for part in range(first, last):
                self.set_attributes(part, {"SpaceAfter": "No"})
        self.set_attributes(last, spacing)

    def insert(self, after: int, form: str) -> None:
        """A word without an arc, after this one or after 0. A space parts it from the token before it."""
        self._require_words(filter(None, [after]))
        token = self.token_of(after) if after else None
        is_inside = bool(token and token.span and after < token.span[1])
        spacing = self.spacing_after(after) if after and not is_inside else {}
        if spacing:
            self.set_attributes(after, dict.fromkeys(SPACING))
        numbers = {word.id: word.id + (word.id > after) for word in self._words}
        moved = with_numbers(self._settled(with_text=False), numbers)
        moved.words.insert(after, Word(after + 1, _checked(form)))
        self._restart(moved)
        self.set_attributes(after + 1, spacing)

    def delete(self, word: int) -> None:
        """What hangs on it goes to its head. Of a root's dependents, that with most words becomes the root."""
        old = self[word]
        if len(self._words) == 1:
            raise UsageError("a sentence keeps at least one word; join it with another first")
        if self.token_of(word):
            raise UsageError(f"word {word} is part of a multiword token; take that apart first")
        if ENTITY in old.attributes:
            raise UsageError(f"a mention starts or ends at word {word}; move its {ENTITY}= first")
        if word > 1 and "SpaceAfter" not in old.attributes:  # its neighbours must not run together
            self.set_attributes(word - 1, {"SpaceAfter": None})
        kept = [other.id for other in self._words if other.id != word]
        if old.head != 0:
            self.set_arcs({other.id: (old.head, other.deprel) for other in self._words if other.head == word})
        self._keep_only(kept, range(len(self._words) + 1))

    def split(self, word: int, forms: Sequence[str], relation: str = "dep") -> None:
        """The first part keeps the word's columns, and the others hang on it. The text stays as it is.

        Parts that spell the word are tokens, spaced as it was; others become a multiword token.
        """
        old = self[word]
        if isinstance(forms, str) or len(forms) < 2:
            raise UsageError("a word is split into a list of two forms or more")
        in_token = self.token_of(word)
        gaps = gaps_between(forms, old.form)
        if gaps is None and not in_token and " " in old.form:
            raise UsageError(f"a multiword token cannot have a space, so the parts must spell '{old.form}'")
        spacing = self.spacing_after(word)
        self.set_attributes(word, {} if in_token else dict.fromkeys(SPACING))
        parts = [Word(0, _checked(form), head=word, deprel=relation) for form in forms[1:]]
        if UNSET not in (old.deps, relation):
            parts = [replace(part, deps=f"{word}:{relation}") for part in parts]
        settled = self._settled(with_text=False)
        first = replace(settled.words[word - 1], form=_checked(forms[0]))
        self._restart(renumbered(settled, {word: [first, *parts]}))
        last = word + len(parts)
        if ENTITY in old.attributes:
            for part, entity in zip((word, last), parted_entity(old.attributes[ENTITY])):
                self.set_attributes(part, {ENTITY: entity or None})
        if in_token:
            return
        if gaps is not None:
            for part, gap in zip(range(word, last), gaps):
                self.set_attributes(part, {"SpaceAfter": None if gap else "No"})
        else:
            self.set_multiword_tokens([*self._before.multiword_tokens, ExtraRow.multiword(word, last, old.form)])
        self.set_attributes(last, spacing)

    def join(self, first: int, last: int, form: str | None = None) -> None:
        """These words become one, with the columns and the arc of the highest. By default it is spelled as they are."""
        if not self[first].id < self[last].id:
            raise UsageError("name the first and the last of two words or more")
        tree, parts = arc_tree(self._words), range(first, last + 1)
        tops = (word for word in parts if set(parts).isdisjoint(tree.ancestors(word)))
        highest = min(tops, key=lambda word: (word in tree.headless, len(tree.ancestors(word))), default=first)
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
        spacing = self.spacing_after(last)
        entity = joined_entity(self[word].attributes.get(ENTITY, "") for word in parts)
        self._restart(renumbered(settled, replacements | {highest: [joined]}))
        self.set_attributes(first, {ENTITY: entity or None} | (spacing if whole_tokens else {}))

    # Sentences

    def split_sentence(self, word: int) -> Sentence:
        """The words from this one on become the sentence that is returned. Of the comments, it gets only its text.

        On the side without the root, the word with most words under it becomes one, and the others hang on it.
        """
        if self[word].id == 1:
            raise UsageError("a sentence is split before its second word, or a later one")
        if (token := self.token_of(word)) and token is self.token_of(word - 1):
            raise UsageError("a sentence cannot end inside a multiword token; take that apart first")
        if is_open(other.attributes.get(ENTITY, "") for other in self._words[: word - 1]):
            raise UsageError(f"a mention in {ENTITY}= runs over this place; end it first")
        whole = self._settled(with_text=True)
        rest = Editor(replace(whole, comments=[line for line in whole.comments if comment_key(line) == "text"]))
        rest._keep_only(range(word, len(whole.words) + 1), range(word, len(whole.words) + 1))
        self._keep_only(range(1, word), range(word))
        return rest.finish()

    def join_sentence(self, later: Sentence, relation: str = "parataxis") -> None:
        """Its words come after these, and its root hangs on this one's. The id stays, and the other comments add up."""
        ours = self._settled(with_text=True)
        if any(word.deps != UNSET for word in [*ours.words, *later.words]):
            ours = _with_graph(ours)
            later = _with_graph(later)
        count = len(ours.words)
        moved = with_numbers(later, {word.id: word.id + count for word in later.words}, ours.empty_nodes)
        rows = in_file_order([*ours.extra_rows, *moved.extra_rows])
        joined = replace(ours, words=ours.words + moved.words, extra_rows=rows)
        joined.comments = joined_comments(ours.comments, later.comments)
        self._start(replace(joined, comments=with_new_text(joined, joined)))
        if any(starts(comment_key(line), "newpar") for line in later.comments):
            self.set_attributes(count + 1, {"NewPar": "Yes"})
        if root := next((word.id for word in ours.words if word.head == 0), None):
            self.set_arcs({word.id: (root, relation) for word in moved.words if word.head == 0})

    def _keep_only(self, words: Sequence[int], places: range) -> None:
        """With the empty nodes that stand after these places. A word that hangs on one of those goes on doing so."""
        tree = arc_tree(self._words)
        kept = set(words)
        loose = [word for word in words if tree.heads[word] and tree.heads[word] not in kept]
        roots = [word for word in words if tree.is_root(word)]
        gapped = {
            own.id: own.deps
            for own in self._words
            if any(head.empty and head.word in places for head, _ in own.enhanced)
        }
        if loose:
            root = roots[0] if roots else max(loose, key=lambda word: len(kept.intersection(tree.descendants(word))))
            old_root = next((word for word in self._words if word.head == 0), Word(0, "", deprel="root"))
            for word in loose:
                self._set_arc(word, root, self[word].deprel)
            if not roots:
                is_named = old_root.deprel.lower() == "root"  # in some schemes, a root has a relation like any word
                self._set_arc(root, 0, old_root.deprel if is_named else self[root].deprel)
        sentence = self._settled(with_text=False)
        sentence.words = [replace(own, deps=gapped.get(own.id, own.deps)) for own in sentence.words]
        rows = [row for row in sentence.extra_rows if row.span or row.after in places]
        numbers = {old: new for new, old in enumerate(words, 1)}
        self._restart(with_numbers(replace(sentence, extra_rows=rows), numbers))
        self._has_new_graph = any(word.deps != UNSET for word in sentence.words)

    def _restart(self, sentence: Sentence) -> None:
        """Go on from a sentence whose words are numbered anew, and whose text has yet to follow."""
        self._start(replace(sentence, comments=with_new_text(sentence, self._before)))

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
            result.comments = with_new_text(result, before)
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


def _checked_label(label: str) -> str:
    if not isinstance(label, str) or not is_enhanced_label(label):
        raise UsageError(f"{label!r} cannot be a label in DEPS; leave out bars and spaces")
    return label


def _checked(value: str) -> str:
    if not isinstance(value, str) or not value or breaks_a_row(value):
        raise UsageError(f"{value!r} cannot stand in a column; give some text without a tab or a line break")
    return value
