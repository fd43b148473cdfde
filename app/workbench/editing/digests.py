"""Short stand-ins for what the user has seen, by which an edit is refused once that has changed."""

from ....treebanks import Sentence
from ..disk import digest
from ..messages import Accept
from ..work.corrected import CorrectedSentence, CorrectedSource


def digest_of(sentence: Sentence) -> str:
    return digest([sentence.words, sentence.comments, sentence.extra_rows])


def numbering_of(work: CorrectedSource, sentence: CorrectedSentence) -> str:
    """Respelling a word, or making a token, moves no number."""
    stored = work.entries.get(sentence.slot.first)
    cuts = [(cut.do, cut.sentence, cut.word) for cut in stored.cuts if cut.moves_words] if stored else []
    return digest([len(sentence.after.words), cuts])


def replaced_by(sentence: Sentence, word: int, accept: Accept) -> str:
    """What a suggestion of the audit would replace."""
    own = sentence.words[word - 1]
    arc = [own.head, own.deprel] if accept.head is not None or accept.deprel else []
    return digest([sentence.forms, arc, [getattr(own, field, None) for field in accept.columns]])
