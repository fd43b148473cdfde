"""From scores to tags and trees, in numpy alone."""
