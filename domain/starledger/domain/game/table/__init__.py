"""Games at a real table, where people report what happened."""
