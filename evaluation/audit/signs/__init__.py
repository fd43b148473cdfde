"""The signs of an error. Each has a strength for every word, and can say in words what it saw."""
