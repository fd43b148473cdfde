"""The `rules` commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

from ..commandline import Argument, Commands, Option
from .options import PACK_HELP, Encoding, Files, Json, plural, print_json, say
from .refusals import refuse

if TYPE_CHECKING:
    from ...converters.tools.covering import Coverage
    from ...converters.tools.differences.diffing import Diff
    from ...treebanks import Sentence, Tree

commands = Commands("Write, check and study rule packs.", {})

Pack = Annotated[str, Argument(metavar="PACK", help=PACK_HELP)]
Rules = Annotated[str, Option("--rules", metavar="PACK", help=PACK_HELP)]
Gold = Annotated[str | None, Option(metavar="FILE", help="Dependencies of the same sentences, or corrections.")]
Top = Annotated[int | None, Option(min=1, metavar="N", help="How many rows of the long tables to print. Default: 20.")]
Item = TypeVar("Item", bound="Tree | Sentence")


def _with_gold(
    items: Iterable[Item], gold: str | None, encoding: str
) -> tuple[Iterable[Item], Iterable["Sentence"] | None]:
    if gold is None:
        return items, None
    from ...converters.corrections.correcting import read_gold

    return read_gold(gold, items, encoding)


def _print(result: "Coverage | Diff", top: int | None, as_json: bool) -> None:
    if as_json:
        print_json(result.as_dict())
    else:
        print(result.text(top) if top else result.text())


def _names_a_pack(name: str, is_last: bool) -> bool:
    """Whether the second argument of `diff` is a pack, and not the first of the files."""
    from ...converters import built_in_packs

    path = Path(name)
    if path.name == "pack.yaml" or (path / "pack.yaml").is_file():
        return True
    if name in built_in_packs():
        return not (is_last and path.exists())
    return not (is_last or name == "-" or path.exists() or path.suffix)  # a misspelled one


@commands.command("list")
def list_packs() -> None:
    """Name the built-in packs, and their folders."""
    from ...converters import built_in_packs, load_pack

    for name in built_in_packs():
        settings = load_pack(name).settings
        print(f"{name}\t{settings.description}\t{Path(settings.place.file).parent}")


@commands.command()
def new(
    folder: Annotated[str, Argument(metavar="FOLDER", writes=True)],
    treebank: Annotated[
        list[str] | None, Argument(metavar="[FILE...]", help="Declare the labels of these trees or dependencies.")
    ] = None,
    extends: Annotated[str | None, Option(metavar="PACK", help="Build on this pack.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Start a commented pack."""
    from ...converters import load_pack
    from ...converters.tools import new_pack
    from ...converters.tools.reading import read_for
    from ...treebanks import Tree

    if not treebank:
        refuse({"--encoding": encoding != "utf-8"}, "without files to read")
    new_pack(folder, extends, read_for(load_pack(extends) if extends else Tree, treebank or [], encoding))
    to_edit = "heads.yaml and labels.yaml" if Path(folder, "heads.yaml").exists() else "post.yaml and tags.yaml"
    say(f"Wrote {folder}. Edit its {to_edit}, then run: treewright rules check {folder}")


@commands.command()
def check(pack: Pack) -> None:
    """Report a pack's mistakes, its rules that can never fire, and its examples that fail."""
    from ...converters import Converter, run_examples
    from ...converters.tools import dead_rules, replacements

    converter = Converter(pack)
    dead = dead_rules(converter.pack)
    outcomes = list(run_examples(converter))
    failed = [outcome for outcome in outcomes if outcome.problems]
    for finding in [*replacements(converter.pack), *dead, *failed]:
        say(finding)
    verdicts = []
    if dead:
        verdicts.append(f"{len(dead):,} that can never fire")
    if failed:
        verdicts.append(f"{plural(len(failed), 'example')} failed")
    sizes = f"{plural(converter.pack.size, 'rule')}, {plural(len(outcomes), 'example')}"
    say(f"{converter.pack.settings.name}: {sizes}, {', '.join(verdicts) or 'no errors'}.")
    raise SystemExit(1 if verdicts else 0)


@commands.command()
def schema(
    stage: Annotated[str, Argument(metavar="FILE", help="pack, prepare, heads, labels, post, tags or checks.")],
) -> None:
    """Print the JSON Schema of one of a pack's files."""
    from ...converters.tools import json_schema

    print_json(json_schema(stage.removesuffix(".yaml")))


@commands.command()
def test(pack: Pack) -> None:
    """Run the examples inside a pack's rules."""
    from ...converters import Converter, run_examples

    outcomes = list(run_examples(Converter(pack)))
    failed = [outcome for outcome in outcomes if outcome.problems]
    for outcome in failed:
        say(outcome)
    say(f"{len(outcomes) - len(failed)} of {plural(len(outcomes), 'example')} passed.")
    raise SystemExit(1 if failed else 0)


@commands.command()
def explain(
    file: Annotated[str, Argument(metavar="FILE", help="Phrase trees or dependencies.")],
    pack: Rules,
    sentence: Annotated[str, Option(metavar="ID", help="A sentence's id, or its number from 1.")] = "1",
    rule: Annotated[str | None, Option(metavar="NAME", help="Only say whether this rule fired, and why not.")] = None,
    word: Annotated[int | None, Option(metavar="N", help="Try the rules that did not fire on this word.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show what a pack does to one sentence, step by step."""
    from ...converters import Converter, tools
    from ...converters.tools.reading import find_for

    converter = Converter(pack)
    print(tools.explain(converter, find_for(converter, file, sentence, encoding), rule, word))


@commands.command()
def coverage(
    files: Files, pack: Rules, gold: Gold = None, top: Top = None, as_json: Json = False, encoding: Encoding = "utf-8"
) -> None:
    """Count how often each rule fires; with a gold file, how often it is right."""
    from ...converters import Converter, tools
    from ...converters.tools.reading import read_for

    if as_json:
        refuse({"--top": top}, "with --json, which lists every row")
    converter = Converter(pack)
    items = converter.group(read_for(converter.pack, files, encoding))
    _print(tools.coverage(converter, *_with_gold(items, gold, encoding)), top, as_json)


@commands.command()
def diff(
    pack: Pack,
    files: Annotated[
        list[str],
        Argument(metavar="[NEW] FILE...", help="A changed pack, and the treebank. Without NEW: dependency files."),
    ],
    gold: Gold = None,
    top: Top = None,
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Show what changes from one pack to another, or what one pack would change in dependencies."""
    from ...converters import Converter, tools
    from ...converters.tools.reading import read_for
    from ...treebanks import Sentence, Tree, UsageError

    if as_json:
        refuse({"--top": top}, "with --json, which lists every row")
    old = None
    new = Converter(pack)
    items: Iterable[Tree | Sentence]
    if _names_a_pack(files[0], is_last=len(files) == 1):
        if len(files) == 1:
            raise UsageError(f"'{files[0]}' is a pack; after the two packs, name the treebank's files")
        old = new
        new = Converter(files[0])
        items = new.group(read_for(old.pack if old.pack.is_for_trees else new.pack, files[1:], encoding))
    else:
        items = read_for(Sentence, files, encoding)
    _print(tools.diff(old, new, *_with_gold(items, gold, encoding)), top, as_json)


@commands.command()
def induce(
    source: Annotated[str, Argument(metavar="SOURCE", help="Phrase trees or dependencies: a file or a folder.")],
    gold: Annotated[str, Argument(metavar="GOLD", help="What some or all of them should become, or corrections.")],
    output: Annotated[str, Option("-o", "--output", metavar="FOLDER", writes=True, help="The new pack's folder.")],
    extends: Annotated[str | None, Option(metavar="PACK", help="Learn only what this pack lacks.")] = None,
    max_rules: Annotated[
        int | None, Option(min=1, metavar="N", help="Default: 25 on top of a pack, and 400 for another scheme.")
    ] = None,
    hold_out: Annotated[
        int | None, Option(min=0, max=50, metavar="PERCENT", help="The share that measures the pack. Default: 10.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn an editable pack, or what a pack lacks, from gold sentences or corrections."""
    from ...converters import Converter
    from ...converters.chain import Chain
    from ...converters.corrections.correcting import corrected_results, names_corrections, read_gold
    from ...converters.induction import induce_pack
    from ...converters.tools.reading import files_for
    from ...converters.tools.reporting import require_fitting
    from ...treebanks import DataError, Tree, read

    converter = Converter(extends) if extends else None
    unreadable: list[DataError] = []
    files = files_for(converter.pack if converter else Tree, source, None, encoding)
    items = list(read(files, encoding=encoding, on_error=unreadable.append))
    if converter and items:
        require_fitting(Chain(converter.pack), items[0])
    is_from_nothing = not converter and any(isinstance(item, Tree) for item in items)
    if is_from_nothing:
        refuse({"--max-rules": max_rules}, "for phrase trees without --extends")
    if names_corrections(gold) and not is_from_nothing:
        sentences = corrected_results(gold, converter, items)
    else:
        covered, wanted = read_gold(gold, items, encoding, unreadable.append)
        items = list(covered)
        sentences = list(wanted)
    if unreadable and not (items and sentences):
        raise unreadable[0]
    if names_corrections(gold) and not sentences:
        raise DataError(gold, 0, f"no sentence of '{source}' is corrected or marked done here; check their names")
    for path, found in (source, items), (gold, sentences):
        if not found:
            raise DataError(path, 0, "there is no sentence here to learn from")
    result = induce_pack(items, sentences, output, hold_out, say, extends=extends, max_rules=max_rules)
    result.set_aside[:0] = unreadable
    say(result)
