"""Corrections, kept apart from the treebank so that they outlive its reconversion."""
