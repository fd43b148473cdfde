"""A sentence's comments, as they follow changes to its words."""

from collections.abc import Sequence

from ..sentences import Sentence, comment_key, comment_values

_OF_THE_WHOLE_TEXT = ("text", "translit")  # with text_en and the like


def with_new_text(sentence: Sentence, before: Sentence) -> list[str]:
    """A sentence without `# text` gets none. Where the old text had unusual spaces after a token, they stay."""
    if "text" not in sentence.metadata:
        return sentence.comments
    tokens = sentence.tokens
    gaps = gaps_between([token.form for token in before.tokens], before.metadata.get("text", "")) or []
    if len(gaps) != len(tokens):
        return with_comment(sentence.comments, "text", sentence.text())
    pieces = [token.form + (gap or " ") if token.space_after else token.form for token, gap in zip(tokens, gaps)]
    return with_comment(sentence.comments, "text", "".join(pieces).rstrip())


def gaps_between(forms: Sequence[str], text: str) -> list[str] | None:
    """The white space after each form; None if they do not spell the text."""
    gaps = []
    for form in forms:
        if not text.startswith(form):
            return None
        after = text.removeprefix(form)
        text = after.lstrip()
        gaps.append(after.removesuffix(text))
    return None if text else gaps


def with_comment(comments: list[str], key: str, value: str | None) -> list[str]:
    return with_lines(comments, key, [] if value is None else [f"# {key} = {value}"])


def with_lines(comments: list[str], key: str, lines: Sequence[str]) -> list[str]:
    """These in the place of those with this key. New ones come last, unless they start a document or a paragraph."""
    places = [place for place, comment in enumerate(comments) if comment_key(comment) == key]
    kept = [comment for comment in comments if comment_key(comment) != key]
    if places:
        place = places[0]
    elif starts(key, "newdoc"):
        place = sum(comment_key(comment).startswith("global.") for comment in kept[:1])
    elif starts(key, "newpar"):
        place = next((place for place, comment in enumerate(kept) if comment_key(comment) == "sent_id"), len(kept))
    else:
        place = len(kept)
    return [*kept[:place], *lines, *kept[place:]]


def starts(key: str, unit: str) -> bool:
    """Whether it is the key of `# newdoc` or `# newpar`, with or without an id."""
    return key in (unit, f"{unit} id")


def joined_comments(first: list[str], second: list[str]) -> list[str]:
    """Those of two sentences that become one. It keeps the first's id, and translations run on."""
    joined = list(first)
    values = comment_values(first)
    for comment in second:
        key = comment_key(comment)
        if key in values and key.partition("_")[0] in _OF_THE_WHOLE_TEXT:
            joined = with_comment(joined, key, f"{values[key]} {comment_values([comment]).get(key, '')}")
        elif comment not in first and key != "sent_id" and not starts(key, "newdoc") and not starts(key, "newpar"):
            joined.append(comment)
    return joined


def headings_of(comments: list[str]) -> list[str]:
    """Those that speak of the file, the document or the paragraph that starts here."""
    return [comment for comment in comments if _unit_of(comment)]


def under_headings(comments: list[str], headings: list[str]) -> list[str]:
    """With the headings of the sentence before, but for those whose document or paragraph ends there."""
    keys = set(map(comment_key, comments))
    ended = {"newpar"} if any(starts(key, "newpar") for key in keys) else set()
    if any(starts(key, "newdoc") for key in keys):
        ended = {"newdoc", "newpar"}
    return [*(line for line in headings if _unit_of(line) not in ended and comment_key(line) not in keys), *comments]


def _unit_of(comment: str) -> str:
    key = comment_key(comment)
    if key.startswith("global."):
        return "file"
    if starts(key, "newdoc") or key.startswith("meta::"):  # as GUM describes its documents
        return "newdoc"
    return "newpar" if starts(key, "newpar") else ""
