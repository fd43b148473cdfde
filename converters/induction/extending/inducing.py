"""From suggestions to a pack's folder, and its scores."""

from collections.abc import Callable
from pathlib import Path

from ....evaluation import score_sentences
from ....evaluation.scoring.scores import Scores
from ....treebanks.model.sentences import Sentence
from ....treebanks.model.trees import Tree
from ....treebanks.pairing.shared import nothing_shared, same_text
from ....treebanks.support.errors import DataError
from ....treebanks.support.streams import PathLike
from ...engine import Converter, Item
from ...packs.loading import Pack, load_pack
from ...packs.syntax.settings import FORMAT_VERSION
from ...tools.scaffold import as_extended, settings_text, write_pack
from ..evidence.samples import Plan, planned
from ..evidence.sketch import Sketch, rule_text
from ..outcome import Extension, Induction, gold_share, without_partner
from .restating import restated
from .suggesting import Case, Extender, empty_pack, first_settings
from .suggestions import Suggestion

_LEAST_TO_HOLD_OUT = 50  # sentences, unless it is asked for


def _results(pack: Pack, cases: list[Case]) -> list[Sentence]:
    converter = Converter(pack)
    return [converter.convert(case.item, case.result.id or "") for case in cases]


def _scores(results: list[Sentence], cases: list[Case], gold: list[Sentence]) -> Scores:
    numbers = dict.fromkeys(number for case in cases if case.partner for number in case.partner.sentences)
    return score_sentences(*same_text([gold[number] for number in numbers], results))


def _wrong_words(extender: Extender, results: list[Sentence], cases: list[Case]) -> int:
    pairs = (pair for result, case in zip(results, cases) for pair in zip(result.words, case.gold))
    return sum(not extender.judge.is_right(*pair) for pair in pairs)


def _write(
    folder: PathLike, extends: PathLike | None, extender: Extender, sketch: Sketch, suggestions: list[Suggestion]
) -> list[str]:
    """Gives the names of the inherited rules that had to be written again."""
    name = Path(folder).resolve().name
    items = [case.item for case in extender.cases]
    if extends is None:
        settings = first_settings(name, (item for item in items if isinstance(item, Sentence)))
    else:
        settings = {"name": name, "format": str(FORMAT_VERSION), "extends": as_extended(extends, folder)}
    for suggestion in suggestions:
        for kind, labels in suggestion.declares.items():
            settings[kind] = list(dict.fromkeys([*settings.get(kind, []), *labels]))
    again = restated(extender.pack, sketch.pack())
    texts = {stage: "\n".join(map(rule_text, entries)) for stage, entries in again.items()}
    texts["post"] = "\n".join([*(suggestion.text for suggestion in suggestions), texts["post"]])
    texts["pack"] = settings_text(settings)
    write_pack(folder, texts, isinstance(items[0], Tree), None if extends is None else extender.pack)
    return [entry.rule["name"] for entries in again.values() for entry in entries]


def extend_pack(
    items: list[Item],
    gold: list[Sentence],
    folder: PathLike,
    extends: PathLike | None,
    plan: Plan,
    say: Callable[[str], None],
) -> Induction:
    pack = empty_pack(items) if extends is None else load_pack(extends)
    set_aside: list[DataError] = []
    extender = Extender(pack, items, gold, set_aside)
    if not extender.with_gold:
        raise set_aside[0] if set_aside and not extender.cases else nothing_shared(items, gold)
    if plan.hold_out is None and len(extender.with_gold) < _LEAST_TO_HOLD_OUT:
        plan = plan._replace(hold_out=0)
    budget = plan.max_rules or extender.usual_budget()
    parts = planned(extender.with_gold, plan.hold_out)
    measured, sketch = parts.learn(lambda cases: extender.learn(cases, budget), say)
    suggestions = extender.suggestions(sketch)
    again = _write(folder, extends, extender, sketch, suggestions)
    before = [case.result for case in parts.final]
    after = _results(load_pack(Path(folder).resolve()), parts.final)
    held_out = parts.held_out
    used = {number for case in extender.with_gold if case.partner for number in case.partner.sentences}
    extension = Extension(
        suggestions=suggestions,
        is_at_its_limit=len(suggestions) >= budget,
        restated=again,
        las_before=_scores(before, parts.final, gold)["las"],
        held_out_before=_scores([case.result for case in held_out], held_out, gold) if held_out else None,
        wrong_before=_wrong_words(extender, before, parts.final),
        wrong=_wrong_words(extender, after, parts.final),
    )
    return Induction(
        rules=len(suggestions),
        pairs=len(parts.final),
        las=_scores(after, parts.final, gold)["las"],
        held_out=len(held_out),
        held_out_scores=_scores(_results(measured.pack(), held_out), held_out, gold) if measured else None,
        trees=len(extender.cases),
        unpaired=without_partner(case.item for case in extender.cases if not case.partner),
        gold=gold_share(gold, used, extender.shared_words),
        unused_gold=without_partner(sentence for number, sentence in enumerate(gold) if number not in used),
        set_aside=set_aside,
        beyond_the_sample=len(extender.with_gold) - len(parts.final),
        extension=extension,
    )
