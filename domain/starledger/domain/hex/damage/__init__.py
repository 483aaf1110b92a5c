"""Damage, from the shields inward, and its repair."""
