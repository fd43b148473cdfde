"""The folder that Universal Dependencies asks for: its parts, its names and its papers."""
