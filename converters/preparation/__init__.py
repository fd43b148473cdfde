"""The prepare stage: changes to phrase trees before their heads are found."""
