"""The model families. Each has a folder with its `settings` and its `network`, and a line in `table`."""
