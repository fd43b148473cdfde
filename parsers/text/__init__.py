"""From raw text to words, and from Turkish words to segments."""
