"""The pack being edited. Its files on the disk are the truth; while they have a mistake, the last good pack serves."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ....converters import Converter
from ....converters.packs.excerpts import Excerpt, excerpt_at, with_items
from ....converters.packs.loading import BUILT_IN, SHAPES, find_pack, load_pack, parse_pack
from ....converters.tools import new_pack
from ....converters.tools.scaffold import flow
from ....treebanks import DataError, UsageError
from ....treebanks.patterns.graph import PHRASE_ASPECTS
from ....treebanks.support.streams import read_chunks, replacing
from .. import messages
from ..disk import Stamp, digest, settled_stamp
from ..messages import Mistake, Request, RuleFile, RulePlace
from .completion import completions
from .history import History, Origin, side_by_side

_FOR_TREES = ("prepare", "heads", "labels")


class Addition(NamedTuple):
    """A post rule, and the labels that it needs in pack.yaml.

    `restated` are the rules whose examples it overrules, each with its stage, and written again without those.
    """

    rule: Excerpt
    labels: dict[str, list[str]]
    restated: list[tuple[str, Excerpt]]


def _text_of(path: Path) -> str:
    return "".join(read_chunks(path)) if path.exists() else ""


def _as_it_was_typed(text: str, path: Path) -> bytes:
    """With the line ends and the byte-order mark that the file has."""
    old = path.read_bytes() if path.exists() else b""
    mark = "\ufeff" if old.startswith("\ufeff".encode()) else ""
    is_from_windows = 2 * old.count(b"\r\n") > old.count(b"\n")
    return (mark + (text.replace("\n", "\r\n") if is_from_windows else text)).encode()


class OpenPack:
    """Until it first `has_result`, a pack without rules stands in for it."""

    def __init__(self, name: str, on_trees: bool) -> None:
        self.on_trees = on_trees
        self._open(find_pack(name))

    def _open(self, folder: Path) -> None:
        self._folders = [folder.resolve()]  # its own, then those that it extends
        self.folder = self._folders[0]
        self._is_built_in = self.folder.parent == BUILT_IN.resolve()
        self._extension = Path(f"my-{self.folder.name}")
        self.converter = Converter(parse_pack({"pack": "name: empty"}))
        self.has_result = False
        self.mistake: Mistake | None = None
        self.stamp: Stamp = []
        self._texts: dict[Path, str] = {}  # of its own files, as last seen
        self.refresh()

    def _paths(self) -> list[Path]:
        return [folder / f"{stage}.yaml" for folder in self._folders for stage in SHAPES]

    def _watched(self) -> list[Path]:
        lexicons = (path for path in self.converter.pack_files() if path.suffix != ".yaml")
        return [*self._paths(), *lexicons]

    def name_of(self, file: str | Path) -> str:
        """As the page calls a file: by as much of its path as tells the packs' folders apart."""
        path = Path(file).parent.resolve() / Path(file).name
        others = [folder for folder in self._folders if folder != path.parent]
        depth = 1
        while any(folder.parts[-depth:] == path.parent.parts[-depth:] for folder in others):
            depth += 1
        return "/".join(path.parts[-depth - 1 :])

    def _files(self) -> dict[str, Path]:
        """The pack's own, made yet or not, and those of the packs that it extends."""
        return {self.name_of(path): path for path in self._paths() if self._is_editable(path) or path.exists()}

    def _is_editable(self, path: Path) -> bool:
        return path.parent == self.folder and not self._is_built_in

    def refresh(self) -> None:
        now = settled_stamp(self._watched(), self.stamp)
        if now == self.stamp and not self._misses_a_parent():
            return
        is_first = not self.stamp
        self.stamp = now
        for path in filter(self._is_editable, self._paths()):
            with suppress(DataError, OSError):  # a file that cannot be read is a mistake, below
                self._note_text(path, _text_of(path), "disk")
        watched = self._watched()
        try:
            self._compile()
        except DataError as error:
            self._note_mistake(error)
        except (UsageError, OSError) as error:
            if is_first:
                raise
            self.mistake = Mistake("", 0, str(error))
        if self._watched() != watched:
            self.stamp = settled_stamp(self._watched(), [])

    def _misses_a_parent(self) -> bool:
        """A folder that is not there yet cannot be watched."""
        return bool(self.mistake and "neither a folder nor" in self.mistake.problem)

    def _compile(self) -> None:
        pack = load_pack(self.folder)
        self._folders = pack.folders
        converter = Converter(pack)
        if not self.on_trees and (test := converter.profiler.first_test_of(PHRASE_ASPECTS)):
            key, place = test
            place.fail(f"`{key}` tests a phrase tree, and this file has dependencies; write the rule without that test")
        self.converter = converter
        self.has_result = True
        self.mistake = None

    def _note_mistake(self, error: DataError) -> None:
        path = Path(error.file).resolve()
        if not (path.stem in SHAPES and path.is_file()):
            self.mistake = Mistake("", 0, str(error))
            return
        if path.parent not in self._folders and path.name == Path(error.file).name:
            self._folders = [*self._folders, Path(error.file).parent.resolve()]
        self.mistake = Mistake(self.name_of(error.file), error.line, error.problem)

    def _note_text(self, path: Path, text: str, origin: Origin) -> None:
        """Nothing is kept until a file first changes; then, the text before the change too."""
        earlier = self._texts.setdefault(path, text)
        if text != earlier:
            history = History(path)
            history.keep(earlier, "disk")
            history.keep(text, origin)
            self._texts[path] = text

    def state(self) -> messages.PackState:
        """On dependencies, the files for trees are listed only if they are there."""
        paths = self._files()
        files = [name for name, path in paths.items() if self.on_trees or path.stem not in _FOR_TREES or path.exists()]
        first_stage = "labels" if self.on_trees else "post"
        first = next((name for name in files if paths[name].stem == first_stage), files[0])
        return messages.PackState(
            files=files,
            first=self.mistake.file if self.mistake and self.mistake.file in files else first,
            mistake=self.mistake,
            has_result=self.has_result,
            on_trees=self.on_trees,
            offer=str(self._extension) if self._is_built_in else None,
            offer_exists=(self._extension / "pack.yaml").exists(),
            stamp=digest([self.stamp, self.mistake]),
        )

    # What the page asks for

    def _path(self, name: str) -> Path:
        path = self._files().get(name)
        if not path:
            raise UsageError(f"the pack has no file '{name}'")
        return path

    def read(self, file: messages.FileName) -> RuleFile:
        path = self._path(file.name)
        text = _text_of(path)
        return RuleFile(file.name, text, digest(text), self._is_editable(path))

    def save(self, saving: messages.Saving) -> messages.Saved:
        path = self._path(saving.name)
        now = self.read(saving)
        if not now.is_editable:
            raise UsageError(f"{saving.name} belongs to another pack, and is not edited here")
        if now.seen != saving.seen and now.text != saving.text:
            History(path).keep(saving.text, "unsaved")
            return messages.Saved(now, is_conflict=True)
        self._write(path, now.text, saving.text)
        return messages.Saved(self.read(saving), is_conflict=False)

    def _write(self, path: Path, old: str, new: str) -> None:
        self._note_text(path, old, "disk")
        content = _as_it_was_typed(new, path)
        with replacing(path) as stream:
            stream.write(content)
        self._note_text(path, _text_of(path), "page")
        self.refresh()

    def versions(self, file: messages.FileName) -> list[messages.Version]:
        return History(self._path(file.name)).versions()

    def version(self, version: messages.VersionName) -> str:
        return History(self._path(version.name)).text(version.id)

    def compare(self, texts: messages.Texts) -> list[messages.ComparedLine]:
        return side_by_side(texts.left, texts.right)

    def complete(self, typing: messages.Typing) -> messages.Completions:
        return completions(self._path(typing.name).stem, typing.before, self.converter.pack)

    def extend(self, _: Request) -> None:
        """Go on with a pack of the user's own that extends the built-in one. It is made unless it is there."""
        if not self._is_built_in:
            return
        if not (self._extension / "pack.yaml").exists():
            new_pack(self._extension, self.folder.name)
        with suppress(DataError):  # its mistake is shown once it is open
            if self.folder not in load_pack(self._extension).folders:
                raise UsageError(f"{self._extension} is there already, and does not extend {self.folder.name}")
        earlier = self.converter
        self._open(self._extension)
        if not self.has_result:
            self.converter = earlier
            self.has_result = True

    def copy_rule(self, place: RulePlace) -> RulePlace:
        """From an inherited file to the pack's own, where its name makes it replace the original."""
        source = self._path(place.name)
        if self.mistake:
            raise UsageError("the rules have a mistake; mend that first")
        rule = excerpt_at(_text_of(source), place.line) if source.stem != "pack" else None
        if not rule:
            raise UsageError("there is no rule on this line; click on the rule first")
        self.extend(Request())
        self._require_no_mistake()
        target = self.folder / source.name
        text = _text_of(target)
        line = rule.line_in(text)
        if not line:
            new = rule.added_to(text)
            self._write(target, text, new)
            line = rule.line_in(new)
        return RulePlace(name=self.name_of(target), line=line)

    def _require_no_mistake(self) -> None:
        if self.mistake:
            raise UsageError("your pack has a mistake; mend that first")

    def add(self, addition: Addition) -> messages.AcceptedRule:
        """All the texts are made before any is written."""
        if self._is_built_in and (self._extension / "pack.yaml").exists():
            raise UsageError(f"this rule was not learnt for {self._extension}; go on with that pack first")
        self.extend(Request())
        self._require_no_mistake()
        texts = {stage: _text_of(self.folder / f"{stage}.yaml") for stage in ("pack", "post", "tags")}
        new = texts | {"post": addition.rule.added_to(texts["post"])}
        for key, labels in addition.labels.items():
            new["pack"] = with_items(new["pack"], key, list(map(flow, labels)))
        remarks = []
        for stage, rule in addition.restated:
            if rule.line_in(new[stage]):
                remarks.append(f"It overrules an example of your rule '{rule.name}'")
            else:
                new[stage] = rule.added_to(new[stage])
                remarks.append(f"It overrules an example of '{rule.name}', which is copied without that")
        self._replace(texts, new)
        if mistake := self.mistake:
            self._replace(new, texts)
            raise UsageError(f"with it, the pack has a mistake: {mistake.problem}")
        file = self.name_of(self.folder / "post.yaml")
        return messages.AcceptedRule(file, addition.rule.line_in(new["post"]), ". ".join(remarks))

    def _replace(self, old: dict[str, str], new: dict[str, str]) -> None:
        for stage in (stage for stage in old if new[stage] != old[stage]):
            self._write(self.folder / f"{stage}.yaml", old[stage], new[stage])
