"""The audit's findings as a queue, from which each goes once its word is corrected or it is dismissed."""

from dataclasses import dataclass
from functools import partial

from ....converters.corrections.entries import Correction
from ....converters.tools.listing import described
from ....evaluation.audit import findings as audit
from ....treebanks import DataError, Sentence
from ....treebanks.model.sentences import UNSET
from ....treebanks.model.values import Features
from .. import messages
from ..disk import digest
from ..editing.digests import replaced_by
from ..work.corrected import CorrectedSentence, CorrectedSource
from ..work.labels import NOUNS
from .snapshots import Snapshot

_TOP = 200
_CHECK = "check "
_DOUBTED = {"tag": ("upos", "xpos"), "lemma": ("lemma",), "features": ("feats",)}


@dataclass
class Found:
    """`is_open` holds for as long as its sentence has this entry."""

    finding: messages.Finding
    annotation: str
    entry: Correction | None
    is_open: bool = True


def _annotation(sentence: Sentence, word: int, kind: str) -> str:
    """What a finding is about."""
    columns = () if kind.startswith(_CHECK) else _DOUBTED.get(kind, ("head", "deprel"))
    own = sentence.words[word - 1 : word]
    return digest([sentence.forms, [getattr(one, column) for one in own for column in columns]])


def _is_dismissed(entry: Correction, word: int, kind: str) -> bool:
    return any((own.word, own.kind) == (word, kind) for own in entry.dismissed)


def audit_of(snapshot: Snapshot) -> list[Found]:
    from ....evaluation.audit.arcs import NO_REASON
    from ....evaluation.audit.ranking import audit_treebank

    work = snapshot.work()
    sentences = list(work.each())
    checks = [
        audit.Doubt(1.0, "check", number, own.word, partial(audit.Account, own.name, [own.name, own.why], rules=rules))
        for number, sentence in enumerate(sentences)
        for own in work.reports(sentence)
        for rules in [(described(own.origin),)]
    ]
    dismissals = sum(len(sentence.entry.dismissed) for sentence in sentences)
    findings = audit_treebank([sentence.after for sentence in sentences], _TOP + dismissals, known=checks)
    found = [_found(work, sentences[finding.sentence], finding) for finding in findings if finding.reason != NO_REASON]
    return list(filter(None, found))[:_TOP]


def _found(work: CorrectedSource, sentence: CorrectedSentence, finding: audit.Finding) -> Found | None:
    is_check = finding.kind == "check"
    kind = _CHECK + finding.reasons[0] if is_check else finding.kind
    if _is_dismissed(sentence.entry, finding.word, kind) or not sentence.is_applied:
        return None
    accept = None
    if suggestion := finding.suggestion:
        accept = messages.Accept(
            word=finding.word, form=finding.form, head=suggestion.head, deprel=suggestion.relation, seen=""
        )
        accept.columns = suggestion.fields
        accept.seen = replaced_by(sentence.after, finding.word, accept)
    message = messages.Finding(
        sentence=work.name(sentence.number),
        id=work.id(sentence.number),
        word=finding.word,
        form=finding.form,
        kind=kind,
        field="deprel",
        reasons=[": ".join(finding.reasons)] if is_check else finding.reasons,
        rules=finding.rules,
        suggestion=_in_words(accept, sentence.after) if accept else "",
        accept=accept,
    )
    if finding.kind == "tag":
        message.field = "xpos" if sentence.after.words[finding.word - 1].upos == UNSET else "upos"
    elif finding.kind in ("lemma", "features"):
        message.field = "lemma" if finding.kind == "lemma" else "feats"
    elif accept and accept.head is not None:
        message.field = "head"
    return Found(message, _annotation(sentence.after, finding.word, kind), work.entries.get(sentence.slot.first))


def _in_words(accept: messages.Accept, sentence: Sentence) -> str:
    parts = [f"{NOUNS[column]} {value}" for column, value in accept.columns.items() if column != "feats"]
    if "feats" in accept.columns:
        old, new = sentence.words[accept.word - 1].features, Features.parse(accept.columns["feats"])
        parts += [f"{name}={value}" for name, value in new.items() if old.get(name) != value]
        parts += [f"no {name}" for name in old if name not in new]
    relation = accept.deprel or sentence.words[accept.word - 1].deprel
    if accept.head:
        parts.insert(0, f"{relation} of word {accept.head}, \u2068{sentence.forms[accept.head - 1]}\u2069")
    elif accept.head == 0 or accept.deprel:
        parts.insert(0, relation)
    return ", ".join(parts)


def open_findings(work: CorrectedSource, found: list[Found]) -> messages.Findings:
    return messages.Findings([own.finding for own in found if _is_open(work, own)], len(found))


def _is_open(work: CorrectedSource, found: Found) -> bool:
    """Only a sentence whose entry has changed is looked at again."""
    number = work.number_of(found.finding.sentence)
    if number is None:
        return False
    entry = work.entries.get(work.slots[number].first)
    if entry != found.entry:
        found.entry = entry
        try:
            found.is_open = _still_holds(work, work[number], found)
        except DataError:
            found.is_open = False
    return found.is_open


def _still_holds(work: CorrectedSource, sentence: CorrectedSentence, found: Found) -> bool:
    word, kind = found.finding.word, found.finding.kind
    if _is_dismissed(sentence.entry, word, kind) or _annotation(sentence.after, word, kind) != found.annotation:
        return False
    fired = ((own.word, _CHECK + own.name) for own in work.reports(sentence))
    return not kind.startswith(_CHECK) or (word, kind) in fired
