"""The keys of each file in a rule pack. docs/rules.md says what they mean."""
