"""The `rules` commands."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from ..commandline import Argument, Commands, Option
from .options import PACK_HELP, Encoding, Files, Json, plural, print_json, say
from .refusals import refuse

if TYPE_CHECKING:
    from ...treebanks import Sentence, Tree

commands = Commands("Write, check and study rule packs.", {})

Pack = Annotated[str, Argument(metavar="PACK", help=PACK_HELP)]
Rules = Annotated[str, Option("--rules", metavar="PACK", help=PACK_HELP)]
Gold = Annotated[str | None, Option(metavar="FILE", help="Dependencies of the same sentences, or corrections.")]
Top = Annotated[int | None, Option(min=1, metavar="N", help="How many rows of the long tables to print. Default: 20.")]
_TOP = 20


def _with_gold(
    files: list[str], gold: str | None, encoding: str
) -> tuple[Iterable["Tree"], Iterable["Sentence"] | None]:
    """The trees and their gold sentences. Corrections as gold leave only the trees that they cover."""
    from ...treebanks import read_sentences, read_trees

    trees = read_trees(files, encoding=encoding)
    if gold and gold.lower().endswith((".yaml", ".yml")):
        from ...converters.corrections.correcting import corrected_pairs

        return corrected_pairs(gold, trees)
    return trees, read_sentences(gold, encoding=encoding) if gold is not None else None


@commands.command("list")
def list_packs() -> None:
    """Name the built-in packs, and their folders."""
    from pathlib import Path

    from ...converters import built_in_packs, load_pack

    for name in built_in_packs():
        settings = load_pack(name).settings
        print(f"{name}\t{settings.description}\t{Path(settings.place.file).parent}")


@commands.command()
def new(
    folder: Annotated[str, Argument(metavar="FOLDER", writes=True)],
    treebank: Annotated[list[str] | None, Argument(metavar="[TREES...]", help="Declare these trees' labels.")] = None,
    extends: Annotated[str | None, Option(metavar="PACK", help="Build on this pack.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Start a commented pack."""
    from ...converters.tools import new_pack
    from ...treebanks import read_trees

    if not treebank:
        refuse({"--encoding": encoding != "utf-8"}, "without trees to read")
    new_pack(folder, extends, read_trees(treebank or [], encoding=encoding))
    say(f"Wrote {folder}. Edit its heads.yaml and labels.yaml, then run: treewright rules check {folder}")


@commands.command()
def check(pack: Pack) -> None:
    """Report a pack's mistakes, its rules that can never fire, and its examples that fail."""
    from ...converters import Converter, run_examples
    from ...converters.tools import dead_rules

    converter = Converter(pack)
    dead = dead_rules(converter.pack)
    outcomes = list(run_examples(converter))
    failed = [outcome for outcome in outcomes if outcome.problems]
    for finding in [*dead, *failed]:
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
    stage: Annotated[str, Argument(metavar="FILE", help="pack, prepare, heads, labels, post or tags.")],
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
    file: Annotated[str, Argument(metavar="TREES")],
    pack: Rules,
    sentence: Annotated[str, Option(metavar="ID", help="A sentence's id, or its number from 1.")] = "1",
    rule: Annotated[str | None, Option(metavar="NAME", help="Only say whether this rule fired, and why not.")] = None,
    word: Annotated[int | None, Option(metavar="N", help="Try the rules that did not fire on this word.")] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Show one sentence's conversion step by step."""
    from ...converters import Converter, tools
    from ...treebanks import Tree, find_sentence

    converter, tree = Converter(pack), find_sentence(file, sentence, encoding=encoding, kind=Tree)
    assert isinstance(tree, Tree)
    print(tools.explain(converter, tree, rule, word))


@commands.command()
def coverage(
    files: Files, pack: Rules, gold: Gold = None, top: Top = None, as_json: Json = False, encoding: Encoding = "utf-8"
) -> None:
    """Count how often each rule fires; with a gold file, how often it is right."""
    from ...converters import Converter, tools

    if as_json:
        refuse({"--top": top}, "with --json, which lists every row")
    result = tools.coverage(Converter(pack), *_with_gold(files, gold, encoding))
    return print_json(result.as_dict()) if as_json else print(result.text(top or _TOP))


@commands.command()
def diff(
    old: Annotated[str, Argument(metavar="OLD", help=PACK_HELP)],
    new: Annotated[str, Argument(metavar="NEW", help="The changed pack.")],
    files: Files,
    gold: Gold = None,
    top: Top = None,
    as_json: Json = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Show what changes in a treebank from one pack to another."""
    from ...converters import Converter, tools

    if as_json:
        refuse({"--top": top}, "with --json, which lists every row")
    result = tools.diff(Converter(old), Converter(new), *_with_gold(files, gold, encoding))
    return print_json(result.as_dict()) if as_json else print(result.text(top or _TOP))


@commands.command()
def induce(
    trees: Annotated[str, Argument(metavar="TREES", help="Phrase trees.")],
    gold: Annotated[str, Argument(metavar="GOLD", help="The same sentences' dependencies, or corrections.")],
    output: Annotated[str, Option("-o", "--output", metavar="FOLDER", writes=True, help="The new pack's folder.")],
    hold_out: Annotated[
        int | None, Option(min=0, max=50, metavar="PERCENT", help="The share that measures the pack. Default: 10.")
    ] = None,
    encoding: Encoding = "utf-8",
) -> None:
    """Learn an editable pack from sentences that have both kinds of tree."""
    from ...converters.induction import induce_pack

    sources, sentences = _with_gold([trees], gold, encoding)
    say(induce_pack(sources, sentences or (), output, hold_out, say))
