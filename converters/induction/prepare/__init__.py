"""Learning prepare.yaml: whatever makes the trees' words and sentences those of the gold file."""
