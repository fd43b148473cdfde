"""EVALB's figures, from EVALB's parameter files. As there, each line is one sentence, and some are skipped."""
