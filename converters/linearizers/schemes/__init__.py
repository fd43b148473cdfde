"""The schemes: each turns one tree into labels, and any labels into a tree."""
