"""The Korean paper's transition parser, which masks proper nouns."""
