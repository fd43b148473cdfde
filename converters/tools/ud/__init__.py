"""The official UD validator, with its findings traced to rules."""
