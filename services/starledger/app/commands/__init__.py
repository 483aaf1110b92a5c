"""The calls that change something."""
