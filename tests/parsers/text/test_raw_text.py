"""Text as people type it."""

import textwrap
import time
import unicodedata

import pytest

from treewright.evaluation import score_sentences
from treewright.parsers import Parser, load_recipe
from treewright.parsers.text.lines import Line, passages
from treewright.parsers.text.simple import SimpleTokenizer
from treewright.treebanks import DataError, UsageError, read

ARABIC = str.maketrans("یکہ", "يكه")
STORY = (
    "The old ferry left the harbour before dawn. Nobody on board had slept, and the cook, who came from Riga, "
    "sang to keep the others awake. By noon they saw the island. It was smaller than the map had promised them."
)
HEADLINES = """The council votes for a new bridge over the river by the old mill
Farmers ask for a fair price for their milk before the winter comes
Riga beats Tartu and takes the lead in the northern football league"""


@pytest.fixture(scope="module")
def parser():
    return Parser("urdu")


def cut(sentences):
    return [" ".join(sentence.forms) for sentence in sentences]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            'J. Lee can\'t pay 3.50, "sorry." Go... now!? (Yes.)',
            ['J . Lee can\'t pay 3.50 , " sorry . "', "Go ... now ! ?", "( Yes . )"],
        ),
        ('He left. "Why?" B52 flew.', ["He left .", '" Why ? "', "B52 flew ."]),
        ("« Il part. » « Non. »", ["« Il part . »", "« Non . »"]),
        (
            "See https://example.org/a?b=1, or a.b@example.org.",
            ["See https://example.org/a?b=1 , or a.b@example.org ."],
        ),
    ],
)
def test_the_simple_tokenizer(text, expected):
    assert cut(SimpleTokenizer()(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("کیا وہ آیا؟نہیں، عجائب‌گھر بند تھا۔", ["کیا وہ آیا ؟", "نہیں ، عجائب‌گھر بند تھا ۔"]),
        ("ڈاکٹر اے۔ کیو۔ خان نے کہا۔", ["ڈاکٹر اے۔ کیو۔ خان نے کہا ۔"]),
        ("پی۔ٹی۔آئی نے جلسہ کیا۔", ["پی۔ٹی۔آئی نے جلسہ کیا ۔"]),
        ("وہ آئی۔ چائے پی۔ سو گئی۔", ["وہ آئی ۔", "چائے پی ۔", "سو گئی ۔"]),
        ("یہ ۱۴۔۸۔۱۹۴۷ء کو ہوا۔", ["یہ ۱۴۔۸۔۱۹۴۷ ء کو ہوا ۔"]),
        ("وہ آیا۔ ’’میں جاؤں گا‘‘ اس نے کہا۔", ["وہ آیا ۔", "’’ میں جاؤں گا ‘‘ اس نے کہا ۔"]),
        ("وہ آیا۔ iPhone نیا ہے۔", ["وہ آیا ۔", "iPhone نیا ہے ۔"]),
        ("دیکھیں www.example.com۔پھر آئیں۔", ["دیکھیں www.example.com ۔", "پھر آئیں ۔"]),
        ("استاد سمیت12 لوگ 10:30 پر آئے۔", ["استاد سمیت 12 لوگ 10:30 پر آئے ۔"]),
        ("بچے\u200bباغ \u200cمیں\u200f ہیں۔\u200f\n\u200f\n", ["بچے باغ میں ہیں ۔"]),
        (unicodedata.normalize("NFD", "وہ آج آئے۔"), ["وہ آج آئے ۔"]),
        ("رپورٹ آئی۔پی ٹی آئی نے کہا۔", ["رپورٹ آئی ۔", "پی ٹی آئی نے کہا ۔"]),
        ("اس نے خریدا ٹی وی۔ وہ خوش تھا۔", ["اس نے خریدا ٹی وی ۔", "وہ خوش تھا ۔"]),
        ("1. بچے آئے۔\n۲۔ وہ آیا۔۔۔\nb. *بچے آیا۔", ["1 . بچے آئے ۔", "۲ ۔ وہ آیا ۔۔۔", "b. * بچے آیا ۔"]),
        ("Mr. Ali نے Ph.D. کی۔ dawn.com دیکھیں۔", ["Mr. Ali نے Ph.D. کی ۔", "dawn.com دیکھیں ۔"]),
        ("دل ❤️ہے 👨‍👩‍👧🇵🇰 @ali_k\x1a", ["دل ❤️ ہے 👨‍👩‍👧 🇵🇰 @ ali_k"]),
        (
            "میرا پیارا سکول\nسکول بڑا ہے۔\nباغ ہے۔\nہم خوش ہیں۔",
            ["میرا پیارا سکول", "سکول بڑا ہے ۔", "باغ ہے ۔", "ہم خوش ہیں ۔"],
        ),
        ("بچے باغ میں\nکھیل رہے ہیں۔", ["بچے باغ میں کھیل رہے ہیں ۔"]),
        ("بچے باغ میں ہیں\nوہ سو رہا ہے۔", ["بچے باغ میں ہیں", "وہ سو رہا ہے ۔"]),
    ],
)
def test_urdu(parser, text, expected):
    assert cut(parser.parse(text)) == expected


def test_the_model_sees_folded_spelling_and_the_output_has_the_typed_one(parser):
    words = "وہ میز پر کتاب بھی پڑھ رہی تھی".split()  # noqa: SIM905
    typed = [word.translate(ARABIC).replace("ھ", "ه") for word in words]
    typed[1] = "مےز"
    (clean,) = parser.parse([words])
    (parsed,) = parser.parse([typed])
    assert parsed.forms == typed
    assert [(w.xpos, w.head, w.deprel) for w in parsed.words] == [(w.xpos, w.head, w.deprel) for w in clean.words]
    with pytest.raises(UsageError, match="letter by letter"):
        load_recipe("urdu", ["folding={ab: c}"])


def test_real_text_wrapped_and_from_an_arabic_keyboard(data, parser):
    gold = list(read(data / "urdu-cle/dev.conllu"))[:120]
    text = " ".join(" ".join(sentence.forms) for sentence in gold)
    assert cut(parser.parse(textwrap.fill(text, 72))) == cut(parser.parse(text))
    typed = list(parser.parse([form.translate(ARABIC) for form in sentence.forms] for sentence in gold))
    for sentence, source in zip(typed, gold):
        for word, form in zip(sentence.words, source.forms):
            word.form = form
    assert score_sentences(gold, typed)["las"] > score_sentences(gold, parser.parse(gold))["las"] - 0.3


def joined(text):
    lines = (Line(number, line) for number, line in enumerate(text.split("\n"), 1))
    return [" ".join(line.text for line in run) for run in passages(lines, lambda _: False)]


@pytest.mark.parametrize("width", [30, 72, 120])
def test_wrapped_paragraphs_are_joined_and_headings_are_not(width):
    assert joined(f"A ferry\n{textwrap.fill(STORY, width)}\n\nThe end") == ["A ferry", STORY, "The end"]


@pytest.mark.parametrize(
    "text",
    [
        STORY.replace(". ", ".\n"),
        STORY.replace(". ", "\n"),
        "the dog barks\nthe cat sleeps\nthe owl hoots\nthe bat flies",
        "The dog barks\nThe cat sleeps.",
        HEADLINES,
        f"{HEADLINES}.",
    ],
)
def test_a_sentence_on_each_line_stays_so(text):
    assert joined(text) == text.split("\n")


def test_a_long_title_or_a_narrow_paragraph_does_not_hide_the_wrapping():
    title = "The tale of the old ferry that left the harbour before dawn, as the cook from Riga told it to us"
    assert joined(f"{title}\n{textwrap.fill(STORY, 60)}") == [title, STORY]
    paragraphs = [textwrap.fill(STORY, width) for width in (72, 72, 40, 72)]
    assert joined("\n\n".join(paragraphs)) == [STORY] * 4


def test_wrapped_lines_are_counted_and_chinese_gets_no_space():
    parser = Parser("urdu")
    text = "\n".join(textwrap.wrap("老渡船在天亮以前离开了港口，船上没有人睡过觉，" * 4 + "。", 20))
    assert " " not in "".join(sentence.text() for sentence in parser.parse(text))
    assert parser.left_out == {"line ends that wrap a paragraph": 4}


def test_presentation_forms_are_read_as_letters():
    assert load_recipe("urdu").settings.spelling().fold_all(["ﺑﭽﮯ", "ﮐﮭﯿﻞ", "ﻛﺘﺎﺏ"]) == ["بچے", "کھیل", "کتاب"]


def test_an_ending_is_taken_only_from_the_kind_of_word_that_has_it():
    settings = load_recipe("urdu").settings
    tagged = [[("جو", "PRON"), ("کرے", "VERB"), ("گا", "AUX")], [("سنو", "VERB")], [("لے", "VERB")]]
    hosts = settings.spelling().hosts_in(tagged)
    spelling = settings.spelling([word for sentence in tagged for word, _ in sentence], hosts)
    assert spelling.fold_all(["سنوگے", "جوگی", "لیگی", "لےگی"]) == ["سنو", "جوگی", "لیگی", "لے"]


def test_a_paragraph_of_thousands_of_lines_is_cut_only_after_stops():
    runs = joined(textwrap.fill(" ".join([STORY] * 1200), 61))
    assert len(runs) > 1
    assert " ".join(runs) == " ".join([STORY] * 1200)
    assert all(run.endswith(".") for run in runs)


def test_an_error_names_the_line_where_its_sentence_starts(parser):
    with pytest.raises(DataError, match="<text>:3: this sentence has 2,100 words"):
        list(parser.parse("باغ میں ایک\nبلی ہے۔\n" + "باغ " * 2100))


@pytest.mark.parametrize("unit", ["-", ".", "'", "a-", "a@", "www.", "http://!", "1.", "A.", "اے۔"])
def test_the_tokenizer_takes_linear_time(unit):
    def seconds(text):
        started = time.process_time()
        SimpleTokenizer(["اے"])(text)
        return time.process_time() - started

    assert seconds(unit * 8000) < 10 * seconds("a, " * 8000)
