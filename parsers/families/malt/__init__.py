"""The Malt baselines: transition parsers over linear SVMs."""
