"""The commands. Each only calls the library."""
