"""What is being corrected: a source, its corrections and their file, and the labels in use."""
