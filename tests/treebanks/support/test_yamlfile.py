import pytest

from treewright.treebanks import DataError
from treewright.treebanks.support import yamlfile

LISTS = dict[str, list[str]]


def test_an_alias_gives_the_values_and_the_lines_of_its_anchor():
    lists = yamlfile.parse("first: &same\n  - a\n  - b\nsecond: *same\n", LISTS)
    assert lists == {"first": ["a", "b"], "second": ["a", "b"]}
    assert [value.place.line for value in lists["second"]] == [2, 3]


def repeated(values, times):
    return f"all: &all [{', '.join('a' * values)}]\n" + "".join(f"key{i}: *all\n" for i in range(times))


def test_aliases_may_expand_up_to_the_limit():
    assert sum(map(len, yamlfile.parse(repeated(1000, 59), LISTS).values())) == 60_000
    with pytest.raises(DataError, match="passes the limit"):
        yamlfile.parse(repeated(1000, 1000), LISTS)
