"""Finding rules that can never fire."""
