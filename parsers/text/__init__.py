"""A parser's input: raw text and lists of words, as sentences."""
