"""Taggers, biaffine arcs and a span model over one encoder: the `default` and `accurate` recipes."""
