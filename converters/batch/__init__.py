"""Converting files to files: where results go, and all that depends on the order of the sentences."""
