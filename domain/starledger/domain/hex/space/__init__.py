"""The map, and what is on it besides the units."""
