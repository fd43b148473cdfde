"""Which rule is the cause, when two packs treat a word differently."""

from collections.abc import Iterable
from typing import Any

from ...packs.loading import Pack
from ...provenance import Origin
from ..listing import described, plain, rules_of

INDIRECT = "(indirect)"
_NO_CONTENT = ("why", "examples", "before", "after")


def _content(origin: Origin, rule: Any) -> str:
    said = {key: value for key, value in plain(rule).items() if key not in _NO_CONTENT}
    return repr((origin.name if origin.stage == "heads" else origin.stage, said))


class _Rules:
    """One pack's, by what they say. None is the pack that does nothing."""

    def __init__(self, pack: Pack | None) -> None:
        rules = rules_of(pack) if pack else {}
        self._contents = {origin: _content(origin, rule) for origin, rule in rules.items()}
        self.contents = set(self._contents.values())

    def by_content(self, origins: Iterable[Origin]) -> dict[str, Origin]:
        return {self._contents.get(origin, origin.name): origin for origin in origins}


class Blame:
    """Rules are compared by what they say, so that one that only moved down its file is not blamed."""

    def __init__(self, old: Pack | None, new: Pack) -> None:
        self._old = _Rules(old)
        self._new = _Rules(new)
        self._described: dict[Origin, str] = {}

    def among(self, old: Iterable[Origin], new: Iterable[Origin]) -> str:
        """The first rule that only one pack has. If there is none, the first that touched the word in only one."""
        before = self._old.by_content(old)
        after = self._new.by_content(new)
        suspects = [("", origin, key, self._old) for key, origin in after.items() if key not in before]
        suspects += [("no longer ", origin, key, self._new) for key, origin in before.items() if key not in after]
        for prefix, origin, content, other_pack in suspects:
            if origin.line and content not in other_pack.contents:
                return prefix + self._describe(origin)
        return suspects[0][0] + self._describe(suspects[0][1]) if suspects else INDIRECT

    def _describe(self, origin: Origin) -> str:
        if origin not in self._described:
            self._described[origin] = described(origin)
        return self._described[origin]
