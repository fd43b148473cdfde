"""The Turkish paper's joint model of morphology and syntax."""
