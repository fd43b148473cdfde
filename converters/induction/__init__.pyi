from .learner import Induction as Induction
from .learner import induce_pack as induce_pack
