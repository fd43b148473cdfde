"""All that the page can ask for, apart from HTTP."""

import random
import time
from collections import Counter
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ...converters.corrections.entries import Correction
from ...converters.tools.scaffold import UD_RELATIONS
from ...treebanks import DataError, Sentence, Tree, UsageError, Word, draw_svg, read_sentences, to_text
from ...treebanks.drawing import draw_sentence
from ...treebanks.drawing.shapes import direction_of
from ...treebanks.files.reading import open_treebank
from ...treebanks.model.checks import tree_problem
from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET, attributes
from ...treebanks.patterns.queries import parse_query
from ...treebanks.patterns.searching import Matcher
from ...treebanks.support import yamlfile
from ...treebanks.support.guard import same_file
from ...treebanks.support.streams import plain_name, replacing
from .difference import Difference
from .disk import ConflictError, Stamp, digest, stamp
from .editing import Edit, Store, as_correction, edited
from .packs import OpenPack, file_name
from .sources import Adjudication, Conversion, PlainFile, Source

_PAGE, _SECONDS_PER_PAGE, _LOW_CONFIDENCE = 60, 0.1, 0.8


def _problem(sentence: Sentence, root: str) -> str:
    if error := tree_problem(sentence):
        return error.problem.partition(";")[0]
    for word in sentence.words:
        if word.deprel == UNSET or (word.head and word.deprel == root):
            return f"word {word.id} needs a relation" + f" other than {root}" * (word.deprel == root)
    return ""


def _is_unsure(word: Word) -> bool:
    try:
        return float(attributes(word.misc).get("Confidence", 1)) < _LOW_CONFIDENCE
    except ValueError:
        return False


class Bench:
    """The input files are never written. Edits go to the corrections, and `write` makes the output from both."""

    def __init__(
        self,
        paths: list[Path],
        rules: str | None = None,
        gold: Path | None = None,
        corrections: Path | None = None,
        output: Path | None = None,
    ) -> None:
        has_trees = open_treebank(paths[0], None, "utf-8", text=True)[1] == "ptb"
        if has_trees != bool(rules) or (gold and not rules):
            raise UsageError("phrase trees need --rules, and only they can have --rules or --gold")
        self._kind: type[Source] = Conversion if rules else Adjudication if len(paths) > 1 else PlainFile
        adjudicating = self._kind is Adjudication
        name = "agreed" if adjudicating else f"{plain_name(paths[0]).stem}.corrected"
        self.output = output or paths[0].with_name(f"{name}.conllu")
        self.store = Store(corrections or Path(f"{self.output if adjudicating else paths[0]}.corrections.yaml"))
        if self.output.suffix != ".conllu" or any(same_file(self.output, p) for p in [*paths, *filter(None, [gold])]):
            raise UsageError(f"the output, {self.output}, must be a .conllu file that is not one of the inputs")
        if self.output.resolve() == self.store.path.resolve():
            raise UsageError(f"the output, {self.output}, would replace the corrections; name another file")
        self._written: Stamp = [None]
        self.pack = OpenPack(rules) if rules else None
        if gold:
            list(read_sentences(gold))  # so that its faults are told now
        self._load(paths)
        self.difference = Difference(paths, gold, self.pack.converter.pack) if self.pack else None
        self.refresh()

    def _load(self, paths: list[Path]) -> None:
        self.source = self._kind(paths)
        self._numbers = {key: number for number, key in enumerate(self.source.keys)}
        words = [word for item in self.source.items if isinstance(item, Sentence) for word in item.words]
        self._used = {name: {getattr(word, name) for word in words} - {UNSET} for name in ("deprel", "upos", "xpos")}
        self._root = Counter([word.deprel for word in words if word.head == 0] or ["root"]).most_common(1)[0][0]

    def refresh(self) -> None:
        """Take in whatever has changed on the disk."""
        if stamp(self.source.paths) != self.source.stamp:
            self._load(self.source.paths)
            if self.difference:
                self.difference.restart(self.difference.baseline)
        self.store.refresh(self.source)
        if self.pack and isinstance(self.source, Conversion):
            self.pack.refresh()
            self.source.converter, self._root = self.pack.converter, self.pack.converter.pack.root_relation

    def state(self) -> dict[str, Any]:
        entries, source = self.store.entries, self.source
        choices = {"deprel": self._used["deprel"] or {*UD_RELATIONS}, "upos": self._used["upos"] | {*UNIVERSAL_TAGS}}
        choices["xpos"] = self._used["xpos"]
        state: dict[str, Any] = {}
        if self.pack and self.difference:
            pack = self.pack.converter.pack
            choices |= {"deprel": {*pack.settings.relations}, "xpos": {*pack.settings.tags}}
            state = {"pack": self.pack.state(), "difference": self.difference.of(pack)}
        if isinstance(source, Adjudication):
            state = {"agreement": self._agreement(source)}
        return state | {
            "files": [path.name for path in source.paths],
            "count": len(source.items),
            "corrections": str(self.store.path),
            "output": str(self.output),
            "done": sum(own.status == "done" for own in entries.values()),
            "orphans": [own.id for own in self.store.orphans],
            "choices": {name: sorted(values) for name, values in choices.items()},
            "stamp": digest(str([source.stamp, self.store.stamp, self.pack and self.pack.stamp])),
        }

    def _agreement(self, source: Adjudication) -> dict[str, Any]:
        """The annotators' kappa, and how many of the decided arcs each of them had."""
        upheld, decided = Counter[str](), 0
        for number in (self._numbers[key] for key in self.store.entries):
            for before, word in zip(source.sentence(number).words, self.corrected(number).words):
                if before.head is None and word.head is not None:
                    decided += 1
                    theirs = ((name, own.words[word.id - 1]) for name, own in source.groups[number].items())
                    upheld.update(name for name, own in theirs if (own.head, own.deprel) == (word.head, word.deprel))
        return {"pairs": source.kappas, "disputed": source.disputed, "decided": decided, "upheld": upheld}

    def corrected(self, number: int) -> Sentence:
        return self.store.apply(self.source.keys[number], self.source.sentence(number))

    def number_of(self, id: str) -> int:
        if id in self.source.ids:
            return self.source.ids.index(id)
        if id.isdecimal() and 1 <= int(id) <= len(self.source.ids):
            return int(id) - 1
        raise UsageError(f"no sentence has the id or number '{id}'")

    def page(self, start: int, pattern: str, show: str) -> dict[str, Any]:
        """Some of the sentences that pass a filter, and where to go on. It looks only for a moment."""
        matcher, rows = Matcher(parse_query(pattern)) if pattern.strip() else None, list[dict[str, Any]]()
        deadline = time.monotonic() + _SECONDS_PER_PAGE
        for number in range(max(start, 0), len(self.source.items)):
            if len(rows) == _PAGE or (time.monotonic() > deadline and number > start):
                return {"rows": rows, "next": number}
            own = self.store.entries.get(self.source.keys[number])
            status = own.status if own else None
            passes = {
                "open": not status,
                "done": status == "done",
                "doubtful": status == "doubtful",
                "corrected": own and own.changes,
            }
            if not passes.get(show, True):
                continue
            if matcher or show in ("invalid", "unsure", "disputed"):
                sentence = self.corrected(number)
                words = sentence.words
                if (
                    (matcher and not matcher.matches(sentence))
                    or (show == "invalid" and not _problem(sentence, self._root))
                    or (show == "unsure" and not any(map(_is_unsure, words)))
                    or (show == "disputed" and all(word.head is not None for word in words))
                ):
                    continue
            text = " ".join(self.source.items[number].forms[:20])
            rows.append({"number": number, "id": self.source.ids[number], "text": text, "status": status})
        return {"rows": rows, "next": None}

    def view(self, number: int) -> dict[str, Any]:
        if not 0 <= number < len(self.source.items):
            raise UsageError("there is no such sentence")
        source, key, item = self.source, self.source.keys[number], self.source.items[number]
        before, own = source.sentence(number), self.store.entries.get(key)
        sentence = self.store.apply(key, before)
        changed = [new.id for old, new in zip(before.words, sentence.words) if old != new]
        view = {
            "number": number,
            "id": source.ids[number],
            "direction": direction_of(sentence.forms),
            "words": [
                {name: getattr(word, name) for name in ("form", "head", "deprel", "upos", "xpos")}
                | {"unsure": _is_unsure(word) and word.id not in changed}
                for word in sentence.words
            ],
            "drawing": draw_sentence(sentence, changed).svg(),
            "status": own.status if own else None,
            "note": own.note if own else "",
            "entry": (entry := self.store.texts.get(key, "")),
            "problem": _problem(sentence, self._root),
            "unfit": bool(own and not own.fits(before)),
            "seen": digest(key + entry + to_text(before, "conllu")),
        }
        if isinstance(source, Conversion) and isinstance(item, Tree):
            rules = [
                [{"name": o.name, "file": o.file and file_name(o.file), "line": o.line} for o in word.arc_origins]
                for word in source.converter.explain(item)
            ]
            view |= {"tree": draw_svg(item), "by_rules": draw_svg(before), "rules": rules}
        if isinstance(source, Adjudication):
            view["disputed"] = disputed = [word.id for word in before.words if word.head is None]
            view["annotators"] = [
                {"name": name, "drawing": draw_sentence(theirs, disputed).svg()}
                | {"arcs": [[word.head, word.deprel] for word in theirs.words]}
                for name, theirs in source.groups[number].items()
            ]
        return view

    def edit(self, number: int, edit: Edit) -> dict[str, Any]:
        view = self.view(number)
        if view["seen"] != edit.seen:
            raise ConflictError("This sentence was changed in another tab or on the disk, so your edit is not saved")
        key, before, correction = self.source.keys[number], self.source.sentence(number), None
        if view["unfit"]:
            raise UsageError(f"this sentence has corrections for other words; mend or remove them in {self.store.path}")
        if edit.restore is None:
            words = edited(self.store.apply(key, before), edit, self._root)
            status = view["status"] if edit.status is None else edit.status
            if status == "done" and (problem := _problem(replace(before, words=words), self._root)):
                raise UsageError(f"a sentence that is done must be a whole tree: {problem}")
            note = view["note"] if edit.note is None else edit.note
            correction = as_correction(key, view["id"], before, words, status, note)
        elif edit.restore:
            correction, *_ = yamlfile.parse(edit.restore, list[Correction])
            if correction.check().key != key or not correction.fits(before):
                raise ConflictError("The sentence has changed since that edit, which can no longer be undone")
        if correction:
            correction.apply(before)  # what cannot be applied must not be saved
        self.store.put(key, correction)
        return self.view(number)

    def sample(self, size: int, seed: int) -> str:
        """For blind annotation: ids, words and tags, in the treebank's order."""
        if not 1 <= size <= len(self.source.items):
            raise UsageError(f"a sample has from 1 to {len(self.source.items):,} sentences")
        texts = []
        for number in sorted(random.Random(seed).sample(range(len(self.source.items)), size)):
            sentence = self.source.sentence(number)
            words = [Word(word.id, word.form, xpos=word.xpos) for word in sentence.words]
            bare = Sentence(words, [], sentence.multiword_tokens)
            bare.comments = [f"# sent_id = {self.source.ids[number]}", f"# text = {bare.text()}"]
            texts.append(to_text(bare))
        return "".join(texts)

    def write(self, replace_other: bool) -> dict[str, Any]:
        if self.pack and self.pack.error:
            raise DataError(self.pack.error["file"], self.pack.error["line"], "mend this mistake in the rules first")
        if stamp([self.output]) not in (self._written, [None]) and not replace_other:
            raise ConflictError(f"{self.output} is there already, and was not written from this page")
        unfinished = 0

        def counted(number: int) -> Sentence:
            nonlocal unfinished
            unfinished += bool(_problem(sentence := self.corrected(number), self._root))
            return sentence

        with replacing(self.output) as stream:
            stream.writelines(self.source.export(counted))
        self._written = stamp([self.output])
        return {"unfinished": unfinished}
