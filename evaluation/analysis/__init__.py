"""Error analysis: breakdowns and confusion tables."""
