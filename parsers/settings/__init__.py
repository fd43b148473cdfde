"""The settings that families share. Each family's own class, beside its network, extends one of these."""
