"""What is learnt beside the network, by small linear models: tokens, sentences, multiword tokens and lemmas."""
