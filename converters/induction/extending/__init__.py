"""Learning post rules on top of a pack, or from one dependency scheme to another."""
