"""The commands and examples in the docs are run as they stand."""

import re
import shlex

from helpers import ROOT


def blocks(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(r"(?ms)^```(\w+)([^\n]*)\n(.*?)^```", text)


def test_the_tutorial(cli, tmp_path):
    commands = 0
    for language, options, body in blocks("tutorial.md"):
        if language == "console":
            for step in body.split("$ treewright ")[1:]:
                command, *shown = step.splitlines()
                done = cli(*shlex.split(command), status=int("status=1" in options))
                output = " ".join((done.stdout + done.stderr).split())
                assert [line for line in shown if line != "..." and " ".join(line.split()) not in output] == [], output
                commands += 1
        else:
            path = tmp_path / re.search(r'title="(.+)"', options)[1]
            lines = path.read_text(encoding="utf-8").splitlines(keepends=True) if path.exists() else []
            kept = lines if "append" in options else lines[:-1] if "last-line" in options else []
            path.write_text("".join(kept) + body, encoding="utf-8")
    assert commands > 15


def test_the_python_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    code = [body for language, _, body in blocks("python.md") if language == "python"]
    exec("\n".join(code), {"__name__": "__main__"})
    assert (tmp_path / "report.html").exists()


def test_the_pack_that_edits_a_treebank(cli, file):
    for _, options, body in blocks("rules.md"):
        if title := re.search(r'title="(.+)"', options):
            file(title[1], body)
    words = "Those/DET/2/det/Number=Plur 1980s/NOUN/3/nsubj/Number=Sing end/VERB/0/root"
    example = f'{{sentence: "{words}", has: [1.misc.Check=noun-is-Sing, 2.misc.Decade=1980]}}'
    file("more/pack.yaml", "name: more\nformat: 2\nextends: ../edits\n")
    file("more/tags.yaml", f"- {{word: {{form: end}}, set: {{lemma: end}}, examples: [{example}]}}\n")
    assert "2 examples, no errors" in cli("rules", "check", "more").stderr
