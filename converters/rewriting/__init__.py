"""Rules on dependencies, from a tree or from a file: the post and tags stages."""
