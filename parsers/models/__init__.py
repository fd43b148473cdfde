"""Model files, the shipped models, and parsing with a model."""
