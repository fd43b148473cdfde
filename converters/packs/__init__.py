"""Rule packs as they are written: their keys, and how they are found, read and extended."""
