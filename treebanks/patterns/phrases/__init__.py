"""Patterns on phrase trees: their graph, and the notation of Tregex and tgrep."""
