"""The Urdu paper's single-task and multi-task parsers, which give each word its phrase and dependency labels."""
