"""The quick look at a block may only vouch for what the reader, the checks and the writer would pass unchanged."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treewright.treebanks import DataError
from treewright.treebanks.files.reading import read_blocks
from treewright.treebanks.formats import conll
from treewright.treebanks.formats.soundness import is_surely_sound
from treewright.treebanks.model.checks import attachment_problem, row_problems

SOUND = """# sent_id = s1
1-2 It's _ _ _ _ _ _ _ _
1 It it PRON _ _ 4 nsubj 4:nsubj _
2 's be AUX _ _ 4 cop 1:dep|4:cop _
3-4 a'cat _ _ _ Typo=Yes _ _ _ SpaceAfter=No
3 a a DET _ _ _ _ _ _
4 cat cat NOUN _ _ 0 root 0:root _"""
ROWS = [line.split(" ") for line in SOUND.split("\n")[1:]]
CELLS = [
    *["", "_", " ", "a ", " a", "a b", "a\tb", "a\nb", "a\t", '""""', "#", "# a", "\xa0", "²"],
    *["0", "1", "2", "3", "4", "5", "04", "1-2", "1-3", "2-3", "3-3", "3-5", "1.1", "2.1"],
    *["0:root", "1:a", "2:a", "4:a", "5:a", "4:", "4::a", "4:a b", "4:a|", "4:a|5:b", "_:a", "1.1:a"],
]


def block(rows, comments="# sent_id = s1\n"):
    return comments + "\n".join(map("\t".join, rows))


def is_sound(text):
    try:
        (sentence,) = conll.parse(text)
    except DataError:
        return False
    faults = attachment_problem(sentence, several_roots=False) or any(row_problems(sentence))
    return not faults and conll.to_text(sentence) == text + "\n\n"


def test_no_wrong_cell_is_vouched_for():
    assert is_surely_sound(block(ROWS))
    for row, columns in enumerate(ROWS):
        for column in range(len(columns)):
            for cell in CELLS:
                changed = [*columns[:column], cell, *columns[column + 1 :]]
                text = block([*ROWS[:row], changed, *ROWS[row + 1 :]])
                assert is_sound(text) or not is_surely_sound(text), text


@settings(max_examples=500)
@given(st.data())
def test_no_spoilt_block_is_vouched_for(data):
    text = block(ROWS)
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 30))
        text = text[:start] + data.draw(st.sampled_from([*CELLS, "\t", "\n"])) + text[end:]
    assert not is_surely_sound(text) or is_sound(text)


@pytest.mark.parametrize("comments", [" # a\n", "# a\t\n", "# a\n\n# b\n"])
def test_comments_that_reading_tidies_are_not_vouched_for(comments):
    assert not is_surely_sound(block(ROWS, comments))


def test_nearly_all_real_sentences_are_vouched_for(data):
    texts = [found.text for found in read_blocks(data / "english-ewt-2.16/dev.conllu")]
    vouched = list(filter(is_surely_sound, texts))
    assert len(vouched) > 0.98 * len(texts)
    assert all(map(is_sound, vouched))
