import pytest

from treewright.converters.packs.excerpts import Excerpt, with_items


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name: x  # mine", "name: x  # mine\nrelations: [b, c]\n"),
        ("relations: []  # é\nname: x\n", "relations: [b, c]  # é\nname: x\n"),
        ("relations: [a,\n  z, ]\n", "relations: [a,\n  z, b, c, ]\n"),
        ("relations: a\n", "relations: [a, b, c]\n"),
        ("relations:\n  - a  # first\nname: x\n", "relations:\n  - a  # first\n  - b\n  - c\nname: x\n"),
        ("relations:\n- a", "relations:\n- a\n- b\n- c"),
    ],
)
def test_labels_are_declared_in_a_file_as_it_is_typed(before, after):
    assert with_items(before, "relations", ["b", "c"]) == after


def test_a_rule_under_a_comment_is_added_after_the_others():
    assert Excerpt("b", "# why\n- name: b\n").added_to("  - name: a\n") == "  - name: a\n\n  # why\n  - name: b\n"
