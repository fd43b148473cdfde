"""Which sentences and words of two files are the same."""
