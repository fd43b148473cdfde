"""An Alpino sentence without an id of its own is named by its file."""

import pytest

from treewright.converters import Converter
from treewright.converters.packs.loading import parse_pack
from treewright.treebanks import copy, read

SENTENCE = '<alpino_ds><node cat="top" rel="top"><node begin="0" word="Ja" pt="tsw" rel="--"/></node>{}</alpino_ds>'


@pytest.mark.parametrize("name", ["all.export", "all.discbracket", "all.ptb"])
def test_the_ids_are_the_same_by_way_of_another_format(file, tmp_path, name):
    contents = {"a/6.xml": "", "b/6.xml": "", "7.xml": '<sentence sentid="own"/>'}
    files = [file(path, SENTENCE.format(sentence)) for path, sentence in contents.items()]
    copy(files, tmp_path / name)
    converter = Converter(parse_pack({"pack": "name: bare"}))
    for source in files, tmp_path / name:
        assert [sentence.id for sentence in converter.convert_all(read(source))] == ["6-1", "6-2", "own"]
