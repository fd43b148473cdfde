"""What induction works on: the pack so far, the paired sentences, and the search among their columns."""
