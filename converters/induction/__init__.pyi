from .extending.suggesting import suggest_rules as suggest_rules
from .extending.suggestions import Suggestion as Suggestion
from .extending.suggestions import WordChange as WordChange
from .learner import induce_pack as induce_pack
from .outcome import Induction as Induction
