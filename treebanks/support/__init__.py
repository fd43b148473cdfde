"""What all else stands on: errors, streams, the guard on inputs, YAML, and work in several processes."""
