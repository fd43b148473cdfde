"""The Turkish paper's joint model of morphology and syntax."""

from .network import JointNetwork as JointNetwork
