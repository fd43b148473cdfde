"""Recipes: the built-in ones, their keys, and the settings that are laid over them."""
