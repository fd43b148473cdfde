"""The official validator's verdict on one sentence."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from ....converters.tools.ud.validator import find_program, run_validator
from ....treebanks import Sentence, UsageError, to_text
from ....treebanks.model.sentences import UNSET
from ..editing.digests import digest_of
from ..messages import Fault, Verdict
from ..work.labels import Labels
from .jobs import Job

_UD_FILE = re.compile(r"([a-z]{2,3})_[a-z0-9]+-ud-")  # as in en_ewt-ud-dev.conllu
_WITH_A_LANGUAGE, _WITHOUT = 5, 3  # levels
_OF_A_WHOLE_TREEBANK = "edeps-identical-to-basic-trees"  # a test that most single sentences fail


class Validator:
    """Without a language, it is taken from a file that is named as in a release, or else only UD's own rules count."""

    def __init__(self, language: str | None, file: Path) -> None:
        if language is not None and not re.fullmatch("[a-z]{2,3}", language):
            raise UsageError("--language takes UD's code for the language, such as en or ur")
        self._is_asked_for = language is not None
        named = _UD_FILE.match(file.name)
        self._language = language or (named[1] if named else "")
        self._program = ""
        with suppress(UsageError):
            self._program = find_program()
        if language and not self._program:
            find_program()
        self._job = Job(_faults_in, partial(ThreadPoolExecutor, 1))

    def runs_on(self, labels: Labels) -> bool:
        return bool(self._program) and (self._is_asked_for or labels.is_universal)

    def described(self, labels: Labels) -> str:
        if not self._program:
            return "The UD validator is not installed (pip install udtools)."
        if not self.runs_on(labels):
            return "The UD validator does not run, since these are not UD's relations."
        if self._language:
            return f"The UD validator checks each whole tree, at level {_WITH_A_LANGUAGE} for '{self._language}'."
        return f"The UD validator checks each whole tree, at level {_WITHOUT}. With --language, it checks all levels."

    def verdict(self, sentence: Sentence, labels: Labels) -> Verdict | None:
        seen = digest_of(sentence)
        is_tagged = self._is_asked_for or any(word.upos != UNSET for word in sentence.words)
        if not (is_tagged and self.runs_on(labels)):
            return Verdict(seen, [])
        faults = self._job.result(seen, lambda: (self._program, self._language, to_text(sentence, "conllu")))
        return None if faults is None else Verdict(seen, faults)

    def close(self) -> None:
        self._job.close()


@lru_cache(maxsize=256)
def _faults_in(program: str, language: str, text: str) -> list[Fault]:
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "0")
        copy.write_bytes(text.encode())
        run = run_validator(program, [copy], language or "ud", _WITH_A_LANGUAGE if language else _WITHOUT)
    rows = {number: line.partition("\t")[0] for number, line in enumerate(text.split("\n"), 1) if line[:1].isdigit()}
    incidents = (own for own in run.incidents if own.test != _OF_A_WHOLE_TREEBANK)
    faults = [Fault(rows.get(own.line, ""), own.test, own.message, own.is_warning) for own in incidents]
    if run.crash:
        faults.append(Fault("", "validator-stopped", f"The validator did not finish ({run.crash})."))
    return faults
