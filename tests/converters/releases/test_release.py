"""The folder of a release. Most tests scale UD's sizes down, and go without the validator."""

import pytest
from helpers import rows

from treewright.converters import release
from treewright.converters.releases import outcome, releasing, splitting
from treewright.treebanks import DataError, UsageError, read, to_text


@pytest.fixture(autouse=True)
def small(monkeypatch):
    """A test part has 100 words, and a treebank is split from 200 and large from 1,100."""

    def no_validator():
        raise UsageError("the UD validator is not installed")

    monkeypatch.setattr(releasing, "find_program", no_validator)
    monkeypatch.setattr(splitting, "_LARGE", 1100)
    for module in splitting, outcome:
        monkeypatch.setattr(module, "LEAST_TEST", 100)
        monkeypatch.setattr(module, "LEAST_TO_SPLIT", 200)


def text_of(numbers, document=0, misc="_", verb=lambda number: f"w{number}"):
    """Sentences of two words. With `document`, so many of them make one."""
    blocks = []
    for number in numbers:
        start = f"# newdoc id = d{number}\n" if document and number % document == 0 else ""
        blocks.append(
            f"{start}# sent_id = s{number}\n# text = we {verb(number)}\n1\twe\twe\tPRON\t_\t_\t2\tnsubj\t_\t{misc}\n"
            f"2\t{verb(number)}\tgo\tVERB\t_\t_\t0\troot\t_\t_\n\n"
        )
    return "".join(blocks)


@pytest.fixture
def run(file, tmp_path):
    def run(text, **options):
        return release(file("all.conllu", text), "en", "Own", tmp_path / "ud", **options)

    return run


def parts_of(result):
    return {int(item.id[1:]): name for name, part in result.parts.items() for item in read(part.file)}


def sizes(result):
    return {name: part.words for name, part in result.parts.items()}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("sentences", "wanted"),
    [
        (99, {"test": 198}),
        (100, {"train": 90, "dev": 10, "test": 100}),
        (350, {"train": 540, "dev": 60, "test": 100}),
        (600, {"train": 960, "dev": 120, "test": 120}),
    ],
)
def test_the_sizes_follow_the_guidelines(run, sentences, wanted):
    result = run(text_of(range(sentences)))
    assert sizes(result) == wanted
    assert result.parts["test"].file.name == "en_own-ud-test.conllu"
    assert sorted(parts_of(result)) == list(range(sentences))


def test_documents_stay_whole_and_no_text_is_in_two_parts(run):
    parts = parts_of(run(text_of(range(400), 10, verb=lambda number: f"w{number % 200}")))
    assert set(parts.values()) == {"train", "dev", "test"}
    assert all(parts[number] == parts[number % 200 // 10 * 10] for number in parts)


@pytest.mark.parametrize(("document", "verb"), [(400, str), (40, lambda number: str(number % 40 and number))])
def test_documents_that_cannot_give_the_sizes_are_cut(run, document, verb):
    result = run(text_of(range(400), document, verb=verb))
    assert sizes(result)["test"] == 100
    assert "had to be cut" in result.summary()
    assert len({(verb(number), part) for number, part in parts_of(result).items()}) == len(set(map(verb, range(400))))


def test_the_seed_decides(file, tmp_path):
    source = file("a.conllu", text_of(range(300), 5))
    first, again, other = (
        parts_of(release(source, "en", "X", tmp_path / name, seed=seed)) for name, seed in zip("abc", [1, 1, 2])
    )
    assert first == again != other


@pytest.mark.parametrize("names", [("x-train.conllu", "x-test.conllu"), ("train/a.conllu", "testing/a.conllu")])
def test_a_published_split_is_kept(file, tmp_path, names):
    files = [file(f"in/{name}", text_of(numbers)) for name, numbers in zip(names, [range(3), range(3, 200)])]
    assert sizes(release(tmp_path / "in", "en", "X", tmp_path / "a")) == {"train": 6, "test": 394}
    assert sizes(release([], "en", "X", tmp_path / "b", dev=files[0], test=files[1])) == {"dev": 6, "test": 394}
    assert sizes(release(files[0], "en", "X", tmp_path / "c")) == {"test": 6}


def test_sentences_stay_in_their_parts(run):
    before = parts_of(run(text_of(range(300))))
    renamed = text_of(reversed(range(700))).replace("sent_id = s", "sent_id = t").replace("nsubj", "obj")
    grown = run(renamed, seed=7)
    assert parts_of(grown).items() > before.items()
    assert all(100 < sizes(grown)[part] <= 140 for part in ("dev", "test"))
    respelled = renamed.replace("we", "I")
    assert parts_of(run(respelled, seed=8)).items() > before.items()


def test_a_sentence_that_comes_back_finds_its_part(run):
    before = parts_of(run(text_of(range(300))))
    assert "299 sentences in the folder are no longer" in run(text_of([0])).summary()
    assert parts_of(run(text_of(range(300)), seed=5)) == before


def test_a_new_sentence_joins_its_document(run):
    before = parts_of(run(text_of([number for number in range(400) if number % 10 != 5], 10)))
    assert all(part == before[number // 10 * 10] for number, part in parts_of(run(text_of(range(400), 10))).items())


def test_working_marks_leave(run):
    result = run(text_of([1], misc="Rules=a,b|Gloss=x|Confidence=0.5|Check=y"), drop="Check")
    assert result.parts["test"].file.read_text() == text_of([1], misc="Gloss=x")


def test_a_second_run_changes_nothing(run, tmp_path):
    run(text_of(range(150)))
    assert "=== Machine-readable metadata (DO NOT REMOVE!)" in (tmp_path / "ud/README.md").read_text()
    (tmp_path / "ud/README.md").rename(tmp_path / "ud/README.txt")
    (tmp_path / "ud/LICENSE.txt").write_text("Mine")
    before = contents(tmp_path / "ud")
    run(text_of(range(150)))
    release(tmp_path, "en", "Own", tmp_path / "ud")
    assert contents(tmp_path / "ud") == before


def test_an_edit_in_the_folder_is_never_lost(run, tmp_path):
    source = text_of(range(5))
    edited = source.replace("PRON", "NOUN", 1)
    data = run(source).parts["test"].file
    data.write_text(edited)
    for _ in range(2):  # before and after the folder has been its own input
        with pytest.raises(DataError, match=r"test\.conllu:3: this file was edited"):
            run(source)
        release(tmp_path / "ud", "en", "Own", tmp_path / "ud")
        assert data.read_text() == edited
    run(source, replace=True)
    assert data.read_text() == source
    assert edited.encode() in contents(tmp_path / "ud/not-to-release").values()


def test_an_edit_that_the_input_has_too_is_no_obstacle_nor_are_other_line_ends(run):
    data = run(text_of([1])).parts["test"].file
    data.write_text(text_of([1, 2]))
    run(text_of([1, 2]))
    data.write_bytes(text_of([1, 2]).replace("\n", "\r\n").encode())
    assert sizes(run(text_of([1, 2, 3]))) == {"test": 6}


def test_bad_input_leaves_the_folder_as_it_was(run, file, tmp_path):
    run(text_of([1]))
    before = contents(tmp_path / "ud")
    with pytest.raises(DataError, match="cycle"):
        run(text_of([2]).replace("0\troot", "1\troot"))
    with pytest.raises(DataError, match="no sentence"):
        run("")
    with pytest.raises(DataError, match="has already come from"):
        release([file("a.conllu", text_of([1]))] * 2, "en", "Own", tmp_path / "ud")
    for language, name, problem in [("English", "Own", "code"), ("en", "../x", "name"), ("en", "Other", "second")]:
        with pytest.raises(UsageError, match=problem):
            release(tmp_path / "a.conllu", language, name, tmp_path / "ud")
    assert contents(tmp_path / "ud") == before


def test_an_input_is_not_replaced_through_a_link(run, tmp_path):
    (tmp_path / "ud").mkdir()
    (tmp_path / "ud/en_own-ud-test.conllu").symlink_to(tmp_path / "all.conllu")
    with pytest.raises(UsageError, match="would replace an input"):
        run(text_of([1], misc="Rules=a"))


def test_the_command_gives_the_verdict_and_the_unregistered_labels(cli, file):
    item = rows("""
        1 Go go VERB _ _ 0 root 0:root _
        2 zonk zonk ADP _ _ 3 case 3:case _
        3 home home NOUN _ _ 1 obl 1:obl:zonk Rules=a
    """)
    done = cli("release", file("a.conllu", to_text(item)), "--language", "en", "--name", "X", "-o", "ud", status=1)
    assert "  obl:zonk (1)\n" in done.stdout
    assert "FAILED: errors 1," in done.stdout
    assert "sent_id (1), text (1)" in done.stderr


def test_a_further_column_is_named_unless_it_is_dropped(run):
    text = "# global.columns = ID FORM HEAD DEPREL MY:MWE\n1\tgo\t0\troot\t*\n"
    assert "--drop MY:MWE" in run(text).summary()
    assert "--drop MY:MWE" not in run(text, drop=["MY:MWE"]).summary()
