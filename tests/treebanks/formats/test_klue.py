from treewright.treebanks import (
    parse_sentences,
    read,
    to_text,
)


def test_klue_columns_equal_their_conllu_version(data):
    def rows(name):
        return [
            (s.id, [(w.form, w.lemma, w.xpos, w.head, w.deprel) for w in s.words])
            for s in read(data / "korean-klue" / name)
        ]

    assert rows("test.tsv") == rows("test.conllu")


def test_klue_keeps_a_plus_inside_a_morpheme():
    text = "## k1\tC++을 A+\n1\tC++을\tC++ 을\tSL+JKO\t2\tNP_OBJ\n2\tA+\tA +\tSL+SW\t0\tNP\n\n"
    (only,) = parse_sentences(text, "klue")
    assert (only.id, only.words[1].lemma) == ("k1", "A++")
    assert to_text(parse_sentences(to_text(only, "conllu"))[0], "klue") == text
