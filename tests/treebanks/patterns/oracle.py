"""A slow and obvious matcher, written from docs/rules.md. It tries every way to give the nodes different words."""

import re
from itertools import permutations


def items_of(column):
    return {} if column == "_" else dict(item.partition("=")[::2] for item in column.split("|"))


def comments_of(sentence):
    return {line[2:].partition(" = ")[0]: line.partition(" = ")[2] for line in sentence.comments}


def field(sentence, word, name):
    if name.startswith("misc."):
        return items_of(word.misc).get(name[5:])
    if name.startswith("comment."):
        return comments_of(sentence).get(name[8:])
    if name[0].isupper():
        return items_of(word.feats).get(name)
    value = getattr(word, "deprel" if name == "relation" else name)
    return None if value == "_" else value


def has_item(items, wanted, several):
    name, _, value = wanted.partition("=")
    return name in items and (not value or value in (items[name].split(",") if several else [items[name]]))


def word_test(sentence, word, key, value):
    if key == "tag":
        return value == (word.upos if word.xpos == "_" else word.xpos)
    if key == "relation":
        return value in (word.deprel, word.deprel.partition(":")[0])
    if key in ("starts", "ends"):
        return getattr(word.form, f"{key}with")(value)
    if key == "feature":
        return has_item(items_of(word.feats), value, several=True)
    if key in ("misc", "comment"):
        return has_item(items_of(word.misc) if key == "misc" else comments_of(sentence), value, several=False)
    return getattr(word, key) == value


def link(sentence, word, key, other):
    above, head = [], word.head
    while head:
        above.append(head)
        head = sentence.words[head - 1].head
    family = [own.id for own in sentence.words if word.head and word.head in (own.id, own.head)]
    return {
        "head": word.head == other.id,
        "under": other.id in above,
        "before": word.id < other.id,
        "after": word.id > other.id,
        "just-before": word.id + 1 == other.id,
        "just-after": word.id - 1 == other.id,
        "sister": other.id in family,
        "next-sister": [id for id in family if id > word.id][:1] == [other.id],
        "previous-sister": [id for id in family if id < word.id][-1:] == [other.id],
    }[key]


LINKS = ["head", "under", "before", "after", "just-before", "just-after", "sister", "next-sister", "previous-sister"]


def outcomes(sentence, word, conditions, words):
    """Of each condition by itself."""
    for key, value in conditions.items():
        if key in LINKS:
            yield link(sentence, word, key, words[value])
        elif key == "matches":
            for name, pattern in value.items():
                own = field(sentence, word, name)
                yield own is not None and bool(re.fullmatch(pattern, own))
        elif key in ("same", "differs"):
            for name, other in value.items():
                node, _, their_name = other.partition(".")
                ours, theirs = field(sentence, word, name), field(sentence, words[node], their_name or name)
                are_set = ours is not None and theirs is not None
                yield are_set and bool(set(ours.split(",")) & set(theirs.split(","))) == (key == "same")
        elif key not in ("not", "pick"):
            yield any(word_test(sentence, word, key, one) for one in value)


def bindings(sentence, nodes, known):
    new = [name for name in nodes if name not in known]
    for chosen in permutations([word for word in sentence.words if word not in known.values()], len(new)):
        words = known | dict(zip(new, chosen))
        if all(
            all(outcomes(sentence, words[name], node, words))
            and not any(outcomes(sentence, words[name], node.get("not", {}), words))
            for name, node in nodes.items()
        ):
            yield words


def matches(sentence, nodes, unless):
    """For each word that the first node can have, the first way to complete the pattern."""

    def order(words):
        return [-words[name].id if node.get("pick") == "last" else words[name].id for name, node in nodes.items()]

    found = {}
    for words in sorted(bindings(sentence, nodes, {}), key=order):
        if not any(next(bindings(sentence, exception, words), None) for exception in unless):
            ids = [words[name].id for name in nodes]
            found.setdefault(ids[0], ids)
    return list(found.values())
