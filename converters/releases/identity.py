"""What makes two sentences the same text, and which part an earlier release gave each."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...treebanks.model.sentences import Sentence, comparable

TRAIN, DEV, TEST = PARTS = ("train", "dev", "test")
_KEY_BYTES = 10


class Identity(NamedTuple):
    """The keys are digests of the letters, so they stay if the words are cut or spaced otherwise."""

    id: str | None
    keys: tuple[bytes, ...]  # of its words and, where they spell something else, of its tokens


def _key(forms: Iterable[str]) -> bytes:
    letters = comparable("".join("".join(forms).split()))
    return hashlib.blake2b(letters.encode(errors="surrogatepass"), digest_size=_KEY_BYTES).digest()


def identity_of(sentence: Sentence) -> Identity:
    keys = [_key(sentence.forms)]
    if sentence.extra_rows:
        keys.append(_key(token.form for token in sentence.tokens))
    return Identity(sentence.id, tuple(dict.fromkeys(keys)))


class Placings:
    """The parts of the sentences that were released before. Of two placings of one text, the later holds."""

    def __init__(self, placed: Iterable[tuple[Identity, str]], now: Sequence[Identity]) -> None:
        self._keys_now = {key for identity in now for key in identity.keys}
        self._by_text: dict[bytes, str] = {}
        self._by_text_and_id: dict[tuple[bytes, str | None], str] = {}  # a published split may have a text twice
        self._respelled: dict[str | None, str] = {}  # by id, those whose text is gone
        for identity, part in placed:
            for key in identity.keys:
                self._by_text[key] = part
                self._by_text_and_id[key, identity.id] = part
            if identity.id and self.is_gone(identity):
                self._respelled[identity.id] = part

    def is_gone(self, identity: Identity) -> bool:
        return self._keys_now.isdisjoint(identity.keys)

    def by_words(self, identity: Identity) -> str | None:
        for key in identity.keys:
            if key in self._by_text:
                return self._by_text_and_id.get((key, identity.id), self._by_text[key])
        return None

    def by_id(self, identity: Identity) -> str | None:
        """For a sentence in which a word was mended."""
        return self._respelled.get(identity.id)
