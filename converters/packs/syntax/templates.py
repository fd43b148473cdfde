"""Values with braces to be filled in, such as "{verb.lemma}ing"."""

from string import Formatter

from ....treebanks.support.yamlfile import place_of


def pieces_of(template: str) -> list[tuple[str, str | None]]:
    """Each piece of text, with all that stands in the braces after it, if any follow."""
    try:
        pieces = list(Formatter().parse(template))
    except ValueError:
        place_of(template).fail(f"'{template}' has an unpaired brace; a brace that is meant as such is written twice")
    return [
        (text, None if name is None else _rejoined(name, conversion, style)) for text, name, style, conversion in pieces
    ]


def _rejoined(name: str, conversion: str | None, style: str | None) -> str:
    """Python cuts at ! and :, which mean nothing here. A column of CoNLL-U Plus has a colon in its name."""
    if conversion:
        name += f"!{conversion}"
    return f"{name}:{style}" if style else name
