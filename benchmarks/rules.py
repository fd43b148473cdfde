"""The english-ud pack beside nltk's reading, `rules diff` beside one conversion, and induction.

Name some parts to run only those: english, diff, induce, faroese, dutch, scheme, extends, corrections.
"""

import random
import sys
import tempfile
from collections import Counter
from itertools import islice
from pathlib import Path

import nltk  # noqa: F401 (imported here so that its import is not timed)
from common import BIN, best_times, data_folder, nltk_reads, run

from treewright.converters import Converter
from treewright.converters.induction import induce_pack, suggest_rules
from treewright.evaluation import score_sentences, score_shared
from treewright.treebanks import read, write

DATA = data_folder()
GOLD_SENTENCES = 200
LEAST_FIRINGS = 10
RULES_OFF = 5


def treewright(*arguments):
    return run(BIN / "treewright", *arguments)


def english(folder):
    trees = DATA / "english-gum/train.ptb"
    reading, converting = best_times(
        lambda: nltk_reads(trees),
        lambda: treewright("convert", trees, "--rules", "english-ud", "-o", folder / "en.conllu"),
    )
    print(f"english-ud   {converting:5.2f} s   {converting / reading:.1f} times nltk's reading")


def diff(folder):
    trees = DATA / "urdu-cle/train.ptb"
    (folder / "pack.yaml").write_text("name: changed\nextends: urdu-cle\n")
    (folder / "labels.yaml").write_text("- {child: -OBL, label: obj}\n")
    converting, small, large = best_times(
        lambda: treewright("convert", trees, "--rules", "urdu-cle", "-o", folder / "ur.conllu"),
        lambda: treewright("rules", "diff", "urdu-cle", folder, trees),
        lambda: treewright("rules", "diff", "urdu-cle", "urdu-ud", trees),
    )
    print(f"rules diff   {small:5.2f} s   {small / converting:.1f} times one conversion, for one new rule")
    print(f"             {large:5.2f} s   {large / converting:.1f} times, for urdu-cle against urdu-ud")


def induce(folder, treebank, count):
    """From the first sentences of train; scored on dev."""
    files = [folder / f"{treebank}-{count}.{extension}" for extension in ("ptb", "conllu")]
    for path in files:
        write(islice(read(DATA / treebank / f"train{path.suffix}"), count), path)
    pack = folder / f"{treebank}-{count}"
    (seconds,) = best_times(lambda: treewright("rules", "induce", *files, "-o", pack), rounds=1)
    converter = Converter(pack)
    scores = score_sentences(
        read(DATA / treebank / "dev.conllu"), converter.convert_all(read(DATA / treebank / "dev.ptb"))
    )
    print(f"induce {treebank} {count or 'all'}: {seconds:.0f} s, {converter.pack.size} rules, LAS {scores['las']:.2f}")


def samples(folder):
    for sample in [("urdu-cle", 200), ("english-gum", 200), ("urdu-cle", None)]:
        induce(folder, *sample)


def as_published(folder, source, gold, other_source, other_gold):
    """With `rules induce` and `convert` alone, scored on the text that the result and its gold file share."""
    pack = folder / source.parent.name
    (seconds,) = best_times(lambda: treewright("rules", "induce", source, gold, "-o", pack), rounds=1)
    treewright("convert", other_source, "--rules", pack, "-o", folder / "result.conllu")
    print(f"induce {pack.name}: {seconds:.0f} s, {Converter(pack).pack.size} rules")
    print(*score_shared(other_gold, [folder / "result.conllu"]), sep="\n")


def faroese(folder):
    names = ["john.psd", "john.conllu", "acts.psd", "acts.conllu"]
    as_published(folder, *(DATA / "faroese-farpahc" / name for name in names))


def dutch(folder):
    as_published(folder, *(DATA / "dutch-alpino" / name for name in ["train", "train.conllu", "dev", "dev.conllu"]))


def scheme(folder):
    files = [DATA / "french-gsd-2.16" / name for name in ("dev.sud.conllu", "dev.conllu")]
    result = induce_pack(*map(read, files), folder / "sud-to-ud")
    print(f"SUD to UD: {result.rules} rules, LAS {result.held_out_las:.2f} on {result.held_out} held-out sentences")


def urdu(part, count=None):
    return [list(islice(read(DATA / f"urdu-cle/{part}.{kind}"), count)) for kind in ("ptb", "conllu")]


def common_rules(trees):
    """The post rules of urdu-cle that change at least ten words."""
    converter = Converter("urdu-cle")
    origins = (origin for tree in trees for word in converter.explain(tree) for origin in word.origins)
    firings = Counter(origin.name for origin in origins if origin.stage == "post")
    return sorted(name for name, count in firings.items() if count >= LEAST_FIRINGS)


def without(folder, names):
    folder.mkdir()
    (folder / "pack.yaml").write_text(f"name: less\nformat: 2\nextends: urdu-cle\noff: [{', '.join(names)}]\n")
    return folder


def extends(folder):
    """Five draws of five rules to turn off. The gold is the first sentences of train, and the score is on dev."""
    trees, gold = urdu("train", GOLD_SENTENCES)
    dev_trees, dev_gold = urdu("dev")

    def las(pack):
        return score_sentences(dev_gold, Converter(pack).convert_all(dev_trees))["las"]

    whole = las("urdu-cle")
    for seed in range(5):
        less = without(folder / f"less-{seed}", random.Random(seed).sample(common_rules(trees), RULES_OFF))
        result = induce_pack(trees, gold, folder / f"more-{seed}", hold_out=0, extends=less)
        lost, won = whole - las(less), las(folder / f"more-{seed}") - las(less)
        print(f"--extends: {result.rules} rules win back {won:.2f} of {lost:.2f} LAS, {100 * won / lost:.0f}%")


def corrections(folder):
    """One rule is off, and a few of the sentences that it would change are corrected. The others are counted."""
    trees, _ = urdu("train", 600)
    wanted = list(Converter("urdu-cle").convert_all(trees))
    arcs = {(s.id, word.id): (word.head, word.deprel) for s in wanted for word in s.words}
    packs = [without(folder / name, [name]) for name in common_rules(trees[:GOLD_SENTENCES])]
    for count in 3, 10:
        left = changed = right = 0
        for pack in packs:
            results = Converter(pack).convert_all(trees)
            wrong = [(s, sum(a != b for a, b in zip(s.words, r.words))) for s, r in zip(wanted, results)]
            wrong = [pair for pair in wrong if pair[1]]
            random.Random(count).shuffle(wrong)
            suggestions = suggest_rules(pack, trees, [sentence for sentence, _ in wrong[:count]])
            last = {(c.sentence, c.after.id): c.after for suggestion in suggestions for c in suggestion.elsewhere}
            left += sum(words for _, words in wrong[count:])
            changed += len(last)
            right += sum(arcs[place] == (word.head, word.deprel) for place, word in last.items())
        print(f"{count} corrected sentences: {changed} other words change; {right} become right, of {left} wrong")


PARTS = {part.__name__: part for part in (english, diff, faroese, dutch, scheme, extends, corrections)}
PARTS["induce"] = samples

with tempfile.TemporaryDirectory() as name:
    for part in sys.argv[1:] or PARTS:
        PARTS[part](Path(name))
