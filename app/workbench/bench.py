"""All that the page can ask for, apart from HTTP."""

import random
import time
from collections import Counter
from pathlib import Path
from typing import Any

from ...converters.corrections.entries import Correction
from ...converters.tools.scaffold import UD_RELATIONS
from ...treebanks import DataError, Sentence, UsageError, Word, read_sentences, to_text
from ...treebanks.drawing import draw_sentence
from ...treebanks.drawing.shapes import direction_of
from ...treebanks.files.reading import open_treebank
from ...treebanks.model.sentences import UNIVERSAL_TAGS, UNSET
from ...treebanks.patterns.queries import parse_query
from ...treebanks.patterns.searching import Matcher
from ...treebanks.support import yamlfile
from ...treebanks.support.guard import same_file
from ...treebanks.support.streams import plain_name
from .difference import Difference
from .disk import ConflictError, Stamp, digest, stamp
from .editing import Edit, Store, as_correction, edited
from .packs import OpenPack
from .sources import Adjudication, Conversion, PackResult, PlainFile, Rewriting, Source
from .views import changed_words, is_unsure, origin_view, problem_of

_ROWS_PER_PAGE = 60
_SECONDS_PER_PAGE = 0.1
_WORDS_PER_ROW = 20


def _kind_of_source(paths: list[Path], has_rules: bool, has_gold: bool) -> type[Source]:
    format = open_treebank(paths[0], None, "utf-8", text=True)[1]
    if has_rules and format == "text":
        raise UsageError("--rules needs phrase trees or dependencies, and this file has bare words")
    if has_rules:
        return Conversion if format == "ptb" else Rewriting
    if format == "ptb":
        raise UsageError("phrase trees need --rules")
    if has_gold:
        raise UsageError("--gold judges what rules change, so it needs --rules")
    return Adjudication if len(paths) > 1 else PlainFile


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
        self._kind = _kind_of_source(paths, bool(rules), bool(gold))
        adjudicating = self._kind is Adjudication
        name = "agreed" if adjudicating else f"{plain_name(paths[0]).stem}.corrected"
        self.output = output or paths[0].with_name(f"{name}.conllu")
        self.store = Store(corrections or Path(f"{self.output if adjudicating else paths[0]}.corrections.yaml"))
        if self.output.suffix != ".conllu" or any(same_file(self.output, p) for p in [*paths, *filter(None, [gold])]):
            raise UsageError(f"the output, {self.output}, must be a .conllu file that is not one of the inputs")
        if self.output.resolve() == self.store.path.resolve():
            raise UsageError(f"the output, {self.output}, would replace the corrections; name another file")
        self._written: Stamp = [None]
        self.pack = OpenPack(rules, on_trees=self._kind is Conversion) if rules else None
        if gold:
            list(read_sentences(gold))  # so that its faults are told now
        self._load(paths)
        self.difference = None
        if self.pack:
            pack = self.pack.converter.pack
            self.difference = Difference(paths, gold, pack if self._kind is Conversion else None, pack)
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
        if self.pack and isinstance(self.source, PackResult):
            self.pack.refresh()
            self.source.converter = self.pack.converter
            if isinstance(self.source, Conversion):
                self._root = self.pack.converter.pack.root_relation

    def state(self) -> dict[str, Any]:
        source = self.source
        state: dict[str, Any] = {}
        if self.pack and self.difference:
            state["pack"] = self.pack.state()
            state["difference"] = self.difference.of(self.pack.converter.pack)
            state["has_trees"] = isinstance(source, Conversion)
        if isinstance(source, Adjudication):
            state["agreement"] = self._agreement(source)
        return state | {
            "files": [path.name for path in source.paths],
            "count": len(source.items),
            "corrections": str(self.store.path),
            "output": str(self.output),
            "done": sum(entry.status == "done" for entry in self.store.entries.values()),
            "orphans": [orphan.id for orphan in self.store.orphans],
            "choices": self._choices(),
            "stamp": digest(str([source.stamp, self.store.stamp, self.pack and self.pack.stamp])),
        }

    def _choices(self) -> dict[str, list[str]]:
        """The labels that the files use, and those that the pack declares."""
        relations = self._used["deprel"]
        tags = self._used["xpos"]
        if self.pack:
            settings = self.pack.converter.pack.settings
            relations = relations | {*settings.relations}
            tags = tags | {*settings.tags}
        upos = self._used["upos"] | {*UNIVERSAL_TAGS}
        return {"deprel": sorted(relations or UD_RELATIONS), "upos": sorted(upos), "xpos": sorted(tags)}

    def _agreement(self, source: Adjudication) -> dict[str, Any]:
        """The annotators' kappa, and how many of the decided arcs each of them had."""
        upheld: Counter[str] = Counter()
        decided = 0
        for number in (self._numbers[key] for key in self.store.entries):
            for before, word in zip(source.sentence(number).words, self.corrected(number).words):
                if before.head is None and word.head is not None:
                    decided += 1
                    for name, sentence in source.groups[number].items():
                        theirs = sentence.words[word.id - 1]
                        if (theirs.head, theirs.deprel) == (word.head, word.deprel):
                            upheld[name] += 1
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
        matcher = Matcher(parse_query(pattern)) if pattern.strip() else None
        rows: list[dict[str, Any]] = []
        deadline = time.monotonic() + _SECONDS_PER_PAGE
        for number in range(max(start, 0), len(self.source.items)):
            if len(rows) == _ROWS_PER_PAGE or (time.monotonic() > deadline and number > start):
                return {"rows": rows, "next": number}
            entry = self.store.entries.get(self.source.keys[number])
            if self._is_shown(number, entry, show) and (not matcher or matcher.matches(self.corrected(number))):
                text = " ".join(self.source.items[number].forms[:_WORDS_PER_ROW])
                status = entry.status if entry else None
                rows.append({"number": number, "id": self.source.ids[number], "text": text, "status": status})
        return {"rows": rows, "next": None}

    def _is_shown(self, number: int, entry: Correction | None, show: str) -> bool:
        status = entry.status if entry else None
        match show:
            case "open":
                return not status
            case "done" | "doubtful":
                return status == show
            case "corrected":
                return bool(entry and entry.changes)
            case "invalid":
                return bool(problem_of(self.corrected(number), self._root))
            case "unsure":
                return any(map(is_unsure, self.corrected(number).words))
            case "disputed":
                return any(word.head is None for word in self.corrected(number).words)
        return True

    def view(self, number: int) -> dict[str, Any]:
        if not 0 <= number < len(self.source.items):
            raise UsageError("there is no such sentence")
        key = self.source.keys[number]
        entry = self.store.entries.get(key)
        entry_text = self.store.texts.get(key, "")
        before = self.source.sentence(number)
        sentence = self.store.apply(key, before)
        changed = changed_words(before, sentence)
        return {
            "number": number,
            "id": self.source.ids[number],
            "direction": direction_of(sentence.forms),
            "words": [
                {name: getattr(word, name) for name in ("form", "head", "deprel", "upos", "xpos")}
                | {"unsure": is_unsure(word) and word.id not in changed}
                for word in sentence.words
            ],
            "drawing": draw_sentence(sentence, changed).svg(),
            "status": entry.status if entry else None,
            "note": entry.note if entry else "",
            "entry": entry_text,
            "problem": problem_of(sentence, self._root),
            "unfit": bool(entry and not entry.fits(before)),
            "seen": digest(key + entry_text + to_text(before, "conllu")),
            **origin_view(self.source, number, before),
        }

    def edit(self, number: int, edit: Edit) -> dict[str, Any]:
        view = self.view(number)
        if view["seen"] != edit.seen:
            raise ConflictError("This sentence was changed in another tab or on the disk, so your edit is not saved")
        if view["unfit"]:
            raise UsageError(f"this sentence has corrections for other words; mend or remove them in {self.store.path}")
        key = self.source.keys[number]
        before = self.source.sentence(number)
        correction = None
        if edit.restore is None:
            sentence = edited(self.store.apply(key, before), edit, self._root)
            status = view["status"] if edit.status is None else edit.status
            if status == "done" and (problem := problem_of(sentence, self._root)):
                raise UsageError(f"a sentence that is done must be a whole tree: {problem}")
            note = view["note"] if edit.note is None else edit.note
            correction = as_correction(key, view["id"], before, sentence.words, status, note)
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
        corrected = [self.corrected(number) for number in range(len(self.source.items))]
        self.source.write(self.output, corrected.__getitem__, self.store.path)
        self._written = stamp([self.output])
        return {"unfinished": sum(bool(problem_of(sentence, self._root)) for sentence in corrected)}
