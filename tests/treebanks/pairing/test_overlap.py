import json

from helpers import arcs, sentence
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.treebanks import Sentence, Word, to_text
from treewright.treebanks.pairing.overlap import Overlap
from treewright.treebanks.pairing.shared import same_text


def flat(text):
    """Sentences between bars, each hanging on its first word."""
    return [
        Sentence([Word(i, form, head=int(i > 1), deprel="dep") for i, form in enumerate(part.split(), 1)])
        for part in text.split("|")
        if part.split()
    ]


def pieces(ours, theirs):
    overlap = Overlap(flat(ours), flat(theirs))
    return " ".join(
        "+".join(overlap.ours.letters[i] for i in piece.ours) + ("=" if piece.is_same else "~") + str(piece.theirs[0])
        for piece in overlap.pieces
    )


def test_words_and_sentences_may_be_cut_differently():
    assert pieces("the owl s hunt | and sleep", "the owls hunt and | sleep") == "the=0 owl+s=1 hunt=2 and=3 sleep=4"


def test_order_gaps_and_spelling_may_differ():
    ours = "the herons waited by the weir | nothing like it | the kestrel hovered over the grey field"
    theirs = "the kestrel hovered over the gray field | the herons waited quietly by the weir"
    assert pieces(ours, theirs) == (
        "the=7 herons=8 waited=9 by=11 the=12 weir=13 the=0 kestrel=1 hovered=2 over=3 the=4 grey~5 field=6"
    )


def test_a_common_phrase_is_no_shared_sentence():
    assert pieces("on the following morning a b c d e f", "g h i j k l on the following morning m") == ""


def test_ids_tell_equal_sentences_apart():
    ours, theirs = flat("yes | yes"), flat("yes | yes")
    for item, name in zip(ours + theirs, "abba"):
        item.comments = [f"# sent_id = {name}"]
    assert [piece.theirs[0] for piece in Overlap(ours, theirs).pieces] == [1, 0]


def test_a_word_whose_head_goes_gets_the_next_one_up():
    whole = sentence("several/DET/2/det herons/NOUN/3/nsubj waited/VERB/0/root there/ADV/3/advmod patiently/ADV/3/dep")
    ours, _ = same_text([whole], flat("several waited there patiently"))
    assert arcs(ours[0]) == "several/2/det waited/0/root there/2/advmod patiently/2/dep"


TEXTS = st.lists(st.sampled_from(["a", "b", "ab", "ba", "|", "abracadabra", "brambleberries"]), max_size=25).map(
    " ".join
)


@settings(max_examples=150)
@given(TEXTS, TEXTS)
def test_what_is_shared_has_one_text(first, second):
    ours, theirs = same_text(flat(first), flat(second))
    assert "".join(form for s in ours for form in s.forms) == "".join(form for s in theirs for form in s.forms)
    assert same_text(flat(first), flat(first))[0] == flat(first)


def test_score_on_the_shared_part(cli, file):
    gold = file("gold.conllu", "".join(map(to_text, flat("the herons waited | only in the gold file | owls hunt"))))
    system = file("system.conllu", "".join(map(to_text, flat("owls hunt | the herons waited"))))
    assert "--shared" in cli("score", gold, system, status=1).stderr
    result = json.loads(cli("score", gold, system, "--shared", "--json").stdout)
    assert result["las"] == 100
    assert result["shared"]["gold"] == {"shared_words": 5, "words": 10, "shared_sentences": 2, "sentences": 3}
    other = file("other.conllu", to_text(flat("something else")[0]))
    assert "shares no text" in cli("score", gold, other, "--shared", status=1).stderr
