"""Fighter groups."""
