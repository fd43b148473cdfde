"""The shipped `urdu` on CLE dev as people might type it, scored by udeval; and both models on UD Urdu's newspapers."""

import tempfile
import textwrap
import unicodedata
from pathlib import Path

from common import data_folder
from raw_text import scores

from treewright.evaluation import score_sentences
from treewright.parsers import Parser
from treewright.treebanks import read, write

ARABIC = {
    "yeh, kaf and heh": str.maketrans("یکہ", "يكه"),
    "the same, for both kinds of he": str.maketrans("یکہھ", "يكهه"),
}
COLUMNS = 72


def las(gold, parsed):
    pairs = [pair for ours, theirs in zip(gold, parsed) for pair in zip(ours.words, theirs.words, strict=True)]
    return 100 * sum((a.head, a.deprel) == (b.head, b.deprel) for a, b in pairs) / len(pairs)


def main(folder):
    parser = Parser("urdu")
    gold = list(read(data_folder() / "urdu-cle/dev.conllu"))
    print(f"gold words: LAS {las(gold, parser.parse(gold)):.2f}")
    for name, letters in ARABIC.items():
        typed = ([form.translate(letters) for form in sentence.forms] for sentence in gold)
        print(f"Arabic {name}: LAS {las(gold, parser.parse(typed)):.2f}")
    lines = [" ".join(sentence.forms) for sentence in gold]
    layouts = {
        "a sentence on each line": "\n".join(lines),
        "one wrapped paragraph": textwrap.fill(" ".join(lines), COLUMNS),
        "each sentence wrapped": "\n".join(textwrap.fill(line, COLUMNS) for line in lines),
        "wrapped paragraphs of five": "\n\n".join(
            textwrap.fill(" ".join(lines[start : start + 5]), COLUMNS) for start in range(0, len(lines), 5)
        ),
    }
    # The parser's output is in NFC, and has no joiner at the start of a word; udeval wants the same characters.
    for sentence in gold:
        for word in sentence.words:
            word.form = unicodedata.normalize("NFC", word.form.lstrip("\u200c"))
    write(gold, folder / "gold.conllu")
    for name, text in layouts.items():
        write(parser.parse(text), folder / "parsed.conllu")
        figures = scores(folder / "gold.conllu", folder / "parsed.conllu")
        print(f"{name}: sentences {figures['Sentences']}, words {figures['Words']}, LAS {figures['LAS']}")
    newspapers = list(read(data_folder() / "urdu-udtb/dev.conllu"))
    for model in "urdu", "urdu-ud":
        found = score_sentences(newspapers, Parser(model).parse(newspapers))
        print(f"{model} on urdu-udtb:", ", ".join(f"{key} {found[key]:.2f}" for key in ("uas", "las")))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
