"""What all schemes share: the spelling of labels inside labels, and the count of what decoding had to mend."""

import re
from collections import Counter
from functools import lru_cache

Repairs = Counter[str]


@lru_cache(maxsize=1 << 14)
def escape(label: str, special: str) -> str:
    """Percent escapes, as in addresses, for the characters that a scheme gives a meaning."""
    return re.sub(f"[%{special}]", lambda match: f"%{ord(match[0]):02X}", label)


def unescape(label: str) -> str:
    return re.sub("%([0-7][0-9A-F])", lambda match: chr(int(match[1], 16)), label) if "%" in label else label
