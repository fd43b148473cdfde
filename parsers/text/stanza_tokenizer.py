"""Stanza's tokenizers, for a language or from a file."""

from collections.abc import Callable
from pathlib import Path
from pickle import UnpicklingError
from tempfile import TemporaryDirectory
from typing import Any

from ...treebanks.model.sentences import Sentence
from ...treebanks.support.errors import UsageError
from ...treebanks.support.extras import require
from ...treebanks.support.guard import note_input


def stanza_tokenizer(choice: str) -> Callable[[str], list[Sentence]]:
    from ...treebanks import from_stanza

    stanza = require("stanza", "stanza")
    try:
        with TemporaryDirectory() as folder:
            pipeline = stanza.Pipeline(processors="tokenize", logging_level="ERROR", **_options(choice, folder))
    except (OSError, ValueError, KeyError, RuntimeError, EOFError, UnpicklingError) as error:
        raise UsageError(f"Stanza cannot load a tokenizer for '{choice}': {error}") from None
    return lambda text: from_stanza(pipeline(text))


def _options(choice: str, folder: str) -> dict[str, Any]:
    if not choice.endswith(".pt"):
        return {"lang": choice, "download_method": "reuse_resources"}
    note_input(choice)
    Path(folder, "resources.json").write_text("{}")  # Stanza wants its list of models even now; an empty one does
    return {
        "lang": "xx",
        "dir": folder,
        "tokenize_model_path": choice,
        "allow_unknown_language": True,
        "download_method": None,
    }
