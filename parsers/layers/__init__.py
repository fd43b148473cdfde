"""The parts from which the families build their networks."""
